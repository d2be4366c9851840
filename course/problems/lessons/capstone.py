"""Lesson 12."""

import numpy as np

from course.explorers.frame import WHOLE, Plot
from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    LetterKey,
    NumbersKey,
    Problem,
    ShapeKey,
    Skill,
    Wrong,
    require,
    table,
)
from course.problems.lessons._studies import STUDIES
from course.problems.tex import decimal

families = Families("12-capstone")

# A variable's arrow with the feature, and with the response: 1 points to them, -1 from them, and 0 is none.
_ROLES = {
    "confounder": ((1, 1), "is a cause of both the feature and the response"),
    "cause_of_response": (
        (0, 1),
        "is a cause of the response alone, so it makes no false link with the feature",
    ),
    "result_of_feature": ((-1, 0), "is a result of the feature, and causes neither"),
    "result_of_response": ((0, -1), "is a result of the response, and causes neither"),
    "result_of_both": ((-1, -1), "is a result of both, and causes neither"),
    "go_between": (
        (-1, 1),
        "is a result of the feature that passes its effect on, and is no cause of the feature",
    ),
}


@families.add("Arrows of cause", Skill.PICTURE)
def confounder_in_a_diagram(draw: Draw) -> Problem:
    roles = draw.shuffled(["confounder", *draw.distinct(list(_ROLES)[1:], 3)])
    names, arrows = "KLMN", []
    paper = Plot(WHOLE, (-7.5, 7.5), (-4.25, 4.25))
    paper.line([(-4.5, 0), (4.5, 0)], "grey dashed")
    ends = [(-1, "feature"), (1, "response")]
    for side, end in ends:
        paper.label((5.8 * side, 0), end, "name blue")
    for name, role, height in zip(names, roles, [3.7, 1.5, -1.5, -3.7], strict=True):
        paper.label((0, height), name, "name ink")
        for (side, end), way in zip(ends, _ROLES[role][0], strict=True):
            if way:
                tail, tip = [(0.5 * side, 0.97 * height), ((4.1 + abs(height) / 4) * side, height / 5)][::way]
                paper.arrow(tail, tip, "ink")
                arrows.append(f"from {name} to the {end}" if way > 0 else f"from the {end} to {name}")
    options = [f"Variable {name}" for name in names]
    verdicts = [f"{name} {_ROLES[role][1]}." for name, role in zip(names, roles, strict=True)]
    others = [Wrong(*each) for each in zip(roles, options, verdicts, strict=True) if each[0] != "confounder"]
    return Problem(
        "Each arrow runs from a cause to its effect, and the dashed line is the link that a study wants to "
        "measure. Which variable is a confounder, which the model must hold fixed?",
        LetterKey(options, options[roles.index("confounder")], *others),
        [
            "A confounder is a cause of both the feature and the response, so two arrows must *leave* it. It "
            "links the two even if neither affects the other. Being connected with both is not enough.",
            *verdicts,
        ],
        Illustration([paper], f"Arrows run {'; '.join(arrows)}."),
    )


@families.add("From a table with gaps to X", Skill.SHAPE)
def design_matrix_after_gaps(draw: Draw) -> Problem:
    names, n = ["age", "SES", "MMSE", "eTIV", "volume"], draw.whole(6, 8)
    cells = [
        [
            draw.whole(60, 90),
            draw.whole(1, 5),
            draw.whole(20, 30),
            10 * draw.whole(120, 175),
            10 * draw.whole(280, 420),
        ]
        for _ in range(n)
    ]
    columns, p = draw.shuffled(range(4)), draw.whole(2, 3)
    features, gaps = sorted(columns[:p]), np.zeros((n, 5), dtype=bool)
    for column in [columns[0], columns[-1], 4, *draw.distinct(range(5), 2)]:
        gaps[draw.whole(0, n - 1), column] = True
    lost = gaps[:, [*features, 4]].any(axis=1)
    kept = n - int(lost.sum())
    require(kept > p + 1)
    shown = [
        ["NaN" if gap else cell for cell, gap in zip(*row, strict=True)]
        for row in zip(cells, gaps, strict=True)
    ]
    return Problem(
        f"A model predicts `volume` from an intercept and these columns of the table: "
        f"{', '.join(f'`{names[at]}`' for at in features)}. Its gaps are marked `NaN`. None is filled in, "
        f"and as few rows as possible are dropped. What is the shape of the design matrix?"
        + table(names, *shown),
        ShapeKey(
            (kept, p + 1),
            Wrong(
                "every_gap",
                (int((~gaps.any(axis=1)).sum()), p + 1),
                "You dropped too many rows. A gap in a column that the model does not use does no harm.",
            ),
            Wrong(
                "response_ignored",
                (int((~gaps[:, features].any(axis=1)).sum()), p + 1),
                "You kept too many rows. A row whose response is missing must go as well.",
            ),
            Wrong(
                "nothing_dropped",
                (n, p + 1),
                "Least squares does not skip a gap: one `NaN` spoils the whole fit.",
            ),
            Wrong("no_ones", (kept, p), "The intercept needs a column too."),
        ),
        [
            f"A row must go if it has a gap in the response or in one of the model's features. Counting from "
            f"1, those are rows {', '.join(str(at + 1) for at in np.flatnonzero(lost))}. Gaps in the other "
            f"columns do not matter, so {kept} of the {n} rows stay.",
            f"The columns are the ones, and one for each feature. The response is not among them, so the "
            f"shape is `{(kept, p + 1)}`.",
        ],
    )


