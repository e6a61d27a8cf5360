import json
import os
import subprocess
import sys

import merit
from tests.documents import document


def run(*arguments, **env):
    command = [sys.executable, "-m", "merit", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | env)


def test_help_loads_no_heavy_library():
    loaded = run("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in loaded
    assert not {"numpy", "pydantic", "cv2", "torch"} & {line.split()[-1] for line in loaded.splitlines()}


def test_every_verb_can_be_imported():
    assert all(callable(getattr(merit, name)) for name in merit.__all__ if name != "bench")
    assert callable(merit.bench.score)


def test_bad_input_gives_one_message_and_status_2(tmp_path):
    done = run("generate", "quickstrat", "-o", tmp_path / "run")
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "did you mean 'quickstart'?" in done.stderr


def test_a_failed_document_is_named_and_gives_status_1(tmp_path):
    document("{{ name }}").save(tmp_path / "t.docx")
    (tmp_path / "r.jsonl").write_text('{"name": "Ada"}\n{"nmae": "Bo"}\n')
    done = run(
        "fill", tmp_path / "t.docx", tmp_path / "r.jsonl", "-o", tmp_path / "run", "--digital-only", "--json"
    )
    assert done.returncode == 1
    assert "failed: t_000001:" in done.stderr
    assert json.loads(done.stdout)["made"] == 1


def test_doctor_starts_each_tool_and_says_what_installs_a_missing_one():
    assert run("doctor").returncode == 0
    done = run("doctor", "--json", MERIT_SOFFICE="/nowhere/soffice")
    (missing,) = (finding for finding in json.loads(done.stdout) if not finding["ok"])
    assert (done.returncode, missing["name"]) == (1, "LibreOffice")
    assert "libreoffice-writer" in missing["remedy"]


def test_a_run_has_the_fixed_layout_and_its_images_say_that_they_are_synthetic(small_run):
    for stage, suffix in (("digital", "png"), ("photo", "jpg")):
        (image,) = small_run.glob(f"{stage}/valdelaguna/*/images/valdelaguna_000001_2.{suffix}")
        assert (image.parents[1] / "annotations" / f"{image.stem}.json").exists()
        assert b"Synthetic document" in image.read_bytes()[:2000]
        assert list(small_run.glob(f"evidence/{stage}/*/*/*.jpg"))
    assert len(list(small_run.glob("digital/*/*/pdf/*.pdf"))) == 4
    assert (small_run / "contact-sheet.jpg").exists()
