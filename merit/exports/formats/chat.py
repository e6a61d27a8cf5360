"""A whole document's images and its JSON as one conversation, as TRL takes it, in Parquet."""

from typing import Any

import orjson
from datasets import Image, Sequence, Value
from genson import SchemaBuilder

from merit.dataset.examples import Example, Selection
from merit.dataset.parses import parse
from merit.exports.conversations import MESSAGES, conversation
from merit.exports.destination import Destination
from merit.exports.shards import parquet_shards
from merit.schema import asset

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def write(selection: Selection, destination: Destination) -> None:
    answers, text = SchemaBuilder(_DIALECT), Value("string")
    columns = {"id": text, "images": Sequence(Image()), "messages": MESSAGES, "samples": Sequence(text)}
    with parquet_shards(destination, **columns) as shards:
        for pages in selection.documents():
            made = row(pages)
            if not (answer := orjson.loads(made["messages"][-1]["content"][0]["text"])):
                destination.skipped["images of documents that show no whole value"] += len(pages)
                continue
            answers.add_object(answer)
            images: list[dict[str, Any]] = [{"bytes": one.image(), "path": one.image_name} for one in pages]
            size = sum(len(image["bytes"]) for image in images)
            shards.add("default", pages[0].split, made | {"images": images}, size)
            for page in pages:
                destination.done(page)
    destination.write("schema.json", orjson.dumps(_closed(answers.to_schema()), option=orjson.OPT_INDENT_2))


def row(pages: list[Example]) -> dict[str, Any]:
    """Without its `images`."""
    turn = asset("export/questions")["whole_document"], orjson.dumps(parse(*pages)).decode()
    return {
        "id": f"{pages[0].sample.document.id}_{pages[0].sample.stage}",
        "messages": conversation([turn], len(pages)),
        "samples": [page.id for page in pages],
    }


def _closed(schema: dict[str, Any]) -> dict[str, Any]:
    """No other key is allowed, and none is required: any value can be hidden."""
    schema = {key: value for key, value in schema.items() if key != "required"}
    if "properties" in schema:
        properties = {name: _closed(one) for name, one in schema["properties"].items()}
        schema |= {"properties": properties, "additionalProperties": False}
    if "items" in schema:
        schema["items"] = _closed(schema["items"])
    if "anyOf" in schema:
        schema["anyOf"] = list(map(_closed, schema["anyOf"]))
    return schema
