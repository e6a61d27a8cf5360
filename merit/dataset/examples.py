"""The samples of a run that an export takes, each with its split and the labels that were asked for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from merit.dataset.erasing import erased
from merit.dataset.label_lists import run_labels, used_labels, used_types
from merit.dataset.options import DatasetOptions
from merit.dataset.renaming import NO_MAP, Map
from merit.dataset.roles import FUNSD_LABELS, funsd_label
from merit.dataset.splits import Split
from merit.images import encode_jpeg, encode_png, image_bytes, read_image
from merit.model import OTHER, Annotation, Area, Entity, Pixels, Region, Word
from merit.run.folder import Run, Sample
from merit.template import Template

_JPEG_QUALITY = 95
_NO_REGIONS = "images without regions (runs of release 0.1 have none; make the run anew)"


@dataclass(frozen=True)
class Example:
    run: Run
    sample: Sample
    split: Split
    annotation: Annotation  # as the run has it, with fine labels
    options: DatasetOptions

    @property
    def id(self) -> str:
        return f"{self.sample.name}_{self.sample.stage}"

    @property
    def template(self) -> Template:
        return self.run.header.templates[self.sample.document.template]

    @property
    def size_px(self) -> list[int]:
        return self.annotation["page"]["size_px"]

    @property
    def map(self) -> Map:
        return self.options.map or NO_MAP

    @cached_property
    def form(self) -> list[Entity]:
        """With the labels and fields that were asked for."""
        return self.funsd_form if self.options.labels == "funsd" else self._renamed_form

    @cached_property
    def funsd_form(self) -> list[Entity]:
        """With FUNSD's four labels. What the map drops has none, unless it is the key of something kept."""
        pairs, template = zip(self.annotation["form"], self._renamed_form, strict=True), self.template
        return [
            new | {"label": OTHER if self._drops(old) and not new["linking"] else funsd_label(old, template)}
            for old, new in pairs
        ]

    @cached_property
    def _renamed_form(self) -> list[Entity]:
        form = self.annotation["form"]
        if not self.options.map:
            return form
        dropped, renamed_form = {entity["id"] for entity in form if self._drops(entity)}, []
        for entity in form:
            renamed, new = self.map.rename(entity.get("field"), entity["label"]), entity.copy()
            new["label"] = renamed.label
            new["linking"] = [link for link in entity["linking"] if link[1] not in dropped]
            new.pop("field", None)
            if renamed.field:
                new["field"] = renamed.field
            renamed_form.append(new)
        return renamed_form

    def _drops(self, entity: Entity) -> bool:
        return bool(self.options.map and self.map.rename(entity.get("field"), entity["label"]).dropped)

    @property
    def has_regions(self) -> bool:
        return "regions" in self.annotation

    @property
    def regions(self) -> list[Region]:
        return self.annotation.get("regions", [])

    def shows_all_of(self, region: Region) -> bool:
        """Whether it is inside the frame, with all the words and cells that it has on the flat page."""
        if self.sample.stage == "digital":
            return True
        width, height = self.size_px
        corners = (corner for one in (region, *region.get("cells", ())) for corner in one["quad"])
        inside = all(0 <= x <= width and 0 <= y <= height for x, y in corners)
        return inside and self._contents(region) in map(self.flat._contents, self.flat.regions)

    def _contents(self, region: Region) -> tuple[object, ...]:
        form = self.annotation["form"]
        texts = [[form[n]["text"] for n in one["entities"]] for one in (region, *region.get("cells", ()))]
        return region["type"], region.get("latex"), texts

    @cached_property
    def words(self) -> list[Word]:
        return [word for entity in self.annotation["form"] for word in entity["words"]]

    @property
    def ignored(self) -> list[Area]:
        """Where there may be lettering without labels."""
        return self.annotation.get("ignore", [])

    @property
    def is_obscured(self) -> bool:
        """Whether it may show less than its flat page."""
        return self.sample.stage == "photo" and bool(self.annotation["hidden"])

    @cached_property
    def flat(self) -> "Example":
        """The digital page that this one shows."""
        if self.sample.stage == "digital":
            return self
        sample = self.run.sample(self.sample.document, "digital", self.sample.number)
        return Example(self.run, sample, self.split, sample.annotation(), self.options)

    def flat_annotations(self) -> list[Annotation]:
        """Of all its document's pages."""
        return [one.annotation() for one in self.run.expected(self.sample.document) if one.stage == "digital"]

    @property
    def image_name(self) -> str:
        return self.id + (".png" if self.options.png else self.sample.image_path.suffix)

    def pixels(self) -> Pixels:
        pixels = read_image(self.sample.image_path)
        return erased(pixels, self.ignored, self.words) if self._erases else pixels

    def image(self) -> bytes:
        """The file that `image_name` names."""
        path = self.sample.image_path
        if self.image_name.endswith(path.suffix) and not self._erases:
            return image_bytes(path)
        pixels = self.pixels()
        return encode_png(pixels) if self.image_name.endswith(".png") else encode_jpeg(pixels, _JPEG_QUALITY)

    @property
    def _erases(self) -> bool:
        return self.options.erase_ignored and bool(self.ignored)


