"""Wall seconds of commands and of their Python verbs, on small and large inputs, and the first photo's wait.

A verb is timed in a new interpreter, from its first import. `--students` sizes the large blueprint.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MERIT = [sys.executable, "-m", "merit"]


def timed(command: list[str]) -> dict[str, float]:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return {"s": round(time.perf_counter() - started, 2), "peak_mb": round(usage.ru_maxrss / 1024)}


def first_photo_s(run: Path, **env: str) -> float:
    started = time.perf_counter()
    command = [*MERIT, "generate", "quickstart", "-o", str(run)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | env) as process:
        while not any(run.glob("photo/*/*/annotations/*.json")) and process.poll() is None:
            time.sleep(0.05)
        waited = time.perf_counter() - started
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return round(waited, 1)


def both_ways(command: str, verb: str) -> dict[str, float]:
    """`{}` in either stands for an output of its own."""
    by_verb = [sys.executable, "-c", f"import merit; merit.{verb.replace('{}', 'out-verb')}"]
    seconds = {"command": timed([*MERIT, *command.replace("{}", "out-command").split()])["s"]}
    seconds["verb"] = timed(by_verb)["s"]
    subprocess.run(["rm", "-rf", "out-verb", "out-command"], check=True)
    return seconds


def blueprint(students: int) -> dict[str, float]:
    Path("many.yaml").write_text(
        f"transcripts: {{schools: [harrowgate, valdelaguna], students: {students // 2}}}"
    )
    cost = timed([*MERIT, "blueprint", "many.yaml", "-o", "many.jsonl"])
    Path("many.jsonl").unlink()
    return cost | {"students_per_s": round(students / cost["s"])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1_000_000)
    parser.add_argument("--records", type=int, default=200, help="for the large `fill`")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        empty = {"NUMBA_CACHE_DIR": f"{scratch}/numba", "XDG_CACHE_HOME": f"{scratch}/cache"}
        figures: dict[str, object] = {
            "help_s": min(timed([*MERIT, "--help"])["s"] for _ in range(5)),
            "first_photo_s": {"first use": first_photo_s(Path("cold"), **empty)}
            | {"later": first_photo_s(Path("small"), **empty)},
            "blueprint": {count: blueprint(count) for count in (10_000, arguments.students)},
        }
        timed([*MERIT, "template", "new", "note"])
        records = json.loads(Path("note/records.json").read_bytes())
        Path("many.json").write_text(json.dumps(records * (arguments.records // len(records))))
        timed([*MERIT, "fill", "note", "many.json", "-o", "large", "--digital-only"])
        figures["template check"] = both_ways("template check note", "check_template('note')")
        figures["template preview"] = both_ways("template preview note", "preview_template('note')")
        for size, path in (("small", "note/records.json"), ("large", "many.json")):
            figures[f"fill, {size}"] = both_ways(
                f"fill note {path} -o {{}} --digital-only",
                f"fill('note', '{path}', '{{}}', digital_only=True)",
            )
            for name in ("verify", "report", "metrics"):
                figures[f"{name}, {size}"] = both_ways(f"{name} {size}", f"{name}('{size}')")
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
