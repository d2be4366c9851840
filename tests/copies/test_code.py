import inspect
import re

import pytest

from autograder.copies.structure import pieces
from autograder.standing.groups import Team
from course.checking import catalog
from tests.copies.classes import independent, listed, models, work, wrong
from tests.copies.written_class import ANSWERS, BLIND, read_written_class


def bare(code):
    return re.sub(r" *#.*", "", code)


def reference(name):
    source = inspect.getsource(catalog.find(name).reference)
    return source[source.index("def ") :]


def failing(students, name, source, verdict, **more):
    return [work(student, {name: ANSWERS[source][name]}, {name: verdict}, **more) for student in students]


@pytest.mark.parametrize(
    ("name", "source", "copy"),
    [("fit_line", "s07", "s51"), ("correlation", "s19", "s52"), ("slopes_without", "s46", "s60")],
)
def test_names_order_comments_and_extra_variables_disguise_nothing(name, source, copy):
    pair = [*failing("a", name, source, wrong("odd")), *failing("b", name, copy, wrong("odd"))]
    assert listed([*independent(), *pair]) == {"a b": [name]}


def test_a_changed_operation_changes_the_pieces():
    assert pieces("def f(x, y):\n    return x.dot(y) - np.sum(x)") == pieces(
        "def g(a, b): return a @ b - a.sum()"
    )
    assert pieces("def f(x, y):\n    return x - y") != pieces("def f(x, y):\n    return y - x")


@pytest.mark.parametrize("code", ["def f(:", "x = " + "+".join(["a"] * 5000), "\0", "x = " + "-" * 400 + "a"])
def test_what_cannot_be_read_is_never_alike(code):
    assert listed([work(student, {"fit_line": code}, {"fit_line": wrong("odd")}) for student in "ab"]) == {}


def test_the_same_code_is_not_listed_if_it_is_right_or_a_declared_groups():
    assert listed([work(student, {"fit_line": ANSWERS["s04"]["fit_line"]}) for student in "ab"]) == {}
    assert listed(failing("ab", "fit_line", "s07", wrong("odd"), team=Team("Gulls", ("a", "b")))) == {}


def test_a_mistake_is_common_if_the_course_names_it_or_many_make_it():
    assert listed(failing("ab", "fit_line", "s26", wrong("ends"))) == {"a b": ["fit_line"]}
    assert listed(failing("ab", "fit_line", "s26", wrong("ends", "through_the_ends"))) == {}
    assert listed(failing("abcdef", "fit_line", "s26", wrong("ends"))) == {}


def test_very_unusual_wrong_code_is_listed_however_many_have_it():
    assert listed(failing("abcdef", "fit_line", "s07", wrong("odd"))) == {"a b c d e f": ["fit_line"]}


def test_one_shared_slip_is_not_listed_and_two_rare_ones_are():
    code = {"fit_line": ANSWERS["s20"]["fit_line"], "slopes_without": ANSWERS["s29"]["slopes_without"]}
    slips = {"fit_line": wrong("plus", "wrong_sign"), "slopes_without": wrong("early", "wrong_place")}
    one = {"fit_line": slips["fit_line"]}
    assert listed([work(student, code, one) for student in "ab"]) == {}
    assert listed([work(student, code, slips) for student in "ab"]) == {"a b": list(slips)}


def test_a_short_model_solution_is_listed_only_with_its_comments():
    model = models()["fit_line"]
    works = [work("bare", {"fit_line": bare(model)}), work("whole", {"fit_line": model})]
    assert listed([*independent(), *works]) == {"whole": ["fit_line"]}


def test_reworded_comments_of_the_model_solutions_add_up_over_the_functions():
    reworded = read_written_class(BLIND)[0]["s54"]
    works = [work("all", reworded), work("one", {"slopes_without": reworded["slopes_without"]})]
    assert listed(works) == {"all": ["fit_line", "correlation", "slopes_without"]}


def test_every_model_solution_without_its_comments_is_listed_where_few_wrote_them_so():
    names = ["fit_line", "correlation", "r_squared", "slopes_without"]
    pasted = {name: bare(models()[name]).replace("_tilde", "c") for name in names}
    others = [work(f"o{number}", dict.fromkeys(names, "def f(x):\n    return x")) for number in range(40)]
    assert listed([*others, work("all", pasted)]) == {"all": names}
    assert listed([work(f"o{number}", pasted) for number in range(40)]) == {}


def test_a_long_model_solution_is_listed_only_if_the_class_shows_other_ways():
    lesson = "07-inverses"
    pasted = work("pasted", {"inverse": bare(models(lesson)["inverse"]).replace("tiny", "eps")})
    others = [work(f"o{n}", {"inverse": "def inverse(A):\n    return np.linalg.inv(A)"}) for n in range(10)]
    assert listed([pasted, *others], lesson) == {"pasted": ["inverse"]}
    assert listed([pasted], lesson) == {}


def test_a_reference_is_found_by_its_code_or_its_types_but_a_short_one_alone_is_not():
    works = [
        work("rewritten", {"slopes_without": ANSWERS["s59"]["slopes_without"]}),
        work("helpers", {"slopes_without": bare(reference("slopes_without")).replace("Vector", "list")}),
        work("typed", {"variance": reference("variance")}),
        work("short", {"variance": "def variance(x):\n    return x.var()"}),
    ]
    assert listed(works).keys() == {"rewritten", "helpers", "typed"}


@pytest.mark.parametrize(
    ("code", "is_listed"),
    [
        ("from course.exercises.fitting_a_line import fit_line", True),
        ("from course import exercises", True),
        ("import exercises", True),
        ("def fit_line(x, y):\n    return course.exercises.fitting_a_line.fit_line(x, y)", True),
        ("key = importlib.import_module('course.exercises.fitting_a_line')", True),
        ("# I did not look in course/exercises\nexercises = 3", False),
        ("from course import check, solution", False),
    ],
)
def test_reaching_for_the_reference_is_listed_from_any_cell(code, is_listed):
    works = [work("answer", {"fit_line": code}), work("own", {}, own_code=[code])]
    assert list(listed(works)) == (["answer", "own"] if is_listed else [])
