"""Lesson 04."""

import numpy as np

from course.problems.authoring import (
    Draw,
    Families,
    LetterKey,
    NumbersKey,
    Problem,
    ShapeKey,
    Skill,
    Wrong,
    code,
    require,
    table,
)
from course.problems.lessons._writing import Shape, differing, matrix_assigned, shape_problem
from course.problems.tex import decimal, exact

families = Families("04-matrices")

_REMINDERS = {
    ".T": "`.T` reverses a shape.",
    "mean": "The axis that a mean runs along disappears from the shape.",
    "newaxis": "`np.newaxis` adds an axis of size 1, in the place where it is written.",
}


@families.add("From a table to a matrix", Skill.SHAPE)
def shape_after_dropping_gaps(draw: Draw) -> Problem:
    n = draw.whole(5, 7)
    kinds = {
        "bill": range(36, 44),
        "depth": range(16, 21),
        "flipper": range(181, 199),
        "mass": range(3200, 4300, 50),
    }
    cells = {name: [str(draw.one_of(kind)) for _ in range(n)] for name, kind in kinds.items()}
    cells["sex"] = [draw.one_of(["female", "male"]) for _ in range(n)]
    for _ in range(4):
        cells[draw.one_of(list(cells))][draw.whole(0, n - 1)] = "NaN"
    names = draw.distinct(list(kinds), draw.whole(2, 3))
    p, picks_first = len(names), draw.one_of([True, False])
    in_picked, in_any = (
        [i for i in range(n) if any(cells[name][i] == "NaN" for name in among)]
        for among in (names, list(cells))
    )
    require(0 < len(in_picked) < len(in_any))
    dropped = in_picked if picks_first else in_any
    source = "birds[names].dropna()" if picks_first else "birds.dropna()[names]"
    key = ShapeKey(
        (n - len(dropped), p),
        Wrong(
            "other_order",
            (n - len(in_any if picks_first else in_picked), p),
            "That does the two steps in the other order. They run from left to right, and `.dropna()` looks "
            "at every column that is still in the table.",
        ),
        Wrong(
            "nothing_dropped", (n, p), "That keeps every row. `.dropna()` removes the rows that have a gap."
        ),
        *differing(
            (n - len(dropped), p),
            Wrong("columns_first", (p, n - len(dropped)), "In a shape, the rows come first."),
        ),
    )
    picking = f"`[names]` keeps {p} of the columns."
    dropping = (
        "`.dropna()` looks for gaps in "
        f"{'those alone' if picks_first else 'all five columns, wanted or not'}. It removes {len(dropped)} "
        f"of the {n} rows, labelled {', '.join(map(str, dropped))}."
    )
    return Problem(
        "This is the DataFrame `birds`, with its rows' labels on the left."
        + table(["row", *cells], *([i, *(column[i] for column in cells.values())] for i in range(n)))
        + "What shape does the last line give?"
        + code(f"names = {names}\n{source}.to_numpy().shape".replace("'", '"')),
        key,
        [
            "The steps run from left to right. First, {} Then {}".format(
                *((picking, dropping) if picks_first else (dropping, picking))
            ),
            f"The labels are no part of the array, and the rows come first, so the shape is {key.shown}.",
        ],
    )


@families.add("Part of a matrix, along an axis", Skill.NUMPY)
def slice_and_axis(draw: Draw) -> Problem:
    A, axis, method = draw.matrix(3, 4, 0, 9), draw.whole(0, 1), draw.one_of(["sum", "max", "min"])
    index, part, miscounted, meaning = draw.one_of(
        [
            (":2", A[:2], A[:3], "the first two rows"),
            ("1:", A[1:], A, "all but the first row"),
            (":, :2", A[:, :2], A[:, :3], "every row, and the first two columns"),
            (":, 1:", A[:, 1:], A, "every row, and all but the first column"),
            (":, 2:", A[:, 2:], A[:, 1:], "every row, and all but the first two columns"),
        ]
    )
    right = getattr(part, method)(axis=axis)
    return Problem(
        "What does the last line give?"
        + code(f"{matrix_assigned('A', A)}\nA[{index}].{method}(axis={axis})"),
        NumbersKey(
            right,
            Wrong(
                "other_axis",
                getattr(part, method)(axis=1 - axis),
                f"That is the result for `axis={1 - axis}`. The axis that you name is the one that "
                "disappears.",
            ),
            Wrong(
                "one_too_many",
                getattr(miscounted, method)(axis=axis),
                "That takes one row or column too many. Positions start at 0, and a slice stops before its "
                "end.",
            ),
        ),
        [
            f"`A[{index}]` takes {meaning}:",
            f"$${exact(part)}$$",
            f"Axis {axis} runs {('down', 'across')[axis]}, so `.{method}` gives one result for each "
            f"{('column', 'row')[axis]}: ${exact(right)}$.",
        ],
    )


