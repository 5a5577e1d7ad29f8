"""Export a network as ONNX graphs, with their weights set apart as plain tensors."""

import io
import warnings
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from unmorph.backends.shared.training.network import Graph, Network


class _Method(nn.Module):
    def __init__(self, network: Network, name: str) -> None:
        super().__init__()
        self.network = network
        self.name = name

    def forward(self, *inputs: Tensor) -> Any:
        return getattr(self.network, self.name)(*inputs)


def export(network: Network) -> tuple[dict[str, bytes], dict[str, NDArray[Any]]]:
    """Return the graph files and their tensors.

    The tensors are stored as float16, at half the size; the network is rounded to match.
    """
    network.half().float().eval()
    files, tensors = {}, {}
    for name, graph in network.graphs().items():
        model = _trace(_Method(network, name).eval(), graph)
        for weight in model.graph.initializer:
            if weight.data_type == onnx.TensorProto.FLOAT:
                values = onnx.numpy_helper.to_array(weight)
                tensors[f"{name}/{weight.name}"] = values.astype(np.float16)
                onnx.external_data_helper.set_external_data(weight, location="supplied-at-load")
                weight.ClearField("raw_data")
        files[f"{name}.onnx"] = model.SerializeToString()
    return files, tensors


def _trace(module: nn.Module, graph: Graph) -> onnx.ModelProto:
    axes = {
        name: {0: "batch", 1: "length"} if name in graph.sequences else {0: "batch"}
        for name in (*graph.inputs, *graph.outputs)
    }
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter warns of its own age and of LSTM batch sizes; tests cover both.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module,
            tuple(graph.inputs.values()),
            buffer,
            input_names=list(graph.inputs),
            output_names=list(graph.outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return onnx.load_from_string(buffer.getvalue())
