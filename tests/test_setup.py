"""setup.sh, with stand-ins for apt and for Python that log how they are called."""

import os
import shutil
import subprocess

import pytest

from merit import resources

PYTHON = """
echo "{name} $*" >> {log}
case "$*" in
    *base_prefix*) echo {name};;
    *"version_info < (3, 11)"*) exit {too_old};;
    "-m venv"*) for last; do :; done; mkdir -p $last/bin
        for tool in python uv merit; do cp --remove-destination {tools}/{name} $last/bin/$tool; done;;
    "venv "*) {tools}/new -m venv .venv;;
esac"""


@pytest.fixture
def set_up(tmp_path):
    clone, tools, log = tmp_path / "clone", tmp_path / "tools", tmp_path / "log"
    (clone / "assets").mkdir(parents=True)
    tools.mkdir()
    for name in ("setup.sh", "assets/debian-packages.txt"):
        shutil.copy(resources.ROOT / name, clone / name)
    scripts = {
        name: PYTHON.format(name=name, log=log, tools=tools, too_old=int(name == "old"))
        for name in ("python3", "new", "old")
    }
    scripts |= {
        "dpkg-query": "exit 1",
        "sudo": 'exec "$@"',
        "apt-get": f'echo "apt-get $*" >> {log}',
        "apt-cache": 'test $2 = fonts-oxygen && echo "Candidate: (none)" || echo "Candidate: 1.0"',
    }
    for name, text in scripts.items():
        (tools / name).write_text(f"#!/bin/sh\n{text}\n")
        (tools / name).chmod(0o755)

    def run(*extras, python=""):
        log.write_text("")
        env = {"PATH": f"{tools}:{os.defpath}", "PYTHON": python}
        subprocess.run([clone / "setup.sh", *extras], env=env, check=True, capture_output=True)
        return log.read_text()

    return run


def test_a_package_that_the_system_lacks_is_left_out(set_up):
    calls = set_up("bench")
    assert "fonts-cabin" in calls and "fonts-oxygen" not in calls


def test_python_is_heeded_when_the_environment_exists(set_up):
    assert "python3 install-blender --if-needed" in set_up()
    assert "-m venv" not in set_up()
    assert "new doctor" in set_up(python="new")
    assert "-m venv" not in set_up(python="new")


def test_uv_replaces_a_python_that_is_too_old(set_up):
    calls = set_up(python="old")
    assert "--python 3.11 .venv" in calls and "new doctor" in calls
