"""Checks of the arguments that name a table's columns or count something."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from reidlib.problems import InputError, Problem, refusal


def listed(value: Any) -> list[Any]:
    """Return a list for nothing, for a single name or number, or for several."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def require_columns(frame: Any, names: Sequence[Any], table: str = "dat") -> None:
    """Refuse anything but a DataFrame that has each of these columns exactly once."""
    if not isinstance(frame, pd.DataFrame):
        raise refusal("logs_not_a_table", argument=table, given=type(frame).__name__)
    headers = list(frame.columns)
    problems = [
        Problem("logs_name_repeated", argument=table, columns=[str(name)])
        if name in headers
        else Problem("column_missing", table=table, column=str(name), columns=list(map(str, headers)))
        for name in names
        if headers.count(name) != 1
    ]
    if problems:
        raise InputError(*problems)


def require_distinct(argument: str, names: Sequence[Any]) -> None:
    if repeated := [str(name) for name in dict.fromkeys(names) if names.count(name) > 1]:
        raise refusal("logs_name_repeated", argument=argument, columns=repeated)


def is_number(value: Any) -> bool:
    """Whether this is one finite number; a boolean is not."""
    return isinstance(value, Real) and not isinstance(value, bool | np.bool_) and math.isfinite(value)


def whole_count(argument: str, value: Any) -> int:
    """Return a whole number of at least 1, or refuse."""
    if not is_number(value) or value < 1 or value != int(value):
        raise refusal("logs_not_a_count", argument=argument, given=str(value))
    return int(value)


def positive_number(argument: str, value: Any) -> float:
    if not is_number(value) or value <= 0:
        raise refusal("logs_not_positive", argument=argument, given=str(value))
    return value
