"""With no link at all, the mean top posterior estimates the rate, or the attacker says that it found nothing."""

import numpy as np
import pandas as pd
import pytest

from reidlib.attack.informed import NothingToHoldOn, fit_informed
from tests.attack.informed import mechanisms as made
from tests.attack.informed.mechanisms import MECHANISMS, pairs_of, release


@pytest.mark.parametrize(
    "kinds",
    [
        (made.unchanged, made.unchanged, made.months),
        (made.normal, made.lognormal, made.whole_steps, made.unchanged),
        (made.pram, made.pram, made.months, MECHANISMS["blanked_noise"]),
    ],
    ids=["generalized", "noisy", "mixed"],
)
def test_the_estimate_is_near_the_rate_that_the_link_would_show(kinds):
    published = release(kinds, 700, share=0.9)
    outcome = fit_informed(published.pairs, None).attack()["informed"]

    assert outcome.risk.mean() == pytest.approx(published.limit, abs=0.1)
    assert outcome.n_better is None


def test_the_estimate_does_not_depend_on_the_order_of_the_rows():
    published = release([made.lognormal, made.shifted_dates, made.unchanged, made.months], 120)
    rates = [
        fit_informed(pairs_of(published.raw[::step], published.anon[::step]), None).attack()["informed"].risk[::step]
        for step in (1, -1)
    ]

    np.testing.assert_allclose(*rates)


def test_other_people_of_the_same_kind_offer_nothing_to_hold_on_to():
    def people(seed):
        rng = np.random.default_rng(seed)
        sex = rng.integers(0, 2, 600)
        height = rng.normal(160 + 13 * sex, 6)
        weight = rng.normal(height - 105, 7)
        return pd.DataFrame({"sex": sex, "height": height, "weight": weight, "income": made.incomes(rng, 600)})

    with pytest.raises(NothingToHoldOn):
        fit_informed(pairs_of(people(0), people(1)), None)
