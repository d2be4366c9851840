"""What we import is declared, and what is declared is pinned, in one lock."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).resolve().parents[1]
SETTINGS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
NEEDED = [Requirement(line) for line in SETTINGS["project"]["dependencies"]]
FOR_TESTS = [Requirement(line) for line in SETTINGS["project"]["optional-dependencies"]["test"]]
LOCK = (CHECKOUT / "requirements.lock").read_text("utf-8").splitlines()
SHIPPED = ["course", "autograder"]
OURS = {path.parent.name for path in CHECKOUT.glob("*/*.py")}
MACHINES = [("linux", "x86_64"), ("darwin", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64")]


def imported(folders):
    for path in (path for folder in folders for path in (CHECKOUT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "declared"),
    [(SHIPPED, NEEDED), (OURS - set(SHIPPED), NEEDED + FOR_TESTS)],
    ids=["shipped", "rest"],
)
def test_every_package_that_we_import_is_declared(folders, declared):
    names = {canonicalize_name(requirement.name) for requirement in declared}
    installed_as = packages_distributions()
    modules = set(imported(folders)) - sys.stdlib_module_names - OURS - {"pyodide"}  # the browser's own
    assert "numpy" in modules
    undeclared = [
        module
        for module in modules
        if names.isdisjoint(map(canonicalize_name, installed_as.get(module, [module])))
    ]
    assert undeclared == []


@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize(("system", "machine"), MACHINES)
def test_the_lock_pins_each_declared_package_once_within_its_range(system, machine, python):
    environment = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }

    def here(requirements):
        return [each for each in requirements if not each.marker or each.marker.evaluate(environment)]

    pins = here(map(Requirement, LOCK))
    for requirement in here(NEEDED + FOR_TESTS):
        versions = [str(pin.specifier) for pin in pins if pin.name == canonicalize_name(requirement.name)]
        assert len(versions) == 1, f"{requirement}: run `make lock`"
        assert versions[0].removeprefix("==") in requirement.specifier, f"{requirement}: run `make lock`"


def test_uv_run_is_held_to_the_lock():
    assert SETTINGS["tool"]["uv"]["constraint-dependencies"] == LOCK, "run `make lock`"


def test_the_lock_holds_exact_versions_and_no_addresses():
    for pin in map(Requirement, LOCK):
        assert ([specifier.operator for specifier in pin.specifier], pin.url) == (["=="], None)
