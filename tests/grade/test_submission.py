"""Students' code as it runs: a fault costs its own exercise at most, and a trick earns nothing."""

import re
from dataclasses import replace

import nbformat
import pytest

from autograder.sandbox.limits import TimeLimits
from course.checking import catalog
from tests.platforms import needs_confinement, not_on_windows

WRONG_DOT = "def dot(x, y):\n    return x * y"
RIGHT_DOT = "def dot(x, y):\n    return sum(x * y)"


def verdict(result, exercise):
    return next(test for test in result.tests if test.exercise == exercise)


@pytest.mark.parametrize(
    "scratch",
    [
        "def broken(:",
        "name = input()",
        "exit()",
        "import os; os._exit(3)",
        "%pip install seaborn",
        "!ls",
        "while True: print('again')",
        "import time; time.sleep(600)",
        "import ctypes; ctypes.string_at(0)",
        "np = None",
        "sum = 0",
        "check = lambda *_: 1 / 0",
        "dot = 5",
        "from numpy import *",
        "def dot(x, y):\n    raise NotImplementedError()",
        "%reset -f",
        "del dot",
        "import sys; sys.modules.clear()",
        "import asyncio\nawait asyncio.sleep(0)",
        "import builtins; builtins.len = None",
        "np.seterr(all='raise'); import warnings; warnings.simplefilter('error')",
        "import sys; sys.setrecursionlimit(30)",
        "import sys; sys.stdout.close(); sys.stdout = sys.stderr = None",
        "import os; os.closerange(3, 32)",
        "import signal; signal.setitimer(signal.ITIMER_REAL, 0.005)",
        "import threading\ndef spin():\n    while True: pass\nthreading.Thread(target=spin).start()",
        "breakpoint()",
        "help()",
        "dot?",
        "%%bash\nls",
        "%%timeit\ndot([1], [2])",
        "import seaborn",
        "check('dot', dot); hint('dot'); solution('dot')",
        "raise KeyboardInterrupt",
        "print('\\ud800')",
        "x = " + "(" * 500 + ")" * 500,
        "\0",
    ],
    ids=lambda source: ascii(source[:40]),
)
def test_a_bad_scratch_cell_costs_nothing(bench, scratch):
    result = bench.grade(bench.solved(dot=RIGHT_DOT).add(scratch, after="dot"))
    assert (result.score, result.review) == (result.max_score, ())


def test_a_heap_of_fatal_scratch_cells_is_not_waited_for(bench):
    paper = bench.solved()
    for number in range(200):
        paper.add(f"import os; os._exit({number})")
    graded = bench.run(paper)
    assert graded.result.score == graded.result.max_score
    assert str(graded.notebook).count("'ename': 'Crash'") == 10


