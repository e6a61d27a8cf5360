"""Find what is wrong with a template before a run does."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from merit import resources
from merit.authoring.forms import mistakes, place_of
from merit.authoring.outline import Use, field_uses
from merit.authoring.samples import Samples, find_samples
from merit.digital.docx import fonts, wordml
from merit.digital.docx.fill import Form
from merit.digital.docx.foreign import open_template
from merit.digital.docx.office import Office
from merit.digital.docx.orders import idle_orders
from merit.digital.docx.package import Package
from merit.digital.docx.sanitise import sanitise
from merit.digital.docx.tags import broken_tags
from merit.digital.forms.press import FormPress
from merit.digital.press import Press
from merit.errors import DocumentError, MeritError, nearest
from merit.fields import leaves, pattern_of
from merit.model import Document
from merit.template import PageSettings, Template, load_template, settings_path

_TRIED = 12  # records that are printed
Cause = Literal[
    "broken tag", "unknown field", "alt text", "settings", "font", "clipped", "never drawn", "cannot fill"
]


@dataclass(frozen=True)
class Problem:
    cause: Cause
    message: str


@dataclass
class Checked:
    template: Path
    fields: dict[str, list[str]] = field(default_factory=dict)  # with the places where each stands
    font_substitutes: dict[str, str] = field(default_factory=dict)
    records: str | None = None  # where the values came from; None if they were made up
    tried: int = 0
    problems: list[Problem] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.problems


def check_template(
    template: str | Path,
    records: str | Path | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Checked:
    """`records` is a file of records, or requirements that use the template. See `find_samples`."""
    loaded = load_template(Path(template))
    if loaded.form:
        return _check_form(loaded, records, encoding, sheet)
    package = open_template(resources.locate(loaded.docx or ""))
    sanitise(package)
    checked = Checked(package.path)
    for root in map(package.trees.__getitem__, package.stories):
        checked.problems += [Problem("broken tag", message) for message in broken_tags(root)]
    try:
        form = Form(loaded, PageSettings().dpi) if checked.ok else None
    except MeritError as error:
        cause: Cause = "font" if "no installed font" in str(error) else "broken tag"
        checked.problems.append(Problem(cause, str(error).removeprefix(f"{package.path}: ")))
        form = None
    checked.problems += [Problem("alt text", message) for message in idle_orders(package)]
    if form is None:
        fonts.substitute_fonts(package)
    checked.problems += [
        Problem("font", text) for text in fonts.missing_fonts(form.package if form else package)
    ]
    if form is None:
        return checked

    uses = field_uses(form)
    for use in uses:
        places = checked.fields.setdefault(use.field, [])
        places += [] if use.tag.place in places else [use.tag.place]
    samples = find_samples(loaded, form, records, encoding, sheet)
    checked.records = samples.source
    unknown = list(_unknown_fields(uses, samples))
    checked.problems += [*unknown, *_unused_settings(loaded, package, uses)]
    if not unknown:
        _try_printing(samples, checked)
    checked.problems = list(dict.fromkeys(checked.problems))
    return checked


def _check_form(
    template: Template, records: str | Path | None, encoding: str | None, sheet: str | None
) -> Checked:
    checked = Checked(template.path)
    for blank in template.blanks:
        checked.fields.setdefault(blank.field, []).append(place_of(blank))
    samples = find_samples(template, None, records, encoding, sheet)
    press, checked.records = FormPress(samples.template, PageSettings()), samples.source
    checked.problems += [Problem("settings", message) for message in mistakes(press)]
    for number in _hardest(samples.records):
        checked.tried += 1
        try:
            press.print(Document(f"{number}", template.name, number, samples.records[number]), 0)
        except DocumentError as error:
            checked.problems.append(Problem("cannot fill", f"record {number + 1}: {error}"))
    return checked


def _unknown_fields(uses: list[Use], samples: Samples) -> Iterator[Problem]:
    known, empty, indexed = set[str](), set[str](), set[str]()
    for record in samples.records:
        _gather(record, "", known, empty, indexed)
    tested = {use.field for use in uses if use.role == "test"}  # those may rightly be absent
    for use in uses:
        pattern, _ = pattern_of(use.field)
        owners = {pattern.rsplit(".", depth)[0] for depth in range(pattern.count(".") + 1)}
        unseen = any(owner in empty and f"{owner}.*" not in known for owner in owners)
        is_character = pattern in indexed and not use.field.endswith("*")
        if pattern not in known and not is_character and not unseen and not owners & tested:
            message = f"no record has '{use.field}': {use.tag}; {nearest(pattern, known)}"
            yield Problem("unknown field", message)


def _gather(value: Any, path: str, known: set[str], empty: set[str], indexed: set[str]) -> None:
    """The pattern of everything in a record, and of each list that shows nothing of its items."""
    known |= {path} if path else set()
    empty |= {path} if value in ([], None) else set()
    if isinstance(value, str):
        indexed.add(f"{path}.*")  # `policy[0]` is a character
    if isinstance(value, dict):
        for key, item in value.items():
            _gather(item, pattern_of(f"{path}.{key}".lstrip("."))[0], known, empty, indexed)
    for item in value if isinstance(value, list) else ():
        _gather(item, f"{path}.*", known, empty, indexed)


def _unused_settings(template: Template, package: Package, uses: list[Use]) -> Iterator[Problem]:
    text = "\n".join(
        wordml.text_of(p) for part in package.stories for p in package.trees[part].iter(wordml.P)
    )
    fields = {name for use in uses for name in (use.field, pattern_of(use.field)[0])}
    fields |= {pattern.replace(".*", "[]") for pattern in fields}  # sums over a list
    fields |= {pattern.removesuffix(".*") for pattern in fields}  # characters of a text
    name = settings_path(package.path).name
    for key, texts in (("keywords", template.keywords), ("static", template.static)):
        for absent in (wanted for wanted in texts if wanted not in text):
            yield Problem("settings", f"{name}: {key}: the document has no '{absent}'")
    ends = [end for link in template.links for end in link if end not in template.static]
    near = [mark.near for mark in template.marks if mark.near]
    for key, wanted in (("labels", list(template.labels)), ("links", ends), ("marks", near)):
        for absent in (
            one for one in wanted if not {pattern_of(part)[0] for part in one.split("+")} <= fields
        ):
            yield Problem("settings", f"{name}: {key}: no tag prints '{absent}'; {nearest(absent, fields)}")


def _hardest(records: list[dict[str, Any]]) -> list[int]:
    """The first record, the one with most values, and those with the longest value of some field."""
    longest: dict[str, tuple[int, int]] = {}
    for number, record in enumerate(records):
        values = list(leaves(record))
        for pattern, size in [("", len(values)), *((pattern_of(p)[0], len(str(v))) for p, v in values)]:
            longest[pattern] = max(longest.get(pattern, (0, 0)), (size, -number))
    return list(dict.fromkeys([0, *(-number for _, number in sorted(longest.values(), reverse=True))]))[
        :_TRIED
    ]


def _try_printing(samples: Samples, checked: Checked) -> None:
    with Office() as office:
        press, told = Press(samples.template, PageSettings(), office), set()
        for number in _hardest(samples.records):
            values, which = samples.records[number], f"record {number + 1}: " if samples.source else ""
            checked.tried += 1
            try:
                proof = press.fitted(values)
                faults = press.faults(proof, values)
                if samples.source and not faults:  # blanks are filled last, and made-up values suit none
                    press.finish(proof, Document(f"{number}", samples.template.name, number, values), 0, [])
            except DocumentError as error:
                checked.problems.append(Problem("cannot fill", f"{which}{error}"))
                continue
            drawn = [font for reading in proof.readings for font in reading.fonts]
            checked.font_substitutes |= fonts.in_use(press.form.substituted_fonts, drawn)
            for stretch in (stretch for stretch in proof.spoilt if stretch.tag not in told):
                told.add(stretch.tag)
                checked.problems.append(
                    Problem("clipped", which + faults[stretch])
                    if stretch in faults
                    else Problem("never drawn", f"{stretch.tag} shows nothing, whatever its value")
                )
