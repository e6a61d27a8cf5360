import datetime
import json
import os
import re
import statistics
import subprocess
import sys
import textwrap
from collections import Counter
from decimal import Decimal

import pyarrow
import pytest
from pyarrow import parquet
from scipy import stats
from stdnum import iban

import merit
from merit import MeritError
from merit.blueprint.planner import load_plan
from merit.content.rules import KIND
from merit.fields import leaves


@pytest.fixture
def make(tmp_path):
    """The values of `count` documents. `fields` is YAML for the template's own file."""

    def make_(fields, count=1, locale="en_GB", entry="", seed=0, beside=""):
        (tmp_path / "form.docx").touch()
        rules = textwrap.indent(textwrap.dedent(fields), "    ")
        (tmp_path / "form.yaml").write_text(f"{beside}\ncontent:\n  locale: {locale}\n  fields:\n{rules}\n")
        (tmp_path / "r.yaml").write_text(
            f"documents: {{count: {count}, templates: [{{template: form.docx, {entry}}}]}}"
        )
        return [document.values for document in load_plan(tmp_path / "r.yaml", seed).documents()]

    return make_


def column(records, name="a"):
    return [record[name] for record in records]


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("0.1 + 0.2", "0.3"),
        ("1 / 3", "0.33333333"),
        ("round(2.675, 2)", "2.68"),
        ("round(-0.001, 2)", "0.00"),
        ("-7 // 2 * 10 + -7 % 2", "-39"),
        ("10 ** 6", "1000000"),
        ("'big' if 1 < 2 <= 2 and not false else 'small'", "big"),
        ("null or 4", "4"),
        ("2 in [1, 2]", True),
        ("max([1, null, 5], 3) + mean(1, 2) + len('ab')", "8.5"),
        ("date(2024, 2, 28) + 2", "1 Mar 2024"),
        ("date(2024, 3, 1) - date(2024, 2, 1)", "29"),
        ("add_months(date(2023, 12, 31), 2)", "29 Feb 2024"),
        ("workday(month_end(date(2024, 3, 5)))", "29 Mar 2024"),
        ("slug('Peña & Söhne', '.')", "pena.sohne"),
        ("join([pad(7, 3), upper(left('abc', 2)), right('abc', 1)], '/')", "007/AB/c"),
    ],
)
def test_expressions(make, expression, printed):
    assert make(f'a: {{compute: "{expression}"}}') == [{"a": printed}]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("b.__class__", "not a group of fields"),
        ("b.upper()", "not allowed"),
        ("[n for n in b]", "not allowed"),
        ("lambda: 1", "not allowed"),
        ("open('x')", "unknown function 'open'"),
        ("round()", r"round\(\): missing"),
        ("9 ** 9 ** 9", "too large"),
        ("1e999", "outside the range"),
        ("b * 99999999", "expected a number"),
        ("b + b", "expected a number"),
        ("b == 12", "cannot be compared"),
        ("pad(b, 10 ** 9)", "longer than the limit"),
        ("replace(pad(b, 9000), '0', pad(b, 9000))", "longer than the limit"),
        ("1 / 0", "division by zero"),
        ("null + 1", "absent"),
        ("-" * 200 + "1", "nested deeper"),
        ("1+" * 600 + "1", "longer than the limit"),
        ("1 +", "not an expression"),
    ],
)
def test_expressions_are_confined_and_bounded(make, expression, message):
    with pytest.raises(MeritError, match=rf"form\.yaml: content\.fields\.a: .*{message}"):
        make(f'a: {{compute: "{expression}"}}\nb: "12"')


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("a: {compute: b}\nb: {compute: c.d}\nc.d: {text: '{a}'}", "circle: a needs b needs c.d needs a"),
        ("a: {compute: a + 1}", "circle: a needs a"),
        (
            "total: 1\na: {compute: totl, when: 'false'}",
            "fields.a: unknown field 'totl', did you mean 'total'",
        ),
        ("g.name: x\na: {compute: g.nme}", "'g' has no field 'nme'; did you mean 'name'"),
        ("a: {integr: [1, 2]}", "fields.a: unknown key 'integr', did you mean 'integer'"),
        ("a: {name: {faker: name}}", "the fields of a group stand under `fields`"),
        ("a: {integer: [1, 2], pattern: x}", "'pattern' does not go with 'integer'"),
        ("a: {integer: 5}", "the lowest and the highest"),
        ("a: {integer: [5, 1]}", "range from 5 to 1 is empty"),
        ("a: {integer: [1, 9], mean: 3}", "mean needs the distribution normal"),
        ("a: {choice: {x: -1}}", "is no weight"),
        ("a: {date: [01/02/2024, 2024-03-01]}", "write the date 01/02/2024 as"),
        ("a: {date: [2024-01-01, 2024-03-01], format: DD/MM/YYYY}", "no pattern like dd/MM/yyyy"),
        ("a: {date: [2024-01-01, 2024-03-01], format: dd/mm/yyyy}", "no pattern like dd/MM/yyyy"),
        ("a: {value: 1, format: mony}", "did you mean 'money'"),
        ("a: {value: 1, format: long}", "cannot print the number 1"),
        ("a: {text: 'x {'}", "stands alone"),
        ("a: {faker: nme}", "did you mean 'name'"),
        ("a: {faker: date_of_birth}", "reads the clock"),
        ("a: {faker: pesel, locale: pl_PL}", "reads the clock"),
        ("a: {faker: zip}", "gives no single value"),
        ("a: {faker: city, locale: lt_LT}", "not made for lt_LT"),
        ("a: {faker: text, args: {max_nb_chars: 100000000}}", "more than the limit"),
        ("a: {value: 1, count: 100000}", "limit of 10,000"),
        ("a: {count: 9999, fields: {b: {count: 9999, value: 1}}}", "limit of 1,000,000 steps"),
        ("a: {choice: [x, y], count: 3, unique: true}", "no new value after 2"),
        ("b: [1, 2]\na: {compute: b, shared: true}", "is shared, but depends on 'b'"),
        ("a: {row: gone.csv}", "gone.csv: No such file"),
        ("a: {row: [{k: x}], where: {k: \"'y'\"}}", "no row whose k is the text 'y'"),
        ("my field: 1", "cannot name a field"),
    ],
)
def test_mistakes_name_file_key_and_cause(make, fields, message):
    with pytest.raises(MeritError, match=r"form\.yaml: content\.fields.*") as raised:
        make(fields, count=0)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("en_US", ["$1,234.57", "1,234.57", "7.5%", "March 5, 2024", "1234.565"]),
        ("de_DE", ["1.234,57 €", "1.234,57", "7,5 %", "5. März 2024", "1234,565"]),
        ("lt_LT", ["1 234,57 €", "1 234,57", "7,5 %", "2024 m. kovo 5 d.", "1234,565"]),
        ("ja_JP", ["￥1,235", "1,235", "7.5%", "2024年3月5日", "1234.565"]),
    ],
)
def test_locales(make, locale, expected):
    fields = """
    money: {value: 1234.565, format: money}
    amount: {value: 1234.565, format: amount}
    rate: {value: 0.075, format: percent}
    day: {value: 2024-03-05, format: long}
    plain: 1234.565
    """
    assert [" ".join(text.split()) for text in make(fields, locale=locale)[0].values()] == expected


