"""Photos a second for each engine on each device of this machine.

A first photo compiles what has to be compiled, and is timed apart. The rate is then that of `merit render`
on printed pages, with a worker on each core, start-up included. Scans, which no engine draws, are left out.
"""

import argparse
import json
import tempfile
from pathlib import Path

import merit
from merit.capacity import cores

PHOTOS_A_CORE = {"split": 32, "cycles": 1, "eevee": 1}
PHOTOS_A_CORE_ON_GPU = 32


def measure(engine: str, device: str, width: int, scratch: Path) -> str:
    count = cores() * (PHOTOS_A_CORE[engine] if device == "cpu" else PHOTOS_A_CORE_ON_GPU)
    photos = {"engine": engine, "size": [width, width * 4 // 3], "style": ["natural", "studio", "warm"]}
    transcripts = {"schools": ["harrowgate"], "students": count + 1}
    requirements, run = scratch / "wanted.json", scratch / f"{engine}-{device}"
    requirements.write_text(json.dumps({"photos": photos, "transcripts": transcripts}))
    try:
        first = merit.generate(requirements, run, limit=1, device=device)
        merit.generate(requirements, run, digital_only=True)
        rest = merit.render(run, device=device)
    except merit.MeritError as error:
        return str(error)
    return (
        f"{rest.photos / rest.seconds:7.3f} photos/s  ({rest.photos} photos, {rest.failed} failed; "
        f"first one {first.seconds:.0f} s)  {', '.join(rest.devices)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--engine", action="append", choices=list(PHOTOS_A_CORE))
    parser.add_argument("--device", action="append", help="by default cpu and gpu")
    parser.add_argument("--width", type=int, default=1440)
    arguments = parser.parse_args()
    print(f"{cores()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        for engine in arguments.engine or PHOTOS_A_CORE:
            for device in arguments.device or ("cpu", "gpu"):
                print(
                    f"{engine:7}{device:7}{measure(engine, device, arguments.width, Path(scratch))}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
