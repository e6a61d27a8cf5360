"""Each export format against generating the same pages, as whole commands on the same cores.

`dewarp` takes photos alone, so it is timed on a small run of photos with maps, against making those.
A ratio below 1 means that the export is the quicker. Exits with 1 if one is not.
"""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

from merit.blueprint.planner import load_plan
from merit.capacity import cores
from merit.exports.formats import FORMATS

_PHOTOS = (
    "transcripts: {students: %d, schools: [harrowgate]}\nphotos: {dense: [uv, backward, mask]}"  # a page each
)


def timed(*arguments: object) -> tuple[dict[str, float], Any]:
    """A command's seconds, and its result. CPU time counts its workers, LibreOffice and Blender too."""
    os.sync()  # or one command pays for the writes of the last
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        command = psutil.Popen([sys.executable, "-m", "merit", *map(str, arguments), "--json"], stdout=output)
        cpu_s: dict[int, float] = {}
        peak = 0
        while True:
            try:
                for process in (command, *command.children(recursive=True)):
                    cpu_s[process.pid] = sum(process.cpu_times()[:2])
                peak = max(peak, command.memory_info().rss)
                code = command.wait(0.1)
                break
            except (psutil.TimeoutExpired, psutil.NoSuchProcess):
                continue
        seconds = time.perf_counter() - started
        if code:
            raise subprocess.CalledProcessError(code, list(map(str, arguments)))
        output.seek(0)
        return {"s": seconds, "cpu_s": sum(cpu_s.values()), "main_mb": peak / 1e6}, json.load(output)


def against(generation: dict[str, float], run: Path, format: str) -> dict[str, float]:
    output = run.with_name("export")
    cost, _ = timed("export", run, "--format", format, "-o", output)
    shutil.rmtree(output)
    return cost | {"ratio": cost["s"] / generation["s"], "cpu_ratio": cost["cpu_s"] / generation["cpu_s"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", default="merit-paper", help="requirements or a shipped name")
    parser.add_argument("--pages", type=int, default=2000, help="about this many digital pages")
    parser.add_argument("--photos", type=int, default=20, help="for dewarp")
    arguments = parser.parse_args()
    templates = load_plan(arguments.source, limit=1).header.templates.values()
    limit = math.ceil(arguments.pages / sum(template.pages for template in templates))
    with tempfile.TemporaryDirectory() as scratch:
        pages, photos, wanted = (Path(scratch) / name for name in ("pages", "photos", "photos.yaml"))
        wanted.write_text(_PHOTOS % arguments.photos)
        printing, printed = timed(
            "generate", arguments.source, "-o", pages, "--digital-only", "--limit", limit
        )
        shooting, shot = timed("generate", wanted, "-o", photos)
        figures = {"generate pages": printing, "generate photos": shooting}
        for format in FORMATS:
            run, generation = (photos, shooting) if format == "dewarp" else (pages, printing)
            figures[format] = against(generation, run, format)
    rounded = {name: {key: round(value, 2) for key, value in one.items()} for name, one in figures.items()}
    print(
        json.dumps(
            {"cores": cores(), "pages": printed["pages"], "photos": shot["photos"]} | rounded, indent=2
        )
    )
    sys.exit(any(one.get("ratio", 0) > 1 for one in figures.values()))


if __name__ == "__main__":
    main()
