"""Fill a template: prepared once, then rendered for each record."""

import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import jinja2
from lxml import etree

from merit import resources
from merit.digital.docx import fonts, roll, sandbox, wordml
from merit.digital.docx.foreign import open_template
from merit.digital.docx.marked import Marked
from merit.digital.docx.markers import Design, Marker
from merit.digital.docx.office import Office
from merit.digital.docx.orders import find_orders
from merit.digital.docx.package import Package
from merit.digital.docx.pictures import prepare_pictures
from merit.digital.docx.repair import repair
from merit.digital.docx.rewrite import named_paths
from merit.digital.docx.sanitise import sanitise
from merit.digital.docx.styles import drop_unused_styles
from merit.digital.docx.tags import Source, jinja_source
from merit.digital.docx.traced import Columns, trace
from merit.digital.docx.wordml import Element
from merit.digital.forms.orders import prepare_orders
from merit.errors import DocumentError, MeritError
from merit.template import Template

MAX_OUTPUT_MB = 64


@dataclass(frozen=True)
class Story:
    """The body, or a header, a footer or the notes."""

    part: str
    source: Source
    compiled: jinja2.Template


class Form:
    """A template, ready to be filled many times."""

    def __init__(self, template: Template, dpi: int, office: Office | None = None) -> None:
        assert template.docx
        self.path = resources.locate(template.docx)
        package = open_template(self.path, office)
        sanitise(package)
        drop_unused_styles(package)
        if template.cut_mm is not None:
            roll.unroll(package)
        self.pictures = prepare_pictures(package, dpi)
        self.orders = prepare_orders(package, self.pictures)
        self.substituted_fonts = fonts.substitute_fonts(package)
        self.stories = [self._compile(package, part, template) for part in package.stories]
        self.package = package
        self._columns = Columns(template.spellings, template.decimal_mark)
        self._design = Design(package)

    def _compile(self, package: Package, part: str, template: Template) -> Story:
        root = package.trees[part]
        story = wordml.story_name(root)
        if missing := fonts.undrawable("".join(root.itertext(wordml.T)), symbols=True):
            raise MeritError(f"{self.path}: no installed font can draw {missing} in {story}")
        try:
            source = jinja_source(root, story, template)
        except MeritError as error:
            raise MeritError(f"{self.path}: {error}") from None
        try:
            return Story(part, source, sandbox.compile_source(source.text))
        except jinja2.TemplateSyntaxError as error:
            raise MeritError(f"{self.path}: {source.tag_on(error.lineno)}: {error.message}") from None

    def names(self) -> list[str]:
        """Each name that its tags may look for in a record."""
        paths = [order.field for order in find_orders(self.package)]
        for story in self.stories:
            paths += named_paths(sandbox.ENVIRONMENT.parse(story.source.text))
        return [key for path in paths for key in path.split(".")]

    def fill(
        self, values: dict[str, Any], *, probing: bool = False, condensed: Mapping[str, int] | None = None
    ) -> Marked:
        """`condensed` gives fields a width, in per cent of their own."""
        traced = trace(values, self._columns)
        marker = Marker(self._design, condensed or {})
        for story in self.stories:
            recorder = sandbox.Recorder(traced, probing)
            root = self._render(story, recorder)
            for printed in recorder.prints:
                if missing := fonts.undrawable(printed.text, symbols=printed.field is None):
                    raise DocumentError(f"no installed font can draw {missing} in '{printed.field}'")
            marker.add(story.part, root, recorder.prints, story.source)
        return marker.finish()

    def probe_text(self, values: dict[str, Any]) -> list[str]:
        """Equal for values that give the same probe."""
        traced = trace(values, self._columns)
        return [self._xml(story, sandbox.Recorder(traced, probing=True)) for story in self.stories]

    def _xml(self, story: Story, recorder: sandbox.Recorder) -> str:
        chunks, size = [], 0
        try:
            for chunk in story.compiled.generate(recorder.context()):
                chunks.append(chunk)
                size += len(chunk)
                if size > MAX_OUTPUT_MB << 20:
                    raise DocumentError(f"it fills to more than the limit of {MAX_OUTPUT_MB} MB")
        except Exception as error:  # an expression in a template can raise anything
            lines = [
                f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == "<template>"
            ]
            where = f"{story.source.tag_on(lines[-1] or 0)}: " if lines else ""
            raise DocumentError(f"{self.path.name}: {where}{error}") from None
        return "".join(chunks)

    def _render(self, story: Story, recorder: sandbox.Recorder) -> Element:
        try:
            root = wordml.parse(self._xml(story, recorder))
        except etree.XMLSyntaxError:
            raise DocumentError(
                f"{self.path.name}: a loop or condition starts and ends at different levels, such as in two "
                "table cells; use {%tr %} for rows, {%tc %} for cells and {%p %} for paragraphs"
            ) from None
        repair(root)
        return root
