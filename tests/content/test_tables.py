import csv
import io
import json

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import merit
from merit import MeritError
from merit.content.tables import Saved, read_records, read_table

NAMES = ["name", "tax_code", "price"]
ROWS = [["Müller, Söhne", "00123", "1,50"], ["Peña", "04500", "19,99"]]
CLEAN = 'name,tax_code,price\n"Müller, Söhne",00123,"1,50"\nPeña,04500,"19,99"\n'
SEMICOLONS = "name;tax_code;price\nMüller, Söhne;00123;1,50\nPeña;04500;19,99\n"
AS_SAVED = {
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "padded pipes": SEMICOLONS.replace(";", " | "),
    "mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "header case": CLEAN.replace("name,tax_code,price", " NAME ,Tax Code:,Price"),
    "empty rows": "\n" + SEMICOLONS.replace("\n", "\n;;\n\n"),
    "empty columns": SEMICOLONS.replace("\n", ";;\n"),
    "title": "Customers, March\nExported;2024-03-01;by Ana\n\n" + SEMICOLONS,
    "hint": "sep=;\n" + SEMICOLONS,
    "guarded zeros": SEMICOLONS.replace("00123", '="00123"'),
    "header again": SEMICOLONS.replace("Peña", "name;tax_code;price\nPeña"),
    "index column": ";name;tax_code;price\n0;Müller, Söhne;00123;1,50\n1;Peña;04500;19,99\n",
}


@pytest.fixture
def save(tmp_path):
    def save_(text, name="t.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return save_


@pytest.mark.parametrize("text", [CLEAN, *AS_SAVED.values()], ids=["clean", *AS_SAVED])
def test_tables_as_people_save_them(save, text):
    table = read_table(save(text), NAMES)
    assert (table.columns, table.rows) == (NAMES, ROWS)


@given(
    st.lists(
        st.lists(st.text('ab0,;|"\n\t', min_size=1).map("x{}y".format), min_size=3, max_size=3), min_size=1
    ),
    st.sampled_from(",;\t|"),
)
def test_any_cells_come_back(tmp_path_factory, rows, separator):
    text, path = io.StringIO(), tmp_path_factory.mktemp("table") / "t.csv"
    csv.writer(text, delimiter=separator).writerows([NAMES, *rows])
    path.write_bytes(text.getvalue().encode())
    assert read_table(path, NAMES).rows == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN + "Smith, Ann,1,2\n", "line 4 has 4 cells and the header 3"),
        (CLEAN + "Printed on Monday\n", "line 4 has 1 cells"),
        (CLEAN + '"Open,1,2\n', "quote left open"),
        (SEMICOLONS + "Summe;;21,49\n", "line 4 looks like a total"),
        (SEMICOLONS.replace("price\n", "price\n;;€\n"), "line 2 holds units"),
        (SEMICOLONS.replace("price\n", "price\n-;-;EUR\n"), "line 2 holds units"),
        ("name,Name\na,b\n", "two columns are named 'name'"),
        ("name,name.first\na,b\n", "both a value and a group"),
    ],
)
def test_what_cannot_be_read_names_its_cause(save, text, message):
    with pytest.raises(MeritError, match=f"t.csv: .*{message}"):
        read_records(save(text), NAMES)


def test_paths_in_headers_make_groups_and_lists(save):
    text = "Buyer.Name,No.,Price (incl. VAT),items[0].qty,items.1.qty,paid\n"
    text += "Ana,007,5,1,2,TRUE\nBo,8,6,3,,false\n"
    first, second = read_records(save(text), ["buyer", "name", "no", "items", "qty"])
    assert first == {
        "buyer": {"name": "Ana"},
        "no": "007",
        "Price (incl. VAT)": "5",
        "items": [{"qty": "1"}, {"qty": "2"}],
        "paid": True,
    }
    assert (second["items"], second["paid"]) == ([{"qty": "3"}], False)


