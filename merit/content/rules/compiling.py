"""From a template's rules to its records."""

from decimal import localcontext
from typing import Any

from babel import numbers
from babel.core import get_global

from merit import seeds
from merit.content.formatting import parse_locale
from merit.content.rules.options import Content, Rules
from merit.content.rules.printing import Style
from merit.content.rules.records import Records
from merit.content.rules.tree import add_rules, blaming, new_group
from merit.content.rules.values import ARITHMETIC
from merit.template import Template

Source = tuple[Rules, str]  # with their file and key, for messages


def compile_rules(
    template: Template,
    content: Content,
    code: str,
    sources: list[Source],
    where: str,
    seed: int,
    tables: dict[Any, Any],
) -> Records:
    """A later source's rules replace an earlier one's. `where` states the locale and the currency."""
    with blaming(where):
        style = Style(
            *_locale_and_currency(code, content.currency),
            seeds.derive(seed, template.name, "formats"),
            tables,
        )
    with localcontext(ARITHMETIC):
        root = new_group("", where, None, style)
        for rules, place in sources:
            add_rules(root, rules, place, style)
        return Records(root, style, seeds.derive(seed, template.name, "rules"))


def _locale_and_currency(code: str, currency: str | None) -> tuple[str, str | None]:
    locale = parse_locale(code)
    if currency and not numbers.is_currency(currency):
        raise ValueError(f"unknown currency '{currency}'; write it as EUR or USD")
    # Not Babel's own look-up, which asks what is in use today.
    used = get_global("territory_currencies").get(locale.territory or "", ())
    current = (name for name, _, ended, is_tender in used if is_tender and not ended)
    return str(locale), currency or next(current, None)