@families.add("Two shapes meet", Skill.SHAPE)
def shape_after_broadcasting(draw: Draw) -> Problem:
    n, p = draw.distinct(range(2, 13), 2)
    shapes: dict[str, Shape] = {
        "X": (n, p),
        "X.T": (p, n),
        "u": (n,),
        "v": (p,),
        "u.T": (n,),
        "u[:, np.newaxis]": (n, 1),
        "v[:, np.newaxis]": (p, 1),
        "u[np.newaxis, :]": (1, n),
        "X.mean(axis=0)": (p,),
        "X.mean(axis=1)": (n,),
    }
    left, right = draw.one_of(
        [
            ("X", "X.mean(axis=0)"),
            ("X", "X.mean(axis=1)"),
            ("X", "u"),
            ("X", "u[:, np.newaxis]"),
            ("X.T", "u"),
            ("X.T", "v"),
            ("u.T", "u"),
            ("u[:, np.newaxis]", "v"),
            ("u[:, np.newaxis]", "u"),
            ("u[np.newaxis, :]", "v[:, np.newaxis]"),
        ]
    )
    first, second = shapes[left], shapes[right]
    given = ", and ".join(
        f"`{name}` has shape `{shapes[name]}`" for name in dict.fromkeys([left[0], right[0]])
    )
    source = f"{left} - {right}"
    working = "".join(f"{reminder} " for word, reminder in _REMINDERS.items() if word in source) + (
        f"The shapes that meet are `{first}` and `{second}`. Compare them from the right, and count a "
        "missing size as 1. Each pair must be equal or hold a 1, and a size of 1 is repeated to match its "
        "partner. "
    )
    result: Shape | None = None
    if first[-1] not in (1, second[-1]) and second[-1] != 1:
        working += f"Here the last sizes are {first[-1]} and {second[-1]}, so NumPy refuses."
        mistakes = [
            Wrong("from_the_left", first, "That matches the shapes from the left. NumPy starts on the right.")
        ]
    elif left == "u.T":
        result, working = (
            first,
            "`.T` reverses the order of the axes. `u` has only one, so `u.T` is the same as `u`.",
        )
        mistakes = [Wrong("made_a_column", (n, n), "That needs a second axis, and `.T` does not add one.")]
    else:
        result = np.broadcast_shapes(first, second)
        working += f"Here that gives {result[0]} rows and {result[1]} columns."
        mistakes = [
            Wrong(
                "refused",
                None,
                "The shapes need not be equal. Compare them from the right: is there a clash?",
            ),
            Wrong("reversed", result[::-1], "Those sizes are in the wrong order."),
            *(
                Wrong(
                    f"{which}_shape",
                    shape,
                    "That is the shape of one side, before it is repeated to fit the other.",
                )
                for which, shape in [("left", first), ("right", second)]
            ),
        ]
    return shape_problem(f"The array {given}.", source, result, working, *mistakes)


