"""`ols-teach`: find the commands, run one, and show what went wrong as one line."""

import argparse
import importlib
import pkgutil
import sys
from collections.abc import Sequence

from autograder import commands
from autograder.errors import TeachError
from autograder.store.config_files import require_sound_config
from autograder.store.folder import CourseFolder
from course.console import allow_any_character

# --help lists these first, in the order of a term's work.
_WORKFLOW = ("init", "release", "bundle", "site", "collect", "grade", "feedback", "export", "report")


def main(argv: Sequence[str] | None = None) -> int:
    allow_any_character()
    args = _parser().parse_args(argv)
    try:
        args.run_command(_with_lessons_found(args))
    except (TeachError, OSError) as error:
        print(f"ols-teach: {_in_one_line(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("ols-teach: interrupted. Run the same command again to finish.", file=sys.stderr)
        return 130
    return 0


def _with_lessons_found(args: argparse.Namespace) -> argparse.Namespace:
    """A command that takes lessons gets the course folder, and their full names for what was typed."""
    if "lesson" in args or "lessons" in args:
        args.folder = CourseFolder.here()
        require_sound_config(args.folder)
    if "lesson" in args:
        args.lesson = args.folder.lesson(args.lesson)
    if "lessons" in args:
        args.lessons = sorted(set(map(args.folder.lesson, args.lessons)))
    return args


def _in_one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename2 or error.filename}: {error.strerror}."
    return str(error)


class _ShowVersion(argparse.Action):
    """argparse's own action would have every command look the version up."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"ols-teach {version('ols-course')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ols-teach", description="Teach Least Squares from Scratch. Run this in your course folder."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="print the version of the course")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in _command_names():
        command = importlib.import_module(f"{commands.__name__}.{name}")
        subparser = subparsers.add_parser(
            name.replace("_", "-"), help=command.__doc__, description=command.__doc__
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run_command=command.run)
    return parser


def _command_names() -> list[str]:
    found = {module.name for module in pkgutil.iter_modules(commands.__path__)}
    return [name for name in _WORKFLOW if name in found] + sorted(found.difference(_WORKFLOW))
