"""Compiling ahead. Pyodide ships source alone, and compiling it is over half of a kernel's start."""

import io
import marshal
import sys
import zipfile
import zipimport
from collections.abc import Iterable
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from types import CodeType

STANDARD_LIBRARY = Path(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip")
_UNCHECKED_PYC = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

_compiled_here: dict[str, CodeType] = {}


def use_compiled() -> None:
    """Code is found by a hash of its path and source, so what was compiled for an older site cannot run."""
    archive = zipfile.ZipFile(STANDARD_LIBRARY)
    held = set(archive.namelist())

    def code_of(path: str, source: bytes) -> CodeType:
        name = f"bytecode/{source_hash(str(path).encode() + source).hex()}"
        if name in held:
            return marshal.loads(archive.read(name))
        if name not in _compiled_here:  # zipimport asks twice for each module.
            _compiled_here[name] = compile(source, path, "exec", dont_inherit=True)
        return _compiled_here[name]

    zipimport._compile_source = code_of  # type: ignore[attr-defined]
    SourceFileLoader.source_to_code = lambda _, source, path, **__: code_of(path, source)  # type: ignore


def library_with_bytecode(loaded_first: Iterable[str], sources: Iterable[Path]) -> bytes:
    """The standard library's zip, with the code of `sources` and of every module imported so far.

    Python imports the files `loaded_first` before `use_compiled` can run, so those get ordinary .pyc files.
    """
    for path in sources:
        SourceFileLoader("", str(path)).source_to_code(path.read_bytes(), str(path))
    packed = io.BytesIO(STANDARD_LIBRARY.read_bytes())
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:

        def add(name: str, content: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # with a fixed date

        for file in loaded_first:
            if (name := file.removeprefix(f"{STANDARD_LIBRARY}/")) != file:
                code = compile(archive.read(name), file, "exec", dont_inherit=True)
                add(f"{name}c", _UNCHECKED_PYC + marshal.dumps(code))
        for name, code in _compiled_here.items():
            add(name, marshal.dumps(code))
    return packed.getvalue()
