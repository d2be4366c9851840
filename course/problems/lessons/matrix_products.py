"""Lesson 06."""

from itertools import pairwise

import numpy as np

from course.explorers.frame import WHOLE, plane
from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    LetterKey,
    NumbersKey,
    Problem,
    Skill,
    Wrong,
    code,
    require,
)
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._writing import array, column, point, shape_problem
from course.problems.tex import combination, exact, products

families = Families("06-matrix-products")


@families.add("A matrix product", Skill.CALCULATE)
def product_of_two_matrices(draw: Draw) -> Problem:
    inner = draw.whole(2, 3)
    A, B = draw.matrix(2, inner, -2, 3), draw.matrix(inner, 2, -2, 4)
    require((A == 0).sum() <= 1 and (B == 0).sum() <= 1)
    mistakes = [
        Wrong("other_order", B @ A, r"That is $\mathbf B\mathbf A$. Take rows from the left-hand matrix."),
        Wrong(
            "transposed",
            (A @ B).T,
            r"Those numbers are misplaced. Row $i$ of $\mathbf A$ with column $j$ of $\mathbf B$ goes in row "
            "$i$.",
        ),
    ]
    if inner == 2:
        mistakes += [
            Wrong(
                "entry_by_entry",
                A * B,
                "That multiplies entry by entry, as `A * B` does. Dot rows with columns.",
            ),
            Wrong("rows_with_rows", A @ B.T, r"That dots rows with rows. Take the columns of $\mathbf B$."),
        ]
    return Problem(
        rf"Work out $\mathbf A\mathbf B$ for"
        f"\n\n$$\\mathbf A = {exact(A)}, \\qquad \\mathbf B = {exact(B)}.$$",
        NumbersKey(A @ B, *mistakes),
        [
            rf"The shapes are $(2 \times {inner})({inner} \times 2)$. The inner sizes agree, and the outer "
            r"sizes make the result $2 \times 2$. Entry $(i, j)$ is row $i$ of $\mathbf A$ dotted with "
            r"column $j$ of $\mathbf B$:",
            "\n".join(
                f"- Entry $({i + 1}, {j + 1})$ is ${products(A[i], B[:, j])} = {exact(A[i] @ B[:, j])}$."
                for i, j in np.ndindex(2, 2)
            ),
            rf"$$\mathbf A\mathbf B = {exact(A @ B)}$$",
        ],
    )


@families.add("The shape of a longer product", Skill.SHAPE)
def shape_of_three_factors(draw: Draw) -> Problem:
    sizes = draw.distinct(range(2, 10), 4)
    factors = list(pairwise(sizes))
    if draw.whole(1, 4) == 1:
        at = draw.whole(0, 2)
        factors[at] = factors[at][::-1]
    transposed = [draw.whole(1, 3) == 1 for _ in factors]
    names = [f"{name}.T" if is_turned else name for name, is_turned in zip("ABC", transposed, strict=True)]
    a, b, c = (
        shape[::-1] if is_turned else shape for shape, is_turned in zip(factors, transposed, strict=True)
    )
    outer = (factors[0][0], factors[2][1])
    clashes = [(left[1], right[0]) for left, right in pairwise(factors) if left[1] != right[0]]
    working = (
        "A transpose reverses a shape. " * any(transposed)
        + "Write the three factors' shapes next to each other: $"
        + "".join(rf"({rows} \times {columns})" for rows, columns in factors)
        + "$. Wherever two factors meet, the inner sizes must agree. "
    )
    if clashes:
        working += "Here {} meets {}, so the product does not exist.".format(*clashes[0])
        mistakes = [
            Wrong("inner_unchecked", outer, "Those are the outer sizes. Check the inner ones as well.")
        ]
    else:
        working += (
            f"They do, at {sizes[1]} and at {sizes[2]}, and those disappear. The two outer sizes are left."
        )
        mistakes = [
            Wrong("refused", None, "This does run. Write the factors' shapes in a row, and mind any `.T`."),
            Wrong(
                "reversed", outer[::-1], "The rows come from the first factor, and the columns from the last."
            ),
            Wrong("inner_sizes", (sizes[1], sizes[2]), "Those are the inner sizes, which disappear."),
        ]
    return shape_problem(
        f"The array `A` has shape `{a}`, `B` has shape `{b}`, and `C` has shape `{c}`.",
        " @ ".join(names),
        None if clashes else outer,
        working,
        *mistakes,
    )