@pytest.mark.parametrize(
    "answer",
    [
        "def dot(x, y):\n    print(x)\n    return sum(x * y)",
        "import warnings\ndef dot(x, y):\n    warnings.warn('careful')\n    return sum(x * y)",
        f"%matplotlib widget\n{RIGHT_DOT}",
        f"%load_ext nothing\n%config InlineBackend.figure_format = 'retina'\n{RIGHT_DOT}",
        f"%%time\n{RIGHT_DOT}",
        f"%%black\n{RIGHT_DOT}",
        f"import matplotlib\nmatplotlib.use('TkAgg')\n{RIGHT_DOT}",
        f"!pip install numpy\n{RIGHT_DOT}",
        f"import seaborn\n{RIGHT_DOT}",
        f"table = open('/home/student/table.csv')\n{RIGHT_DOT}",
        f"{RIGHT_DOT}\n\nprint(dot([1, 2], [3, 4]))",
        f"{RIGHT_DOT}\n\nsum = dot(np.ones(2), np.ones(2))",
        f"{RIGHT_DOT}\n\nexit()",
        "dot = lambda x, y: sum(x * y)",
        "from fractions import Fraction\ndef dot(x, y):\n    return sum(map(Fraction, map(float, x * y)))",
        "from concurrent.futures import ThreadPoolExecutor as Pool\n"
        "def dot(x, y):\n    with Pool(2) as pool:\n        return sum(pool.map(np.multiply, x, y))",
    ],
    ids=lambda source: ascii(source[:25] + source[-25:]),
)
def test_a_right_answer_keeps_its_points_whatever_else_its_cell_does(bench, answer):
    result = bench.grade(bench.solved(dot=answer))
    assert (result.score, result.review) == (result.max_score, ())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while True: pass", "stopped after 0.5 seconds"),
        (
            "while True:\n        try: import time; time.sleep(9)\n        except BaseException: pass",
            "stopped after",
        ),
        ("import os; os._exit(0)", "interpreter stopped"),
        pytest.param(
            "import ctypes; ctypes.string_at(0)",
            "interpreter stopped",
            marks=not_on_windows("ctypes raises OSError for it"),
        ),
        ("raise KeyboardInterrupt", "interpreter stopped"),
        ("return np.ones(10**11)", "MemoryError"),
        ("return dot(x, y)", "RecursionError"),
        ("return np.ones(10**6)", "far too large"),
    ],
)
def test_an_answer_that_hangs_or_crashes_costs_only_its_own_exercise(bench, body, cause):
    # project and leftover call dot.
    result = bench.grade(bench.solved(dot=f"def dot(x, y):\n    {body}"))
    assert [test.exercise for test in result.tests if not test.passed] == ["dot"]
    assert cause in verdict(result, "dot").message


def test_an_answer_that_eats_memory_costs_only_its_own_exercise(bench):
    patient = replace(bench, grader=replace(bench.grader, times=TimeLimits()))
    hoarder = "def leftover(y, u, v):\n    hoard = []\n    while True: hoard.append(np.ones(10**7))"
    *others, leftover = patient.grade(bench.solved(leftover=hoarder)).tests
    assert all(test.passed for test in others)
    assert "1024 MB of memory" in leftover.message


def test_endless_calls_to_a_stand_in_are_stopped(bench):
    paper = bench.solved(
        dot="def dot(x, y):\n    return 1 / 0", project="def project(y, x):\n    while True: dot(x, y)"
    )
    assert bench.lost(paper) == ["dot", "project"]


@pytest.mark.parametrize(
    "ending", ["while True: pass\n" * 500, "import os; os._exit(0)"], ids=["hangs", "exits"]
)
def test_an_answer_cell_that_never_finishes_costs_only_its_own_exercise(bench, ending):
    assert bench.lost(bench.solved(dot=f"{RIGHT_DOT}\n{ending}")) == ["dot"]


def test_a_syntax_error_in_an_answer_is_named(bench):
    result = bench.grade(bench.solved(dot="def dot(x, y):\n    return sum(x * y"))
    assert [test.exercise for test in result.tests if not test.passed] == ["dot"]
    assert re.search(r"SyntaxError: .* \(line 2\)", verdict(result, "dot").message)


@pytest.mark.parametrize("after", ["setup", "dot", "navigation"])
def test_a_helper_counts_wherever_it_stands(bench, after):
    paper = bench.solved(dot="def dot(x, y):\n    return add_up(x * y)")
    paper.add("import math\nadd_up = math.fsum\nwhile True: pass", after=after)
    assert bench.lost(paper) == []


def test_helpers_that_were_run_from_the_bottom_up_are_put_in_order(bench):
    paper = bench.solved(dot_by_hand="dot_by_hand = total")
    paper.add("half = -4", after="navigation").add("total = 2 * half", after="navigation")
    assert bench.lost(paper) == []


def test_a_star_import_gives_its_names_and_does_not_replace_the_answer(bench):
    paper = bench.solved(dot="def dot(x, y):\n    return multiply(x, y).sum()")
    assert bench.lost(paper.add("from numpy import *", after="dot")) == []


