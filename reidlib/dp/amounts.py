"""Amounts of privacy as exact decimals. In floats, eighty times 0.1 is not 8, and a limit would come a query late."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal, InvalidOperation
from functools import reduce
from numbers import Real
from typing import Any

from reidlib.problems import refusal

Amount = Decimal | float | int | str
ZERO = Decimal(0)

# Wide enough for any sum or product of accepted amounts, and independent of the caller's decimal context.
EXACT = Context(prec=120)
_MOST_DIGITS = 20


def amount(value: Any, name: str, *, least: str, most: str, or_zero: bool = False) -> Decimal:
    """Return a number as the decimal that was written, or refuse it when it is not within the limits."""
    number = _decimal(value)
    if or_zero and number == 0:
        return ZERO
    if number is None or not Decimal(least) <= number <= Decimal(most):
        code = "dp_amount_or_zero" if or_zero else "dp_amount"
        raise refusal(code, name=name, given=shown(value), least=least, most=most)
    return Context(prec=_MOST_DIGITS).plus(number)


def epsilon_amount(value: Any, name: str = "epsilon") -> Decimal:
    return amount(value, name, least="0.000001", most="100")


def delta_amount(value: Any, name: str = "delta", *, or_zero: bool = True) -> Decimal:
    return amount(value, name, least="1e-30", most="0.1", or_zero=or_zero)


def whole(value: Any, name: str, *, most: int, least: int = 1) -> int:
    number = _decimal(value)
    if number is None or not least <= number <= most or number != int(number):
        raise refusal("dp_whole", name=name, given=shown(value), least=least, most=most)
    return int(number)


def total(amounts: Iterable[Decimal]) -> Decimal:
    return reduce(EXACT.add, amounts, ZERO)


def round_down(value: float | Decimal, digits: int) -> Decimal:
    return Context(prec=digits, rounding=ROUND_FLOOR).plus(Decimal(value))


def round_up(value: float | Decimal, digits: int) -> Decimal:
    return Context(prec=digits, rounding=ROUND_CEILING).plus(Decimal(value))


def amount_text(value: Decimal) -> str:
    """Write an amount in full, with no exponent and no trailing zeros."""
    return format(EXACT.normalize(value), "f")


def shown(value: Any) -> str:
    """Return a short form of a wrong setting, to quote in its refusal."""
    return str(value)[:40] if value is None or isinstance(value, str | Real | Decimal) else type(value).__name__


def _decimal(value: Any) -> Decimal | None:
    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal):
        return None
    try:
        number = Decimal(unicodedata.normalize("NFKC", str(value)))
    except (InvalidOperation, ValueError):
        return None
    return number if number.is_finite() else None
