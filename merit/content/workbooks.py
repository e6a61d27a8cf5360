"""The sheets of an .xlsx file, as the text that their cells show."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

import openpyxl
from babel import Locale, numbers
from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.utils.exceptions import InvalidFileException

from merit.content.cell_formats import show_moment, show_number
from merit.content.margins import Lines
from merit.content.spelling import Broken, Formatted
from merit.errors import MeritError, nearest
from merit.files import reading

MAX_UNPACKED_MB = 256
MAX_CELLS = 10_000_000

_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    InvalidFileException,
    SyntaxError,
    LookupError,
    TypeError,
    ValueError,
)
_MENDED_CODES = {  # openpyxl's table of built-in formats lacks a few signs
    BUILTIN_FORMATS[44]: BUILTIN_FORMATS[44].replace(")_(", ");_("),
    BUILTIN_FORMATS[47]: "mm:ss.0",
}


def read_sheet(path: Path, name: str | None, locale: Locale, fits: Callable[[Lines], bool]) -> Lines:
    """The sheet that is named; else the only one that shows something, or the only one that `fits`."""
    try:
        with reading(path), path.open("rb") as file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB << 20:
                raise MeritError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_MB} MB")
            with (
                warnings.catch_warnings(action="ignore"),  # of features that openpyxl would not save
                closing(
                    openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
                ) as book,
            ):
                reader = _Reader(path, archive, locale)
                sheets = {sheet.title: sheet for sheet in book.worksheets}
                if name is not None:
                    named = [sheet for title, sheet in sheets.items() if title.casefold() == name.casefold()]
                    if not named:
                        raise MeritError(f"{path}: has no sheet '{name}'; {nearest(name, sheets)}")
                    return reader.lines(named[0])
                shown = {title: reader.lines(s) for title, s in sheets.items() if s.sheet_state == "visible"}
    except _DAMAGED as error:
        raise MeritError(f"{path}: not a readable .xlsx ({error}); save it without a password") from None
    filled = {title: lines for title, lines in shown.items() if lines}
    fitting = [lines for lines in filled.values() if len(filled) == 1 or fits(lines)]
    if filled and len(fitting) != 1:
        raise MeritError(f"{path}: has the sheets {', '.join(filled)}; choose one with the option `sheet`")
    return fitting[0] if fitting else []


class _Reader:
    def __init__(self, path: Path, archive: zipfile.ZipFile, locale: Locale) -> None:
        self._path, self._archive, self._locale = path, archive, locale
        self._cells_left = MAX_CELLS
        books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
        settings = (element for name in books for element in self._elements(name, "calcPr"))
        # Libraries that write workbooks put 0 for each formula, and ask for all to be computed on opening.
        self._uncomputed = any(element.get("fullCalcOnLoad") in ("1", "true") for element in settings)

    def _elements(self, part: str, *names: str) -> Iterator[Any]:
        with self._archive.open(part) as xml:
            tags = ["{*}" + name for name in names]
            for _, element in etree.iterparse(xml, tag=tags, resolve_entities=False):
                yield element
                element.clear()

    def _spend(self, cells: int) -> None:
        self._cells_left -= cells
        if self._cells_left < 0:
            raise MeritError(f"{self._path}: has more than the limit of {MAX_CELLS:,} cells")

    def lines(self, sheet: Any) -> Lines:
        sheet.reset_dimensions()  # the size that a file states is often wrong
        rows: dict[int, list[str]] = {}
        for number, cells in enumerate(sheet.iter_rows(), 1):
            self._spend(len(cells) + 1)
            row = [self._text(cell, sheet.title) for cell in cells]
            if any(row):
                rows[number] = row
        # openpyxl tells of neither merged cells nor missing results unless it holds the whole sheet.
        for element in self._elements(sheet._worksheet_path, "row", "mergeCell"):
            if element.get("ref"):
                self._merge(rows, *range_boundaries(element.get("ref")))
            for cell in (formula.getparent() for formula in element.iterfind("*/{*}f")):
                result = cell.findtext("{*}v")
                if (not result and cell.get("t") != "str") or (self._uncomputed and result == "0"):
                    column, number, _, _ = range_boundaries(cell.get("r"))
                    cause = "a formula without its result; open the workbook, recalculate and save it"
                    _put(rows.setdefault(number, []), column, _broken(sheet.title, column, number, cause))
        return sorted(rows.items())

    def _merge(self, rows: dict[int, list[str]], left: int, top: int, _: int, bottom: int) -> None:
        """A cell that is merged downwards stands in each of its rows."""
        for text in rows.get(top, [])[left - 1 : left]:
            self._spend(bottom - top)
            for number in filter(rows.__contains__, range(top + 1, bottom + 1)):
                _put(rows[number], left, text)

    def _text(self, cell: Any, title: str) -> str:
        value = cell.value
        if cell.data_type == "e":
            return _broken(title, cell.column, cell.row, f"the error {value}")
        if value is None or isinstance(value, str):
            return unescape(value or "").replace("\r\n", "\n").strip()
        if isinstance(value, bool):
            return str(value).upper()
        code = _MENDED_CODES.get(cell.number_format, cell.number_format) or "General"
        is_moment = isinstance(value, date | time | timedelta)
        if is_moment and code == "General":
            code = "yyyy-mm-dd"
        if isinstance(value, time) and re.search("yy|dd", code, re.IGNORECASE):
            return _broken(title, cell.column, cell.row, "0 where a date belongs")
        shown = Formatted((show_moment if is_moment else show_number)(value, code, self._locale))
        shown.value = value
        shown.decimal_mark = "," if numbers.get_decimal_symbol(self._locale) == "," else "."
        return shown


def _broken(title: str, column: int, row: int, cause: str) -> Broken:
    return Broken(f"the cell {get_column_letter(column)}{row} of '{title}' holds {cause}")


def _put(row: list[str], column: int, text: str) -> None:
    row += [""] * (column - len(row))
    row[column - 1] = text
