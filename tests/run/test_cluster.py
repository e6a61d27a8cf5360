import importlib.util
import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("ray"), reason="the extra `ray` is not installed"
)


@pytest.fixture
def cluster(project, monkeypatch):
    """Two nodes of one CPU each, on loopback. Ray would swap 127.0.0.1 for the machine's own address."""
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", os.urandom(16).hex())
    with socket.socket() as probe:
        probe.bind(("127.0.0.2", 0))
        port = probe.getsockname()[1]
    env = {"RAY_USAGE_STATS_ENABLED": "0", "TEST_MARK": project.mark}
    start = [Path(sys.executable).with_name("ray"), "start", "--num-cpus=1"]
    start += ["--object-store-memory=100000000", "--disable-usage-stats"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as short:  # Ray's sockets need a short path
        # Without this file Ray asks the clouds' metadata services where it runs, even with statistics off.
        Path(short, "ray_bootstrap_config.yaml").write_text("max_workers: 0")
        env |= {
            "HOME": short,
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
        }
        head = [
            "--head",
            "--node-ip-address=127.0.0.2",
            f"--port={port}",
            "--include-dashboard=false",
            f"--temp-dir={short}",
        ]
        for node, options in (
            ("head", head),
            ("second", ["--node-ip-address=127.0.0.3", f"--address=127.0.0.2:{port}"]),
        ):
            subprocess.run(
                [*start, *options], env=os.environ | env | {"NODE": node}, check=True, capture_output=True
            )
        yield f"127.0.0.2:{port}"


def test_two_nodes_give_a_local_runs_output_though_one_is_killed(project, cluster, unbroken):
    def on_second(part=""):
        found = []
        for process in project.processes(part):
            with suppress(psutil.NoSuchProcess):  # it ended after it was listed
                if process.environ().get("NODE") == "second":
                    found.append(process)
        return found

    run = project.start("--ray", cluster, "--json")
    project.wait_for(lambda: on_second("merit.run.worker") or run.poll() is not None)
    project.wait_for_first("digital")
    for process in on_second():
        with suppress(psutil.NoSuchProcess):
            process.kill()
    output, errors = run.communicate()
    assert run.returncode == 0, errors
    assert json.loads(output)["workers"] == 2
    assert {name: data for name, data in project.files().items() if name != "blueprint.jsonl"} == unbroken
    project.wait_for(lambda: not project.processes("merit.run.worker") + project.processes("soffice"))


def test_an_actor_that_cannot_start_says_why(project, cluster):
    code = (
        "import sys, merit.cli, merit.run.cluster as cluster\n"
        "class Broken:\n"
        "    def __init__(self, job): raise ImportError('this node lacks a library')\n"
        "    def greet(self): pass\n"
        "    def close(self): pass\n"
        "cluster._RayWorker = Broken\n"
        "merit.cli.main(sys.argv[1:])"
    )
    command = ["fill", project.docx, project.records, "-o", project.run, "--digital-only", "--ray", cluster]
    done = subprocess.run([sys.executable, "-c", code, *command], capture_output=True, text=True, timeout=300)
    assert done.returncode == 2 and "this node lacks a library" in done.stderr
