"""Made-up studies with plausible coefficients, for the families that read a fit."""

from typing import NamedTuple


class Feature(NamedTuple):
    name: str
    unit: str
    slopes: range
    spreads: tuple[int, ...]
    """Plausible standard deviations, which are also plausible differences between two samples."""

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.unit})"


class Study(NamedTuple):
    sample: str
    response: str
    unit: str
    intercepts: range
    features: tuple[Feature, ...]

    @property
    def subject(self) -> str:
        return f"the {self.response} of {self.sample}s, in {self.unit}"


STUDIES = (
    Study(
        "flat",
        "monthly rent",
        "euros",
        range(400, 700, 10),
        (
            Feature("floor area", "m²", range(8, 16), (10, 15, 20, 25)),
            Feature("distance from the centre", "km", range(-60, -15, 5), (2, 3, 4, 5)),
            Feature("age", "years", range(-6, -1), (10, 20, 25, 30)),
        ),
    ),
    Study(
        "used car",
        "price",
        "euros",
        range(14000, 20000, 500),
        (
            Feature("age", "years", range(-1200, -500, 100), (2, 3, 4)),
            Feature("distance driven", "thousand km", range(-70, -20, 10), (20, 30, 40, 50)),
            Feature("engine power", "kW", range(40, 100, 10), (10, 20, 30)),
        ),
    ),
    Study(
        "wheat field",
        "yield",
        "kg per hectare",
        range(4000, 6000, 100),
        (
            Feature("rainfall", "mm", range(3, 9), (40, 50, 60, 80)),
            Feature("fertiliser", "kg per hectare", range(10, 30, 5), (10, 20, 30)),
            Feature("June temperature", "°C", range(-200, -80, 20), (2, 3)),
        ),
    ),
    Study(
        "house",
        "yearly energy use",
        "kWh",
        range(2000, 5000, 100),
        (
            Feature("floor area", "m²", range(60, 130, 10), (20, 30, 40)),
            Feature("age", "years", range(30, 90, 10), (10, 20, 30)),
            Feature("depth of insulation", "cm", range(-200, -80, 20), (5, 8, 10)),
        ),
    ),
)
