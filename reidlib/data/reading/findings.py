"""What reading one column starts from, and what it finds out."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from reidlib.data.table import ReadOptions
from reidlib.problems import Problem


@dataclass(frozen=True, eq=False)
class Hints:
    """What is known from outside a column. "Twin" is the column of the same name in the other file."""

    options: ReadOptions
    is_machine_written: bool = False  # a data frame or Parquet, where a point is a decimal point
    is_japanese: bool = False
    decimal: str | None = None  # as other columns prove it
    date_order: str | None = None
    twin_numbers: np.ndarray | None = None
    twin_days: np.ndarray | None = None
    keeps_local_time: bool = False


@dataclass(eq=False)
class Findings:
    """Collects what is found among one column's distinct values."""

    file: str
    column: str
    values: pa.Array
    codes: np.ndarray  # for each row, its position in `values`
    lines: np.ndarray
    problems: list[Problem] = field(default_factory=list)
    refusals: list[Problem] = field(default_factory=list)
    decimal: str | None = None
    date_order: str | None = None
    wants_hints: bool = False
    has_zones: bool = False

    def n_rows(self, where: np.ndarray) -> int:
        """Count the rows that hold one of the marked values."""
        return int(where[self.codes].sum())

    def report(self, code: str, where: np.ndarray, **facts: Any) -> None:
        """Record a problem about the marked values, if any are marked."""
        if where.any():
            self.problems.append(self._problem(code, where, facts))

    def refuse(self, code: str, where: np.ndarray) -> None:
        """Record that the marked values cannot be read, unless hints settle them."""
        self.wants_hints = True
        self.refusals.append(self._problem(code, where, {}))

    def _problem(self, code: str, where: np.ndarray, facts: dict[str, Any]) -> Problem:
        rows = where[self.codes]
        examples = [text[:40] for text in self.values.take(np.flatnonzero(where)[:3]).to_pylist()]
        line, n = int(self.lines[np.argmax(rows)]), int(rows.sum())
        return Problem(code, file=self.file, column=self.column, line=line, n=n, examples=examples, **facts)
