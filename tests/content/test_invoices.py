import re
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

import docx
import pytest
from babel.numbers import parse_decimal
from stdnum import bic, iban, vatin
from stdnum.us import ein, rtn

from merit.blueprint.planner import load_plan
from merit.content.invoices import KIND, InvoiceOptions, fields, stock
from merit.content.invoices.issuer import Issuer
from merit.content.invoices.numbering import Ledger
from merit.content.invoices.options import Profile
from merit.content.kind import all_series
from merit.digital.press import Press
from merit.errors import MeritError
from merit.layouts.files import write_template
from merit.model import Document
from merit.template import PageSettings


def plan(options, seed):
    return all_series(KIND.plan(options, seed))


@pytest.fixture(scope="module")
def issued():
    options = InvoiceOptions(
        layouts=80, invoices=4, languages=stock.locales(), commercial=0.2, long_share=0.1
    )
    return [(one.template, one.record(index)) for one in plan(options, 5) for index in range(one.count)]


def _cents(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _amount(text, locale):
    digits = re.sub(r"[^\d.,]", "", text)
    return parse_decimal(digits, locale.replace("de_AT", "de_DE"))


def _requirements(tmp_path, text):
    path = tmp_path / "requirements.yaml"
    path.write_text(text)
    return path


def _print(series, office, folder, index=0):
    template = write_template(series.template, folder) if series.template.layout else series.template
    record = series.record(index)
    document = Document(f"{template.name}_000000", template.name, 0, record.values)
    return record, Press(template, PageSettings(dpi=100), office).print(document, 0).pages


def test_what_is_printed_adds_up_to_the_cent(issued):
    seen = set()
    for _, record in issued:
        locale, values = record.facts["locale"], record.values
        totals = defaultdict(Decimal)
        totals |= {
            name: _amount(values["totals"][name], locale)
            for name in fields.BLOCKS["totals"]
            if values["totals"][name] and name != "tax_rate"
        }
        assert totals == {name: Decimal(text) for name, text in record.facts["totals"].items()}
        seen |= set(totals)
        lines = [
            [
                _amount(item[name], locale)
                for name in ("quantity", "unit_price", "discount", "total", "tax_rate")
            ]
            for item in values["items"]
        ]
        for quantity, price, discount, total, _ in lines:
            assert total == _cents(quantity * price * (100 - discount) / 100)
        assert totals["subtotal"] == sum(line[3] for line in lines)
        net = totals["subtotal"] - totals["discount"] + totals["shipping"] + totals["insurance"]
        assert totals["total"] == net + totals["tax"] + totals["reduced_tax"]
        assert totals["due"] == totals["total"] - totals["paid"]
        if not totals["reduced_tax"] and len(rates := {line[4] for line in lines}) == 1 and min(rates):
            assert totals["tax"] == _cents(net * min(rates) / 100)
    assert seen == set(fields.BLOCKS["totals"]) - {"tax_rate"}


def test_an_amount_that_changes_the_total_is_printed(issued):
    for template, record in issued:
        totals = record.facts["totals"]
        for name in set(totals) - {"due", "subtotal" if totals["subtotal"] == totals["total"] else ""}:
            assert f"totals.{name}" in template.label_names
        if any(item["discount"] != "0" for item in record.facts["items"]):
            assert "items.discount" in template.label_names


def test_identifiers_pass_their_checks(issued):
    countries = set()
    for _, record in issued:
        payment = record.values["payment"]
        assert bic.is_valid(payment["bic"])
        assert iban.is_valid(payment["iban"]) if payment["iban"] else rtn.is_valid(payment["routing_number"])
        for party in (record.values["seller"], record.values["buyer"]):
            if party["vat_id"]:
                assert vatin.is_valid(party["vat_id"]), party["vat_id"]
                countries.add(party["vat_id"][:2])
            if party["tax_id"]:
                assert ein.is_valid(party["tax_id"])
    assert countries == {"GB", "IE", "ES", "DE", "AT", "FR", "LT"}


def test_no_pattern_is_left_in_the_text(issued):
    for template, record in issued:
        assert not re.search(r"[<>|]|\{\w+\}", str(record.values)), template.name


def test_every_language_words_every_key():
    english = stock.wording("en")
    us_and_uk = {"totals.sales_tax", "payment.sort_code", "payment.routing_number", "payment.account"}
    for language in stock.languages():
        wording = stock.wording(language)
        assert set(english.keys) - set(wording.keys) <= us_and_uk | {"company_id"}
        assert (wording.phrases.keys(), wording.units.keys()) == (
            english.phrases.keys(),
            english.units.keys(),
        )


def test_an_issuer_stays_the_same_and_its_invoices_differ(issued):
    by_issuer = defaultdict(list)
    for template, record in issued:
        by_issuer[template.name].append(record.values)
    for invoices in by_issuer.values():
        assert len({(one["seller"]["name"], one["payment"]["iban"]) for one in invoices}) == 1
        assert len({one["details"]["number"] for one in invoices}) == len(invoices)


def test_commercial_invoices_cross_a_border_with_their_weights(issued):
    commercial = [record for template, record in issued if Profile(**template.content).commercial]
    assert commercial
    for record in commercial:
        values, facts = record.values, record.facts
        assert values["buyer"]["country"] != values["seller"]["country"]
        assert "tax" not in facts["totals"]
        assert all(
            re.fullmatch(r"\d{4}[. ]?\d\d", item["hs_code"]) and item["origin"] for item in values["items"]
        )
        assert all(Decimal(item["gross_weight"]) > Decimal(item["net_weight"]) > 0 for item in facts["items"])
        assert Decimal(facts["totals"]["net_weight"]) == sum(Decimal(i["net_weight"]) for i in facts["items"])


def test_an_issuer_does_not_depend_on_how_many_there_are():
    few, many = plan(InvoiceOptions(layouts=2), 3), plan(InvoiceOptions(layouts=6), 3)
    assert (few[1].template, few[1].record(4)) == (many[1].template, many[1].record(4))


def test_printed_keys_are_linked_to_their_values(office, tmp_path):
    for series in plan(InvoiceOptions(layouts=10, commercial=0.3), 11):
        _, pages = _print(series, office, tmp_path / series.template.name)
        labels = set()
        for page in pages:
            form = page.annotation["form"]
            labels |= {entity["label"] for entity in form}
            for key in (entity for entity in form if entity["label"].endswith("_key")):
                assert {form[value]["label"] for _, value in key["linking"]} == {
                    key["label"].removesuffix("_key")
                }
        assert {"seller.name", "buyer.name", "details.number", "items.total", "totals.total"} <= labels
        assert labels <= set(series.template.label_names)


def test_a_long_table_continues_under_its_header(office, tmp_path):
    for series in plan(InvoiceOptions(layouts=3, items=70), 2):
        record, pages = _print(series, office, tmp_path / series.template.name)
        totals = [[e for e in page.annotation["form"] if e["label"] == "items.total"] for page in pages]
        assert sum(map(bool, totals)) > 1
        cells = [entity for page in totals for entity in page]
        assert [e["text"].split() for e in cells] == [
            item["total"].split() for item in record.values["items"]
        ]
        assert [e["cell"][1] for e in cells] == list(range(1, 71))
        assert all(entity["linking"] for entity in cells)


def test_a_users_own_template(office, tmp_path):
    document = docx.Document()
    document.add_paragraph("{{ seller.name }}")
    document.add_paragraph("{{ totals.total_key }} {{ totals.total }}")
    document.save(tmp_path / "mine.docx")
    (tmp_path / "mine.yaml").write_text(
        "language: de\ncontent: {name: Holz & Söhne, keys: {totals.total: Summe}}"
    )
    loaded = load_plan(_requirements(tmp_path, "invoices: {templates: [mine.docx], invoices: 3}"))
    assert loaded.header.counts == {"mine": 3}
    first = next(loaded.documents())
    (page,) = Press(loaded.header.templates["mine"], PageSettings(dpi=100), office).print(first, 0).pages
    name, key, total = page.annotation["form"]
    assert (name["text"], name["label"]) == ("Holz & Söhne", "seller.name")
    assert (key["text"], key["linking"], total["label"]) == ("Summe", [[1, 2]], "totals.total")


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("{languages: [english]}", "unknown name 'english'"),
        ("{trades: [hardwear]}", "did you mean 'hardware'"),
        ("{items: [9, 2]}", "the low end 9 is above"),
        ("{commercial: 1, trades: [software]}", "sells goods"),
        ("{templates: [.]}", "no template.docx"),
    ],
)
def test_mistakes_are_named(tmp_path, block, message):
    with pytest.raises(MeritError, match=message):
        load_plan(_requirements(tmp_path, f"invoices: {block}"))


