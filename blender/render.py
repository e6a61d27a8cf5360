"""Take a run's photos with this Blender: `blender -b -P blender/render.py -- RUN [options of merit render]`.

Blender's own Python lacks merit's libraries, so this hands the run to `merit render`, which starts this
same Blender for its scenes.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import bpy


def find_merit() -> str | None:
    """In the checkout's .venv, in the environment that this file is installed in, or on PATH."""
    parents = Path(__file__).resolve().parents
    installed = parents[2].name == "merit" and parents[1].name == "shipped"
    for root in parents[3:7] if installed else [parents[1] / ".venv"]:
        if found := shutil.which(
            "merit", path=os.pathsep.join(str(root / name) for name in ("bin", "Scripts"))
        ):
            return found
    return shutil.which("merit")


def main() -> int:
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    if not arguments:
        print("usage: blender -b -P blender/render.py -- RUN [options of merit render]", file=sys.stderr)
        return 2
    merit = find_merit()
    if not merit:
        print("merit is not installed: set it up as its README says, or put it on PATH", file=sys.stderr)
        return 127
    own = ["--blender", bpy.app.binary_path] if bpy.app.binary_path else []
    command = [merit, "render", *own, *arguments]
    sys.stdout.flush()
    if os.name == "posix":  # becoming merit passes on its exit status, and every signal to it
        os.execv(merit, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
