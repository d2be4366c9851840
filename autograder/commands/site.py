"""Build a web site in which students work on the released lessons, with nothing to install."""

from argparse import ArgumentParser, Namespace

from autograder.release.site.options import add_site_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lessons", metavar="LESSON", nargs="*", help="default: all that are released")
    add_site_options(parser)


def run(args: Namespace) -> None:
    from autograder.release.site.contents import for_class
    from autograder.release.site.steps import build_site

    contents = for_class(args.folder, args.folder.to_hand_out(args.lessons))
    print(build_site(contents, args.output, args.pyodide))
