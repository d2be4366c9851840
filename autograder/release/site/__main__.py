"""`python -m autograder.release.site`, which `make site` runs, builds the self-learner's site."""

import argparse
import sys

from autograder.errors import TeachError
from autograder.release.site.contents import whole_course
from autograder.release.site.options import add_site_options
from autograder.release.site.steps import build_site

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make site", description="Build the whole course as static files.")
    add_site_options(parser)
    args = parser.parse_args()
    try:
        print(build_site(whole_course(), args.output, args.pyodide))
    except (TeachError, OSError) as error:
        sys.exit(str(error))
    print("It holds all of source/, with the model solutions. For a class, use `ols-teach site`.")
