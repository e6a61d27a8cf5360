"""What a stream is asked for, as its workers get it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt

from merit.blueprint.requirements import load_requirements
from merit.dataset.options import DatasetOptions, LabelSet
from merit.dataset.renaming import MapOrFile
from merit.dataset.roles import FUNSD_LABELS
from merit.errors import MeritError
from merit.exports.writing import options_for
from merit.model import OTHER
from merit.schema import PathText, Section, Several
from merit.streaming.schedule import Schedule


class StreamOptions(Section):
    start: NonNegativeInt = 0  # a sample's `position`
    workers: PositiveInt | None = None  # by default the cores; one in each worker of a DataLoader
    shard: tuple[NonNegativeInt, PositiveInt] | None = None  # by default the rank and the number of ranks
    digital_only: bool = False
    scene_uses: PositiveInt = 32  # documents that a scene serves
    blender: str | None = None
    format: str | None = None
    label_names: Several[str] = ()  # for `layoutlm`, in place of those that the templates foresee
    # As for an export.
    labels: LabelSet | None = None
    map: MapOrFile | None = None
    max_waviness: NonNegativeFloat | None = None
    max_hidden: NonNegativeInt | None = None
    window: PositiveInt | None = None
    tokenizer: PathText | None = None
    erase_ignored: bool = False


@dataclass(frozen=True)
class Order:
    path: Path
    seed: int | None
    options: StreamOptions

    def __getstate__(self) -> dict[str, Any]:
        return {"path": self.path, "seed": self.seed, "options": self.options}

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(load_requirements(self.path, self.seed), self.options.scene_uses)

    @property
    def has_photos(self) -> bool:
        return not self.options.digital_only and self.schedule.settings.photos.share > 0

    @cached_property
    def shaping(self) -> DatasetOptions:
        format, own = self.options.format, self.options
        options = DatasetOptions().model_copy(
            update={
                n: getattr(own, n) for n in StreamOptions.model_fields if n in DatasetOptions.model_fields
            }
        )
        if format == "csv" or (format == "dewarp" and not self.has_photos):
            raise MeritError(
                f"a stream cannot give the format {format}" + " without photos" * (format != "csv")
            )
        if not format and (
            unused := options.changed().keys() - {"max_waviness", "max_hidden", "erase_ignored"}
        ):
            raise MeritError(f"the option '{min(unused)}' needs a format")
        return options_for(format, options) if format else options

    def labels(self) -> list[str]:
        if self.options.label_names or self.shaping.labels == "funsd":
            return list(self.options.label_names or FUNSD_LABELS)
        planned, map = self.schedule.labels(), self.shaping.map
        return (
            list(dict.fromkeys([OTHER, *(map.rename(label, label).label for label in planned)]))
            if map
            else planned
        )
