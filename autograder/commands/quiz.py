"""Make a quiz in which each student has different numbers, or print its papers and their key."""

from argparse import ArgumentParser, Namespace

from autograder.commands.grade import positive
from autograder.errors import TeachError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the quiz's own name, such as quiz-1")
    parser.add_argument("lessons", metavar="LESSON", nargs="*", help="the lessons that it is on")
    parser.add_argument("--problems", type=positive, metavar="N", help="how many (default: up to 10)")
    parser.add_argument(
        "--print", type=positive, metavar="N", dest="papers", help="write N numbered versions, and their key"
    )


def run(args: Namespace) -> None:
    if not args.lessons and (args.problems or not args.papers):
        raise TeachError("Name the quiz and then its lessons, as in `ols-teach quiz quiz-1 01 02`.")

    from autograder.quiz.steps import print_papers, quiz

    if args.lessons:
        print(*quiz(args.folder, args.name, args.lessons, args.problems), sep="\n")
    if args.papers:
        print(*print_papers(args.folder, args.name, args.papers), sep="\n")
