"""What a student's code may reach. The operating system enforces it, and it cannot be undone.

On Linux, Landlock decides which files can be opened. It does not cover every kind of socket, nor a
file's permissions and dates, so seccomp also refuses each system call that is not listed here.
"""

import errno
import json
import site
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ...readers.files import bundled

LIBRARY = Path(__file__).parents[2]
MOST_MEMORY, LARGEST_FILE = 2 * 10**9, 200 * 10**6  # bytes, for each process
SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /etc/ld.so.cache /dev/urandom
    /System/Library /System/Volumes/Preboot /opt/homebrew/Cellar /usr/local/Cellar
"""
# There is no `socket`, `kill`, `chmod`, `truncate` or `symlink`. Nor is there `setsid` or
# `setpgid`, so every process stays in the worker's group, and ends with it.
SYSTEM_CALLS = """
    open openat close read readv pread64 write writev pwrite64 lseek sendfile ftruncate fsync
    stat fstat lstat newfstatat statx access faccessat readlink readlinkat getdents64 umask
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    dup dup2 dup3 close_range pipe pipe2 ioctl poll ppoll select pselect6 epoll_create1
    brk mmap munmap mremap mprotect madvise futex rseq set_robust_list set_tid_address arch_prctl
    clone fork vfork execve wait4 waitid exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer pause
    getpid getppid gettid getuid geteuid getgid getegid getrusage getrandom uname sysinfo
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    sched_getaffinity sched_yield
"""
MACOS_PROFILE = """
(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow file-read* file-map-executable (literal "/") {readable})
(allow file-read* file-write* (literal "/dev/null") {scratch})
"""


@cache
def python_and_library() -> list[Path]:
    """What every submission may read. Not all of `sys.prefix`, which may hold other things."""
    python = [sys.executable, f"{sys.prefix}/pyvenv.cfg", f"{sys.base_prefix}/{sys.platlibdir}"]
    python += [f"{sys.base_prefix}/Python", f"{sys.base_prefix}/Resources"]  # on macOS
    packages = [*site.getsitepackages(), site.getusersitepackages()]
    places = map(Path, [*python, *packages, *SYSTEM_FILES.split()])
    return [one.resolve() for one in (*places, LIBRARY, bundled("any").parent) if one.exists()]


def macos_profile(files: Iterable[Path], scratch: Path) -> str:
    """The same rules, for `sandbox-exec`."""

    def rule(path: Path) -> str:
        return f"(subpath {json.dumps(str(path.resolve()), ensure_ascii=False)})"

    readable = " ".join(map(rule, [*python_and_library(), *files]))
    return MACOS_PROFILE.format(readable=readable, scratch=rule(scratch))


def confine(files: Iterable[Path], scratch: Path) -> None:
    """On Linux: confine this process and all that it starts. It must have only one thread."""
    import resource

    from py_landlock import AccessFs, Landlock

    calls = system_call_filter()  # This has to look for libseccomp, so it comes first.
    rules = Landlock(strict=False).allow_read_write(scratch)  # Older kernels lack some rights.
    rules.add_path_rule("/dev/null", access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    for path in python_and_library():
        listing = AccessFs.READ_DIR if path.is_dir() else AccessFs.READ_FILE
        rules.add_path_rule(path, access=listing | AccessFs.READ_FILE | AccessFs.EXECUTE)
    rules.add_path_rule(*files, access=AccessFs.READ_FILE).apply()
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
    calls.load()


@cache
def system_call_filter() -> Any:
    import pyseccomp as seccomp

    # Told that a call does not exist, the C library tries an older one that does the same.
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    for name in SYSTEM_CALLS.split():
        calls.add_rule(seccomp.ALLOW, name)
    calls.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))  # its own limits
    # A higher command can have a signal sent to another process. 1030 only copies a descriptor.
    calls.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.LT, 8))
    calls.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, 1030))
    return calls
