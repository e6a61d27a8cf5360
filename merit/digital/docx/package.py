"""A .docx as a dictionary of parts, read within limits."""

import io
import posixpath
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lxml import etree

from merit.digital.docx import strict, wordml
from merit.digital.docx.wordml import Element
from merit.errors import MeritError
from merit.files import reading

MAX_UNPACKED_MB = 256
MAX_XML_MB = 32
MAX_PARTS = 5000
_STORIES = ("header", "footer", "footnotes", "endnotes")


@dataclass
class Package:
    """XML parts as trees, to be edited in place, and the rest as bytes."""

    path: Path
    trees: dict[str, Element]
    blobs: dict[str, bytes]

    def relationships(self, part: str) -> list[tuple[Element, str, str]]:
        """Each relationship of a part ("" for the package): its element, its type and its target."""
        folder, name = posixpath.split(part)
        return [
            (
                link,
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self.trees.get(posixpath.join(folder, "_rels", name + ".rels"), [])
        ]

    def related(self, part: str, *types: str) -> list[str]:
        found = [target for _, kind, target in self.relationships(part) if kind in types]
        return [target for target in dict.fromkeys(found) if target in self.trees]

    @property
    def main(self) -> str:
        return self.related("", "officeDocument")[0]

    @property
    def stories(self) -> list[str]:
        """The parts that hold printed text."""
        return [self.main, *self.related(self.main, *_STORIES)]

    def as_word(self) -> Self:
        if not self.related("", "officeDocument") or self.trees[self.main].tag != wordml.W + "document":
            raise MeritError(f"{self.path}: holds no text document; save it as .docx")
        return self

    def parts(self) -> dict[str, bytes]:
        return {name: wordml.serialise(tree) for name, tree in self.trees.items()} | self.blobs


def read_package(path: Path, data: bytes | None = None) -> Package:
    """The .docx at `path`, or the one in `data` that was made from it."""
    return unpack(path, data).as_word()


def unpack(path: Path, data: bytes | None = None) -> Package:
    package = Package(path, {}, {})
    try:
        with reading(path), zipfile.ZipFile(path if data is None else io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _check_size(path, members)
            for member in members:
                if _is_xml(member):
                    package.trees[member.filename] = _parse(path, member.filename, archive.read(member))
                else:
                    package.blobs[member.filename] = archive.read(member)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise MeritError(
            f"{path}: not a readable .docx, .odt or .doc ({error}); save it as one, without a password"
        ) from None
    return package


def _is_xml(member: zipfile.ZipInfo) -> bool:
    return member.filename.endswith((".xml", ".rels")) and member.file_size > 0


def _check_size(path: Path, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_PARTS:
        raise MeritError(f"{path}: more than the limit of {MAX_PARTS} parts")
    if sum(member.file_size for member in members) > MAX_UNPACKED_MB << 20:
        raise MeritError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_MB} MB")
    if sum(member.file_size for member in members if _is_xml(member)) > MAX_XML_MB << 20:
        raise MeritError(f"{path}: its XML unpacks to more than the limit of {MAX_XML_MB} MB")


def _parse(path: Path, name: str, xml: bytes) -> Element:
    is_strict = strict.is_strict(xml)
    try:
        root = wordml.parse(strict.usual_names(xml) if is_strict else xml)
    except etree.XMLSyntaxError as error:
        raise MeritError(f"{path}: {name} is damaged, or locked by a password: {error}") from None
    if is_strict:
        strict.drop_units(root)
    if root.getroottree().docinfo.doctype:
        raise MeritError(f"{path}: {name} has a DOCTYPE, which no word processor writes")
    return root


def zip_parts(parts: dict[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """The same parts always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return buffer.getvalue()
