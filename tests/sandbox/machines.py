"""Other machines, made from this one for a child process: one with no Landlock, one with a root of its own.

python tests/sandbox/machines.py '{"landlock": "EPERM", "root": "/tmp/r", …}' COMMAND…
"""

import ctypes
import errno
import json
import os
import site
import subprocess
import sys
import venv
from pathlib import Path

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc")
_CLONE_NEWUSER = 0x10000000
_CLONE_NEWNS = 0x20000


def on_machine(*command, **machine):
    """The command line that runs `command` there. The options are those of `main`."""
    return [sys.executable, "-E", __file__, json.dumps(machine, default=str), *map(str, command)]


def python_in(environment, *packages):
    """A virtual environment that has this one's libraries, and `packages` in place of the checkout."""
    venv.create(environment, symlinks=True)
    (home,) = Path(environment).glob("lib/python*/site-packages")
    (home / "lent.pth").write_text("\n".join(map(str, [*packages, *site.getsitepackages()])))


def main(command, *, landlock=None, root=None, shared=None, cwd="/", root_is=None):
    """`landlock` is the error that refuses it. The rest need root.

    `shared` names the folder to put at each place in `root`.
    With `root_is`, the root there is that user here, as under a rootless container engine.
    """
    if landlock:
        _refuse_landlock(getattr(errno, landlock))
    if root:
        _furnish(Path(root), shared or {})
        os.chdir(root)
        if root_is:
            _become_root_as(root_is)
        os.chroot(".")
        os.chdir(cwd)
    os.execvp(command[0], command)


def _refuse_landlock(number):
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for call in (444, 445, 446):  # An old libseccomp does not know their names.
        rules.add_rule(seccomp.ERRNO(number), call)
    rules.load()


def _furnish(root, shared):
    """The system and this Python are lent read-only, in folders that every user may enter."""
    _unshare(_CLONE_NEWNS)
    subprocess.run(["mount", "--make-rprivate", "/"], check=True)
    os.umask(0o022)
    root.chmod(0o755)
    for path in (*_SYSTEM, sys.base_prefix, sys.prefix):
        if Path(path).exists():
            _bind(path, root, path, "ro")
    # Only the libraries are lent, and not the masters that are installed among them.
    for masters in Path(sys.prefix).glob("lib/python*/site-packages/ols_course_lessons"):
        covered = root / masters.relative_to("/")
        subprocess.run(["mount", "-t", "tmpfs", "-o", "mode=700", "none", covered], check=True)
    for path in ("/dev/null", "/dev/urandom", "/proc"):
        _bind(path, root, path, "rw")
    for name, mode in (("tmp", 0o1777), ("dev/shm", 0o1777), ("home/root", 0o700)):
        (root / name).mkdir(parents=True, exist_ok=True)
        (root / name).chmod(mode)
    for place, folder in shared.items():
        _bind(folder, root, place, "rw")
    for name in ("TMPDIR", "XDG_CACHE_HOME", "MPLCONFIGDIR", "PYTHONPATH"):
        os.environ.pop(name, None)
    os.environ["HOME"] = "/home/root"


def _bind(source, root, place, mode):
    target = root / place.lstrip("/")
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.mkdir() if Path(source).is_dir() else target.touch()
    subprocess.run(["mount", "--rbind", "-o", mode, source, target], check=True)


def _become_root_as(user):
    """Only a process outside the new namespace may say who is who in it."""
    entered, say_entered = os.pipe()
    if (outsider := os.fork()) == 0:
        os.read(entered, 1)
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{os.getppid()}/{name}").write_text(f"0 {user} 1\n1 100000 65536\n")
        os._exit(0)
    try:
        _unshare(_CLONE_NEWUSER)
    finally:
        os.write(say_entered, b".")
        os.waitpid(outsider, 0)
    os.setgroups([]), os.setgid(0), os.setuid(0)


def _unshare(flag):
    if ctypes.CDLL(None, use_errno=True).unshare(flag):
        raise OSError(ctypes.get_errno(), "unshare")


if __name__ == "__main__":
    main(sys.argv[2:], **json.loads(sys.argv[1]))
