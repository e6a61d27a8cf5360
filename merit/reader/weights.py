"""A folder of trained networks: for each an ONNX file, and JSON with its classes and how it was made."""

from pathlib import Path
from typing import Any

import onnxruntime

from merit import resources
from merit.capacity import cores
from merit.errors import MeritError
from merit.files import reading
from merit.reader.views import Floats
from merit.run.folder import read_json

SHIPPED = resources.ASSETS / "reader"
NETWORKS = ("detector", "recogniser", "fields")


class Network:
    def __init__(self, path: Path, threads: int | None = None) -> None:
        with reading(path):
            model = path.read_bytes()
        record = read_json(path.with_suffix(".json"))
        if not isinstance(record, dict) or "classes" not in record:
            raise MeritError(f"{path.with_suffix('.json')}: not written by `merit bench reader`")
        self.classes: list[str] = record["classes"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or cores()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no common class
            raise MeritError(f"{path}: not a whole ONNX model ({error})") from None

    def run(self, **inputs: Any) -> Floats:
        return self._session.run(None, inputs)[0]


def load(folder: Path | None, threads: int | None = None) -> dict[str, Network]:
    """A network that the folder lacks is the shipped one."""
    own = {name: path for name in NETWORKS if folder and (path := folder / f"{name}.onnx").exists()}
    if folder and not own:
        raise MeritError(f"{folder}: holds no weights; `merit bench reader -o FOLDER` makes them")
    return {name: Network(own.get(name, SHIPPED / f"{name}.onnx"), threads) for name in NETWORKS}
