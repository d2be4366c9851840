"""Build a web site in which students work on the released lessons, with nothing to install."""

from argparse import ArgumentParser, Namespace

from autograder.release.site.options import add_site_options
from autograder.store.settings import SETTINGS_FILE, read_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lessons", metavar="LESSON", nargs="*", help="default: all that are released")
    add_site_options(parser)


def run(args: Namespace) -> None:
    from autograder.release.site.contents import for_class
    from autograder.release.site.steps import build_site

    lessons = args.folder.to_hand_out(args.lessons)
    address = read_settings(args.folder, lessons[0]).site
    print(build_site(for_class(args.folder, lessons), args.output, args.pyodide))
    if not address:
        print(
            f'Give its address in {SETTINGS_FILE}, as site = "https://…", and hand-outs will offer it first.'
        )
