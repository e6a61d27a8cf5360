"""What a run does with a GPU, tested with a stand-in that renders on the CPU."""

import json
import os
import sys
from pathlib import Path

import cv2
import pytest

import merit

GPU = "CUDA 0: Stand-in"


@pytest.fixture
def machine(project):
    """Starts runs of `cycles` on a machine with the stand-in, and gives the processes behind each event."""
    folder, log = project.folder, project.folder / "log"
    for name, script in {
        "blender": f'exec {sys.executable} {Path(__file__).with_name("stand_in_blender.py")} "$@"',
        "nvidia-smi": 'echo "00000000:1A:00.0, 80000"; echo "00000000:3B:00.0, $FREE_MB"',
    }.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    log.touch()
    project.settings.write_text(
        "photos: {size: [128, 170], style: studio, shape: curled, engine: cycles, samples: 2}"
    )

    class Machine:
        def start(self, *options, free_mb=4000, **told):
            return project.start(
                *options,
                "--json",
                MERIT_BLENDER=str(folder / "blender"),
                MERIT_TIMEOUT="8",
                XDG_CACHE_HOME=str(folder / "cache"),
                PATH=f"{folder}:{os.environ['PATH']}",
                FREE_MB=str(free_mb),
                STAND_IN=json.dumps(told | {"log": str(log)}),
            )

        def finish(self, run):
            output, errors = run.communicate()
            assert run.returncode == 0, errors
            return json.loads(output), errors

        def run(self, *options, **told):
            return self.finish(self.start(*options, **told))

        def did(self, event):
            return [line.split()[1] for line in log.read_text().splitlines() if line.startswith(event)]

    return Machine()


def test_the_default_engine_leaves_the_gpu_alone(project, machine):
    project.settings.write_text("photos: {size: [128, 170], style: studio}")
    summary, _ = machine.run("--limit", "2")
    assert (summary["devices"], machine.did("probe")) == (["CPU"], [])


def test_one_process_compiles_past_the_deadline_while_the_cpu_makes_photos(project, machine):
    project.write(2000)
    runs = [machine.start("--workers", "1", "--shard", f"{n}/2", compile_s=14) for n in range(2)]
    project.wait_for(lambda: machine.did("render"))
    made_meanwhile = len(list(project.run.glob("photo/*/*/annotations/*.json")))
    for run in runs:
        run.terminate()
    assert all("compiling for the GPU" in run.communicate()[1] for run in runs)
    assert len(machine.did("compile")) == 1
    assert made_meanwhile >= 2 and not (project.run / "failures").exists()
    project.wait_for(lambda: not project.processes())


def test_a_demanded_gpu_is_waited_for_fits_its_memory_and_draws_what_the_cpu_does(project, machine):
    summary, errors = machine.run("--workers", "4", "--device", "gpu", compile_s=10, render_s=2, free_mb=7000)
    assert (summary["devices"], summary["made"]) == ([GPU], 8)
    assert "Photos wait" in errors and len(machine.did("compile")) == 1
    assert len(set(machine.did("render"))) == 2
    assert project.fill(project.folder / "cpu", digital_only=False, device="cpu").devices == ["CPU"]
    for photo in project.run.glob("photo/*/*/images/*.jpg"):  # a GPU's Blender keeps data between renders
        twin = project.folder / "cpu" / photo.relative_to(project.run)
        assert cv2.PSNR(cv2.imread(str(photo)), cv2.imread(str(twin))) > 45


@pytest.mark.parametrize("fault", ["cannot compile", "out of memory", "hangs"])
def test_a_gpu_that_fails_costs_no_document(machine, fault):
    summary, _ = machine.run("--workers", "1", "--limit", "1" if fault == "hangs" else "5", fault=fault)
    assert (summary["failed"], summary["devices"]) == (0, ["CPU"])
    assert machine.did("compile" if fault == "cannot compile" else "render")


def test_a_gpu_without_room_is_named_and_a_demanded_one_that_fails_is_an_error(project, machine):
    summary, _ = machine.run("--limit", "1", free_mb=500)
    assert "no GPU has 3.0 GB of memory free" in summary["warnings"][0]
    run = machine.start("--device", "gpu", "--workers", "1", "--limit", "2", fault="out of memory")
    assert "out of GPU memory" in run.communicate()[1] and run.returncode


def test_the_summary_names_eevees_renderer_and_the_run_its_programs(project):
    project.settings.write_text(
        "photos: {size: [128, 128], style: studio, surface: plain, engine: eevee, samples: 1}"
    )
    (device,) = project.fill(digital_only=False, limit=1, device="cpu").devices
    assert device.startswith("OPENGL: llvmpipe")
    made_with = merit.Run.open(project.run).manifest()["made_with"]
    assert [entry.split()[0] for entry in made_with] == ["Blender", "LibreOffice", "merit"]
    assert all(entry.split()[1][0].isdigit() for entry in made_with)