def test_totals_are_the_sums_of_what_is_printed_in_whatever_order_rules_stand(make):
    fields = """
    note: {text: "{len(items)} items, {total} (first: {items[0].amount}; {total / 2:0.0})"}
    total: {compute: sum(items.amount), format: money}
    items:
      count: [1, 6]
      fields:
        share: {compute: amount / total, format: percent}
        amount: {compute: _price * 1.175, format: "0.00"}
        _price: {number: [1, 90]}
        line: {compute: position}
    """
    records = make(fields, 200)
    assert {len(record["items"]) for record in records} == set(range(1, 7))
    for record in records:
        items = record["items"]
        assert record["total"] == f"£{sum(Decimal(item['amount']) for item in items)}"
        assert record["note"].startswith(
            f"{len(items)} items, {record['total']} (first: {items[0]['amount']}; "
        )
        assert column(items, "line") == [str(n + 1) for n in range(len(items))]
        assert list(items[0]) == ["share", "amount", "line"]


@pytest.mark.parametrize(
    ("rule", "reference"),
    [
        ("uniform", stats.uniform(10, 90)),
        ("normal, mean: 20, deviation: 15", stats.truncnorm(-10 / 15, 80 / 15, 20, 15)),
        ("triangular, mode: 28", stats.triang(0.2, 10, 90)),
        ("loguniform", stats.loguniform(10, 100)),
        ("exponential, mean: 40", stats.truncexpon(3, 10, 30)),
        ("lognormal, mean: 40, deviation: 10", stats.lognorm(0.24622, scale=38.8057)),
    ],
)
def test_distributions(make, rule, reference):
    drawn = list(map(float, column(make(f"a: {{number: [10, 100], distribution: {rule}}}", 1500))))
    assert 10 <= min(drawn) <= max(drawn) <= 100
    assert stats.kstest(drawn, reference.cdf).pvalue > 0.001


