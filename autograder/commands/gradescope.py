"""Build a lesson's autograder zip for Gradescope."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

_USUAL_MEMORY = 768


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON")
    parser.add_argument("--output", metavar="FILE", type=Path, help="default: LESSON-gradescope.zip")
    parser.add_argument(
        "--visibility",
        choices=("visible", "after_due_date", "after_published"),
        default="visible",
        help="when students see their verdicts (default: at once)",
    )
    parser.add_argument(
        "--memory",
        type=_megabytes,
        default=_USUAL_MEMORY,
        metavar="MB",
        help="the memory that the assignment has in Gradescope's settings (default: %(default)s)",
    )
    parser.add_argument(
        "--unconfined", action="store_true", help="grade even where students' code cannot be confined"
    )


def run(args: Namespace) -> None:
    from autograder.grade.gradescope.build import GradescopeJob, build

    output = args.output or Path(f"{args.lesson}-gradescope.zip")
    job = GradescopeJob(args.lesson, args.visibility, confined=not args.unconfined, memory=args.memory)
    build(args.folder, job, output)
    print(f"Wrote {output}. It holds the model solutions and the secret: give it to Gradescope alone.")


def _megabytes(typed: str) -> int:
    if not typed.isdecimal() or int(typed) < _USUAL_MEMORY:
        raise ArgumentTypeError(f"give a whole number of MB, {_USUAL_MEMORY} or more")
    return int(typed)
