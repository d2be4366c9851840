"""Build a site: JupyterLite, Pyodide, the libraries and the course; compile them; put them in place."""

import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import TeachError
from autograder.release.reading.steps import write_plain_pages
from autograder.release.site import pyodide
from autograder.release.site.contents import SiteContents
from autograder.release.site.first_workspace import first_workspace
from autograder.release.site.libraries import libraries
from autograder.release.site.lite import OUR_EXTENSIONS, build_lab
from autograder.store.files import read_files, zipped
from course.files import replace_file

MANIFEST = "site.json"


@dataclass(frozen=True)
class BuiltSite:
    folder: Path
    missing: tuple[str, ...]
    is_compiled: bool
    unshown: tuple[str, ...]

    def __str__(self) -> str:
        lines = [f"Wrote {self.folder}. Put it on any web server, under any path."]
        if self.missing:
            lines.append(
                f"It lacks {', '.join(self.missing)}. Only the cells that need one of them will fail."
            )
        if self.unshown:
            lines.append(
                "With no exercise solved these cells fail, so their plain pages show no result: "
                f"{', '.join(self.unshown)}."
            )
        if not self.is_compiled:
            lines.append(
                "With --pyodide, and Node.js on PATH, a first visit would start about twice as fast."
            )
        return "\n".join(lines)


def build_site(contents: SiteContents, output: Path, held_pyodide: Path | None) -> BuiltSite:
    """Nothing is downloaded. An earlier site in `output` stays whole until the new one is ready."""
    earlier = _entries_of_earlier_site(output)
    runtime = pyodide.held_runtime(held_pyodide) if held_pyodide else pyodide.Runtime(pyodide.MAKERS_ADDRESS)
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.resolve(), prefix=".draft-") as scratch:
        draft = Path(scratch, "site")
        query = f"?v={_digest(*map(read_files, OUR_EXTENSIONS))}"
        build_lab(draft, query)
        unshown = write_plain_pages(contents.files, draft / "read")
        (draft / ".nojekyll").touch()  # GitHub Pages would leave out files whose names begin with _.
        addresses = _add_runtime(draft, runtime) | _add_python(draft, contents)
        manifest = {
            "query": query,
            "edition": _digest(contents.files),
            "python": _digest({Path(name): address.encode() for name, address in addresses.items()}),
            "isForClass": contents.is_for_class,
            "files": addresses,
        }
        addresses["workspace"] = _add(draft, "python/first-workspace", first_workspace(contents.files))
        _write_manifest(draft, manifest)
        if runtime.files and (node := shutil.which("node")):
            addresses["compiled"] = _add(draft, "python/compiled.zip", _compiled(draft, node))
        _write_manifest(draft, manifest)
        _put_in_place(draft, output, earlier)
    return BuiltSite(output, runtime.missing, "compiled" in addresses, unshown)


def _entries_of_earlier_site(output: Path) -> list[str]:
    """Only these are ever deleted, so a clone of the repository that serves the site may be the output."""
    try:
        return [Path(name).name for name in json.loads((output / MANIFEST).read_bytes())["entries"]]
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        if any(not path.name.startswith(".") for path in output.glob("*")):
            raise TeachError(f"{output} holds other files than a site. Name a new or empty folder.") from None
        return []


def _add_runtime(draft: Path, runtime: pyodide.Runtime) -> dict[str, str]:
    for name, path in runtime.files.items():
        replace_file(draft / runtime.address / name, path.read_bytes())
    lock = runtime.address + pyodide.LOCK
    return {
        "pyodide": runtime.address,
        "loader": runtime.address + pyodide.LOADER,
        "lock": _add(draft, lock, runtime.lock) if runtime.lock else lock,
    }


def _add_python(draft: Path, contents: SiteContents) -> dict[str, str]:
    archives = {"libraries": libraries(), "course": contents.files}
    return {
        name: _add(draft, f"python/{name}.zip", zipped(files), _digest(files))
        for name, files in archives.items()
    }


def _add(draft: Path, name: str, content: bytes, version: str | None = None) -> str:
    """Gives the file's address, which changes with it. A browser then fetches only what is new."""
    replace_file(draft / name, content)
    return f"{name}?v={version or _digest({Path(name): content})}"


def _compiled(draft: Path, node: str) -> bytes:
    """Only the browser's own Python can make its bytecode, and Node.js can run that."""
    ran = subprocess.run([node, Path(__file__).with_name("compile.mjs"), draft], capture_output=True)
    if ran.returncode:
        cause = "\n".join(line[:200] for line in ran.stderr.decode(errors="replace").splitlines()[-25:])
        raise TeachError(f"Python did not start from this Pyodide, under {node}:\n{cause}")
    return ran.stdout


def _write_manifest(draft: Path, manifest: Mapping[str, object]) -> None:
    entries = sorted({MANIFEST, *(path.name for path in draft.iterdir())})
    replace_file(draft / MANIFEST, json.dumps({**manifest, "entries": entries}, indent=1).encode())


def _put_in_place(draft: Path, output: Path, earlier: Iterable[str]) -> None:
    """The manifest goes first and is never absent, so a build that is cut short can be run again."""
    (draft / MANIFEST).replace(output / MANIFEST)
    for name in {*earlier, *(path.name for path in draft.iterdir())} - {MANIFEST, ""}:
        if (output / name).exists():
            (output / name).rename(draft.with_name(f"old-{name}"))
        if (draft / name).exists():
            (draft / name).rename(output / name)


def _digest(*folders: Mapping[Path, bytes]) -> str:
    digest = hashlib.sha256()
    for path, content in (file for files in folders for file in sorted(files.items())):
        digest.update(f"{path.as_posix()} {len(content)} ".encode() + content)
    return digest.hexdigest()[:12]
