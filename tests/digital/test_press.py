import http.server
import re
import threading
import zipfile

import numpy as np
import pymupdf
import pytest
from docx.shared import Mm, RGBColor
from docxtpl import DocxTemplate
from PIL import Image

from merit.digital.docx import package
from merit.errors import DocumentError, MeritError
from merit.template import MarkSettings
from tests.documents import NAMESPACES, document, entities, pairs, table, text_box, xml


def raster(pdf):
    pixmap = pymupdf.open(stream=pdf)[0].get_pixmap(dpi=200)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, 3)


def test_the_page_equals_a_plain_conversion_and_no_marker_survives(print_docx, office, tmp_path):
    made = document("{{ v }}", "{{ v }}", "plain")
    made.paragraphs[0].runs[0].font.color.rgb = RGBColor(200, 30, 90)
    made.paragraphs[1].runs[0].underline = True
    made.add_heading("{{ v }}")
    made.add_paragraph("{{ v }}", style="List Number")
    table(made, [["{{ v }}", "b"]] * 4, style="Medium Shading 2 Accent 1")  # white in some cells only
    dark = table(made, [["{{ v }}"]]).cell(0, 0)  # automatic colour turns white on it
    dark._tc.get_or_add_tcPr().append(xml("shd", attributes='w:val="clear" w:fill="101030"'))
    text_box(made, ["{{ v }}"], at_mm=(40, 220), fill="202020")
    printed = print_docx(made, {"v": "Value"})

    plain = DocxTemplate(tmp_path / "form.docx")
    plain.render({"v": "Value"})
    plain.save(tmp_path / "plain.docx")
    expected = raster(office.convert((tmp_path / "plain.docx").read_bytes()))
    assert np.abs(printed.pages[0].image.astype(int) - expected).max() <= 1
    assert np.array_equal(raster(printed.pdf), printed.pages[0].image)
    kept = pymupdf.open(stream=printed.pdf)
    streams = b"".join(kept.xref_stream(x) or b"" for x in range(1, kept.xref_length()))
    assert re.search(rb" rg\b", streams)
    assert not re.search(rb"0\.4(19|2)\d* 0\.11\d* [\d.]+ (rg|RG)", streams)  # the markers' red and green


@pytest.mark.parametrize("channels", [3, 4])
def test_pictures_print_as_in_a_plain_conversion(print_docx, office, tmp_path, channels):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (40, 50, channels), np.uint8)).save(
        tmp_path / "a.png"
    )
    made = document()
    made.add_picture(str(tmp_path / "a.png"), width=Mm(15))
    image = print_docx(made, {}).pages[0].image
    expected = raster(office.convert((tmp_path / "form.docx").read_bytes()))
    assert expected.min() < 60
    assert np.abs(image.astype(int) - expected).max() <= 4  # LibreOffice rounds colours under transparency


def test_the_same_values_give_the_same_bytes(print_docx):
    first, second = (print_docx(document("{{ v }}"), {"v": "again"}) for _ in range(2))
    assert first.pdf == second.pdf
    assert b"Date" not in first.pdf


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (
            "{% if a %}x{% endif %} y {% endif %}",
            MeritError,
            r"form\.docx: \{% endif %\} in the body, at .*y",
        ),
        ("{{ a b }}", MeritError, r"\{\{ a b \}\} in the body"),
        ("Dear {{ name", MeritError, r"\{\{ name in the body is not closed"),
        ("{% for x in rows %}", MeritError, "endfor"),
        ("{{ nmae }}", DocumentError, r"\{\{ nmae \}\}.*no field 'nmae'; did you mean 'name'"),
        (
            "{% for r in rows %}{{ r.prise }}{% endfor %}",
            DocumentError,
            "'rows.0.prise'; did you mean 'price'",
        ),
        ("{{ rows }}", DocumentError, "several values"),
        ("{{ name.__class__.__mro__ }}", DocumentError, "unsafe"),
        ("{{ cycler.__init__.__globals__ }}", DocumentError, "unsafe"),
        ("{{ 9 ** (9 ** 9) }}", DocumentError, "too large"),
        (
            "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
            DocumentError,
            "limit",
        ),
    ],
)
def test_a_bad_tag_is_named(print_docx, text, error, message):
    with pytest.raises(error, match=message):
        print_docx(document("before {{ name }}", text), {"name": "Ada", "rows": [{"price": 1}]})