@families.add("Centring a data matrix", Skill.CALCULATE)
def centring_a_matrix(draw: Draw) -> Problem:
    centred, means = draw.matrix(3, 2, -4, 4), draw.vector(2, 3, 12)
    centred[2] = -centred[:2].sum(axis=0)
    X = centred + means
    require(X.min() >= 0 and centred.any(axis=0).all())
    return Problem(
        r"This data matrix has a row for each sample. Find the centred matrix $\tilde{\mathbf X}$."
        f"\n\n$$\\mathbf X = {exact(X)}$$",
        NumbersKey(
            centred,
            Wrong(
                "by_rows",
                X - X.mean(axis=1, keepdims=True),
                "That subtracts the mean of each row, which mixes two features. Each feature has a mean of "
                "its own.",
            ),
            Wrong(
                "one_mean",
                X - X.mean(),
                "That subtracts the mean of all six entries. Centre each feature separately.",
            ),
            Wrong(
                "sign",
                -centred,
                "That is the mean minus the entry. An entry above its mean should be positive.",
            ),
        ),
        [
            "Each column is a feature, and is centred on its own. The columns add up to "
            f"{exact(3 * means[0])} and {exact(3 * means[1])}, so their means are {exact(means[0])} and "
            f"{exact(means[1])}.",
            "Subtract those means from every row. As a check, each column of the result must add up to 0.",
            f"$${exact(X)} - {exact([means] * 3)} = {exact(centred)}$$",
        ],
    )


@families.add("The most unusual measurement", Skill.INTERPRET)
def most_unusual_measurement(draw: Draw) -> Problem:
    names, units = ["bill length", "bill depth", "flipper length", "mass"], ["mm", "mm", "mm", "g"]
    means = np.array([draw.whole(38, 42), draw.whole(17, 19), draw.whole(188, 196), 100 * draw.whole(36, 39)])
    spreads = np.array([draw.whole(2, 3), 1, draw.one_of([4, 6, 8]), draw.one_of([300, 400])])
    z = np.array([size * draw.one_of([-1, 1]) for size in draw.distinct([0.5, 1, 1.5, 2, 2.5], 4)])
    gaps, most = z * spreads, int(abs(z).argmax())
    mistakes = [
        Wrong(
            "largest_gap" if k == 3 else "nearer_to_average",
            names[k],
            f"That differs from its mean by {decimal(abs(gaps[k]))} {units[k]}, which is a z-score of "
            f"${decimal(z[k])}$. Another z-score is further from 0.",
        )
        for k in range(4)
        if k != most
    ]
    return Problem(
        "Here is one penguin beside the others of its colony."
        + table(
            ["Measurement", "This bird", "Mean", "Standard deviation"],
            *(
                [f"{names[k]} ({units[k]})", decimal(means[k] + gaps[k]), means[k], spreads[k]]
                for k in range(4)
            ),
        )
        + "Once the measurements are standardised, in which is this bird furthest from the average?",
        LetterKey(names, names[most], *mistakes),
        [
            "The differences from the means cannot be compared as they stand, since the features vary by "
            "different amounts. Divide each by its standard deviation, to get a z-score.",
            table(
                ["Measurement", "Difference", "z-score"],
                *([names[k], f"${decimal(gaps[k])}$", f"${decimal(z[k])}$"] for k in range(4)),
            ),
            "The sign says only which side of the mean the bird is on. The furthest from 0 is the "
            f"{names[most]}.",
        ],
    )


@families.add("Scaling, transposing and subtracting", Skill.CALCULATE)
def combination_with_a_transpose(draw: Draw) -> Problem:
    n, p = draw.shuffled([2, 3])
    A, B, c = draw.matrix(n, p, -2, 4), draw.matrix(p, n, -3, 6), draw.whole(2, 3)
    return Problem(
        rf"Work out ${c}\mathbf A - \mathbf B^\top$ for"
        f"\n\n$$\\mathbf A = {exact(A)}, \\qquad \\mathbf B = {exact(B)}.$$",
        NumbersKey(
            c * A - B.T,
            Wrong(
                "reshaped",
                c * A - B.reshape(n, p),
                r"That pours the entries of $\mathbf B$ into the new shape row by row, as `reshape` does. In "
                "a transpose, each row becomes a column.",
            ),
            Wrong(
                "both_scaled",
                c * (A - B.T),
                r"That scales both matrices. Only $\mathbf A$ has the multiplier.",
            ),
            Wrong(
                "all_transposed",
                (c * A - B.T).T,
                r"That is the answer's transpose. $\mathbf A$ keeps its shape.",
            ),
        ),
        [
            rf"The transpose has the rows of $\mathbf B$ as its columns, so it is ${n} \times {p}$, like "
            rf"$\mathbf A$. Multiply every entry of $\mathbf A$ by {c}, and then subtract entry by entry:",
            f"$${exact(c * A)} - {exact(B.T)} = {exact(c * A - B.T)}$$",
        ],
    )
