"""Printing any name or symbol, on any system."""

import io
import os
import sys


def allow_any_character() -> None:
    """Windows gives a pipe or a file its old code page, which has no β and few students' alphabets."""
    is_code_page = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="backslashreplace")