@families.add("Multiplying two vectors", Skill.NUMPY)
def outer_product_in_numpy(draw: Draw) -> Problem:
    x, y = (draw.vector(size, -3, 5, but=[0]) for size in draw.one_of([(2, 3), (3, 2), (3, 3)]))
    source, left, right, reading = draw.one_of(
        [
            ("np.outer(x, y)", x, y, "`np.outer` makes its first vector a column, and its second a row."),
            ("np.outer(y, x)", y, x, "`np.outer` makes its first vector a column, and its second a row."),
            ("x[:, np.newaxis] @ y[np.newaxis, :]", x, y, "The new axes make `x` a column, and `y` a row."),
            (
                "y[:, np.newaxis] @ x[:, np.newaxis].T",
                y,
                x,
                "Both become columns, and `.T` turns `x` into a row.",
            ),
        ]
    )
    table = np.outer(left, right)
    mistakes = [Wrong("transposed", table.T, "That is the transpose. The first vector runs down the result.")]
    if len(x) == len(y):
        mistakes.append(
            Wrong(
                "inner_product",
                x @ y,
                "That is the dot product, a row times a column. Here the column is first.",
            )
        )
    return Problem(
        "What does the last line give?" + code(f"x = {array(x)}\ny = {array(y)}\n{source}"),
        NumbersKey(table, *mistakes),
        [
            rf"{reading} The shapes are $({len(left)} \times 1)(1 \times {len(right)})$, so each entry is a "
            "single product, with nothing to add. This is the outer product, a multiplication table:",
            f"$${column(left)} {exact([right])} = {exact(table)}$$",
        ],
    )


_MOVES = {
    "turns the plane a quarter anticlockwise": [[0, -1], [1, 0]],
    "turns the plane a quarter clockwise": [[0, 1], [-1, 0]],
    "mirrors left and right": [[-1, 0], [0, 1]],
    "mirrors top and bottom": [[1, 0], [0, -1]],
    "swaps the two entries of a vector": [[0, 1], [1, 0]],
    "stretches the plane sideways": [[2, 0], [0, 1]],
    "stretches the plane upwards": [[1, 0], [0, 2]],
    "slants the plane to the right": [[1, 1], [0, 1]],
    "slants the plane to the left": [[1, -1], [0, 1]],
}
_FLAG = np.array([(0, -2), (0, 0), (1, -0.5), (0, -1)])


@families.add("One move after another", Skill.PICTURE)
def two_moves_in_a_picture(draw: Draw) -> Problem:
    does = dict(zip("AB", draw.distinct(list(_MOVES), 2), strict=True))
    moves = {name: np.array(_MOVES[words]) for name, words in does.items()}
    top = np.array([draw.whole(-3, 3, but=[0]), draw.one_of([-1, 1, 2, 3])])
    flags = {left + right: (top + _FLAG) @ (moves[left] @ moves[right]).T for left in "AB" for right in "AB"}
    right = draw.one_of(["AB", "BA", "AB", "BA", "AA", "BB"])
    start, finish = top + _FLAG, flags[right]
    require(len({tuple(flag[1]) for flag in flags.values()}) == 4 and (abs(finish) <= (8, 4)).all())
    require(abs(start[:, np.newaxis] - finish).max(axis=2).min() >= 2)
    paper = plane(WHOLE, 5)
    for flag, colour, name in [(start, "blue", "start"), (finish, "orange", "finish")]:
        paper.line(flag, colour)
        paper.dots([flag[1]], colour)
        away = flag[1] - flag.mean(axis=0)
        paper.label(flag[1], name, colour, tuple(away * (34, -20) / np.linalg.norm(away)))
    options = {name: rf"$\mathbf {name[0]}\mathbf {name[1]}$" for name in flags}

    def journey(name: str) -> str:
        return (
            rf"In {options[name]}, the right-hand $\mathbf {name[1]}$ acts first, and takes the dot to "
            rf"${exact(moves[name[1]] @ top)}$. Then $\mathbf {name[0]}$ takes that to "
            f"${exact(flags[name][1])}$."
        )

    mistakes = [
        Wrong("other_order" if name == right[::-1] else "other_moves", options[name], journey(name))
        for name in flags
        if name != right
    ]
    return Problem(
        rf"The matrix $\mathbf A$ {does['A']}, and $\mathbf B$ {does['B']}:"
        f"\n\n$$\\mathbf A = {exact(moves['A'])}, \\qquad \\mathbf B = {exact(moves['B'])}.$$\n\n"
        "Each square is one unit wide. Which product takes the flag from its start to its finish?",
        LetterKey(list(options.values()), options[right], *mistakes),
        [
            f"Follow one point. The dot starts at ${exact(top)}$, and finishes at ${exact(finish[1])}$. Read "
            "each product from right to left, since the matrix nearest to the vector acts first.",
            "\n".join(f"- {journey(name)}" for name in flags),
            f"Only {options[right]} ends in the right place.",
        ],
        Illustration(
            [paper],
            "A flag with a dot at the top of its pole, drawn twice. At the start the dot is at "
            f"{point(top)}, and at the finish it is at {point(finish[1])}.",
        ),
    )


