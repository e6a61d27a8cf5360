import json
import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import suppress

import psutil
import pytest
from docx.shared import Pt

import merit
from tests.documents import document


class Project:
    """A small template with records, and ways to run it and to watch the run."""

    def __init__(self, folder):
        self.folder, self.run, self.mark = folder, folder / "run", uuid.uuid4().hex
        self.docx, self.records, self.settings = folder / "t.docx", folder / "r.json", folder / "s.yaml"
        made = document("Dear {{ name }}, you owe {{ count * price }}.")
        made.styles["Normal"].font.size = Pt(48)  # readable in a tiny photo
        made.save(self.docx)
        self.settings.write_text(
            "pages: {dpi: 100}\nphotos: {size: [240, 320], style: studio, shape: curled}"
        )
        self.write(8)

    def write(self, count, **changed):
        records = [{"name": f"Name {n}", "count": n, "price": 3} for n in range(count)]
        self.records.write_text(json.dumps([records[0] | changed, *records[1:]]))

    def fill(self, run=None, **options):
        options = {"digital_only": True, "workers": 1, "settings": self.settings} | options
        return merit.fill(self.docx, self.records, run or self.run, **options)

    def start(self, *options, **env):
        command = ["fill", self.docx, self.records, "-o", self.run, "--settings", self.settings, *options]
        return subprocess.Popen(
            [sys.executable, "-m", "merit", *command],
            env=os.environ | {"TEST_MARK": self.mark} | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs ignore it
        )

    def processes(self, part=""):
        """Those that `start` has led to, whoever their parent is now."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("TEST_MARK") == self.mark and part in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)

    def wait_for_first(self, stage):
        self.wait_for(lambda: any(self.run.glob(f"{stage}/*/*/annotations/*.json")))

    def files(self, run=None):
        """All that must be the same in every run: everything but the pixels of photos, and how it grew."""
        root = run or self.run
        paths = [path for path in root.rglob("*") if path.is_file() and path.parent != root]
        paths += [root / "blueprint.jsonl", root / "labels.json"]
        files = {str(p.relative_to(root)): p.suffix == ".jpg" or p.read_bytes() for p in paths}
        return files | {"blueprint.jsonl": re.sub(rb'"growth":\[.*?\]', b"", files["blueprint.jsonl"])}


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path)
    yield made
    for process in made.processes():
        process.kill()


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory):
    """The files of that project's run, with photos, when nothing goes wrong."""
    made = Project(tmp_path_factory.mktemp("unbroken"))
    assert made.fill(digital_only=False).photos == 8
    return {name: data for name, data in made.files().items() if name != "blueprint.jsonl"}
