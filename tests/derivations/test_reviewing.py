import pytest

from tests.derivations.examples import (
    CENTRED,
    EXPANDED,
    EXPANSION,
    GRADIENT,
    HAT,
    INTERCEPT,
    INVERSE,
    NORMAL,
    ORTHOGONAL,
    SLOPE,
    SQUARE,
    judge,
)

OPENED = "(y.T - b.T @ X.T) @ (y - X @ b); y.T @ y - y.T @ X @ b - b.T @ X.T @ y + b.T @ X.T @ X @ b"
MOVED = "X.T @ y - X.T @ X @ b = 0; X.T @ (y - X @ b) = 0"
SPLIT = "sum(-2 * x * (y - b * x)) = 0; sum(x * y) = b * sum(x**2)"
TWICE = "X @ inv(X.T @ X) @ X.T @ X @ inv(X.T @ X) @ X.T"
CENTRED_GAP = "(y_tilde - b * x_tilde)"

ROUTES = [
    (HAT, f"H @ H = {TWICE} = X @ inv(X.T @ X) @ X.T = H"),
    (SQUARE, "2 * (y - x*b) * diff(y - x*b, b); -2 * x * (y - x*b)"),
    (SQUARE, "2 * (y - x*b) * (-x); -2 * x * (y - x*b)"),
    (SQUARE, "= diff(y**2 - 2*x*y*b + x**2 * b**2, b); = 2*b*x² − 2*x*y"),
    (SQUARE, "2 * (y - x*b)**(2 - 1) * (0 - x); 2 * x * (x*b - y)"),
    (INTERCEPT, "sum(-2 * (y - a - b*x)) = 0; sum(y) - n*a - b*sum(x) = 0; a = y_bar - b * x_bar"),
    (INTERCEPT, "np.sum(y - a - b*x) == 0; sum(a) = sum(y) - sum(b*x); (y - b*x).mean() = a"),
    (INTERCEPT, "sum(diff((y - a - b*x)**2, a)) = 0; mean(y) - a - b*mean(x) = 0; a = sum(y)/n - b/n*sum(x)"),
    (SLOPE, f"{SPLIT}; b = sum(x * y) / sum(x**2)"),
    (SLOPE, "x @ (y - b*x) = 0; np.dot(x, y) = b * x.dot(x); b = x @ y / np.linalg.norm(x)**2"),
    (
        SLOPE,
        f"{SPLIT}; 1 / b = sum(x**2) / sum(x*y); b = mean(x*y) / (var(x) + x_bar**2) = (x @ y) / (x @ x)",
    ),
    (EXPANSION, f"{OPENED}; {EXPANDED}"),
    (EXPANSION, f"{OPENED}; (X @ b).T @ (X @ b) + y.T @ y - y.T @ (X @ b) * 2"),
    (EXPANSION, f"{OPENED}; y.T @ y - (2 * (b.T @ (X.T @ y)) - b.T @ (X.T @ X) @ b)"),
    (EXPANSION, f"sum(e**2); y.T @ e - (X @ b).T @ e; {EXPANDED}"),
    (GRADIENT, "0 - 2 * grad(b.T @ X.T @ y, b) + grad(b.T @ X.T @ X @ b, b); -2 * X.T @ y + 2 * X.T @ X @ b"),
    (GRADIENT, "grad(y.T @ y, b) - 2 * X.T @ y + (X.T @ X + (X.T @ X).T) @ b; -2 * X.T @ e"),
    (GRADIENT, "0 - 2 * X.T @ y + 2 * X.T @ X @ b; -2 * X.T @ y + 2 * X.T @ X @ b"),
    (NORMAL, "X.T @ X @ b = X.T @ y; b = inv(X.T @ X) @ X.T @ y"),
    (
        NORMAL,
        "b.T @ X.T @ X = y.T @ X; I @ b = np.linalg.inv(X.T @ X) @ X.T @ y; solve(X.T @ X, X.T @ y) = b",
    ),
    (NORMAL, "=> X.T @ X @ b = X.T @ y; ⇔ b = inv(Xᵀ @ X) @ Xᵀ @ y"),
    (SQUARE, "2 * (y - x*b) * (-x) =; -2 * x * (y - x*b)"),
    (ORTHOGONAL, f"{MOVED}; X.T @ e = 0"),
    (ORTHOGONAL, "0 = X.T @ y - X.T @ (X @ b); e.T @ X = 0; 0 = X.T @ e"),
    (ORTHOGONAL, f"{MOVED}; X.T @ e = X.T @ (y - X @ b) = 0"),
    (HAT, "X @ inv(X.T @ X) @ X.T @ X @ inv(X.T @ X) @ X.T; X @ I @ inv(X.T @ X) @ X.T; H"),
    (HAT, "H - (I - H) @ H; H - 0; X @ inv(X.T @ X) @ X.T; H"),
    (INVERSE, "inv(B) @ inv(A)"),
]

