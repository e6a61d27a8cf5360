"""Where the camera stands, and how its lens takes the scene to pixels."""

import math
import random
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from merit.blueprint.photo_options import CameraOptions
from merit.model import CameraSettings
from merit.photo.compiled import compiled
from merit.photo.mesh import Array, bounds, rotation

SENSOR_MM = 36  # along the frame's longer side
_NEAR_M = 0.01
_LENS_ROUNDS = 8  # enough for a hundredth of a pixel
_OF_A_SCAN = ("blur_px", "noise", "sharpening", "jpeg_quality")
_SCAN_DPI = {
    "low_resolution": (75, 96, 100, 120),
    "one_bit": (150, 200, 200, 240),
    "recopied": (200,),
    "fax": (98, 196, 196),
}
_STEEPEST_RAY_DEG = 78  # from straight down: the frame shows desk only, never a horizon


@dataclass(frozen=True)
class Camera:
    """Looks along its own -z with y up, as Blender's does.

    A pixel at radius r (1 at a corner) shows what a pinhole shows at r (1 + distortion r^2) / zoom.
    """

    position_m: Array
    rotation: Array
    focal_mm: float
    size_px: tuple[int, int]
    distortion: float = 0

    @property
    def focal_px(self) -> float:
        return self.focal_mm / SENSOR_MM * max(self.size_px)

    @property
    def centre_px(self) -> Array:
        return np.array(self.size_px) / 2

    @property
    def zoom(self) -> float:
        """Keeps the distorted frame inside the pinhole's, which is the one that Blender renders."""
        return max(1.0, 1 + self.distortion)

    @property
    def pose(self) -> Array:
        """For compiled loops: the rotation, with the position under it."""
        return np.array([*self.rotation, self.position_m])

    @property
    def lens(self) -> Array:
        """For compiled loops."""
        return np.array([self.focal_px, self.distortion, self.zoom, *self.centre_px])

    def pinhole(self, size_px: tuple[int, int] | None = None) -> "Camera":
        return replace(self, distortion=0, size_px=size_px or self.size_px)

    def project(self, points_m: Array) -> Array:
        """x and y in pixels, and 1 / depth, which is 0 behind the camera."""
        flat_m = np.ascontiguousarray(points_m, float).reshape(-1, 3)
        screen = np.empty_like(flat_m)
        _project(flat_m, self.pose, self.lens, screen)
        return screen.reshape(points_m.shape)

    def undistorted(self, points_px: Array) -> Array:
        offset_px = points_px - self.centre_px
        scale = (1 + self.distortion * self._radius_squared(offset_px)) / self.zoom
        return offset_px * scale[..., None] + self.centre_px

    def rays(self, points_px: Array) -> Array:
        """World directions, each one metre deep."""
        flat = (self.undistorted(points_px) - self.centre_px) / (self.focal_px, -self.focal_px)
        return flat @ self.rotation[:, :2].T - self.rotation[:, 2]

    def on_desk(self, points_px: Array) -> Array:
        rays = self.rays(points_px)
        return self.position_m - rays * (self.position_m[2] / rays[..., 2:])

    def corners_px(self) -> Array:
        return np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * self.size_px

    def pixel_centres(self) -> Array:
        return np.stack(np.meshgrid(*(np.arange(side) + 0.5 for side in self.size_px)), -1)

    def _radius_squared(self, offset_px: Array) -> Array:
        return (offset_px[..., 0] ** 2 + offset_px[..., 1] ** 2) / (self.centre_px**2).sum()


@compiled
def _project(points_m: Array, pose: Array, lens: Array, screen: Array) -> None:
    focal_px, distortion, zoom, centre_x, centre_y = lens[0], lens[1], lens[2], lens[3], lens[4]
    for point in range(len(points_m)):
        x = y = z = 0.0
        for axis in range(3):
            away_m = points_m[point, axis] - pose[3, axis]
            x, y, z = x + away_m * pose[axis, 0], y + away_m * pose[axis, 1], z + away_m * pose[axis, 2]
        nearness = -1 / z if z < -_NEAR_M else 0.0
        x, y = x * focal_px * nearness, -y * focal_px * nearness
        wanted, scale = (x * x + y * y) / (centre_x**2 + centre_y**2), 1.0
        for _ in range(_LENS_ROUNDS if distortion else 0):
            before, scale = scale, zoom / (1 + distortion * min(wanted * scale**2, 1.5))
            if abs(scale - before) < 1e-6:
                break
        screen[point, 0], screen[point, 1] = x * scale + centre_x, y * scale + centre_y
        screen[point, 2] = nearness


