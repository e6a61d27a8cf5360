"""Strict YAML settings: a mistake is reported with its file, its key and the nearest valid name."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache, wraps
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from merit import resources
from merit.errors import MeritError, nearest
from merit.files import read_text

MAX_MB = 4
MAX_DEPTH = 64
MAX_NODES = 500_000  # counted with aliases expanded

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


class Section(BaseModel):
    """A block of settings that refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if data is None:  # a heading with nothing under it
            return {}
        if isinstance(data, Mapping):
            valid = [field.alias or name for name, field in cls.model_fields.items()]
            unknown = [key for key in data if key not in valid]
            if unknown:
                raise ValueError("; ".join(f"unknown key '{k}', {nearest(str(k), valid)}" for k in unknown))
        return data


def _existing(name: str, info: ValidationInfo) -> str:
    if not info.context:  # read back from a blueprint, which opens even where its inputs are gone
        return name
    path = info.context["folder"] / resources.locate(name).expanduser()
    if not path.exists():
        raise ValueError(f"{path} does not exist")
    return resources.reference(path)


FileName = Annotated[str, AfterValidator(_existing)]
"""A file or folder, written relative to the settings file. `resources.locate` gives its path."""


def _pair(value: Any) -> Any:
    return (value, value) if isinstance(value, int | float) else value


def _ordered(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] > ends[1]:
        raise ValueError(f"the low end {ends[0]:g} is above the high end {ends[1]:g}")
    return ends


Range = Annotated[tuple[T, T], BeforeValidator(_pair), AfterValidator(_ordered)]
"""`[low, high]`, or one number for both."""
Chance = Annotated[float, Field(ge=0, le=1)]
Several = Annotated[tuple[T, ...], BeforeValidator(lambda v: (v,) if isinstance(v, str | Path) else v)]
"""A list, or one value for a list of one."""
Choices = Annotated[
    list[T], Field(min_length=1), BeforeValidator(lambda value: value if isinstance(value, list) else [value])
]
"""One value, or a list from which one is drawn. A value given twice is twice as likely."""
PathText = Annotated[str, BeforeValidator(str)]


def among(valid: Callable[[], Collection[str]]) -> AfterValidator:
    """For a name out of a list that is read from files."""

    def check_known(name: str) -> str:
        if name not in valid():
            raise ValueError(f"unknown name '{name}', {nearest(name, valid())}")
        return name

    return AfterValidator(check_known)


def takes(model: type[Section]) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Give a verb the fields of `model` as keyword arguments. It gets them, checked, as `options`.

    None stands for a field's default.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        whole = signature(function)
        own = {name: parameter for name, parameter in whole.parameters.items() if name != "options"}

        @wraps(function)
        def verb(*arguments: Any, **keywords: Any) -> T:
            given = {name: value for name, value in keywords.items() if name not in own and value is not None}
            options = check(given, model, Path(function.__name__), stored=True)
            return function(*arguments, **{n: keywords[n] for n in own if n in keywords}, options=options)

        parameters = [*own.values(), *signature(model).parameters.values()]
        verb.__signature__ = whole.replace(parameters=parameters)  # type: ignore[attr-defined]
        return verb

    return decorate


def load(path: Path, model: type[M]) -> M:
    return check(read_yaml(path), model, path)


def check(data: Any, model: type[M], path: Path, key: str = "", *, stored: bool = False) -> M:
    """Validate the settings under `key` in the file `path`. Files that `stored` ones name may be gone."""
    try:
        return model.model_validate(data, context=None if stored else {"folder": path.parent})
    except ValidationError as error:
        lines = dict.fromkeys(_describe(path, key, detail) for detail in error.errors())
        raise MeritError("\n".join(lines)) from None


def _describe(path: Path, key: str, detail: ErrorDetails) -> str:
    where = ".".join(str(part) for part in (key, *detail["loc"]) if part not in ("", "[key]"))
    message = detail["msg"].removeprefix("Value error, ")
    if detail["type"] == "literal_error":
        valid = detail["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        message = f"unknown name '{detail['input']}', {nearest(str(detail['input']), valid)}"
    elif detail["type"] != "value_error" and isinstance(detail["input"], str | int | float):
        message += f" (got {detail['input']!r})"
    return f"{path}: {where}: {message}" if where else f"{path}: {message}"


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise yaml.MarkedYAMLError(None, None, f"'{key.value}' is given twice", key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


# YAML 1.1 would read 0012 as 10, 12:30 as 750 and no as false. They stay text, as people mean them.
_PLAIN = {
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9_]*)",
    "float": r"[-+]?((0|[1-9][0-9_]*)\.[0-9]*|\.[0-9]+)([eE][-+][0-9]+)?",
}
_Loader.yaml_implicit_resolvers = {
    first: [
        (tag, re.compile(f"({_PLAIN[kind]})$") if (kind := tag.rpartition(":")[2]) in _PLAIN else pattern)
        for tag, pattern in resolvers
    ]
    for first, resolvers in _Loader.yaml_implicit_resolvers.items()
}


def read_yaml(path: Path) -> Any:
    """The data in a YAML or JSON file, within the limits above."""
    text = read_text(path, MAX_MB)
    if path.suffix.lower() == ".json":
        text = text.replace("\t", " ")  # JSON may be indented with tabs, which YAML forbids
    try:
        _measure(text, path)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        # The line itself shows a tab or a no-break space, which an editor does not.
        shown = text.split("\n")[error.problem_mark.line :][:1] if error.problem_mark else []
        found = "".join(f", at {one[:60]!r}" for one in shown)
        raise MeritError(f"{path}: {line}{error.problem}{found}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise MeritError(f"{path}: {error}") from None


def _measure(text: str, path: Path) -> None:
    """Refuse deep nesting and alias bombs from the event stream, before anything is built."""
    sizes: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    total = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, total))
            sizes[event.anchor] = MAX_NODES  # an alias inside its own anchor never ends
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_nodes.pop()
            sizes[anchor] = total - start
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(open_nodes) > MAX_DEPTH:
            raise MeritError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels")
        if total > MAX_NODES:
            raise MeritError(f"{path}: more than the limit of {MAX_NODES:,} values, with aliases expanded")


@cache
def asset(name: str) -> Any:
    """The data of a shipped YAML file, such as `photo/props`. It is shared, so do not change it."""
    return read_yaml(resources.ASSETS / f"{name}.yaml")