def test_choices_patterns_dates_and_optional_fields(make):
    fields = r"""
    a: {choice: {x: 3, y: 1, z: 0}}
    code: {pattern: '??-###/[A-C7]{01-12}\#{a}'}
    step: {integer: [3, 21], step: 5}
    start: {date: [2024-02-27, 2024-03-01], format: yyyy-MM-dd}
    end: {date: [start + 1, start + 2], format: yyyy-MM-dd}
    at: {time: ["23:59", "00:00:59"]}
    extra: {chance: 0.2, fields: {name: N}}
    flag: {value: here, when: extra, otherwise: gone}
    once: {pattern: "########", shared: true}
    tags: {choice: [p, q, r], count: 3, unique: true}
    """
    records = make(fields, 1000)
    assert Counter(column(records))["x"] == pytest.approx(750, abs=45)
    assert statistics.mean(bool(extra) for extra in column(records, "extra")) == pytest.approx(0.2, abs=0.04)
    assert set(column(records, "step")) == {"5", "10", "15", "20"}
    assert set(column(records, "at")) == {"23:59", "00:00"}
    assert [len(set(column(records, name))) for name in ("start", "once")] == [4, 1]
    for record in records:
        assert re.fullmatch(rf"[A-Z]{{2}}-\d{{3}}/[ABC7](0[1-9]|1[012])#{record['a']}", record["code"])
        start, end = (datetime.date.fromisoformat(record[name]) for name in ("start", "end"))
        assert (end - start).days in (1, 2)
        assert record["flag"] == ("here" if record["extra"] else "gone")
        assert sorted(record["tags"]) == ["p", "q", "r"]


def test_requirements_replace_single_rules(make):
    entry = "locale: de_DE, fields: {pay.net: {value: 2.5}, more: x}"
    assert make("pay: {fields: {net: 1, twice: {compute: net * 2}}}", entry=entry) == [
        {"pay": {"net": "2,5", "twice": "5,0"}, "more": "x"}
    ]
    with pytest.raises(MeritError, match=r"r\.yaml: documents\.templates\.0\.fields\.b: unknown field"):
        make("a: 1", entry="fields: {b: {compute: c}}")


def test_faker_repeats_in_another_process(make, tmp_path):
    fields = "a: {faker: iban}\ncity: {faker: city, locale: it_IT}\nmail: {faker: email, locale: ru_RU}"
    records = make(fields, 20, "de_DE")
    assert all(text.startswith("DE") and iban.is_valid(text) for text in column(records))
    assert records != make(fields, 20, "de_DE", seed=1)
    command = [sys.executable, "-m", "merit.blueprint", tmp_path / "r.yaml", "-o", tmp_path / "b.jsonl"]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    assert [document.values for document in load_plan(tmp_path / "b.jsonl").documents()] == records


SHOPS = "a: {row: shops.csv, order: file, columns: {price: {format: money}, since: {format: long}}}"


@pytest.mark.parametrize(
    "text",
    [
        "shop_name,code,price,since\nKöln,007,1234.5,2024-03-25\nCork,010,-2,2023-01-02\n",
        "\ufeffShops\r\n\r\nShop Name;CODE;Price;Since\r\n"
        "Köln;007;1.234,50 €;25.03.2024\r\n;;;\r\nCork;010;2,00-;2.1.2023\r\n",
        'SHOP-NAME,Code,PRICE,since\nKöln,007,"$1,234.50",3/25/2024\nCork,010,(2.00),1/2/2023 0:00\n',
        "shop name\tcode\tprice\tsince\nKöln\t007\t1 234,5\t25 Mar 2024\nCork\t010\t−2\tJanuary 2, 2023\n",
    ],
)
def test_gazetteers_as_people_save_them(make, tmp_path, text):
    (tmp_path / "shops.csv").write_bytes(text.encode())
    assert column(make(SHOPS, 2)) == [
        {"shop_name": "Köln", "code": "007", "price": "£1,234.50", "since": "25 March 2024"},
        {"shop_name": "Cork", "code": "010", "price": "-£2.00", "since": "2 January 2023"},
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "1.234;2024-01-02",
            "line 2, column 'price': '1.234' may be 1.234 or 1234; give the column decimal_mark",
        ),
        ("1;01/02/2024", "may be 2024-02-01 or 2024-01-02; give the column day_first"),
        ("1,5;2024-01-02\n2.5;2024-01-02", "is not spelt like the others"),
        ("1;2024-01-02\nn/a;2024-01-02", "line 3, column 'price': 'n/a' is not a number"),
        ("1;13/02/24", "four-digit year"),
        ("", "has no rows"),
    ],
)
def test_ambiguous_cells_are_not_guessed(make, tmp_path, rows, message):
    (tmp_path / "shops.csv").write_text("price;since\n" + rows)
    with pytest.raises(MeritError, match=re.escape(message)):
        make(SHOPS)


