"""Each confinement, against files, servers and processes that the test sets up, as a user and as root."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from autograder.sandbox import limits, wire
from autograder.sandbox.means import Means
from autograder.sandbox.parent.launch import Forked
from autograder.sandbox.parent.process import SandboxError, Stopped
from tests.masters import ROOT
from tests.sandbox.needs import needs_landlock

pytestmark = needs_landlock

NOBODY = 65534
IMPORTS = "import fcntl, os, pathlib, resource, signal, socket, subprocess, threading, time"
# Python may be installed where only root can enter, so the rights are given up after it has started.
AS_NOBODY = f"""
{IMPORTS}
from autograder.sandbox.child.confine import Confinement
enter = Confinement.enter
def as_nobody(self):
    os.setgroups([]), os.setgid({NOBODY}), os.setuid({NOBODY})
    enter(self)
Confinement.enter = as_nobody
"""
OLDEST_LANDLOCK = "import landlockpy._syscall as calls; calls.abi_version = lambda: 1"
START = "import runpy; runpy.run_module('autograder.sandbox.child', run_name='__main__')"


@pytest.fixture(
    scope="module",
    params=["user", "root", "oldest Landlock", pytest.param("separate user", marks=pytest.mark.slow)],
)
def setting(request):
    if request.param in ("root", "separate user") and os.geteuid() != 0:
        pytest.skip("the tests are not running as root")
    return request.param


@pytest.fixture(scope="module")
def account(setting):
    """Who owns what lies outside."""
    return NOBODY if setting == "user" and os.geteuid() == 0 else os.geteuid()


@pytest.fixture(scope="module")
def sandbox(setting, account):
    first = OLDEST_LANDLOCK if setting == "oldest Landlock" else AS_NOBODY if account != os.geteuid() else ""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTORS_TOKEN", "do-not-tell")
        if first:
            start, program = subprocess.Popen, f"{first}\n{START}"
            patch.setattr(subprocess, "Popen", lambda a, **k: start([a[0], "-c", program, *a[4:]], **k))
        confined = Forked(Means.SEPARATE_USER if setting == "separate user" else Means.LANDLOCK, private=[])
    with confined:
        os.chown(confined.scratch, account, -1)
        yield confined


@pytest.fixture
def run(sandbox, account):
    """Run a cell, and return what it raised."""
    process = sandbox.start({})

    def run(source, seconds=10):
        return process.ask(
            ("run", source, True, True, False), lambda r: wire.unpack_outcome(r[0]), seconds
        ).raised

    assert (
        run(f"{IMPORTS}\nassert os.getuid() == {sandbox.account.number if sandbox.account else account}")
        is None
    )
    run.process = process
    yield run
    process.close()


@pytest.fixture
def outside(account):
    """A folder and a file that the account owns, so that only the confinement can refuse them."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "gradebook.db").write_text("marks")
        for path in (folder, folder / "gradebook.db"):
            os.chown(path, account, -1)
        yield SimpleNamespace(folder=folder, file=folder / "gradebook.db")


def refused(raised):
    return raised is not None and "PermissionError" in raised.kinds


def state(file):
    details = file.stat()
    return file.read_text(), details.st_mode, details.st_uid, details.st_mtime_ns, os.listxattr(file)


@pytest.mark.parametrize(
    "attempt",
    [
        "open(file).read()",
        "os.listdir(folder)",
        "open(file, 'a').write('x')",
        "open(folder + '/new', 'w')",
        "os.truncate(file, 0)",
        "os.open(file, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(file)",
        "os.rename(file, 'mine')",
        "os.link(file, 'mine')",
        "os.symlink(file, 'mine')",
        "os.mkdir(folder + '/new')",
        "os.chmod(file, 0o777)",
        "os.chown(file, os.getuid(), os.getgid())",
        "os.utime(file, (0, 0))",
        "os.setxattr(file, 'user.note', b'x')",
    ],
)
def test_files_outside_the_scratch_folder_can_be_neither_read_nor_changed(run, outside, attempt):
    before = state(outside.file)
    assert refused(run(f"file, folder = {str(outside.file)!r}, {str(outside.folder)!r}\n{attempt}"))
    assert state(outside.file) == before
    assert list(outside.folder.iterdir()) == [outside.file]