SLIPS = [
    (SQUARE, "2 * x * (y - x*b)", "lost_sign"),
    (SQUARE, "-x * (y - x*b)", "lost_two"),
    (SQUARE, "2 * (y - x*b)", "no_inner_derivative"),
    (SQUARE, "diff(y**2 - x**2 * b**2, b)", "no_cross_terms"),
    (SQUARE, "diff(y**2 - x*y*b + x**2 * b**2, b)", "lost_two"),
    (SQUARE, "diff(y**2 - 2*x*y*b + x**2 * b**2, b); y**2 - 2*x*y + 2 * x**2 * b", "constant_kept"),
    (SQUARE, "-2 * x * (y - xq)", "unknown_symbol"),
    (SQUARE, "1 / (x - x)", "no_value"),
    (SQUARE, "x * y * b + 17", None),
    (INTERCEPT, "sum(y) - a - b * sum(x) = 0", "lost_n"),
    (INTERCEPT, "a = y_bar + b * x_bar", "lost_sign"),
    (INTERCEPT, "sum(y - a - b * x)", "not_an_equation"),
    (INTERCEPT, "y - a - b * x = 0", "dropped_the_sum"),
    (SLOPE, "sum(2 * (y - b * x)) = 0", "no_inner_derivative"),
    (SLOPE, f"{SPLIT}; b = sum(x**2) / sum(x * y)", "fraction_upside_down"),
    (SLOPE, f"{SPLIT}; sum(x) * sum(y) = b * sum(x**2)", "sum_of_products_split"),
    (SLOPE, f"{SPLIT}; b = sum(x * y) / sum(x**2); b = sum(y) / sum(x)", "cancelled_across_sums"),
    (SLOPE, f"{SPLIT}; b = sum(x * y) / sum(x**2); b = sum(y / x)", "cancelled_across_sums"),
    (SLOPE, "b * sum(x * y) = b**2 * sum(x**2)", "extra_solutions"),
    (SLOPE, "b**2 = (sum(x * y) / sum(x**2))**2", "extra_solutions"),
    (EXPANSION, "(y.T - X.T @ b.T) @ (y - X @ b)", "transpose_not_reversed"),
    (EXPANSION, "y.T @ y - y.T @ X @ b - X.T @ b.T @ y + X.T @ b.T @ X @ b", "transpose_not_reversed"),
    (EXPANSION, "y.T @ y - b.T @ X.T @ y + b.T @ X.T @ X @ b", "lost_two"),
    (EXPANSION, "y.T @ y - 2 * b.T @ X.T @ y - b.T @ X.T @ X @ b", "lost_sign"),
    (EXPANSION, "y.T @ y + b.T @ X.T @ X @ b", "no_cross_terms"),
    (EXPANSION, "y @ y - 2 * b @ X.T @ y + b @ X.T @ X @ b", "only_for_1d_arrays"),
    (EXPANSION, "(y.T - b.T * X.T) @ (y - X * b)", "star_for_at"),
    (EXPANSION, "y.T @ y - 2 @ b.T @ X.T @ y + b.T @ X.T @ X @ b", "at_for_star"),
    (EXPANSION, "y.T @ y - 2 * b.T @ X.T @ y + b.T @ X**2 @ b", "power_of_a_matrix"),
    (GRADIENT, "-2 * X.T @ y - 2 * X.T @ X @ b", "lost_sign"),
    (GRADIENT, "-2 * X.T @ y + X.T @ X @ b", "lost_two"),
    (GRADIENT, "-X.T @ y + X.T @ X @ b", "lost_two"),
    (GRADIENT, "-2 * y.T @ X + 2 * b.T @ X.T @ X", "only_for_1d_arrays"),
    (GRADIENT, "-2 * X @ y + 2 * X.T @ X @ b", "lost_transpose"),
    (GRADIENT, "-2 * X.T @ y + 2 * X @ X.T @ b", "commuted_product"),
    (GRADIENT, "y.T @ y - 2 * X.T @ y + 2 * X.T @ X @ b", "extra_term"),
    (GRADIENT, "X + y", "shapes_do_not_fit"),
    (NORMAL, "X.T @ X @ b = -X.T @ y", "lost_sign"),
    (NORMAL, "X.T @ X @ b = 2 * X.T @ y", "lost_two"),
    (NORMAL, "b = X.T @ y @ inv(X.T @ X)", "commuted_product"),
    (NORMAL, "b = inv(X) @ inv(X.T) @ X.T @ y", "inverse_split"),
    (NORMAL, "b = inv(X.T) @ inv(X) @ X.T @ y", "inverse_split"),
    (NORMAL, "b = inv(X) @ y", "inverse_of_non_square"),
    (NORMAL, "inv(X @ X.T) @ X @ b = y", "inverse_of_singular"),
    (NORMAL, "b = inv(X @ X.T) @ X.T @ y", "commuted_product"),
    (NORMAL, "b = X.T @ y / (X.T @ X)", "divided_by_a_matrix"),
    (NORMAL, "X @ b = y", "cancelled_a_matrix"),
    (ORTHOGONAL, f"{MOVED}; e = 0", "cancelled_a_matrix"),
    (ORTHOGONAL, "0 = 0", "always_true"),
    (ORTHOGONAL, "X.T @ e - X.T @ y + X.T @ X @ b = 0", "always_true"),
    (INTERCEPT, "sum(2 * b * (y - a - b*x)) = 0", "stray_factor"),
    (ORTHOGONAL, "b.T @ X.T @ e = 0", "extra_solutions"),
    (ORTHOGONAL, "sum(X.T @ e) = 0", "extra_solutions"),
    (HAT, "X @ inv(X) @ inv(X.T) @ X.T @ X @ inv(X) @ inv(X.T) @ X.T", "inverse_split"),
    (SQUARE, "-2 * x * (y - x*b)**2", "lost_square"),
    (SQUARE, "2 * (y - x*b) * (-b)", "wrong_inner_derivative"),
    (SQUARE, "-2 * y * (y - x*b)", "wrong_symbol"),
    (SQUARE, "-2 * x * b * (y - x*b)", "extra_factor"),
    (SLOPE, "b = sum(x * y) / sum(x)**2", "square_of_the_sum"),
    (EXPANSION, "y.T @ y - y.T @ X @ b + b.T @ X.T @ y + b.T @ X.T @ X @ b", "lost_sign"),
    (GRADIENT, "X.T @ (y - X @ b)", "lost_minus_two"),
    (NORMAL, "b = inv(X.T @ X) @ y", "lost_factor"),
    (NORMAL, "b = X.T @ X @ X.T @ y", "lost_inverse"),
    (NORMAL, "inv(X.T @ X) @ X.T @ X @ b = X.T @ y", "one_side_only"),
    (INTERCEPT, "sum(-2 * x * (y - a - b*x)) = 0", "wrong_variable"),
    (INTERCEPT, "n * a = sum(y) - b * x", "dropped_the_sum"),
    (HAT, "I", "not_the_identity"),
    (HAT, f"{TWICE}; X @ I @ X.T", "not_the_identity"),
    (HAT, f"{TWICE}; X @ inv(X.T @ X) @ inv(X.T @ X) @ X.T", "not_the_identity"),
    (HAT, "X @ (X.T @ X) @ X.T @ X @ (X.T @ X) @ X.T", "lost_inverse"),
    (HAT, "X**2", "power_of_a_matrix"),
    (SQUARE, "2 * (y - x*b) * diff(y - x*b, x)", "wrong_variable"),
    (SQUARE, "2 * y - x*b * (-x)", "lost_brackets"),
    (SQUARE, "2 * (y - x*b) - x", "lost_brackets"),
    (SQUARE, "2 * (y - x*b) * (1 - x)", "extra_term"),
    (SQUARE, "-2 * x * (y - x*b); -2*x*y - x*b", "first_term_only"),
    (SQUARE, "y**2 - 2*x*y*b + x**2 * b**2", "derivative_dropped"),
    (SQUARE, "diff(-2 * x * (y - x*b), b)", "differentiated_twice"),
    (SQUARE, "-2 * x * (y - x*b) = 0", "set_to_zero"),
    (INTERCEPT, "sum((y - a - b*x)**2) = 0", "derivative_dropped"),
    (INTERCEPT, "a = x_bar - b * y_bar", "x_and_y_swapped"),
    (INTERCEPT, "a = sum(y) - b * sum(x) - n", "not_divided"),
    (SLOPE, f"{SPLIT}; b = sum(x * y) * sum(x**2)", "not_divided"),
    (SLOPE, "b = x @ y / x @ x", "lost_brackets"),
    (SLOPE, "sum(x * y) - n * b * sum(x**2) = 0", "lost_n"),
    (CENTRED, "-2 * x_tilde * sum(y_tilde - b * x_tilde) = 0", "taken_out_of_the_sum"),
    (CENTRED, f"sum(-2 * x_tilde * {CENTRED_GAP}) = 0; sum{CENTRED_GAP} = 0", "cancelled_inside_a_sum"),
    (CENTRED, "b = sum(y_tilde) / sum(x_tilde)", "cancelled_across_sums"),
    (SLOPE, f"{SPLIT}; b = sum(y) / sum(x)", "cancelled_across_sums"),
    (CENTRED, f"sum(-2 * b * {CENTRED_GAP}) = 0", "wrong_inner_derivative"),
    (CENTRED, "sum(-2 * x * (y - b * x)) = 0", "not_centred"),
    (CENTRED, "sum(-2 * x_bar * (y_bar - b * x_bar)) = 0", "bar_and_tilde"),
    (EXPANSION, "(y.T - X @ b.T) @ (y - X @ b)", "product_half_transposed"),
    (EXPANSION, f"{OPENED}; y.T @ y + b.T @ X.T @ X @ b", "terms_do_not_cancel"),
    (GRADIENT, "2 * X.T @ X @ b", "lost_term"),
    (NORMAL, "X.T @ X @ b @ inv(X.T @ X) = X.T @ y @ inv(X.T @ X)", "commuted_product"),
    (SQUARE, "-2 * (y - x*b)", "lost_factor"),
    (CENTRED, f"sum(2 * {CENTRED_GAP}) = 0", "no_inner_derivative"),
    (CENTRED, "0 = 0", "always_true"),
    (INVERSE, "inv(A) @ inv(B)", "inverse_not_reversed"),
]


