"""The capstone's brain study. It is simulated: no row describes a real person."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

_PEOPLE = 240
_TRUTH = {"intercept": 3000.0, "age": -14.0, "eTIV": 1.1, "CDR": -420.0}


def study_truth() -> dict[str, float]:
    """The coefficients from which the mean of the two hippocampus volumes was simulated."""
    return dict(_TRUTH)


def study() -> pd.DataFrame:
    """A SIMULATED study of 240 older adults' brains, as raw as a real table. It is the same every time.

    SES is socioeconomic status and education its level (both 1 to 5), MMSE a memory test (up to 30), CDR a
    dementia rating (0, 0.5, 1 or 2), eTIV the volume inside the skull in cm³, nWBV the share of it that is
    brain, and ASF a scaling factor near 1755 / eTIV. Hippocampus volumes are in mm³.
    """
    import pandas as pd

    # NumPy promises that RandomState, unlike default_rng, gives the same numbers in every release.
    random = np.random.RandomState(12)
    n = _PEOPLE
    male = random.rand(n) < 0.42
    age = random.randint(55, 93, n, dtype=np.int64)  # RandomState's own default has 32 bits on Windows.
    etiv = random.normal(np.where(male, 1560, 1390), 105).clip(1100, 1800).round()
    # Dementia grows more likely with age, so that each confounds the other's effect.
    severity = (age - 74) / 14 + random.normal(size=n)
    cdr = np.array([0, 0.5, 1, 2])[np.digitize(severity, [0.3, 1.2, 2.2])]
    education = random.randint(1, 6, n, dtype=np.int64)
    volume = _TRUTH["intercept"] + _TRUTH["age"] * age + _TRUTH["eTIV"] * etiv + _TRUTH["CDR"] * cdr
    volume += random.normal(0, 220, n)
    asymmetry = random.normal(45, 55, n)
    table = pd.DataFrame(
        {
            "id": [f"simulated-{number:03}" for number in range(1, n + 1)],
            "sex": np.where(male, "M", "F"),
            "hand": "R",
            "age": age,
            "education": education,
            "SES": random.normal(6 - education, 0.9).round().clip(1, 5),
            "MMSE": random.normal(29 - 6 * cdr, 1 + 2 * cdr).round().clip(0, 30),
            "CDR": cdr,
            "eTIV": etiv,
            "nWBV": random.normal(0.765 - 0.002 * (age - 74) - 0.015 * cdr, 0.015).clip(0.68, 0.83).round(3),
            "ASF": (1755 / etiv).round(3),
            "delay": np.nan,
            "left_hippocampus": (volume - asymmetry).clip(2200, 4500).round(),
            "right_hippocampus": (volume + asymmetry).clip(2200, 4500).round(),
        }
    )
    for column, gaps in {"SES": 19, "MMSE": 3, "CDR": 4, "left_hippocampus": 2}.items():
        table.loc[random.choice(n, gaps, replace=False).tolist(), column] = np.nan
    return table
