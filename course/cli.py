"""`ols-learn`: open the course, show progress, or update the lessons."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from course import lessons
from course.console import allow_any_character
from course.workspace.filling import copy_missing, released_lessons
from course.workspace.folder import Workspace, WorkspaceError
from course.workspace.overview import survey
from course.workspace.progress import refuse_newer
from course.workspace.terminal import as_text
from course.workspace.updating import migrate_progress, update_lesson
from course.workspace.work import is_outdated


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(f"ols-learn {version('ols-course')}")
        return 0
    allow_any_character()
    try:
        refuse_newer(workspace := _workspace(args.workspace))
        return args.run(workspace, args)
    except (WorkspaceError, OSError) as error:
        return _complain(error)
    except KeyboardInterrupt:
        return 130


def _open(workspace: Workspace, args: argparse.Namespace) -> int:
    from course.workspace.server import run_lab

    workspace.root.mkdir(parents=True, exist_ok=True)
    lessons = released_lessons().values()
    try:
        for released in lessons:
            copy_missing(workspace, released)
            migrate_progress(workspace, released)
    except OSError as error:
        _complain(f"Cannot write to {workspace.root} ({error.strerror}); opening what is there.")
    if newer := [released.stem for released in lessons if is_outdated(workspace, released)]:
        print(f"Newer lessons: {', '.join(newer)}. Take them on the start page, or with `ols-learn update`.")
    run_lab(workspace, browser=not args.no_browser, port=args.port)
    return 0


def _progress(workspace: Workspace, args: argparse.Namespace) -> int:
    print(as_text(survey(workspace)))
    return 0


def _update(workspace: Workspace, args: argparse.Namespace) -> int:
    if not workspace.root.exists():
        raise WorkspaceError(f"There is no workspace at {workspace.root}. Name yours with --workspace DIR.")
    status, lessons = 0, released_lessons()
    for released in [_named(typed, lessons) for typed in args.lessons] or lessons.values():
        try:
            print(update_lesson(workspace, released))
        except (WorkspaceError, OSError) as error:
            status = _complain(error)
    return status


def _named(typed: str, released: dict[str, Path]) -> Path:
    try:
        return released[lessons.named(typed, released)]
    except LookupError as error:
        raise WorkspaceError(error) from None


def _workspace(given: Path | None) -> Workspace:
    """From inside a workspace, as in JupyterLab's terminal, the default is that one."""
    if given is None and (around := Workspace.around(Path.cwd())):
        return around
    root = (given or Path("workspace")).expanduser().resolve()
    if root.exists() and not root.is_dir():
        raise WorkspaceError(f"{root} is a file. The workspace must be a folder.")
    return Workspace(root)


def _complain(error: object) -> int:
    print(f"ols-learn: {error}", file=sys.stderr)
    return 1


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ols-learn", description="Copy missing lessons into your workspace, and open JupyterLab there."
    )
    commands = parser.add_subparsers(metavar="COMMAND", help="with none, open the course")
    progress = commands.add_parser("progress", help="show how far you have come")
    update = commands.add_parser("update", help="carry your work into newer lessons, and repair damaged ones")
    update.add_argument("lessons", nargs="*", metavar="LESSON", help="a name or a number; all by default")
    for command, run in ((parser, _open), (progress, _progress), (update, _update)):
        command.set_defaults(run=run)
        # A command's own default would wipe out a --workspace that stood before it.
        default = None if command is parser else argparse.SUPPRESS
        command.add_argument(
            "--workspace",
            type=Path,
            default=default,
            metavar="DIR",
            help="your folder (default: ./workspace)",
        )
    parser.add_argument("--no-browser", action="store_true", help="print the address, and open nothing")
    parser.add_argument("--port", type=_port, metavar="N", help="default: the first free one from 8888")
    parser.add_argument("--version", action="store_true", help="print the version of the course")
    return parser


if __name__ == "__main__":
    sys.exit(main())