def test_json_in_its_forms(save):
    records = [{"id": 1, "code": "007"}, {"id": 2, "code": None}]
    lines = "\r\n\r\n".join(map(json.dumps, records))
    for text, name in [
        ("\ufeff" + json.dumps(records, indent="\t"), "a.JSON"),
        (lines, "a.jsonl"),
        (lines, "a.json"),
    ]:
        assert read_records(save(text, name)) == records
    assert read_records(save('{"id": 123456789012345678901234}', "a.json")) == [
        {"id": "123456789012345678901234"}
    ]
    for text, name, message in [
        ('{"a": 1}\n{"a": }', "a.jsonl", "line 2, column 7"),
        ('[{"a": 1},]', "a.json", "not JSON at .*},]"),
        ("[1]", "a.json", "record 1 is not an object"),
        ("[" * 100_000, "a.json", "nested deeper"),
        ("PK", "a.xlsx", "not a readable .xlsx"),
        ("PK", "a.ods", "save it as .xlsx or CSV"),
    ]:
        with pytest.raises(MeritError, match=message):
            read_records(save(text, name))


def test_fill_prints_the_same_pages_from_a_messy_file(save, tmp_path):
    form = docx.Document()
    form.add_paragraph("{{ name }} has the code {{ tax_code }} and owes {{ price }}")
    form.save(tmp_path / "form.docx")
    messy = "\ufeffCustomers\r\n\r\nNAME;Tax Code;Price;\r\n;;;\r\n"
    messy += "Müller, Söhne;00123;1,50;\r\nPeña;04500;19,99;\r\n"
    pages = []
    for name, text in (("clean", CLEAN), ("messy", messy)):
        assert merit.fill(
            tmp_path / "form.docx", save(text), tmp_path / name, digital_only=True, workers=1
        ).ok
        pages.append([sample.annotation()["form"] for sample in merit.Run(tmp_path / name).samples()])
    assert pages[0] == pages[1]
    assert [entity["text"] for entity in pages[1][0] if "field" in entity] == ROWS[0]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("key,value\nA,1\nName,Date\nCity,Rome\n", {"key": "A", "value": "1"}),
        ("key,value\nName,Date\n", {"key": "Name", "value": "Date"}),
        ("Report\nkey,value\nName,Date\n", {"key": "Name", "value": "Date"}),
        ("key\nName\nDate\n", {"key": "Name"}),
        ("Date,2024-03-01\nkey,name\nA,B\n", {"key": "A", "name": "B"}),
        ("Name:,Stock list\nkey,name\nA,B\n", {"key": "A", "name": "B"}),
        ("Name,Stock list\nkey,name,size\nA,B,C\n", {"key": "A", "name": "B", "size": "C"}),
    ],
)
def test_a_record_is_never_taken_for_the_header(save, text, first):
    assert read_records(save(text), ["key", "name", "date"])[0] == first


@pytest.mark.parametrize(
    "text", ["key,value\nA,1\n\nName,Date\n", "field,value\nA,1\nName,Date\nCity,Rome\n"]
)
def test_two_rows_that_may_be_the_header_are_named(save, text):
    with pytest.raises(MeritError, match=r"line 1 or line \d may be the header"):
        read_records(save(text), ["key", "name", "date"])


@pytest.mark.parametrize(
    ("rows", "is_company"),
    [
        ("Shell;1;10,50\nAral;2;3,25\nTotal;3;8,00", True),
        ("Shell;1;10,50\nTOTAL;1;8,00", True),
        ("Shell;1;10,50\nAral;2;3,25\nTotal;3;13,75", False),
        ("Shell;1;10,50\nAral;2;3,25\nTotal;1,5;13,76", False),
        ("Shell;1;10,50\nAral;2;3,25\nTotal;;99,00", False),
        ("Shell;1;10,50\nAral;2;3,25\nGrand total;7;99,00", False),
    ],
)
def test_a_company_may_be_called_total(save, rows, is_company):
    path = save("name;count;price\n" + rows)
    if is_company:
        assert read_table(path).rows[-1][2] == "8,00"
    else:
        with pytest.raises(MeritError, match="looks like a total"):
            read_table(path)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac_roman", "utf-8-sig"])
def test_text_is_read_in_the_encoding_that_is_stated(save, encoding):
    assert read_table(save(CLEAN.encode(encoding)), NAMES, Saved(encoding)).rows == ROWS
    assert read_records(save('{"a": "é"}'.encode(encoding), "a.json"), [], Saved(encoding)) == [{"a": "é"}]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (Saved("ansi1"), "unknown encoding 'ansi1'"),
        (Saved("zip"), "unknown encoding 'zip'"),
        (Saved("ascii"), "not ASCII text"),
        (Saved(sheet="Jan"), "is no .xlsx workbook"),
    ],
)
def test_what_is_stated_wrongly_is_named(save, saved, message):
    with pytest.raises(MeritError, match=message):
        read_table(save(CLEAN), NAMES, saved)
