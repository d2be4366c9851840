"""Lesson 07."""

import numpy as np

from course.explorers.frame import WHOLE, plane
from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    NumbersKey,
    Problem,
    Skill,
    Wrong,
    code,
    require,
)
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._two_by_two import determinant, determinant_worked, swapped_and_negated
from course.problems.lessons._writing import differing, matrix_assigned, point
from course.problems.tex import combination, exact, grid, products
from course.problems.typed import Values

families = Families("07-inverses")


@families.add("Making columns dependent", Skill.CALCULATE)
def entry_for_dependent_columns(draw: Draw) -> Problem:
    first = np.array([1, *draw.vector(2, -2, 3, but=[0])])
    second = np.array([0, draw.one_of([-1, 1, 2]), draw.whole(-3, 3, but=[0])])
    weights = draw.vector(2, -3, 3, but=[0])
    A = np.column_stack([first, second, weights[0] * first + weights[1] * second])
    entries = [[exact(entry) for entry in row] for row in A]
    entries[2][2] = "k"
    return Problem(
        f"For which number $k$ are the columns of this matrix linearly dependent?\n\n$${grid(entries)}$$",
        NumbersKey(
            A[2, 2],
            Wrong(
                "entries_as_weights",
                A[:2, 2] @ A[2, :2],
                "That takes the third column's top two entries as the weights. Test those weights on the "
                "second row.",
            ),
            Wrong(
                "plain_sum",
                A[2, :2].sum(),
                "That adds the first two columns as they are. Find their weights first.",
            ),
        ),
        [
            "Neither of the first two columns is a multiple of the other. So the three are dependent only if "
            "the third is $c$ times the first plus $d$ times the second. The top two rows fix those weights.",
            f"Row 1 says that $c = {exact(weights[0])}$. Row 2 says that "
            f"${combination(zip(A[1, :2], 'cd', strict=True))} = {exact(A[1, 2])}$, so "
            f"$d = {exact(weights[1])}$.",
            f"The same weights must work in row 3, so $k = {products(weights, A[2, :2])} = "
            f"{exact(A[2, 2])}$.",
        ],
    )


@families.add("What a column adds", Skill.INTERPRET)
def rank_of_penguin_columns(draw: Draw) -> Problem:
    features = draw.distinct(["bill", "depth", "flipper"], draw.whole(1, 3))
    squares = draw.distinct(features, draw.one_of([0, 0, 1]))
    combinations = [(f"{name} / {by}", f"a multiple of `{name}`") for name in features for by in (10, 25.4)]
    combinations += [(f"{name} - {name}.mean()", f"`{name}` minus a multiple of `ones`") for name in features]
    combinations += [
        (f"{name} {sign} {other}", f"a linear combination of `{name}` and `{other}`")
        for at, name in enumerate(features)
        for other in features[:at]
        for sign in "+-"
    ]
    needless = draw.distinct(combinations, draw.whole(1, 3))
    columns = [
        ("ones", "Keep it: it is the first."),
        *((name, "Keep it: it is a new measurement.") for name in features),
        *draw.shuffled(
            [
                *((f"{name}**2", "Keep it: squaring is neither scaling nor adding.") for name in squares),
                *((source, f"Drop it: it is {reason}.") for source, reason in needless),
            ]
        ),
    ]
    rank, centred = 1 + len(features) + len(squares), sum("mean" in source for source, _ in needless)
    mistakes = differing(
        rank,
        Wrong("every_column", len(columns), "That counts every column. Can some be made from the others?"),
        Wrong("rows", 342, "That is the number of rows. The rank cannot exceed the number of columns."),
        Wrong(
            "square_dropped",
            rank - len(squares),
            "That is the rank without the squared column. Is it needless?",
        ),
        Wrong(
            "centred_kept",
            rank + centred,
            "That is the count if centring makes something new. Look at `ones`.",
        ),
    )
    return Problem(
        "The arrays `bill`, `depth` and `flipper` hold three different measurements of 342 penguins, and no "
        "formula gives one exactly from the others. The array `ones` holds 342 ones. What is the rank of "
        "this matrix?"
        + code("np.column_stack([\n" + "".join(f"    {source},\n" for source, _ in columns) + "])"),
        NumbersKey(rank, *mistakes),
        [
            "Go through the columns in order, and drop each that is a linear combination of those you have "
            "kept.",
            "\n".join(f"- `{source}`. {verdict}" for source, verdict in columns),
            f"The rank is the number of columns that are left, ${rank}$.",
        ],
    )


