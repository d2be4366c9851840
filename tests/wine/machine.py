"""Windows' CPython under Wine, with this checkout installed in a virtual environment as a user's would be.

What is downloaded is kept in ~/.cache/ols-course/wine, or where OLS_WINE_CACHE says.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from subprocess import DEVNULL

from filelock import FileLock
from packaging.requirements import Requirement

from tests.masters import ROOT

CACHE = Path(os.environ.get("OLS_WINE_CACHE") or Path.home() / ".cache/ols-course/wine")
PREFIX = CACHE / "prefix"
DRIVE = PREFIX / "drive_c"
CHECKOUT = DRIVE / "checkout"
_PYTHON, _VENV = DRIVE / "Python311", DRIVE / "Zoë's venv"
_NOT_COPIED = (".git", ".venv", "__pycache__", ".*_cache", ".hypothesis")

# From 3.12 Python asks Windows' WMI for the system's version, and crashes in Wine's.
_VERSION = "3.11.16"
_LINKER = "x86_64-w64-mingw32-ld"
_PROGRAMS = {
    "wine": "Debian's packages wine, wine64 and wine64-preloader",
    _LINKER: "Debian's package binutils-mingw-w64-x86-64",
    "micromamba": "https://mamba.readthedocs.io; it fetches conda-forge's Python for Windows",
}
_WINDOWS = {
    "sys_platform": "win32",
    "os_name": "nt",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
}
_FORWARDER = Path(__file__).with_name("bcryptprimitives.def")
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Microsoft's own C library; no offer to download Mono or Gecko, no menu entries and no debugger's window.
    # Asking the mount manager for a volume's number would make `stat` three times as slow.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe,mountmgr.sys=d",
    # Wine names the host's files in UTF-8, and gives Windows programs the code page 1252.
    "LC_ALL": "C.UTF-8",
    "OPENBLAS_NUM_THREADS": "1",
}


def command(program, *arguments):
    """A program of the virtual environment: python, ols-learn or ols-teach."""
    return _wine(_VENV / "Scripts" / f"{program}.exe", *arguments)


def _wine(*words):
    """Python does not start under Wine if its output is a file of the host's, so it is given pipes."""
    return ["bash", "-c", 'exec wine "$@" > >(cat) 2> >(cat >&2)', "wine", *map(str, words)]


def on_windows(path):
    return str(PureWindowsPath("C:/", path.relative_to(DRIVE)))


def environment():
    """Nothing of the host's Python, which could hide a fault: PYTHONUTF8 would, for one."""
    return {name: os.environ[name] for name in ("HOME", "PATH") if name in os.environ} | ENVIRONMENT


@contextmanager
def running() -> Iterator[None]:
    """Install what is missing. At the end, stop every Windows process of this prefix."""
    if missing := [f"{name} ({source})" for name, source in _PROGRAMS.items() if not shutil.which(name)]:
        sys.exit("The trial under Wine needs on PATH:\n  " + "\n  ".join(missing))
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        try:
            _install_python()
            _keep_awake()
            _install_course()
            _copy_checkout()
            yield
        finally:
            _stop()


def _stop():
    for option in ("--kill", "--wait") if PREFIX.exists() else ():
        subprocess.run(["wineserver", option], env=environment())


def _keep_awake():
    """Else the first command starts Wine's services, and they hold its output open after it has ended."""
    _stop()
    for words in (["wineserver", "--persistent"], ["wine", "wineboot"]):
        subprocess.run(words, env=environment(), stdout=DEVNULL, stderr=DEVNULL, check=True)


def _install_python():
    recipe = [Path(__file__), _FORWARDER, ROOT / "requirements.lock"]
    wanted, stamp = hashlib.sha256(b"".join(map(Path.read_bytes, recipe))).hexdigest(), PREFIX / "installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Python for Windows in {PREFIX}", flush=True)
    _stop()
    shutil.rmtree(PREFIX, ignore_errors=True)
    _run(*_wine("winecfg", "-v", "win10"))
    _run(_LINKER, "--shared", "--entry=0", "-o", DRIVE / "windows/system32/bcryptprimitives.dll", _FORWARDER)
    _fetch(
        *("micromamba", "create", "--quiet", "--yes", "--prefix", _PYTHON, "--root-prefix", CACHE / "conda"),
        *("--platform=win-64", "--override-channels", "--channel=conda-forge", f"python={_VERSION}"),
    )
    _run(*_wine(_PYTHON / "python.exe", "-m", "venv", on_windows(_VENV)))
    _fetch(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-deps", "--no-compile"),
        *("--only-binary=:all:", "--platform=win_amd64", f"--python-version={_VERSION}"),
        *("--target", _VENV / "Lib/site-packages", *_pins()),
    )
    for name in ("etc", "share"):  # JupyterLab's pages and extensions, which --target misplaces.
        (_VENV / "Lib/site-packages" / name).rename(_VENV / name)
    stamp.write_text(wanted)


def _pins():
    """pip would judge the lock's markers by the machine that it runs on."""
    there = _WINDOWS | {"python_full_version": _VERSION}
    pins = map(Requirement, (ROOT / "requirements.lock").read_text().splitlines())
    return [f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(there)]


def _copy_checkout():
    """Windows' Python would otherwise share compiled files with the host's."""
    shutil.rmtree(CHECKOUT, ignore_errors=True)
    shutil.copytree(ROOT, CHECKOUT, ignore=shutil.ignore_patterns(*_NOT_COPIED))


def _install_course():
    """By Windows' own pip, which makes ols-learn.exe and ols-teach.exe."""
    with tempfile.TemporaryDirectory(dir=DRIVE) as built:
        _run(sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", built)
        (wheel,) = Path(built).iterdir()
        options = ("--quiet", "--no-deps", "--no-index", "--no-compile", "--force-reinstall")
        _run(*command("python", "-m", "pip", "install", *options, on_windows(wheel)))


def _run(*words):
    subprocess.run(words, cwd=ROOT, env=environment(), stdin=DEVNULL, stdout=DEVNULL, check=True)


def _fetch(*words):
    """With the host's own settings, which may name a mirror or a proxy."""
    subprocess.run(words, stdin=DEVNULL, check=True)
