"""Fit the ranker to its lessons."""

import glob
import hashlib
import json
import math
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import attrs
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from unmorph.backends.lexical.marks import BACKGROUND_MARK
from unmorph.backends.lexical.rules import FIRST_AFFIX, Rules
from unmorph.backends.lexical.settings import Settings
from unmorph.backends.lexical.training.network import Committee, Ranker
from unmorph.backends.lexical.training.supervision import Lessons
from unmorph.backends.shared.neural.settings import LoopSettings, with_defaults
from unmorph.backends.shared.training import loop
from unmorph.backends.shared.training.checkpoint import checkpoint_beside
from unmorph.backends.shared.training.stepper import Stepper
from unmorph.core.plugin import TrainingJob

_WEIGHT_DECAY = 0.05
_WARM_UP = 0.05
# Where some words follow another convention, each epoch has this many passes over the rest.
_FOREGROUND_PASSES = 2


def fit(lessons: Lessons, rules: Rules, settings: Settings, job: TrainingJob) -> bytes:
    """Train the rankers, each from its checkpoint if it has one, and return one ONNX model."""
    random = np.random.default_rng(settings.seed)
    sizes = len(lessons.alphabet), FIRST_AFFIX + len(rules.affixes), len(rules.edits)
    stepping = with_defaults(
        LoopSettings,
        {
            "batch_size": settings.batch_size,
            "optimizer": settings.optimizer,
            "weight_decay": _WEIGHT_DECAY,
            "max_gradient_norm": math.inf,
        },
    )
    identity = json.dumps([job.data.sha256, attrs.asdict(settings), sizes, len(lessons.right)])
    # Each run has files of its own: these are cheap to redo, so they never stand in another's way.
    run = hashlib.sha256(identity.encode()).hexdigest()[:8]
    members = []
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(settings.seed)
        for member in range(1, settings.members + 1):
            job.report(f"ranker {member} of {settings.members}")
            members.append(Ranker(*sizes, settings.size, settings.dropout))
            stepper = Stepper(members[-1], stepping, torch.device("cpu"))
            path = Path(f"{checkpoint_beside(job.out)}-{run}-{member}")
            loop.fit(stepper, _Course(lessons, settings, random), path, identity, job.report)
    return Committee(members).to_onnx(lessons.batcher.batch(lessons.solvable[:1])[0])


def remove_checkpoints(out: Path) -> None:
    """Delete what this run, and any that was given up, saved on the way to a model folder."""
    checkpoint = checkpoint_beside(out)
    for path in checkpoint.parent.glob(f"{glob.escape(checkpoint.name)}-{'[0-9a-f]' * 8}-[0-9]*"):
        path.unlink()


class _Group(NamedTuple):
    """States of one length."""

    lessons: Lessons
    rows: NDArray[np.int64]

    def losses(self, network: nn.Module) -> Tensor:
        """Return the negative log of the probability that each state's right outcomes have."""
        batch, steps = self.lessons.batcher.batch(self.rows)
        scores = network(*map(torch.from_numpy, batch))
        places = np.arange(len(steps)) - np.searchsorted(batch.owners, batch.owners)
        index = torch.from_numpy(batch.owners), torch.from_numpy(places)

        def log_total(mask: NDArray[np.bool_]) -> Tensor:
            masked = scores.masked_fill(torch.from_numpy(~mask[steps]), -1e4)
            table = torch.full((len(self.rows), int(places.max()) + 1, 2), -1e4)
            return table.index_put(index, masked).flatten(1).logsumexp(1)

        return log_total(self.lessons.allowed) - log_total(self.lessons.right)


class _Course(loop.Course):
    """After a warm-up, the rate falls in a straight line."""

    def __init__(self, lessons: Lessons, settings: Settings, random: np.random.Generator) -> None:
        self.epochs, self._peak = settings.epochs, settings.learning_rate
        self._groups = [_epoch(lessons, settings, random) for _ in range(self.epochs)]
        self._steps_before = list(accumulate(map(len, self._groups), initial=0))

    def lessons(self, epoch: int) -> list[_Group]:
        return self._groups[epoch]

    def rate(self, epoch: int, step: int, steps: int) -> float:
        done, total = self._steps_before[epoch] + step, self._steps_before[-1]
        return self._peak * min((done + 1) / (_WARM_UP * total), 1 - done / total)


def _epoch(lessons: Lessons, settings: Settings, random: np.random.Generator) -> list[_Group]:
    """Deal the states into batches, in a random order."""
    states = lessons.solvable
    is_background = np.array([BACKGROUND_MARK in marks for marks in lessons.marks])[states]
    if is_background.any() and not is_background.all():
        foreground = np.tile(states[~is_background], _FOREGROUND_PASSES)
        background = random.permutation(states[is_background])[: len(foreground)]
        states = np.concatenate([foreground, background])
    groups = list(lessons.batcher.groups(random.permutation(states), settings.batch_size))
    return [_Group(lessons, groups[index]) for index in random.permutation(len(groups))]
