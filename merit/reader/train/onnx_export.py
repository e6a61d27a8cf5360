"""A trained network as ONNX with weights of eight bits, and those weights back in a network."""

import logging
import warnings
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime import quantization
from torch import Tensor, nn

from merit.errors import MeritError
from merit.files import reading, write_bytes
from merit.reader.train.networks import fold

_FREE_AXES = {
    "image": {0: "batch", 2: "height", 3: "width"},
    "strips": {0: "batch", 3: "width"},
    "features": {0: "tokens"},
    "sames": {0: "tokens"},
    "boxes": {0: "tokens"},
}
_QUANTISED, _SCALE = "_quantized", "_scale"  # onnxruntime's endings


class _Calibration(quantization.CalibrationDataReader):
    def __init__(self, examples: Iterable[dict[str, Tensor]]) -> None:
        self._examples = iter(examples)

    def get_next(self) -> Any:
        inputs = next(self._examples, None)
        return inputs and {name: values.contiguous().numpy() for name, values in inputs.items()}


def export(model: nn.Module, examples: list[dict[str, Tensor]], path: Path) -> None:
    """`examples` are inputs, from which convolutions get the ranges of their activations."""
    names = list(examples[0])
    fold(model.cpu().eval())
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        file = Path(scratch, "model.onnx")
        torch.onnx.export(
            model,
            tuple(examples[0].values()),
            file,
            input_names=names,
            dynamic_axes={name: _FREE_AXES[name] for name in names},
            opset_version=17,
            dynamo=False,  # the newer exporter writes this machine's paths into the file
            do_constant_folding=False,  # these two keep each weight under its name, for `restore`
            keep_initializers_as_inputs=True,
        )
        stored = onnx.load(file)
        del stored.graph.input[len(names) :]
        if any(isinstance(part, nn.Conv2d) for part in model.modules()):
            onnx.save(stored, file)
            stored = _with_integer_convolutions(file, examples)
    _shrink_matrices(stored.graph)
    write_bytes(path, stored.SerializeToString())


def _with_integer_convolutions(file: Path, examples: list[dict[str, Tensor]]) -> onnx.ModelProto:
    small = file.with_stem("small")
    logging.disable(logging.WARNING)  # it advises a step that does nothing for these networks
    try:
        quantization.quantize_static(
            file,
            small,
            _Calibration(examples),
            nodes_to_quantize=_convolutional_part(onnx.load(file).graph),
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors without VNNI
            extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.2},
        )
    finally:
        logging.disable(logging.NOTSET)
    return onnx.load(small)


def _convolutional_part(graph: onnx.GraphProto) -> list[str]:
    """Its nodes. A head stays exact, since its scores are compared finely."""
    made, names = set[str](), []
    for node in graph.node:
        follows = node.op_type in ("Relu", "Add", "Resize") and node.input[0] in made
        if follows or (node.op_type == "Conv" and not node.input[1].startswith("head.")):
            made.update(node.output)
            names.append(node.name)
    return names


def _shrink_matrices(graph: onnx.GraphProto) -> None:
    """The rest are only stored in eight bits. onnxruntime multiplies them out as it loads them."""
    nodes = list(graph.node)
    for tensor in list(graph.initializer):
        if (
            tensor.data_type == onnx.TensorProto.FLOAT
            and len(tensor.dims) == 2
            and np.prod(tensor.dims) > 2000
        ):
            name, weights = tensor.name, numpy_helper.to_array(tensor)
            scales = np.abs(weights).max(1, keepdims=True).clip(1e-9) / 127
            graph.initializer.remove(tensor)
            graph.initializer.append(
                numpy_helper.from_array(np.round(weights / scales).astype(np.int8), name + _QUANTISED)
            )
            graph.initializer.append(numpy_helper.from_array(scales, name + _SCALE))
            nodes[:0] = [
                helper.make_node("Cast", [name + _QUANTISED], [f"{name}_steps"], to=onnx.TensorProto.FLOAT),
                helper.make_node("Mul", [f"{name}_steps", name + _SCALE], [name]),
            ]
    del graph.node[:]
    graph.node.extend(nodes)


def restore(model: nn.Module, path: Path, rows: list[int | None]) -> None:
    """Give a model the weights of a file. `rows` has each class's number there, if it had one."""
    with reading(path):
        data = path.read_bytes()
    fold(model)
    try:
        stored = {
            one.name: numpy_helper.to_array(one) for one in onnx.load_from_string(data).graph.initializer
        }
        for name, weights in model.state_dict().items():
            values = torch.tensor(
                stored[name] if name in stored else _multiplied(stored, name), dtype=torch.float
            )
            if rows and name.startswith("head."):
                kept = [number for number, row in enumerate(rows) if row is not None]
                weights[kept] = values[[row for row in rows if row is not None]]
            else:
                weights.copy_(values)
    except Exception as error:  # protobuf's errors have no common class with the rest
        raise MeritError(f"{path}: not a whole network of `merit train` ({error})") from None


def _multiplied(stored: dict[str, Any], name: str) -> Any:
    steps = stored[name + _QUANTISED]
    scales = stored[name + _SCALE if name + _SCALE in stored else name + _QUANTISED + _SCALE]
    return steps * np.reshape(scales, (-1, *[1] * (steps.ndim - 1)))