@pytest.mark.parametrize(("derivation", "steps"), ROUTES)
def test_any_valid_route_passes(derivation, steps):
    verdict = judge(derivation, steps)
    assert verdict.passed, verdict.message


def test_valid_routes_pass_under_any_secret():
    for derivation, steps in ROUTES:
        assert all(judge(derivation, steps, f"secret {i}").passed for i in range(10)), steps


@pytest.mark.parametrize(("derivation", "steps", "mistake"), SLIPS)
def test_a_slip_is_named_on_the_line_where_it_is_made(derivation, steps, mistake):
    verdict = judge(derivation, f"{steps}; never read")
    assert (verdict.passed, verdict.mistake) == (False, mistake), verdict.message
    assert f"Line {steps.count(';') + 2}" in verdict.message


@pytest.mark.parametrize(
    ("derivation", "steps"),
    [
        (SQUARE, "diff(y**2 - 2*x*y*b + x**2 * b**2, b); -2*x*y + diff(x**2 * b**2, b)"),
        (INTERCEPT, "sum(y - a - b*x) = 0; n*a = sum(y - b*x); a = 2*a - y_bar + b*x_bar"),
        (EXPANSION, f"e.T @ e; {OPENED}"),
        (EXPANSION, f"{OPENED}; y.T @ y + b.T @ (X.T @ X @ b - 2 * X.T @ y)"),
        (NORMAL, "X.T @ X @ b = X.T @ y; b = b + X.T @ e"),
        (ORTHOGONAL, f"2 * X.T @ X @ b = 2 * X.T @ y; {MOVED}"),
        (HAT, "X @ inv(X.T @ X) @ X.T @ H; H @ H @ H"),
    ],
)
def test_true_lines_that_stop_short_of_the_final_form_are_unfinished(derivation, steps):
    assert judge(derivation, steps).mistake == "not_finished"


