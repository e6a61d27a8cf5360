"""A small claim form as a PDF: fillable, already filled, or flat."""

import pymupdf

CAPTIONS = {
    (60, 100): "Surname:", (320, 100): "First name:", (60, 135): "Date of birth", (320, 135): "Town:",
    (60, 170): "What happened?", (80, 290): "Police were called", (220, 290): "Full", (290, 290): "Basic",
    (60, 325): "Country:", (60, 392): "Signature", (320, 392): "Date",
}  # fmt: skip
# Name, box in points, and the widget's own keys.
WIDGETS = [
    ("Surname", (115, 85, 300, 103), "/FT/Tx"),
    ("First name", (385, 85, 540, 103), "/FT/Tx/MaxLen 12"),
    ("dob", (130, 119, 266, 139), "/FT/Tx/Ff 16777216/MaxLen 8"),
    ("f1_04", (355, 120, 540, 138), "/FT/Tx"),
    ("story", (60, 177, 540, 262), "/FT/Tx/Ff 4096"),
    ("police", (60, 280, 72, 292), "/FT/Btn"),
    ("cover=Full", (200, 280, 212, 292), ""),
    ("cover=Basic", (270, 280, 282, 292), ""),
    ("country", (110, 310, 260, 328), "/FT/Ch/Ff 131072/Opt[[(IE)(Ireland)][(PT)(Portugal)]]"),
    ("signed", (60, 345, 260, 380), "/FT/Sig"),
    ("date", (320, 362, 440, 380), "/FT/Tx"),
]


def claim_form(path, *, values=None, flat=False, rotate=0):
    pdf = pymupdf.open()
    page = pdf.new_page(width=595, height=420)
    page.insert_text((60, 55), "Household claim", fontsize=18, fontname="hebo")
    for place, text in CAPTIONS.items():
        page.insert_text(place, text, fontsize=10)
    for name, (left, top, right, bottom), _ in WIDGETS:
        if name in ("dob", "story", "police") or "=" in name:
            page.draw_rect((left, top, right, bottom), width=0.7)
        else:
            page.draw_line((left, bottom), (right, bottom), width=0.7)
        for cell in range(1, 8) if name == "dob" else ():
            page.draw_line((left + 17 * cell, top), (left + 17 * cell, bottom), width=0.7)
    if not flat:
        _add_widgets(pdf, page, values or {})
    page.set_rotation(rotate)
    pdf.save(path)
    return path


def _add_widgets(pdf, page, values):
    def new(text, stream=None):
        pdf.update_object(xref := pdf.get_new_xref(), f"<<{text}>>")
        if stream:
            pdf.update_stream(xref, stream)
        return f"{xref} 0 R"

    fonts = "/Font<</ZaDb<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>>>"
    tick = new(f"/Subtype/Form/BBox[0 0 12 12]/Resources<<{fonts}>>", b"BT /ZaDb 11 Tf 1.5 2 Td (3) Tj ET")
    off, group, annots = new("/Subtype/Form/BBox[0 0 12 12]", b" "), new(""), {}
    for name, (left, top, right, bottom), keys in WIDGETS:
        field, _, option = name.partition("=")
        keys += f"/Parent {group}" if option else f"/T({field})"
        if option or "Btn" in keys:
            state = option or "Yes"
            is_on = values.get(field) in (True, state)
            keys += f"/AP<</N<</{state} {tick}/Off {off}>>>>/AS/{state if is_on else 'Off'}"
        elif field in values:
            keys += f"/V({values[field]})"
        area = f"{left} {420 - bottom} {right} {420 - top}"
        annots[name] = new(f"/Type/Annot/Subtype/Widget/F 4/Rect[{area}]/DA(/Helv 10 Tf 0 g){keys}")
    kids = " ".join(ref for name, ref in annots.items() if "=" in name)
    pdf.update_object(
        int(group.split()[0]), f"<</FT/Btn/Ff 49152/T(cover)/Kids[{kids}]/V/{values.get('cover', 'Off')}>>"
    )
    pdf.xref_set_key(page.xref, "Annots", f"[{' '.join(annots.values())}]")
    fields = " ".join([group, *(ref for name, ref in annots.items() if "=" not in name)])
    pdf.xref_set_key(pdf.pdf_catalog(), "AcroForm", f"<</Fields[{fields}]>>")
