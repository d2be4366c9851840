"""Make a new course folder that holds every lesson, or those of an earlier term."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.listing import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", type=Path, help="where to make it")
    parser.add_argument(
        "--from",
        dest="earlier",
        metavar="OLD",
        type=Path,
        help="keep this course folder's lessons and settings, but not its students, dates or secret",
    )


def run(args: Namespace) -> None:
    from autograder.init import cautions, init, left_behind

    earlier = args.earlier and args.earlier.expanduser()
    folder = init(args.directory.expanduser(), earlier)
    print(f"Made a course of {counted(len(folder.lessons()), 'lesson')} in {folder.root}. Next:")
    # Double quotes are the only kind that both of Windows' shells know.
    place = f'"{folder.root}"' if sys.platform == "win32" else shlex.quote(str(folder.root))
    print(
        f"  cd {place}\n  ols-teach release",
        *cautions(folder),
        *(left_behind(earlier) if earlier else ()),
        sep="\n",
    )