@families.add("A determinant in a picture", Skill.PICTURE)
def determinant_in_a_picture(draw: Draw) -> Problem:
    A = draw.matrix(2, 2, -3, 4, but=[0])
    first, second = A.T
    area = determinant(A)
    require(abs(area) >= 4 and abs(first + second).max() <= 4)
    paper = plane(WHOLE, 5)
    paper.lines([[(0, 0), first, first + second, second]], "green area")
    paper.arrow((0, 0), first, "blue", "**a**₁")
    paper.arrow((0, 0), second, "orange", "**a**₂")
    return Problem(
        r"The arrow $\mathbf a_1$ is the first column of a matrix, and $\mathbf a_2$ is the second. Each "
        "square is one unit wide. What is the matrix's determinant?",
        NumbersKey(
            area,
            Wrong("sign", -area, "The size is right. The sign depends on which column is first."),
            Wrong(
                "added", A[0, 0] * A[1, 1] + A[0, 1] * A[1, 0], "That adds the two products. Mind every sign."
            ),
            Wrong(
                "diagonal_only",
                A[0, 0] * A[1, 1],
                "That is the diagonal's product. The other two entries count too.",
            ),
        ),
        [
            "Count squares, across and then up, and write each arrow as a column. Then take $ad - bc$:",
            rf"$$\det {exact(A)} = {determinant_worked(A)}$$",
            f"So the parallelogram has area {exact(abs(area))}. The short turn from the first column to the "
            "second is "
            + (
                "anticlockwise, as for the standard basis"
                if area > 0
                else "clockwise, so the plane has been mirrored"
            )
            + f", and the determinant is ${exact(area)}$.",
        ],
        Illustration(
            [paper],
            f"Two arrows from the origin, a₁ to {point(first)} and a₂ to {point(second)}, are sides of a "
            "parallelogram.",
        ),
    )


@families.add("Undoing a matrix", Skill.CALCULATE)
def inverse_of_two_by_two(draw: Draw) -> Problem:
    A = draw.matrix(2, 2, -4, 6, but=[0])
    det, turned = determinant(A), swapped_and_negated(A)
    require(det in (-5, -2, -1, 2, 4, 5, 10))
    return Problem(
        f"Find the inverse of this matrix.\n\n$${exact(A)}$$",
        NumbersKey(
            turned / det,
            Wrong(
                "reciprocals", 1 / A, "That is `1 / A`, entry by entry. Multiply it by the matrix, and see."
            ),
            Wrong("not_divided", turned, "One step remains: divide every entry by the determinant."),
            Wrong(
                "not_swapped",
                A * [[1, -1], [-1, 1]] / det,
                "The two entries on the diagonal have to change places.",
            ),
            Wrong(
                "all_swapped", turned.T / det, "The two entries off the diagonal change sign, but not places."
            ),
            Wrong(
                "signs_kept",
                turned * [[1, -1], [-1, 1]] / det,
                "The two entries off the diagonal change sign.",
            ),
        ),
        [
            f"The determinant is ${determinant_worked(A)}$. That is not 0, so there is an inverse.",
            "Swap the two entries on the diagonal, and change the signs of the other two. Multiplying back "
            "tests this:",
            f"$${exact(turned)} {exact(A)} = {exact(det * np.eye(2))}$$",
            f"That is the identity times ${exact(det)}$, so divide by ${exact(det)}$. The inverse is",
            f"$${exact(turned / det)}$$",
        ],
    )


def _augmented(M: Values) -> str:
    rows = r" \\ ".join(" & ".join(map(exact, row)) for row in M)
    return rf"\left[\begin{{array}}{{cc|c}} {rows} \end{{array}}\right]"


