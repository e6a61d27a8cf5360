"""The lists of labels and of types of region that number an export's classes."""

from merit.dataset.renaming import Map
from merit.model import OTHER
from merit.run.folder import Run


def run_labels(run: Run) -> list[str]:
    """Those that its templates can give. Of users' records, only the columns that are printed."""
    planned, columns = {OTHER}, set[str]()
    for template in run.header.templates.values():
        (columns if template.kind == "records" else planned).update(template.label_names)
    unseen = columns - planned
    for sample in run.samples("digital") if unseen else ():
        unseen -= {entity["label"] for entity in sample.annotation()["form"]}
        if not unseen:
            break
    return [label for label in run.labels() if label not in unseen]


def used_labels(run: Run, map: Map) -> list[str]:
    """Those that its pages have, by their new names. `other` is first, and then the alphabet decides."""
    used = set()
    for sample in run.samples("digital"):
        used |= {map.rename(one.get("field"), one["label"]).label for one in sample.annotation()["form"]}
    return [OTHER, *sorted(used - {OTHER})]


def used_types(run: Run, map: Map) -> list[str]:
    pages = (sample.annotation() for sample in run.samples("digital"))
    used = {map.type_of(region) for page in pages for region in page.get("regions", ())}
    return [name for name in map.region_types() if name in used]
