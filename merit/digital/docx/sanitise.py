"""Make a template inert and repeatable: nothing in it runs, fetches, or depends on the day."""

import posixpath
from itertools import dropwhile, takewhile

from lxml import etree

from merit.digital.docx import wordml
from merit.digital.docx.package import Package
from merit.digital.docx.wordml import VAL, Element, W
from merit.errors import MeritError

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_OLE_OBJECT = "{urn:schemas-microsoft-com:office:office}OLEObject"
_VML = "{urn:schemas-microsoft-com:vml}"
_VML_LINKS = ("src", "{urn:schemas-microsoft-com:office:office}href")
_RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

# Word fields that only layout can compute. All others are frozen at the text that Word stored.
_LIVE_FIELDS = {"PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF", "FORMCHECKBOX"}
_UNPRINTED_PARTS = {
    *("vbaProject", "oleObject", "control", "customXml", "glossaryDocument", "webSettings", "thumbnail"),
    *("core-properties", "custom-properties", "comments", "commentsExtended", "commentsIds", "people"),
    *("commentsExtensible", "stylesWithEffects"),
}
_UNPRINTED = [
    W + name
    for name in (
        *("del", "moveFrom", "rPrChange", "pPrChange", "tblPrChange", "trPrChange", "tcPrChange"),
        *("sectPrChange", "tblGridChange", "commentRangeStart", "commentRangeEnd", "commentReference"),
        *("proofErr", "lastRenderedPageBreak", "control", "mailMerge", "attachedTemplate"),
        *("moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd", "trackRevisions"),
    )
]


def sanitise(package: Package) -> None:
    for name in [*package.stories, *package.related(package.main, "settings")]:
        root = package.trees[name]
        if next(root.iter(W + "altChunk", W + "subDoc"), None) is not None:
            raise MeritError(f"{package.path}: it includes another document; paste that text in instead")
        for deleted in root.findall(f".//{W}trPr/{W}del"):
            wordml.remove(deleted.getparent().getparent())
        etree.strip_elements(root, _FALLBACK, _OLE_OBJECT, *_UNPRINTED, with_tail=False)
        etree.strip_tags(root, W + "ins", W + "moveTo", W + "hyperlink")
        _unwrap_controls(root)
        _freeze_fields(root)
    _cut_links(package)


def _unwrap_controls(root: Element) -> None:
    """A content control becomes the text that it shows. LibreOffice would retype that, in one colour."""
    etree.strip_elements(root, W + "sdtPr", W + "sdtEndPr", with_tail=False)
    etree.strip_tags(root, W + "sdt", W + "sdtContent")


def _show_form_field(field: list[Element]) -> None:
    """An old-style list keeps its choice among its settings, and so may a text field that nobody filled."""
    begin, end = field[0], field[-1]
    entries = [entry.get(VAL, "") for entry in begin.iter(W + "listEntry")]
    if entries:
        chosen = (begin.find(f".//{W}ddList/{W}{name}") for name in ("result", "default"))
        index = next((one.get(VAL, "0") for one in chosen if one is not None), "0")
        text = entries[int(index)] if index.isdecimal() and int(index) < len(entries) else ""
    else:
        default = begin.find(f".//{W}textInput/{W}default")
        text = "" if default is None else default.get(VAL, "")
    if text and not _has_result(field):
        end.addprevious(shown := end.makeelement(wordml.T, {wordml.SPACE: "preserve"}))
        shown.text = text


def _has_result(field: list[Element]) -> bool:
    separator = next((e for e in field if e.get(W + "fldCharType") == "separate"), None)
    for paragraph in () if separator is None else separator.iterancestors(wordml.P):
        following = dropwhile(lambda e: e is not separator, paragraph.iter(W + "fldChar", wordml.T))
        return any(element.text for element in takewhile(lambda e: e is not field[-1], following))
    return False


def _is_live(instruction: str) -> bool:
    return "{" not in instruction and next(iter(instruction.upper().split()), "") in _LIVE_FIELDS


def _freeze_fields(root: Element) -> None:
    frozen = W + "frozenField"
    for field in root.iter(W + "fldSimple"):
        if not _is_live(field.get(W + "instr", "")):
            field.tag = frozen
    etree.strip_tags(root, frozen)

    open_fields: list[list[Element]] = []
    dead: list[Element] = []
    for element in list(root.iter(W + "fldChar", W + "instrText", wordml.T)):
        step = element.get(W + "fldCharType")
        if step == "begin":
            open_fields.append([])
        if element.tag == wordml.T:  # text inside an instruction is not printed
            if any(all(e.get(W + "fldCharType") != "separate" for e in field) for field in open_fields):
                dead.append(element)
            continue
        (open_fields[-1] if open_fields else dead).append(element)
        if step == "end" and open_fields:
            field = open_fields.pop()
            if not _is_live("".join(e.text or "" for e in field)):
                _show_form_field(field)
                dead += field
    for element in dead + [e for field in open_fields for e in field]:
        wordml.remove(element)


def _cut_links(package: Package) -> None:
    """Keep only the parts that print, with no reference to anything outside the file."""
    kept = {"[Content_Types].xml"}
    pending = [""]
    while pending:
        part = pending.pop()
        folder, name = posixpath.split(part)
        kept |= {part, posixpath.join(folder, "_rels", name + ".rels")}
        cut = set()
        for link, kind, target in package.relationships(part):
            inside = target in package.trees or target in package.blobs
            if link.get("TargetMode") == "External" or not inside or kind in _UNPRINTED_PARTS:
                cut.add(link.get("Id"))
                wordml.remove(link)
            elif target not in kept:
                kept.add(target)
                pending.append(target)
        if part in package.trees:
            _forget(package.trees[part], cut)
    package.trees = {name: tree for name, tree in package.trees.items() if name in kept}
    package.blobs = {name: blob for name, blob in package.blobs.items() if name in kept}


def _forget(root: Element, cut: set[str]) -> None:
    for shape in root.iter(_VML + "*"):
        for attribute in _VML_LINKS:
            shape.attrib.pop(attribute, None)
    for element in root.iter() if cut else ():
        for attribute, value in element.attrib.items():
            if value in cut and attribute.startswith(_RELATIONSHIP):
                del element.attrib[attribute]
