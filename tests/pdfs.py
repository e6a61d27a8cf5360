"""Small PDFs for tests, and what merit reads in them."""

import pymupdf

from merit.digital.existing import read_existing
from merit.model import Document
from merit.template import PageSettings, Template

SCALE = 200 / 72


def page_of(*lines, content="", size=(420, 200)):
    """Lines of 14 pt Helvetica, which `content` can use as /helv."""
    page = pymupdf.open().new_page(width=size[0], height=size[1])
    page.insert_font("helv")
    page.insert_text((20, 40), "\n".join(lines) or " ", fontsize=14, lineheight=1.6)
    xref = page.get_contents()[-1]
    page.parent.update_stream(xref, page.parent.xref_stream(xref) + b"\n" + content.encode("latin-1"))
    return page


def scanned(page):
    scan = pymupdf.open().new_page(width=page.rect.width, height=page.rect.height)
    scan.insert_image(scan.rect, pixmap=page.get_pixmap(dpi=200))
    return scan


def read(page, folder, number=0):
    """The annotation of a page of the PDF, or all its pages."""
    page.parent.save(path := folder / "in.pdf")
    document = Document("in_000000", "in", 0, {}, source={"pdf": str(path)})
    pages = read_existing(Template(name="in", kind="pdf"), document, PageSettings()).pages
    return pages if number is None else pages[number].annotation


def words(annotation):
    return [word["text"] for entity in annotation["form"] for word in entity["words"]]
