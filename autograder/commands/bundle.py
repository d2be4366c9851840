"""Pack released lessons into one zip to hand out, with a guide for students and no solutions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.listing import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lessons", metavar="LESSON", nargs="*", help="default: all that are released")
    parser.add_argument(
        "--output", metavar="FILE", type=Path, help="default: handout-LESSON.zip, or handout.zip for several"
    )


def run(args: Namespace) -> None:
    from autograder.release.bundle import bundle

    lessons = args.folder.to_hand_out(args.lessons)
    target = args.output or Path(f"handout-{lessons[0]}.zip" if len(lessons) == 1 else "handout.zip")
    bundle(args.folder, lessons, target)
    print(f"Wrote {target}, with {counted(len(lessons), 'lesson')}. Give it to your students.")
