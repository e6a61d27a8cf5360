"""A template's styles: which are used, and what font they give."""

from collections.abc import Callable, Iterator

from lxml import etree

from merit.digital.docx import wordml
from merit.digital.docx.package import Package
from merit.digital.docx.wordml import VAL, Element, W

_STYLE_USES = [W + name for name in ("pStyle", "rStyle", "tblStyle", "styleLink", "numStyleLink")]


def drop_unused_styles(package: Package) -> None:
    """Also unused lists: LibreOffice would import them all for every document."""
    stories = [package.trees[name] for name in package.stories]
    numbered = any(root.find(f".//{W}numId") is not None for root in stories)
    for name in package.related(package.main, "styles"):
        root = package.trees[name]
        etree.strip_elements(root, W + "latentStyles")
        styles = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        used = _closure(styles, stories)
        numbered = numbered or any(styles[key].find(f".//{W}numId") is not None for key in used)
        numbering = [package.trees[part] for part in package.related(package.main, "numbering")]
        if numbered:
            used = _closure(styles, stories + numbering)
        else:
            for definitions in numbering:
                del definitions[:]
        for key in styles.keys() - used:
            wordml.remove(styles[key])


def font_resolver(package: Package) -> Callable[[Element, Element], str | None]:
    """A function from a run and its paragraph to the font of its Latin text."""
    roots = [package.trees[name] for name in package.related(package.main, "styles")]
    themes = [package.trees[name] for name in package.related(package.main, "theme")]
    styles = {style.get(W + "styleId"): style for root in roots for style in root.iter(W + "style")}
    usual = [s for s in styles.values() if s.get(W + "default") and s.get(W + "type") == "paragraph"]
    defaults = [default for root in roots for default in root.iter(W + "rPrDefault")]

    def chain(use: Element | None) -> Iterator[Element]:
        for _ in styles:  # a bound, as styles can be based on each other in a ring
            if use is None or use.get(VAL) not in styles:
                return
            yield styles[use.get(VAL)]
            use = styles[use.get(VAL)].find(W + "basedOn")

    def font_of(run: Element, paragraph: Element) -> str | None:
        named = list(chain(paragraph.find(f"{W}pPr/{W}pStyle")))
        for holder in (run, *chain(run.find(f"{W}rPr/{W}rStyle")), *(named or usual), *defaults):
            for fonts in holder.iterfind(f"{W}rPr/{W}rFonts"):
                for theme in themes if fonts.get(W + "asciiTheme") else ():
                    face = theme.find(f".//{{*}}{fonts.get(W + 'asciiTheme')[:5]}Font/{{*}}latin")
                    return None if face is None else face.get("typeface")
                if fonts.get(W + "ascii"):
                    return str(fonts.get(W + "ascii"))
        return None

    return font_of


def _closure(styles: dict[str, Element], users: list[Element]) -> set[str]:
    pending = [use.get(VAL) for root in users for use in root.iter(*_STYLE_USES)]
    pending += [key for key, style in styles.items() if style.get(W + "default") in ("1", "true", "on")]
    if any(root.find(f".//{W}footnoteReference") is not None for root in users):
        pending += [key for key in styles if "footnote" in str(key).lower()]  # applied without being named
    used = set()
    while pending:
        key = pending.pop()
        if key in styles and key not in used:
            used.add(key)
            pending += [e.get(VAL) for e in styles[key].iterchildren(W + "basedOn", W + "link")]
    return used
