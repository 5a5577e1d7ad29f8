"""The one place where onnxruntime is imported and set up."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Its official builds send usage events to Microsoft, unless this is set before they start.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


class Session:
    """An ONNX graph, with any weights that were stored apart from it. Threads can share it."""

    def __init__(self, graph: bytes, weights: Mapping[str, NDArray[Any]] | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the matrices are too small to gain from more
        options.log_severity_level = 4
        if weights:
            # onnxruntime may borrow these buffers, so they live as long as the session.
            self._weights = [
                onnxruntime.OrtValue.ortvalue_from_numpy(weight.astype(np.float32))
                for weight in weights.values()
            ]
            options.add_external_initializers(list(weights), self._weights)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._outputs = [each.name for each in self._session.get_outputs()]

    def __call__(self, inputs: Mapping[str, NDArray[Any]]) -> Sequence[NDArray[Any]]:
        """Take the inputs that the graph reads, by name, and return its outputs in order."""
        read = {name: inputs[name] for name in self._inputs}
        outputs: Sequence[NDArray[Any]] = self._session.run(self._outputs, read)
        return outputs