@families.add("Checking an elimination", Skill.WRONG_STEP)
def elimination_slip(draw: Draw) -> Problem:
    pivots, (above, below) = draw.vector(2, -2, 3, but=[-1, 0, 1]), draw.vector(2, -3, 3, but=[0])
    x = draw.vector(2, -4, 5, but=[0])
    A = np.array([[pivots[0], pivots[0] * above], [below, pivots[1] + below * above]])
    start = np.column_stack([A, A @ x])
    require(start.all() and abs(start).max() <= 24)

    def work(slip: str) -> list[str]:
        M, lines = start.copy(), []
        for k, other, nth in [(0, 1, "first"), (1, 0, "second")]:
            pivot, multiple = M[k, k], M[other, k]
            M[k] /= (pivot, pivot, 1 if slip == f"{nth}_division" else pivot)
            lines.append(f"Divide row {k + 1} by ${exact(pivot)}$: ${_augmented(M)}$")
            M[other] -= multiple * M[k] * (1, 1, -1 if slip == f"{nth}_subtraction" else 1)
            lines.append(
                f"Subtract ${exact(multiple)}$ times row {k + 1} from row {other + 1}: ${_augmented(M)}$"
            )
            require(not (M % 1).any())
        return lines

    dividing = (
        "Dividing an equation divides every number in its row.",
        "Here the right-hand side was left as it was.",
    )
    subtracting = (
        "The same multiple is subtracted all along the row, on both sides of the bar.",
        "Here it was added on the right-hand side.",
    )
    return find_the_slip(
        draw,
        "Here is an attempt to solve a system by elimination. Its augmented matrix "
        f"is\n\n$${_augmented(start)}.$$",
        work,
        Stage("first_division", *dividing),
        Stage("first_subtraction", *subtracting),
        Stage("second_division", *dividing),
        Stage("second_subtraction", *subtracting),
    )


@families.add("Swapping in a pivot", Skill.NUMPY)
def pivot_swap_in_numpy(draw: Draw) -> Problem:
    M, k = draw.matrix(4, 2, -9, 9, but=[0]), draw.whole(0, 1)
    entries, by_lists = M[:, k], draw.whole(1, 3) > 1
    best = k + int(abs(entries[k:]).argmax())
    require(len(set(abs(entries))) == 4 and best != k)

    def after(row: int, *, by_lists: bool = by_lists) -> Values:
        result = entries.copy()
        result[k], result[row] = entries[row], entries[k if by_lists else row]
        return result

    if by_lists:
        swap = "M[[k, best]] = M[[best, k]]"
        how = "Indexing with a list makes a copy, so the two rows do change places."
        other = "That loses a row, as the usual Python swap would. Indexing with a list makes a copy first."
    else:
        swap = "M[k], M[best] = M[best], M[k]"
        how = (
            "But `M[k]` is a view of the row, and not a copy. It is overwritten before it has been moved, so "
            f"the swap fails, and leaves row {best} in both places."
        )
        other = "That is what was meant. But `M[k]` is a view: what does it hold by the time it is moved?"
    return Problem(
        "What does the last line give?"
        + code(
            f"{matrix_assigned('M', M)}\nk = {k}\nbest = k + np.argmax(np.abs(M[k:, k]))\n{swap}\nM[:, k]"
        ),
        NumbersKey(
            after(best),
            Wrong("other_swap", after(best, by_lists=not by_lists), other),
            *differing(
                after(best),
                Wrong(
                    "without_abs",
                    after(k + int(entries[k:].argmax())),
                    "That goes by the entries with their signs. `np.abs` drops the signs first.",
                ),
                Wrong(
                    "looks_above",
                    after(int(abs(entries).argmax())),
                    "That looks above row `k`. `k:` starts at it.",
                ),
            ),
        ),
        [
            f"Counting from 0, `M[k:, k]` is column {k} from row {k} down: ${exact(entries[k:])}$. The "
            f"largest in size is ${exact(entries[best])}$, at position {best - k} of those. Adding `k` gives "
            f"its row, so `best` is {best}.",
            f"{how} The whole column is then ${exact(after(best))}$.",
        ],
    )
