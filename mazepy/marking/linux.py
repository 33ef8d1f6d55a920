"""Confinement on Linux. Landlock guards files and other processes, and seccomp guards the rest.

Neither needs any privilege, a process cannot undo them, and its children inherit them.
"""

import ctypes
import errno
import os
import socket
from collections.abc import Callable, Iterable
from pathlib import Path

import py_landlock as landlock
import pyseccomp as seccomp
from py_landlock import AccessFs, Scope
from py_landlock.abi import MIN_SCOPE_ABI, get_supported_fs
from pyseccomp import MASKED_EQ, NE, Arg

from mazepy.marking.access import Access

_READ = AccessFs.READ_FILE | AccessFs.EXECUTE
_WRITE = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
# No links or pipes: the marker writes in this folder too, and must not be led elsewhere.
_IN_SCRATCH = (_READ | _WRITE | AccessFs.READ_DIR | AccessFs.REFER) | (
    AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
)

_REFUSED_CALLS = {
    "the network": "socket connect bind",
    "changes to a file that Landlock does not see": """
        chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat
        setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr truncate""",
    "what the user's processes share": """
        add_key request_key keyctl shmget shmat shmctl msgget msgsnd msgrcv msgctl
        semget semop semtimedop semctl mq_open mq_unlink""",
    "control of other processes": "ptrace setpriority ioprio_set perf_event_open",
    "more of the kernel than a solver needs": "unshare setns bpf userfaultfd syslog",
}
_ONLY_ON_ITSELF = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
# These would avoid a rule or a limit. Told that they do not exist, libraries use older calls.
_ABSENT_CALLS = "io_uring_setup openat2 memfd_create fallocate"
# fchmodat2, setxattrat, removexattrat and file_setattr, whose names libseccomp may not know yet.
_ABSENT_NUMBERS = (452, 463, 466, 469)

_LOW_32_BITS, _SOCKET_TYPE_BITS = 0xFFFF_FFFF, 0xF
_F_SETOWN, _F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 8, 15, 0x8901, 0x8902
_FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR = 0x4008_6602, 0x401C_5820
_CAPABILITY_VERSION, _CAP_DAC_OVERRIDE = 0x2008_0522, 1 << 1
_REFUSE = seccomp.ERRNO(errno.EPERM)


def prepare(access: Access) -> Callable[[], None]:
    """Return the function with which each new process confines itself.

    Most seccomp rules are slow to load, so the supervisor loads them once, and they are inherited.
    """
    version = landlock.get_abi_version()
    ruleset, same_group = _ruleset(access, version), _group_filter()
    _drop_capabilities()
    _filter().load()  # this also forbids gaining privileges, which Landlock requires

    def confine() -> None:
        same_group.load()
        if version < MIN_SCOPE_ABI:
            _signal_filter().load()
        landlock.restrict_self(ruleset, None)

    return confine


def without_landlock(user: int, group: int) -> Callable[[], None]:
    """Return what a new process calls to become another user, for whom permissions guard files."""
    calls, same_group = _filter(), _group_filter()
    for name in ("link", "linkat", "symlink", "symlinkat", "mknod", "mknodat"):
        calls.add_rule(_REFUSE, name)

    def confine() -> None:
        os.setgroups([])
        os.setgid(group)
        os.setuid(user)
        calls.load()
        same_group.load()

    return confine


def refuse_other_programs() -> None:
    """From now on, this process and its children cannot start a program."""
    calls = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in ("execve", "execveat"):
        calls.add_rule(_REFUSE, name)
    calls.load()


def _ruleset(access: Access, version: landlock.ABIVersion) -> landlock.RulesetFd:
    known = get_supported_fs(version)
    handled = landlock.RulesetAttr()
    handled.handled_access_fs = known
    handled.scoped = Scope.SIGNAL if version >= MIN_SCOPE_ABI else 0
    ruleset = landlock.create_ruleset(handled)

    def allow(paths: Iterable[Path], rights: AccessFs) -> None:
        for path in filter(os.path.exists, paths):
            rule = landlock.PathBeneathAttr()
            rule.allowed_access, rule.parent_fd = rights & known, os.open(path, os.O_PATH)
            landlock.add_rule(ruleset, rule)
            os.close(rule.parent_fd)

    allow(access.readable, _READ)
    allow(filter(os.path.isdir, access.listable), AccessFs.READ_DIR)
    allow([Path(os.devnull)], _WRITE)
    allow([access.scratch], _IN_SCRATCH)
    return ruleset


def _filter() -> seccomp.SyscallFilter:
    calls = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in " ".join(_REFUSED_CALLS.values()).split():
        calls.add_rule(_REFUSE, name)
    for name in _ONLY_ON_ITSELF.split():
        calls.add_rule(_REFUSE, name, Arg(0, NE, 0))
    for call in (*_ABSENT_CALLS.split(), *_ABSENT_NUMBERS):
        calls.add_rule(seccomp.ERRNO(errno.ENOSYS), call)
    # A pair of datagram sockets can send to any address.
    calls.add_rule(_REFUSE, "socketpair", Arg(0, NE, socket.AF_UNIX))
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        calls.add_rule(_REFUSE, "socketpair", Arg(1, MASKED_EQ, _SOCKET_TYPE_BITS, kind))
    # Before Linux 6.2, Landlock lets a file be emptied if it is not opened for writing.
    for name, flags in (("open", 1), ("openat", 2)):
        calls.add_rule(_REFUSE, name, Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, os.O_TRUNC))
        calls.add_rule(_REFUSE, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_ACCMODE))
    _refuse_requests(calls, "ioctl", _FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR)
    return calls


def _group_filter() -> seccomp.SyscallFilter:
    """Make leaving the process group do nothing, so that one signal ends all the processes."""
    calls = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in ("setsid", "setpgid"):
        calls.add_rule(seccomp.ERRNO(0), name)
    return calls


def _signal_filter() -> seccomp.SyscallFilter:
    """Before Linux 6.12, Landlock does not guard signals. Allow only those to this process."""
    calls = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"):
        calls.add_rule(_REFUSE, name, Arg(0, NE, os.getpid()))
    calls.add_rule(_REFUSE, "pidfd_send_signal")
    _refuse_requests(calls, "fcntl", _F_SETOWN, _F_SETOWN_EX)
    _refuse_requests(calls, "ioctl", _FIOSETOWN, _SIOCSPGRP)
    return calls


def _refuse_requests(calls: seccomp.SyscallFilter, name: str, *requests: int) -> None:
    for request in requests:
        calls.add_rule(_REFUSE, name, Arg(1, MASKED_EQ, _LOW_32_BITS, request))


def _drop_capabilities() -> None:
    """Root keeps only its right to ignore a file's owner, as Python may be in a user's folder."""
    libc = ctypes.CDLL(None, use_errno=True)
    header, held = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    libc.capget(header, held)
    kept = held[0] & _CAP_DAC_OVERRIDE
    if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)) != 0:
        raise OSError(ctypes.get_errno(), "capset")
