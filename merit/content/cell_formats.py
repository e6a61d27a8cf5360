"""A workbook's numbers and dates as their cells show them, by the format codes of ECMA-376, 18.8.31."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from locale import windows_locale

from babel import Locale, dates, localedata, numbers

from merit.content.formatting import font_safe

Moment = date | time | timedelta
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DIGITS = ("0", "#", "?")
# These follow the computer's own region, whatever letters the file has for them.
_REGIONAL = {"mm-dd-yy": "{date}", "m/d/yy h:mm": "{date} {time}"}
_LONG_DATE, _LONG_TIME = ("[$-f800]", "[$-x-sysdate]"), ("[$-f400]", "[$-x-systime]")


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a condition or a language; or a currency, as in [$€-407]
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _tidy(pieces: list[str]) -> str:
    """Spaces that only align a column are no part of the value."""
    return font_safe(re.sub(" +", " ", "".join(pieces)).strip())


def show_number(value: float, code: str, locale: Locale) -> str:
    number = Decimal(f"{value:.15g}" if isinstance(value, float) else value)  # all that a spreadsheet keeps
    tokens, signed = _section_for(number, _sections(code))
    with localcontext(prec=400, rounding=ROUND_HALF_UP):
        if "/" in tokens and "?" in tokens:
            text = _fraction(abs(number), tokens)
        elif not any(token in _DIGITS for token in tokens):
            plain = f"{abs(number).normalize():f}".replace(".", numbers.get_decimal_symbol(locale))
            text = _tidy(
                [plain if token.lower() in ("general", "@") else _literal(token) for token in tokens]
            )
        else:
            text = _figures(abs(number), tokens, locale)
    return "-" * (signed and any(digit in text for digit in "123456789")) + text


def _section_for(number: Decimal, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The part of a code that applies, and whether a minus goes before it."""
    sections = [one for one in sections[:3] if "@" not in one or one is sections[0]]
    conditions = [next(filter(None, map(_CONDITION.fullmatch, one)), None) for one in sections]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            if not condition or _TESTS.get(condition[1], operator.ne)(number, Decimal(condition[2])):
                return tokens, number < 0 and not {"-", "\\-", "(", "\\("} & set(tokens)
        return ["General"], number < 0
    if number < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if number == 0 and len(sections) > 2 else 0], number < 0


def _figures(number: Decimal, tokens: list[str], locale: Locale) -> str:
    split = next((at for at, token in enumerate(tokens) if token.lower() in ("e+", "e-")), len(tokens))
    tokens, power_tokens = tokens[:split], tokens[split:]
    point = tokens.index(".") if "." in tokens else len(tokens)
    slots = [at for at, token in enumerate(tokens) if token in _DIGITS] or [0]
    whole_slots = [at for at in slots if at < point]
    commas = [at for at, token in enumerate(tokens) if token == "," and at > slots[0]]
    grouped = any(at < max(whole_slots, default=0) for at in commas)
    thousands = sum(at > slots[-1] or max(whole_slots, default=0) < at < point for at in commas)
    number = number.scaleb(2 * tokens.count("%") - 3 * thousands)
    places, power = len(slots) - len(whole_slots), []
    if power_tokens:
        step = max(1, len(whole_slots))
        number = Decimal(f"{number:.{places}e}") if step == 1 else number
        exponent = number.adjusted() // step * step if number else 0
        sign = "-" if exponent < 0 else power_tokens[0][1].strip("-")
        power = [power_tokens[0][0], sign, *_placed(str(abs(exponent)), power_tokens[1:])]
        number = number.scaleb(-exponent)
    whole, _, fraction = f"{number:.{places}f}".partition(".")
    leading = [token for at, token in enumerate(tokens[:point]) if at not in commas]
    before = _placed(whole.lstrip("0"), leading, numbers.get_group_symbol(locale) * grouped)
    digits = iter(fraction.rstrip("0"))
    after = [
        next(digits, "0" * (token == "0")) if token in _DIGITS else _literal(token)
        for token in tokens[point + 1 :]
        if token != ","
    ]
    return _tidy([*before, numbers.get_decimal_symbol(locale) * (point < len(tokens)), *after, *power])


