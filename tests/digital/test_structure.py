"""Reading order, regions and tables."""

import io
import shutil
import subprocess

import cv2
import numpy as np
import pymupdf
import pytest
from docx.enum.section import WD_SECTION
from docx.shared import Mm, Pt

import merit
from merit.digital.docx.formulas import latex_of
from merit.digital.pdf.raster import rasterise
from merit.run.folder import Run
from tests.audit.planting import edited
from tests.documents import document, equation, table, text_box, xml
from tests.pdfs import SCALE, page_of, read, words

PROSE = "The committee met in the morning and went through the accounts of the past year with some care. "


def outline(annotation):
    """Each region's type, with `?` where it is not known, and its text."""
    return [
        (region["type"] + "?" * ("type_known" in region), text_of(annotation, region))
        for region in annotation["regions"]
    ]


def text_of(annotation, holder):
    return " ".join(annotation["form"][number]["text"] for number in holder["entities"])


def cells_of(annotation):
    (region,) = (region for region in annotation["regions"] if region["type"] == "table")
    keys = "row", "column", "rows", "columns", "header"
    return [(*(cell[key] for key in keys), text_of(annotation, cell)) for cell in region["cells"]]


def test_styles_give_regions_their_types_in_the_order_of_the_document(print_docx):
    made = document()
    made.sections[0].footer.paragraphs[0].text = "Foot"
    made.sections[0].header.paragraphs[0].text = "Head"
    styled = {"Minutes": "Title", "Money": "Heading 2", "By {{ a }} today": None, "One": "List Number"}
    for text, style in (styled | {"Inner": "List Bullet 2"}).items():
        made.add_paragraph(text, style)
    made.add_picture(io.BytesIO(page_of("Chart").get_pixmap().tobytes()), Mm(40))
    made.add_paragraph("Figure 1", "Caption")
    half = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    made.add_paragraph()._p.append(equation(half))
    text_box(made, ["Aside"], at_mm=(120, 200))
    annotation = print_docx(made, {"a": "Ada"}).pages[0].annotation
    assert outline(annotation) == [
        *[("page_header", "Head"), ("title", "Minutes"), ("text", "Aside"), ("section_header", "Money")],
        *[("text", "By Ada today"), ("list_item", "1. One"), ("list_item", "• Inner"), ("picture", "")],
        *[("caption", "Figure 1"), ("formula", "1 2"), ("page_footer", "Foot")],
    ]
    assert [region.get("level") for region in annotation["regions"][3:7]] == [2, None, 1, 2]
    assert annotation["regions"][9]["latex"] == r"\frac{1}{2}"
    assert [n for region in annotation["regions"] for n in region["entities"]] == list(
        range(len(annotation["form"]))
    )


def test_a_large_plain_paragraph_is_not_guessed_to_be_a_heading(print_docx):
    made = document("Minutes", PROSE)
    made.paragraphs[0].runs[0].font.size = Pt(20)
    assert [kind for kind, _ in outline(print_docx(made, {}).pages[0].annotation)] == ["text?", "text"]


def test_a_value_runs_down_one_column_and_then_the_next(print_docx):
    made, value = document("{{ long }}"), " ".join(f"word{number}" for number in range(60))
    made.sections[0]._sectPr.append(xml("cols", attributes='w:num="2" w:space="300"'))
    made.sections[0]._sectPr.remove(made.sections[0]._sectPr.xpath("w:cols")[0])
    made.add_section(WD_SECTION.CONTINUOUS)
    annotation = print_docx(made, {"long": value}).pages[0].annotation
    first, second = annotation["regions"]
    assert " ".join(words(annotation)) == value and second["continued"] and first["box"][2] < second["box"][0]
    assert [entity["wrap"][1] for entity in annotation["form"]] == list(range(len(annotation["form"])))


def test_a_line_of_mixed_directions_follows_its_paragraph(print_docx):
    printed = print_docx(document("Name: {{ a }} Room: {{ b }}"), {"a": "سعاد بنت محمد الكاتب", "b": 4})
    assert " ".join(words(printed.pages[0].annotation)) == "Name: سعاد بنت محمد الكاتب Room: 4"


def ruled_table(made, style="Table Grid"):
    grid = table(made, [["Item", "Cost", ""], ["Tea {{ a }}", "", "4"], ["", "7", "two\nlines"]], style)
    grid.cell(0, 1).merge(grid.cell(0, 2))
    grid.cell(1, 0).merge(grid.cell(2, 0))
    grid.rows[0]._tr.get_or_add_trPr().append(xml("tblHeader"))
    return grid


