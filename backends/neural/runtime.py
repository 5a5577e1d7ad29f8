"""Run a model folder's ONNX graphs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from unmorph.core.errors import ModelError
from unmorph.core.model_folder import ModelFolder

#: Takes a graph's inputs by name and returns its outputs in order.
RunGraph: TypeAlias = Callable[[Mapping[str, NDArray[Any]]], Sequence[NDArray[Any]]]


class _Session:
    def __init__(self, graph: bytes, weights: Mapping[str, NDArray[Any]]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the matrices are too small to gain from more
        options.log_severity_level = 4
        # onnxruntime borrows these buffers, so they must live as long as the session.
        self._weights = [
            onnxruntime.OrtValue.ortvalue_from_numpy(weight.astype(np.float32))
            for weight in weights.values()
        ]
        options.add_external_initializers(list(weights), self._weights)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def __call__(self, inputs: Mapping[str, NDArray[Any]]) -> Sequence[NDArray[Any]]:
        outputs: Sequence[NDArray[Any]] = self._session.run(None, inputs)
        return outputs


def load_graphs(
    folder: ModelFolder, names: Sequence[str], tensors: Mapping[str, NDArray[Any]] | None = None
) -> dict[str, RunGraph]:
    """Join each named graph to its tensors: those given, or else all of the folder's."""
    weights: dict[str, dict[str, NDArray[Any]]] = {name: {} for name in names}
    for key, tensor in (folder.tensors() if tensors is None else tensors).items():
        graph, _, name = key.partition("/")
        if graph not in weights:
            raise ModelError(f"{folder.path}: tensor {key} is unexpected")
        weights[graph][name] = tensor
    graphs: dict[str, RunGraph] = {}
    for name in names:
        content = folder.file(f"{name}.onnx").read_bytes()
        try:
            graphs[name] = _Session(content, weights[name])
        except Exception as error:  # onnxruntime's errors have no narrower base
            cause = next(_misshapen(content, weights[name]), error)
            raise ModelError(
                f"{folder.path}: {name}.onnx and its tensors differ: {cause}"
            ) from error
    return graphs


def _misshapen(graph: bytes, weights: Mapping[str, NDArray[Any]]) -> Iterator[str]:
    """Try each tensor alone, since onnxruntime does not say which has the wrong shape."""
    for name, weight in weights.items():
        try:
            _Session(graph, {name: weight})
        except Exception as error:
            if "dimensions" in str(error):
                yield f"{name} has the wrong shape"
