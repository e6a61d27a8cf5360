"""RuleOptions become one series of records for each template."""

from dataclasses import replace
from decimal import localcontext
from pathlib import Path

from babel import numbers
from babel.core import get_global

from merit import resources, schema, seeds
from merit.content.formatting import parse_locale
from merit.content.forms import FormFields
from merit.content.kind import Record, Series
from merit.content.rules.invented import invented
from merit.content.rules.labels import label_names
from merit.content.rules.options import Choice, Content, RuleOptions
from merit.content.rules.printing import Style
from merit.content.rules.records import Records
from merit.content.rules.tree import add_rules, blaming, new_group
from merit.content.rules.values import ARITHMETIC
from merit.errors import MeritError
from merit.template import Template, load_template, settings_path, template_file

_TRIED = 20  # documents, to learn which of a form's fields its rules fill


def plan(options: RuleOptions, seed: int) -> list[Series]:
    """A list, so that a mistake in the last template is found before any document is made."""
    with localcontext(ARITHMETIC):
        return [
            _series(
                choice,
                options.count if choice.count is None else choice.count,
                seed,
                f"documents.templates.{n}",
            )
            for n, choice in enumerate(options.templates)
        ]


def _style(code: str, currency: str | None) -> Style:
    locale = parse_locale(code)
    if currency and not numbers.is_currency(currency):
        raise ValueError(f"unknown currency '{currency}'; write it as EUR or USD")
    # Not Babel's own look-up, which asks what is in use today.
    used = get_global("territory_currencies").get(locale.territory or "", ())
    current = (name for name, _, ended, is_tender in used if is_tender and not ended)
    return Style(str(locale), currency or next(current, None))


def own_series(path: Path, count: int, seed: int) -> Series:
    """Documents without records: by the template's `content`. A form's other values are invented."""
    template = load_template(path)
    if not template.form and not template.content:
        raise MeritError(f"{path}: give records for it, or rules under `content` in its YAML file")
    with localcontext(ARITHMETIC):
        return _series(Choice(template=str(template_file(path).resolve())), count, seed, str(path))


def _of_form(
    template: Template, records: Records, count: int, style: Style, seed: int, source: object
) -> Series:
    fields = FormFields(template)
    tried = [records.values(index) for index in range(_TRIED)]
    if any(tried):
        fields.check_names(tried, source)
    ruled = {field for values in tried for field in fields.flat(values)}
    invent = invented(fields, ruled, style, seeds.derive(seed, template.name, "invented"))
    named = {"kind": "documents", "label_names": fields.label_names(), "content": {}, "spellings": {}}
    return Series(
        template.model_copy(update=named),
        count,
        lambda index: Record(fields.nested(invent(index) | fields.flat(records.values(index)))),
    )


def _series(choice: Choice, count: int, seed: int, key: str) -> Series:
    docx = resources.locate(choice.template)
    template, source = load_template(docx, choice.name), settings_path(docx)
    content = schema.check(template.content, Content, source, "content")
    if not content.fields and not choice.fields and not template.form:
        raise MeritError(f"{key}: has no rules; give `fields` here, or under `content` in {source}")
    with blaming(key if choice.locale or choice.currency else f"{source}: content"):
        style = _style(
            choice.locale or content.locale or template.language, choice.currency or content.currency
        )
    style = replace(style, seed=seeds.derive(seed, template.name, "formats"))
    root = new_group("", key, None, style)
    add_rules(root, content.fields, f"{source}: content.fields", style)
    add_rules(root, choice.fields, f"{key}.fields", style)
    records = Records(root, style, seeds.derive(seed, template.name, "rules"))
    records.values(0)  # most mistakes of type show in any document
    if template.form:
        return _of_form(template, records, count, style, seed, source if content.fields else key)
    named = {
        "kind": "documents",
        "label_names": label_names(template, root, source),
        "content": {},
        "spellings": {},
    }
    return Series(template.model_copy(update=named), count, lambda index: Record(records.values(index)))
