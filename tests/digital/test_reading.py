"""What counts as a readable word, and as print without a label, in templates and in other people's PDFs."""

import io

import numpy as np
import pymupdf
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.shared import Mm, Pt
from PIL import Image, ImageFilter

import merit
from merit.errors import DocumentError
from merit.run.folder import Run
from tests.audit.planting import edited, redraw
from tests.documents import document, entities, equation, pairs, text_box, xml
from tests.pdfs import SCALE, page_of, read, scanned, words

WATERMARK = """<w:pict xmlns:v="urn:schemas-microsoft-com:vml"
xmlns:o="urn:schemas-microsoft-com:office:office"><v:shapetype id="_x0000_t136" coordsize="21600,21600"
o:spt="136"><v:path textpathok="t"/><v:textpath on="t" fitshape="t"/></v:shapetype>
<v:shape id="PowerPlusWaterMarkObject1" type="#_x0000_t136" fillcolor="silver" stroked="f"
style="position:absolute;margin-left:0;margin-top:200pt;width:460pt;height:100pt;rotation:315;z-index:-9">
<v:fill opacity=".5"/><v:textpath style="font-family:Carlito;font-size:1pt" string="DO NOT COPY"/>
</v:shape></w:pict>"""


def cover(page, text, **style):
    page.draw_rect(page.search_for(text)[0], **{"color": None, "fill": 0} | style)


@pytest.mark.parametrize("fill", [0, 1, (0.2, 0.4, 0.9)])
def test_a_redacted_name_is_nowhere_in_the_annotation(tmp_path, fill):
    page = page_of("Patient Ottilie Brandt, born 1970")
    cover(page, "Ottilie Brandt", fill=fill)
    annotation = read(page, tmp_path)
    assert words(annotation) == ["Patient", "born", "1970"]
    assert "Brandt" not in str(annotation) and "Ottilie" not in str(annotation)


def test_a_word_that_is_covered_in_part_is_ignored_and_keeps_its_secret(tmp_path):
    page = page_of("Account 8841207733 closed")
    cover(page, "884120")
    annotation = read(page, tmp_path)
    assert words(annotation) == ["Account", "closed"]
    assert [(word["text"], word["reason"]) for word in annotation["hidden"]] == [("??????7733", "covered")]
    assert [area["reason"] for area in annotation["ignore"]] == ["covered"]


def test_text_that_replaces_whited_out_text_is_the_only_label(tmp_path):
    page = page_of("Total 1780 paid")
    cover(page, "1780", fill=1)
    page.insert_text(page.search_for("1780")[0].bl - pymupdf.Point(0, 4.2), "2954", fontsize=14)
    assert words(read(page, tmp_path)) == ["Total", "2954", "paid"]


def test_lines_highlights_and_pale_watermarks_hide_nothing(tmp_path):
    page = page_of("struck marked ruled under")
    struck = page.search_for("struck")[0]
    page.draw_line((struck.x0, struck.y1 - 8), (struck.x1, struck.y1 - 8), width=0.8)
    cover(page, "marked", fill=(1, 1, 0), fill_opacity=0.4)
    page.draw_line((x := page.search_for("ruled")[0].x0 + 9, 0), (x, 200), color=(1, 0, 0), width=0.7)
    page.insert_text((110, 60), "COPY", fontsize=60, color=0.5, fill_opacity=0.3)
    assert sorted(words(read(page, tmp_path))) == ["COPY", "marked", "ruled", "struck", "under"]


@pytest.mark.parametrize(
    ("style", "reason"),
    [
        ({"fontsize": 1.5}, "tiny"),
        ({"color": 0.96}, "faint"),
        ({"color": 1}, None),
        ({"fill_opacity": 0}, None),
    ],
)
def test_text_that_nobody_can_read_is_no_word(tmp_path, style, reason):
    page = page_of("Plain")
    page.insert_text((20, 100), "secret", **{"fontsize": 14} | style)
    annotation = read(page, tmp_path)
    assert words(annotation) == ["Plain"]
    assert [word["reason"] for word in annotation["hidden"]] == [reason] * bool(reason)


def test_words_on_top_of_each_other_are_both_ignored(tmp_path):
    page = page_of("Plain")
    for text in ("Marlowe", "Ashgrove"):
        page.insert_text((20, 100), text, fontsize=14)
    annotation = read(page, tmp_path)
    assert words(annotation) == ["Plain"] and len(annotation["ignore"]) == 2


