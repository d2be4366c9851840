"""NIST's reference problems for least squares, with the answers that NIST certifies to 15 digits."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

_PROBLEMS = ("Norris", "Longley", "Filip")


@dataclass(frozen=True, eq=False)
class CertifiedProblem:
    name: str
    columns: tuple[str, ...]
    data: NDArray[np.float64]
    """The file's numbers: the response, then the features."""
    coefficients: NDArray[np.float64]
    """Certified, the intercept first, as are `standard_errors`."""
    standard_errors: NDArray[np.float64]
    residual_sd: float
    r_squared: float

    @property
    def y(self) -> NDArray[np.float64]:
        return self.data[:, 0]

    @property
    def X(self) -> NDArray[np.float64]:
        """The design matrix of NIST's model, the ones first. A lone feature is raised to each power."""
        features = self.data[:, 1:]
        if features.shape[1] == 1:
            return features ** np.arange(len(self.coefficients))
        return np.column_stack([np.ones(len(features)), features])

    @property
    def table(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.data, columns=list(self.columns))

    def __repr__(self) -> str:
        n, width = self.X.shape
        return f"<NIST {self.name}: {n} samples, {width} certified coefficients; see .table, .X and .y>"


def nist(name: str) -> CertifiedProblem:
    """One of NIST's Statistical Reference Datasets: "Norris", "Longley" or "Filip"."""
    if name.title() not in _PROBLEMS:
        raise ValueError(f"There is no NIST problem {name!r} here. Choose from {', '.join(_PROBLEMS)}.")
    text = (Path(__file__).parent / "files/nist" / f"{name.title()}.dat").read_text(encoding="ascii")
    lines = [line.split() for line in text.splitlines()]
    # Every StRD file has its certified values from line 31, its column names on line 60, then its data.
    certified = [words for words in lines[30:59] if words]
    estimates = np.array([words[1:] for words in certified if words[0].startswith("B")], dtype=float)
    last_word = {" ".join(words[:-1]): words[-1] for words in certified}
    return CertifiedProblem(
        name=name.title(),
        columns=tuple(lines[59][1:]),
        data=np.array([words for words in lines[60:] if words], dtype=float),
        coefficients=estimates[:, 0],
        standard_errors=estimates[:, 1],
        residual_sd=float(last_word["Standard Deviation"]),
        r_squared=float(last_word["R-Squared"]),
    )
