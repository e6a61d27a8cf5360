"""Templates saved as .odt, .doc and Strict Open XML."""

import http.server
import re
import threading
import zipfile

import numpy as np
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Mm
from PIL import Image, PngImagePlugin

import merit
from merit import MeritError
from merit.digital.docx.package import zip_parts
from tests.audit.planting import edited, entity_of
from tests.documents import document, pairs, table, text_box, xml

RECORD = {"name": "Orchard Ltd", "rows": [{"price": "1,50"}, {"price": "2"}]}
PRINTED = [("Head", None), ("Orchard Ltd", "name"), ("Dear Łucja", None), ("Orchard Ltd", "name")]
PRINTED += [("Orchard Ltd", "name"), ("3.0", "rows.0.price"), ("4", "rows.1.price")]


def letter():
    made = document("Dear Łucja {{ name }}")
    made.sections[0].header.paragraphs[0].text = "Head {{ name }}"
    table(made, [["{%tr for r in rows %}"], ["{{ r.price * 2 }}"], ["{%tr endfor %}"]])
    text_box(made, ["{{ name }}"], at_mm=(40, 120))
    return made


def saved_as(made, path, office):
    made.save(docx := path.with_name("source.docx"))
    path.write_bytes(office.resave(docx.read_bytes(), "docx", path.suffix[1:]))
    return path


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("suffix", ["odt", "doc"])
def test_a_converted_template_keeps_its_fields(print_docx, office, tmp_path, suffix):
    assert pairs(print_docx(saved_as(letter(), tmp_path / f"t.{suffix}", office), RECORD)) == PRINTED


def test_a_doc_in_requirements_resumes_and_verifies(office, tmp_path):
    (tmp_path / "note").mkdir()
    saved_as(document("Dear Orchard {{ name }}"), tmp_path / "note/template.doc", office)
    (tmp_path / "r.yaml").write_text(
        "documents: {templates: [{template: note, fields: {name: {faker: name}}}]}"
    )
    blueprint = merit.save_blueprint(tmp_path / "r.yaml", tmp_path / "b.jsonl", limit=2)
    for limit in (1, 2):
        assert (
            merit.generate(blueprint, tmp_path / "run", limit=limit, digital_only=True, workers=1).made == 1
        )
    audit = merit.verify(tmp_path / "run", workers=1)
    assert (audit.faults, audit.notes[1:]) == ([], [])
    with edited(next(merit.Run(tmp_path / "run").samples())) as page:
        entity = entity_of(page, "name")
        entity["label"] = "other"
        del entity["field"]
    assert "has no field" in merit.verify(tmp_path / "run", workers=1).faults[0].message


def test_strict_open_xml_prints_the_same_pixels(print_docx, tmp_path):
    usual = print_docx(letter(), RECORD)
    parts = parts_of(tmp_path / "form.docx")
    for name in (name for name in parts if name.endswith((".xml", ".rels"))):
        xml = re.sub(
            r"schemas.openxmlformats.org/(wordprocessingml|drawingml|officeDocument)/2006",
            r"purl.oclc.org/ooxml/\1",
            parts[name].decode(),
        )
        xml = re.sub(r'(w:(?:gridCol w:w|pgSz w:w|left)=")(\d+)', lambda m: f"{m[1]}{int(m[2]) / 20}pt", xml)
        parts[name] = re.sub(r'(<w:sz w:val=")(\d+)', lambda m: f"{m[1]}{int(m[2]) / 2}pt", xml).encode()
    (tmp_path / "strict.docx").write_bytes(zip_parts(parts))
    strict = print_docx(tmp_path / "strict.docx", RECORD)
    assert pairs(strict) == PRINTED
    assert np.array_equal(strict.pages[0].image, usual.pages[0].image)