def test_rows_match_weigh_and_do_not_repeat(make, tmp_path):
    (tmp_path / "towns.csv").write_text("Town,Land,People\nLyon,FR,9\nMetz,fr,1\nBonn,DE,5\nUlm,DE,0\n")
    fields = """
    land: [FR, DE]
    a: {row: towns.csv, where: {Land: land}, weight: People, columns: {name: Town}}
    b: {row: towns.csv, order: shuffled}
    """
    records = make(fields, 1000)
    counts = Counter((record["land"], record["a"]["name"]) for record in records)
    assert set(counts) == {("FR", "Lyon"), ("FR", "Metz"), ("DE", "Bonn")}
    assert counts["FR", "Metz"] == pytest.approx(50, abs=22)
    assert len({record["b"]["town"] for record in records[:4]}) == 4


def test_tables_from_parquet(make, tmp_path):
    prices = pyarrow.array([9.99, 0.1, None], pyarrow.float32())
    parquet.write_table(
        pyarrow.table({"Order": [1, 2, 1], "Price": prices, "Code": ["01", "02", "03"]}),
        tmp_path / "t.parquet",
    )
    fields = """
    order: {table: t.parquet, by: order, fields: {twice: {compute: (price or 0) * 2}}}
    some: {table: t.parquet, count: 2}
    """
    records = make(fields, 40)
    assert {tuple(column(record["order"], "twice")) for record in records} == {("19.98", "0"), ("0.2",)}
    assert {"".join(column(record["some"], "code")) for record in records} == {"0102", "0103", "0203"}


def test_labels_are_known_beforehand(make, tmp_path):
    fields = "items: {count: 2, fields: {kind: [fee, tax], amount: 1, _hidden: 2}}"
    make(fields, beside="labels: {items.*.amount: '{kind}_amount'}")
    names = load_plan(tmp_path / "r.yaml").header.templates["form"].label_names
    assert names == ["other", "fee_amount", "tax_amount", "items.kind"]
    with pytest.raises(MeritError, match=r"no rule makes 'items\.amount'; did you mean"):
        make(fields, beside="labels: {items.amount: x}")


def amount(text):
    return Decimal(re.sub("[£,]", "", text))


def test_payslips_add_up_and_depend_on_their_index_alone():
    first, second = (KIND.plan(KIND.options(templates=["payslip"], count=n), 3)[0] for n in (500, 8))
    for index in range(500):
        slip = first.record(index).values
        gross, taken = (sum(map(amount, column(slip[name], "amount"))) for name in ("payments", "deductions"))
        assert [amount(slip["totals"][name]) for name in ("gross", "deductions", "net")] == [
            gross,
            taken,
            gross - taken,
        ]
        assert 0.55 * float(gross) < gross - taken < gross <= amount(slip["to_date"]["gross"])
        for line in slip["payments"]:
            assert abs(amount(line["units"]) * amount(line["rate"]) - amount(line["amount"])) <= Decimal(
                "0.005"
            )
    assert second.record(7) == first.record(7) != first.record(6)


def test_printed_payslips_carry_their_values_and_links(tmp_path):
    assert merit.generate("payslips", tmp_path / "run", limit=4, digital_only=True, workers=1).ok
    run = merit.Run(tmp_path / "run")
    samples = list(run.samples())
    assert len(samples) == 4
    for sample in samples:
        form, values = sample.annotation()["form"], dict(leaves(sample.document.values))
        printed = {entity["field"]: entity for entity in form if "field" in entity}
        unprinted = {"employer.sector", "employer.colour"} | {
            path for path, value in values.items() if not value
        }
        assert {path: entity["text"] for path, entity in printed.items()} == {
            path: value for path, value in values.items() if path not in unprinted
        }
        assert {entity["label"] for entity in form} <= set(run.labels())
        for path in (path for path in printed if path.endswith("_key")):
            assert printed[path]["linking"] == [
                [printed[path]["id"], printed[path.removesuffix("_key")]["id"]]
            ]


def test_the_documented_kind_registers_through_an_entry_point(tmp_path):
    manual = (merit.resources.ROOT / "docs" / "extending.md").read_text()
    (tmp_path / "my_tickets.py").write_text(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[-1])
    info = tmp_path / "my_tickets-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: my-tickets\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[merit.kinds]\ntickets = my_tickets:KIND\n")
    (tmp_path / "ticket.docx").touch()
    (tmp_path / "r.yaml").write_text("tickets: {template: ticket.docx, count: 3}")
    subprocess.run(
        [sys.executable, "-m", "merit.blueprint", "r.yaml", "-o", "b.jsonl"], cwd=tmp_path, check=True
    )
    lines = (tmp_path / "b.jsonl").read_text().splitlines()[1:]
    assert [set(json.loads(line)["values"]) for line in lines] == [{"seat"}] * 3
