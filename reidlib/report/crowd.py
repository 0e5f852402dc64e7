"""The picture of 100 people, for the Results page and the report."""

from __future__ import annotations

import html

from reidlib.palette import MUTED, RISK
from reidlib.text import Phrase

_ACROSS, _WIDTH, _HEIGHT = 20, 24, 34
_PERSON = "M{x} {y}m7 6a5 5 0 1 1 10 0a5 5 0 1 1 -10 0m-4 22v-7a8 8 0 0 1 8 -8h2a8 8 0 0 1 8 8v7z"


def n_of_100(rate: float) -> int:
    """Round a rate to people in 100, so that some never shows as none, nor most as all."""
    return min(max(round(100 * rate), int(rate > 0)), 100 if rate > 1 - 1e-9 else 99)


def crowd_caption(rate: float) -> Phrase:
    if n_of_100(rate) == 100:
        return Phrase("results.crowd.all")
    return Phrase("results.crowd.few") if 0 < rate < 0.005 else Phrase("results.crowd", n=n_of_100(rate))


def crowd_svg(rate: float, description: str) -> str:
    """Draw those who are found filled and the others in outline, so that the picture also reads without colour."""
    people = [_PERSON.format(x=n % _ACROSS * _WIDTH, y=n // _ACROSS * _HEIGHT + 1) for n in range(100)]
    found, others = "".join(people[: n_of_100(rate)]), "".join(people[n_of_100(rate) :])
    width, height = _ACROSS * _WIDTH, 100 // _ACROSS * _HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{html.escape(description)}">'
        f'<path d="{found}" fill="{RISK}"/><path d="{others}" fill="#fff" stroke="{MUTED}" stroke-width="1.3"/></svg>'
    )
