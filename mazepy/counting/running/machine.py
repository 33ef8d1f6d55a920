"""How much memory this process can have."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def spare_memory() -> int:
    """Return the least of the machine's free bytes, a container's limit and `ulimit -v`."""
    limits = [psutil.virtual_memory().available]
    with suppress(OSError, ValueError):  # There is no such file, or it says "max".
        limits.append(int(_CONTAINER_LIMIT.read_text()))
    if sys.platform == "linux":
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(max(limit - process.memory_info().vms, 0))
    return int(min(limits))
