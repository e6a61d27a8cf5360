"""How many workers a machine, or a container on it, can carry."""

import math
import os
from pathlib import Path

import psutil

WORKER_BYTES = 2 << 30  # with its LibreOffice and its Blender
_CGROUP = Path("/sys/fs/cgroup")


def cores(cgroup: Path = _CGROUP) -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for quota in _numbers(cgroup, "cpu.max") + _numbers(
        cgroup, "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"
    ):
        count = min(count, math.ceil(quota[0] / quota[1]))
    return count


def default_workers(cgroup: Path = _CGROUP) -> int:
    limits = _numbers(cgroup, "memory.max") + _numbers(cgroup, "memory/memory.limit_in_bytes")
    memory = min([psutil.virtual_memory().total, *(limit[0] for limit in limits)])
    return max(1, min(cores(cgroup), memory // WORKER_BYTES))


def _numbers(cgroup: Path, *names: str) -> list[list[int]]:
    """The limit that the files state, for our control group and each one above it that has one."""
    membership = Path("/proc/self/cgroup")
    lines = membership.read_text().splitlines() if membership.exists() else []
    own = Path(next((line[3:] for line in lines if line.startswith("0::")), "/").lstrip("/"))
    found = []
    for group in (own, *own.parents):
        files = [cgroup / group / name for name in names]
        words = [word for file in files if file.exists() for word in file.read_text().split()]
        if words and all(word.isdecimal() for word in words):  # "max" and "-1" mean no limit
            found.append([int(word) for word in words])
    return found
