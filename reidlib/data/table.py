"""A table as the rest of the library receives it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from reidlib.problems import Problem


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. `None` means "work it out"."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None  # counted from 1, as an editor shows it
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """Rows with one spelling for each value, however the file wrote it.

    `frame` has a default index and unique text headers. A column is int64 or float64 when all its cells are numbers,
    datetime64 when all are dates, and text otherwise, with numbers and dates among the text spelled `1234.5` and
    `2024-03-01`. Codes such as `00123` are text. An empty cell is missing.
    """

    name: str
    frame: pd.DataFrame
    sha256: str  # of the file's bytes, or of the cells where there was no file
    format: Literal["text", "xlsx", "parquet", "frame"] = "frame"
    read_as: ReadOptions = field(default_factory=ReadOptions)  # what was found or given; None where it did not apply
    sheets: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()  # what was skipped, assumed or doubtful