CELLS = [(0, 0, 1, 1, True, "Item"), (0, 1, 1, 2, True, "Cost"), (1, 0, 2, 1, False, "Tea hot")]
CELLS += [
    (1, 1, 1, 1, False, ""),
    (1, 2, 1, 1, False, "4"),
    (2, 1, 1, 1, False, "7"),
    (2, 2, 1, 1, False, "two lines"),
]


def rule_offsets_px(image, cell):
    """From each side of the cell to the middle of the ink that lies along it."""
    left, top, right, bottom = cell["box"]
    ink, offsets = 255.0 - image[..., 1], []
    for side, (x, y) in enumerate(cell["quad"]):
        at = round(x if side % 2 else y)
        across = (
            ink[top + 9 : bottom - 9, at - 6 : at + 6].min(0)
            if side % 2
            else ink[at - 6 : at + 6, left + 9 : right - 9].min(1)
        )
        offsets.append(
            abs(np.average(np.arange(at - 6, at + 6) + 0.5, weights=across) - (x if side % 2 else y))
        )
    return offsets


@pytest.mark.parametrize("eighths", [4, 18])
def test_cells_have_their_spans_and_lie_on_their_rules(print_docx, eighths):
    made = document()
    sides = "top", "left", "bottom", "right", "insideH", "insideV"
    borders = "".join(f'<w:{side} w:val="single" w:sz="{eighths}"/>' for side in sides)
    ruled_table(made)._tbl.tblPr.append(xml("tblBorders", borders))
    page = print_docx(made, {"a": "hot"}).pages[0]
    assert cells_of(page.annotation) == CELLS
    assert (
        max(max(rule_offsets_px(page.image, cell)) for cell in page.annotation["regions"][0]["cells"]) < 0.6
    )


@pytest.mark.parametrize(
    "style", ["Table Grid", "Medium Shading 1 Accent 1", "Dark List Accent 2", "Normal Table"]
)
def test_finding_cells_leaves_the_page_as_it_is(print_docx, office, style):
    made, saved = document(), io.BytesIO()
    ruled_table(made, style).cell(1, 0).text = "Tea"
    made.styles["Normal"].font.name = "Carlito"
    made.element.insert(0, xml("background", attributes='w:color="FFEECC"'))
    made.settings.element.append(xml("displayBackgroundShape"))
    made.save(saved)
    page = print_docx(made, {}).pages[0]
    plain = rasterise(pymupdf.open(stream=office.convert(saved.getvalue()))[0], SCALE)
    assert len(cells_of(page.annotation)) == len(CELLS)
    assert (np.abs(page.image.astype(int) - plain).max(2) > 2).mean() < 1e-5


def test_a_table_runs_on_over_pages_under_its_header(print_docx):
    made = document()
    grid = table(
        made, [["No.", "Sum"], ["{%tr for r in rows %}", ""], ["{{ r }}", "x"], ["{%tr endfor %}", ""]]
    )
    grid.rows[0]._tr.get_or_add_trPr().append(xml("tblHeader"))
    first, second = (page.annotation for page in print_docx(made, {"rows": list(range(60))}).pages)
    assert "continued" not in first["regions"][0] and second["regions"][0]["continued"]
    assert cells_of(second)[0] == (0, 0, 1, 1, True, "No.")
    assert [cell[-1] for page in (first, second) for cell in cells_of(page)[2::2]] == list(
        map(str, range(60))
    )


def test_a_table_that_only_places_blocks_is_none(print_docx):
    made = document()
    placing = table(made, [["From\nAda", ""]], "Normal Table")
    placing.cell(0, 0).add_paragraph("Leeds")
    summary = placing.cell(0, 1).add_table(2, 2)
    summary.style = "Table Grid"
    for cell, text in zip(summary._cells, ["Net", "5", "Tax", "1"], strict=True):
        cell.text = text
    found = outline(print_docx(made, {}).pages[0].annotation)
    assert found == [("text", "From Ada"), ("text", "Leeds"), ("table", "Net 5 Tax 1")]


def run(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("markup", "latex"),
    [
        (f"<m:sSup><m:e>{run('πr')}</m:e><m:sup>{run('2')}</m:sup></m:sSup>", r"{\pi r}^{2}"),
        (f"<m:rad><m:deg>{run('3')}</m:deg><m:e>{run('x≤5%')}</m:e></m:rad>", r"\sqrt[3]{x\leq 5\%}"),
        (
            f'<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>{run("i")}</m:sub><m:sup/>'
            f"<m:e><m:d><m:e>{run('a')}</m:e></m:d></m:e></m:nary>",
            r"\sum_{i} \left(a\right)",
        ),
        (f"<m:func><m:fName>{run('sin')}</m:fName><m:e>{run('x')}</m:e></m:func>", r"\sin x"),
        (
            f"<m:func><m:fName>{run('argmax')}</m:fName><m:e>{run('f')}</m:e></m:func>",
            r"\operatorname{argmax} f",
        ),
        (
            f"<m:m><m:mr><m:e>{run('a')}</m:e><m:e>{run('b')}</m:e></m:mr></m:m>",
            r"\begin{matrix}a & b\end{matrix}",
        ),
    ],
)
def test_equations_as_latex(markup, latex):
    assert latex_of(equation(markup)) == latex


