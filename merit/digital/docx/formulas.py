"""Word's equations (Office Math Markup) as LaTeX."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from merit.digital.docx.wordml import Element, R

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_FUNCTIONS = re.compile(
    r"(arc)?(sin|cos|tan)|(sin|cos|tan|cot)h|cot|sec|csc|log|ln|lg|exp|lim|max|min|sup|inf|det|dim|gcd|deg|arg"
)
_PHRASE = re.compile(r" *[^\W\d_]{2,}( +[^\W\d_]{2,})+ *")
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0305\u0306\u0307\u0308\u030c\u20d7",
        ("grave", "acute", "hat", "tilde", "bar", "overline", "breve", "dot", "ddot", "check", "vec"),
        strict=True,
    )
)
_SIGNS = {
    "−": "-",
    "′": "'",
    "\\": r"\backslash ",
    "^": r"\hat{}",
    "~": r"\sim ",
    "…": r"\ldots ",
    "‖": r"\|",
}
_SIGNS |= {
    "×": r"\times ",
    "·": r"\cdot ",
    "÷": r"\div ",
    "→": r"\to ",
    "°": r"^{\circ}",
    "⟨": r"\langle ",
    "⟩": r"\rangle ",
}
_SIGNS |= {"〈": r"\langle ", "〉": r"\rangle ", "\xa0": "~", "∯": r"\oiint ", "∰": r"\oiiint "} | {
    sign: "\\" + sign for sign in "{}%#$_&"
}


def runs_and_formulas(paragraph: Element) -> Iterator[Element]:
    for child in paragraph:
        if child.tag in (R, M + "oMath"):
            yield child
        elif not child.tag.endswith("Pr"):
            yield from runs_and_formulas(child)


def latex_of(formula: Element) -> str:
    return " ".join(_inside(formula).split())


def characters_of(formula: Element) -> str:
    return "".join(formula.itertext(M + "t"))


def _inside(element: Element | None) -> str:
    return (
        "" if element is None else "".join(_latex(child) for child in element if not child.tag.endswith("Pr"))
    )


def _latex(element: Element) -> str:
    name = element.tag.removeprefix(M)

    def part(tag: str) -> str:
        return _inside(element.find(M + tag))

    def option(tag: str, default: str) -> str:
        found = element.find(f"{M}{name}Pr/{M}{tag}")
        return default if found is None else found.get(M + "val", "1")

    limits = ("_", part("sub")), ("^", part("sup"))
    scripts = "".join(f"{sign}{{{text}}}" for sign, text in limits if text)
    match name:
        case "r":
            text = characters_of(element)
            if option("nor", "0") not in ("0", "off", "false") or _PHRASE.fullmatch(text):
                return rf"\text{{{text}}}"
            return f"\\{text} " if _FUNCTIONS.fullmatch(text) else _signs(text)
        case "f":
            forms = {"lin": "{%s}/{%s}", "skw": "{%s}/{%s}", "noBar": r"\genfrac{}{}{0pt}{}{%s}{%s}"}
            return forms.get(option("type", "bar"), r"\frac{%s}{%s}") % (part("num"), part("den"))
        case "sSub" | "sSup" | "sSubSup":
            return _grouped(part("e")) + scripts
        case "sPre":
            return "{}" + scripts + part("e")
        case "nary":
            return f"{_signs(option('chr', '∫')).strip()}{scripts} {part('e')}"
        case "rad":
            return r"\sqrt" + (f"[{degree}]" if (degree := part("deg")) else "") + f"{{{part('e')}}}"
        case "d":
            inner = _signs(option("sepChr", "|")).join(map(_inside, element.iterchildren(M + "e")))
            opening, closing = _signs(option("begChr", "(")), _signs(option("endChr", ")"))
            return rf"\left{opening or '.'}{inner}\right{closing or '.'}"
        case "func":
            named = re.sub(
                r"(?<![\\a-zA-Z])(?<!text\{)[a-zA-Z]{3,}(?=\}?$)", r"\\operatorname{\g<0>}", part("fName")
            )
            return f"{named} {part('e')}"
        case "limLow" | "limUpp":
            base, below = part("e").strip(), name == "limLow"
            if _FUNCTIONS.fullmatch(base[1:]) or base.startswith((r"\underbrace", r"\overbrace")):
                return f"{base}{'_' if below else '^'}{{{part('lim')}}}"
            return rf"\{'under' if below else 'over'}set{{{part('lim')}}}{{{base}}}"
        case "acc":
            return rf"\{_ACCENTS.get(option('chr', ''), 'hat')}{{{part('e')}}}"
        case "bar" | "groupChr":
            side, kind = (
                "over" if option("pos", "bot") == "top" else "under",
                "line" if name == "bar" else "brace",
            )
            return rf"\{side}{kind}{{{part('e')}}}"
        case "borderBox":
            return rf"\boxed{{{part('e')}}}"
        case "m":
            rows = (
                " & ".join(map(_inside, row.iterchildren(M + "e"))) for row in element.iterchildren(M + "mr")
            )
            return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"
        case "eqArr":
            lines = [_inside(line).replace(r"\&", "&") for line in element.iterchildren(M + "e")]
            if len(lines) == 1:
                return lines[0].replace("&", "")
            return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"
    return _inside(element)


def _grouped(latex: str) -> str:
    return latex.strip() if re.fullmatch(r"\w|\\[a-zA-Z]+ ?", latex) else f"{{{latex}}}"


def _signs(text: str) -> str:
    return "".join(map(_sign, text))


@cache
def _sign(character: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    if unicodedata.category(character) in ("Cf", "Zs"):
        return ""
    if unicodedata.name(character, "").startswith("MATHEMATICAL ITALIC"):
        return _sign(unicodedata.normalize("NFKC", character))
    command = re.fullmatch(r"\\ensuremath\{(.*)\}", unicode_to_latex(character, unknown_char_warning=False))
    return f"{command[1]} " if command else character
