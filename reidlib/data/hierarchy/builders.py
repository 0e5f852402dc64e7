"""Hierarchies made from a column's own values: bands of numbers, masked codes, and coarser dates.

Level 1 is always the first coarser label. The leaves are the values themselves where there are few; otherwise each
leaf repeats its level 1 label, and stands for all the values within it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from reidlib.data.cells import Cells, value_text
from reidlib.data.generalized.raw_index import RawIndex
from reidlib.data.generalized.spellings import is_blank
from reidlib.data.hierarchy.paths import MAX_LEVELS, Hierarchy
from reidlib.problems import refusal, require_choice

BandStyle = Literal["range", "brackets", "japanese"]
BAND_STYLES: tuple[BandStyle, ...] = ("range", "brackets", "japanese")
DATE_LEVELS = ("day", "month", "quarter", "year", "decade")
_ROOT = "*"
_MOST_VALUES = 500
_MOST_BANDS = 10_000


def band_hierarchy(
    cells: Cells, widths: Sequence[float], style: BandStyle = "range", top: float | None = None
) -> Hierarchy:
    """Put numbers into bands counted from 0. Each width must be a multiple of the one before.

    `range` writes `20-29`, `brackets` `[20, 30)` and `japanese` `20代` or `20〜39`. Where the numbers have fractions,
    the first and the last write the open end out, so that no number falls between two bands. Numbers from `top` up
    share one band.
    """
    require_choice("style", style, BAND_STYLES)
    steps, axis = _nested(widths), RawIndex(cells).numbers
    if not len(axis.keys):
        raise refusal("hierarchy_no_numbers")
    limit = None if top is None else Decimal(value_text(top))
    if limit is not None and (not limit.is_finite() or limit % steps[0]):
        raise refusal("hierarchy_top", width=value_text(float(steps[0])))
    whole = not (axis.keys % 1).any() and not steps[0] % 1
    highest = axis.keys[-1] if top is None else min(axis.keys[-1], top)
    if (highest - axis.keys[0]) / float(steps[0]) > _MOST_BANDS:
        raise refusal("hierarchy_too_many_bands", limit=_MOST_BANDS)

    def labels(number: Decimal) -> list[str]:
        return [*(_band(number, step, limit, style, whole) for step in steps), _ROOT]

    if len(axis.keys) <= _MOST_VALUES:
        numbers = (Decimal(value_text(number)) for number in axis.keys)
        return Hierarchy.from_rows(
            [leaf, *labels(n)] for leaf, n in zip(cells.labels[axis.codes], numbers, strict=True)
        )
    first, last = (math.floor(Decimal(value_text(n)) / steps[0]) for n in (min(axis.keys[0], highest), highest))
    bands = (labels(band * steps[0]) for band in range(first, last + 1))
    return Hierarchy.from_rows([path[0], *path] for path in bands)


def suggest_widths(cells: Cells) -> tuple[float, ...]:
    """Return three nested round widths, the middle one a power of ten that cuts the usual values into about ten."""
    numbers = cells.row_numbers[~np.isnan(cells.row_numbers)]
    spread = float(np.diff(np.quantile(numbers, [0.02, 0.98]))[0]) if len(numbers) else 0
    width = 10.0 ** min(max(round(math.log10(spread / 10)), -3), 12) if spread > 0 else 10.0
    return (2, 4, 8) if width <= 1 and not (numbers % 1).any() else (width / 2, width, 2 * width)


def prefix_hierarchy(cells: Cells, lengths: Sequence[float]) -> Hierarchy:
    """Mask codes from the end, keeping each of these numbers of characters: 3 turns `1350001` into `135****`."""
    if not 0 < len(lengths) < MAX_LEVELS - 1 or not all(length >= 1 and length % 1 == 0 for length in lengths):
        raise refusal("hierarchy_lengths")
    kept = sorted({int(length) for length in lengths}, reverse=True)
    values = [text for text in cells.labels[1:] if not is_blank(text)]
    paths = [[text, *(text[:n].ljust(len(text), "*") for n in kept), _ROOT] for text in values]
    if len(values) > _MOST_VALUES and len({len(text) for text in values}) == 1:
        paths = [[path[1], *path[1:]] for path in paths]
    return Hierarchy.from_rows(paths)


def date_hierarchy(cells: Cells, levels: Sequence[str] = ("month", "year"), japanese: bool = False) -> Hierarchy:
    """Coarsen dates to some of `DATE_LEVELS`, written `2011-09` and `2011Q3`, or `2011年9月` and `2011年第3四半期`."""
    for level in levels:
        require_choice("levels", level, DATE_LEVELS)
    if not cells.is_date or np.isnan(cells.numbers).all():
        raise refusal("hierarchy_no_dates")
    if not (chosen := [level for level in DATE_LEVELS if level in levels]):
        raise refusal("hierarchy_no_levels")
    days = np.unique(np.floor(cells.numbers[~np.isnan(cells.numbers)])).astype("int64").astype("datetime64[D]")
    paths = ([*(_period(day, level, japanese) for level in chosen), _ROOT] for day in pd.DatetimeIndex(days))
    return Hierarchy.from_rows([path[0], *path] for path in paths)


def _nested(widths: Sequence[float]) -> list[Decimal]:
    usable = 0 < len(widths) < MAX_LEVELS - 1 and all(1e-9 <= width <= 1e15 for width in widths)
    steps = sorted({Decimal(value_text(width)) for width in widths}) if usable else []
    if not steps or any(wider % narrower for narrower, wider in pairwise(steps)):
        raise refusal("hierarchy_widths")
    return steps


def _band(number: Decimal, width: Decimal, top: Decimal | None, style: BandStyle, whole: bool) -> str:
    if top is not None and number >= top:
        return {"range": "{}+", "brackets": ">={}", "japanese": "{}以上"}[style].format(_text(top))
    lower = math.floor(number / width) * width
    upper = lower + width if top is None else min(lower + width, top)
    if style == "brackets" or lower < 0 or (style == "range" and not whole):
        return f"[{_text(lower)}, {_text(upper)})"
    if style == "range":
        return f"{_text(lower)}-{_text(upper - 1)}"
    if 10 <= lower < 120 and upper - lower == width and width in (5, 10):
        half = "" if width == 10 else "後半" if lower % 10 else "前半"
        return f"{_text(lower - lower % 10)}代{half}"
    return f"{_text(lower)}〜{_text(upper - 1)}" if whole else f"{_text(lower)}以上{_text(upper)}未満"


def _text(number: Decimal) -> str:
    return f"{(number + 0).normalize():f}"


def _period(day: pd.Timestamp, level: str, japanese: bool) -> str:
    year, month, decade = day.year, day.month, day.year // 10 * 10
    return {
        "day": (f"{year}-{month:02}-{day.day:02}", f"{year}年{month}月{day.day}日"),
        "month": (f"{year}-{month:02}", f"{year}年{month}月"),
        "quarter": (f"{year}Q{day.quarter}", f"{year}年第{day.quarter}四半期"),
        "year": (f"{year}", f"{year}年"),
        "decade": (f"{decade}s", f"{decade}年代"),
    }[level][japanese]
