"""Memory over a long run: the parent's, a worker's own, and a worker's with its LibreOffice and Blender.

Prints the peak resident size in each fifth of the run. Other arguments go to `merit generate`.
"""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import psutil


def resident_mb(processes: Sequence[psutil.Process]) -> float:
    return sum(one.memory_info().rss for one in processes) / 2**20


def main() -> None:
    command = [sys.executable, "-m", "merit", "generate", *sys.argv[1:], "--json"]
    run, samples = psutil.Popen(command, stdout=subprocess.PIPE), []
    while run.poll() is None:
        with suppress(psutil.Error):  # a process may end between two looks
            workers = [(one, *one.children(recursive=True)) for one in run.children()]
            alone = max((resident_mb(family[:1]) for family in workers), default=0)
            samples.append((resident_mb([run]), alone, max(map(resident_mb, workers), default=0)))
        time.sleep(1)
    summary = json.load(run.stdout)
    peaks = np.array([fifth.max(0) for fifth in np.array_split(np.array(samples), 5)]).round().T
    figures = {key: summary[key] for key in ("pages", "photos", "failed", "seconds")}
    names = "parent_mb", "worker_mb", "worker_and_tools_mb"
    print(json.dumps(figures | dict(zip(names, peaks.tolist(), strict=True)), indent=2))


if __name__ == "__main__":
    main()
