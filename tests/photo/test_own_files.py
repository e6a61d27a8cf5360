import subprocess
import sys

import cv2
import numpy as np
import pytest

from merit.blueprint.photo_options import PhotoOptions
from merit.errors import MeritError
from merit.photo.photographer import Photographer
from merit.photo.render.blender import check_device, find_blender

LEVEL = {"fill": 0.4, "pitch_deg": 0, "yaw_deg": 0}
MAKE_PROPS = """
import bpy, os
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_cube_add(size=0.04)
red = bpy.data.materials.new("red")
red.use_nodes = True
red.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.8, 0.01, 0.01, 1)
bpy.context.object.data.materials.append(red)
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("cube.blend"))
bpy.context.object.scale = (50, 50, 50)
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("huge.blend"))
os._exit(0)
"""


@pytest.fixture(scope="module")
def blends(tmp_path_factory):
    folder, program = tmp_path_factory.mktemp("blends"), find_blender()[0]
    arguments = ["-c"] if program == sys.executable else ["-b", "--python-expr"]
    subprocess.run([program, *arguments, MAKE_PROPS], cwd=folder, check=True, capture_output=True)
    return {path.stem: path.read_bytes() for path in folder.glob("*.blend")}


def encoded(suffix, rgb, dtype=np.uint8):
    return cv2.imencode(suffix, np.full((32, 64, 3), rgb[::-1], dtype))[1].tobytes()


def shot_with(shoot, folder, files, camera=None):
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    own = {"assets": str(folder), "assets_share": 1}
    with Photographer(PhotoOptions(**own)) as photographer:
        return shoot(
            by=photographer,
            prop_count=0 if camera else 1,
            camera=camera or {"fill": 0.6},
            dense=["mask"],
            **own,
        )


def test_own_desks_papers_rooms_and_props_are_seen_and_recorded(shoot, tmp_path, blends):
    files = {
        "desks/Green.PNG": encoded(".png", (20, 160, 20)),
        "papers/yellow.jpg": encoded(".jpg", (240, 235, 120)),
        "hdris/even.hdr": encoded(".hdr", (1, 1, 1), np.float32),
        "props/cube.blend": blends["cube"],
    }
    shot = shot_with(shoot, tmp_path, files)
    scene, page = shot.annotation["scene"], shot.dense["mask"] > 0
    assert [scene["desk"], scene["paper"], scene["room"], *scene["props"]] == list(files)
    red, green, blue = shot.image.astype(float).transpose(2, 0, 1)
    assert np.median(green[~page]) > 2 * np.median(red[~page])
    assert np.median(red[page]) > 1.4 * np.median(blue[page])
    assert (red > 2 * green).sum() > 1000


@pytest.mark.parametrize(("name", "square_mm"), [("plain.png", 60), ("tiles 30cm.png", 30)])
def test_a_desk_picture_has_its_size(shoot, tmp_path, name, square_mm):
    squares = (np.indices((400, 400)) // 40).sum(0) % 2 * 255
    shot = shot_with(
        shoot, tmp_path, {f"desks/{name}": cv2.imencode(".png", squares.astype(np.uint8))[1].tobytes()}, LEVEL
    )
    desk = cv2.erode(1 - shot.dense["mask"], np.ones((15, 15), np.uint8)) > 0
    grey = shot.image[..., 1]
    dark = (grey < grey[desk].mean()) & desk
    areas = cv2.connectedComponentsWithStats(cv2.erode(dark.astype(np.uint8), np.ones((3, 3), np.uint8)))[2][
        1:, 4
    ]
    mm_per_px = np.sqrt(210 * 297 / shot.dense["mask"].sum())
    assert (np.sqrt(np.percentile(areas, 75)) + 2) * mm_per_px == pytest.approx(square_mm, rel=0.15)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("props/huge.blend", "2 m across"),
        ("props/broken.blend", "not a .blend file"),
        ("hdris/broken.exr", "not an image"),
        ("desks/oak-1cm.jpg", "says that it is 10 mm wide"),
        ("desks/broken.jpg", "not a whole image"),
    ],
)
def test_a_bad_file_is_named(shoot, tmp_path, blends, name, cause):
    with pytest.raises(MeritError, match=f"{name}: {cause}"):
        shot_with(shoot, tmp_path, {name: blends["huge"] if "huge" in name else b"only text"})


def test_a_misnamed_folder_gets_the_nearest_name(tmp_path):
    (tmp_path / "desk").mkdir()
    with pytest.raises(MeritError, match=r"nothing usable.*found 'desk'.*desks"):
        check_device(PhotoOptions(assets=str(tmp_path)))
