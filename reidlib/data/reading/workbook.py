"""Read a sheet of an Excel or OpenDocument workbook into a grid."""

from __future__ import annotations

import datetime as dt
import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from reidlib.data.reading import limits
from reidlib.data.reading.grid import Grid
from reidlib.data.reading.number_text import exact_spelling
from reidlib.data.reading.sheet_xml import SheetFacts, inspect_archive
from reidlib.data.reading.tidy import header_key
from reidlib.problems import InputError, Problem, refusal

_NOTES_NAME = re.compile(
    r"^(?:readme|notes?|about|info|cover|legend|meta|codebook)|dictionary|説明|表紙|目次|凡例|注記|定義|メモ"
)


@dataclass(frozen=True, eq=False)
class Sheet:
    """The sheet that was read, and the names of all that could have been."""

    grid: Grid
    name: str
    names: tuple[str, ...]
    problems: tuple[Problem, ...]


def read_sheet(data: bytes, name: str, sheet: str | None) -> Sheet:
    """Read the named sheet, or the one that holds the table."""
    try:
        facts = inspect_archive(data, name) if data.startswith(b"PK") else {}
    except (zipfile.BadZipFile, zlib.error, ParseError, KeyError, EOFError, RuntimeError, OSError, UnicodeError):
        raise refusal("file_workbook_damaged", file=name) from None
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = tuple(meta.name for meta in book.sheets_metadata if meta.typ == SheetTypeEnum.WorkSheet)
            chosen, problems = (_named(book, names, sheet, name), []) if sheet else _likeliest(book, names, name)
            rows, first_row, first_column = _cells(chosen, name)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic of the Rust reader is no Exception
        raise refusal("file_workbook_damaged", file=name) from None
    found = facts.get(chosen.name, SheetFacts())
    _restore_zeros(rows, found, first_row, first_column)
    if found.n_errors:
        problems.append(Problem("read_sheet_errors", file=name, n=found.n_errors))
    if found.n_uncomputed:
        problems.append(Problem("read_sheet_formulas", file=name, n=found.n_uncomputed))
    return Sheet(Grid.of_rows(rows, first_row + 1 + np.arange(len(rows))), chosen.name, names, tuple(problems))


def _named(book: CalamineWorkbook, names: tuple[str, ...], sheet: str, name: str) -> CalamineSheet:
    alike = [sheet] if sheet in names else [other for other in names if header_key(other) == header_key(sheet)]
    if not alike:
        raise refusal("file_sheet_missing", file=name, sheet=sheet, sheets=list(names))
    return book.get_sheet_by_name(alike[0])


def _likeliest(book: CalamineWorkbook, names: tuple[str, ...], name: str) -> tuple[CalamineSheet, list[Problem]]:
    """Take the first visible sheet that is not called notes and is about as large as any."""
    hidden = {meta.name for meta in book.sheets_metadata if meta.visible != SheetVisibleEnum.Visible}
    sheets = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]
    if not sheets:
        raise refusal("file_empty", file=name)
    tables = [sheet for sheet in sheets if sheet.height > 1 and not _NOTES_NAME.search(header_key(sheet.name))]
    candidates = [sheet for sheet in tables if sheet.name not in hidden] or tables or sheets
    largest = max(sheet.height * sheet.width for sheet in candidates)
    chosen = next(sheet for sheet in candidates if 2 * sheet.height * sheet.width >= largest)
    others = [sheet for sheet in sheets if sheet is not chosen]
    if not others:
        return chosen, []
    has_rival = any(sheet.width > 1 and 10 * sheet.height >= chosen.height for sheet in others)
    code = "read_sheet_doubtful" if has_rival else "read_sheet_chosen"
    return chosen, [Problem(code, file=name, sheet=chosen.name, sheets=[sheet.name for sheet in others])]


def _cells(sheet: CalamineSheet, name: str) -> tuple[list[list[str]], int, int]:
    limits.check_sheet_shape(name, sheet.height, sheet.width)
    first_row, first_column = sheet.start or (0, 0)
    rows = [[cell if type(cell) is str else _spell(cell) for cell in row] for row in sheet.to_python()]
    return rows, first_row, first_column


def _spell(cell: Any) -> str:
    if isinstance(cell, float):
        return exact_spelling(cell)
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, dt.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell)


def _restore_zeros(rows: list[list[str]], facts: SheetFacts, first_row: int, first_column: int) -> None:
    """Write the numbers that are shown as codes, such as 00123 or 060-0001, as they are shown."""
    for row, column, pattern in facts.padded:
        row, column = row - first_row, column - first_column
        if 0 <= row < len(rows) and 0 <= column < len(rows[row]) and rows[row][column].isdigit():
            rows[row][column] = _fill(pattern, rows[row][column])


def _fill(pattern: str, number: str) -> str:
    n_places = pattern.count("0")
    digits = number.zfill(n_places)
    return digits[:-n_places] + pattern.replace("0", "{}").format(*digits[-n_places:])