@families.add("Checking some matrix algebra", Skill.WRONG_STEP)
def transposed_product_slip(draw: Draw) -> Problem:
    a, b, c = draw.whole(2, 5), draw.whole(1, 4), draw.whole(-5, 5, but=[0])
    is_scaled_first = draw.one_of([True, False])
    A, B, C = (rf"\mathbf {name}" for name in "ABC")
    At, Bt, Ct = (rf"{name}^\top" for name in (A, B, C))
    scaled, bracket = f"({a}{A})", f"({combination([(b, B), (c, C)])})"

    def work(slip: str) -> list[str]:
        def times(of_a: str, other: str, *, swapped: bool = False) -> str:
            is_a_first = is_scaled_first == (slip == "reverse")
            return of_a + other if is_a_first != swapped else other + of_a

        last = C if slip == "sum" else Ct
        is_swapped = slip == "multiply_out"
        lines = [
            times(rf"{scaled}^\top", rf"{bracket}^\top"),
            times(f"({a}{At})", f"({combination([(b, Bt), (c, last)])})"),
            combination([(b, times(f"({a}{At})", Bt)), (c, times(f"({a}{At})", last, swapped=is_swapped))]),
            combination(
                [
                    (a * b, times(At, Bt)),
                    (c if slip == "scalars" else a * c, times(At, last, swapped=is_swapped)),
                ]
            ),
        ]
        return [f"${{}}= {line}$" for line in lines]

    return find_the_slip(
        draw,
        rf"The matrices ${A}$, ${B}$ and ${C}$ are square, and of one size. Here is an attempt to write this "
        "without brackets:\n\n"
        rf"$$\left[{scaled + bracket if is_scaled_first else bracket + scaled}\right]^\top$$",
        work,
        Stage(
            "reverse", "Transposing a product reverses the order of its factors.", "Here the order was kept."
        ),
        Stage(
            "sum",
            "A sum is transposed term by term, and its scalars stay.",
            f"Here ${C}$ was not transposed.",
        ),
        Stage(
            "multiply_out",
            "You may multiply out a bracket, as long as the matrices keep their order.",
            "Here the two matrices in the second term changed places.",
        ),
        Stage(
            "scalars",
            "Scalars may be pulled to the front of each term.",
            f"Here the second term lost its {a}.",
        ),
    )


@families.add("Reading a Gram matrix", Skill.INTERPRET)
def means_from_a_gram_matrix(draw: Draw) -> Problem:
    n = draw.one_of([4, 5, 6, 8, 10])
    X = np.column_stack([np.ones(n), draw.vector(n, 0, 5), draw.vector(n, 2, 9)])
    G = X.T @ X
    sums = G[0, 1:]
    require(not (2 * sums % n).any() and (n * G.diagonal()[1:] > sums**2).all())
    return Problem(
        r"The matrix $\mathbf X$ has a row for each sample. Its first column is all ones, and the other two "
        "are features. All that you are told of it is"
        f"\n\n$$\\mathbf X^\\top\\mathbf X = {exact(G)}.$$\n\nWhat are the means of the two features, in "
        "order?",
        NumbersKey(
            sums / n,
            Wrong(
                "sums",
                sums,
                "Those are the features' sums. The matrix also tells you how many samples there are.",
            ),
            Wrong(
                "diagonal",
                G.diagonal()[1:] / n,
                "Those are the means of the squares. On the diagonal, each column is dotted with itself.",
            ),
            Wrong("three_samples", sums / 3, r"That divides by 3, which counts the columns of $\mathbf X$."),
        ),
        [
            r"Entry $(j, k)$ is column $j$ of $\mathbf X$ dotted with column $k$. The top left entry is the "
            f"ones dotted with themselves, which counts the samples: $n = {n}$.",
            "The rest of the first row holds the ones dotted with each feature, which adds up that feature's "
            f"entries. So the sums are {exact(sums[0])} and {exact(sums[1])}. Divide each by {n}, and the "
            f"means are ${exact(sums / n)}$.",
        ],
    )
