"""Run a model folder's ONNX graphs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

from unmorph.backends.shared.onnx_sessions import Session
from unmorph.core.errors import ModelError
from unmorph.core.model_folder import ModelFolder

#: Takes a graph's inputs by name and returns its outputs in order.
RunGraph: TypeAlias = Callable[[Mapping[str, NDArray[Any]]], Sequence[NDArray[Any]]]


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
            graphs[name] = Session(content, weights[name])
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
            Session(graph, {name: weight})
        except Exception as error:
            if "dimensions" in str(error):
                yield f"{name} has the wrong shape"
