"""Take optimizer steps, on the CPU or as CUDA graphs."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from unmorph.backends.neural.batches import Batch, Bucket
from unmorph.backends.neural.network import Network
from unmorph.backends.neural.settings import LoopSettings

_NO_ROW = -1


class Stepper:
    """Owns the optimizer, and sums the loss."""

    def __init__(self, network: Network, settings: LoopSettings, device: torch.device) -> None:
        self.network = network
        self.settings = settings
        # Tensors, not numbers, so that a captured graph sees them change.
        self.learning_rate = torch.tensor(settings.learning_rate, device=device)
        self.loss = torch.zeros((), device=device)
        self.optimizer = torch.optim.AdamW(
            network.parameters(),
            lr=self.learning_rate,
            weight_decay=settings.weight_decay,
            fused=True,
            capturable=device.type == "cuda",
        )

    def steps(self, batches: Sequence[Batch]) -> Iterator[None]:
        """Learn from each batch, yielding after each."""
        for bucket, rows, width in batches:
            self._step(bucket, torch.from_numpy(rows), width)
            yield

    def _step(self, bucket: Bucket, rows: Tensor, width: int) -> None:
        with torch.autocast("cpu", enabled=self.settings.bfloat16):
            losses, _ = self.network(bucket.source[rows], bucket.targets[rows, :, :width])
        loss = (losses * (rows != _NO_ROW).to(losses.device)).sum()
        # Divided by the full size, so that the few words of a rare length get no extra weight.
        (loss / self.settings.batch_size).backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), self.settings.max_gradient_norm)
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.loss += loss.detach()


class GraphStepper(Stepper):
    """Replays each shape of step as a CUDA graph.

    A step is a thousand tiny kernels, and launching them one by one would leave the GPU idle.
    """

    def __init__(self, network: Network, settings: LoopSettings, device: torch.device) -> None:
        super().__init__(network, settings, device)
        self._rows = torch.zeros(settings.batch_size, dtype=torch.long, device=device)
        self._graphs: dict[tuple[Bucket, int], torch.cuda.CUDAGraph] = {}
        self._pool = torch.cuda.graph_pool_handle()
        self._stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]

    def steps(self, batches: Sequence[Batch]) -> Iterator[None]:
        """Learn from each batch, padded to the full size, yielding after each."""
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

    def _step_and_capture(self, bucket: Bucket, width: int) -> torch.cuda.CUDAGraph:
        graph = torch.cuda.CUDAGraph()
        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            self._step(bucket, self._rows, width)  # also does the set-up that capture forbids
            torch.cuda.synchronize()
            graph.capture_begin(self._pool)
            self._step(bucket, self._rows, width)
            graph.capture_end()
        return graph
