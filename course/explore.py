"""The course's interactive pictures. Run one in a cell of its own: `explore.fit_line()`.

Type `explore.` and press Tab for the list, or `explore.fit_line?` for what one shows.
"""

import functools
import importlib
import os
from collections.abc import Callable

from course.misspelling import closest

# Each explorer's module in course/explorers/. None is imported until it is asked for.
_TOPICS = {
    "tangent": "tangents",
    "add_arrows": "vectors",
    "length": "vectors",
    "dot_product": "dot_products",
    "projection": "dot_products",
    "fit_line": "lines",
    "drag_points": "lines",
    "noise": "sampling",
    "transpose": "matrices",
    "matvec": "matrices",
    "transformation": "transformations",
    "matmul": "products",
    "ab_and_ba": "transformations",
    "inverse": "transformations",
    "sse_bowl": "bowl",
    "simulate": "sampling",
    "column_space": "geometry",
    "leverage": "geometry",
    "fitted_plane": "features",
    "polynomial": "features",
    "repeated_samples": "sampling",
    "collinearity": "features",
    "pick_columns": "columns",
    "catch_the_slope": "intervals",
    "two_bands": "intervals",
    "term_by_term": "seasons",
    "descent": "descents",
    "circle_to_ellipse": "singular_values",
    "rank_picture": "singular_values",
}


def __dir__() -> list[str]:
    return list(_TOPICS)


def __getattr__(name: str) -> Callable[..., None]:
    if name not in _TOPICS:
        close = closest(name.lower(), _TOPICS)
        advice = f"Did you mean explore.{close}()?" if close else f"There are: {', '.join(_TOPICS)}."
        raise AttributeError(f"There is no explorer called {name!r}. {advice}", name=None)
    if os.environ.get("NBGRADER_EXECUTION"):
        return lambda *_, **__: None
    build = getattr(importlib.import_module(f"course.explorers.{_TOPICS[name]}"), name)

    @functools.wraps(build)
    def show(*args: object, **kwargs: object) -> None:
        build(*args, **kwargs).show()

    return show
