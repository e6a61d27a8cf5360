"""Jinja's sandbox, and the recorder by which each printed value says where it came from."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from types import GeneratorType
from typing import Any, NoReturn

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape

from merit.content.spelling import readings
from merit.digital.docx.rewrite import rewrite
from merit.digital.docx.traced import Joined, Text, Traced, Truth, derive, join, number, summed, traced_in
from merit.errors import DocumentError, nearest

MAX_LOOP_STEPS = 200_000
MAX_VALUE_CHARACTERS = 200_000

# A print is OPEN, its number, MIDDLE, its text, CLOSE. These are noncharacters: legal in XML, never in text.
OPEN, MIDDLE, CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
_BREAKS = re.compile("\r\n?|[\x0b\x0c\u2028\u2029]")


@dataclass(frozen=True)
class Print:
    """One printing of a field, or of static text that has a label."""

    field: str | None
    text: str
    line: int  # of its tag in the Jinja source
    derived: bool = False


class _Static(str):
    pass


class _Missing(jinja2.Undefined):
    """An absent field may be tested and given a default, but not printed or looped over."""

    def fail(self, *_: Any, **__: Any) -> NoReturn:
        holder = self._undefined_obj
        if not isinstance(holder, Mapping | list):
            self._fail_with_undefined_error()
        path = f"{getattr(holder, 'path', '')}.{self._undefined_name}".lstrip(".")
        hint = nearest(str(self._undefined_name), holder) if isinstance(holder, Mapping) else ""
        raise jinja2.UndefinedError(
            f"the record has no field '{path}'; {hint or f'the list has {len(holder)} items'}"
        )

    __str__ = __iter__ = __len__ = __getitem__ = __float__ = __int__ = fail


@dataclass
class Recorder:
    """What a rewritten template calls while it renders one part."""

    values: Any
    probing: bool = False  # print the least that each tag can: one item a loop, one letter a value
    prints: list[Print] = field(default_factory=list)
    _read: list[Any] = field(default_factory=list)
    _tested: Any = None  # by the last condition
    _steps: int = 0

    def context(self) -> dict[str, Any]:
        return {**self.values, "_recorder": self, "_field": self.lookup, "_static": _Static}

    def lookup(self, path: str) -> Any:
        value = self.values
        for key in path.split("."):
            value = ENVIRONMENT.getitem(value, int(key) if isinstance(value, list) and key.isdigit() else key)
        return value

    def begin(self) -> int:
        return len(self._read)

    def read(self, value: Any) -> Any:
        self._read += traced_in([value])
        return value

    def derive(self, begun: int, result: Any) -> Any:
        """`result`, as the value of the fields that were read since `begin`."""
        if isinstance(result, GeneratorType):  # what `map` makes has a field too
            result = list(islice(result, MAX_LOOP_STEPS + 1))
        sources = self._read[begun:]
        del self._read[begun:]
        # A macro's output holds its own prints.
        return result if isinstance(result, Markup) else derive(result, sources)

    def summed(self, value: Any) -> Any:
        return summed(value)

    def test(self, value: Any) -> bool:
        self._tested = value
        return bool(value)

    def given(self, value: Any) -> bool:
        """The test around a field's own print. The country NO is there, whatever else it may mean."""
        try:
            return self.test(value)
        except DocumentError:
            return True

    def filled(self, value: Any) -> bool:
        self._tested = value
        return _filled(value)

    def tested(self) -> Any:
        return self._tested

    def choose(self, constant: Any) -> Any:
        return derive(constant, traced_in([self._tested]))

    def join(self, *pieces: Any) -> Any:
        return (
            Markup().join(self.emit(p, 0) for p in pieces) if Markup in map(type, pieces) else join(*pieces)
        )

    def add(self, left: Any, right: Any) -> Any:
        if isinstance(left, str) and isinstance(right, str):
            if all(isinstance(side, Text) and readings(str(side)) for side in (left, right)):
                raise DocumentError(
                    "both sides of + are numbers in text: add them with |float, or join with ~"
                )
            return self.join(left, right)
        return self.derive(self.begin(), _operand(self.read(left), "+") + _operand(self.read(right), "+"))

    def loop(self, items: Iterable[Any]) -> list[Any]:
        if isinstance(items, str) and isinstance(items, Traced):
            raise DocumentError(
                f"'{items.path}' is text, not a list; write |list to loop over its characters"
            )
        listed = list(islice(items if items is not None else (), 1 if self.probing else MAX_LOOP_STEPS + 1))
        self._steps += len(listed)
        if self._steps > MAX_LOOP_STEPS:
            raise DocumentError(f"its loops take more than the limit of {MAX_LOOP_STEPS:,} steps")
        return listed

    def emit(self, value: Any, line: int) -> Markup:
        if isinstance(value, Markup):
            return value
        if isinstance(value, Joined):
            return Markup().join(self.emit(piece, line) for piece in value.pieces)
        if isinstance(value, Traced) and isinstance(value, list | dict):
            raise DocumentError(f"'{value.path}' holds several values; loop over it or print one of them")
        text = self.text(value)
        if not isinstance(value, Traced | _Static) or not text.strip():
            return escape(text)
        if isinstance(value, Traced):
            text = "x" if self.probing else text
            self.prints.append(Print(value.path, text, line, value.derived))
        else:
            self.prints.append(Print(None, text, line))
        return Markup(f"{OPEN}{len(self.prints) - 1}{MIDDLE}{escape(text)}{CLOSE}")

    def text(self, value: Any) -> str:
        if (
            isinstance(value, _Missing)
            and value._undefined_name
            and not isinstance(value._undefined_obj, Traced)
        ):
            value = _Missing(obj=self.values, name=value._undefined_name)
        if isinstance(value, float) and isinstance(value, Traced) and value.derived:
            value = float(f"{value:.15g}")  # as spreadsheets show it: 0.1 + 0.2 is 0.3
        text = _BREAKS.sub("\n", "" if value is None else str(value))
        name = f"'{value.path}'" if isinstance(value, Traced) else "the value"
        if len(text) > MAX_VALUE_CHARACTERS:
            raise DocumentError(f"{name} is longer than the limit of {MAX_VALUE_CHARACTERS:,} characters")
        if bad := _UNPRINTABLE.search(text):
            raise DocumentError(f"{name} holds the control character U+{ord(bad[0]):04X}")
        return text