@families.add("Slopes in different units", Skill.INTERPRET)
def largest_effect_per_sd(draw: Draw) -> Problem:
    study = draw.one_of(STUDIES)
    features = draw.shuffled(study.features)
    slopes = np.array([draw.one_of(feature.slopes) for feature in features])
    sds = np.array([draw.one_of(feature.spreads) for feature in features])
    effects = slopes * sds
    require(len(set(abs(effects))) == 3)
    best = int(abs(effects).argmax())
    others = [
        Wrong(
            f"feature_{at + 1}",
            effects[at],
            f"That is the figure for {features[at].name}. Another feature's is larger in size.",
        )
        for at in range(3)
        if at != best
    ]
    return Problem(
        f"This fit predicts {study.subject}."
        + table(
            ["Feature", "Coefficient", "Standard deviation of the feature"],
            *(
                [feature.heading, f"${slope}$", sd]
                for feature, slope, sd in zip(features, slopes, sds, strict=True)
            ),
        )
        + f"Compare the features by the predicted difference in {study.response} when each is one standard "
        f"deviation higher. Which of the three differences is largest in size? Give that number, with its "
        f"sign.",
        NumbersKey(
            effects[best],
            *others,
            Wrong(
                "raw_slope",
                slopes[abs(slopes).argmax()],
                "That is a coefficient as it stands. Those are for one unit each, and the units differ.",
            ),
            Wrong(
                "sign_lost",
                -effects[best],
                "The size is right. The difference has the sign of its coefficient.",
            ),
        ),
        [
            "The coefficients cannot be compared as they stand, because each is for one unit of a different "
            "thing. Multiply each by its feature's standard deviation, which is a typical difference in that "
            "feature.",
            *(
                rf"For {feature.name}, ${slope} \cdot {sd} = {slope * sd}$."
                for feature, slope, sd in zip(features, slopes, sds, strict=True)
            ),
            f"All three are now in {study.unit}. The largest in size belongs to {features[best].name}, and "
            f"is ${effects[best]}$.",
        ],
    )


@families.add("How surprising is this person?", Skill.CALCULATE)
def standardised_residual_by_hand(draw: Draw) -> Problem:
    root, s, z = draw.whole(5, 9) / 10, 50 * draw.whole(2, 6), draw.whole(-6, 6, but=[-1, 0, 1]) / 2
    h, fitted, e = 1 - root**2, 50 * draw.whole(60, 76), z * s * root
    require(round(10 * e) % 10 == 0)
    return Problem(
        f"In a small study of hippocampus volumes, the fit has the residual standard error $s = {s}$ mm³. "
        f"One person has a volume of {decimal(fitted + e)} mm³, a fitted value of {fitted} mm³ and a "
        f"leverage of {decimal(h)}. Find their standardised residual.",
        NumbersKey(
            z,
            Wrong(
                "no_leverage",
                e / s,
                "You divided by $s$ alone. A sample pulls the fit towards itself, so allow for its leverage.",
            ),
            Wrong(
                "no_root", z / root, "You divided by $s(1 - h)$. That bracket belongs under a square root."
            ),
            Wrong(
                "root_of_h",
                e / (s * np.sqrt(h)),
                r"You used $\sqrt{h}$. The more leverage a sample has, the *less* its residual varies.",
            ),
            Wrong("reversed", -z, "A residual is the response minus the fitted value."),
            places=2,
        ),
        [
            f"The residual is $e = {decimal(fitted + e)} - {fitted} = {decimal(e)}$. This person has pulled "
            f"the fit towards themselves, so the standard deviation of their residual is less than that of "
            f"the noise. We estimate it by",
            rf"$$s \sqrt{{1 - h}} = {s} \sqrt{{{decimal(root**2)}}} = {decimal(s * root)}$$",
            f"Measured in that unit, the residual is $z = {decimal(e)} / {decimal(s * root)} "
            f"= {decimal(z)}$.",
        ],
    )