@pytest.mark.parametrize(("floor", "found"), [(169.6, ["Sum", "3,456.00"]), (173.5, [])])
def test_a_clip_may_trim_a_comma_and_not_a_digit(tmp_path, floor, found):
    page = page_of(
        "Plain", content=f"q 0 {floor - 60} 420 20 re W n BT /helv 10 Tf 20 110 Td (Sum 3,456.00) Tj ET Q"
    )
    assert words(read(page, tmp_path)) == ["Plain", *found]


def test_glyphs_that_are_struck_twice_or_set_apart_spell_what_is_read(tmp_path):
    twice = " ".join(
        f"1 0 0 1 {20 + x + dx} 120 Tm ({c}) Tj"
        for c, x in zip("all", (0, 7.8, 10.9), strict=True)
        for dx in (0, 0.3)
    )
    accents = r"1 0 0 1 20 90 Tm [(caf) -100 (\264) 433 (e) -400 (M) -110 (\250) 443 (uller)] TJ"
    note = "1 0 0 1 20 60 Tm (Done) Tj /helv 7 Tf 6.5 Ts (3) Tj /helv 14 Tf 0 Ts (.) Tj"
    page = page_of("Plain", content=f"BT /helv 14 Tf {twice} {accents} {note} ET")
    assert words(read(page, tmp_path)) == ["Plain", "all", "café", "Müller", "Done3."]


def test_a_fraction_is_not_labelled_as_a_number(tmp_path):
    fraction = (
        "/helv 9 Tf 1 0 0 1 20 105 Tm (5) Tj 1 0 0 1 20 96 Tm (3) Tj /helv 14 Tf 1 0 0 1 25.5 100 Tm (x) Tj"
    )
    assert not {"53x", "35x", "3x5"} & set(
        words(read(page_of("Plain", content=f"BT {fraction} ET"), tmp_path))
    )


def test_symbol_fonts_of_a_pdf_give_their_signs(tmp_path):
    page = page_of("Plain")
    page.insert_text((20, 100), "4 n", fontname="zadb", fontsize=14)
    page.insert_text((20, 130), "ab", fontname="symb", fontsize=14)
    assert words(read(page, tmp_path)) == ["Plain", "✔", "■", "αβ"]


def test_a_font_name_that_is_not_utf8_is_harmless(tmp_path):
    page = page_of("Annual report")
    page.parent.xref_set_key(page.get_fonts()[0][0], "BaseFont", "/#CB#CE#CC#E5")
    assert words(read(page, tmp_path)) == ["Annual", "report"]


LINES = "Delivery note number 4711", "Twenty boxes of heavy paper", "Signed at the north gate"


def outlined(page):
    return pymupdf.open("pdf", pymupdf.open("svg", page.get_svg_image().encode()).convert_to_pdf())[0]


@pytest.mark.parametrize("copied", [scanned, outlined])
def test_one_real_line_does_not_let_a_scanned_or_outlined_page_through(tmp_path, copied):
    page = copied(page_of(*LINES))
    page.insert_text((20, 190), "Scanned by an app", fontsize=8)
    with pytest.raises(DocumentError, match="page 1 has no text layer for most of its print"):
        read(page, tmp_path)


def test_a_drawing_is_fine_and_a_picture_of_text_is_ignored(tmp_path):
    page = page_of(*LINES)
    page.insert_image((250, 120, 400, 190), pixmap=page_of("ACME WORKS").get_pixmap(dpi=150))
    pdf = page.parent
    drawing = pdf.new_page(width=420, height=200)
    drawing.draw_circle((200, 100), 60, fill=(1, 0, 0))
    first, second = (read(pdf[0], tmp_path, number) for number in (0, 1))
    assert [area["reason"] for area in first["ignore"]] == ["picture"]
    assert first["ignore"][0]["box"][0] == pytest.approx(251.5 * SCALE, abs=2)
    assert [region["type"] for region in second["regions"]] == ["picture"] and not second["form"]


def with_ocr_layer(redact=None):
    """As Tesseract writes it: each word starts right, and is too short."""
    typed = page_of(*LINES)
    found = typed.get_text("words")
    if redact:
        cover(typed, redact)
    page = scanned(typed)
    for left, _, _, bottom, text, *_ in found:
        start = pymupdf.Point(left, bottom - 4.2)
        page.insert_text(start, text, fontsize=14, render_mode=3, morph=(start, pymupdf.Matrix(0.88, 1)))
    return page


def test_an_ocr_layers_boxes_are_fitted_to_the_ink(tmp_path):
    truth, fitted = (read(page, tmp_path)["form"] for page in (page_of(*LINES), with_ocr_layer()))
    boxes = [[word["box"] for entity in form for word in entity["words"]] for form in (truth, fitted)]
    assert np.abs(np.subtract(*boxes)).max() <= 2
    assert all(word["read"] for entity in fitted for word in entity["words"])
    assert "Twenty" not in str(read(with_ocr_layer(redact="Twenty"), tmp_path))


