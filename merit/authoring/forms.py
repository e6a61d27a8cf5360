"""Try a PDF or scanned form before a run does."""

from collections.abc import Iterator
from itertools import combinations

from merit.blanks.settings import Blank
from merit.digital.forms.filler import box_around
from merit.digital.forms.press import FormPress
from merit.errors import nearest
from merit.template import settings_path

_OVERLAP = 0.4  # of the smaller blank


def place_of(blank: Blank) -> str:
    what = f"a comb of {blank.cells}" if blank.cells else blank.kind
    left, top, _, _ = blank.box_mm
    return f"page {blank.page}, {what} at {left:.0f}, {top:.0f} mm" + (
        f', "{blank.caption}"' if blank.caption else ""
    )


def mistakes(press: FormPress) -> Iterator[str]:
    """What the YAML file says in vain, or says twice."""
    template = press.template
    name, fields = settings_path(template.path).name, {blank.field for blank in template.blanks}
    for number, captions in enumerate(press.captions, 1):
        blanks = [blank for blank in template.blanks if blank.page == number]
        for blank, caption in zip(blanks, captions, strict=True):
            if blank.caption and caption is None and settings_path(template.path).exists():
                yield f"{name}: page {number} has no words '{blank.caption}', the caption of '{blank.field}'"
        for (one, a), (other, b) in combinations([(blank, box_around(blank, 1)) for blank in blanks], 2):
            shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
            if shared > _OVERLAP * min((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)):
                yield f"{name}: '{one.name}' and '{other.name}' overlap on page {number}"
    writing = template.writing
    for key, wanted in (
        ("labels", template.labels),
        ("writing", (writing.hand or ()) + (writing.typed or ())),
    ):
        for absent in (
            one for one in wanted if "*" not in one and not any(f"{f}.".startswith(f"{one}.") for f in fields)
        ):
            yield f"{name}: {key}: no blank has the field '{absent}'; {nearest(absent, fields)}"