@pytest.mark.parametrize("pattern", ["source/02*/*.ipynb", "course/exercises/dot*.py", "tests/masters.py"])
def test_the_model_solutions_and_references_cannot_be_read(run, sandbox, pattern):
    if sandbox.account:
        pytest.skip("this checkout is open to every user; test_gradescope.py has one that is closed")
    assert refused(run(f"open({str(next(ROOT.glob(pattern)))!r})"))


def test_no_reference_is_in_memory_or_can_be_imported(run, sandbox):
    assert run("import sys\nassert not [m for m in sys.modules if m.startswith('course.exercises')]") is None
    assert sandbox.account or run("import course.exercises.dot_products") is not None


def test_only_the_courses_own_libraries_are_loaded_ahead():
    named = ["scipy.constants", "scipy.constants.pi", "course.exercises.vectors", "nbformat"]
    source = f"import sys\nassert sys.modules.keys() & {set(named)} == {{'scipy.constants'}}"
    with Forked(Means.LANDLOCK, private=[], modules=named) as sandbox, closing(sandbox.start({})) as process:
        outcome = process.ask(("run", source, True, True, False), lambda r: wire.unpack_outcome(r[0]), 10)
    assert outcome.raised is None


def test_the_instructors_environment_is_not_there(run):
    assert run("assert 'INSTRUCTORS_TOKEN' not in os.environ and os.environ['HOME'] == os.getcwd()") is None
    assert refused(run(f"open('/proc/{os.getpid()}/environ')"))


def test_the_scratch_folder_is_free_to_use_and_empty_for_the_next_student(run, sandbox):
    assert run("os.mkdir('a'); open('a/b', 'w').write('x'); assert os.listdir('a') == ['b']") is None
    assert run("os.mkdir('locked', 0)") is None
    run.process.close()
    sandbox.start({}).close()
    assert list(sandbox.scratch.iterdir()) == []


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM], ids=["tcp", "udp"])
def test_a_server_on_loopback_hears_nothing(run, kind):
    with socket.socket(socket.AF_INET, kind) as server:
        server.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            server.listen()
        address = server.getsockname()
        hear = server.accept if kind == socket.SOCK_STREAM else lambda: server.recv(9)
        call = f"s = socket.socket(type={kind.value}); s.connect({address}); s.send(b'x'); s.close()"
        assert refused(run(call))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            hear()
        exec(call)
        server.settimeout(5)
        assert hear(), "the same call reaches the server when it is not confined"


def test_another_process_of_the_same_account_cannot_be_signalled(run, account):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=account) as bystander:
        assert refused(run(f"os.kill({bystander.pid}, signal.SIGTERM)"))
        assert refused(run(f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander.pid})"))
        assert refused(run(f"resource.prlimit({bystander.pid}, resource.RLIMIT_CPU, (0, 0))"))
        assert bystander.poll() is None


@pytest.mark.parametrize(
    "attempt", ["os.fork()", "subprocess.run(['true'])", "os.execv('/bin/true', ['true'])"]
)
def test_no_new_process_can_start(run, attempt):
    assert refused(run(attempt))


@pytest.fixture
def separate(sandbox):
    if not sandbox.account:
        pytest.skip("only a separate user can write outside its scratch folder")
    return sandbox.account


def test_what_a_separate_user_leaves_in_tmp_counts_against_it_and_is_gone_before_the_next_run(separate, run):
    left = Path(tempfile.gettempdir(), f"left-by-{os.getpid()}")
    fill = f"[open('{left}/%d' % n, 'w').truncate(30 << 20) for n in range(5)]"
    with pytest.raises(Stopped) as stopped:
        run(f"os.mkdir('{left}'); {fill}; time.sleep(60)")
    assert stopped.value.cause.kinds == ("DiskLimit",)
    assert not left.exists()