def test_a_long_pdf_holds_the_pixels_of_its_first_pages_only(tmp_path):
    pdf = page_of("First").parent
    for number in range(7):
        pdf.new_page(width=420, height=200).insert_text((20, 50), f"Sheet {number}")
    pages = read(pdf[0], tmp_path, None)
    assert [callable(page.pixels) for page in pages] == [False] * 4 + [True] * 4
    left, top, right, bottom = pages[7].annotation["form"][0]["box"]
    assert pages[7].image[top:bottom, left:right].min() == 0


@pytest.mark.parametrize(("spoil", "cause"), [("tiny", "is tiny"), ("overprinted", "is overprinted")])
def test_a_value_that_cannot_be_read_fails_its_document(print_docx, spoil, cause):
    made = document("{{ a }}" if spoil == "tiny" else "Form")
    made.paragraphs[0].runs[0].font.size = Pt(1.5 if spoil == "tiny" else 12)
    for _ in range(spoil == "overprinted"):
        text_box(made, ["{{ a }}"])
        text_box(made, ["{{ b }}"], at_mm=(20.7, 60.2))
    with pytest.raises(DocumentError, match=cause):
        print_docx(made, {"a": "Marlowe", "b": "Ashgrove"})


def test_black_on_black_is_not_on_the_page(print_docx):
    made = document(["Code ", "{{ a }}"])
    made.paragraphs[0].runs[1].font.highlight_color = WD_COLOR_INDEX.BLACK
    made.paragraphs[0].runs[1]._r.get_or_add_rPr().insert(0, xml("color", attributes='w:val="000000"'))
    printed = print_docx(made, {"a": "Marlowe"})
    assert pairs(printed) == [("Code", None)] and printed.pages[0].annotation["page"]["undrawn"] == ["a"]


def test_a_tag_in_several_boxes_passes_when_one_of_them_is_never_drawn(print_docx):
    made = document("Form")
    text_box(made, ["{{ a }}"])
    text_box(made, ["", "", "", "{{ a }}"], at_mm=(20, 100), size_mm=(60, 6))
    assert pairs(print_docx(made, {"a": "Marlowe"})) == [("Form", None), ("Marlowe", "a")]


SCRIPTS = "सिंह हिंदी કિંમત ਸਿੰਘ কিংবা கொண்டு కృష్ణ ಕನ್ನಡ കൊച്ചി ශ්‍රී کتاب‌ها بِسْمِ שָׁלוֹם Việt"


def test_labels_of_complex_scripts_are_the_typed_words(print_docx):
    made = document(*SCRIPTS.split(), "{{ name }}")
    assert [text for text, _ in pairs(print_docx(made, {"name": "राम सिंह"}))] == [*SCRIPTS.split(), "राम सिंह"]


def test_justified_arabic_keeps_its_words(print_docx):
    made, value = document("{{ long }}"), " ".join(["طلب شحن رقم 58 بتاريخ 2023/11/04"] * 12)
    made.paragraphs[0]._p.get_or_add_pPr().append(xml("bidi"))
    made.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
    assert " ".join(text for text, _ in pairs(print_docx(made, {"long": value}))) == value


def test_symbol_fonts_of_a_template_give_their_signs(print_docx):
    made = document(["5 ", "m", "g ", "{{ tick }}", " "])
    for at, font in ((1, "Symbol"), (3, "Wingdings")):
        made.paragraphs[0].runs[at].font.name = font
    made.paragraphs[0].add_run()._r.append(xml("sym", attributes='w:font="Wingdings" w:char="F0FC"'))
    made.add_paragraph("Item", "List Bullet")
    printed = print_docx(made, {"tick": "þ"})
    assert pairs(printed) == [("5 μg", None), ("☑", "tick"), ("✓", None), ("•", None), ("Item", None)]
    assert entities(printed)[1]["derived"]


def test_an_equation_is_drawn_and_labelled(print_docx):
    made = document("Area ")
    made.paragraphs[0]._p.append(equation("<m:r><m:t>q=7</m:t></m:r>"))
    assert [(e["text"], e.get("latex")) for e in entities(print_docx(made, {}))] == [
        ("Area", None),
        ("q = 7", "q=7"),
    ]


