"""The loop that trains every torch network."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from unmorph.backends.shared.training.checkpoint import Checkpoint, Progress
from unmorph.backends.shared.training.stepper import Lesson, Stepper


class Course(ABC):
    """What a network learns from, in which order and how fast."""

    epochs: int

    @abstractmethod
    def lessons(self, epoch: int) -> Sequence[Lesson]:
        """Return an epoch's batches: the same ones each time, so that a run can resume."""

    @abstractmethod
    def rate(self, epoch: int, step: int, steps: int) -> float:
        """Return the learning rate at a step of an epoch that has `steps` of them."""

    def judge(self) -> tuple[float, str]:
        """Return a score from 0 to 1, by which the best epoch is kept, and the words to report it.

        Of equal scores the last is kept.
        """
        return 0.0, ""


def fit(
    stepper: Stepper,
    course: Course,
    checkpoint_path: Path,
    identity: str,
    report: Callable[[str], None],
) -> Progress:
    """Train, resuming from the checkpoint, and leave the best epoch's weights in the network."""
    network = stepper.network
    checkpoint = Checkpoint(checkpoint_path, identity, stepper)
    progress = checkpoint.restore()
    parameters = sum(parameter.numel() for parameter in network.parameters())
    report(f"{parameters:,} parameters, on {stepper.loss.device.type}")
    if progress.epoch or progress.step:
        report(f"resuming after {progress.epoch} epochs and {progress.step} steps")

    while progress.epoch < course.epochs:
        started = time.monotonic()
        # The gradients of settled words get so small that they slow the processor severalfold.
        torch.set_flush_denormal(True)
        try:
            loss = _train_epoch(stepper, course, progress, checkpoint)
        finally:
            torch.set_flush_denormal(False)
        accuracy, on_dev = course.judge()
        progress.epoch, progress.step = progress.epoch + 1, 0
        if accuracy >= progress.best_accuracy:
            progress.best_epoch, progress.best_accuracy = progress.epoch, accuracy
            progress.best_weights = {k: v.clone() for k, v in network.state_dict().items()}
        checkpoint.save(progress)
        seconds = time.monotonic() - started
        report(f"epoch {progress.epoch}/{course.epochs}: loss {loss:.4f}, {on_dev}{seconds:.1f} s")
    network.load_state_dict(progress.best_weights)
    network.cpu().eval()
    return progress


def _train_epoch(
    stepper: Stepper, course: Course, progress: Progress, checkpoint: Checkpoint
) -> float:
    """Run what is left of the current epoch, and return its mean loss."""
    lessons = course.lessons(progress.epoch)
    stepper.learning_rate.fill_(course.rate(progress.epoch, progress.step, len(lessons)))
    if not progress.step:
        stepper.loss.zero_()
    stepper.network.train()
    saved = time.monotonic()
    steps = stepper.steps(lessons[progress.step :])
    title = f"epoch {progress.epoch + 1}/{course.epochs}"
    for _ in tqdm(steps, title, len(lessons), initial=progress.step, leave=False, disable=None):
        progress.step += 1
        stepper.learning_rate.fill_(course.rate(progress.epoch, progress.step, len(lessons)))
        if time.monotonic() - saved >= stepper.settings.checkpoint_seconds:
            checkpoint.save(progress)
            saved = time.monotonic()
    return stepper.loss.item() / max(1, sum(len(lesson.rows) for lesson in lessons))
