"""The options that `ols-teach site` and `make site` share."""

from argparse import ArgumentParser
from pathlib import Path


def add_site_options(parser: ArgumentParser) -> None:
    parser.add_argument("--output", metavar="DIR", type=Path, default=Path("site"), help="default: site")
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        type=Path,
        help="an unpacked Pyodide for the site to hold; by default browsers fetch it from its makers",
    )
