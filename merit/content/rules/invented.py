"""Rules for the blanks of a form that has none: chosen by each blank's name, kind and length."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from merit import schema
from merit.blanks.settings import Blank
from merit.content.forms import FormFields, meaning_of
from merit.content.rules.options import Content
from merit.content.rules.printing import Style
from merit.content.rules.records import Records
from merit.content.rules.tree import add_rules, new_group
from merit.errors import MeritError

_LETTER_MM, _LINE_MM = 2.1, 7  # the room that an unhurried hand takes
_SHORT = 7  # characters: a nameless blank for no more than this gets a number
_TICKED = 0.4


def invented(
    fields: FormFields, but: Collection[str], style: Style, seed: int
) -> Callable[[int], dict[str, Any]]:
    """Gives the values of a document by its index, for all fields but those named."""
    names = {
        f"f{at}": field for at, field in enumerate(fields.blanks) if field not in (*but, fields.own_signature)
    }
    met: set[str | None] = set()
    rules = {name: _rule(fields.blanks[field], met) for name, field in names.items()}
    root = new_group("", "invented values", None, style)
    for name, rule in (schema.asset("blanks")["person"] | rules).items():
        if "faker" in rule and not _is_offered(rule, style):
            rule = rule | {"locale": "en_US"}
        add_rules(root, _checked({name: rule}), "invented values", style)
    records = Records(root, style, seed)
    return lambda index: {
        names[name]: _fitted(value, fields.blanks[names[name]][0])
        for name, value in records.values(index).items()
    }


def _checked(rules: dict[str, Any]) -> Any:
    return schema.check({"fields": rules}, Content, Path("assets/blanks.yaml")).fields


def _is_offered(rule: dict[str, Any], style: Style) -> bool:
    """Faker lacks some providers in some languages."""
    root = new_group("", "", None, style)
    try:
        add_rules(root, _checked({"tried": rule}), "", style)
        Records(root, style, 0).values(0)
    except MeritError:
        return False
    return True


def _rule(blanks: list[Blank], met: set[str | None]) -> dict[str, Any]:
    blank, table = blanks[0], schema.asset("blanks")
    if blank.option:
        return {"choice": list(dict.fromkeys(one.option for one in blanks if one.option))}
    if blank.kind == "checkbox":
        return {"value": True, "chance": _TICKED, "otherwise": False}
    if blank.choices:
        return {
            "choice": [one for one in blank.choices if len(one) <= 1.3 * _room(blank)]
            or [min(blank.choices, key=len)]
        }
    if blank.kind not in ("text", "signature"):
        return dict(table["pictures"].get(blank.kind, {"value": ""}))
    meaning = "signature" if blank.kind == "signature" else meaning_of(blank)
    is_prose = _lines(blank) > 1 and meaning != "address"
    entry = {} if is_prose else table["meanings"].get(meaning, {})
    rule = entry.get("again") if meaning in met else None
    rule = entry.get("digits", {}).get(blank.cells) or rule or entry.get("rule")
    met.add(None if is_prose else meaning)
    if (blank.cells or blank.length or 99) < 21 and (entry.get("numeric") or (not rule and blank.cells)):
        return {"pattern": "#" * (blank.cells or blank.length or 0)}
    if not rule and _room(blank) <= _SHORT:
        return {"integer": [1, 10 ** max(1, min(4, _room(blank) - 1)) - 1], "distribution": "loguniform"}
    rule = rule or table["lines" if is_prose else "words"]
    return {"choice": rule} if isinstance(rule, list) else dict(rule)


def _lines(blank: Blank) -> int:
    return blank.lines or max(1, int((blank.box_mm[3] - blank.box_mm[1]) / _LINE_MM))


def _room(blank: Blank) -> int:
    """In characters. One line can be squeezed, and several lose some room at each break."""
    width_mm, lines = blank.box_mm[2] - blank.box_mm[0], _lines(blank)
    fits = (width_mm * lines - blank.indent_mm) / _LETTER_MM * (1.25 if lines == 1 else 0.8)
    return blank.cells or max(1, min(int(fits), blank.length or 10**6))


def _fitted(value: Any, blank: Blank) -> Any:
    """Too long a text loses words from its end, and too long a number its punctuation."""
    if blank.kind != "text" or blank.choices:
        return value
    text, room = " ".join(str(value).split()), _room(blank)
    text = text.removesuffix(".") if _lines(blank) == 1 else text
    if len(text) <= room:
        return text
    if 2 * sum(map(str.isdigit, text)) >= len(text):
        return "".join(filter(str.isalnum, text))[:room]
    return text[: room + 1].rpartition(" ")[0].rstrip(",") or text[:room]
