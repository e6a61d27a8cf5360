"""Drawing a share of a sequence so that what was drawn stays drawn when the sequence grows."""

from fractions import Fraction

from merit import seeds


class Draw:
    """Parts the sequence into stretches of `1 / share` places, and draws one place of each."""

    def __init__(self, share: float, *key: object, first: int | None = None) -> None:
        """`first` is the place to take from the first stretch, which has at least the places 0 and 1."""
        self._drawn, self._among = Fraction(share).limit_denominator(10**9).as_integer_ratio()
        self._key, self._first = key, first

    def takes(self, place: int) -> bool:
        if not self._drawn:
            return False
        stretch = place * self._drawn // self._among
        if stretch == 0 and self._first is not None:
            return place == self._first
        start, end = (-(-number * self._among // self._drawn) for number in (stretch, stretch + 1))
        return place == start + seeds.derive(*self._key, stretch) % (end - start)
