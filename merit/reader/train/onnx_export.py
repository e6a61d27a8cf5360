"""A trained network as ONNX, with its weights quantised to eight bits."""

import logging
import warnings
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from onnxruntime import quantization
from torch import Tensor, nn

from merit.files import write_bytes

_FREE_AXES = {
    "image": {0: "batch", 2: "height", 3: "width"},
    "strips": {0: "batch", 3: "width"},
    "features": {0: "words"},
    "boxes": {0: "words"},
}


class _Calibration(quantization.CalibrationDataReader):
    def __init__(self, examples: Iterable[dict[str, Tensor]]) -> None:
        self._examples = iter(examples)

    def get_next(self) -> Any:
        inputs = next(self._examples, None)
        return inputs and {name: values.contiguous().numpy() for name, values in inputs.items()}


def export(model: nn.Module, examples: list[dict[str, Tensor]], path: Path, *, quantise: bool) -> None:
    """`examples` are inputs, from which convolutions get the ranges of their activations."""
    names = list(examples[0])
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact, small = Path(scratch, "exact.onnx"), Path(scratch, "small.onnx")
        torch.onnx.export(
            model.cpu().eval(),
            tuple(examples[0].values()),
            exact,
            input_names=names,
            dynamic_axes={name: _FREE_AXES[name] for name in names},
            opset_version=17,
            dynamo=False,  # the newer exporter writes this machine's paths into the file
        )
        if quantise:
            _quantise(model, examples, exact, small)
        write_bytes(path, (small if quantise else exact).read_bytes())


def _quantise(model: nn.Module, examples: list[dict[str, Tensor]], exact: Path, small: Path) -> None:
    # The reduced range keeps sums from overflowing on processors without VNNI.
    shared: dict[str, Any] = {"per_channel": True, "reduce_range": True}
    logging.disable(logging.WARNING)  # it advises a step that does nothing for these networks
    try:
        if any(isinstance(part, nn.Conv2d) for part in model.modules()):
            unsigned = quantization.QuantType.QUInt8
            quantization.quantize_static(
                exact, small, _Calibration(examples), activation_type=unsigned, **shared
            )
        else:
            quantization.quantize_dynamic(exact, small, **shared)
    finally:
        logging.disable(logging.NOTSET)
