"""The training loop."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from unmorph.backends.neural.batches import Bucket, Row, make_buckets, shuffled_batches
from unmorph.backends.neural.checkpoint import Checkpoint, Progress
from unmorph.backends.neural.network import Network
from unmorph.backends.neural.settings import LoopSettings
from unmorph.backends.neural.stepper import GraphStepper, Stepper
from unmorph.core.errors import ConfigError

_USUAL_EPOCHS = 20
_MOST_EPOCHS = 150
_ENOUGH_STEPS = 3000
_DEV_BATCH_SIZE = 1024
_WARM_UP_SHARE = 0.02


def fit(
    network: Network,
    train_rows: Iterable[Row],
    dev_rows: Iterable[Row],
    settings: LoopSettings,
    checkpoint_path: Path,
    identity: str,
    report: Callable[[str], None],
) -> Progress:
    """Train, resuming from the checkpoint, and leave the best epoch's weights in the network."""
    device = _device(settings.device)
    train, dev = make_buckets(train_rows, device), make_buckets(dev_rows, device)
    stepper_type = GraphStepper if device.type == "cuda" and network.has_fixed_shapes else Stepper
    stepper = stepper_type(network.to(device), settings, device)
    checkpoint = Checkpoint(checkpoint_path, identity, stepper)
    progress = checkpoint.restore()
    epochs = settings.epochs or _enough_epochs(train, settings.batch_size)
    report(f"{sum(p.numel() for p in network.parameters()):,} parameters, on {device.type}")
    if progress.epoch or progress.step:
        report(f"resuming after {progress.epoch} epochs and {progress.step} steps")

    while progress.epoch < epochs:
        started = time.monotonic()
        loss = _train_epoch(stepper, train, epochs, progress, checkpoint)
        accuracy, on_dev = _judge(network, dev, settings.batch_size)
        progress.epoch, progress.step = progress.epoch + 1, 0
        if accuracy >= progress.best_accuracy:
            progress.best_epoch, progress.best_accuracy = progress.epoch, accuracy
            progress.best_weights = {k: v.clone() for k, v in network.state_dict().items()}
        checkpoint.save(progress)
        seconds = time.monotonic() - started
        report(f"epoch {progress.epoch}/{epochs}: loss {loss:.4f}, {on_dev}{seconds:.1f} s")
    network.load_state_dict(progress.best_weights)
    network.cpu().eval()
    return progress


def _device(name: str) -> torch.device:
    if name == "cpu" or not torch.cuda.is_available():
        if name == "cuda":
            raise ConfigError('the setting device is "cuda", but torch finds no GPU')
        return torch.device("cpu")
    return torch.device("cuda")


def _enough_epochs(train: Sequence[Bucket], batch_size: int) -> int:
    steps = sum(math.ceil(len(bucket.examples) / batch_size) for bucket in train)
    return min(max(_USUAL_EPOCHS, math.ceil(_ENOUGH_STEPS / steps)), _MOST_EPOCHS)


def _train_epoch(
    stepper: Stepper,
    train: Sequence[Bucket],
    epochs: int,
    progress: Progress,
    checkpoint: Checkpoint,
) -> float:
    """Run what is left of the current epoch, and return its mean loss."""
    settings = stepper.settings
    rng = np.random.default_rng([settings.seed, progress.epoch])
    batches = shuffled_batches(train, settings.batch_size, rng, progress.epoch < epochs // 2)
    stepper.learning_rate.fill_(_rate(settings, progress, epochs, len(batches)))
    if not progress.step:
        stepper.loss.zero_()
    stepper.network.train()
    saved = time.monotonic()
    steps = stepper.steps(batches[progress.step :])
    title = f"epoch {progress.epoch + 1}/{epochs}"
    for _ in tqdm(steps, title, len(batches), initial=progress.step, leave=False, disable=None):
        progress.step += 1
        if settings.anneals_each_step:
            stepper.learning_rate.fill_(_rate(settings, progress, epochs, len(batches)))
        if time.monotonic() - saved >= settings.checkpoint_seconds:
            checkpoint.save(progress)
            saved = time.monotonic()
    return stepper.loss.item() / max(1, sum(len(batch.rows) for batch in batches))


def _rate(settings: LoopSettings, progress: Progress, epochs: int, steps: int) -> float:
    """Return the learning rate of the next step."""
    done, warmth = float(progress.epoch), 1.0
    if settings.anneals_each_step:
        done += progress.step / steps
        warmth = min(1.0, (done + 1 / steps) / (_WARM_UP_SHARE * epochs))
    cosine = (1 + math.cos(math.pi * done / epochs)) / 2
    final = settings.final_learning_rate
    return warmth * (final + (settings.learning_rate - final) * cosine)


@torch.no_grad()
def _judge(network: Network, dev: Sequence[Bucket], batch_size: int) -> tuple[float, str]:
    """Return a score from 0 to 1, by which the best epoch is kept, and the words to report it."""
    if not dev:
        return 0.0, ""
    if not network.judged_by_loss:
        accuracy = _accuracy(network, dev)
        return accuracy, f"dev accuracy {accuracy:.4f}, "
    network.eval()
    losses = [
        network(bucket.source[rows], bucket.targets[rows, :, :width])[0]
        for bucket, rows, width in shuffled_batches(dev, batch_size, np.random.default_rng(0))
    ]
    loss = torch.cat(losses).mean().item()
    return math.exp(-loss), f"dev loss {loss:.4f}, "


@torch.no_grad()
def _accuracy(network: Network, dev: Sequence[Bucket]) -> float:
    """The share of examples whose every step is the likeliest: what greedy decoding gets right."""
    network.eval()
    examples, wrong = set(), set()
    for bucket, rows, width in shuffled_batches(dev, _DEV_BATCH_SIZE, np.random.default_rng(0)):
        _, right = network(bucket.source[rows], bucket.targets[rows, :, :width])
        examples.update(bucket.examples[rows].tolist())
        wrong.update(bucket.examples[rows][~right.cpu().numpy()].tolist())
    return 1 - len(wrong) / len(examples)
