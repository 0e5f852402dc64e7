"""Epsilon in plain terms: the most that an attacker can gain."""

from __future__ import annotations

import math
from dataclasses import dataclass

from scipy.special import expit, logit

from reidlib.dp.amounts import Amount, amount, delta_amount

_BANDS = ((0.1, "very_strong"), (1, "strong"), (5, "moderate"), (10, "weak"))


@dataclass(frozen=True)
class Meaning:
    """Worst cases for one person, over every attacker. They cover noisy answers only, never a row-level release."""

    epsilon: float
    delta: float
    band: str  # very_strong, strong, moderate, weak or negligible
    prior: float  # what the attacker believed about the person beforehand
    min_belief: float
    max_belief: float  # a hard limit only when delta is 0
    advantage: float  # hit rate minus false-alarm rate, in telling whether the person is in the data
    baseline: float  # the attacker's success without the person's data
    max_success: float


def explain_epsilon(epsilon: Amount, delta: Amount = 0, *, prior: float = 0.5, baseline: float = 0.01) -> Meaning:
    """Return the band of an epsilon, and how far it lets an attacker's belief and re-identification rate rise."""
    loss = float(amount(epsilon, "epsilon", least="1e-30", most="1e+60", or_zero=True))
    slack = float(delta_amount(delta))
    prior = float(amount(prior, "prior", least="1e-12", most="0.999999"))
    baseline = float(amount(baseline, "baseline", least="1e-12", most="0.999999"))
    shrink = math.exp(-loss)
    grown = math.exp(min(0.0, loss + math.log(baseline)))
    return Meaning(
        epsilon=loss,
        delta=slack,
        band=band(loss),
        prior=prior,
        min_belief=float(expit(logit(prior) - loss)),
        max_belief=float(expit(logit(prior) + loss)),
        advantage=(1 - shrink + 2 * slack * shrink) / (1 + shrink),
        baseline=baseline,
        max_success=min(1.0, grown + slack, 1 - shrink * (1 - slack - baseline)),
    )


def band(epsilon: float) -> str:
    return next((name for most, name in _BANDS if epsilon <= most), "negligible")
