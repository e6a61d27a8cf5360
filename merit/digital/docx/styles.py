"""A template's styles: which are used, and what font they give."""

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


class Styles:
    def __init__(self, package: Package) -> None:
        roots = [package.trees[name] for name in package.related(package.main, "styles")]
        self._themes = [package.trees[name] for name in package.related(package.main, "theme")]
        self._styles = {style.get(W + "styleId"): style for root in roots for style in root.iter(W + "style")}
        self._usual = [
            s for s in self._styles.values() if s.get(W + "default") and s.get(W + "type") == "paragraph"
        ]
        self._defaults = [default for root in roots for default in root.iter(W + "rPrDefault")]

    def chain(self, key: str | None) -> list[Element]:
        """A style, and those that it is based on."""
        found: list[Element] = []
        while key in self._styles and self._styles[key] not in found:  # they can form a ring
            found.append(self._styles[key])
            key = _named(found[-1], W + "basedOn")
        return found

    def font_of(self, run: Element, paragraph: Element) -> str | None:
        """The font of a run's Latin text."""
        named = self.chain(_named(paragraph, f"{W}pPr/{W}pStyle"))
        own = self.chain(_named(run, f"{W}rPr/{W}rStyle"))
        for holder in (run, *own, *(named or self._usual), *self._defaults):
            for fonts in holder.iterfind(f"{W}rPr/{W}rFonts"):
                for theme in self._themes if fonts.get(W + "asciiTheme") else ():
                    face = theme.find(f".//{{*}}{fonts.get(W + 'asciiTheme')[:5]}Font/{{*}}latin")
                    return None if face is None else face.get("typeface")
                if fonts.get(W + "ascii"):
                    return str(fonts.get(W + "ascii"))
        return None


def _named(element: Element, path: str) -> str | None:
    use = element.find(path)
    return None if use is None else use.get(VAL)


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