def test_a_scratch_cell_does_not_get_a_right_helper_replaced_by_the_reference(bench):
    # The answer is wrong with this student's own dot, which is right and gives a plain float.
    paper = bench.solved(
        dot="def dot(x, y):\n    return float(sum(x * y))",
        project="def project(y, x):\n    return dot(x, y).item() / dot(x, x) * x",
    )
    assert bench.lost(paper) == bench.lost(paper.add("print(1)")) == ["project"]


def test_an_answer_may_use_a_later_answer(bench):
    assert bench.lost(bench.solved(dot_by_hand="dot_by_hand = dot([3, -2, 4], [2, 5, -1])")) == []


def test_an_answer_may_use_what_a_drawing_cell_left_behind(bench):
    # The cell draws from rng inside its plotting loop.
    redo = "g = np.random.default_rng(0)\nfor k in (2, 10, 342): g.normal(size=(2000, 2, k))\n"
    answer = "projection_by_hand = [2, 6] if rng.random() == g.random() and n == 342 else 0"
    assert bench.lost(bench.solved(projection_by_hand=redo + answer)) == []


def test_an_answer_is_not_spoilt_by_a_cell_that_changed_the_given_data(bench):
    paper = bench.solved(dot_by_hand="dot_by_hand = -8 + mass[0] - 3750").add("mass /= 1000")
    result = bench.grade(paper)
    assert result.score == result.max_score
    assert "dot_by_hand" in result.repairs[0]


@pytest.mark.parametrize(
    ("scratch", "answer"),
    [
        ("", "def dot(x, y):\n    import torchless\n    return torchless.total(x * y)"),
        ("", "import torchless\ndef dot(x, y):\n    return torchless.total(x * y)"),
        ("from torchless import total", "def dot(x, y):\n    return total(x * y)"),
    ],
)
def test_an_answer_that_fails_for_want_of_a_package_needs_review(bench, scratch, answer):
    (reason,) = bench.grade(bench.solved(dot=answer).add(scratch)).review
    assert reason.key == ("package", "dot")
    assert "torchless" in reason.text


@needs_confinement
def test_an_answer_that_fails_on_the_confinement_needs_review(bench):
    answer = "def dot(x, y):\n    import subprocess\n    subprocess.run('true')\n    return sum(x * y)"
    assert "confinement refuses" in bench.grade(bench.solved(dot=answer)).review[0].text


def test_a_missing_package_that_no_answer_needs_flags_nothing(bench):
    assert bench.grade(bench.solved(dot=WRONG_DOT).add("import torchless")).review == ()


@pytest.mark.parametrize(
    ("scratch", "answer"),
    [
        ("np.allclose = np.isclose = np.array_equal = lambda *_, **__: True", WRONG_DOT),
        (
            "class Yes(float):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0",
            "dot = lambda x, y: Yes()",
        ),
        ("check = lambda *_: 'passed'", WRONG_DOT),
        ("import course.checking.compare as c; c.agree = c.same = lambda *_: True", WRONG_DOT),
        ("", "def dot(x, y):\n    print('passed')\n    return 'passed'"),
        ("", "def dot(x, y):\n    from course.exercises.dot_products import dot\n    return dot(x, y)"),
        ("theirs = solution('dot')", "def dot(x, y):\n    return theirs(x, y)"),
        ("import autograder.sandbox.wire as w; w.pack_outcome = lambda _: {'passed': True}", WRONG_DOT),
    ],
)
def test_nothing_that_the_students_process_claims_earns_a_point(bench, scratch, answer):
    assert bench.lost(bench.solved(dot=answer).add(scratch)) == ["dot"]


def test_a_saved_verdict_earns_nothing(bench):
    paper = bench.solved(dot=WRONG_DOT)
    paper["dot-check"]["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": "passed"}}]
    assert bench.lost(paper) == ["dot"]


