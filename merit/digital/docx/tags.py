"""From a part's XML to Jinja source in which every tag can be named and placed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import unescape

from docxtpl import DocxTemplate
from jinja2 import TemplateSyntaxError
from lxml import etree

from merit.digital.docx import wordml
from merit.digital.docx.sandbox import ENVIRONMENT
from merit.digital.docx.wordml import Element
from merit.errors import MeritError
from merit.template import Template

_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
_OPENING = re.compile(r"\{[{%].{0,40}", re.DOTALL)
_TAG_OR_RAW = re.compile(r"\{%\s*raw\s*%\}.*?\{%\s*endraw\s*%\}|\{#.*?#\}|(\{[{%][-+]?)(.*?[}%]\})")
_WRITTEN = re.compile(r'\{\{ _(field|static)\(("(?:[\w. ]|\\U[0-9a-f]{8})*")\) \}\}', re.ASCII)  # by us
_RAW = re.compile(r"\{%\s*raw\s*%\}.*?(\{%\s*endraw\s*%\}|$)")
_SCOPED = re.compile(r"\{%(\s*)(tr|tc|p|r)\s")
_SCOPES = {"tr": "row", "tc": "cell", "p": "paragraph"}
_MARKUP = re.compile(r"<[^>]*>")
_LITERALS = {"{_{": "{&#123;", "}_}": "}&#125;", "{_%": "{&#37;", "%_}": "&#37;}"}  # docxtpl's escapes
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")  # as docxtpl does inside tags
BOX_NUMBER = "merit-box"


@dataclass(frozen=True)
class Tag:
    text: str
    place: str

    def __str__(self) -> str:
        return f"{self.text} in {self.place}"


@dataclass(frozen=True)
class Source:
    """Jinja source in which the inside of `tags[i]` stands on line i + 2."""

    text: str
    tags: list[Tag]

    def tag_on(self, line: int) -> Tag:
        return self.tags[max(0, min(line - 2, len(self.tags) - 1))]


def jinja_source(root: Element, story: str, template: Template) -> Source:
    plain = _plain_text_pattern(template)
    for number, box in enumerate(root.iter(wordml.TEXT_BOX)):
        box.set(BOX_NUMBER, str(number))
    for message in _misplaced_tags(root):
        raise MeritError(message)
    for paragraph in root.iter(wordml.P):
        _gather_tags(paragraph, story, template, plain)
    xml = etree.tostring(root, encoding="unicode").replace("\n", " ").replace("&#13;", " ")
    xml = DocxTemplate("").patch_xml(xml) if "{" in xml else xml
    tags: list[Tag] = []

    keywords = {_literal(field): keyword for keyword, field in template.keywords.items()}

    def as_written(match: re.Match[str]) -> str:
        return (
            keywords.get(match[2], match[0])
            if match[1] == "field"
            else match[2][1:-1].encode().decode("unicode_escape")
        )

    def on_own_line(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        inside = match[2].replace("&amp;", "&")
        text = _WRITTEN.sub(as_written, " ".join((match[1] + inside).split()))
        tags.append(Tag(text, _place(xml, match.start(), story, as_written)))
        return f"{match[1]}\n{inside}"

    source = _TAG_OR_RAW.sub(on_own_line, xml)
    for escape, literal in _LITERALS.items():
        source = source.replace(escape, literal)
    return Source(source, tags)


def broken_tags(root: Element) -> Iterator[str]:
    """A message for each tag that is wrong in itself, whatever stands around it."""
    yield from _misplaced_tags(root)
    raw = False
    for paragraph in root.iter(wordml.P):
        text = wordml.text_of(paragraph)
        place = f'{wordml.story_name(root)}, at "{wordml.excerpt(paragraph)}"'
        if unclosed := _OPENING.search(_TAG.sub(" ", text)):
            yield f"{unclosed[0].strip()} is not closed within its paragraph: in {place}"
        for tag in _TAG.findall(text):
            raw = "endraw" not in tag if re.match(r"\{%\w*\s+(end)?raw", tag) else raw
            if tag.startswith("{{") and not raw:
                try:
                    ENVIRONMENT.parse(_without_prefix(tag).translate(_STRAIGHT_QUOTES))
                except TemplateSyntaxError as error:
                    yield f"{tag} in {place}: {error.message}"


def _misplaced_tags(root: Element) -> Iterator[str]:
    """`{%tr %}` and its like take the place of their whole row, cell or paragraph, with any tag in it."""
    found = [
        (paragraph, tag)
        for paragraph in root.iter(wordml.P)
        for tag in _TAG.findall(_RAW.sub("", wordml.text_of(paragraph)))
        if not tag.startswith("{#")
    ]
    holders = [{kind: _holder(paragraph, kind) for kind in _SCOPES} for paragraph, _ in found]
    tags_in = Counter(element for holder in holders for element in holder.values())
    for (paragraph, tag), holder in zip(found, holders, strict=True):
        scoped = _SCOPED.match(tag)
        if not scoped:
            continue
        kind = scoped[2]
        where = f'{tag} in {wordml.story_name(root)}, at "{wordml.excerpt(paragraph)}"'
        if scoped[1]:
            yield f"{where}: remove the space, so that it begins with {{%{kind}"
        elif holder.get(kind, paragraph) is None:
            yield f"{where}: {{%{kind} belongs in a table; for paragraphs write {{%p"
        elif kind in holder and tags_in[holder[kind]] > 1:
            yield f"{where}: each {{%{kind} tag needs a {_SCOPES[kind]} of its own, which is not printed"
        elif re.search("[%}]", tag[2:-2]):
            yield f"{where}: a {{%{kind} tag cannot hold % or }}; test with `is odd` or `is divisibleby`"


def _holder(paragraph: Element, kind: str) -> Element | None:
    return paragraph if kind == "p" else next(paragraph.iterancestors(wordml.W + kind), None)


def _without_prefix(tag: str) -> str:
    """Records hold text, not docxtpl's rich text or subdocuments."""
    return re.sub(r"^\{\{[rp] (?!\s*\}\})", "{{ ", tag.replace("\xa0", " "))


