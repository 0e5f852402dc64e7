"""Read one day or one time of day from its text."""

from __future__ import annotations

import datetime as dt
import re

INVALID = -(2**40)
_EPOCH = dt.date(1970, 1, 1).toordinal()
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_ERAS |= dict(zip("MTSHR", _ERAS.values(), strict=True)) | {era[0]: start for era, start in _ERAS.items()}
_MONTH_NAMES = (
    "january januar janvier enero", "february februar février febrero", "march märz mars marzo",
    "april avril abril", "may mai mayo", "june juni juin junio", "july juli juillet julio", "august août agosto",
    "september septembre septiembre", "october oktober octobre octubre", "november novembre noviembre",
    "december dezember décembre diciembre",
)  # fmt: skip
_MONTHS = {name[:n]: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split() for n in (3, 4, 9)}
_MONTHS.pop("jui")
_WORD = r"[A-Za-zäéû]{3,9}"
_ERA = "|".join(sorted(_ERAS, key=len, reverse=True))
_YEAR = "(?:[0-9]{4}|[0-9]{2})"
YEAR_FIRST = r"[12][0-9]{3}(?:-[0-9]{1,2}-|/[0-9]{1,2}/|\.[0-9]{1,2}\.| ?年 ?[0-9]{1,2} ?月 ?)[0-9]{1,2} ?日?"
WITH_ERA = (
    rf"(?:{_ERA}) ?(?:元|[0-9]{{1,2}})(?: ?年 ?[0-9]{{1,2}} ?月 ?[0-9]{{1,2}} ?日|[./][0-9]{{1,2}}[./][0-9]{{1,2}})"
)
WITH_NAME = (
    rf"(?:[A-Za-z]{{3,9}},? )?(?:[0-9]{{1,2}}(?:st|nd|rd|th|\.)?[ /-]?{_WORD}\.?,?[ /-]?{_YEAR}"
    rf"|{_WORD}\.?[ /-][0-9]{{1,2}}(?:st|nd|rd|th)?,?[ /-]{_YEAR})"
)
# With a short year, only slashes or padded parts make a date: 1-2-34 is a street number and 1.2.10 a version.
NUMERIC = (
    r"[0-9]{1,2}(?:/[0-9]{1,2}/|-[0-9]{1,2}-|\. ?[0-9]{1,2}\. ?)[12][0-9]{3}"
    r"|[0-9]{1,2}/[0-9]{1,2}/[0-9]{1,2}|[0-9]{2}-[0-9]{2}-[0-9]{2}|[0-9]{2}\.[0-9]{2}\.[0-9]{2}"
)
DAY = f"{YEAR_FIRST}|{WITH_ERA}|{WITH_NAME}|{NUMERIC}"
CLOCK = (
    r"(?:午前|午後)? ?[0-9]{1,2}(?::[0-9]{2}(?::[0-9]{2})?|時(?:[0-9]{1,2}分(?:[0-9]{1,2}秒)?)?)(?: ?[AaPp]\.?[Mm]\.?)?"
)
ZONE = r"Z|UTC|GMT|JST|(?:UTC|GMT)?[+-][0-9]{2}(?::?[0-9]{2})?"
_IS_NUMERIC = re.compile(NUMERIC)


def day_number(text: str, order: str, first_year: int) -> int:
    """Return days since 1970, or INVALID. A two-digit year falls in the century that starts at `first_year`."""
    parts = re.findall("[0-9]+", text.replace("元", "1"))
    if len(parts) == 2:
        names = [_MONTHS[word] for word in re.findall(_WORD, text.lower()) if word in _MONTHS]
        year, month, day = parts[1], str(names[-1] if names else 0), parts[0]
    elif era := re.match(_ERA, text):
        year, month, day = str(_ERAS[era[0]] + int(parts[0])), parts[1], parts[2]
    else:
        order = order if _IS_NUMERIC.fullmatch(text) else "ymd"
        year, month, day = (parts[order.index(letter)] for letter in "ymd")
    full_year = int(year) if len(year) > 2 else first_year + (int(year) - first_year) % 100
    try:
        return dt.date(full_year, int(month), int(day)).toordinal() - _EPOCH if len(year) > 1 else INVALID
    except ValueError:
        return INVALID


def clock_seconds(text: str) -> int:
    """Return seconds since midnight, or INVALID."""
    hours, minutes, seconds = [*map(int, re.findall("[0-9]+", text)), 0, 0, 0][:3]
    if half := re.search("[AaPp前後]", text):
        hours = hours % 12 + (12 if half[0] in "Pp後" else 0)
    total = 3600 * hours + 60 * minutes + seconds
    return total if total <= 86_400 and minutes < 60 and seconds <= 60 else INVALID


def zone_seconds(text: str) -> int:
    """Return how far a zone is ahead of UTC."""
    digits = "09" if text == "JST" else re.sub("[^0-9]", "", text)
    return (-1 if "-" in text else 1) * (3600 * int(digits[:2] or 0) + 60 * int(digits[2:] or 0))
