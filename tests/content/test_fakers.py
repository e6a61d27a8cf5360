"""The list of Faker's providers that are safe, against Faker's own code."""

import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

from faker import Generator
from faker.config import AVAILABLE_LOCALES

from merit.content.rules import fakers

_OUTSIDE = {"now", "today", "urandom", "open", "getnode", "time_ns", "available_timezones"}


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _reaches_outside(method: Any, generator: Generator) -> bool:
    """Whether it, or anything of Faker's that it names, names the clock or a file.

    Read from the code, since it differs by locale and release: many national ids hold a date of birth.
    """
    pending, seen = [(method.__func__, method.__self__)], set()
    while pending:
        function, owner = pending.pop()
        if function in seen:
            continue
        seen.add(function)
        for name in _names(function.__code__):
            if name in _OUTSIDE:
                return True
            inherited = [(getattr(base, name, None), owner) for base in type(owner).__mro__]
            other = vars(generator).get(name) if "generator" in function.__code__.co_names else None
            elsewhere = [(function.__globals__.get(name), owner), (other, getattr(other, "__self__", owner))]
            for found, holder in inherited + elsewhere:
                found = inspect.unwrap(getattr(found, "__func__", found)) if callable(found) else None
                if inspect.isfunction(found) and found.__module__.startswith("faker"):
                    pending.append((found, holder))
    return False


def test_no_allowed_provider_reads_the_clock_or_the_machine():
    unsafe = {
        (name, code)
        for code in AVAILABLE_LOCALES
        for name, method in fakers._providers(code).items()
        if fakers.is_repeatable(name, code) and _reaches_outside(method, fakers._generator(code))
    }
    assert not unsafe
    assert _reaches_outside(fakers._providers("en_US")["date_of_birth"], fakers._generator("en_US"))
