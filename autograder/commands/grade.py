"""Grade what stands in submitted/, record the marks and write the feedback pages."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from autograder.errors import TeachError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lesson", help="its name or number")
    parser.add_argument("--student", action="append", default=[], metavar="ID", help="only this student")
    parser.add_argument("--force", action="store_true", help="also redo what has not changed")
    parser.add_argument(
        "--jobs", type=positive, metavar="N", help="notebooks at a time (default: one a core)"
    )
    parser.add_argument("--container", action="store_true", help="grade in Docker or Podman, with no network")
    parser.add_argument(
        "--unconfined", action="store_true", help="run students' code with your own rights, as nbgrader does"
    )


def run(args: Namespace) -> None:
    if args.container:
        from autograder.grade.container import grade_in_container

        grade_in_container(args.folder, [args.lesson, *_options(args)])
        return

    from autograder.grade.steps import grade_class
    from autograder.grade.worker import Job
    from autograder.sandbox.limits import TimeLimits

    job = Job(args.folder, args.lesson, confined=not args.unconfined, times=TimeLimits())
    summary = grade_class(job, args.student, force=args.force, workers=args.jobs)
    print(*summary.lines(), *_on_a_quiz(args), sep="\n")
    if summary.failed:
        raise TeachError("Some submissions were not graded: see above. The same command will try them again.")


def _on_a_quiz(args: Namespace) -> list[str]:
    """A whole notebook that was handed on earns full marks, so this is said without being asked for."""
    if not args.folder.is_quiz(args.lesson):
        return []
    from autograder.copies.steps import shared_ids

    return shared_ids(args.folder, args.lesson)


def _options(args: Namespace) -> list[str]:
    flags = [f"--{name}" for name in ("force", "unconfined") if getattr(args, name)]
    jobs = [f"--jobs={args.jobs}"] if args.jobs else []
    return [*flags, *jobs, *(f"--student={student}" for student in args.student)]


def positive(typed: str) -> int:
    if not typed.isdecimal() or int(typed) < 1:
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(typed)
