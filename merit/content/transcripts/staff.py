"""The two people who sign a school's transcripts."""

from random import Random
from typing import Any

from merit.content.people import GENDERS, Names


def draw_staff(names: Names, rng: Random) -> dict[str, dict[str, Any]]:
    return {
        post: names.person(rng.choice(GENDERS), (rng.random(), rng.random(), rng.random()))
        for post in ("principal", "secretary")
    }
