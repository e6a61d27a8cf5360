"""Whatever dies or hangs, the same command ends with what an unbroken run gives, and leaves no process."""

import resource
import signal

import pytest


def finishes_whole(project, unbroken):
    project.wait_for(lambda: not project.processes())
    assert project.fill(digital_only=False).ok
    assert {name: data for name, data in project.files().items() if name != "blueprint.jsonl"} == unbroken


@pytest.mark.parametrize("victim", ["merit.run.worker", "soffice", "serve.py"])
def test_a_killed_part_is_replaced(project, unbroken, victim):
    run = project.start("--workers", "1")
    project.wait_for_first("photo")
    project.processes(victim)[0].kill()
    assert "8 made" in run.communicate()[0]
    finishes_whole(project, unbroken)


@pytest.mark.parametrize("victim", ["soffice", "serve.py"])
def test_a_hung_tool_is_replaced(project, unbroken, victim):
    run = project.start("--workers", "1", MERIT_TIMEOUT="8")
    project.wait_for_first("photo")
    project.processes(victim)[0].suspend()
    assert "8 made" in run.communicate()[0]
    finishes_whole(project, unbroken)


@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130), (signal.SIGTERM, 130)]
)
def test_a_stopped_run_resumes(project, unbroken, sent, status):
    run = project.start("--workers", "1")
    project.wait_for_first("digital")
    run.send_signal(sent)
    assert "Traceback" not in run.communicate()[1]
    assert run.returncode == status
    assert len(project.files()) < len(unbroken)
    finishes_whole(project, unbroken)


def test_a_write_that_fails_stops_the_run_and_counts_for_nothing(project, unbroken):
    run = project.start("--workers", "1")
    project.wait_for_first("photo")
    project.processes("merit.run.worker")[0].rlimit(
        resource.RLIMIT_FSIZE, (2000, 2000)
    )  # as a full disk would
    assert "File too large; nothing finished is lost" in run.communicate()[1]
    assert run.returncode == 2
    finishes_whole(project, unbroken)