def draw_settings(options: CameraOptions, rng: random.Random) -> CameraSettings:
    """One value of each setting. Each has its own stream, so that fixing one changes no other."""
    seed = rng.getrandbits(48)
    drawn = {
        name: distribution.draw(random.Random(f"{seed}{name}"))
        for name, distribution in options
        if distribution
    }
    drawn["motion_px"] = max(0.0, drawn["motion_px"])
    drawn["jpeg_quality"] = round(drawn["jpeg_quality"])

    longest = math.degrees(math.atan(SENSOR_MM * 0.71 / drawn["focal_mm"]))
    tilt = math.hypot(drawn["pitch_deg"], drawn["yaw_deg"])
    for name in ("pitch_deg", "yaw_deg"):
        drawn[name] *= min(1, (_STEEPEST_RAY_DEG - longest) / max(tilt, 1e-9))
    return cast(CameraSettings, {name: round(value, 4) for name, value in drawn.items()})


def as_scanner(
    settings: CameraSettings,
    scanner: str,
    size_m: tuple[float, float],
    size_px: tuple[int, int],
    rng: random.Random,
) -> CameraSettings:
    """From far above through a long lens, which is to say flat."""
    quarters = 90 * round(settings["roll_deg"] / 90)
    own = cast(CameraSettings, {name: settings.get(name) for name in _OF_A_SCAN})
    own |= {"pitch_deg": 0, "yaw_deg": 0, "shift": 0, "distortion": 0, "motion_px": 0, "focal_mm": 2000}
    own |= {
        "roll_deg": round(quarters + rng.normalvariate(0, 0.9), 4),
        "fill": round(rng.uniform(0.97, 0.998), 4),
    }
    if scanner == "on_glass":  # at its true size, on A4 or the next size that has room around it
        sides_m = size_m[::-1] if quarters % 180 else size_m
        spanned_m = max(
            side_m * max(size_px) / side_px for side_m, side_px in zip(sides_m, size_px, strict=True)
        )
        fill = min(spanned_m / 0.297, rng.uniform(0.7, 0.85))
        own |= {"fill": round(fill, 4), "shift": round(rng.uniform(0, 0.18) * (1 - fill), 4)}
    if scanner in _SCAN_DPI:
        own["dpi"] = rng.choice(_SCAN_DPI[scanner])
    if scanner not in ("flatbed", "photocopy"):  # a phone's shake and softness are not theirs
        own["blur_px"], own["sharpening"] = round(own["blur_px"] / 2, 4), round(own["sharpening"] / 3, 4)
    return own


def aim(settings: CameraSettings, size_px: tuple[int, int], sheet_m: Array, rng: random.Random) -> Camera:
    """A camera at the drawn angles that frames the sheet's points."""
    pitch, yaw, roll = map(math.radians, (settings["pitch_deg"], settings["yaw_deg"], settings["roll_deg"]))
    turn = rotation(0, pitch) @ rotation(1, yaw) @ rotation(2, roll)
    target_m, frame_px = sheet_m.mean(0), np.array(size_px)
    reach_m = float(np.linalg.norm(sheet_m - target_m, axis=1).max())
    fixed = "height_m" in settings
    distance_m = settings["height_m"] / turn[2, 2] if fixed else reach_m * settings["focal_mm"] / 12

    heading = rng.uniform(0, 2 * math.pi)
    shift_px = settings["shift"] * frame_px * (math.cos(heading), math.sin(heading))
    off_centre = np.array([rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3)])  # of the room to spare
    camera = Camera(
        target_m + turn[:, 2] * distance_m, turn, settings["focal_mm"], size_px, settings["distortion"]
    )
    for _ in range(10):
        seen_px = camera.project(sheet_m)[:, :2]
        low, high = bounds(seen_px)
        wanted_px = frame_px / 2 + shift_px + off_centre * np.maximum(frame_px - (high - low), 0)
        miss_m = ((low + high) / 2 - wanted_px) * (1, -1) * distance_m / camera.focal_px
        target_m = target_m + 0.8 * turn[:, :2] @ miss_m
        if fixed:
            distance_m = (settings["height_m"] - target_m[2]) / turn[2, 2]
        else:
            distance_m *= (((high - low) / frame_px).max() / settings["fill"]) ** 0.75
        # However close the framing, the lens stays well above the paper.
        distance_m = max(distance_m, (sheet_m[:, 2].max() + 0.04 - target_m[2]) / turn[2, 2])
        camera = replace(camera, position_m=target_m + turn[:, 2] * distance_m)
    return camera
