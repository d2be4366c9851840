"""The system calls that a confined process may make. Every other one fails with EPERM.

Landlock, or a separate user's rights, decide which files these may touch. What those leave open is missing
here: sockets, new processes, signals, chmod, chown, utime, extended attributes, and all that needs root.
"""

import errno
import os
from typing import Any

_PLAIN = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 sendfile
    fsync fdatasync ftruncate getdents64 getcwd chdir fchdir umask
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect msync
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer
    poll ppoll select pselect6 epoll_create1 pause nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom sysinfo uname
    getpid getppid gettid getuid geteuid getgid getegid exit exit_group
"""
_CLONE_THREAD = 0x10000
_FIRST_PRIVILEGED_ADVICE = 100


def syscall_filter() -> Any:
    """Built once; `load()` puts it on the calling process for good."""
    import fcntl
    import termios

    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: tuple[int, ...]) -> None:
        rules.add_rule(seccomp.ALLOW, name, *(seccomp.Arg(*condition) for condition in conditions))

    for name in _PLAIN.split():
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2 Landlock lets O_RDONLY | O_TRUNC empty a file that may only be read.
        allow(name, (flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, (flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", (1, seccomp.EQ, command))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", (1, seccomp.EQ, request))
    allow("madvise", (2, seccomp.LT, _FIRST_PRIVILEGED_ADVICE))
    allow("prlimit64", (0, seccomp.EQ, 0), (2, seccomp.EQ, 0))
    allow("clone", (0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # A filter cannot see clone3's flags. Told that there is no such call, the C library uses clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    return rules
