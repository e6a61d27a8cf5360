"""What the n-th document of a stream is. It depends on the requirements, the seed and n alone.

Documents take turns among a few slots. A slot keeps its template and its scene for a while, so that a worker
prepares each once for many documents, and neighbours in the stream still have nothing in common.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from merit import seeds
from merit.blueprint.plan import document_id
from merit.blueprint.requirements import Requirements
from merit.blueprint.scenes import OF_THE_PAGE, choose_scene
from merit.content.kind import Layouts, Record, Series, load_kind
from merit.errors import MeritError
from merit.model import OTHER, Document, Scene
from merit.template import Template

SLOTS = 16
_DOCUMENTS_A_TEMPLATE = 8
_DOCUMENTS_A_SEED = 1024  # a template's rules need not have values for more
_SIZE_STEP = 0.12  # slips whose lengths differ by less share a scene, stretched to fit it


@dataclass(frozen=True)
class Turn:
    template: Template
    document: Document
    photographed: bool


class Schedule:
    def __init__(self, requirements: Requirements, scene_uses: int) -> None:
        self.settings, self._requirements, self._scene_uses = requirements.settings, requirements, scene_uses
        # A run with the same seed must not have the same documents: it may be the test set.
        self.seed = seeds.derive(self.settings.seed, "stream")
        self._planned, self._source = lru_cache(2)(self._plan), lru_cache(SLOTS)(self._draw)
        self._weights = [
            one.count if isinstance(one, Series) else sum(map(one.count, range(one.layouts)))
            for one in self._planned(0)
        ]
        if not any(self._weights):
            raise MeritError(f"{requirements.path}: asks for no documents; add a block such as 'transcripts'")

    def _plan(self, epoch: int) -> list[Series | Layouts]:
        seed = seeds.derive(self.seed, epoch)
        return [
            one
            for name, options in self._requirements.kinds.items()
            for one in load_kind(name).plan(options, seed)
        ]

    def _draw(self, sitting: int) -> tuple[Template, Callable[[int], Record]]:
        planned = self._planned(sitting * _DOCUMENTS_A_TEMPLATE // _DOCUMENTS_A_SEED)
        one = seeds.stream(self.seed, "template", sitting).choices(planned, self._weights)[0]
        if isinstance(one, Series):
            return one.template, one.record
        template = one.draw(one.name(sitting), sitting)
        return template, one.records(template)

    def turn(self, number: int) -> Turn:
        lap, slot = divmod(number, SLOTS)
        template, record_of = self._source(lap // _DOCUMENTS_A_TEMPLATE * SLOTS + slot)
        record = record_of(lap % _DOCUMENTS_A_TEMPLATE if template.layout else number % _DOCUMENTS_A_SEED)
        document = Document(
            document_id(template.name, number), template.name, number, record.values, record.facts
        )
        photographed = seeds.stream(self.seed, "share", number).random() < self.settings.photos.share
        return Turn(template, document, photographed)

    def scene(self, turn: Turn, page: int) -> Scene:
        lap, slot = divmod(turn.document.index, SLOTS)
        age = (lap + slot * self._scene_uses // SLOTS) // self._scene_uses  # the slots change in turn
        shared, own = (
            cast(
                dict[str, Any],
                choose_scene(
                    self.settings.photos,
                    seeds.stream(self.seed, *key),
                    turn.template.stock,
                    turn.template.language,
                ),
            )
            for key in (("scene", slot, age), ("print", turn.document.index, page))
        )
        if self._scene_uses == 1:
            return cast(Scene, own)
        kept = {key: value for key, value in shared.items() if key not in OF_THE_PAGE}
        return cast(Scene, kept | {key: value for key, value in own.items() if key in OF_THE_PAGE})

    def sheet_mm(self, size_mm: Sequence[float], rolled: bool) -> list[float]:
        """Slips from a roll have every length."""
        width, length = size_mm
        if not rolled or self._scene_uses == 1:
            return [width, length]
        return [width, math.exp(_SIZE_STEP * round(math.log(length) / _SIZE_STEP))]

    def labels(self) -> list[str]:
        """Those that the templates can give, `other` first."""
        templates = (
            one.template if isinstance(one, Series) else one.draw(one.name(number), number)
            for one in self._planned(0)
            for number in range(1 if isinstance(one, Series) else SLOTS)
        )
        return list(
            dict.fromkeys([OTHER, *(label for template in templates for label in template.label_names)])
        )