def _placed(digits: str, tokens: list[str], group_mark: str = "") -> list[str]:
    """Digits fill their places from the right, and the first place takes all that are left."""
    first = next((at for at, token in enumerate(tokens) if token in _DIGITS), None)
    if first is None:
        return [*map(_literal, tokens), digits]
    pieces: list[str] = []
    count = 0
    for at, token in reversed(list(enumerate(tokens))):
        if token not in _DIGITS:
            pieces.append(_literal(token))
            continue
        taken, digits = (digits, "") if at == first else (digits[-1:], digits[:-1])
        for digit in reversed(taken or "0" * (token == "0")):
            pieces += [group_mark, digit] if count and not count % 3 else [digit]
            count += 1
    return pieces[::-1]


def _fraction(number: Decimal, tokens: list[str]) -> str:
    above, _, below = "".join(tokens).partition("/")
    whole = int(number) if re.search(r"[#0?]\\? +[#0?]", above) else 0
    if fixed := re.match(r"[1-9]\d*", below):
        top, bottom = int(((number - whole) * int(fixed[0])).to_integral_value()), int(fixed[0])
    else:
        top, bottom = (
            Fraction(number - whole).limit_denominator(10 ** below.count("?") - 1 or 9).as_integer_ratio()
        )
    if top in (0, bottom):
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}".strip()


def show_moment(value: Moment, code: str, locale: Locale) -> str:
    tokens = _sections(code)[0]
    lower = [token.lower() for token in tokens]
    places = "".join(lower).partition("s.")[2].count("0")
    if isinstance(value, timedelta):
        moment = datetime.min + abs(value)
    elif isinstance(value, time):
        moment = datetime.combine(date.min, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    moment += timedelta(seconds=0.5 / 10**places)  # seconds are rounded, and minutes are not
    if set(lower) & set(_LONG_DATE):
        return font_safe(dates.format_date(moment, "full", locale=locale))
    if set(lower) & set(_LONG_TIME):
        return font_safe(dates.format_time(moment.time(), "medium", locale=locale))
    if code in _REGIONAL:
        pattern = re.sub("y+", "yyyy", locale.date_formats["short"].pattern)
        day = dates.format_date(moment, pattern, locale=locale)
        return font_safe(_REGIONAL[code].format(date=day, time=f"{moment.hour}:{moment:%M}"))
    decimals = iter(f"{moment:%f}")
    pieces = [
        next(decimals, "0")
        if token == "0"
        else _part(moment, lower, at, _language(lower, locale)) or _literal(token)
        for at, token in enumerate(tokens)
    ]
    return "-" * (isinstance(value, timedelta) and value < timedelta()) + _tidy(pieces)


def _language(tokens: list[str], locale: Locale) -> Locale:
    """A code may name the language of its months, as [$-407] or [$-de-DE] does."""
    for token in tokens:
        if named := re.fullmatch(r"\[\$[^-]*-(?:([0-9a-f]{3,8})|([a-z]{2,3})-.*)\]", token):
            language = named[2] or windows_locale.get(int(named[1], 16) & 0xFFFF, "").partition("_")[0]
            return Locale(language) if language and localedata.exists(language) else locale
    return locale


def _part(moment: datetime, tokens: list[str], at: int, locale: Locale) -> str | None:
    token = tokens[at]
    letter, width = token[0], len(token)
    if elapsed := _ELAPSED.fullmatch(token):
        units = int((moment - datetime.min).total_seconds()) // _SECONDS[elapsed[1][0]]
        return f"{units:0{len(elapsed[1])}}"
    if token in ("am/pm", "a/p"):
        return token.upper().split("/")[moment.hour >= 12]
    if letter not in "ymdhs":
        return None
    if letter == "m" and width < 3:  # minutes after hours or before seconds, and otherwise the month
        before, after = (
            [t.lstrip("[")[0] for t in side if re.fullmatch(r"\[?[ymdhs]+\]?", t)]
            for side in (tokens[:at], tokens[at + 1 :])
        )
        pattern = token if before[-1:] == ["h"] or after[:1] == ["s"] else token.upper()
    elif letter == "h":
        pattern = ("h" if {"am/pm", "a/p"} & set(tokens) else "H") * min(width, 2)
    else:
        pattern = {
            "y": "yy" if width < 3 else "yyyy",
            "m": "M" * min(width, 5),
            "d": token if width < 3 else "E" * min(width, 4),
            "s": "s" * min(width, 2),
        }[letter]
    return dates.format_datetime(moment, pattern, locale=locale)
