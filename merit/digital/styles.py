"""Drop the styles and lists that a template never uses: LibreOffice would import them for every document."""

from lxml import etree

from merit.digital import wordml
from merit.digital.package import Package
from merit.digital.wordml import VAL, Element, W

_STYLE_USES = [W + name for name in ("pStyle", "rStyle", "tblStyle", "styleLink", "numStyleLink")]


def drop_unused_styles(package: Package) -> None:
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
