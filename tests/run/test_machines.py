"""Machines unlike ours, through stand-ins for what sets them apart."""

import errno
import fcntl
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import merit
from merit import MeritError, resources
from merit.digital.docx.office import find_office
from merit.photo.render import programs

DEPENDENCIES = [
    Requirement(line)
    for line in tomllib.loads((resources.ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
]


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_shards_and_exports_keep_nfs_rules_for_locks(project, monkeypatch):
    real = fcntl.flock

    def as_on_nfs(file, mode):
        access = fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE
        if access == (os.O_WRONLY if mode & fcntl.LOCK_SH else os.O_RDONLY):
            raise OSError(errno.EBADF, "Bad file descriptor")
        real(file, mode)

    monkeypatch.setattr(fcntl, "flock", as_on_nfs)
    assert project.fill(shard=(0, 4)).made == 2
    assert merit.export(project.run, "funsd", project.folder / "out").counts


def test_without_locks_only_shards_are_refused(project, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    assert project.fill(limit=1).made == 1
    with pytest.raises(MeritError, match="shards need file locks"):
        project.fill(shard=(0, 2))


def test_libreoffices_own_python_works_through_its_variables(project):
    program, hidden = project.folder / "program", project.folder / "bundled"
    script(program / "soffice", f'exec {find_office()} "$@"')
    script(hidden / "uno.py", "").write_text(
        "import sys; sys.path.append('/usr/lib/python3/dist-packages')\n"
        "exec(open('/usr/lib/python3/dist-packages/uno.py').read())"
    )
    script(
        program / "python", f'PYTHONPATH={hidden}${{PYTHONPATH:+:$PYTHONPATH}} exec /usr/bin/python3 -S "$@"'
    )
    run = project.start("--digital-only", "--limit", "1", MERIT_SOFFICE=str(program / "soffice"))
    assert "1 made" in run.communicate()[0]


def test_doctor_and_generate_agree_on_a_blender_that_is_too_old(project):
    hello = json.dumps({"version": [4, 0, 2], "gpus": [], "worlds": ""})
    old = str(script(project.folder / "blender", f"echo '{hello}' > /dev/fd/$MERIT_REPLIES; sleep 60"))
    blender = merit.doctor(old)[-1]
    assert not blender.ok and "4.0.2 is too old" in blender.detail and "install-blender" in blender.remedy
    with pytest.raises(MeritError, match=r"4\.0\.2 is too old"):
        project.fill(digital_only=False, blender=old)
    assert not project.run.exists()


def test_windows_is_pointed_to_wsl(tmp_path):
    code = (
        "import sys, merit.cli, merit.api, merit.run.doctor; sys.modules['fcntl'] = None;"
        "sys.platform = 'win32'; merit.cli.main(sys.argv[1:])"
    )
    for command in (["generate", "quickstart", "-o", tmp_path / "run"], ["doctor"]):
        done = subprocess.run([sys.executable, "-c", code, *command], capture_output=True, text=True)
        assert done.returncode == 2 and "WSL" in done.stderr and "Traceback" not in done.stderr
    sources = Path(merit.__file__).parent.rglob("*.py")
    assert not [path for path in sources if "\nimport fcntl" in path.read_text()]


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", {"bpy"}),
        ("linux", "x86_64", "3.12", {"uv"}),
        ("linux", "aarch64", "3.11", set()),
        ("linux", "aarch64", "3.13", set()),
        ("darwin", "arm64", "3.13", {"bpy"}),
    ],
)
def test_bpy_is_required_only_where_it_has_a_wheel(system, machine, python, wanted):
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    required = {one.name for one in DEPENDENCIES if one.marker and one.marker.evaluate(there)}
    assert required & {"bpy", "uv"} == wanted


def test_arm_linux_is_told_what_it_can_do(monkeypatch):
    monkeypatch.setattr(programs.platform, "machine", lambda: "aarch64")
    with pytest.raises(MeritError, match=r"no bpy wheel for Linux on aarch64.*--digital-only"):
        merit.install_blender()


def test_the_lower_bounds_are_the_versions_that_ci_installs():
    pins = dict(line.split("==") for line in (resources.ROOT / "constraints/lowest.txt").read_text().split())
    for one in DEPENDENCIES:
        for bound in (spec.version for spec in one.specifier if spec.operator == ">=" and not one.marker):
            assert Requirement(f"x=={bound}.*").specifier.contains(pins[one.name]), one
