"""How well a model reads the fields of documents that it did not learn from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from merit.dataset import parses
from merit.dataset.examples import Example
from merit.dataset.results import Progress
from merit.fields import leaves, pattern_of
from merit.reader import parsing
from merit.reader.fields import Document
from merit.reader.reading import Reader
from merit.reader.tokens import joined
from merit.reader.train.field_pages import true_lines
from merit.reader.weights import Network, paths_in

ALL = "all fields"


def field_scores(
    folder: Path, examples: Sequence[Example], threads: int | None, progress: Progress
) -> dict[str, Any]:
    """For each field, how many values the pages show, and F1: of a reading, and given their true words."""
    reader, network = Reader(folder, threads=threads), Network(paths_in(folder)["fields"], threads)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for number, example in enumerate(examples, 1):
        document = Document(network)
        lines = [joined([token for token, _ in line]) for line in true_lines(example)]
        document.add(lines, example.size_px)
        true = Counter(_answers(parses.parse(example)))
        given = {
            "f1": reader.read(example.sample.image_path)["gt_parse"],
            "f1_of_true_words": parsing.parse(document),
        }
        tallies = {"values": true}
        for way, parse in given.items():
            tallies[f"{way} given"] = found = Counter(_answers(parse))
            tallies[f"{way} right"] = found & true
        for name, tally in tallies.items():
            for (field, _), count in tally.items():
                counts[field][name] += count
                counts[ALL][name] += count * (not field.endswith("whole rows"))
        if number % 20 == 0:
            progress(f"{number:,} of {len(examples):,} test images read")
    return {
        field: {"values": own["values"]}
        | {way: 2 * own[f"{way} right"] / (own[f"{way} given"] + own["values"]) for way in given}
        for field, own in sorted(counts.items(), key=lambda one: (one[0] == ALL, one[0]))
        if own["values"]
    }


def _answers(parse: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """Each value under its path without indexes, and each row of a list as a whole."""
    rows = defaultdict(list)
    for path, value in leaves(parse):
        name, text = pattern_of(path)[0].replace(".*", ""), " ".join(str(value).split())
        yield name, text
        keys = path.split(".")
        if indexes := [number for number, key in enumerate(keys[:-1]) if key.isdecimal()]:
            rows[".".join(keys[: indexes[-1] + 1])].append((name, text))
    for path, row in rows.items():
        yield f"{pattern_of(path)[0].replace('.*', '')}: whole rows", tuple(sorted(row))
