"""Take optimizer steps, on the CPU or as CUDA graphs."""

from collections.abc import Iterator, Sequence
from typing import Protocol, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from unmorph.backends.shared.neural.settings import LoopSettings
from unmorph.backends.shared.training.batches import Batch, Bucket
from unmorph.backends.shared.training.muon import Muon, hidden_matrices

_NO_ROW = -1


class Lesson(Protocol):
    """What one step learns from."""

    @property
    def rows(self) -> NDArray[np.int64]:
        """The numbers of its examples."""

    def losses(self, network: nn.Module) -> Tensor:
        """Return each example's loss."""


class Stepper:
    """Owns the optimizers, and sums the loss."""

    def __init__(self, network: nn.Module, settings: LoopSettings, device: torch.device) -> None:
        self.network = network
        self.settings = settings
        # Tensors, not numbers, so that a captured graph sees them change.
        precision = torch.float32 if device.type == "cuda" else torch.float64
        self.learning_rate = torch.tensor(settings.learning_rate, dtype=precision, device=device)
        self.loss = torch.zeros((), device=device)
        self.optimizer = torch.optim.AdamW(
            network.parameters(),
            lr=self.learning_rate,
            weight_decay=settings.weight_decay,
            fused=True,
            capturable=device.type == "cuda",
        )
        matrices = dict(hidden_matrices(network)) if settings.optimizer == "muon" else {}
        self.muon = Muon(matrices, self.learning_rate, settings.weight_decay)

    def steps(self, lessons: Sequence[Lesson]) -> Iterator[None]:
        """Learn from each batch, yielding after each."""
        for lesson in lessons:
            with torch.autocast("cpu", enabled=self.settings.bfloat16):
                losses = lesson.losses(self.network)
            self._descend(losses.sum())
            yield

    def _descend(self, loss: Tensor) -> None:
        # Divided by the full size, so that the few words of a rare length get no extra weight.
        torch.autograd.backward(loss / self.settings.batch_size)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), self.settings.max_gradient_norm)
        self.muon.step()
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.loss += loss.detach()


class GraphStepper(Stepper):
    """Replays each shape of step as a CUDA graph.

    A step is a thousand tiny kernels, and launching them one by one would leave the GPU idle.
    """

    def __init__(self, network: nn.Module, settings: LoopSettings, device: torch.device) -> None:
        super().__init__(network, settings, device)
        self._rows = torch.zeros(settings.batch_size, dtype=torch.long, device=device)
        self._graphs: dict[tuple[Bucket, int], torch.cuda.CUDAGraph] = {}
        self._pool = torch.cuda.graph_pool_handle()
        self._stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]

    def steps(self, lessons: Sequence[Lesson]) -> Iterator[None]:
        """Learn from each batch of a bucket, padded to the full size, yielding after each."""
        batches = cast("Sequence[Batch]", lessons)
        padded = np.full((len(batches), self.settings.batch_size), _NO_ROW)
        for line, batch in zip(padded, batches, strict=True):
            line[: len(batch.rows)] = batch.rows
        for batch, rows in zip(batches, torch.from_numpy(padded).to(self._rows), strict=True):
            self._rows.copy_(rows)
            shape = batch.bucket, batch.width + batch.width % 2  # even widths halve the graphs
            if shape in self._graphs:
                self._graphs[shape].replay()
            else:
                self._graphs[shape] = self._step_and_capture(*shape)
            yield

    def _step(self, bucket: Bucket, width: int) -> None:
        losses, _ = self.network(*bucket.take(self._rows, width))
        self._descend((losses * (self._rows != _NO_ROW)).sum())

    def _step_and_capture(self, bucket: Bucket, width: int) -> torch.cuda.CUDAGraph:
        graph = torch.cuda.CUDAGraph()
        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            self._step(bucket, width)  # also does the set-up that capture forbids
            torch.cuda.synchronize()
            graph.capture_begin(self._pool)
            self._step(bucket, width)
            graph.capture_end()
        return graph
