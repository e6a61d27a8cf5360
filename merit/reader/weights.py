"""A model's folder: for each network an ONNX file, and JSON with its classes and how it was made."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import onnxruntime

from merit import resources
from merit.capacity import cores
from merit.errors import MeritError
from merit.files import reading
from merit.reader.spelling import Spelling
from merit.reader.views import Floats
from merit.run.folder import read_json

SHIPPED = resources.ASSETS / "reader"
NETWORKS = ("detector", "recogniser", "fields")
SPELLING = "spelling.npz"
FORMAT = 2  # release 0.1 wrote none


class Network:
    def __init__(self, path: Path, threads: int | None = None) -> None:
        with reading(path):
            model = path.read_bytes()
        self.classes: list[Any] = record_of(path)["classes"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or cores()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no common class
            raise MeritError(f"{path}: not a whole ONNX model ({error})") from None

    def run(self, **inputs: Any) -> list[Floats]:
        return list(self._session.run(None, inputs))


@dataclass(frozen=True)
class Weights:
    detector: Network
    recogniser: Network
    fields: Network
    spelling: Spelling
    own_fields: bool  # the field network is not the shipped one

    @classmethod
    def load(cls, folder: Path | None, threads: int | None = None) -> "Weights":
        paths = paths_in(folder)
        detector, recogniser, fields = (Network(paths[name], threads) for name in NETWORKS)
        spelling = paths["recogniser"].with_name(SPELLING)
        spelling = spelling if spelling.exists() else SHIPPED / SPELLING
        return cls(detector, recogniser, fields, Spelling.load(spelling), paths["fields"].parent != SHIPPED)


def paths_in(folder: Path | None) -> dict[str, Path]:
    """A network that the folder lacks is the shipped one."""
    own = {name: path for name in NETWORKS if folder and (path := folder / f"{name}.onnx").exists()}
    if folder and not own:
        raise MeritError(f"{folder}: holds no weights; `merit train RUN -o FOLDER` makes them")
    return {name: own.get(name, SHIPPED / f"{name}.onnx") for name in NETWORKS}


def record_of(network: Path) -> dict[str, Any]:
    path = network.with_suffix(".json")
    record = read_json(path)
    if not isinstance(record, dict) or "classes" not in record:
        raise MeritError(f"{path}: not written by `merit train`")
    if record.get("format") != FORMAT:
        maker = "another release of merit" if "format" in record else "`merit bench reader` of release 0.1"
        raise MeritError(
            f"{path}: was written by {maker}, whose networks differ; "
            "train again on the same runs, with `merit train RUN... -o NEW_FOLDER`"
        )
    return record
