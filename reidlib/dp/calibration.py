"""How much noise a guarantee needs, and how far that noise moves an answer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import scipy  # loads `optimize` on first use, which most commands never reach
from scipy.special import log_ndtr, ndtr, ndtri

MISS = 0.05  # the share of answers that may fall outside their interval
_SMOOTH_SIGMA = 2000  # from here on, the discrete Gaussian is the continuous one to well within a step


def laplace_half_width(scale: float, miss: float = MISS) -> float:
    return -scale * math.log(miss)


def integer_laplace_half_width(scale: float, miss: float = MISS) -> int:
    """Return the least h with P(|noise| > h) = 2·q^(h+1) / (1+q) ≤ miss, where q = exp(-1/scale)."""
    q = math.exp(-1 / scale)
    return max(0, math.ceil(-scale * math.log(miss * (1 + q) / 2)) - 1)


def gaussian_half_width(sigma: float, miss: float = MISS) -> float:
    return sigma * float(ndtri(1 - miss / 2))


def integer_gaussian_half_width(sigma: float, miss: float = MISS) -> int:
    """Return the least h that holds all but `miss` of the discrete Gaussian."""
    if sigma > _SMOOTH_SIGMA:
        return math.ceil(gaussian_half_width(sigma, miss) - 0.5)
    weights = np.exp(-0.5 * (np.arange(math.ceil(10 * sigma) + 2) / sigma) ** 2)
    within = 2 * np.cumsum(weights) - 1
    return int(np.searchsorted(within, (1 - miss) * within[-1]))


def gaussian_delta(epsilon: float, sigma: float) -> float:
    """Return the exact delta of continuous Gaussian noise at sensitivity 1 (Balle and Wang, 2018)."""
    shift = 1 / (2 * sigma)
    return float(ndtr(shift - epsilon * sigma) - math.exp(epsilon + log_ndtr(-shift - epsilon * sigma)))


@lru_cache(maxsize=4096)
def analytic_sigma(epsilon: float, delta: float) -> float:
    """Return the least sigma of continuous noise at sensitivity 1. Integer noise is calibrated through `rho_for`."""
    return math.exp(
        scipy.optimize.brentq(lambda log: gaussian_delta(epsilon, math.exp(log)) - delta, -8, 30, xtol=1e-13)
    )


def analytic_epsilon(sigma: float, delta: float) -> float:
    """Return the epsilon of continuous Gaussian noise at sensitivity 1."""
    if gaussian_delta(0, sigma) <= delta:
        return 0.0
    return scipy.optimize.brentq(
        lambda epsilon: gaussian_delta(epsilon, sigma) - delta, 0, 1 + loose_epsilon(0.5 / sigma**2, delta)
    )


def loose_epsilon(rho: float, delta: float) -> float:
    """Convert zCDP to epsilon by the first published formula, which `zcdp_epsilon` never exceeds."""
    return rho + 2 * math.sqrt(-rho * math.log(delta))


def zcdp_epsilon(rho: float, delta: float) -> float:
    """Return the least of a·rho + ln(1 - 1/a) - (ln delta + ln a) / (a - 1) over a > 1."""
    if rho == 0:
        return 0.0
    log_delta = math.log(delta)
    # With b = a - 1, the derivative is zero where rho·b² + ln delta + ln a is.
    b = scipy.optimize.brentq(lambda b: rho * b * b + log_delta + math.log1p(b), 0, 1 + math.sqrt(-log_delta / rho))
    return max(0.0, (1 + b) * rho - math.log1p(1 / b) - (log_delta + math.log1p(b)) / b)


@lru_cache(maxsize=4096)
def rho_for(epsilon: float, delta: float) -> float:
    """Return the largest rho that converts to no more than (epsilon, delta)."""
    log_rho = scipy.optimize.brentq(lambda log: zcdp_epsilon(math.exp(log), delta) - epsilon, -70, 10, xtol=1e-13)
    return math.exp(log_rho) * (1 - 1e-11)  # stays on the private side of the root


def threshold_delta(threshold: int, scale: float, max_groups: int) -> float:
    """Return the chance that any of one person's own groups passes a threshold on a count with integer Laplace noise.

    OpenDP 0.16 reports less than this for its own threshold mechanism, so that is not used.
    """
    passes = math.exp(-(threshold - 1) / scale) / (1 + math.exp(-1 / scale))
    return -math.expm1(max_groups * math.log1p(-passes)) if passes < 1 else 1.0


def group_threshold(scale: float, delta: float, max_groups: int, floor: int = 1) -> int:
    """Return the least noisy count that shows a group, when groups under `floor` people are dropped first."""
    each = -math.expm1(math.log1p(-delta) / max_groups)
    threshold = max(1, 1 + math.ceil(-scale * math.log(each * (1 + math.exp(-1 / scale)))))
    while threshold_delta(threshold, scale, max_groups) > delta:
        threshold += 1
    return threshold + floor - 1


def selection_scale(sensitivity: float, epsilon: float) -> float:
    return 2 * sensitivity / epsilon


def softmax_chances(scores: Sequence[float] | np.ndarray, scale: float) -> np.ndarray:
    """Return each option's chance under the textbook exponential mechanism."""
    weights = _weights(scores, scale)
    return weights / weights.sum()


def selection_chances(scores: Sequence[float] | np.ndarray, scale: float) -> np.ndarray:
    """Return each option's chance under permute-and-flip, the form of the exponential mechanism that is sampled.

    It is w_i·∫ Π_{j≠i} (1 - w_j·t) dt over [0, 1]: a polynomial, which Gauss-Legendre nodes integrate exactly.
    """
    weights = _weights(scores, scale)
    nodes, shares = np.polynomial.legendre.leggauss(min(len(weights) // 2 + 1, 300))
    logs = np.log1p(-np.outer(weights, (nodes + 1) / 2))
    return weights * (np.exp(logs.sum(axis=0) - logs) @ shares) / 2


def _weights(scores: Sequence[float] | np.ndarray, scale: float) -> np.ndarray:
    values = np.asarray(scores, dtype=float)
    return np.exp((values - values.max()) / scale)
