"""An issuer's invoice numbers, which rise with the date."""

from datetime import date, timedelta
from math import gcd

from merit.content.invoices.issuer import Issuer
from merit.seeds import stream

_GOLDEN = 0.618  # steps of this share of a ring spread evenly over it


class Ledger:
    """All the invoices that an issuer writes, so many each working day. Ours are a few of them."""

    def __init__(self, issuer: Issuer, years: tuple[int, int]) -> None:
        rng, self._issuer = stream(issuer.seed, "ledger"), issuer
        first = date(years[0], 1, 1)
        self._monday = first + timedelta(-first.weekday() % 7)
        self._daily = rng.choice([1, 1, 2, 3, 5, 12])
        self._size = (date(years[1], 12, 31) - self._monday).days // 7 * 5 * self._daily
        self._start = rng.randrange(self._size)
        self._step = next(n for n in range(int(self._size * _GOLDEN), self._size) if gcd(n, self._size) == 1)

    def entry(self, index: int) -> tuple[date, str]:
        """The date and the number. Once the ledger is full, numbers come again with a suffix."""
        day, number = self._at((self._start + index * self._step) % self._size)
        return day, number + (f"-{index // self._size}" if index >= self._size else "")

    def last_number(self) -> str:
        return self._at(self._size - 1)[1]

    def _at(self, place: int) -> tuple[date, str]:
        issuer, (weeks, days) = self._issuer, divmod(place // self._daily, 5)
        day = self._monday + timedelta(7 * weeks + days)
        serial = str(issuer.first_serial + place).zfill(issuer.serial_digits)
        parts = {"year": day.year, "yy": f"{day.year % 100:02}", "month": f"{day.month:02}"}
        return day, issuer.patterns["numbers"].format(prefix=issuer.prefix, serial=serial, **parts)
