"""Memory over a long run: the parent's, and each worker's together with its LibreOffice and Blender.

Prints the peak resident size in each fifth of the run. Other arguments go to `merit generate`.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import psutil


def resident_mb(process: psutil.Process) -> float:
    return sum(one.memory_info().rss for one in (process, *process.children(recursive=True))) / 2**20


def main() -> None:
    command = [sys.executable, "-m", "merit", "generate", *sys.argv[1:], "--json"]
    run, samples = psutil.Popen(command, stdout=subprocess.PIPE), []
    while run.poll() is None:
        with suppress(psutil.Error):  # a process may end between two looks
            samples.append((run.memory_info().rss / 2**20, max(map(resident_mb, run.children()), default=0)))
        time.sleep(1)
    summary = json.load(run.stdout)
    parent, worker = np.array([fifth.max(0) for fifth in np.array_split(np.array(samples), 5)]).round().T
    figures = {key: summary[key] for key in ("pages", "photos", "failed", "seconds")}
    print(json.dumps(figures | {"parent_mb": parent.tolist(), "worker_mb": worker.tolist()}, indent=2))


if __name__ == "__main__":
    main()
