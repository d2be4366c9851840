import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course.checking.answer import LocalAnswer
from course.derivations import NUMBER, Derivation, Like, Shows, WorkedOut, column, diagonal, symmetric
from tests.derivations.examples import GRADIENT, HAT, NORMAL, SLOPE, SQUARE, declare, judge

STEPS = ["2 * (y - x * b) * (-x)", "-2 * x * (y - x * b)"]


@pytest.mark.parametrize(
    "answer",
    [
        STEPS,
        (SQUARE.start, *STEPS),
        f"\n{SQUARE.start}\n### BEGIN SOLUTION\n  {STEPS[0]}  # the chain rule: u² → 2u\n\n{STEPS[1]}\n",
        "\r\n".join(STEPS),
    ],
)
def test_an_answer_is_text_or_a_list_with_or_without_its_first_line(answer):
    verdict = SQUARE.judge(LocalAnswer(answer))
    assert verdict.passed
    assert verdict.evidence.splitlines() == [f"1   {SQUARE.start}", f"2 ✓ {STEPS[0]}", f"3 ✓ {STEPS[1]}"]


@pytest.mark.parametrize("answer", [..., "", [], f"\n{SQUARE.start}\n{SQUARE.stub}\n", "..."])
def test_the_stub_is_not_attempted(answer):
    assert SQUARE.judge(LocalAnswer(answer)).state == "not_attempted"


@pytest.mark.parametrize("answer", [None, 3.5, [1, 2], print])
def test_an_answer_that_is_not_text_is_told_so(answer):
    assert SQUARE.judge(LocalAnswer(answer)).mistake == "not_text"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("2 * (y - x", "opens 1 brackets and closes 0"),
        ("2 * x *", "missing or doubled operator"),
        ("x = = y", "nothing on one side"),
        ("diff(x * b, 2)", "then the variable"),
        ("diff(diff(b**3, b), b)", "derivative of a derivative"),
        ("x ? y", "not part of the notation"),
        ("sqrt(x, y)", "what stands in its brackets"),
    ],
)
def test_a_line_that_cannot_be_read_says_how_to_write_it(line, advice):
    verdict = judge(SQUARE, line)
    assert verdict.mistake == "unreadable"
    assert advice in verdict.message


def test_the_text_is_never_run(capsys):
    assert judge(SQUARE, "print(x)").mistake == "unknown_function"
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "text",
    ["x + " * 100 + "x", "-" * 200 + "x", "x;" * 51, "#" * 20_001, "9**9**9", "x * 1001", "x**(6 + 6)"],
)
def test_text_past_a_limit_is_refused(text):
    assert judge(SQUARE, text).mistake == "too_large"


def test_one_check_uses_up_none_of_the_arithmetic_allowed_to_the_next(monkeypatch):
    monkeypatch.setattr("course.derivations.evaluating.MAX_OPERATIONS", 1000)
    assert all(SQUARE.judge(LocalAnswer(STEPS)).passed for _ in range(50))


def test_an_equation_must_name_its_unknown():
    with pytest.raises(ValueError, match="unknown"):
        declare({"b": NUMBER}, "b = 1", WorkedOut())


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"start": "trace(A)"}, "`trace` is not a function"),
        ({"symbols": {"A": symmetric("k"), "v": "det(A)"}}, "`det` is not a function"),
        ({"goal": Like("B", "be B")}, "`B` is not a symbol"),
        ({"shows": [Shows("the logarithm", "log(A)")]}, "`log` is not a function"),
        ({"least": 0}, "what must be shown"),
    ],
)
def test_a_faulty_declaration_is_refused_with_its_cause(changes, named):
    fields = {"symbols": {"A": symmetric("k")}, "start": "A.T", "goal": WorkedOut(), "least": 2}
    with pytest.raises(ValueError, match=f"example: .*{named}"):
        Derivation("example", **fields | changes)


