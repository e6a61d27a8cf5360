"""Text in symbol fonts becomes the Unicode signs that it stands for, so that the label is what is drawn."""

import re

from lxml import etree

from merit.digital import symbols
from merit.digital.docx import fonts, wordml
from merit.digital.docx.package import Package
from merit.digital.docx.sandbox import CLOSE, MIDDLE, OPEN
from merit.digital.docx.styles import Styles
from merit.digital.docx.wordml import RPR, VAL, Element, P, T, W

_FONTS = W + "rFonts"
_CHARACTER = re.compile(f"{OPEN}\\d+{MIDDLE}|{CLOSE}|([^\\s])")


def spell_bullets(package: Package) -> None:
    for name in package.related(package.main, "numbering"):
        for level in package.trees[name].iter(W + "lvl"):
            text, named = level.find(W + "lvlText"), level.find(f"{RPR}/{_FONTS}")
            font = None if named is None else symbols.font_named(named.get(W + "ascii", ""))
            bullet = "" if text is None else text.get(VAL, "")
            if font and "%" not in bullet and (signs := _spelt(font, bullet)):
                text.set(VAL, signs)
                _set_font(level, signs)


def uses_symbol_fonts(package: Package) -> bool:
    roots = [package.trees[name] for name in (*package.stories, *package.related(package.main, "styles"))]
    names = {
        e.get(W + "ascii") or e.get(W + "font", "") for root in roots for e in root.iter(_FONTS, W + "sym")
    }
    return any(map(symbols.font_named, names))


def spell_signs(root: Element, styles: Styles) -> None:
    """In a filled story, since a value may be printed in such a font too."""
    for paragraph in root.iter(P):
        for run in list(wordml.own_runs(paragraph)):
            font = symbols.font_named(styles.font_of(run, paragraph) or "")
            for text in run.iterchildren(T) if font else ():
                if font and (signs := _spelt(font, text.text or "")):
                    text.text = signs
                    _set_font(run, signs)
            while (symbol := run.find(W + "sym")) is not None and (
                run := _spell_symbol(run, symbol)
            ) is not None:
                pass


def _spell_symbol(run: Element, symbol: Element) -> Element | None:
    """Give it a run of its own. Returns the run with what followed it."""
    font, code = symbols.font_named(symbol.get(W + "font", "")), symbol.get(W + "char", "")
    if (
        not font
        or not re.fullmatch("[0-9A-Fa-f]{2,4}", code)
        or not (sign := _spelt(font, chr(int(code, 16))))
    ):
        return None
    own, rest = (wordml.run_like(run) for _ in range(2))
    etree.SubElement(own, T).text = sign
    _set_font(own, sign)
    rest.extend(list(symbol.itersiblings()))
    run.remove(symbol)
    run.addnext(own)
    own.addnext(rest)
    return rest


def _spelt(font: str, text: str) -> str | None:
    """None if nothing changes, or no font has the signs."""
    signs = _CHARACTER.sub(lambda match: symbols.sign_of(font, match[1]) if match[1] else match[0], text)
    return None if signs == text or fonts.undrawable("".join(_CHARACTER.findall(signs))) else signs


def _set_font(holder: Element, signs: str) -> None:
    properties = holder.find(RPR)
    if properties is None:
        holder.insert(0, properties := holder.makeelement(RPR))
    etree.strip_elements(properties, _FONTS)
    name = "Liberation Serif" if any(map(str.isalnum, "".join(_CHARACTER.findall(signs)))) else "OpenSymbol"
    properties.insert(0, holder.makeelement(_FONTS, dict.fromkeys(fonts.SLOTS, name)))
