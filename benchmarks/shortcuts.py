"""Two ways to spare LibreOffice's work, against converting each document by itself.

`joined` converts a template's documents as the sections of one, and cuts the PDF apart. `edited` keeps one
document open and sets only the values that differ; it takes documents that print the same fields. Each gets
its processor time as a share of the plain way's, and the number of documents whose pixels stay the same.
"""

import argparse
import copy
import json
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import psutil
import pymupdf
from lxml import etree

from merit.blueprint.planner import load_plan
from merit.digital.docx import office as module
from merit.digital.docx.fill import Form
from merit.digital.docx.office import Office, find_uno_python
from merit.digital.docx.wordml import VAL, W

# Run by LibreOffice's Python, on the pipe of an Office.
EDITOR = """
import json, sys
sys.path.insert(0, sys.argv[1])
from office_bridge import connect, properties, uno
desktop = connect(sys.argv[2]).createInstance("com.sun.star.frame.Desktop")
url = uno.systemPathToFileUrl(sys.argv[3])
document = desktop.loadComponentFromURL(url + "/first.docx", "_blank", 0, properties(Hidden=True))
print(flush=True)
for number, changes in enumerate(json.loads(input())):
    document.lockControllers()
    for name, text in changes.items():
        if document.Bookmarks.hasByName(name):
            document.Bookmarks.getByName(name).Anchor.setString(text)
    document.unlockControllers()
    document.storeToURL(f"{url}/{number}.pdf", properties(FilterName="writer_pdf_Export"))
print(flush=True)
input()
document.close(True)
"""


def cpu_s():
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(True))


def pixels(pdf):
    return [page.get_pixmap(dpi=200).digest for page in pymupdf.open(stream=pdf)]


def joined(office, filled, page_counts):
    whole, part = filled[0], next(iter(filled[0].roots))
    original = whole.roots[part]
    whole.roots[part] = copy.deepcopy(original)
    body = whole.roots[part][-1]
    for marked in filled[1:]:
        if body[-2].tag != W + "p" or body[-2].find(W + "pPr") is None:
            body[-1].addprevious(etree.fromstring(f'<p xmlns="{W[1:-1]}"><pPr/></p>'))
        body[-2].find(W + "pPr").append(body[-1])
        body.extend(copy.deepcopy(marked.roots[part][-1]))
        etree.SubElement(body[-1], W + "pgNumType", {W + "start": "1"})
    pdf, pdfs = pymupdf.open(stream=office.convert(whole.docx())), []
    whole.roots[part] = original
    for first, end in pairwise(accumulate(page_counts, initial=0)):
        (own := pymupdf.open()).insert_pdf(pdf, from_page=first, to_page=end - 1)
        pdfs.append(own.tobytes())
    return pdfs


def edited(filled, folder):
    """The PDFs of all but the first document, and the time that they took."""
    first = filled[0]
    numbers = {stretch: number for number, stretch in enumerate(first.prints)}
    names = {f"{marker:06X}": numbers.get(ink.stretch) for marker, ink in first.inks.items()}
    for colour in [colour for root in first.roots.values() for colour in root.iter(W + "color")]:
        if (number := names.get(colour.get(VAL))) is not None:
            run = colour.getparent().getparent()
            run.addprevious(
                etree.Element(W + "bookmarkStart", {W + "id": str(number), W + "name": f"v{number}"})
            )
            run.addnext(etree.Element(W + "bookmarkEnd", {W + "id": str(number)}))
    (folder / "first.docx").write_bytes(first.docx())
    changes = [
        {
            f"v{n}": new.text
            for n, (old, new) in enumerate(zip(a.prints, b.prints, strict=True))
            if old.text != new.text
        }
        for a, b in pairwise(filled)
    ]
    words = (word for child in psutil.Process().children() for word in child.cmdline())
    pipe = next(word for word in words if word.startswith("merit-"))
    command = [*find_uno_python(), "-c", EDITOR, Path(module.__file__).parent, pipe, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as editor:
        editor.stdout.readline()
        started = cpu_s()
        print(json.dumps(changes), file=editor.stdin, flush=True)
        editor.stdout.readline()
        seconds = cpu_s() - started
        editor.communicate("\n")
    return [(folder / f"{number}.pdf").read_bytes() for number in range(len(changes))], seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", default="merit-paper")
    parser.add_argument("--documents", type=int, default=8, help="per template")
    options = parser.parse_args()
    plan, totals = load_plan(options.source, limit=options.documents), defaultdict(Counter)
    remove_sockets, module._remove_sockets = (
        module._remove_sockets,
        lambda pid: None,
    )  # the editor connects too
    with Office() as office, tempfile.TemporaryDirectory() as scratch:
        for name, documents in groupby(plan.documents(), lambda document: document.template):
            form = Form(plan.header.templates[name], 200, office)
            filled = [form.fill(document.values) for document in documents]
            office.convert(filled[0].docx())
            started = cpu_s()
            plain = [office.convert(marked.docx()) for marked in filled]
            each_s, truths = (cpu_s() - started) / len(filled), list(map(pixels, plain))

            started = cpu_s()
            results = {"joined": (joined(office, filled, list(map(len, truths))), cpu_s() - started, truths)}
            fields = [[stretch.field for stretch in marked.prints] for marked in filled]
            alike = [at for at, own in enumerate(fields) if own == max(fields, key=fields.count)]
            if len(alike) > 1:
                results["edited"] = (
                    *edited([filled[at] for at in alike], Path(scratch)),
                    [truths[at] for at in alike[1:]],
                )
            for way, (pdfs, seconds, wanted) in results.items():
                same = sum(pixels(pdf) == truth for pdf, truth in zip(pdfs, wanted, strict=True))
                totals[way].update(
                    documents=len(pdfs), same=same, seconds=seconds, plain_s=each_s * len(pdfs)
                )
            totals["plain"].update(documents=len(filled), same=len(filled), seconds=each_s, plain_s=each_s)
        remove_sockets(office._pid)
    for way, total in totals.items():
        share = total["seconds"] / total["plain_s"]
        print(f"{way:8}{total['documents']:5} documents, {total['same']:5} the same, {share:.2f} of the time")


if __name__ == "__main__":
    main()
