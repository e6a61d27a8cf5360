"""What each network is shown, and its loss. Images are only moved and zoomed: their look is the run's."""

from merit.bench.ocr.lessons.labels import labelling
from merit.bench.ocr.lessons.lesson import Lesson
from merit.bench.ocr.lessons.strips import recognition
from merit.bench.ocr.lessons.tiles import detection

__all__ = ["Lesson", "detection", "labelling", "recognition"]
