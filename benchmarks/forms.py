"""Digital pages of one form, as a Word template and as a PDF, typed and by hand.

The form is a page of 32 captions and values. Each figure is the CPU time of a whole command with one worker,
start-up and LibreOffice included, and all four use the same records.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import docx
import psutil
import yaml
from docx.shared import Mm
from faker import Faker

import merit

PROVIDERS = ("name", "street_address", "city", "postcode", "phone_number", "company", "iban", "license_plate")
FIELDS = [f"{provider}_{number}" for number in range(1, 5) for provider in PROVIDERS]


def make_forms(folder: Path) -> tuple[Path, Path]:
    """The PDF is the Word template printed empty, with its blanks found by merit."""
    word = docx.Document()
    table = word.add_table(len(FIELDS), 2, style="Table Grid")
    for row, field in zip(table.rows, FIELDS, strict=True):
        row.height, row.cells[0].text, row.cells[1].text = (
            Mm(6.5),
            field.replace("_", " "),
            f"{{{{ {field} }}}}",
        )
    word.save(folder / "word.docx")
    (folder / "empty.json").write_text(json.dumps(dict.fromkeys(FIELDS, "")))
    merit.fill(folder / "word.docx", folder / "empty.json", folder / "empty", digital_only=True, workers=1)
    pdf, settings = merit.new_template(folder / "pdf", form=next((folder / "empty").rglob("*.pdf")))
    assert [blank["field"] for blank in yaml.safe_load(settings.read_text())["blanks"]] == FIELDS
    return folder / "word.docx", pdf


def cpu_seconds(command: list[str]) -> float:
    """Sampled, as nobody waits for LibreOffice's own children."""
    spent, process = {}, psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            spent |= {
                one.pid: sum(one.cpu_times()[:2]) for one in (process, *process.children(recursive=True))
            }
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.05)
    assert process.returncode == 0
    return sum(spent.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    count, faker = parser.parse_args().count, Faker("en_GB")
    faker.seed_instance(0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        records = [
            {f: " ".join(faker.format(f.rpartition("_")[0]).split()) for f in FIELDS} for _ in range(count)
        ]
        (folder / "records.json").write_text(json.dumps(records))
        forms = make_forms(folder)
        for writing in ("typed", "hand"):
            each_ms = []
            for form in forms:
                files = [form, folder / "records.json", "-o", folder / f"{writing}{form.suffix}"]
                options = ["--writing", writing, "--digital-only", "--workers", "1"]
                spent = cpu_seconds([sys.executable, "-m", "merit", "fill", *map(os.fspath, files), *options])
                each_ms.append(1000 * spent / count)
            word, pdf = each_ms
            print(f"{writing}: Word {word:.0f} ms a page, PDF {pdf:.0f} ms, ratio {word / pdf:.1f}")


if __name__ == "__main__":
    main()
