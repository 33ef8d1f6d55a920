"""How much memory and how many cores this process can have."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

_CONTAINER = Path("/sys/fs/cgroup")  # where Linux shows a container's limits
_CPU_QUOTAS = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])  # versions 2 and 1


def spare_memory() -> int:
    """Return the least of the machine's free bytes, a container's limit and `ulimit -v`."""
    limits = [psutil.virtual_memory().available]
    with suppress(OSError, ValueError):  # There is no such file, or it says "max".
        limits.append(int((_CONTAINER / "memory.max").read_text()))
    if sys.platform == "linux":
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(max(limit - process.memory_info().vms, 0))
    return int(min(limits))


def usable_cores() -> int:
    """Return the least of the cores that this process may run on, and a container's quota."""
    limits = [os.cpu_count() or 1]
    if sys.platform == "linux":
        limits.append(len(os.sched_getaffinity(0)))
    for names in _CPU_QUOTAS:
        with suppress(OSError, ValueError):  # There is no such file, or it says "max".
            text = " ".join((_CONTAINER / name).read_text() for name in names)
            quota, period = map(int, text.split())
            if quota > 0:
                limits.append(max(quota // period, 1))
    return min(limits)