@pytest.fixture
def server():
    """The address of a picture, and the requests for it."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_OPTIONS = do_PROPFIND = do_GET

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/a.png", asked
        running.shutdown()


def test_a_doc_fetches_nothing_and_keeps_its_dates(print_docx, office, tmp_path, server):
    address, asked = server
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Source", address)
    Image.new("RGB", (20, 20), "red").save(tmp_path / "a.png", pnginfo=notes)
    made = document("{{ v }} http://as.typed")
    made.add_picture(str(tmp_path / "a.png"), Mm(20))
    blip = made.add_picture(str(tmp_path / "a.png"), Mm(20))._inline.xpath(".//a:blip")[0]
    (embed,) = blip.attrib
    del blip.attrib[embed]
    blip.set(embed.replace("embed", "link"), made.part.relate_to(address, RELATIONSHIP_TYPE.IMAGE, True))
    made.add_paragraph()._p.append(xml("fldSimple", "<w:r/>", r'w:instr="DATE \@ &quot;yyyy&quot;"'))
    made.add_paragraph()._p.append(xml("fldSimple", "<w:r/>", 'w:instr="PAGE"'))
    path = saved_as(made, tmp_path / "t.doc", office)
    saved, count = re.subn(rb"\x14\0(\d\0){4}", "\x141999".encode("utf-16-le"), path.read_bytes())
    path.write_bytes(saved)
    asked.clear()
    printed = print_docx(path, {"v": "value"})
    assert (asked, count) == ([], 1)
    assert (printed.pages[0].image == (255, 0, 0)).all(axis=2).any()
    assert [text for text, _ in pairs(printed) if "Image" not in text] == [
        "value",
        "http://as.typed",
        "1999",
        "1",
    ]


def test_an_odt_fetches_nothing_and_keeps_its_dates(print_docx, office, tmp_path, server):
    address, asked = server
    Image.new("RGB", (20, 20), "red").save(tmp_path / "private.png")
    (tmp_path / "private.txt").write_text("private words")
    parts = parts_of(saved_as(document("HERE", "{{ v }}"), tmp_path / "t.odt", office))
    inside = '<text:date text:date-value="2001-02-03">03.02.01</text:date>'
    for link in (address, (tmp_path / "private.png").as_uri()):
        inside += '<draw:frame text:anchor-type="as-char" svg:width="2cm" svg:height="2cm">'
        inside += f'<draw:image xlink:href="{link}"/></draw:frame>'
    section = (
        f'<text:section-source xlink:href="{(tmp_path / "private.txt").as_uri()}"/><text:p>kept</text:p>'
    )
    xml = parts["content.xml"].decode().replace("HERE", inside)
    xml = xml.replace("</office:text>", f'<text:section text:name="s">{section}</text:section></office:text>')
    (tmp_path / "t.odt").write_bytes(zip_parts(parts | {"content.xml": xml.encode()}))
    printed = print_docx(tmp_path / "t.odt", {"v": "value"})
    assert asked == []
    assert not (printed.pages[0].image == (255, 0, 0)).all(axis=2).any()
    assert [text for text, _ in pairs(printed) if text[:5] not in ("Image", "Pictu")] == [
        "03.02.01",
        "value",
        "kept",
    ]


def test_a_picture_still_orders_a_code(print_docx, office, tmp_path):
    Image.new("RGB", (20, 20), "grey").save(tmp_path / "a.png")
    made = document("{{ v }}")
    made.add_picture(str(tmp_path / "a.png"), Mm(30))._inline.docPr.set("descr", "qr:v")
    printed = print_docx(saved_as(made, tmp_path / "t.odt", office), {"v": "A1"})
    assert [mark["kind"] for mark in printed.pages[0].annotation["marks"]] == ["qr"]


def test_a_damaged_doc_is_refused_by_name(print_docx, tmp_path):
    (tmp_path / "t.doc").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000))
    with pytest.raises(MeritError, match=r"t\.doc: not a readable \.doc"):
        print_docx(tmp_path / "t.doc", {})
