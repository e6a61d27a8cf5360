"""The manual's links lead somewhere, and its tutorial runs."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from merit import resources

PAGES = [*resources.ROOT.glob("*.md"), *resources.ROOT.glob("docs/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, file, anchor))
    assert not broken


def test_the_tutorial_runs(tmp_path):
    text = (resources.ROOT / "docs/tutorial.md").read_text().partition("## Next")[0]
    path, printed = f"{Path(sys.executable).parent}:{os.environ['PATH']}", ""
    env = os.environ | {"PATH": path, "HF_HOME": str(tmp_path)}
    (tmp_path / "docs").symlink_to(resources.ROOT / "docs")
    if not find_spec("torch"):
        text = text.partition("## 5.")[0]
    text = re.sub(r"--minutes \d+", "--steps 25", re.sub(r"--count \d+", "--count 5", text))
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL):
        command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        printed += done.stdout
    assert "Fernhollow" in printed
    assert "## 5." not in text or re.search(r"^kitchen +(yes|no)$", printed, re.MULTILINE)
