"""What the kernel needs in order to run one lesson after another for the plain pages."""

import os
import sys
import warnings
from contextlib import ExitStack
from typing import Any

import matplotlib
import numpy as np

_options = ExitStack()


def begin(shell: Any, folder: str) -> None:
    """Forget the last lesson's names, and whatever it changed in how numbers and plots are shown."""
    _options.close()
    if pandas := sys.modules.get("pandas"):
        pandas.reset_option("^display")
    shell.reset(new_session=False)
    shell.run_line_magic("config", "InlineBackend.figure_formats = ['retina']")
    shell.run_line_magic("matplotlib", "inline")
    shell.display_formatter.formatters["text/plain"].for_type("matplotlib.figure.Figure", _describe)
    for kept in (np.printoptions(), np.errstate(), matplotlib.rc_context(), warnings.catch_warnings()):
        _options.enter_context(kept)
    os.chdir(folder)


def _describe(figure: Any, printer: Any, _is_cycle: bool) -> None:
    """A figure's text form is what a screen reader will say for it."""
    sentences = ["A plot", figure.get_suptitle()]
    for axes in figure.axes:
        against = " against ".join(filter(None, (axes.get_ylabel(), axes.get_xlabel())))
        sentences.append(": ".join(filter(None, (axes.get_title(), against))))
    printer.text(". ".join(filter(None, sentences)))
