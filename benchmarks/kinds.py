"""Each shipped kind and each way in and out, by command and by Python, at one size and at ten times that.

Seconds are of the whole command, or of a new interpreter. `each` is what one more page takes.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pymupdf
import yaml
from commands import MERIT, timed

from merit import resources
from merit.exports.formats import FORMATS

KINDS = ["quickstart", "invoices", "commercial-invoices", "payslips", "receipts", "statements", "cards"]
KINDS += ["claim-forms", "articles"]


def sized(kind, documents):
    """The shipped requirements, for about this many documents."""
    wanted = yaml.safe_load((resources.REQUIREMENTS / f"{kind}.yaml").read_text())
    if block := wanted.get("transcripts"):
        for school in block["schools"]:
            school["students"] = max(1, documents // len(block["schools"]))
    elif block := wanted.get("invoices"):
        block["layouts"] = max(1, documents // block.get("invoices", 1))
    for one in (templates := wanted.get("documents", {}).get("templates", [])):
        key, each = ("layouts", one.get("count", 1)) if "layouts" in one else ("count", 1)
        one[key] = max(1, documents // len(templates) // each)
    Path("wanted.yaml").write_text(yaml.safe_dump(wanted))
    return "wanted.yaml"


def form(path):
    page = pymupdf.open().new_page()
    for row, name in enumerate(["name", "street", "city", "phone", "email", "company", "date", "amount"]):
        page.insert_text((60, 114 + 40 * row), f"{name.title()}:")
        widget = pymupdf.Widget()
        widget.field_name, widget.field_type = name, pymupdf.PDF_WIDGET_TYPE_TEXT
        widget.rect = pymupdf.Rect(150, 100 + 40 * row, 500, 122 + 40 * row)
        page.add_widget(widget)
    page.parent.save(path)


def both(command, verb, keep=None):
    """Seconds by command and by verb, and the pages of a run that was made."""
    seconds = []
    for words in ([sys.executable, "-c", f"import merit; merit.{verb}"], [*MERIT, *command.split()]):
        shutil.rmtree("out", ignore_errors=True)
        seconds.append(timed(words)["s"])
    pages = len(list(Path("out").glob("digital/*/*/images/*")))
    if keep:
        Path("out").rename(keep)
    return *reversed(seconds), pages


def show(name, small, large):
    each_ms = 1000 * (large[0] - small[0]) / (large[2] - small[2])
    figures = (f"{pages:5} pages {command:6.1f} s {verb:6.1f} s" for command, verb, pages in (small, large))
    print(f"{name:22}{'   '.join(figures)}   each {each_ms:4.0f} ms", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=8, help="in the small runs")
    small = parser.parse_args().documents
    sizes = small, 10 * small
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for kind in KINDS:
            call = "generate {0} -o out", "generate('{0}', 'out')"
            runs = [both(*(text.format(sized(kind, n)) for text in call), f"{kind}-{n}") for n in sizes]
            show(kind, *runs)
        form("form.pdf")
        show(
            "fill, a PDF form",
            *(
                both(f"fill form.pdf --count {n} -o out", f"fill('form.pdf', None, 'out', count={n})")
                for n in sizes
            ),
        )
        for n in sizes:
            Path(f"pdfs-{n}").mkdir()
            for pdf in Path(f"invoices-{n}").glob("digital/*/*/pdf/*.pdf"):
                shutil.copy(pdf, f"pdfs-{n}")
        show(
            "photograph",
            *(both(f"photograph pdfs-{n} -o out", f"photograph('pdfs-{n}', 'out')") for n in sizes),
        )
        calls = {"verify": ("verify {}", "verify('{}')")}
        calls |= {
            f"export {f}": (f"export {{}} -f {f} -o out", f"export('{{}}', '{f}', 'out')") for f in FORMATS
        }
        del calls["export dewarp"]  # it needs dense maps; exports.py times it
        for name, call in calls.items():
            times = (both(*(text.format(f"invoices-{n}") for text in call))[:2] for n in sizes)
            counts = (len(list(Path(f"invoices-{n}").glob("digital/*/*/images/*"))) for n in sizes)
            show(name, *((*seconds, count) for seconds, count in zip(times, counts, strict=True)))


if __name__ == "__main__":
    main()