def test_the_widest_commercial_tables_find_a_page():
    options = InvoiceOptions(layouts=60, languages=["de", "lt", "fr"], commercial=1, long_items=500)
    sizes = [one.template.layout["size"] for one in plan(options, 11)]
    assert 0 < sum(width > height for width, height in sizes) < 40


def test_numbers_rise_with_dates_and_never_repeat():
    for series in plan(InvoiceOptions(layouts=6, years=[2024, 2024], items=1, long_share=0), 4):
        records = [series.record(index) for index in range(40)]
        numbers = [
            one.values["details"]["number"] for one in sorted(records, key=lambda one: one.facts["date"])
        ]
        by_number = sorted(
            records, key=lambda one: [int(n) for n in re.findall(r"\d+", one.values["details"]["number"])]
        )
        dates = [one.facts["date"] for one in by_number]
        assert dates == sorted(dates) and dates[0][:4] == dates[-1][:4] == "2024" and len(set(numbers)) == 40
    ledger = Ledger(Issuer(Profile(**series.template.content)), (2024, 2024))
    assert len({ledger.entry(index)[1] for index in range(7000)}) == 7000


def test_the_usual_mix_has_its_parties_before_its_items_and_the_wide_one_often_not():
    def usual(mix):
        bodies = [str(one.template.layout["body"]) for one in plan(InvoiceOptions(layouts=40, mix=mix), 1)]
        return sum(
            0 < b.find("{buyer.name}") < b.find("{row.total}") < b.find("{totals.total}") for b in bodies
        )

    assert usual("post") >= 35 and usual("wide") <= 20