def test_a_watermark_has_a_box_for_each_word_and_keeps_its_colour(print_docx):
    made = document(*["Plain words under the mark, line after line, and more of them than that"] * 25)
    made.sections[0].header.paragraphs[0]._p.append(xml("r", WATERMARK))
    page = print_docx(made, {}).pages[0]
    marks = [word for entity in page.annotation["form"] for word in entity["words"] if word.get("outlined")]
    assert [word["text"] for word in marks] == ["DO", "NOT", "COPY"] and not page.annotation["hidden"]
    grey = Image.fromarray(np.abs(page.image[..., 0].astype(int) - 223) < 4).filter(ImageFilter.MinFilter(5))
    left, top, right, bottom = grey.getbbox()
    quads = np.array([word["quad"] for word in marks])
    assert (quads.min((0, 1)) < (left, top)).all() and (quads.max((0, 1)) > (right, bottom)).all()
    assert np.ptp(quads, axis=(0, 1)).max() < 1.25 * (right - left)
    assert np.ptp(page.image, axis=2).max() == 0


def test_a_templates_logo_is_an_area_to_ignore(print_docx):
    made = document("Letter")
    made.add_picture(io.BytesIO(page_of("ACME").get_pixmap().tobytes()), Mm(40))
    annotation = print_docx(made, {}).pages[0].annotation
    assert [area["reason"] for area in annotation["ignore"]] == ["picture"]


def plant_word(annotation, text, rect):
    left, top, right, bottom = box = [round(side * SCALE) for side in rect]
    word = {"text": text, "box": box, "quad": [[left, top], [right, top], [right, bottom], [left, bottom]]}
    annotation["form"][0]["words"].append(word)
    redraw(annotation["form"][0])


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("redacted", "holds no text ink"),
        ("letter", "a letter of 'Marlowe'"),
        ("tiny", "too small to read"),
        ("overprinted", "printed over each other"),
        ("picture", "has no label"),
        ("private", "says nothing of what is drawn"),
        ("cut", "cuts its ink"),
    ],
)
def test_verify_catches_each_kind_of_wrong_label(tmp_path, fault, message):
    page = with_ocr_layer() if fault == "cut" else page_of(*LINES)
    if fault in ("redacted", "letter", "tiny", "overprinted"):
        page.insert_text((200, 150), "Marlowe", fontsize=1.5 if fault == "tiny" else 14)
    if fault in ("redacted", "letter"):
        cover(page, "Marlowe" if fault == "redacted" else "lo", fill=1)
    if fault == "overprinted":
        page.insert_text((200, 150), "Ashdown", fontsize=14)
    if fault == "picture":
        page.insert_image((200, 100, 420, 200), pixmap=page_of(*LINES).get_pixmap(dpi=150))
    page.parent.save(tmp_path / "in.pdf")
    assert merit.photograph([tmp_path / "in.pdf"], tmp_path / "run", digital_only=True, workers=1).ok
    assert merit.verify(tmp_path / "run", workers=1).faults == []
    with edited(next(Run.open(tmp_path / "run").samples())) as annotation:
        annotation["ignore"].clear()
        first = annotation["form"][0]["words"][0]
        if fault == "private":
            first["text"] = "Deli\uf076ery"
        elif fault == "cut":
            first["box"][2] -= 12
            first["quad"][1][0] = first["quad"][2][0] = first["box"][2]
        elif fault != "picture":
            rect = (200, 148.9, 205.6, 150) if fault == "tiny" else (201, 140, 253, 150.3)
            for text in ["Marlowe", "Ashdown"][: 1 + (fault == "overprinted")]:
                plant_word(annotation, text, rect)
        redraw(annotation["form"][0])
    assert any(message in found.message for found in merit.verify(tmp_path / "run", workers=1).faults)


def test_an_equation_never_vanishes_for_want_of_libreoffice_math(print_docx, monkeypatch):
    monkeypatch.setattr("merit.digital.press.has_math", lambda: False)
    made = document("Area ")
    made.paragraphs[0]._p.append(equation("<m:r><m:t>q</m:t></m:r>"))
    with pytest.raises(merit.MeritError, match="need LibreOffice Math"):
        print_docx(made, {})


def test_a_font_that_draws_letters_alike_is_refused(tmp_path):
    page = page_of("abc")
    pdf, font = page.parent, page.get_fonts()[0][0]
    pdf.update_object(texts := pdf.get_new_xref(), "<<>>")
    codes = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <61> <63> <0061> endbfrange"
    pdf.update_stream(texts, f"begincmap {codes} endcmap".encode())
    pdf.xref_set_key(font, "ToUnicode", f"{texts} 0 R")
    assert words(read(page, tmp_path)) == ["abc"]
    pdf.xref_set_key(font, "Encoding", "<</Differences[97/g/g/g]>>")
    with pytest.raises(DocumentError, match="Helvetica draws different letters alike"):
        read(page, tmp_path)