class Selection:
    """Streams in the blueprint's order."""

    def __init__(self, run: Run, options: DatasetOptions) -> None:
        self.run, self.options = run, options
        self.options.check(run)
        self.splits = self.options.split(run)
        self.left_out: Counter[str] = Counter()  # by cause, in the latest pass

    @cached_property
    def labels(self) -> list[str]:
        """The same whatever the filters, so that all exports of a run number them alike."""
        if self.options.labels == "funsd":
            return FUNSD_LABELS
        return used_labels(self.run, self.options.map or NO_MAP) if self._cuts_lists else run_labels(self.run)

    @cached_property
    def region_types(self) -> list[str]:
        return used_types(self.run, self.options.map or NO_MAP) if self._cuts_lists else NO_MAP.region_types()

    @property
    def _cuts_lists(self) -> bool:
        return self.options.used_labels or self.options.map is not None

    def __iter__(self) -> Iterator[Example]:
        for examples, _ in self._by_document():
            yield from examples

    def with_regions(self) -> Iterator[Example]:
        for example in self:
            if example.has_regions:
                yield example
            else:
                self.left_out[_NO_REGIONS] += 1

    def documents(self) -> Iterator[list[Example]]:
        """The pages of each document, and then its photos if there is one of each page."""
        for examples, pages in self._by_document():
            for _, group in groupby(examples, lambda example: example.sample.stage):
                if len(found := list(group)) == pages:
                    yield found
                else:
                    self.left_out["images of documents that lack an image of another page"] += len(found)

    def _by_document(self) -> Iterator[tuple[list[Example], int]]:
        """A document's examples, and how many pages it has in its split."""
        self.left_out.clear()
        templates = self.options.chosen_templates(self.run.header)
        for document in self.run.plan.documents():
            if document.template not in templates:
                continue
            expected = self.run.expected(document)
            if not expected:
                self.left_out["documents that failed or are not made yet"] += 1
            numbers = {one.number for one in expected if not self.splits.withholds(document, one.number)}
            wanted = (one for one in expected if not one.is_copy and self.options.stage in (None, one.stage))
            yield [example for one in wanted if (example := self._example(one))], len(numbers)

    def _example(self, sample: Sample) -> Example | None:
        if not sample.exists():
            cause = f"{'photos' if sample.stage == 'photo' else 'pages'} that the run lacks"
        elif self.splits.withholds(sample.document, sample.number):
            cause = "images of a page that another split has"
        elif not self.options.admits(annotation := sample.annotation()):
            cause = "images over the limit of waviness or hidden words"
        else:
            return Example(self.run, sample, self.splits.of(sample.document), annotation, self.options)
        self.left_out[cause] += 1
        return None