def test_links_are_not_followed(print_docx, tmp_path):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_OPTIONS = do_PROPFIND = do_GET

    Image.new("RGB", (20, 20), "red").save(tmp_path / "private.png")
    (tmp_path / "private.txt").write_text("private words")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        made = document("text")
        for target in (f"http://127.0.0.1:{server.server_port}/a.png", (tmp_path / "private.png").as_uri()):
            blip = made.add_picture(str(tmp_path / "private.png"), width=Mm(20))._inline.xpath(".//a:blip")[0]
            (embed,) = blip.attrib
            del blip.attrib[embed]
            kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/image"
            blip.set(embed.replace("embed", "link"), made.part.relate_to(target, kind, is_external=True))
        for instruction in (f"INCLUDETEXT {tmp_path / 'private.txt'}", "DATE"):
            stored = "<w:r><w:t>stored</w:t></w:r>"
            made.add_paragraph()._p.append(xml("fldSimple", stored, f'w:instr="{instruction}"'))
        printed = print_docx(made, {})
        server.shutdown()
    assert asked == []
    assert not (printed.pages[0].image == (255, 0, 0)).all(axis=2).any()
    assert [text for text, _ in pairs(printed) if "Picture" not in text] == ["text", "stored", "stored"]


def test_tracked_changes_are_accepted(print_docx):
    made = document("Kept ")
    author = 'w:id="1" w:author="a"'
    made.paragraphs[0]._p.append(xml("del", "<w:r><w:delText>gone</w:delText></w:r>", author))
    made.paragraphs[0]._p.append(xml("ins", "<w:r><w:t>{{ v }}</w:t></w:r>", author))
    assert pairs(print_docx(made, {"v": "new"})) == [("Kept", None), ("new", "v")]


def test_office_fonts_are_substituted_and_recorded(print_docx):
    made = document("a", "b")
    made.paragraphs[1].runs[0].font.name = "Aptos Serif"
    fonts = print_docx(made, {}).pages[0].annotation["page"]["fonts"]
    assert [name.removesuffix("-Regular") for name in fonts] == ["Caladea", "Carlito"]


def test_unusable_files_are_refused_by_name(tmp_path, monkeypatch):
    (tmp_path / "old.docx").write_bytes(b"\xd0\xcf\x11\xe0 a .doc")
    with pytest.raises(MeritError, match=r"old\.docx: not a readable \.docx"):
        package.read_package(tmp_path / "old.docx")
    with zipfile.ZipFile(tmp_path / "big.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {NAMESPACES}/>" + " " * (package.MAX_XML_MB << 20)
        )
    with pytest.raises(MeritError, match=r"big\.docx: .* limit of 32 MB"):
        package.read_package(tmp_path / "big.docx")


def test_marks_follow_their_heatmap_stay_on_the_page_and_only_darken(print_docx, tmp_path):
    Image.new("RGBA", (60, 30), (0, 0, 255, 255)).save(tmp_path / "ink.png")
    heatmap = np.zeros((100, 80), np.uint8)
    heatmap[:3, -3:] = 255
    Image.fromarray(heatmap).save(tmp_path / "map.png")
    ink = str(tmp_path / "ink.png")
    marks = [
        MarkSettings(image=ink, heatmap=str(tmp_path / "map.png"), turn_degrees=30),
        MarkSettings(kind="signature", image=ink, near="v", region_mm=(0, 0, 0, 0), width_mm=20),
        MarkSettings(image=ink, region_mm=(0, 0, 9, 9), pages=[2]),
    ]
    bare = print_docx(document("{{ v }}"), {"v": "Name"}).pages[0].image
    printed = print_docx(document("{{ v }}"), {"v": "Name"}, marks=marks)
    page = printed.pages[0]
    stamp, signature = page.annotation["marks"]
    assert stamp["box"][1] < 5 and page.image.shape[1] - 5 < stamp["box"][2] <= page.image.shape[1]
    centre = np.reshape(entities(printed)[0]["box"], (2, 2)).mean(axis=0)
    assert np.abs(np.mean(signature["quad"], axis=0) - centre).max() < 1
    assert (page.image <= bare).all()
    changed = (page.image != bare).any(axis=2)
    for left, top, right, bottom in (stamp["box"], signature["box"]):
        inside = changed[top:bottom, left:right]
        assert inside[:2].any() and inside[-2:].any() and inside[:, :2].any() and inside[:, -2:].any()
        inside[:] = False
    assert not changed.any()


def test_numbers_in_text_are_computed_with_as_numbers(print_docx):
    values = {"count": "3", "price": "1.50"}
    printed = print_docx(
        document("{{ count * 2 }}", "{{ count * price }}", "{{ price + 1 }}", "{{ price }}"), values
    )
    assert [text for text, _ in pairs(printed)] == ["6", "4.5", "2.5", "1.50"]
    with pytest.raises(DocumentError, match="numbers in text"):
        print_docx(document("{{ count + price }}"), values)
