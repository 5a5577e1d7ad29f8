"""Fit the ranker to its lessons."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from unmorph.backends.lexical.marks import BACKGROUND_MARK
from unmorph.backends.lexical.network import Committee, Ranker
from unmorph.backends.lexical.rules import FIRST_AFFIX, Rules
from unmorph.backends.lexical.settings import Settings
from unmorph.backends.lexical.supervision import Lessons

_WEIGHT_DECAY = 0.05
_WARM_UP = 0.05
# Where some words follow another convention, each epoch has this many passes over the rest.
_FOREGROUND_PASSES = 2


def fit(lessons: Lessons, rules: Rules, settings: Settings, report: Callable[[str], None]) -> bytes:
    """Train the rankers, and return them as one ONNX model."""
    random = np.random.default_rng(settings.seed)
    sizes = len(lessons.alphabet), FIRST_AFFIX + len(rules.affixes), len(rules.edits)
    members = []
    # The gradients of settled words get so small that they slow the processor severalfold.
    torch.set_flush_denormal(True)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(settings.seed)
        for member in range(1, settings.members + 1):
            ranker = Ranker(*sizes, settings.size, settings.dropout)
            epochs = [_epoch(lessons, settings, random) for _ in range(settings.epochs)]
            optimiser = torch.optim.AdamW(
                ranker.parameters(), weight_decay=_WEIGHT_DECAY, fused=True
            )
            total, done = sum(map(len, epochs)), 0
            for epoch, groups in enumerate(epochs, 1):
                losses = 0.0
                for group in groups:
                    done += 1
                    pace = min(done / (_WARM_UP * total), 1 - (done - 1) / total)
                    optimiser.param_groups[0]["lr"] = settings.learning_rate * pace
                    loss = _loss(ranker, lessons, group)
                    optimiser.zero_grad()
                    torch.autograd.backward(loss / settings.batch_size)
                    optimiser.step()
                    losses += loss.item()
                mean = losses / sum(map(len, groups))
                report(f"ranker {member}, epoch {epoch} of {settings.epochs}: loss {mean:.4f}")
            members.append(ranker)
    torch.set_flush_denormal(False)
    return Committee(members).to_onnx(lessons.batcher.batch(lessons.solvable[:1])[0])


def _epoch(
    lessons: Lessons, settings: Settings, random: np.random.Generator
) -> list[NDArray[np.int64]]:
    """Deal the states into batches, in a random order."""
    states = lessons.solvable
    is_background = np.array([BACKGROUND_MARK in marks for marks in lessons.marks])[states]
    if is_background.any() and not is_background.all():
        foreground = np.tile(states[~is_background], _FOREGROUND_PASSES)
        background = random.permutation(states[is_background])[: len(foreground)]
        states = np.concatenate([foreground, background])
    groups = list(lessons.batcher.groups(random.permutation(states), settings.batch_size))
    return [groups[index] for index in random.permutation(len(groups))]


def _loss(ranker: Ranker, lessons: Lessons, states: NDArray[np.int64]) -> Tensor:
    """Return the summed negative log of the probability that each state's right outcomes have."""
    batch, steps = lessons.batcher.batch(states)
    scores = ranker(*map(torch.from_numpy, batch))
    places = np.arange(len(steps)) - np.searchsorted(batch.owners, batch.owners)
    index = torch.from_numpy(batch.owners), torch.from_numpy(places)

    def log_total(mask: NDArray[np.bool_]) -> Tensor:
        masked = scores.masked_fill(torch.from_numpy(~mask[steps]), -1e4)
        table = torch.full((len(states), int(places.max()) + 1, 2), -1e4).index_put(index, masked)
        return table.flatten(1).logsumexp(1)

    return (log_total(lessons.allowed) - log_total(lessons.right)).sum()
