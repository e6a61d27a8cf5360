"""RuleOptions become one series of records for each template."""

from decimal import localcontext

from babel import numbers
from babel.core import get_global

from merit import resources, schema, seeds
from merit.content.formatting import parse_locale
from merit.content.kind import Record, Series
from merit.content.rules.labels import label_names
from merit.content.rules.options import Choice, Content, RuleOptions
from merit.content.rules.printing import Style
from merit.content.rules.records import Records
from merit.content.rules.tree import add_rules, blaming, new_group
from merit.content.rules.values import ARITHMETIC
from merit.errors import MeritError
from merit.template import load_template, settings_path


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


def _series(choice: Choice, count: int, seed: int, key: str) -> Series:
    docx = resources.locate(choice.template)
    template, source = load_template(docx, choice.name), settings_path(docx)
    content = schema.check(template.content, Content, source, "content")
    if not content.fields and not choice.fields:
        raise MeritError(f"{key}: has no rules; give `fields` here, or under `content` in {source}")
    with blaming(key if choice.locale or choice.currency else f"{source}: content"):
        style = _style(
            choice.locale or content.locale or template.language, choice.currency or content.currency
        )
    root = new_group("", key, None, style)
    add_rules(root, content.fields, f"{source}: content.fields", style)
    add_rules(root, choice.fields, f"{key}.fields", style)
    records = Records(root, style, seeds.derive(seed, template.name, "rules"))
    records.values(0)  # most mistakes of type show in any document
    named = {
        "kind": "documents",
        "label_names": label_names(template, root, source),
        "content": {},
        "spellings": {},
    }
    return Series(template.model_copy(update=named), count, lambda index: Record(records.values(index)))
