"""Fit the partner's weight and the confidence to the dev words. Nothing else of them is kept."""

import math
from collections.abc import Sequence
from typing import Any

import attrs

from unmorph.backends.lexical.candidates import State
from unmorph.backends.lexical.partner import WEIGHTS, Ranked, blend, consult
from unmorph.backends.lexical.search import Searcher
from unmorph.backends.shared.calibration import Calibration

_MAX_WORDS = 20_000
_LEAST_CHANCE = 1e-3


def tune(
    searcher: Searcher, dev: Sequence[tuple[State, tuple[str, ...]]], floor: float, partner: Any
) -> dict[str, Any]:
    """Return the manifest's fitted values, given dev words with their morphemes."""
    dev = dev[:: len(dev) // _MAX_WORDS + 1]
    if not dev:
        return {"calibration": attrs.asdict(Calibration()), "partner_weight": 0.0}
    golds = [gold for _, gold in dev]
    searched = searcher.search([state for state, _ in dev], floor, best_only=not partner)
    ranked = [guesses.ranked for guesses in searched]
    weight = 0.0
    if partner:
        opinions = consult(partner, [state.text for state, _ in dev], ranked)
        blends = {weight: [blend(each, weight) for each in opinions] for weight in WEIGHTS}
        weight = max(blends, key=lambda weight: sum(map(_log_chance, blends[weight], golds)))
        ranked = blends[weight] if weight else ranked
    correct = [own[0][0].morphemes == gold for own, gold in zip(ranked, golds, strict=True)]
    return {
        "calibration": attrs.asdict(Calibration.fit([own[0][1] for own in ranked], correct)),
        "partner_weight": weight,
        "dev_accuracy": sum(correct) / len(correct),
    }


def _log_chance(ranked: Ranked, gold: tuple[str, ...]) -> float:
    chance = sum(chance for reading, chance in ranked if reading.morphemes == gold)
    return math.log(chance + _LEAST_CHANCE)
