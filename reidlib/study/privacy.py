"""The privacy models and the inference risk of a release."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reidlib.attack.outcome import Outcome
from reidlib.measure.anonymity import Anonymity, measure_anonymity
from reidlib.measure.classes import Classes
from reidlib.measure.inference import Inference, lookalike_rows, measure_inference
from reidlib.progress import Progress
from reidlib.study.attacks import strongest_attack
from reidlib.study.choices import Role
from reidlib.study.release import Release


def anonymity_of(release: Release) -> Anonymity | None:
    """Measure k, l and t on the published quasi-identifiers and sensitive columns; None without a quasi-identifier."""
    quasi = _published(release, "quasi")
    if not quasi:
        return None
    columns = {name: pair.anon for name, pair in release.pairs.items()}
    return measure_anonymity(columns, quasi, _published(release, "sensitive"))


def inference_of(
    release: Release, known: Sequence[str], outcome: Outcome | None, progress: Progress | None = None
) -> list[Inference]:
    """Measure how often each published sensitive value is learnt by an attacker who knows the other `known` columns.

    `outcome` is that of the attack on `known`. Where it is None, or `known` has a sensitive column, which the attack
    then leaned on, one more attack is run without the sensitive columns. Leave them out of `known` to save that.
    """
    sensitive = _published(release, "sensitive")
    others = [name for name in known if name not in sensitive]
    if release.truth is None or not sensitive or not others:
        return []
    if outcome is None or len(others) < len(known):
        outcome = strongest_attack(release, others, progress).outcome
    if outcome is None or len(outcome.risk) != len(release.truth):
        return []
    groups = lookalike_rows([release.pairs[name] for name in others], outcome.pick)
    found = _traced(outcome, groups)
    results = (measure_inference(release.pairs[name], release.truth, groups, found) for name in sensitive)
    return [result for result in results if result is not None]


def _traced(outcome: Outcome, groups: Classes) -> np.ndarray:
    """Return the chance that each row's person is among the n best candidates, for a group of n rows."""
    size = np.append(groups.sizes, 0)[groups.of]
    if outcome.n_better is None or outcome.n_tied is None:
        return np.minimum(outcome.risk * size, 1)
    return ((size - outcome.n_better) / np.maximum(outcome.n_tied, 1)).clip(0, 1)


def _published(release: Release, role: Role) -> list[str]:
    return [name for name in release.study.named(role) if name in release.pairs]
