"""Wildcards, masks and lists of values, and the test of whether a text is a generalized value at all."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from reidlib.data.cells import value_text
from reidlib.data.generalized.intervals import narrow, read_interval

_WILDCARD_WORDS = (
    r"n/a|n\.a\.|null|unknown|unspecified|undisclosed|missing|withheld|suppressed|redacted|no data|not available"
    "|不明|未回答|無回答|非公開|秘匿"
)
# Written for both `re` and Arrow, so that a whole column can be tested at once.
WILDCARD = rf"[\s　]*(?:[*＊]*|[-.?－−‐–—．？　]+|(?i:{_WILDCARD_WORDS}))[\s　]*"
BLANK = rf"{WILDCARD}|\s*(?:NA|NaN|nan|NaT|<NA>|#N/A|\\N)\s*"
_WILDCARD, _BLANK = re.compile(WILDCARD), re.compile(BLANK)
_ODD_DECADE = re.compile(r"[+-]?[0-9.]+\s*s")


@dataclass(frozen=True)
class Mask:
    """Any text with this beginning and this end, and of this length if one is given."""

    head: str
    tail: str = ""
    length: int | None = None


def is_wildcard(text: str) -> bool:
    """Whether a label says nothing: empty, stars, dashes, or a word such as `unknown` or `不明`."""
    return _WILDCARD.fullmatch(text) is not None


def is_blank(text: str) -> bool:
    """Whether a label is a wildcard, or the mark that a tool writes for a missing value, such as `NA` or `NaN`."""
    return _BLANK.fullmatch(text) is not None


def read_mask(text: str) -> Mask | None:
    """Read `135****` as a beginning and `***0001` as an end."""
    if "*" not in text and "＊" not in text:
        return None
    text = narrow(text)
    if text.endswith("*"):
        return Mask(text.rstrip("*"))
    return Mask("", text.lstrip("*")) if text.startswith("*") else None


def read_members(text: str) -> list[str] | None:
    """Read `{a, b}` as the values that it lists."""
    text = text.strip()
    if len(text) < 3 or text[0] not in "{｛" or text[-1] not in "}｝":
        return None
    inside = text[1:-1]
    # ARX writes a comma and a space, which leaves values such as `1,000` whole.
    separator = next((mark for mark in (", ", ",", "、", "，", ";", "|") if mark in inside), None)
    members = [member.strip() for member in inside.split(separator)] if separator else [inside.strip()]
    unquoted = [member[1:-1] if re.fullmatch(r"""(['"]).*\1""", member) else member for member in members]
    return [member for member in unquoted if member]


def is_generalized_value(x: Any, units: Sequence[str] | None = None) -> np.ndarray:
    """For each element, whether it stands for several values: a mask, an interval wider than a point, or `{a, b}`.

    Missing values, single numbers and wildcards other than stars are not. `units` replaces `generalization_units()`.
    """
    values = x if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    codes, distinct = pd.factorize(pd.Series(list(values), dtype=object))
    verdicts = [not isinstance(value, int | float) and _is_generalized(value_text(value), units) for value in distinct]
    return np.array([*verdicts, False], dtype=bool)[codes]


def _is_generalized(text: str, units: Sequence[str] | None) -> bool:
    if read_mask(text) or len(read_members(text) or ()) > 1:
        return True
    interval = read_interval(text, units)
    if interval is None or not interval.lower < interval.upper:
        return False
    # `35s` is more often 35 seconds than a decade.
    return interval.lower % 10 == 0 or not _ODD_DECADE.fullmatch(narrow(text))