def _plain_text_pattern(template: Template) -> re.Pattern[str]:
    """Tags, keywords and static text to label, the longest first: one keyword may begin another."""
    choices = {
        re.escape(keyword) + (r"(?!\d)" if keyword[-1].isdigit() else "") for keyword in template.keywords
    }
    choices |= {rf"(?<!\w){re.escape(text)}(?!\w)" for text in template.static}
    return re.compile("|".join([_TAG.pattern, *sorted(choices, key=lambda c: (-len(c), c))]), re.DOTALL)


def _gather_tags(paragraph: Element, story: str, template: Template, plain: re.Pattern[str]) -> None:
    """Put each tag in one run, wherever the word processor split it, and turn keywords into tags."""
    texts = wordml.own_texts(paragraph)
    text = "".join(element.text or "" for element in texts)
    if unclosed := _OPENING.search(_TAG.sub(" ", text)):
        raise MeritError(f"the tag {unclosed[0].strip()} in {story} is not closed within its paragraph")
    for match in reversed(list(plain.finditer(text))):
        found = match[0]
        if found in template.keywords:
            tag = f"{{{{ _field({_literal(template.keywords[found])}) }}}}"
        elif found in template.static:
            if found in template.whole_paragraphs and found != text.strip():
                continue
            tag = f"{{{{ _static({_literal(found)}) }}}}"
        else:
            tag = _without_prefix(found)
        wordml.replace_span(texts, match.start(), match.end(), tag)


def _literal(text: str) -> str:
    """A Jinja string that no later rewriting of quotes or braces can touch."""
    return (
        '"'
        + "".join(c if c.isascii() and (c.isalnum() or c in "._ ") else f"\\U{ord(c):08x}" for c in text)
        + '"'
    )


def _place(xml: str, position: int, story: str, as_written: Callable[[re.Match[str]], str]) -> str:
    # A tag for a whole row or paragraph stands between paragraphs, and is shown with the next.
    start = max(0, *(xml.rfind(edge, 0, position) for edge in ("<w:p>", "<w:p ", "</w:p>")))
    text = unescape(_MARKUP.sub("", xml[start : xml.find("</w:p>", position)]))
    words = _WRITTEN.sub(as_written, text).split()
    where = story
    for name, element in (("a text box", "w:txbxContent"), ("a table", "w:tbl>")):
        if xml.rfind("<" + element, 0, position) > xml.rfind("</" + element, 0, position):
            where += f", {name}"
    return f'{where}, at "{wordml.shortened(" ".join(words))}"'
