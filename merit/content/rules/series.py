"""RuleOptions become a series of records for each Word template, and layouts for each other."""

from pathlib import Path

from merit import resources, schema, seeds
from merit.content.forms import FormFields
from merit.content.kind import Layouts, Record, Series
from merit.content.rules.compiling import Source, compile_rules
from merit.content.rules.invented import invented
from merit.content.rules.labels import label_names
from merit.content.rules.options import LAYOUT_KEYS, Choice, Content, RuleOptions
from merit.content.rules.records import Records
from merit.errors import MeritError
from merit.template import Template, TemplateSettings, load_template, safe_name, settings_path, template_file

_TRIED = 20  # documents, to learn which of a form's fields its rules fill


def plan(options: RuleOptions, seed: int) -> list[Series | Layouts]:
    """A list, so that a mistake in the last template is found before any document is made."""
    return [
        _planned(choice, options, seed, f"documents.templates.{n}")
        for n, choice in enumerate(options.templates)
    ]


def own_series(path: Path, count: int, seed: int) -> Series:
    """Documents without records: by the template's `content`. A form's other values are invented."""
    template = load_template(path)
    if not template.form and not template.content:
        raise MeritError(f"{path}: give records for it, or rules under `content` in its YAML file")
    choice = Choice(template=str(template_file(path).resolve()))
    series = _planned(choice, RuleOptions(templates=[choice], count=count), seed, str(path))
    assert isinstance(series, Series)
    return series


def _of_form(template: Template, records: Records, count: int, seed: int, source: object) -> Series:
    fields = FormFields(template)
    tried = [records.values(index) for index in range(_TRIED)]
    if any(tried):
        fields.check_names(tried, source)
    ruled = {field for values in tried for field in fields.flat(values)}
    invent = invented(
        fields, ruled, records.root.printer.style, seeds.derive(seed, template.name, "invented")
    )
    return Series(
        template.model_copy(update={"label_names": fields.label_names()}),
        count,
        lambda index: Record(fields.nested(invent(index) | fields.flat(records.values(index)))),
    )


def _template(choice: Choice, key: str) -> tuple[Template, Path]:
    """With the file of its settings."""
    if choice.template is None:
        return Template(name=choice.name or "document"), Path(key)
    path = resources.locate(choice.template)
    if path.suffix != ".yaml":
        return load_template(path, choice.name), settings_path(path)
    name = choice.name or safe_name(path.parent.name if path.stem == "template" else path.stem)
    return Template(name=name, **dict(schema.load(path, TemplateSettings))), path


def _changed(content: Content, choice: Choice) -> Content:
    """The template's content, with what the requirements say instead."""
    stated = {key: getattr(choice, key) for key in choice.model_fields_set & Content.model_fields.keys()}
    stated = {key: value for key, value in stated.items() if value is not None}
    replaced = tuple(f"{name}." for name in choice.fields)
    kept = {name: rule for name, rule in content.fields.items() if not name.startswith(replaced)}
    if choice.prose and content.prose:
        own = {key: getattr(choice.prose, key) for key in choice.prose.model_fields_set}
        stated["prose"] = content.prose.model_copy(update=own)
    merged = {"fields": kept | choice.fields, "captions": content.captions | choice.captions}
    return content.model_copy(update=stated | merged)


def _planned(choice: Choice, options: RuleOptions, seed: int, key: str) -> Series | Layouts:
    template, source = _template(choice, key)
    own = schema.check(template.content, Content, source, "content")
    content, count = _changed(own, choice), options.count if choice.count is None else choice.count
    if not content.fields and not content.prose and not template.form:
        beside = f", or under `content` in {source}" * bool(choice.template)
        raise MeritError(f"{key}: has no rules; give `fields` here{beside}")
    sources: list[Source] = [(own.fields, f"{source}: content.fields"), (choice.fields, f"{key}.fields")]
    where = key if choice.locale or choice.currency or not choice.template else f"{source}: content"
    template = template.model_copy(
        update={"kind": "documents", "content": {}, "spellings": {}, "stock": choice.stock or template.stock}
    )
    if not template.is_filled:
        from merit.content.rules.generated import Generator  # most runs need no layout code

        layouts = options.layouts if choice.layouts is None else choice.layouts
        return Generator(template, content, sources, where, seed).layouts(layouts, count)
    for name in (
        *(name for name in LAYOUT_KEYS if getattr(content, name)),
        *["layouts"] * bool(choice.layouts),
    ):
        raise MeritError(f"{key}: `{name}` is for generated layouts, and this template has a file of its own")
    if len(locales := content.locales(template.language)) > 1:
        raise MeritError(f"{where}: locale: a template has one; only generated layouts take several in turn")
    records = compile_rules(template, content, locales[0], sources, where, seed, {})
    records.values(0)  # most mistakes of type show in any document
    if template.form:
        return _of_form(template, records, count, seed, source if own.fields else key)
    named = template.model_copy(update={"label_names": label_names(template, records.root, source)})
    return Series(named, count, lambda index: Record(records.values(index)))
