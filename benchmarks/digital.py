"""Digital pages a second: merit against the naive recipe, on the same documents and the same cores.

The naive recipe fills with docxtpl, starts one `soffice` for each document, rasterises with pdf2image,
takes words from pdfminer and saves with Pillow. It is spared stamps, labels and making its profiles.
merit's time is that of the whole command, start-up included. The naive recipe is timed before and after
it, since a shared machine's speed drifts.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from docxtpl import DocxTemplate
from pdf2image import convert_from_path
from pdfminer.high_level import extract_pages

from merit import resources
from merit.blueprint.planner import load_plan
from merit.capacity import cores
from merit.model import Document


def naive(template: Path, document: Document, scratch: Path) -> int:
    folder = scratch / str(os.getpid())
    folder.mkdir(exist_ok=True)
    filled = DocxTemplate(template)
    filled.render(document.values, autoescape=True)
    filled.save(folder / "filled.docx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "pdf",
        "--outdir",
        folder,
        folder / "filled.docx",
    ]
    subprocess.run(command, check=True, capture_output=True)
    pages = convert_from_path(folder / "filled.pdf", dpi=200)
    for image, layout in zip(pages, extract_pages(folder / "filled.pdf"), strict=True):
        image.save(folder / "page.png")
        boxes = [(box.get_text(), box.bbox) for box in layout if hasattr(box, "get_text")]
        (folder / "page.json").write_text(json.dumps(boxes))
    return len(pages)


def naive_rate(source: str, per_template: int, scratch: Path) -> float:
    plan = load_plan(source, limit=per_template)
    jobs = [(resources.locate(plan.header.templates[d.template].docx), d, scratch) for d in plan.documents()]
    with ProcessPoolExecutor(cores()) as pool:
        list(pool.map(naive, *zip(*jobs[:1] * cores(), strict=True)))  # makes the profiles
        started = time.perf_counter()
        pages = sum(pool.map(naive, *zip(*jobs, strict=True)))
        return pages / (time.perf_counter() - started)


def merit_rate(source: str, per_template: int, run: Path) -> tuple[float, int]:
    options = ["-o", str(run), "--limit", str(per_template), "--digital-only", "--json"]
    command = [sys.executable, "-m", "merit", "generate", source, *options]
    started = time.perf_counter()
    pages = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["pages"]
    return pages / (time.perf_counter() - started), pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", default="merit-paper", help="requirements or a shipped name")
    parser.add_argument("--documents", type=int, default=50, help="per template, for merit")
    parser.add_argument("--naive-documents", type=int, default=1, help="per template, each time")
    parser.add_argument("--keep", type=Path, help="a new folder for merit's run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        before = naive_rate(arguments.source, arguments.naive_documents, Path(scratch))
        run = arguments.keep or Path(scratch) / "run"
        fast, pages = merit_rate(arguments.source, arguments.documents, run)
        slow = (before + naive_rate(arguments.source, arguments.naive_documents, Path(scratch))) / 2
    figures = {"cores": cores(), "pages": pages, "naive_pages_per_s": slow, "merit_pages_per_s": fast}
    print(
        json.dumps(
            {key: round(value, 2) for key, value in (figures | {"ratio": fast / slow}).items()}, indent=2
        )
    )


if __name__ == "__main__":
    main()