@pytest.mark.parametrize(
    ("derivation", "steps"),
    [
        (ORTHOGONAL, "X.T @ e = 0; X.T @ e = 0; X.T@e=0"),
        (ORTHOGONAL, "X.T @ y = (X.T @ X) @ b; X.T @ (X @ b) = X.T @ y; 0 = (X.T) @ (e); X.T @ e = 0"),
        (
            ORTHOGONAL,
            "X.T @ e + 0 = 0; 1 * X.T @ e = 0 * b; X.T @ e.T.T = -0; --X.T @ e / 1 = 0; X.T @ e = 0",
        ),
        (EXPANSION, f"{EXPANDED}; -2 * b.T @ X.T @ y + y.T @ y + b.T @ X.T @ X @ b; ({EXPANDED})"),
        (GRADIENT, "grad(SSE, b) = -2 * X.T @ e"),
        (GRADIENT, "0 - 2 * X.T @ e; -2 * X.T @ e + 0"),
        (GRADIENT, "-2 * X.T @ e; -2 * X.T @ e + 0"),
        (SLOPE, f"2 * {SLOPE.start}; 3 * {SLOPE.start}; b = sum(x * y) / sum(x**2)"),
        (NORMAL, "-4X'y + 4X'Xb = 0; 3b = 3 inv(X'X) X'y; b = inv(X'X) X'y"),
        (ORTHOGONAL, "X'e + b = b; 3X'e = 0; 2X'e = 0; X'e = 0"),
        (HAT, "H @ H @ H; H I H; H @ H + H - H; H"),
        (SQUARE, "diff((y - b * x)**2, b); -2 * x * (y - x*b)"),
    ],
)
def test_a_leap_padded_with_repeats_has_too_few_steps(derivation, steps):
    assert judge(derivation, steps).mistake == "too_few_steps"


