"""What a course folder's nbgrader_config.py sets.

Classes are named by strings: they load only when used, and Formgrader shows the configuration as JSON.
"""

import copy
from pathlib import Path

from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearSolutions
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from autograder.nbgrader_hooks.assumptions import require_known_nbgrader
from autograder.nbgrader_hooks.formgrader_server import protect_running_server
from autograder.store.config_files import OWN_SETTINGS_FILE, slip
from autograder.store.folder import COURSE_ID

_PROTECTIONS: dict[str, dict[str, object]] = {
    "Autograde": {
        "sanitize_preprocessors": ["autograder.nbgrader_hooks.autograde.GradeConfined"],
        "autograde_preprocessors": [],
    },
    "GenerateFeedback": {
        "preprocessors": [],
        "exporter_class": "autograder.nbgrader_hooks.feedback.FeedbackExporter",
    },
}


def configure_course(c: Config, config_file: str) -> None:
    """Naming the root here means that whoever finds this course has its protections too."""
    root = Path(config_file).absolute().parent
    configure(c, root)
    c.CourseDirectory.root = str(root)
    if (root / OWN_SETTINGS_FILE).exists():
        c.merge(_own_settings(root))


def configure(c: Config, root: Path | None = None) -> None:
    require_known_nbgrader()
    c.CourseDirectory.course_id = COURSE_ID
    own_steps = {
        ClearSolutions: ["autograder.release.notebook.ClearAnswers", "autograder.release.links.MendLinks"]
    }
    c.GenerateAssignment.preprocessors = [
        name
        for step in GenerateAssignment.preprocessors.default()
        for name in own_steps.get(step, [f"{step.__module__}.{step.__name__}"])
    ] + [f"autograder.nbgrader_hooks.generate.{step}" for step in ("KeepSecrets", "NoteEdition")]
    # Not where it is known to be needless: it takes the place of any other exchange that is set up.
    if root is None or any(root.glob("release/*/exercises.py")):
        c.ExchangeFactory.release_assignment = "autograder.nbgrader_hooks.hand_out.ReleaseWithoutSecrets"
    c.merge(Config(copy.deepcopy(_PROTECTIONS)))
    protect_running_server()


def _own_settings(root: Path) -> Config:
    """Only SystemExit gets past nbgrader's handling of errors."""
    try:
        own = PyFileConfigLoader(OWN_SETTINGS_FILE, str(root)).load_config()
    except Exception as error:  # It is the instructor's own Python, and may raise anything.
        raise SystemExit(slip(error, OWN_SETTINGS_FILE)) from error
    for section, protections in _PROTECTIONS.items():
        for name in protections.keys() & own[section].keys():
            raise SystemExit(
                f"{OWN_SETTINGS_FILE} sets c.{section}.{name}, on which the course's protections rest. "
                "Remove that line."
            )
    return own
