"""What was typed into a template, read without the generator's help."""

import html
import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from merit.audit.text import caseless

TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}")
_STORY = re.compile(
    r"word/(document|header|footer|footnotes|endnotes|numbering)[^/]*\.xml|(content|styles)\.xml"
)
_CHOICE = re.compile(r'<w:(?:listEntry|default) w:val="([^"]*)"\s*/>')  # of an old-style form field
_GAP = re.compile(r"<(?:w:tab|w:br|text:s|text:tab|text:line-break)\b[^>]*>")
_END = re.compile(r"</(?:w:p|text:p|text:h)>")
_STRAIGHT = str.maketrans("“”‘’\xa0", "\"\"'' ")
_MOST_BYTES = 256 << 20


@dataclass(frozen=True)
class Typed:
    text: str  # tags included, a paragraph to a line

    @cached_property
    def letters(self) -> str:
        return caseless(self.text)

    @cached_property
    def tagged(self) -> str:
        """With the quotes that a word processor curled straight again."""
        return self.text.translate(_STRAIGHT)


@lru_cache(maxsize=4)
def typed_text(path: Path, modified_ns: int) -> Typed | None:
    """None if it cannot be read."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            return None
        data = path.read_bytes()
        text = _zipped(data) if data.startswith(b"PK") else _old_word(data)
    except (OSError, zipfile.BadZipFile, zlib.error, UnicodeDecodeError):
        return None
    return Typed(text) if text.strip() else None


def _zipped(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        stories = [part for part in archive.infolist() if _STORY.fullmatch(part.filename)]
        if sum(part.file_size for part in stories) > _MOST_BYTES:
            return ""
        xml = b"".join(map(archive.read, stories)).decode()
    xml = _END.sub("\n", _GAP.sub(" ", _CHOICE.sub(r" \1 ", xml)))
    return html.unescape(re.sub(r"<[^>]*>", "", xml))


def _old_word(data: bytes) -> str:
    """A .doc holds its text as it is, in one of two encodings, among much else."""
    both = data.decode("cp1252", "replace") + data.decode("utf-16-le", "replace")
    return re.sub(r"[\x00-\x1f\ufffd]+", "\n", both)
