"""An instructor's lesson with every kind of exercise, in which each secret is easy to search for."""

import base64
import json
import re
import struct

import nbformat
from nbformat.v4 import new_code_cell

from tests.teaching import LESSON, cell, region, small_course, small_master

EXERCISES = '''\
import numpy as np

from course.authoring import Forbidden, Lesson, Wrong, cases
from course.derivations import Derivation, Like, Shows

lesson = Lesson("20-doubling")


@lesson.function(
    cases=cases.vectors,
    examples=[([3, -4],)],
    hints=["`abs` removes a sign."],
    forbids=Forbidden("norm", "Add up the sizes yourself."),
)
def taxicab(x):
    """A private docstring."""
    private_sizes = np.fabs(x)  # A private comment.
    return private_sizes.sum()


@taxicab.mistake("Entries of opposite sign cancelled.")
def keeps_the_signs(x):
    private_slip = x.sum()
    return private_slip


@lesson.function(cases=cases.vector_pairs)
def taxi_distance(x, y):
    return taxicab(x - y)


def private_test(result, x):
    return result > max(x)


@lesson.function(cases=cases.vectors, accepts=private_test)
def above(x):
    if len(x) == 1:
        raise ValueError("a private message")
    return 918273.5


lesson.value(
    "by_hand", float(np.loadtxt("key.txt")), Wrong("halved", 36912.25, "You halved it."), hints=["Add."]
)
lesson.choice("pick", "q", Wrong("too_short", "a", "A private objection."), because="A private reason.")
lesson.add(
    Derivation(
        "steps",
        symbols={"a": (), "b": ()},
        start="(a + 7 * b) ** 2",
        goal=Like("a**2 + 14 * a * b + 49 * b**2", "have no private brackets"),
        shows=[Shows("a private milestone", "(a + 7 * b) * (a + 7 * b)")],
    )
)
'''
MODELS = {
    "taxicab": "def taxicab(x):\n    return sum(abs(entry) for entry in x)",
    "taxi_distance": "def taxi_distance(x, y):\n    return taxicab(x - y)",
    "above": "def above(x):\n    if len(x) == 1:\n        raise ValueError\n    return max(x) + 1",
    "by_hand": "by_hand = 73824.5",
    "pick": 'pick = "q"',
    "steps": 'steps = """\n(a + 7 * b) ** 2\n= (a + 7 * b) * (a + 7 * b)\n= a**2 + 14ab + 49b**2\n"""',
}
_NUMBERS = (73824.5, 36912.25, 918273.5)
_WORDS = (
    *(
        "private_sizes",
        "private_slip",
        "private_test",
        "fabs(x)",
        "A private",
        "a private",
        "private brackets",
    ),
    *("You halved it", "too_short", "14 * a * b", "14ab", "abs(entry) for entry in x"),
)


def own_course(root):
    """Not yet released. An editor's leavings lie beside the master."""
    folder, master = small_course(root), small_master()
    del master.cells[2:]
    master.cells[1].source = "import numpy as np\n\nfrom course import check, hint"
    for name, model in MODELS.items():
        head, _, body = model.partition("\n    ")
        source = f"{head}\n{region(body, '    ')}" if body else region(model)
        master.cells += [
            cell(new_code_cell, name, source, solution=True),
            cell(new_code_cell, f"{name}-check", f'check("{name}", {name})', points=1),
        ]
    nbformat.write(master, folder.master(LESSON))
    home = folder.master(LESSON).parent
    for name in ("exercises.py", "exercises.py~", ".exercises.py.swp", "exercises (old).txt"):
        (home / name).write_text(EXERCISES)
    (home / "key.txt").write_text("73824.5")
    (home / "heights.txt").write_text("170 181")
    return folder


def secrets_in(files):
    """Those of the lesson that these files hold, as text or among a record's arrays."""
    texts = list(files.values())
    for name, content in files.items():
        if str(name).endswith("recorded-checks.json"):
            arrays = re.findall(r'"array":\["[^"]*",\[[^]]*\],"([^"]*)"', content.decode())
            assert arrays and json.loads(content)
            texts += map(base64.b64decode, arrays)
            texts += [b"private letter"] if b'"q"' in content else []
    wanted = [*(word.encode() for word in (*_WORDS, "private letter")), *(str(n).encode() for n in _NUMBERS)]
    wanted += [struct.pack("<d", number) for number in _NUMBERS]
    return {secret for secret in wanted for text in texts if secret in text}
