import io
import subprocess
import tarfile

import pytest
from fontTools.ttLib import TTFont
from PIL import ImageFont

import merit
from merit.content.specimens import web_fonts
from merit.content.specimens.sheet import font_groups
from merit.errors import MeritError
from merit.schema import asset


def generate(tmp_path, options):
    (tmp_path / "sheets.yaml").write_text(f"specimens: {options}\nphotos: {{share: 0}}\n")
    assert merit.generate(tmp_path / "sheets.yaml", tmp_path / "run", workers=1).ok
    return merit.Run.open(tmp_path / "run")


def test_every_line_is_printed_and_its_boxes_hug_the_ink(tmp_path):
    run = generate(tmp_path, "{layouts: 2, sheets: 1, languages: [de, en_US]}")
    for document in run.plan.documents():
        forms = [sample.annotation()["form"] for sample in run.expected(document)]
        printed = "".join(entity["text"] for form in forms for entity in form)
        assert sorted(printed.replace(" ", "")) == sorted("".join(document.values["lines"]).replace(" ", ""))
    assert merit.verify(run.root).ok


def test_boxes_hug_letters_that_are_slanted_for_want_of_italics(tmp_path):
    assert merit.verify(generate(tmp_path, "{layouts: 2, sheets: 1, fonts: [Noto Sans CJK JP]}").root).ok


@pytest.mark.parametrize(("key", "value"), [("languages", "klingon"), ("fonts", "'<b> {{ 1 / 0 }}'")])
def test_a_bad_value_is_named(tmp_path, key, value):
    with pytest.raises(MeritError, match=rf"(?s)sheets\.yaml.*{key}"):
        generate(tmp_path, f"{{{key}: [{value}]}}")


def test_each_style_has_its_own_stock_and_writing(tmp_path):
    pytest.importorskip("wordfreq")
    run = generate(
        tmp_path, "{layouts: 3, sheets: 1, styles: [till, hand], fonts: [PT Mono], everyday_words: 1}"
    )
    styles = set()
    for sample in run.samples():
        template = run.header.templates[sample.document.template]
        words = [word for entity in sample.annotation()["form"] for word in entity["words"]]
        styles.add((template.stock, all("hand" in word for word in words)))
    assert styles == {("thermal", False), ("paper", True)}
    assert (
        "the"
        in " ".join(line for one in run.plan.documents() for line in one.values["lines"]).lower().split()
    )


def test_a_web_font_gets_its_familys_name_and_capitals_of_the_usual_height(tmp_path):
    found = subprocess.run(["fc-match", "-f", "%{file}", "PT Mono"], capture_output=True, check=True).stdout
    font = TTFont(found.decode())
    font.flavor, font["head"].unitsPerEm = "woff", 3 * font["head"].unitsPerEm
    font.save(tmp_path / "small.woff")
    with tarfile.open(tmp_path / "font.tgz", "w:gz") as package:
        for part in ("latin-400-normal", "latin-100-normal", "greek-400-normal"):
            package.add(tmp_path / "small.woff", f"package/files/some-hand-{part}.woff")
    [(name, data)] = web_fonts.fonts_in(tmp_path / "font.tgz", "Some Hand")
    drawn = ImageFont.truetype(io.BytesIO(data), 100)
    assert (name, drawn.getname()) == ("some-hand-regular.ttf", ("Some Hand", "Regular"))
    assert drawn.getbbox("H", anchor="ls")[1] == pytest.approx(-70, abs=2)


def test_every_style_names_fonts_that_are_listed():
    used = {group for style in asset("specimens")["styles"].values() for group in style["fonts"]}
    assert used == set(font_groups())