@pytest.mark.parametrize(
    ("shape", "step", "follows"),
    [
        (symmetric("k"), "2Ab", True),
        (diagonal("k"), "2Ab", True),
        (("k", "k"), "2Ab", False),
        (diagonal("k"), "2 inv(A) (A .* A) b", True),
        (symmetric("k"), "2 inv(A) (A .* A) b", False),
    ],
)
def test_a_symmetric_or_diagonal_matrix_has_the_rules_of_its_kind(shape, step, follows):
    gradient = declare({"A": shape, "b": column("k")}, "grad(b.T @ A @ b, b)", WorkedOut(), 2)
    assert judge(gradient, step).passed == follows


def test_a_declared_name_is_never_taken_for_notation():
    symbols = {"df": NUMBER, "d_x": NUMBER, "sum_i": NUMBER}
    assert judge(declare(symbols, "(d_x + sum_i) / df", WorkedOut(), 2), "d_x/df + sum_i / df").passed


def test_latex_is_read_from_a_string_that_is_not_raw():
    steps = "\nabla (y^\top y) - 2\nabla(\beta^\top X'y) + \frac{d}{db}(b'X'Xb)\n-2 \times X'e"
    assert judge(GRADIENT, steps).passed


PIECES = [
    *"xybXH2'^*/+-=()[]{}|<>,.:Σ∇∂·_ ",
    "sum",
    "d/db",
    "\\frac",
    "\\hat",
    " so ",
    "let u = ",
    "u",
    "=>",
    "\n",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([SQUARE, SLOPE, GRADIENT, NORMAL, HAT]), st.lists(st.sampled_from(PIECES), max_size=14)
)
def test_any_jumble_of_notation_gets_a_verdict(derivation, pieces):
    verdict = judge(derivation, "".join(pieces))
    assert not verdict.passed
    assert verdict.advice


WRONG_ON_LINE_5 = f"\n{SQUARE.start}\n# the chain rule\n\n2 * x * (y - x * b)\n{STEPS[1]}\n"


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        ([], 5),
        ([f'steps = """{WRONG_ON_LINE_5}"""', "check()"], 5),
        (['other = """x"""', f'\n# Mine.\nsteps = """{WRONG_ON_LINE_5}"""', "%time '''"], 7),
        ([f'steps = """\\\n{WRONG_ON_LINE_5}"""'], None),
        (["steps = first + second"], None),
    ],
)
def test_the_verdict_points_at_the_faulty_line_of_the_cell(monkeypatch, cells, line):
    monkeypatch.setattr("course.derivations.locating.cells_run", lambda: cells)
    assert SQUARE.judge(LocalAnswer(WRONG_ON_LINE_5)).line == line


def test_no_line_is_pointed_at_when_every_line_follows():
    assert judge(SQUARE, STEPS[1]).line is None


def test_the_same_wrong_line_has_the_same_behaviour_however_it_is_spaced():
    assert judge(SQUARE, "x*y+17").behaviour == judge(SQUARE, f"{STEPS[0]}; x * y + 17").behaviour
    assert judge(SQUARE, "x*y+17").behaviour != judge(SQUARE, "x*y+18").behaviour


ATOMS = st.sampled_from(["x", "y", "b", "X", "e", "H", "I", "n", "0", "2", "0.5"])
FORMS = [
    "({} + {})",
    "{} - {}",
    "{} * {}",
    "{} @ {}",
    "({}) / ({})",
    "({})**({})",
    "({}).T",
    "-{}",
    "inv({})",
]
FORMS += ["sum({})", "norm({})", "sqrt({})", "var({})", "grad({}, b)"]
FORMULAS = st.recursive(
    ATOMS, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=8
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from([SQUARE, SLOPE, GRADIENT, NORMAL, HAT]), FORMULAS, FORMULAS)
def test_a_single_line_of_nonsense_gets_a_verdict_and_never_passes(derivation, left, right):
    verdict = judge(derivation, f"{left} = {right}" if derivation.unknown else left)
    assert not verdict.passed
    assert verdict.advice
