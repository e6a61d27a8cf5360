"""Layouts drawn for a template that has rules and no Word file."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from babel.core import get_global

from merit import resources
from merit.content.formatting import parse_locale
from merit.content.kind import Layouts, Record
from merit.content.prose.markdown import Text
from merit.content.prose.texts import text_source
from merit.content.rules.compiling import Source, compile_rules
from merit.content.rules.general import general_grammar
from merit.content.rules.labels import label_names
from merit.content.rules.options import Content, Rule, Rules, as_json
from merit.content.rules.records import Records
from merit.content.rules.samples import Sampled, all_names, take_samples
from merit.errors import MeritError, nearest
from merit.fields import label_for
from merit.layouts.drawing import draw_layout
from merit.layouts.grammar import Grammar, load_grammar
from merit.layouts.offer import PAGE_FIELDS, Issuer, Offer, initials_of
from merit.seeds import stream
from merit.template import Template

KEYS = "captions"  # the group of fields that holds a layout's keys
_RESERVED = (KEYS, "key", "say", "row", *PAGE_FIELDS)
_LETTER_PAPER = ("US", "CA", "MX", "PH")


def _key_field(field: str) -> str:
    return f"{KEYS}.{field.replace('.*', '').replace('.', '__')}"


def _spelt_out(name: str) -> str:
    """`items.*.unit_price` is "Unit price"."""
    return name.replace(".*", "").rpartition(".")[2].replace("_", " ").strip().capitalize()


@dataclass(frozen=True)
class Generator:
    base: Template  # what all of its layouts share
    content: Content  # with the requirements' changes
    sources: list[Source]
    key: str  # for messages
    seed: int

    def layouts(self, layouts: int, count: int) -> Layouts:
        for name in self._names.intersection(_RESERVED):
            raise MeritError(f"{self.key}: layouts use the name '{name}' themselves; give the field another")
        said, grammar = self._names | {"title"}, self._grammar
        said |= set(
            re.findall(
                r"\{say\.([\w.]+)", grammar.model_dump_json() if grammar and self.content.captions else ""
            )
        )
        for name in self.content.captions:
            if _starred(name, self._names) not in said:
                raise MeritError(f"{self.key}: captions: no rule makes '{name}'; {nearest(name, said)}")
        return Layouts(self.base.name, layouts, lambda _: count, self._draw, self._records)

    @cached_property
    def _names(self) -> set[str]:
        records = self._compile(self.base, self.content, self._locale(0), self.sources)
        records.values(0)  # most mistakes of type show in any document
        return all_names(records.root) | ({"title"} if self.content.prose else set())

    @cached_property
    def _grammar(self) -> Grammar | None:
        if self.content.grammar is None:
            return None
        phrases = (f"say.{name}" for name in ("title", *self._names, *self.content.captions))
        return load_grammar(resources.locate(self.content.grammar), {*self._names, *phrases})

    @cached_property
    def _texts(self) -> Callable[[int, Random], Text] | None:
        return text_source(self.content.prose) if self.content.prose else None

    @cached_property
    def _stored_rules(self) -> dict[str, Any]:
        return _stored(self.content.fields)

    def _compile(self, template: Template, content: Content, code: str, sources: list[Source]) -> Records:
        return compile_rules(template, content, code, sources, self.key, self.seed, self._tables)

    @cached_property
    def _tables(self) -> dict[Any, Any]:
        return {}

    def _locale(self, number: int) -> str:
        locales = self.content.locales(self.base.language)
        return locales[number % len(locales)]

    def _draw(self, name: str, number: int) -> Template:
        rng, code = stream(self.seed, name, "layout"), self._locale(number)
        template = self.base.model_copy(update={"name": name, "language": parse_locale(code).language})
        text = self._texts(number, stream(self.seed, name, "prose")) if self._texts else None
        own = {"title": Rule(value=text.title)} if text and "title" not in self.content.fields else {}
        records = self._compile(template, self.content, code, [*self.sources, (own, self.key)])
        found = take_samples(records)
        offer = self._offer(found, code, text, rng)
        grammar = self._grammar or general_grammar(
            found, list(records.root.children), offer.paper, bool(text)
        )
        if self.content.paper and self._grammar:
            pages = [page.model_copy(update={"paper": self.content.paper}) for page in grammar.pages]
            grammar = grammar.model_copy(update={"pages": pages})
        captions = {
            _starred(key, self._names): one for key, one in (grammar.captions | self.content.captions).items()
        }
        try:
            drawn = draw_layout(grammar.model_copy(update={"captions": captions}), offer, rng)
        except MeritError as error:
            raise MeritError(f"{self.content.grammar or self.key}: {error}") from None
        fields = {_key_field(field): Rule(value=key) for field, key in drawn.keys.items()}
        stored = {"locale": code, "fields": self._stored_rules | _stored(own | fields)}
        stored |= {"currency": self.content.currency} if self.content.currency else {}
        names = label_names(template, records.root, Path(self.key))
        labels = {_key_field(field): f"{self._label(field)}_key" for field in drawn.keys}
        settings = {
            "layout": drawn.layout,
            "pages": drawn.pages,
            "cut_mm": drawn.cut_mm,
            "labels": template.labels | labels,
            "links": [*template.links, *((_key_field(field), field) for field in drawn.keys)],
            "label_names": list(dict.fromkeys([*names, *labels.values()])),
            "facts": {"family": self.base.name, "locale": code},
            "content": stored,
        }
        return template.model_copy(update=settings)

    def _label(self, field: str) -> str:
        stated = self.base.labels.get(field, "{")
        return stated if "{" not in stated else label_for(Template(name="plain"), {}, field.replace("*", "0"))

    def _offer(self, found: Sampled, code: str, text: Text | None, rng: Random) -> Offer:
        locale = parse_locale(code)
        territory = locale.territory or get_global("likely_subtags").get(locale.language, "")[-2:]
        usual = "letter" if territory in _LETTER_PAPER else "a4"
        steady = [
            field for field in found.samples if field in found.steady - found.figures and field != "title"
        ]
        name = found.samples[steady[0]] if steady else _spelt_out(self.base.name)
        return Offer(
            issuer=Issuer(name, initials_of(name), []),
            locale=code,
            paper=rng.choice(self.content.paper or [usual]),
            samples=found.samples,
            keys={field: _spelt_out(field) for field in found.samples},
            phrases={one: _spelt_out(one) for one in (*found.groups, *found.lists)}
            | {"title": _spelt_out(self.base.name)},
            lists=found.lists,
            pages=1,
            wrapping=found.wrapping,
            optional=found.optional,
            figures=found.figures,
            key_field=_key_field,
            constants=found.constants,
            options=found.options,
            prose=text.blocks if text else (),
        )

    def _records(self, template: Template) -> Callable[[int], Record]:
        """From the rules that the layout was drawn for, which it carries."""
        content = Content.model_validate(template.content)
        sources = [(content.fields, f"{self.key}: {template.name}")]
        records = self._compile(template, content, content.locales(template.language)[0], sources)
        return lambda index: Record(records.values(index))


def _stored(rules: Rules) -> dict[str, Any]:
    return {name: as_json(rule.model_dump(exclude_unset=True)) for name, rule in rules.items()}


def _starred(name: str, known: set[str]) -> str:
    """A caption may name a column as its label does, without `*`."""
    return (
        name if name in known else next((one for one in sorted(known) if one.replace(".*", "") == name), name)
    )
