"""InvoiceOptions become one series of invoices for each issuer."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from merit import resources, schema
from merit.content.invoices import fields, stock
from merit.content.invoices.habits import with_habits
from merit.content.invoices.invoice import draw_invoice
from merit.content.invoices.issuer import Issuer
from merit.content.invoices.numbering import Ledger
from merit.content.invoices.offer import NAMES, draw_extras, make_offer
from merit.content.invoices.options import InvoiceOptions, Profile, TemplateChoice
from merit.content.kind import Layouts, Record, Series
from merit.errors import MeritError, nearest
from merit.layouts.drawing import draw_layout
from merit.layouts.grammar import SHIPPED, Grammar, load_grammar
from merit.seeds import derive, stream
from merit.template import Template, load_template, settings_path

_GRAMMARS = {"post": "invoices.yaml", "wide": "invoices-wide.yaml"}


def plan(options: InvoiceOptions, seed: int) -> list[Series | Layouts]:
    series: list[Series | Layouts] = [
        one for choice in options.templates for one in _own(choice, options, seed)
    ]
    if not options.layouts:
        return series
    path = resources.locate(options.grammar) if options.grammar else SHIPPED / _GRAMMARS[options.mix]
    grammar = load_grammar(path, NAMES)

    def draw(name: str, number: int) -> Template:
        try:
            return _generated(name, number, grammar, options, seed)
        except MeritError as error:
            raise MeritError(f"{path}: {error}") from None

    def records(template: Template) -> Callable[[int], Record]:
        profile = Profile(**template.content)
        return _records(template.name, Issuer(profile), profile, profile.keys, options, seed)

    return [*series, Layouts("issuer", options.layouts, lambda _: options.invoices, draw, records)]


def _generated(name: str, number: int, grammar: Grammar, options: InvoiceOptions, seed: int) -> Template:
    rng = stream(seed, name, "layout")
    locales = _locales(options.languages[number % len(options.languages)])
    commercial = rng.random() < options.commercial
    profile = Profile(
        issuer=derive(seed, name, "issuer"),
        locale=rng.choices(locales, [stock.country(locale).share for locale in locales])[0],
        trade=_trade(options, commercial, rng),
        commercial=commercial,
    )
    profile = with_habits(profile, rng)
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
        cut_mm=drawn.cut_mm,
        content=profile.model_dump(exclude_defaults=True),
        **fields.labelling(drawn.fields, drawn.keys),
    )
    return _described(template, profile)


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
        records = _records(template.name, issuer, profile, keys, options, seed)
        yield Series(_described(template.model_copy(update=settings), profile), count, records)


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


def _described(template: Template, profile: Profile) -> Template:
    facts = {"locale": profile.locale, "trade": profile.trade}
    return template.model_copy(update={"kind": "invoices", "facts": facts, "blocks": fields.MEASURED})


def _records(
    name: str, issuer: Issuer, profile: Profile, keys: dict[str, str], options: InvoiceOptions, seed: int
) -> Callable[[int], Record]:
    ledger = Ledger(issuer, options.years)

    def record(index: int) -> Record:
        return draw_invoice(
            issuer, ledger, profile.extras, keys, options, index, stream(seed, name, index, "invoice")
        )

    return record
