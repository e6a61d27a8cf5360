"""Right quads that are hard to confirm raise no alarm, and wrong ones among them still do."""

import cv2
import numpy as np
import pytest

from merit.audit.matching import match_words
from merit.geometry import corners_of

FONT = cv2.FONT_HERSHEY_SIMPLEX


def page_of(texts, scale=0.9):
    """Texts by their places, as an image and its words."""
    image, words = np.full((700, 900, 3), 255, np.uint8), []
    for at, text in texts.items():
        ink = cv2.putText(np.zeros(image.shape[:2], np.uint8), text, at, FONT, scale, 255, 2, cv2.LINE_AA)
        image[ink > 0] = np.minimum(image, 255 - ink[..., None])[ink > 0]
        left, top, width, height = cv2.boundingRect(ink)
        words.append(word(text, [left, top, left + width, top + height]))
    return image, words


def word(text, box):
    return {"text": text, "box": [round(side) for side in box], "quad": corners_of(box)}


def faults(seen, printed, photo, page):
    return [message for _, message in match_words(list(zip(seen, printed, strict=True)), photo, page)[1]]


@pytest.mark.parametrize("shift_px", [0, 5])
def test_a_smudged_word_is_not_taken_for_its_twin_next_door(shift_px):
    texts = {(100 + 200 * (n % 3), 100 + 90 * (n // 3)): f"word {n}" for n in range(9)}
    page, printed = page_of({(x, 500): "a" for x in (300, 280, 320, 340)} | texts)
    photo = cv2.resize(page, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    seen = [word(one["text"], np.multiply(one["box"], 0.4)) for one in printed]
    if shift_px:
        seen[0] = word("a", np.add(seen[0]["box"], (0, shift_px) * 2))
    else:
        left, top, right, _ = seen[0]["box"]
        photo[top - 3 : top, left - 3 : right - 1] = 40
    assert len(faults(seen, printed, photo, page)) == bool(shift_px)


@pytest.mark.parametrize(("bend_px", "shift_px"), [(4, 0), (7, 0), (10, 0), (0, 8)])
def test_a_long_word_may_bend_inside_its_quad(bend_px, shift_px):
    """Thai and Chinese have no spaces, so a word can be a whole line."""
    page, printed = page_of(
        {(60, 60 + 60 * n): f"{n}suchascriptrunsonwithoutspaces{n * 37}toitsend" for n in range(10)}, 0.7
    )
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in page.shape[1::-1]))
    sag_px = np.clip((x - 380) / 130, 0, 1) * np.float32(bend_px)
    photo = cv2.GaussianBlur(cv2.remap(page, x, y - sag_px, cv2.INTER_LINEAR, None, 1), (0, 0), 0.8)
    seen = [word(one["text"], np.add(one["box"], (0, 0, 0, sag_px[0, one["box"][2]]))) for one in printed]
    seen[3] = word(seen[3]["text"], np.add(seen[3]["box"], (0, shift_px) * 2))
    assert len(faults(seen, printed, photo, page)) == bool(shift_px)
