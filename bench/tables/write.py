"""Writes tables that are safe to open, whatever their text."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from bench.errors import InputError, Problem
from bench.tables.cells import FORMULA_START, trimmed
from bench.tables.limits import ROWS
from bench.tables.saving import save

Value = str | int | float | bool | None
Rows = Sequence[Sequence[Value]]  # the first is the header

CUT = "…[cut]"
_LONGEST_CELL = 32_767  # Excel's, in UTF-16 units
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_A_NAME = re.compile(r"[\\/?*\[\]:'\s]")
_WIDEST = 60


def write_table(path: Path, sheets: Mapping[str, Rows]) -> None:
    """The file's ending chooses the format. A CSV file takes one sheet. The file appears whole or not at all."""
    ending = path.suffix.lower()
    if ending != ".xlsx" and (ending != ".csv" or len(sheets) != 1):
        raise InputError(Problem(f"end the file's name in .xlsx{' or .csv' if len(sheets) == 1 else ''}", path))
    if sum(map(len, sheets.values())) > ROWS.most:
        raise InputError(Problem(f"would exceed the limit of {ROWS.most:,} rows; choose fewer", path))
    plain = {name: [[_plain(value) for value in row] for row in rows] for name, rows in sheets.items()}
    data = _workbook(plain) if ending == ".xlsx" else _csv(*plain.values())
    save(path, data)


def _plain(value: Value) -> str | float:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, str):
        return value if abs(value) < 10**15 else str(value)  # Excel would round it
    return _plain_text(value)


@lru_cache(maxsize=1024)  # most cells of a long table repeat one above them
def _plain_text(value: str) -> str:
    text = trimmed(_visible(value.replace("\r\n", "\n").replace("\r", "\n")))
    units = text.encode("utf-16-le")
    room = _LONGEST_CELL - 1  # an apostrophe may go before it
    if len(units) <= 2 * room:
        return text
    return units[: 2 * (room - len(CUT))].decode("utf-16-le", errors="ignore") + CUT


def _visible(text: str) -> str:
    """Control characters become their pictures, such as ␛."""
    return _CONTROL.sub(lambda found: chr(0x2400 + ord(found[0])) if found[0] < " " else "\ufffd", text)


def _csv(rows: Rows) -> bytes:
    out = io.StringIO()
    # All text is quoted, so that an Excel which splits at semicolons finds no formula in the middle of a cell.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA_START.match(cell) else cell for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")  # without the BOM, Chinese Excel reads it as GBK


def _workbook(sheets: Mapping[str, Rows]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    from bench.tables.packing import packed

    book = Workbook()
    book.remove(book.worksheets[0])
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(_NOT_IN_A_NAME.sub(" ", _visible(name))[:31])
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows, start=1):
            for at, value in enumerate(row, start=1):
                cell = sheet.cell(number, at)
                if isinstance(value, str):
                    cell.value = _LOOKS_ESCAPED.sub("_x005F_", value) or None
                    cell.data_type = "s"  # openpyxl takes =1 for a formula and #N/A for an error
                    cell.quotePrefix = bool(FORMULA_START.match(value))  # so that it stays text when it is edited
                else:
                    cell.value = value
                cell.alignment = wrapped
                column = sheet.column_dimensions[cell.column_letter]
                column.width = max(column.width, min(len(str(value).encode()) + 2, _WIDEST))
                if number == 1:
                    cell.font = bold
    return packed(book)
