"""The pen: what it writes, where its boxes are, and what it refuses."""

import cv2
import numpy as np
import pytest

from merit import schema
from merit.digital.ink.gestures import circle, sign, tick
from merit.digital.ink.handwriting import Place, write, write_on
from merit.digital.ink.writers import draw_writer, styles
from merit.errors import DocumentError

PAGE_PX = 1600, 500
LINE = Place((100, 200, 1500, 260))


def written(text, place=LINE, seed=0, dpi=200, style="print", **more):
    return write(
        text, place, draw_writer(seed, style=style), dpi, np.random.default_rng(seed), PAGE_PX, **more
    )


def paper():
    return np.full((*PAGE_PX[::-1], 3), 255, np.uint8)


def overlap(first, second):
    """The share of their ink that two patches have in common, at one size."""
    a, b = (
        cv2.GaussianBlur(cv2.resize(p.cover, (96, 32), interpolation=cv2.INTER_AREA), (0, 0), 2)
        for p in (first, second)
    )
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


@pytest.mark.parametrize("style", styles())
@pytest.mark.parametrize("dpi", [72, 200])
def test_boxes_hug_the_ink_and_hold_all_of_it(style, dpi):
    for seed in range(8):
        image, writer = paper(), draw_writer(seed, style=style)
        text = "Zoë's  fjord, 17.40 € - Việt ."
        words = write_on(image, text, LINE, writer, dpi, np.random.default_rng(seed))
        assert [word["text"] for word in words] == (text.upper() if style == "capitals" else text).split()
        ink = (image < 255).any(2)
        for word in words:
            left, top, right, bottom = word["box"]
            crop = ink[top:bottom, left:right]
            assert (
                word["hand"] and crop[0].any() and crop[-1].any() and crop[:, 0].any() and crop[:, -1].any()
            )
        for left, top, right, bottom in (word["box"] for word in words):
            ink[top:bottom, left:right] = False
        assert not ink.any()


def test_every_character_leaves_ink_in_every_hand():
    listed = schema.asset("handwriting/letters")
    every = {*listed["letters"], *listed["alike"], *map(chr, range(33, 127)), *"ÀÉÎÕÜÅÇñøßłőšžğışțąęėįųūǎữ"}
    for seed in range(12):
        place = Place((0, 0, *PAGE_PX), lines=0)
        lines = written(
            " ".join(sorted(every)), place, seed, 100, [*styles()][1 + seed % 3], characters=True
        ).lines
        assert [inked.word["characters"][0]["text"] for line in lines for inked in line] == sorted(every)
        assert min(inked.patch.cover.max() for line in lines for inked in line) > 60


def test_no_two_letters_are_the_same_and_a_writer_keeps_to_a_hand():
    own = [written("mmm " * 5, seed=seed).patches for seed in range(10)]
    assert all(len({patch.cover.tobytes() for patch in patches}) == 5 for patches in own)
    same = np.mean([overlap(patches[0], patches[1]) for patches in own])
    assert same > np.mean([overlap(own[at][0], own[at - 1][0]) for at in range(10)]) + 0.03
    assert written("mmm " * 5).patches[3].cover.tobytes() == own[0][3].cover.tobytes()


def test_digits_follow_the_country():
    def crossed(language):
        return np.mean(
            ["continental" in draw_writer(n, language=language).shapes("7")[0].tags for n in range(200)]
        )

    assert crossed("de") > 0.5 > 0.25 > crossed("en_US")


def test_a_long_text_is_squeezed_then_wrapped_then_refused():
    text = "Water came through the kitchen ceiling"
    free = written(text).patches[-1].box[2] - 100
    assert free > 600 > 515 > written(text, Place((100, 200, 600, 240))).patches[-1].box[2] - 100
    assert len(written(text, Place((100, 200, 360, 260))).lines) == 2
    assert len(written("one\ntwo", Place((100, 100, 900, 400), lines=0)).lines) == 2
    with pytest.raises(DocumentError, match="does not fit by hand in 8 x 5 mm"):
        written(text, Place((100, 200, 160, 240)))


def test_a_comb_has_a_letter_in_each_cell():
    walls = list(range(100, 501, 40))
    comb = Place((100, 200, 500, 250), cells=walls)
    [line] = written("AB1 Wm7", comb, characters=True).lines
    assert [inked.word["text"] for inked in line] == ["AB1", "Wm7"]
    middles = [np.mean(c["quad"], axis=0)[0] for inked in line for c in inked.word["characters"]]
    assert (np.searchsorted(walls, middles) - 1).tolist() == [0, 1, 2, 4, 5, 6]
    with pytest.raises(DocumentError, match="11 characters, and its comb has 10 cells"):
        written("12345678901", comb)


def test_a_false_start_is_no_word():
    writing = written("Rear bumper", corrections=1)
    assert [inked.word["text"] for inked in writing.lines[0]] == ["Rear", "bumper"] and len(
        writing.struck
    ) == 1


def test_turned_writing_has_turned_quads_and_stays_on_the_page():
    for inked in written("Paid in full", Place((0, 0, 700, 60), turn_degrees=-20)).lines[0]:
        (ax, ay), (bx, by), *_ = inked.word["quad"]
        assert np.degrees(np.arctan2(by - ay, bx - ax)) == pytest.approx(-20, abs=0.5)
        assert min(inked.word["box"]) >= 0


@pytest.mark.parametrize(
    "text", ["Иван", "東京", "a\N{COMBINING ENCLOSING CIRCLE}", "\N{COMBINING ACUTE ACCENT}"]
)
def test_other_characters_are_refused_by_name(text):
    with pytest.raises(DocumentError, match=r"U\+[0-9A-F]{4}.* cannot be written by hand"):
        written(text)


def test_a_signature_is_its_person_s():
    pen, box = draw_writer(0).pen, (100, 100, 600, 180)
    names = ["Ana Ruiz", "Tom Field", "李伟", "Cher", "Jean-Luc de la Tour", "Mia Holm"]
    pairs = [[sign(name, 7, box, pen, 200, np.random.default_rng(n)) for n in range(2)] for name in names]
    assert all(a.cover.tobytes() != b.cover.tobytes() for a, b in pairs)
    others = [overlap(pairs[at][0], pairs[at - 1][0]) for at in range(len(names))]
    assert min(overlap(a, b) for a, b in pairs) > max(others)


def test_a_tick_crosses_its_box_and_a_circle_clears_its_word():
    for seed in range(60):
        image, writer, rng = paper(), draw_writer(seed), np.random.default_rng(seed)
        tick((100, 100, 130, 130), writer, 200, rng).lay(image)
        circle((400, 100, 480, 120), writer, 200, rng).lay(image)
        assert image[108:122, 108:122].min() < 160 and image[104:116, 410:470].min() == 255
