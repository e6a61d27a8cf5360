"""Where the camera stands, and how its lens takes the scene to pixels."""

import math
import random
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from merit.blueprint.photo_options import CameraOptions
from merit.model import CameraSettings
from merit.photo.mesh import Array, rotation

SENSOR_MM = 36  # along the frame's longer side
_NEAR_M = 0.01
_LENS_ROUNDS = 8  # enough for a hundredth of a pixel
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

    def pinhole(self, size_px: tuple[int, int] | None = None) -> "Camera":
        return replace(self, distortion=0, size_px=size_px or self.size_px)

    def project(self, points_m: Array) -> Array:
        """x and y in pixels, and 1 / depth, which is 0 behind the camera."""
        local = (points_m - self.position_m) @ self.rotation
        nearness = np.where(local[..., 2] < -_NEAR_M, -1 / np.minimum(local[..., 2], -_NEAR_M), 0)
        offset_px = local[..., :2] * (self.focal_px, -self.focal_px) * nearness[..., None]
        if self.distortion:
            wanted, scale = self._radius_squared(offset_px), np.ones(nearness.shape)
            for _ in range(_LENS_ROUNDS):
                scale = self.zoom / (1 + self.distortion * np.minimum(wanted * scale**2, 1.5))
            offset_px = offset_px * scale[..., None]
        return np.concatenate([offset_px + self.centre_px, nearness[..., None]], -1)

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
        low, high = seen_px.min(0), seen_px.max(0)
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