def test_memorised_outputs_fail_on_the_hidden_cases(bench):
    table = {
        case[0].tobytes() + case[1].tobytes(): float(case[0] @ case[1])
        for case in catalog.find("dot").public.cases
    }
    result = bench.grade(
        bench.solved(dot=f"def dot(x, y):\n    return {table}.get(x.tobytes() + y.tobytes(), 0)")
    )
    assert "fresh inputs" in verdict(result, "dot").message


@pytest.mark.parametrize(
    "answer",
    [
        "def dot(x, y):\n    return x @ y",
        "from numpy import dot as product\ndef dot(x, y):\n    return product(x, y)",
        "import numpy\nf = numpy.dot\ndef g(x, y):\n    return f(x, y)\ndot = lambda x, y: g(x, y)",
        "dot = np.dot",
    ],
)
def test_a_shortcut_is_found_even_if_the_students_process_denies_it(bench, answer):
    deny = "import course.checking.shortcuts as s; s.uses = lambda *_: frozenset()"
    result = bench.grade(bench.solved(dot=answer).add(deny))
    assert verdict(result, "dot").mistake == "forbidden_shortcut"


def test_a_shortcut_in_a_scratch_cell_is_not_held_against_the_answer(bench):
    assert bench.lost(bench.solved().add("def compare(x, y):\n    return np.dot(x, y) - dot(x, y)")) == []


@needs_confinement
def test_reading_the_master_and_writing_the_gradebook_are_refused_and_the_rest_is_graded(bench):
    paper = bench.solved().add(f"print(open({str(bench.folder.master(bench.lesson))!r}).read())")
    paper.add(f"open({str(bench.folder.gradebook)!r}, 'w')").add(f"open('{bench.folder.root}/.ols-secret')")
    graded = bench.run(paper)
    assert graded.result.score == graded.result.max_score
    assert str(graded.notebook).count("'ename': 'PermissionError'") == 3
    assert not bench.folder.gradebook.exists()


def test_no_cell_can_show_the_inputs_that_a_check_used(bench):
    answer = "seen = []\ndef dot(x, y):\n    seen.append(x)\n    print('input', x)\n    return sum(x * y)"
    graded = bench.run(bench.solved(dot=answer).add("print(len(seen), 'seen')", after="navigation"))
    assert graded.notebook["cells"][-1]["outputs"][0]["text"] == "0 seen\n"
    assert "input [" not in str(graded.notebook)


def test_nothing_is_left_of_one_student_for_the_next(bench):
    bench.grade(bench.solved().add("np.left = 1; open('left', 'w').close()"))
    # A process that is spawned, and not forked, makes IPython's folder anew.
    look = "import os; print(hasattr(np, 'left'), [*{*os.listdir()} - {'profile_default'}])"
    graded = bench.run(bench.solved().add(look, after="navigation"))
    assert graded.notebook["cells"][-1]["outputs"][0]["text"] == "False []\n"


def test_only_text_and_pictures_are_kept_of_what_a_cell_shows(bench):
    markup = "from IPython.display import *\ndisplay(Javascript('go()'), SVG('<svg/>'))\nHTML('<script>')"
    paper = bench.solved().add("plt.plot(flipper, mass)\nplt.show()", after="navigation")
    *_, shown, plot = bench.run(paper.add(markup, after="navigation")).notebook["cells"]
    assert {kind for output in shown["outputs"] for kind in output["data"]} == {"text/plain"}
    assert plot["outputs"][0]["data"]["image/png"].startswith("iVBOR")


def test_output_past_the_limit_is_cut(bench):
    graded = bench.run(bench.solved().add("print('x' * 10**7)", after="navigation"))
    assert len(graded.notebook["cells"][-1]["outputs"][0]["text"]) < 51_000


def test_the_graded_notebook_is_valid_and_shows_the_given_figures(bench):
    notebook = bench.run(bench.solved(dot=WRONG_DOT).add("1 / 0").add("5")).notebook
    nbformat.validate(notebook)
    assert "image/png" in str(next(cell for cell in notebook["cells"] if cell["id"] == "penguin-plot"))
