import random
from collections import Counter

import pytest
import yaml

from merit.blueprint.photo_options import PhotoOptions, names
from merit.blueprint.requirements import load_settings
from merit.blueprint.scenes import choose_scene
from merit.errors import MeritError

RELEASED = {
    "seed": 108438666086349,
    "style": "warm",
    "shape": "folded_half",
    "surface": "plain",
    "printer": "clean",
    "light": "normal",
    "desk": "wood",
    "shadow": "person",
    "props": ["marker", "eraser", "pencil"],
}


def scenes(count=2000, stock="paper", **options):
    chosen = PhotoOptions(**options)
    return [choose_scene(chosen, random.Random(seed), stock) for seed in range(count)]


@pytest.mark.parametrize(
    ("photos", "parts"),
    [
        ("{shape: curld}", ["photos.shape", "'curld'", "curled"]),
        ("{shapes: flat}", ["shapes", "'shape'"]),
        ("{desk: {wood: 0}}", ["photos.desk", "at least one weight"]),
        ("{desk: {wood: -1}}", ["photos.desk.wood"]),
        ("{engine: evee}", ["photos.engine", "eevee"]),
        ("{preset: harder}", ["photos.preset", "hard"]),
        ("{dense: [normal]}", ["photos.dense", "normals"]),
        ("{size: [1440, 90000]}", ["photos.size", "4608"]),
        ("{prop_count: [3, 1]}", ["photos.prop_count", "low end 3"]),
        ("{camera: {pitch_deg: [0, 80]}}", ["photos.camera.pitch_deg", "between -55 and 55"]),
        ("{camera: {rol_deg: 3}}", ["rol_deg", "roll_deg"]),
        ("{camera: {noise: {mean: 1}}}", ["photos.camera.noise", "[low, high]"]),
        ("{camera: {noise: .nan}}", ["photos.camera.noise"]),
        ("{stocks: {card: {shape: balled}}}", ["photos.stocks", "shape of a card cannot be 'balled'"]),
        ("{stocks: {cart: {}}}", ["photos.stocks", "'cart'", "card"]),
        ("{stocks: {thermal: {camera: {noise: 99}}}}", ["photos.stocks.thermal.camera.noise"]),
        ("{stocks: {thermal: 3}}", ["photos.stocks.thermal"]),
        ("{camera: 3}", ["photos.camera"]),
        ("{camera: {fill: [1, 0.5]}}", ["photos.camera.fill", "low end"]),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(tmp_path, photos, parts):
    (tmp_path / "mine.yaml").write_text(f"photos: {photos}")
    with pytest.raises(MeritError) as caught:
        load_settings(tmp_path / "mine.yaml", None)
    assert [part for part in ["mine.yaml", *parts] if part not in str(caught.value)] == []
    assert "\n" not in str(caught.value)


def test_choices_can_be_fixed_listed_or_weighted():
    drawn = scenes(style="natural", shape="curled", desk=["wood", "tile"], surface={"torn": 3, "plain": 1})
    assert {scene["shape"] for scene in drawn} == {"curled"}
    assert Counter(scene["desk"] for scene in drawn) == pytest.approx({"wood": 1000, "tile": 1000}, rel=0.1)
    assert Counter(scene["surface"] for scene in drawn) == pytest.approx(
        {"torn": 1500, "plain": 500}, rel=0.1
    )


def test_the_order_of_weights_changes_no_draw():
    assert scenes(50, desk={"wood": 2, "tile": 1}) == scenes(50, desk={"tile": 1, "wood": 2})


def test_the_default_mix_holds_every_name():
    drawn = scenes()
    for choice in ("shape", "surface", "print", "printer", "style", "shadow"):
        assert {scene[choice] for scene in drawn} == set(names(choice))
    assert {name for scene in drawn for name in scene["props"]} == set(names("props"))


def test_a_stock_takes_what_suits_it_and_keeps_its_own_defaults_otherwise():
    given = {"shape": ["balled", "held"], "print": "inkjet", "desk": "tile", "notes": 1, "style": "warm"}
    given |= {"stocks": {"thermal": {"desk": "cloth"}}}

    def drawn(stock):
        some = scenes(200, stock, **given)
        return [{scene[key] for scene in some} for key in ("stock", "shape", "print", "desk")] + [
            {"note" in scene.get("added", ()) for scene in some}
        ]

    assert drawn("paper") == [{"paper"}, {"balled", "held"}, {"inkjet"}, {"tile"}, {True}]
    assert drawn("card") == [{"card"}, {"held"}, {"offset"}, {"tile"}, {False}]
    stock, shapes, prints, *rest = drawn("thermal")
    assert [stock, shapes, *rest] == [{"thermal"}, {"balled", "held"}, {"cloth"}, {True}]
    assert "thermal" in prints and "inkjet" not in prints


def test_mild_draws_the_scenes_of_the_first_release():
    (scene,) = scenes(1, preset="mild")
    assert scene == RELEASED | {"stock": "paper", "print": "laser"}


def test_a_preset_fills_in_only_what_is_left_out():
    camera = PhotoOptions(preset="paper", camera={"f_number": 8}).camera
    assert (camera.focal_mm.ends, camera.f_number.ends, camera.height_m.mean) == ((50, 50), (8, 8), 0.55)
    assert PhotoOptions(preset="paper", camera={"fill": 0.9}).camera.height_m is None


@pytest.mark.parametrize("preset", ["default", "mild", "paper", "hard"])
def test_options_survive_being_stored(preset):
    options = PhotoOptions(preset=preset)
    assert PhotoOptions(**yaml.safe_load(options.model_dump_json())) == options
