"""Read tables as people save them."""

from __future__ import annotations

import csv
import hashlib
import io
import re
import unicodedata
from pathlib import Path

import pandas as pd

from reidlib.data.table import ReadOptions, Table


def header_key(name: object) -> str:
    """Return a header with case, width and spacing folded away."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", str(name)).casefold())


def read_grid(data: bytes, name: str) -> list[list[str]]:
    """Return the cells of a file as they are written."""
    text = data.decode("utf-8-sig")
    separator = max(";\t,", key=text.partition("\n")[0].count)
    return [row for row in csv.reader(io.StringIO(text), delimiter=separator) if any(row)]


def read_table(source: str | Path | bytes, name: str | None = None, options: ReadOptions | None = None) -> Table:
    """Read a table from a path or from bytes."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    name = name or ("table" if isinstance(source, bytes) else Path(source).name)
    header, *rows = read_grid(data, name)
    frame = pd.DataFrame(rows, columns=header, dtype="str")
    frame = frame.mask(frame == "").apply(_typed)
    return Table(name, frame, hashlib.sha256(data).hexdigest(), "text", ReadOptions(encoding="utf-8", header_row=1))


def read_pair(raw: str | Path | bytes, anon: str | Path | bytes) -> tuple[Table, Table]:
    """Read an original and its release."""
    return read_table(raw), read_table(anon)


def as_table(source: str | Path | pd.DataFrame | Table, name: str) -> Table:
    """Return a table for a path, a data frame or a table."""
    if isinstance(source, Table):
        return source
    if not isinstance(source, pd.DataFrame):
        return read_table(source)
    digest = hashlib.sha256(pd.util.hash_pandas_object(source, index=False).to_numpy().tobytes()).hexdigest()
    return Table(name, source.reset_index(drop=True).rename(columns=str), digest)


def _typed(column: pd.Series) -> pd.Series:
    present = column.dropna()
    present = present[present != "NA"]
    if len(present) and present.str.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?").all():
        numbers = present.astype(float).reindex(column.index)
        return numbers.astype("int64") if (numbers % 1 == 0).all() else numbers
    if len(present) and present.str.fullmatch(r"\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?").all():
        return pd.to_datetime(present, format="ISO8601").reindex(column.index)
    return column
