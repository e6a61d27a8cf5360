"""Compare merit's words with pdftotext's and with Tesseract's, on other people's PDFs and Word files.

    python benchmarks/labels.py FOLDER... [--pages 200] [--seed 0] [-o labels]

Pages are drawn in turn from each folder that holds such files. Every disagreement goes onto a sheet, to be
looked at: the crop, then merit's text, then the other tool's.
"""

import argparse
import csv
import io
import os
import random
import subprocess
import tempfile
import unicodedata
from collections import Counter, defaultdict
from itertools import islice, zip_longest
from pathlib import Path

import pymupdf
from lxml import etree
from PIL import Image, ImageDraw, ImageFont

from merit.digital.docx.office import Office
from merit.digital.existing import read_existing
from merit.digital.press import Press
from merit.errors import MeritError
from merit.geometry import area_of, padded, shared
from merit.images import encode_png
from merit.model import Document
from merit.template import PageSettings, Template

DPI = 200
SURE = 90  # Tesseract's confidence, below which its word says nothing
SHEET = 5, 30  # crops across and down


def chosen_pages(folders, count, seed):
    rng, groups = random.Random(seed), defaultdict(list)
    for path in sorted(path for folder in folders for path in folder.rglob("*") if path.is_file()):
        if path.suffix == ".docx":
            groups[path.parent].append((path, None))
        elif path.suffix == ".pdf":
            groups[path.parent] += [(path, number) for number in range(pymupdf.open(path).page_count)]
    rounds = zip_longest(*(rng.sample(group, len(group)) for group in groups.values()))
    return list(islice((page for turn in rounds for page in turn if page), count))


def labelled(path, number, scratch, office):
    """Pages, each with its number in the PDF that is left at `scratch`."""
    settings, document = PageSettings(dpi=DPI), Document("a", "a", 0, {}, source={"pdf": str(scratch)})
    if number is None:
        printed = Press(Template(name="a", docx=str(path)), settings, office).print(document, 0)
        scratch.write_bytes(printed.pdf)
        return list(enumerate(printed.pages))
    with pymupdf.open(path) as pdf:
        pdf.select([number])
        pdf.save(scratch)
    return [(0, read_existing(Template(name="a", kind="pdf"), document, settings).pages[0])]


def poppler_words(pdf, number):
    command = ["pdftotext", "-bbox", "-cropbox", "-r", str(DPI), "-f", str(number + 1), "-l", str(number + 1)]
    html = subprocess.run([*command, pdf, "-"], capture_output=True, check=True).stdout
    words = etree.fromstring(html, etree.XMLParser(recover=True)).iter("{*}word")
    return [(w.text or "", [float(w.get(side)) for side in ("xMin", "yMin", "xMax", "yMax")]) for w in words]


def tesseract_words(image):
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    command = ["tesseract", "-", "-", "tsv"]
    done = subprocess.run(
        command, input=encode_png(image, DPI), capture_output=True, check=True, env=one_thread
    )
    for row in csv.DictReader(io.StringIO(done.stdout.decode()), delimiter="\t", quoting=csv.QUOTE_NONE):
        left, top, width, height = (int(row[key]) for key in ("left", "top", "width", "height"))
        if float(row["conf"]) >= SURE and len(latin(row["text"] or "")) > 1:
            yield row["text"], [left, top, left + width, top + height]


def plain(text):
    return "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c)[0] not in "CZ")


def latin(text):
    """What an English model can be asked for."""
    return "".join(c for c in plain(text).lower() if c.isascii() and c.isalnum())


def meet(a, b):
    a, b = padded(a, 1), padded(b, 1)  # an accent has no width
    return area_of(shared(a, b)) > 0.3 * min(area_of(a), area_of(b))


def disagreements(annotation, theirs, spelt, both_ways):
    """Each as a kind, a box and both texts. The tools may part words differently."""
    ours = [(word["text"], word["box"]) for entity in annotation["form"] for word in entity["words"]]
    for text, box in theirs:
        own = [word for word, other in ours if meet(box, other)]
        if not own:
            ignored = any(meet(box, area["box"]) for area in annotation["ignore"])
            yield "ignored" if ignored else "only theirs", box, "", text
        elif (both_ways and Counter(spelt(text)) - Counter(spelt("".join(own)))) or (
            not both_ways and spelt(text) not in spelt("".join(own)) and all(map(_is_latin, own))
        ):
            yield "other text", box, " ".join(own), text
    for text, box in ours if both_ways else ():
        if not any(meet(box, other) for _, other in theirs):
            yield "only ours", box, text, ""


def _is_latin(text):
    return all(c < "\u0370" or not c.isalpha() for c in text)


def draw_sheets(crops, stem):
    font, (across, down) = ImageFont.truetype("DejaVuSans.ttf", 15), SHEET
    for first in range(0, len(crops), across * down):
        sheet = Image.new("RGB", (400 * across, 64 * down), "white")
        for place, (crop, caption) in enumerate(crops[first : first + across * down]):
            x, y = 400 * (place % across), 64 * (place // across)
            crop.thumbnail((390, 42))
            sheet.paste(crop, (x, y))
            ImageDraw.Draw(sheet).text((x, y + 42), caption[:46], "blue", font)
        sheet.save(f"{stem}-{first // (across * down)}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-o", "--output", type=Path, default=Path("labels"))
    options = parser.parse_args()
    options.output.mkdir(exist_ok=True)
    counts, crops = Counter(), defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as folder,
        Office() as office,
        (options.output / "pages.txt").open("w") as log,
    ):
        for serial, (path, number) in enumerate(chosen_pages(options.folders, options.pages, options.seed)):
            print(serial, path, number, file=log, flush=True)
            try:
                pages = labelled(path, number, scratch := Path(folder, "page.pdf"), office)
            except MeritError as error:
                counts["refused"] += 1
                print(f"{path}, page {(number or 0) + 1}: {str(error).removeprefix(f'{scratch}: ')}")
                continue
            for at, page in pages:
                image, annotation = page.image, page.annotation
                counts.update(pages=1, words=sum(len(entity["words"]) for entity in annotation["form"]))
                counts.update(f"hidden: {word['reason']}" for word in annotation["hidden"])
                for tool, theirs in (
                    ("pdftotext", poppler_words(scratch, at)),
                    ("tesseract", list(tesseract_words(image))),
                ):
                    counts[f"{tool}: words"] += len(theirs)
                    exact = tool == "pdftotext"
                    for kind, box, own, other in disagreements(
                        annotation, theirs, plain if exact else latin, exact
                    ):
                        counts[f"{tool}: {kind}"] += 1
                        crop = Image.fromarray(image).crop([round(side) for side in padded(box, 6)])
                        crops[f"{tool} {kind}"].append((crop, f"{serial}: {own} | {other}"))
    for name, own in crops.items():
        draw_sheets(own, options.output / name.replace(" ", "-"))
    for name, count in sorted(counts.items()):
        print(f"{name:32}{count:8,}")


if __name__ == "__main__":
    main()
