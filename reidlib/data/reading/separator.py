"""Find the character that separates a text file's cells."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice

# A cell of a file separated by an earlier one may well hold a later one: `20,5;a|b`.
_USUAL = ("\t", ";", ",", "|")
_N_ROWS = 300


def find_separator(sample: str, *, has_header: bool) -> str | None:
    """Return the separator that splits the first rows most evenly, or None for a single column."""
    sample = re.sub(r"(?m)^(?:# |```).*\n", "", sample) or sample
    rows = {separator: _rows(sample, separator) for separator in _USUAL}
    fits = {separator: _evenness(rows[separator]) for separator in _USUAL}
    for separator in sorted(_USUAL, key=lambda separator: -fits[separator]):
        if fits[separator] and not _splits_one_column(rows[separator], separator, sample, has_header):
            return separator
    return " " if _is_spaced(sample) else None


def _rows(sample: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    return list(islice((row for row in reader if any(cell.strip() for cell in row)), _N_ROWS))


def _evenness(rows: list[list[str]]) -> float:
    """Add the share of rows that are split at all to the share that are split into the commonest number of cells."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return (widths.total() + max(widths.values())) / len(rows) if widths else 0.0


def _splits_one_column(rows: list[list[str]], separator: str, sample: str, has_header: bool) -> bool:
    """Whether the separator only occurs inside the values of a single column, as in `12,5` or `a|b`."""
    if len(rows[0]) > 1:
        return False
    split = [row for row in rows if len(row) > 1]
    if not has_header or separator == "\t" or f'"{separator}' in sample:
        return 5 * len(split) < len(rows)
    if separator == "|" and len({len(row) for row in split}) > 1:
        return True
    later_cells = {cell for row in split[1:] for cell in row}
    names = [cell for cell in split[0] if re.match(r"[^\W\d]", cell.strip()) and cell not in later_cells]
    return not names or sum(len(row) == len(split[0]) for row in split) < len(rows) / 4


def _is_spaced(sample: str) -> bool:
    """Spaces separate only what cannot be one column of phrases: R's quoted names, or rows of bare numbers."""
    rows = _rows(sample, " ")
    if len(rows) < 2 or len(rows[0]) < 2 or len({len(row) for row in rows[1:-1] or rows[1:]}) > 1:
        return False
    are_numbers = all(re.fullmatch(r"[-+.\deE]*|NA", cell) for row in rows[1:] for cell in row)
    return sample.startswith('"') or (are_numbers and len(rows[0]) == len(rows[1]))
