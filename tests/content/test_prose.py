import re
import zipfile
from random import Random

from PIL import Image

import merit
from merit.content.prose.invented import invent
from merit.content.prose.markdown import read_prose
from merit.content.prose.options import Prose
from merit.content.prose.texts import text_source
from merit.layouts.prose import placed, plain_text

NOTES = """---
draft: yes
---
# Field notes

## Weather {{ x }} {% if %} {# y #} {_{ <b>

Rain *fell* all **week**.[^1] See [the map](http://example.com) & `a < b`. 🙂

1. First
   - Inner
2. Second

![A gauge](gauge.png)
![Not ours](../outside.png)

| Day | mm |
|---|---|
| Monday | 4 |

<table><tr><th rowspan="2">Site</th><th colspan="2">Depth</th></tr><tr><th>Low</th><th>High</th></tr>
<tr><td>Weir</td><td>1</td><td>2</td></tr></table>

[^1]: Measured at noon.
"""


def notes(tmp_path):
    (tmp_path / "texts").mkdir()
    for name in ("texts/gauge.png", "outside.png"):
        Image.new("RGB", (80, 40), "teal").save(tmp_path / name)
    (tmp_path / "texts/notes.md").write_text(NOTES)
    return tmp_path / "texts"


def test_markdown_is_printed_as_written_in_words_own_structure(tmp_path):
    notes(tmp_path)
    wanted = "documents: {layouts: 1, count: 1, templates: [{template: paper, prose: {texts: texts}}]}"
    (tmp_path / "r.yaml").write_text(wanted)
    assert merit.generate(tmp_path / "r.yaml", tmp_path / "run", digital_only=True, workers=1).ok
    assert not merit.verify(tmp_path / "run", workers=1).faults
    (page,) = (sample.annotation() for sample in merit.Run.open(tmp_path / "run").samples("digital"))
    text = "".join("".join(one["text"] for one in page["form"]).split())
    for part in ("{{x}}{%if%}{#y#}{_{", "Rainfellallweek.", "a<b", "Measuredatnoon.", "Agauge", "Weir"):
        assert part in text
    assert "draft" not in text and "Notours" not in text
    assert [one["text"] for one in page["form"] if one["label"] == "title"] == ["Field notes"]
    xml = (
        zipfile.ZipFile(tmp_path / "run/templates/paper_0000/template.docx")
        .read("word/document.xml")
        .decode()
    )
    assert set(re.findall(r'pStyle w:val="(\w+)', xml)) == {"Title", "Heading1", "ListParagraph", "Caption"}
    assert xml.count('<w:tblCaption w:val="data"/>') == 2 and xml.count("<w:tblHeader/>") == 3
    assert all(f"<w:{name} " in xml for name in ("footnoteReference", "gridSpan", "vMerge", "numId"))


def test_a_long_file_gives_each_layout_an_excerpt(tmp_path):
    (tmp_path / "long_read.txt").write_text("\n\n".join(f"Part {n} has five\nwords." for n in range(200)))
    source = text_source(Prose(texts=str(tmp_path), words=(50, 50)))
    texts = [source(number, Random(number)) for number in range(5)]
    assert {(one.title, len(one.blocks)) for one in texts} == {("Long read", 10)}
    assert len({plain_text(one.blocks[0]["runs"]) for one in texts}) == 5


def test_spans_place_the_cells(tmp_path):
    rows = read_prose(notes(tmp_path) / "notes.md").blocks[-1]["cells"]
    assert [place[:2] for place in placed(rows)] == [(0, 0), (0, 1), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)]


def test_invented_text_has_every_sort_of_block_and_no_pattern_left():
    blocks = [
        b for n in range(30) for b in invent(("report", "paper", "letter")[n % 3], 600, Random(n)).blocks
    ]
    assert {key for block in blocks for key in block} >= {
        "heading",
        "item",
        "caption",
        "cells",
        "figure",
        "quote",
    }
    assert not any(re.search(r"[<>|{}*]", plain_text(block.get("runs", []))) for block in blocks)
    for rows in (block["cells"] for block in blocks if "cells" in block):
        cells = [
            (row + r, column + c)
            for row, column, one in placed(rows)
            for r in range(one["rows"])
            for c in range(one["columns"])
        ]
        assert len(set(cells)) == len(cells) == len(rows) * (1 + max(column for _, column in cells))
