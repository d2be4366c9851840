"""List work that looks alike, and write a page of it side by side. No mark changes."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON")
    parser.add_argument("--output", metavar="FILE", type=Path, help="default: reports/LESSON-copies.html")


def run(args: Namespace) -> None:
    from autograder.copies.steps import copies

    target = args.output or Path("reports", f"{args.lesson}-copies.html")
    print(*copies(args.folder, args.lesson, target), sep="\n")
