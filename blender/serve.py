"""The scene process: answers merit's requests, one JSON line each, until its pipe closes.

Arrays travel in .npz files named by the request. Nothing here knows of pages or labels.
"""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent))

import threads

with threads.counted_as(int(os.environ.get("MERIT_THREADS", 0))):
    import bpy

    bpy.ops.wm.read_factory_settings(use_empty=True)

import cloth
import devices
import numpy as np
import own_files
from meshes import Arrays
from stage import Stage


def main() -> None:
    with (
        os.fdopen(int(os.environ["MERIT_REQUESTS"])) as requests,
        os.fdopen(int(os.environ["MERIT_REPLIES"]), "w", buffering=1) as replies,
    ):
        start = json.loads(requests.readline())
        stage, gpus = Stage(start["threads"]), []
        if start["device"] != "cpu":
            eevee = start["engine"] == "eevee"
            gpus = devices.opengl_gpus() if eevee else devices.choose(start["device"], start["gpu"])
        if gpus:
            stage.use_gpu()
        worlds = bpy.utils.system_resource("DATAFILES", path="studiolights/world")
        print(json.dumps({"version": bpy.app.version, "gpus": gpus, "worlds": worlds}), file=replies)
        verbs: dict[str, Callable[..., Arrays]] = {
            "render": stage.render,
            "warm_up": stage.warm_up,
            "drape": cloth.drape,
            "read_hdri": own_files.read_hdri,
            "read_prop": own_files.read_prop,
        }
        for line in requests:
            request = json.loads(line)
            verb, settings = request["verb"], request["settings"]
            with np.load(request["file"]) as given:
                arrays = dict(given)
            try:
                np.savez(request["answer"], **verbs[verb](arrays, **settings))
                device = gpus[start["gpu"]].name if gpus else "CPU"
                eevee = settings.get("engine") == "eevee"
                print(json.dumps({"device": devices.opengl_name() if eevee else device}), file=replies)
            except own_files.UnreadableError as error:
                print(json.dumps({"unreadable": str(error)}), file=replies)


if __name__ == "__main__":
    try:
        main()
    except BaseException:
        sys.excepthook(*sys.exc_info())
        sys.stderr.flush()
        os._exit(1)
    os._exit(0)  # bpy can hang in an orderly exit
