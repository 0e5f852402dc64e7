"""Read the columns of a draft, letting the plain ones, and the other file, settle the doubtful ones."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from reidlib.data.reading.column import ReadColumn, read_column
from reidlib.data.reading.draft import Draft
from reidlib.data.reading.findings import Hints
from reidlib.data.reading.layout import lines_problem
from reidlib.data.reading.restore import as_days, restore
from reidlib.data.reading.tidy import header_key
from reidlib.data.table import Table
from reidlib.problems import InputError, Problem

_JAPANESE = re.compile("[\u3041-\u30ff\u4e00-\u9fff]")


@dataclass(frozen=True, eq=False)
class Reading:
    """A draft with each column read as far as the evidence so far allows."""

    draft: Draft
    columns: dict[str, ReadColumn]

    def proved(self, fact: str) -> Any:
        """Return the decimal mark or date order on which the columns that needed no hint agree."""
        findings = [column.found for column in self.columns.values()]
        is_sure = [found for found in findings if not found.wants_hints]
        return _only(getattr(found, fact) for found in is_sure) or _only(getattr(found, fact) for found in findings)


def first_reading(draft: Draft) -> Reading:
    """Read each column by itself, and then the doubtful ones with what the others prove."""
    hints = _hints(draft)
    columns = {name: read_column(cells, draft.name, name, draft.lines, hints) for name, cells in draft.columns.items()}
    reading = Reading(draft, columns)
    hints = replace(hints, decimal=reading.proved("decimal"), date_order=reading.proved("date_order"))
    if hints.decimal or hints.date_order:
        for name in [name for name, column in columns.items() if column.found.wants_hints]:
            columns[name] = read_column(draft.columns[name], draft.name, name, draft.lines, hints)
    return reading


def with_other(reading: Reading, other: Reading) -> Reading:
    """Read the doubtful columns again, beside their twins in the other file."""
    draft, columns = reading.draft, dict(reading.columns)
    twins = {header_key(name): column for name, column in other.columns.items()}
    is_alike = (draft.format, draft.read_as.separator) == (other.draft.format, other.draft.read_as.separator)
    for name, column in reading.columns.items():
        twin = twins.get(header_key(name))
        # A release that gives only the day gives the local day, so converting the original to UTC would move it.
        keeps_local_time = column.found.has_zones and twin is not None and not twin.found.has_zones
        if not column.found.wants_hints and not keeps_local_time:
            continue
        numbers, days = _twin_values(twin)
        hints = replace(
            _hints(draft),
            decimal=reading.proved("decimal") or (other.proved("decimal") if is_alike and numbers is None else None),
            date_order=reading.proved("date_order") or (other.proved("date_order") if days is None else None),
            twin_numbers=numbers,
            twin_days=days,
            keeps_local_time=keeps_local_time,
        )
        columns[name] = read_column(draft.columns[name], draft.name, name, draft.lines, hints)
        if columns[name].found.refusals and (order := other.proved("date_order")):
            hints = replace(hints, date_order=order)
            columns[name] = read_column(draft.columns[name], draft.name, name, draft.lines, hints)
    return Reading(draft, columns)


def refuse_unsettled(*readings: Reading) -> None:
    """Refuse, all at once, every column that still has two readings."""
    found = [column.found for reading in readings for column in reading.columns.values()]
    if refusals := [problem for findings in found for problem in findings.refusals]:
        raise InputError(*refusals)


def finish(reading: Reading, other: Reading | None = None, n_expected: int | None = None) -> Table:
    """Build the table. Empty rows are kept as people where exactly they make up `n_expected` rows."""
    draft, problems = reading.draft, list(reading.draft.problems)
    twins = {header_key(name): column.values for name, column in other.columns.items()} if other else {}
    columns = {}
    for name, column in reading.columns.items():
        columns[name], code = restore(name, column.values, twins.get(header_key(name)))
        problems += [*column.found.problems, *([Problem(code, file=draft.name, column=name)] if code else [])]
    frame = pd.DataFrame(columns, copy=False)
    kept = _empty_lines_kept(draft, n_expected)
    if len(kept):
        frame = frame.set_axis(draft.lines).reindex(np.union1d(draft.lines, kept)).reset_index(drop=True)
    problems += lines_problem("read_empty_rows_kept", draft.name, kept)
    problems += lines_problem("read_empty_rows", draft.name, np.setdiff1d(draft.empty_lines, kept))
    given = draft.read_as
    read_as = replace(
        given,
        decimal=given.decimal or reading.proved("decimal"),
        date_order=given.date_order or reading.proved("date_order"),
    )
    digest = draft.sha256 or _cells_digest(frame)
    return Table(draft.name, frame, digest, draft.format, read_as, draft.sheets, tuple(problems))


def _hints(draft: Draft) -> Hints:
    is_japanese = bool(_JAPANESE.search("".join(draft.columns))) or draft.read_as.encoding == "cp932"
    return Hints(draft.read_as, is_machine_written=draft.format in ("frame", "parquet"), is_japanese=is_japanese)


def _only(facts: Iterable[str | None]) -> str | None:
    stated = set(facts) - {None}
    return stated.pop() if len(stated) == 1 else None


def _twin_values(twin: ReadColumn | None) -> tuple[np.ndarray | None, np.ndarray | None]:
    """Return a twin's numbers or its days, unless they are in doubt themselves."""
    if twin is None or twin.found.refusals or not len(values := twin.values.dropna()):
        return None, None
    if any(problem.code in ("read_decimal_assumed", "read_short_years") for problem in twin.found.problems):
        return None, None
    kind = values.dtype.kind
    return values.to_numpy(dtype=float) if kind in "if" else None, as_days(values) if kind == "M" else None


def _empty_lines_kept(draft: Draft, n_expected: int | None) -> np.ndarray:
    empty = draft.empty_lines
    if draft.read_as.empty_rows is not None:
        return empty if draft.read_as.empty_rows == "keep" else empty[:0]
    between = empty[empty < draft.lines[-1]]
    return next((lines for lines in (between, empty) if len(draft.lines) + len(lines) == n_expected), empty[:0])


def _cells_digest(frame: pd.DataFrame) -> str:
    rows = pd.util.hash_pandas_object(frame, index=False).to_numpy()
    return hashlib.sha256("\0".join(frame.columns).encode() + rows.tobytes()).hexdigest()