def test_a_pdfs_columns_are_read_in_turn_however_they_were_drawn(tmp_path):
    page = page_of(size=(595, 420))
    page.insert_text((150, 70), "A title that runs across both columns", fontsize=16)
    for row in range(5):
        for x, side in ((40, "left"), (310, "right")):
            page.insert_text(
                (x, 110 + 14 * row), f"{side}{row} is a full line of running text in its own column"
            )
    for row, (key, value) in enumerate([("Number:", "A-17"), ("Date:", "2 May"), ("Clerk:", "Ada")]):
        page.insert_text((40, 250 + 14 * row), key)
        page.insert_text((140, 250 + 14 * row), value)
    annotation = read(page, tmp_path)
    starts = [entity["words"][0]["text"] for entity in annotation["form"]]
    assert starts == [
        "A",
        *(f"{side}{n}" for side in ("left", "right") for n in range(5)),
        *("Number:", "A-17", "Date:", "2", "Clerk:", "Ada"),
    ]
    assert [(kind, len(text.split())) for kind, text in outline(annotation)[:3]] == [
        ("text?", 7),
        ("text?", 60),
        ("text?", 60),
    ]


def converted(made, folder, tagged):
    """By LibreOffice's own command line, as a user would."""
    made.save(folder / "made.docx")
    options = f'pdf:writer_pdf_Export:{{"UseTaggedPDF":{{"type":"boolean","value":"{str(tagged).lower()}"}}}}'
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", options, "made.docx"], cwd=folder, check=True
    )
    return pymupdf.open(folder / "made.pdf")[0]


@pytest.mark.parametrize("tagged", [False, True])
def test_a_pdfs_tags_give_types_and_its_rules_give_cells(tmp_path, tagged):
    made = document()
    made.add_heading("Money", 2)
    made.add_paragraph(PROSE * 2)
    made.add_paragraph("One", "List Bullet")
    ruled_table(made).cell(1, 0).text = "Tea hot"
    pages = read(converted(made, tmp_path, tagged), tmp_path, None)
    annotation = pages[0].annotation
    kinds = ["section_header", "text", "list_item"] if tagged else ["text?"] * 3
    assert [kind for kind, _ in outline(annotation)] == [*kinds, "table"]
    assert [cell[:4] + cell[5:] for cell in cells_of(annotation)] == [cell[:4] + cell[5:] for cell in CELLS]
    assert max(max(rule_offsets_px(pages[0].image, cell)) for cell in annotation["regions"][3]["cells"]) <= 1


def test_regions_follow_the_paper_into_the_photo(small_run):
    photos = [sample.annotation() for sample in Run.open(small_run).samples("photo")]
    cells = [
        (photo, cell) for photo in photos for region in photo["regions"] for cell in region.get("cells", ())
    ]
    assert len(cells) > 100 and all(photo["ignore"] for photo in photos[:1])
    for photo, cell in cells:
        for word in (word for number in cell["entities"] for word in photo["form"][number]["words"]):
            middle = np.mean(word["quad"], 0).tolist()
            assert cv2.pointPolygonTest(np.float32(cell["quad"]), middle, measureDist=True) > 0


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("homeless", "is in 0 regions"),
        ("box", "is not that of its words"),
        ("span", "two cells cover"),
        ("cell", "lies outside row"),
        ("order", "not those of the flat page"),
    ],
)
def test_verify_audits_regions(small_run, tmp_path, fault, message):
    folder = shutil.copytree(small_run, tmp_path / "run")
    with edited(next(Run.open(folder).samples("photo" if fault == "order" else "digital"))) as page:
        regions = page["regions"]
        text = next(region for region in regions if region["type"] == "text")
        cells = max((region.get("cells", []) for region in regions), key=len)
        if fault == "homeless":
            text["entities"].pop()
        elif fault == "box":
            text["box"][3] += 20
        elif fault == "span":
            cells[0]["rows"] += 1
        elif fault == "cell":
            cells[0]["entities"], cells[-1]["entities"] = cells[-1]["entities"], cells[0]["entities"]
        else:
            page["regions"] = [region | {"id": number} for number, region in enumerate(reversed(regions))]
    assert any(message in found.message for found in merit.verify(folder, workers=1).faults)
