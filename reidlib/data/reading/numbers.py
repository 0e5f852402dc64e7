"""Read numbers however they are written, and leave alone the codes, sets and bands that resemble them."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reidlib.data.reading import vocabulary
from reidlib.data.reading.findings import Findings, Hints
from reidlib.data.reading.strings import contains, edit, lengths, matches, substitute

PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?"
AMBIGUOUS = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_CODE = r"0[0-9]+(?:\.[0-9]+)?|\+[0-9]{7,}"
_LONG = r"-?[0-9]{16,}"
_GROUPS = r"[+-]?[1-9][0-9]{0,2}"
_WITH_POINT = rf"{_GROUPS}(?:(?:,[0-9]{{3}})+|(?:,[0-9]{{2}})+,[0-9]{{3}})(?:\.[0-9]+)?"
_WITH_COMMA = rf"{_GROUPS}(?:\.[0-9]{{3}})+(?:,[0-9]+)?|[+-]?(?:0|[1-9][0-9]*),[0-9]+(?:[eE][+-]?[0-9]{{1,3}})?"
_SPACED = rf"{_GROUPS}(?:[ '][0-9]{{3}})+(?:[.,][0-9]+)?"
_DIGITS = r"[0-9][0-9.,' ]*"
_BEFORE = rf"^([-+(▲△]?)({vocabulary.CURRENCY}) ?(-?{_DIGITS}[-)]?)$"
_AFTER = rf"^([-+(▲△]?[0-9](?:[0-9.,' ]*[0-9])?)( ?(?:{vocabulary.UNIT})| (?:{vocabulary.SPACED_UNIT}))(\)?)$"


def to_floats(texts: pa.Array, where: np.ndarray) -> np.ndarray:
    """Parse the marked plain numbers, correctly rounded; the rest are NaN."""
    numbers = np.full(len(texts), np.nan)
    numbers[where] = texts.filter(where).cast(pa.float64()).to_numpy()
    return numbers


def read_numbers(values: pa.Array, is_void: np.ndarray, hints: Hints, found: Findings) -> tuple[np.ndarray, np.ndarray]:
    """Return the number that each distinct value spells, NaN for none, and which values are codes made of digits."""
    texts, is_plain = values, matches(values, PLAIN)
    if not (is_plain | is_void).all():
        texts = _with_leading_minus(_without_units(texts, found), is_void, found)
    texts = _with_decimal_point(texts, hints, found)
    is_plain = is_plain if texts is values else matches(texts, PLAIN)
    is_code = is_plain & matches(texts, _CODE)
    if (is_long := is_plain & (lengths(texts) > 15)).any() and not contains(texts, r"\.[0-9]*[1-9]").any():
        is_code |= is_long & matches(texts, _LONG)
    if (~is_plain & ~is_void).any() and matches(texts, "[0-9A-Za-z]*[A-DF-Za-df-z][0-9A-Za-z]*")[~is_void].any():
        is_plain &= ~matches(texts, "[0-9]+[eE][0-9]+")
    numbers = to_floats(texts, is_plain & ~is_code)
    if (np.abs(numbers) >= 1e11).any():
        is_cut = matches(values, r"[1-9][.,][0-9]{1,5}E\+[12][0-9]") & (numbers >= 1e11)
        found.report("read_digits_lost", is_cut)
    return np.where(np.isfinite(numbers), numbers, np.nan), is_code


def _without_units(texts: pa.Array, found: Findings) -> pa.Array:
    before, after = contains(texts, _BEFORE), contains(texts, _AFTER)
    has_unit = before | after
    if not has_unit.any() or 2 * found.n_rows(contains(texts, r"[0-9*]")) < found.n_rows(lengths(texts) > 0):
        return texts
    written = [substitute(texts.filter(before), _BEFORE, r"\2"), substitute(texts.filter(after), _AFTER, r"\2")]
    units = sorted({unit.strip() for unit in pa.concat_arrays(written).unique().to_pylist()})
    if len({unit.lower().removesuffix("s").replace("¥", "円").replace("才", "歳") for unit in units}) > 1:
        found.report("read_units_differ", has_unit)
        return texts
    found.report("read_unit_removed", has_unit, unit=units[0])
    texts = edit(texts, before, lambda marked: substitute(marked, _BEFORE, r"\1\3"))
    return edit(texts, after, lambda marked: substitute(marked, _AFTER, r"\1\3"))


def _with_leading_minus(texts: pa.Array, is_void: np.ndarray, found: Findings) -> pa.Array:
    """Read (12), 12- and ▲12 as negative, except where they may be the interval (20,30) or the band 65-."""
    triangle, trailing = matches(texts, f"[▲△] ?{_DIGITS}"), matches(texts, f"{_DIGITS}-")
    bracketed, bare = matches(texts, rf"\({_DIGITS}\)"), matches(texts, f"{_DIGITS}|{PLAIN}")
    if not (triangle | trailing | bracketed).any():
        return texts
    is_other = ~(triangle | trailing | bracketed | bare | is_void) & ~matches(texts, r"\*+")
    if (is_other & contains(texts, vocabulary.LABEL)).any() or is_other.sum() > bare.sum():
        trailing[:] = bracketed[:] = False
    has_comma = contains(texts, ",")
    if not (bare & has_comma).any():
        bracketed &= ~has_comma | (bare.any() & matches(texts, rf"\({_WITH_POINT}\)"))
    whole = to_floats(substitute(texts, "-$", ""), matches(texts, "[0-9]+-?"))
    if not bare.any() or (trailing.sum() == 1 and whole[trailing][0] >= np.nanmax(whole[bare], initial=0) > 0):
        trailing[:] = False
    negative = triangle | trailing | bracketed
    found.report("read_negatives", negative)
    return edit(texts, negative, lambda marked: substitute(marked, r"^[▲△(]? ?([^)-]*)[)-]?$", r"-\1"))


def _with_decimal_point(texts: pa.Array, hints: Hints, found: Findings) -> pa.Array:
    """Rewrite grouped digits and decimal commas as plain numbers."""
    if not contains(texts, "[0-9][.,' ][0-9]").any():
        return texts
    ambiguous, point, comma, spaced = (matches(texts, form) for form in (AMBIGUOUS, _WITH_POINT, _WITH_COMMA, _SPACED))
    has_comma, is_plain = contains(texts, ","), matches(texts, PLAIN)
    listed = _in_lists(texts, point | comma | spaced | is_plain)
    ambiguous, point, comma, spaced = (marks & ~listed for marks in (ambiguous, point, comma, spaced))
    comma = (comma & ~point & ~ambiguous) | (spaced & has_comma)
    point = (point & ~ambiguous) | (spaced & ~has_comma)
    proves_point = (point & ~spaced) | ((is_plain | spaced) & ~ambiguous & ~listed & matches(texts, r"[^eE]*\.[0-9]+"))
    is_numeric = 2 * found.n_rows(is_plain | ambiguous | point | comma) > found.n_rows(contains(texts, r"\pL"))
    if comma.any() and not hints.options.decimal and hints.options.separator == ",":
        found.wants_hints = True
        if hints.decimal == "." and not proves_point.any():
            found.report("read_commas_kept", comma)
            return texts
        found.report("read_decimal_commas", comma)
    mark = None
    if comma.any() or proves_point.any():
        mark = "," if comma.sum() > proves_point.sum() else "."
        found.decimal = mark if is_numeric else None
        if comma.any() and proves_point.any():
            found.report("read_decimal_mixed", proves_point if mark == "," else comma)
    if ambiguous.any() and (is_numeric or mark or hints.options.decimal):
        mark = hints.options.decimal or mark or _settle(texts, ambiguous, hints, found)
        comma, point = comma | (ambiguous & (mark == ",")), point | (ambiguous & (mark == "."))
    texts = edit(texts, point, lambda marked: substitute(marked, "[,' ]", ""))
    return edit(texts, comma, lambda marked: pc.replace_substring(substitute(marked, "[.' ]", ""), ",", "."))


def _in_lists(texts: pa.Array, is_number: np.ndarray) -> np.ndarray:
    """Mark `3,14` and `101,205` in a column that also holds `3,14,15`: these are sets, versions or phone numbers."""
    listed = np.zeros(len(texts), dtype=bool)
    for mark in (",", r"\.", " "):
        is_list = matches(texts, f"[0-9A-Za-z]+(?:{mark}[0-9]+)+") & contains(texts, "^[0-9]")
        if not is_list.any():
            continue
        triples = matches(texts, f"[0-9]{{3}}(?:{mark}[0-9]{{3}})+")
        are_triples = triples.sum() == is_list.sum() >= 8 and (lengths(texts)[triples] > 7).any()
        if are_triples or 20 * (is_list & ~is_number).sum() > is_list.sum():
            listed |= is_list
    return listed


def _settle(texts: pa.Array, ambiguous: np.ndarray, hints: Hints, found: Findings) -> str | None:
    """Return the decimal mark of a column whose only marks stand before exactly three digits."""
    found.wants_hints = True
    doubtful = texts.filter(ambiguous)
    written = "," if 2 * contains(doubtful, ",").sum() > len(doubtful) else "."
    as_thousands = "." if written == "," else ","
    whole = to_floats(texts, matches(texts, "-?[0-9]+"))
    separator = hints.options.separator
    is_usual = hints.is_machine_written or separator == "," or (hints.is_japanese and separator != ";")
    if hints.decimal or (is_usual and written == "."):
        return hints.decimal or "."
    if hints.twin_numbers is not None and (twin := np.abs(hints.twin_numbers[hints.twin_numbers != 0])).size:
        small = np.abs(pc.replace_substring(doubtful, ",", ".").cast(pa.float64()).to_numpy()).max()
        # The readings are a factor of 1,000 apart, so halfway on a log scale is about 30.
        return as_thousands if twin.max() > 30 * small else written
    if written == "." and (np.abs(whole) >= 1000).any():
        return "."
    has_whole = (np.abs(whole) > 0).any()
    # A writer of decimals that shortens 950.000 to 950 would also shorten 12.500.
    if is_usual or (has_whole and contains(doubtful, "0$").any()) or _has_dollar(found.values):
        mark = "." if is_usual or _has_dollar(found.values) else as_thousands
        found.report("read_thousands", ambiguous & (mark != written))
        return mark
    if written == "." and not has_whole:
        found.report("read_decimal_assumed", ambiguous)
        return "."
    found.refuse("file_decimal_ambiguous", ambiguous)
    return None


def _has_dollar(values: pa.Array) -> bool:
    return bool(contains(values, r"^-?[$£¥]").any())
