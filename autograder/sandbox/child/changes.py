"""Which names did a statement change? Asked while the master runs, to learn what answers rest on."""

import io
import os
import pickle
import random
from typing import Any

import numpy as np
import pandas as pd

EVERYTHING = "*"
"""Stands for state that has no name: the global random generators, and files."""

_CONTAINERS = (np.ndarray, pd.DataFrame, pd.Series, list, dict, set, tuple, np.random.Generator)
_STATEFUL = (*_CONTAINERS, np.random.RandomState, random.Random)
_IPYTHONS = {"In", "Out", "_ih", "_oh", "_dh", "_", "__", "___", "__builtins__"}


class Changes:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._before: dict[str, Any] = {}
        self.since_last()

    def since_last(self) -> list[str]:
        now = {name: _state(value) for name, value in self._namespace.items() if name not in _IPYTHONS}
        now[EVERYTHING] = pickle.dumps((np.random.get_state(), random.getstate(), sorted(os.listdir())))  # noqa: PTH208
        changed = [name for name in now.keys() | self._before if now.get(name) != self._before.get(name)]
        self._before = now
        return changed


class _HoldsAFigure(Exception):
    pass


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if type(value) is np.float64:  # Simulations leave long lists of them, and each would bring its dtype.
            return float, (float(value),)
        if type(value).__module__.startswith("matplotlib"):
            raise _HoldsAFigure
        return NotImplemented


def _state(value: Any) -> object:
    """Equal for a value that has not changed. Figures are too costly to compare, and no answer needs one."""
    if isinstance(value, _STATEFUL) or type(value).__module__ == "__main__":
        stored = io.BytesIO()
        pickler = _Pickler(stored)
        pickler.fast = True  # With no memo, the bytes do not depend on who else holds the parts.
        try:
            pickler.dump(value)
        except _HoldsAFigure:
            return id(value)
        except Exception:
            return object()
        return hash(stored.getvalue())
    return id(value)
