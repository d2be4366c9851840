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
        help="when students see their verdicts (default: at once, unless a check confirms only the form)",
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
    from autograder.release.publish import released_files, without_verdicts

    output = args.output or Path(f"{args.lesson}-gradescope.zip")
    # Students could otherwise find an answer that the hand-out keeps from them, by submitting again.
    holds_back = not args.visibility and without_verdicts(released_files(args.folder, args.lesson))
    visibility = args.visibility or ("after_published" if holds_back else "visible")
    job = GradescopeJob(args.lesson, visibility, confined=not args.unconfined, memory=args.memory)
    build(args.folder, job, output)
    print(f"Wrote {output}. It holds the model solutions and the secret: give it to Gradescope alone.")
    if holds_back:
        print(
            f"Students see their results once you publish them, since {holds_back[0]} has no verdict at home."
        )


def _megabytes(typed: str) -> int:
    if not typed.isdecimal() or int(typed) < _USUAL_MEMORY:
        raise ArgumentTypeError(f"give a whole number of MB, {_USUAL_MEMORY} or more")
    return int(typed)
