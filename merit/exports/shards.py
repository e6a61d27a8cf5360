"""Parquet files, named and typed as the Hugging Face Hub has them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import orjson
import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Features

from merit.dataset.splits import SPLITS, Split
from merit.exports.destination import Destination
from merit.exports.formats import shard_pattern

SHARD_BYTES = 500_000_000
_GROUP_BYTES = 8_000_000  # held in memory for each config and split


class _Series:
    """The shards of one split of one config."""

    def __init__(self, pattern: Path, schema: pa.Schema) -> None:
        self.rows = 0
        self._pattern, self._schema = pattern, schema
        self._waiting: list[dict[str, Any]] = []
        self._waiting_bytes = self._shard_bytes = self._shards = 0
        self._writer: pq.ParquetWriter | None = None

    def add(self, row: dict[str, Any], size: int) -> None:
        self._waiting.append(row)
        self.rows, self._waiting_bytes = self.rows + 1, self._waiting_bytes + size
        if self._waiting_bytes >= min(_GROUP_BYTES, SHARD_BYTES):
            self._flush()

    def finish(self) -> None:
        self._flush()
        self.close()
        for number in range(self._shards):
            self._path(f"{number}").rename(self._path(f"{number:05d}-of-{self._shards:05d}"))

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer, self._shard_bytes = None, 0

    def _path(self, middle: str) -> Path:
        return self._pattern.with_name(self._pattern.name.replace("*", middle))

    def _flush(self) -> None:
        if not self._waiting:
            return
        if self._writer is None:
            self._writer = pq.ParquetWriter(
                self._path(f"{self._shards}"), self._schema, write_statistics=False
            )
            self._shards += 1
        self._writer.write_table(pa.Table.from_pylist(self._waiting, self._schema))
        self._shard_bytes += self._waiting_bytes
        self._waiting, self._waiting_bytes = [], 0
        if self._shard_bytes >= SHARD_BYTES:
            self.close()


class Shards:
    def __init__(self, destination: Destination, features: Features, open_files: ExitStack) -> None:
        self._destination, self._schema, self._open_files = destination, _schema(features), open_files
        self._series: dict[tuple[str, Split], _Series] = {}

    def add(self, config: str, split: Split, row: dict[str, Any], size: int) -> None:
        """`size` is about the row's bytes."""
        if (config, split) not in self._series:
            series = _Series(self._destination.path(shard_pattern(config, split)), self._schema)
            self._open_files.callback(series.close)
            self._series[config, split] = series
        self._series[config, split].add(row, size)

    def finish(self) -> None:
        for config, split in sorted(self._series, key=lambda key: (key[0], SPLITS.index(key[1]))):
            self._series[config, split].finish()
            self._destination.configs.setdefault(config, {})[split] = self._series[config, split].rows


def _schema(features: Features) -> pa.Schema:
    schema = features.arrow_schema
    described = _for_any_datasets(orjson.loads(schema.metadata[b"huggingface"]))
    return schema.with_metadata({"huggingface": orjson.dumps(described)})


def _for_any_datasets(feature: Any) -> Any:
    """`datasets` 4 named the type `List`, which 3 refuses. Later releases still read the older spellings."""
    if not isinstance(feature, dict):
        return feature
    feature = {key: _for_any_datasets(value) for key, value in feature.items()}
    if feature.get("_type") != "List":
        return feature
    is_record = "_type" not in feature["feature"]  # a Sequence of records would load as a record of lists
    return [feature["feature"]] if is_record else feature | {"_type": "Sequence"}


@contextmanager
def parquet_shards(destination: Destination, **columns: Any) -> Iterator[Shards]:
    with ExitStack() as open_files:
        shards = Shards(destination, Features(columns), open_files)
        yield shards
        shards.finish()
