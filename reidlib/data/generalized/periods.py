"""Reading a text as a stretch of time: a year, a quarter, a month, a week, a day, or a range of those."""

from __future__ import annotations

import datetime as dt
import math
import re
import unicodedata
from collections.abc import Callable

from reidlib.data.generalized.intervals import Interval, read_interval

_EPOCH = dt.datetime(1970, 1, 1)
_DAY = dt.timedelta(days=1)
_LONGEST = 100
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}

_YEAR = r"(?P<year>[12][0-9]{3})"
_MONTH = r"(?P<month>1[0-2]|0?[1-9])"
_NAME = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]*\.?"
_TIME = r"(?:[ T]?(?P<hour>[0-9]{1,2})(?:時台?|:(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?|$))?"
_FORMS = [
    re.compile(rf"(?<![0-9])(?:{form})(?![0-9])", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/.年]{_MONTH}[-/.月](?P<day>[0-9]{{1,2}})(?![0-9])日?{_TIME}",
        rf"{_YEAR}-?W(?P<week>[0-9]{{1,2}})",
        rf"{_YEAR}年?[-/ ]?(?:Q|第(?=.四))(?P<quarter>[1-4])(?:四半期)?",
        rf"Q(?P<quarter>[1-4])[-/ ]?{_YEAR}",
        rf"{_YEAR}[- ]?H(?P<half>[12])",
        rf"{_NAME}[-, ]*{_YEAR}",
        rf"{_YEAR}[- ]{_NAME}",
        rf"{_YEAR}[-/.年]{_MONTH}(?![0-9])(?:月|[-/][*X?]+)?",
        rf"{_MONTH}[-/]{_YEAR}",
        rf"{_YEAR}(?P<month>0[1-9]|1[0-2])(?P<day>[0-3][0-9])?",
        rf"{_YEAR}(?:(?P<fiscal>年度)|年|(?:[-/][*X?]+)+)?",
    )
]


def read_period(text: str) -> Interval | None:
    """Return the stretch of time that a label stands for, in days since 1970, or None when it is not one."""
    if len(text) > _LONGEST:
        return None
    text = unicodedata.normalize("NFKC", text).strip()
    text = re.sub(rf"({'|'.join(_ERAS)})(元|[0-9]{{1,2}})(?=年)", _western_year, text)
    try:
        return _read_dates(text) or _read_years(text)
    except (ValueError, OverflowError):  # a day or a week that the calendar does not have
        return None


def _western_year(era: re.Match[str]) -> str:
    return str(_ERAS[era[1]] + (1 if era[2] == "元" else int(era[2])))


def _read_dates(text: str) -> Interval | None:
    """Put a number in place of each date, so that the grammar of intervals can read what stands between them."""
    spans: dict[float, tuple[float, float]] = {}
    outline = ""
    while found := [match for form in _FORMS if (match := form.search(text))]:
        first = min(found, key=re.Match.start)
        spans[len(spans) + 1] = _span(first.groupdict().get)
        if re.search("[0-9]", before := text[: first.start()]):
            return None
        outline, text = f"{outline}{before}{len(spans)}", text[first.end() :]
    if not spans or re.search("[0-9]", text):
        return None
    shape = read_interval((outline + text).replace("/", "~"), ())
    if shape is None or not {shape.lower, shape.upper} <= {*spans, math.inf, -math.inf}:
        return None
    lower = spans[shape.lower][not shape.lower_closed] if shape.lower in spans else -math.inf
    upper = spans[shape.upper][shape.upper_closed] if shape.upper in spans else math.inf
    return Interval(lower, upper)


def _read_years(text: str) -> Interval | None:
    """Read decades, such as `1990s` and `1990年代後半`."""
    years = read_interval(text)
    if years is None or not all(math.isinf(year) or 1000 <= year < 3000 for year in (years.lower, years.upper)):
        return None
    bounds = years.lower + (not years.lower_closed), years.upper + years.upper_closed
    lower, upper = (year if math.isinf(year) else _month_start(int(year), 1) for year in bounds)
    return Interval(lower, upper)


def _span(part: Callable[[str], str | None]) -> tuple[float, float]:
    year = int(part("year") or 0)
    if week := part("week"):
        monday = dt.datetime.fromisocalendar(year, int(week), 1)
        return _days(monday), _days(monday + 7 * _DAY)
    if part("day"):
        month, day, hour, minute, second = (int(part(n) or 0) for n in ("month", "day", "hour", "minute", "second"))
        start = dt.datetime(year, month, day, hour, minute, second)
        seconds = 1 if part("second") else 60 if part("minute") else 3600 if part("hour") else 86_400
        return _days(start), _days(start + dt.timedelta(seconds=seconds))
    month, n_months = (4 if part("fiscal") else 1), 12
    if name := part("name"):
        month, n_months = _MONTHS.index(name.lower()) + 1, 1
    for unit, length in (("month", 1), ("quarter", 3), ("half", 6)):
        if number := part(unit):
            month, n_months = (int(number) - 1) * length + 1, length
    return _month_start(year, month), _month_start(year, month + n_months)


def _month_start(year: int, month: int) -> float:
    return _days(dt.datetime(year + (month - 1) // 12, (month - 1) % 12 + 1, 1))


def _days(moment: dt.datetime) -> float:
    return (moment - _EPOCH) / _DAY
