"""Train a network that maps rows of tokens to rows of targets."""

import json
import math
from collections.abc import Iterable
from typing import Any

import attrs
import numpy as np
import torch

from unmorph.backends.shared.neural.settings import LoopSettings
from unmorph.backends.shared.training.batches import Batch, Row, make_buckets, shuffled_batches
from unmorph.backends.shared.training.checkpoint import checkpoint_beside
from unmorph.backends.shared.training.loop import Course, fit
from unmorph.backends.shared.training.network import Network
from unmorph.backends.shared.training.stepper import GraphStepper, Stepper
from unmorph.core.errors import ConfigError
from unmorph.core.plugin import TrainingJob

_USUAL_EPOCHS = 20
_MOST_EPOCHS = 150
_ENOUGH_STEPS = 3000
_DEV_BATCH_SIZE = 1024
_WARM_UP_SHARE = 0.02


def learnt_settings(settings: LoopSettings) -> dict[str, Any]:
    """Return the settings that bear on what is learnt. A resumed run may change the others."""
    return attrs.asdict(settings, filter=attrs.filters.exclude(*settings.incidental))


def fit_rows(
    network: Network,
    train: Iterable[Row],
    dev: Iterable[Row],
    settings: LoopSettings,
    job: TrainingJob,
    source: object,
) -> dict[str, Any]:
    """Train, and return what the manifest says of it. `source` names what made the rows."""
    device = _device(settings.device)
    course = RowCourse(network.to(device), train, dev, settings, device)
    stepper = GraphStepper if device.type == "cuda" and network.has_fixed_shapes else Stepper
    identity = json.dumps([source, job.data.sha256, learnt_settings(settings)])
    checkpoint = checkpoint_beside(job.out)
    progress = fit(stepper(network, settings, device), course, checkpoint, identity, job.report)
    job.report(f"keeping epoch {progress.best_epoch}")
    parameters = sum(parameter.numel() for parameter in network.parameters())
    return {"parameters": parameters, "best_epoch": progress.best_epoch}


def _device(name: str) -> torch.device:
    if name == "cpu" or not torch.cuda.is_available():
        if name == "cuda":
            raise ConfigError('the setting device is "cuda", but torch finds no GPU')
        return torch.device("cpu")
    return torch.device("cuda")


class RowCourse(Course):
    """Deals the rows afresh in each epoch, at a rate that falls along a cosine."""

    def __init__(
        self,
        network: Network,
        train: Iterable[Row],
        dev: Iterable[Row],
        settings: LoopSettings,
        device: torch.device,
    ) -> None:
        self._network, self._settings = network, settings
        self._train, self._dev = make_buckets(train, device), make_buckets(dev, device)
        steps = sum(math.ceil(len(each.examples) / settings.batch_size) for each in self._train)
        enough = max(_USUAL_EPOCHS, math.ceil(_ENOUGH_STEPS / steps))
        self.epochs = settings.epochs or min(enough, _MOST_EPOCHS)

    def lessons(self, epoch: int) -> list[Batch]:
        """Return an epoch's batches."""
        rng = np.random.default_rng([self._settings.seed, epoch])
        is_early = epoch < self.epochs // 2
        return shuffled_batches(self._train, self._settings.batch_size, rng, is_early)

    def rate(self, epoch: int, step: int, steps: int) -> float:
        """Return a step's learning rate."""
        settings, done, warmth = self._settings, float(epoch), 1.0
        if settings.anneals_each_step:
            done += step / steps
            warmth = min(1.0, (done + 1 / steps) / (_WARM_UP_SHARE * self.epochs))
        cosine = (1 + math.cos(math.pi * done / self.epochs)) / 2
        final = settings.final_learning_rate
        return warmth * (final + (settings.learning_rate - final) * cosine)

    @torch.no_grad()
    def judge(self) -> tuple[float, str]:
        """Score the network on the dev rows."""
        if not self._dev:
            return super().judge()
        network, rng = self._network.eval(), np.random.default_rng(0)
        if not network.judged_by_loss:
            accuracy = _accuracy(network, shuffled_batches(self._dev, _DEV_BATCH_SIZE, rng))
            return accuracy, f"dev accuracy {accuracy:.4f}, "
        batches = shuffled_batches(self._dev, self._settings.batch_size, rng)
        loss = torch.cat([batch.losses(network) for batch in batches]).mean().item()
        return math.exp(-loss), f"dev loss {loss:.4f}, "


def _accuracy(network: Network, dev: Iterable[Batch]) -> float:
    """The share of examples whose every step is the likeliest: what greedy decoding gets right."""
    examples, wrong = set(), set()
    for bucket, rows, width in dev:
        _, right = network(*bucket.take(rows, width))
        examples.update(bucket.examples[rows].tolist())
        wrong.update(bucket.examples[rows][~right.cpu().numpy()].tolist())
    return 1 - len(wrong) / len(examples)
