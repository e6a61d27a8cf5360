"""The real scene process with a pretended GPU. STAND_IN holds its faults, and the file that it logs to."""

import json
import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(sys.argv[-1]).parent))

import bpy
import devices
import serve
import stage

told = json.loads(os.environ["STAND_IN"])
log, cache = Path(told["log"]), Path(told["log"]).with_suffix(".kernels")
real_render, real_warm_up = stage.Stage.render, stage.Stage.warm_up


def note(event):
    with log.open("a") as file:
        print(event, os.getpid(), file=file)


def choose(wanted, number):
    note("probe")
    return [devices.Gpu("CUDA 0: Stand-in", "CUDA_Stand-in_0000:3b:00")]


def warm_up(self, arrays, *, engine):
    if not cache.exists():
        note("compile")
        deadline = time.monotonic() + told.get("compile_s", 0)
        while time.monotonic() < deadline:
            pass
        if told.get("fault") == "cannot compile":
            raise RuntimeError("no kernel for this card")
        cache.touch()
    answer = real_warm_up(self, arrays, engine=engine)
    self.warm = True
    return answer


def render(self, arrays, **settings):
    if getattr(self, "warm", False):
        assert bpy.context.scene.cycles.denoising_use_gpu
        note("render")
        if told.get("fault") == "out of memory":
            raise RuntimeError("System is out of GPU memory")
        time.sleep(1000 if told.get("fault") == "hangs" else told.get("render_s", 0))
    return real_render(self, arrays, **settings)


devices.choose, stage.Stage.warm_up, stage.Stage.render = choose, warm_up, render
try:
    serve.main()
except RuntimeError as error:
    print(error, file=sys.stderr, flush=True)
os._exit(0)
