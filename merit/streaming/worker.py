"""A stream's worker: makes every k-th document, a few ahead of the reader."""

import base64
import math
import os
import pickle
import signal
import sys
import tempfile
from contextlib import ExitStack, closing, suppress
from itertools import count
from queue import Queue
from threading import Thread
from typing import BinaryIO

from merit.errors import DocumentError, MeritError, ToolError
from merit.model import Page
from merit.processes import become_worker, die_with_parent
from merit.run.job import ATTEMPTS
from merit.run.presses import Presses
from merit.run.scratch import scratch_folder
from merit.streaming.order import Order
from merit.streaming.schedule import SLOTS, Turn
from merit.streaming.shapes import Made, Row, Shaper

_AHEAD = 8  # documents
_SPARE_SCENES = 2  # for a slot's sheets of other sizes


class Maker:
    def __init__(self, order: Order, number: int, step: int, owned: ExitStack) -> None:
        self._order, self._schedule = order, order.schedule
        settings, slots = self._schedule.settings, SLOTS // math.gcd(SLOTS, step)
        characters = settings.pages.characters or "characters" in settings.photos.dense
        pages = settings.pages.model_copy(update={"characters": characters})
        self._presses = owned.enter_context(closing(Presses(pages, slots)))
        if self._schedule.turn(number).template.needs_office:
            _ = self._presses.office  # it starts while the rest is loaded
        if order.has_photos:
            from merit.photo.photographer import Photographer

            scenes = 1 if order.options.scene_uses == 1 else slots + _SPARE_SCENES
            photographer = Photographer(
                settings.photos, blender=order.options.blender, worker=number, scenes=scenes
            )
            self._photographer = owned.enter_context(photographer)
        self._shaper = Shaper(order.options.format, order.shaping, order.labels)

    def samples(self, number: int) -> list[Row] | MeritError:
        failure: MeritError = ToolError()
        for _ in range(ATTEMPTS):
            try:
                turn = self._schedule.turn(number)
                printed = self._presses.print(turn.template, turn.document, self._schedule.seed)
                return self._shaper.samples(turn, [self._made(turn, page) for page in printed.pages])
            except ToolError as error:
                failure = error
            except DocumentError as error:
                return DocumentError(f"{turn.document.id}: {error}")
            except MeritError as error:
                return error
        return failure

    def _made(self, turn: Turn, page: Page) -> Made:
        wanted = turn.photographed or self._order.options.format == "dewarp"
        if not (self._order.has_photos and wanted):
            return Made(page.annotation, lambda: page.image)
        info = page.annotation["page"]
        sheet_mm = self._schedule.sheet_mm(info["size_mm"], turn.template.cut_mm is not None)
        photo = self._photographer.shoot(page.drawn(), self._schedule.scene(turn, info["number"]), sheet_mm)
        return Made(
            page.annotation, lambda: page.image, photo.annotation, photo.image, *photo.extras.values()
        )


def _send(lines: "Queue[bytes]", replies: BinaryIO) -> None:
    with suppress(BrokenPipeError):
        while True:
            replies.write(lines.get())
            replies.flush()
    os.kill(os.getpid(), signal.SIGTERM)


def serve() -> None:
    with os.fdopen(int(os.environ["MERIT_REQUESTS"]), "rb") as requests:
        order, first, step = pickle.loads(base64.b64decode(requests.readline()))
    become_worker()
    signal.signal(signal.SIGTERM, lambda *_: (signal.signal(signal.SIGTERM, signal.SIG_IGN), sys.exit()))
    die_with_parent(signal.SIGTERM)  # a DataLoader's worker ends without a word, and we have files to remove
    lines: Queue[bytes] = Queue(_AHEAD)
    Thread(target=_send, args=(lines, os.fdopen(int(os.environ["MERIT_REPLIES"]), "wb")), daemon=True).start()
    with suppress(SystemExit), ExitStack() as owned:
        tempfile.tempdir = os.environ["TMPDIR"] = str(owned.enter_context(scratch_folder()))
        maker = Maker(order, first, step, owned)
        for number in count(first, step):
            lines.put(base64.b64encode(pickle.dumps(maker.samples(number))) + b"\n")
    os._exit(0)


if __name__ == "__main__":
    serve()