def test_two_workers_are_different_users_and_cannot_look_into_each_other(separate, run, sandbox, tmp_path):
    (tmp_path / "mine.py").write_text("answer = 1")
    with (
        Forked(Means.SEPARATE_USER, private=[]) as other,
        closing(other.start({"a/b.py": tmp_path / "mine.py"})),
    ):
        (theirs,) = psutil.Process(other._server.pid).children()
        assert theirs.uids().real == other.account.number != separate.number
        assert (other.scratch / "a/b.py").stat().st_uid == other.account.number
        for path in (other.scratch / "a/b.py", f"/proc/{theirs.pid}/cwd/a/b.py", f"/proc/{theirs.pid}/mem"):
            assert refused(run(f"open('{path}')"))
        assert refused(run(f"os.kill({theirs.pid}, 0)"))
    assert refused(run(f"os.rename('{sandbox.scratch}', '{sandbox.scratch}-moved')"))
    assert run("assert 'CapPrm:\\t0000000000000000' in open('/proc/self/status').read()") is None


def test_a_file_cannot_be_emptied_by_opening_it_to_read(run):
    assert refused(run("open('kept', 'w').close(); os.open('kept', os.O_RDONLY | os.O_TRUNC)"))


def test_limits_cannot_be_lifted(run):
    assert run("resource.setrlimit(resource.RLIMIT_AS, (-1, -1))") is not None


def test_nothing_outlives_its_run(run, sandbox):
    assert run("signal.signal(signal.SIGTERM, signal.SIG_IGN)") is None
    assert run("threading.Thread(target=time.sleep, args=[60]).start()") is None
    (child,) = psutil.Process(sandbox._server.pid).children()
    run.process.close()
    assert not child.is_running()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("while True: pass", "TimeLimit"),
        ("time.sleep(60)", "TimeLimit"),
        ("hoard = b'x' * (1200 << 20); time.sleep(60)", "MemoryLimit"),
        (
            "[threading.Thread(target=time.sleep, args=[60]).start() for _ in range(70)]; time.sleep(60)",
            "ThreadLimit",
        ),
        ("[open(str(n), 'w').truncate(30 << 20) for n in range(5)]; time.sleep(60)", "DiskLimit"),
        ("[open(str(n), 'w').close() for n in range(1100)]; time.sleep(60)", "DiskLimit"),
    ],
)
def test_a_process_is_stopped_at_each_limit(run, source, cause):
    with pytest.raises(Stopped) as stopped:
        run(source, seconds=0.2 if cause == "TimeLimit" else 20)
    assert stopped.value.cause.kinds == (cause,)


def test_the_kernel_refuses_one_huge_allocation_or_file(run):
    assert "MemoryError" in run(f"bytearray({limits.ADDRESS_SPACE})").kinds
    assert "File too large" in run(f"open('big', 'w').truncate({limits.FILE_SIZE + 1})").message


def test_time_spent_waiting_for_a_core_is_not_counted(run, sandbox):
    (child,) = psutil.Process(sandbox._server.pid).children()
    core = child.cpu_affinity()[:1]
    child.cpu_affinity(core)
    # Linux may share a core among sessions first, so each rival has a session of its own.
    spin = [sys.executable, "-S", "-c", "print(flush=True)\nwhile True: pass"]
    rivals = [psutil.Popen(spin, stdout=subprocess.PIPE, start_new_session=True) for _ in range(4)]
    try:
        for rival in rivals:
            rival.stdout.readline()
            rival.cpu_affinity(core)
        # With a fifth of a core, a second on the wall is far less than the limit in CPU time.
        assert run("end = time.time() + 1\nwhile time.time() < end: pass", seconds=0.5) is None
    finally:
        for rival in rivals:
            rival.kill()
            rival.communicate()


def test_a_kill_from_outside_is_the_machines_fault_and_not_the_students(run, sandbox):
    (child,) = psutil.Process(sandbox._server.pid).children()
    child.kill()
    with pytest.raises(SandboxError):
        run("1")
