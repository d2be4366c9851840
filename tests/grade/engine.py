"""A stand-in for Docker or Podman. It records its calls and, given a folder for its image, carries them out.

It follows the Containerfile but for pip, whose packages are lent by this Python, and honours --user,
--volume and the options on capabilities. It has no network of its own.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.masters import ROOT
from tests.sandbox.machines import on_machine, python_in

YOU = 1234
"""The folder that is mounted is first given to this user, who stands for the instructor."""
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def install(folder, name, **settings):
    """Returns a function that lists the calls so far. The settings are those of `main`."""
    script, log = folder / name, folder / f"{name}.log"
    script.write_text(
        f"#!{sys.executable}\nimport sys\nsys.path.append({str(ROOT)!r})\n"
        f"from tests.grade.engine import main\nsys.exit(main(sys.argv[1:], {str(log)!r}, **{settings!r}))"
    )
    script.chmod(0o755)
    return lambda: list(map(json.loads, log.read_text().splitlines()))


def main(words, log, *, running=True, image=None, rootless=False, landlock=None, skips_chmod=False):
    call = {"words": words}
    if words[0] == "build":
        call["context"] = sorted(path.name for path in Path(words[-1]).iterdir())
        call["requirements"] = Path(words[-1], "requirements.txt").read_text()
    with Path(log).open("a") as file:
        print(json.dumps(call), file=file)
    if not running:
        return "Cannot connect to the daemon"
    machine = {"root": image, "landlock": landlock, "root_is": YOU if rootless else None}
    if words[0] == "build" and image:
        _build(Path(words[-1]), Path(image), machine, skips_chmod)
    elif words[0] == "run" and image:
        return _run(words[1:], Path(image), machine)
    elif "-Pc" in words:
        print(json.dumps([YOU, YOU, not landlock]))
    return 0


def _build(context, image, machine, skips_chmod):
    # This machine's /usr is lent read-only, so the image's own files go to /opt.
    recipe = (context / "Containerfile").read_text().replace("\\\n", "")
    recipe = recipe.replace("${PYTHON}", _PYTHON).replace("/usr/local/", "/opt/")
    recipe = recipe.replace("chmod 705", "true") if skips_chmod else recipe
    (packages,) = re.findall(r"^COPY packages/ (\S+)", recipe, re.MULTILINE)
    shutil.copytree(context / "packages", image / packages.lstrip("/"))
    python_in(image / "opt/python", packages)
    (image / "recipe").write_text(recipe)
    if machine["root_is"]:
        _give_to_you(image)
    for line in re.findall(r"^RUN (?!python -m pip)(.*)", recipe, re.MULTILINE):
        subprocess.run(on_machine("sh", "-c", line, **machine), check=True)


def _run(words, image, machine):
    name = next(number for number, word in enumerate(words) if not word.startswith("--"))
    options, command = [word[2:].partition("=")[::2] for word in words[:name]], words[name + 1 :]
    folder, place = dict(options)["volume"].split(":")
    _give_to_you(folder)
    user, group = dict(options).get("user", "0:0").split(":")
    assert dict(options)["cap-drop"] == "ALL"
    added = "".join(f",+{value.lower()}" for option, value in options if option == "cap-add")
    rights = ["--no-new-privs", f"--bounding-set=-all{added}", f"--reuid={user}", f"--regid={group}"]
    recipe = (image / "recipe").read_text()
    variables = ["PATH=/opt/python/bin:/usr/bin:/bin:/sbin", *re.search(r"\nENV (.*)", recipe)[1].split()]
    command = ["setpriv", *rights, "--clear-groups", "env", "-i", *variables, *command]
    cwd = re.search(r"\nWORKDIR (.*)", recipe)[1]
    return subprocess.run(on_machine(*command, shared={place: folder}, cwd=cwd, **machine)).returncode


def _give_to_you(folder):
    subprocess.run(["chown", "-hR", f"{YOU}:{YOU}", folder], check=True)
