"""Finding Blender, and talking to its long-lived process."""

import importlib.util
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import orjson

from merit import resources
from merit.errors import MeritError, ToolError
from merit.photo.own_files import own_files
from merit.processes import Child, timeout_s
from merit.scenes import PhotoOptions

OLDEST = (4, 2)


def find_blender(blender: str | None = None) -> list[str]:
    """The command that runs the scene process: a program that was named, the wheel, or one on PATH."""
    script, named = str(resources.BLENDER / "serve.py"), blender or os.environ.get("MERIT_BLENDER")
    if not named and importlib.util.find_spec("bpy"):
        return [sys.executable, script]
    program = shutil.which(str(Path(named).expanduser()) if named else "blender")
    if program:
        return [
            program,
            "--background",
            "--factory-startup",
            "-noaudio",
            "--python-exit-code",
            "1",
            "--python",
            script,
        ]
    if named:
        raise MeritError(f"{named}: no such Blender program")
    raise MeritError(
        "Blender is missing: on Python 3.11 or 3.13 run `pip install bpy`; otherwise install Blender "
        "4.2 or newer and put it on PATH or name it in MERIT_BLENDER"
    )


class Blender:
    """Starts in the background. After a crash or a hang, the next request starts a fresh one."""

    def __init__(self, command: list[str], device: str, worker: int, threads: int) -> None:
        self._command = command
        self._start = {"device": device, "worker": worker, "threads": threads}
        self._scratch = tempfile.TemporaryDirectory(prefix="merit-blender-")
        self.folder = Path(self._scratch.name)
        self._launch()

    def _launch(self) -> None:
        self._hello: dict[str, Any] = {}
        self._waiting = False
        self.child = Child(
            "Blender", self._command, {"OPENBLAS_NUM_THREADS": "1", "TMPDIR": str(self.folder)}
        )
        self.child.send(orjson.dumps(self._start))

    def hello(self) -> dict[str, Any]:
        """Wait until it is ready, and give its version, its device and the folder of its HDRIs."""
        if self.child.closed or self._waiting:  # an answer that nobody read would be taken for the next
            self.child.close()
            self._launch()
        self._hello = self._hello or orjson.loads(self.child.receive(timeout_s()))
        if tuple(self._hello["version"]) < OLDEST:
            version = ".".join(map(str, self._hello["version"]))
            raise MeritError(f"{self._command[0]}: Blender {version} is too old; merit needs 4.2 or newer")
        if self._hello["device"] is None:
            raise MeritError(
                f"device '{self._start['device']}' was asked for, but Blender finds no such GPU; "
                "use device 'auto' or 'cpu'"
            )
        return self._hello

    def ask(self, verb: str, arrays: dict[str, Any], extra_s: float = 0, **settings: Any) -> dict[str, Any]:
        import numpy as np  # a run's parent process only looks for Blender, and should start quickly

        self.hello()
        file = self.folder / "arrays.npz"
        np.savez(file, **arrays)
        self._waiting = True
        self.child.send(orjson.dumps({"verb": verb, "file": str(file), "settings": settings}))
        reply = orjson.loads(self.child.receive(timeout_s() + extra_s))
        self._waiting = False
        if "unreadable" in reply:
            raise MeritError(f"{settings['path']}: {reply['unreadable']}")
        try:
            with np.load(file) as answer:
                return dict(answer)
        except (OSError, ValueError) as error:
            raise ToolError(f"Blender's answer cannot be read: {error}") from error

    def close(self) -> None:
        self.child.close()
        self._scratch.cleanup()


def check_device(options: PhotoOptions, blender: str | None = None) -> None:
    """Raise MeritError if Blender is missing, the user's assets are, or a GPU was asked for and is absent."""
    command = find_blender(blender)
    own_files(options)
    if options.device not in ("auto", "cpu"):
        process = Blender(command, options.device, 0, 1)
        try:
            process.hello()
        finally:
            process.close()
