"""Templates saved as .odt or .doc. LibreOffice makes a .docx of one before anything else reads it."""

import re
from contextlib import nullcontext
from pathlib import Path

from lxml import etree

from merit.digital.docx.office import Office
from merit.digital.docx.old_word import inert_doc, mended_picture
from merit.digital.docx.package import MAX_UNPACKED_MB, Package, read_package, unpack, zip_parts
from merit.digital.docx.wordml import Element
from merit.errors import DocumentError, MeritError
from merit.files import reading, stamps

_OLD_WORD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ODT = b"application/vnd.oasis.opendocument.text"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_OUTSIDE = re.compile(r"[\w+.-]+:|[/\\]|.*\.\.")
_FETCHING = [_TEXT + name for name in ("section-source", "dde-connection-decls", "script")]
_FETCHING += [_OFFICE + name for name in ("dde-source", "scripts", "event-listeners")]
# Fields and controls that would be computed anew. They keep the text that they were saved with.
_FROZEN = [
    _TEXT + name
    for name in (
        *("date", "time", "file-name", "template-name", "author-name", "author-initials", "title", "subject"),
        *("user-defined", "text-input", "drop-down", "placeholder", "database-display", "dde-connection"),
    )
]

_last: tuple[object, bytes] = (None, b"")  # checking a template opens it several times


def open_template(path: Path, office: Office | None = None) -> Package:
    """Whatever its name says that it is. Without `office`, one is started if the file needs it."""
    global _last
    with reading(path), path.open("rb") as file:
        opening, version = file.read(len(_OLD_WORD)), (path.resolve(), stamps([path]))
    if version != _last[0]:
        if opening == _OLD_WORD:
            source, kind = _old_word(path), "doc"
        elif (package := unpack(path)).blobs.get("mimetype", b"").startswith(_ODT):
            source, kind = _inert_odt(package), "odt"
        else:
            return package.as_word()
        try:
            with nullcontext(office) if office else Office() as running:
                _last = version, running.resave(source, kind, "docx")
        except DocumentError:
            raise MeritError(f"{path}: LibreOffice cannot open it; save it without a password") from None
    package = read_package(path, _last[1])
    if opening == _OLD_WORD:
        package.blobs = {name: mended_picture(blob) for name, blob in package.blobs.items()}
    return package


def _old_word(path: Path) -> bytes:
    with reading(path):
        if path.stat().st_size > MAX_UNPACKED_MB << 20:
            raise MeritError(f"{path}: larger than the limit of {MAX_UNPACKED_MB} MB")
        data = path.read_bytes()
    try:
        return inert_doc(data)
    except (OSError, ValueError, LookupError) as error:
        raise MeritError(
            f"{path}: not a readable .doc ({error}); save it as .docx, without a password"
        ) from None


def _inert_odt(package: Package) -> bytes:
    for root in package.trees.values():
        _cut_links(root)
        etree.strip_elements(root, *_FETCHING, _TEXT + "label", with_tail=False)
        etree.strip_tags(root, *_FROZEN)
    return zip_parts({"mimetype": _ODT} | package.parts())


def _cut_links(root: Element) -> None:
    for element in root.iterfind(f".//*[@{_LINK}]"):
        if _OUTSIDE.match(element.get(_LINK).strip()):
            element.set(_LINK, "")