@pytest.mark.parametrize("cut", ["; -", "-;"])
def test_a_step_that_runs_on_is_read_as_one(cut):
    verdict = judge(EXPANSION, f"y.T @ y - y.T @ X @ b {cut} b.T @ X.T @ y + b.T @ X.T @ X @ b")
    assert verdict.mistake == "not_finished"
    assert len(verdict.evidence.splitlines()) == 2


def test_a_misspelt_symbol_is_matched_to_the_one_that_was_meant():
    assert "Did you mean `y_bar`?" in judge(INTERCEPT, "a = Y_BAR").message


def test_a_shape_error_gives_the_sizes_by_their_names():
    message = judge(GRADIENT, "X @ y").message
    assert "a matrix of shape n × (p+1) is followed by a column of shape n × 1" in message


def test_a_text_that_is_costly_to_check_is_given_up():
    costly = " + ".join(["grad(e.T @ e * (e.T @ e) * (e.T @ e), b) * 0"] * 4)
    assert judge(NORMAL, f"(X.T @ e)**3 + {costly} = 0;" * 30).mistake == "too_large"


def test_the_given_line_in_another_spelling_is_shown_and_is_no_step():
    lines = judge(SQUARE, "d/db (y - xb)^2; = -2x(y - xb)").evidence.split("\n")
    assert lines[1:] == ["    d/db (y - xb)^2   (the same as line 1)", "2 ✓ -2x(y - xb)"]
    assert judge(SQUARE, "d/db (y - xb)^2").state == judge(SQUARE, "").state