def _operand(value: Any, operator: str) -> Any:
    """A cell is text, and twice "3" must not be "33". A sign such as "*" may still be repeated."""
    is_sign = operator == "*" and isinstance(value, str) and len(value) and not any(map(str.isalnum, value))
    return number(value) if isinstance(value, Text) and not is_sign else value


def _converting(convert: Callable[[Any], Any]) -> Callable[..., Any]:
    """For `float` and `int`. Jinja's own give 0 for whatever Python cannot read."""

    def converted(value: Any, default: Any = None, base: int = 10) -> Any:
        text = "" if value is None else value
        if base != 10 and isinstance(text, str):
            return int(text, base)
        if default is not None and isinstance(text, str) and not any(map(str.isdigit, text)):
            return default
        return convert(number(text))

    return converted


def _of_numbers(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda value, *args, **kwargs: function(number(value), *args, **kwargs)


def _default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    return default_value if isinstance(value, jinja2.Undefined) or (boolean and not _filled(value)) else value


def _filled(value: Any) -> bool:
    """A stand-in replaces an empty cell, not one that says "0" or "No"."""
    return len(value) > 0 if isinstance(value, str) else bool(value)


class _Environment(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**", "-", "/", "//"])

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is Recorder and attribute in _RECORDER_METHODS:
            return getattr(obj, attribute)
        if isinstance(obj, dict) and attribute in obj:  # `invoice.items` is the field, not dict's method
            return obj[attribute]
        if isinstance(obj, Recorder) or (isinstance(obj, Traced) and attribute in ("path", "derived")):
            return self.undefined(obj=obj, name=attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """A character of a field, and what a field picks from the template's own list, are that field's."""
        found = super().getitem(obj, argument)
        return found if isinstance(found, Traced) else derive(found, traced_in([obj, argument]))

    def call(self, context: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if type(getattr(function, "__self__", None)) is Recorder:  # most calls: skip the checks
            return function(*args)
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        left, right = _operand(left, operator), _operand(right, operator)
        if operator == "**":
            huge = abs(right) * max(1, int(left).bit_length()) > 10_000
        else:
            sequence, count = (left, right) if isinstance(right, int) else (right, left)
            repeats = operator == "*" and isinstance(sequence, str | list | tuple) and isinstance(count, int)
            huge = repeats and len(sequence) * count > MAX_VALUE_CHARACTERS
        if huge:
            raise DocumentError(f"the result of {operator} is too large")
        return super().call_binop(context, operator, left, right)


_RECORDER_METHODS = {name for name in vars(Recorder) if name[0] != "_"} - {"context", "lookup", "probing"}
ENVIRONMENT = _Environment(autoescape=True, undefined=_Missing, optimized=False)
# Values are always text, so nothing may declare them to be XML.
ENVIRONMENT.filters.update(dict.fromkeys(("safe", "e", "escape", "forceescape"), lambda value: value))
for _name in ("tojson", "urlize", "xmlattr", "random"):
    del ENVIRONMENT.filters[_name]
ENVIRONMENT.filters.update(float=_converting(float), int=_converting(int), default=_default, d=_default)
for _name in ("round", "abs", "filesizeformat"):
    ENVIRONMENT.filters[_name] = _of_numbers(ENVIRONMENT.filters[_name])
del ENVIRONMENT.globals["lipsum"]
ENVIRONMENT.tests.update(
    boolean=lambda value: isinstance(value, bool | Truth),
    true=lambda value: isinstance(value, bool | Truth | Text) and bool(value),
    false=lambda value: isinstance(value, bool | Truth | Text) and not value,
)


def compile_source(source: str) -> jinja2.Template:
    tree = rewrite(ENVIRONMENT.parse(source))
    return ENVIRONMENT.from_string(tree.set_environment(ENVIRONMENT))
