import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from babel import Locale

import merit
from merit import MeritError
from merit.blueprint.planner import load_plan
from merit.content.cell_formats import show_moment, show_number
from merit.content.tables import Saved, read_records
from tests.documents import document


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        *[(7, "General", "7"), (0.1 + 0.2, "General", "0.3"), (4006381333931, "General", "4006381333931")],
        *[
            (123, "00000", "00123"),
            (1.005, "0.00", "1.01"),
            (-1234.5, "#,##0.00", "-1,234.50"),
            (5, "@", "5"),
        ],
        *[
            (0.075, "0.0%", "7.5%"),
            (-2, "0.00;(0.00)", "(2.00)"),
            (0, '0;-0;"nil"', "nil"),
            (-0.001, "0.0", "0.0"),
        ],
        *[
            (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
            (1234567, '0.0,,"M"', "1.2M"),
            (1500, "0.00E+00", "1.50E+03"),
        ],
        *[(2.75, "# ?/?", "2 3/4"), (12345678, "000-00-0000", "012-34-5678"), (0.5, "#.##", ".5")],
        (2125551234, "[<=9999999]###-####;(###) ###-####", "(212) 555-1234"),
        (12, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$12.00"),
        *[(date(2024, 3, 5), "dd\\.mm\\.yyyy;@", "05.03.2024"), (date(2024, 3, 5), "mm-dd-yy", "3/5/2024")],
        *[
            (date(2024, 3, 5), "[$-407]d. mmmm yy", "5. März 24"),
            (date(2024, 3, 5), "ddd d-mmm", "Tue 5-Mar"),
        ],
        *[(time(13, 5), "h:mm AM/PM", "1:05 PM"), (timedelta(hours=37.5), "[h]:mm", "37:30")],
        (datetime(2024, 3, 5, 8, 4, 59, 999_000), "yyyy-mm-dd hh:mm:ss", "2024-03-05 08:05:00"),
    ],
)
def test_a_cell_reads_as_it_is_shown(value, code, text):
    show = show_number if isinstance(value, int | float) else show_moment
    assert show(value, code, Locale("en")) == text


def workbook(path, **sheets):
    """A cell is a value, or a value and its format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row, 1):
                value, code = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(number, column, value).number_format = code
    book.save(path)
    return book


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(old, new))


ROWS = [
    ["Customers"],
    [],
    [None, "Name", "ZIP", "Due", "Weight", "Paid"],
    [None, " Ana ", (501, "00000"), (date(2024, 2, 1), "mm-dd-yy"), 1.234, True],
    [None, "Bo", "04500", None, (1234.5, "#,##0.000"), False],
]
NAMES = ["name", "zip", "due", "weight", "paid"]


def test_records_are_the_cells_as_shown_in_the_templates_language(tmp_path):
    workbook(tmp_path / "r.xlsx", Notes=[["Read me"]], Data=ROWS, Empty=[])
    assert read_records(tmp_path / "r.xlsx", NAMES) == [
        {"name": "Ana", "zip": "00501", "due": "2/1/2024", "weight": "1.234", "paid": True},
        {"name": "Bo", "zip": "04500", "due": "", "weight": "1,234.500", "paid": False},
    ]
    ana, bo = read_records(tmp_path / "r.xlsx", NAMES, Saved(locale="de"))
    assert (ana["due"], ana["weight"], bo["weight"]) == ("01.02.2024", "1,234", "1.234,500")


def test_of_two_sheets_that_fit_one_must_be_named(tmp_path):
    path = tmp_path / "r.xlsx"
    book = workbook(path, Jan=ROWS, Feb=ROWS[:-1])
    with pytest.raises(MeritError, match="has the sheets Jan, Feb; choose one"):
        read_records(path, NAMES)
    with pytest.raises(MeritError, match=r"no sheet 'Mar'.*Feb, Jan"):
        read_records(path, NAMES, Saved(sheet="Mar"))
    assert len(read_records(path, NAMES, Saved(sheet="feb"))) == 1
    book["Feb"].sheet_state = "hidden"
    book.save(path)
    assert len(read_records(path, NAMES)) == 2


def test_a_formula_gives_its_saved_result_or_names_its_cell(tmp_path):
    path = tmp_path / "r.xlsx"
    workbook(path, S=[["a", "b", "c"], [2, ("=A2*3", "0.0"), "#N/A"]])
    assert read_records(path, ["a"]) == [{"a": "2"}]
    with pytest.raises(MeritError, match="the cell C2 of 'S' holds the error #N/A"):
        read_records(path, ["a", "c"])
    for old, new in ((b"</f>", b"</f><v>0</v>"), (b"<v>0</v>", b"<v>6</v>")):
        with pytest.raises(MeritError, match="the cell B2 of 'S' holds a formula without its result"):
            read_records(path, ["a", "b"])
        rewritten(path, old, new)
    assert read_records(path, ["a", "b"]) == [{"a": "2", "b": "6.0"}]


def test_a_cell_merged_downwards_stands_in_each_row(tmp_path):
    book = workbook(tmp_path / "r.xlsx", S=[["team", "name"], ["Red", "Ana"], [None, "Bo"], [None, "Cy"]])
    book["S"].merge_cells("A2:A3")
    book.save(tmp_path / "r.xlsx")
    assert [record["team"] for record in read_records(tmp_path / "r.xlsx")] == ["Red", "Red", ""]


def test_a_workbooks_numbers_are_never_in_doubt(tmp_path):
    document("{{ weight * 2 }}").save(tmp_path / "t.docx")
    workbook(tmp_path / "r.xlsx", A=ROWS[:-1], B=ROWS)
    assert merit.fill(
        tmp_path / "t.docx", tmp_path / "r.xlsx", tmp_path / "run", sheet="A", digital_only=True
    ).ok
    (sample,) = merit.Run(tmp_path / "run").samples()
    assert sample.annotation()["form"][0]["text"] == "2.468"


def test_rules_read_workbooks_and_stated_encodings(tmp_path):
    document("{{ a.name }}").save(tmp_path / "t.docx")
    workbook(tmp_path / "r.xlsx", A=ROWS, **{"2024": ROWS[:-1]})
    (tmp_path / "r.csv").write_bytes("city;open;stock\nKöln;nein;0\n".encode("cp1252"))
    (tmp_path / "r.yaml").write_text("""
documents:
  templates:
    - template: t.docx
      fields:
        a: {row: r.xlsx, sheet: 2024, columns: {due: {format: yyyy-MM-dd}, weight: {places: 2}}}
        b: {row: r.csv, encoding: cp1252}
        sign: {value: Open, when: b.open or b.stock, otherwise: Shut}
        same: {compute: "b.open == 'nein'"}
""")
    values = next(load_plan(tmp_path / "r.yaml").documents()).values
    assert values["a"] == {"name": "Ana", "zip": "00501", "due": "2024-02-01", "weight": "1.23", "paid": True}
    assert (values["b"]["city"], values["b"]["open"], values["sign"], values["same"]) == (
        "Köln",
        "nein",
        "Shut",
        True,
    )
