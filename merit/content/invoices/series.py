"""InvoiceOptions become one series of invoices for each issuer."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from merit import resources, schema
from merit.content.invoices import fields, stock
from merit.content.invoices.invoice import draw_invoice
from merit.content.invoices.issuer import Issuer
from merit.content.invoices.offer import NAMES, draw_extras, make_offer
from merit.content.invoices.options import InvoiceOptions, Profile, TemplateChoice
from merit.content.kind import Record, Series
from merit.errors import MeritError, nearest
from merit.layouts.drawing import draw_layout
from merit.layouts.grammar import SHIPPED, Grammar, load_grammar
from merit.seeds import derive, stream
from merit.template import Template, load_template, settings_path


def plan(options: InvoiceOptions, seed: int) -> list[Series]:
    series = [one for choice in options.templates for one in _own(choice, options, seed)]
    if options.layouts:
        path = resources.locate(options.grammar) if options.grammar else SHIPPED / "invoices.yaml"
        grammar = load_grammar(path, NAMES)
        try:
            series += [_generated(number, grammar, options, seed) for number in range(options.layouts)]
        except MeritError as error:
            raise MeritError(f"{path}: {error}") from None
    return series


def _generated(number: int, grammar: Grammar, options: InvoiceOptions, seed: int) -> Series:
    name = f"issuer_{number:04}"
    rng = stream(seed, name, "layout")
    locales = _locales(options.languages[number % len(options.languages)])
    commercial = rng.random() < options.commercial
    profile = Profile(
        issuer=derive(seed, name, "issuer"),
        locale=rng.choices(locales, [stock.country(locale).share for locale in locales])[0],
        trade=_trade(options, commercial, rng),
        commercial=commercial,
    )
    issuer = Issuer(profile)
    extras = draw_extras(issuer, rng)
    drawn = draw_layout(grammar, make_offer(issuer, extras, options, rng), rng)
    printed = set(map(fields.label, drawn.fields))
    stated = {
        "name": issuer.seller["name"],
        "extras": [e for e in extras if e in printed],
        "keys": drawn.keys,
    }
    profile = profile.model_copy(update=stated)
    template = Template(
        name=name,
        language=issuer.locale[:2],
        layout=drawn.layout,
        content=profile.model_dump(exclude_defaults=True),
        **fields.labelling(drawn.fields, drawn.keys),
    )
    return _series(template, issuer, profile, drawn.keys, options.invoices, options, seed)


def _locales(language: str) -> list[str]:
    return [locale for locale in stock.locales() if language.replace("-", "_") in (locale, locale[:2])]


def _trade(options: InvoiceOptions, commercial: bool, rng: Random) -> str:
    names = options.trades or stock.trade_names()
    return rng.choice([name for name in names if not commercial or stock.trade(name, "en").goods] or names)


def _own(choice: TemplateChoice, options: InvoiceOptions, seed: int) -> Iterator[Series]:
    path = resources.locate(choice.template)
    files = (
        [path]
        if path.is_file()
        else sorted(path.glob("template.docx")) or sorted(path.glob("*/template.docx"))
    )
    if not files:
        raise MeritError(f"{path}: has no template.docx, nor folders that have one")
    for docx in files:
        template = load_template(docx, choice.name)
        profile = _completed(template, settings_path(docx), options, seed)
        issuer = Issuer(profile)
        keys = issuer.keys | profile.keys
        ours = fields.labelling(fields.ALL, keys)
        labels = ours["labels"] | template.labels
        named = [*labels.values(), *template.static.values(), *filter(None, [template.default_label])]
        settings = {
            "labels": labels,
            "links": list(dict.fromkeys([*ours["links"], *template.links])),
            "label_names": list(dict.fromkeys([*ours["label_names"], *named])),
        }
        count = options.invoices if choice.invoices is None else choice.invoices
        yield _series(template.model_copy(update=settings), issuer, profile, keys, count, options, seed)


def _completed(template: Template, source: Path, options: InvoiceOptions, seed: int) -> Profile:
    """The profile of a user's template, with what it leaves open drawn."""
    profile = schema.check(template.content, Profile, source, "content")
    locales = [profile.locale] if profile.locale else _locales(template.language)
    if not locales:
        hint = nearest(template.language, stock.languages())
        raise MeritError(f"{source}: language: there are no invoices in '{template.language}'; {hint}")
    for field in profile.keys:
        if field not in fields.ALL:
            raise MeritError(f"{source}: content.keys: unknown field '{field}', {nearest(field, fields.ALL)}")
    trade = profile.trade or _trade(options, profile.commercial, stream(seed, template.name, "trade"))
    if profile.commercial and not stock.trade(trade, "en").goods:
        raise MeritError(
            f"{source}: content: a commercial invoice needs a trade that sells goods, not '{trade}'"
        )
    issuer = derive(seed, template.name, "issuer") if profile.issuer is None else profile.issuer
    return profile.model_copy(update={"issuer": issuer, "locale": locales[0], "trade": trade})


def _series(
    template: Template,
    issuer: Issuer,
    profile: Profile,
    keys: dict[str, str],
    count: int,
    options: InvoiceOptions,
    seed: int,
) -> Series:
    def record(index: int) -> Record:
        rng = stream(seed, template.name, index, "invoice")
        return draw_invoice(issuer, profile.extras, keys, options, index, rng)

    facts = {"locale": issuer.locale, "trade": profile.trade}
    return Series(
        template.model_copy(update={"kind": "invoices", "facts": facts, "blocks": list(fields.BLOCKS)}),
        count,
        record,
    )
