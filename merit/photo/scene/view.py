"""The geometry in front of the camera, and what the camera sees of it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from merit.model import CameraSettings, Scene
from merit.photo.compiled import fast
from merit.photo.mesh import Array, Mesh, cross, dot, join
from merit.photo.paper.blank import Paper
from merit.photo.paper.sheet import Sheet
from merit.photo.raster import Triangles
from merit.photo.scene.camera import Camera


@dataclass(frozen=True)
class View:
    paper: Paper
    sheet: Sheet
    props: Mesh
    camera: Camera
    settings: CameraSettings  # one draw of each of the camera's options
    record: Scene  # what was chosen, for the annotation

    @cached_property
    def mesh(self) -> Mesh:
        """The sheet's faces come first."""
        return join([self.sheet.mesh, self.props])

    def triangles(self, camera: Camera) -> Triangles:
        return self.with_holes(Triangles(camera.project(self.mesh.points_m), self.mesh.faces))

    def with_holes(self, whole: Triangles) -> Triangles:
        """Triangles that begin with the sheet's, less what is torn or punched out of it."""
        if self.paper.cut is None:
            return whole
        return replace(whole, cut_uv=self._cut_uv, cut=self.paper.cut)

    @cached_property
    def _cut_uv(self) -> Array:
        """Of each face of the sheet; -1 for one that is far from every hole, and need not be looked up."""
        assert self.paper.cut is not None
        uv = self.sheet.mesh.uv[self.sheet.mesh.faces]
        holes = cv2.integral((self.paper.cut[::2, ::2] < 128).view(np.uint8), sdepth=cv2.CV_32S)
        last = np.array(holes.shape[::-1]) - 1
        (left, top), (right, bottom) = (
            np.clip(ends * last + margin, 0, last).astype(int).T
            for ends, margin in ((uv.min(1), -1), (uv.max(1), 2))
        )
        whole = holes[bottom, right] - holes[top, right] - holes[bottom, left] + holes[top, left] == 0
        return np.where(whole[:, None, None], -1, uv)

    @cached_property
    def sight(self) -> Triangles:
        """As a camera without distortion sees them."""
        return self.triangles(self.camera.pinhole())

    @cached_property
    def focus(self) -> float:
        """One over the depth of the sheet's middle."""
        return float(np.median(self.sight.screen[: len(self.sheet.mesh.points_m), 2]))

    @property
    def px_per_mm(self) -> float:
        """At the sheet's middle."""
        return self.camera.focal_px * self.focus / 1000

    def in_photo(self, uv: Array) -> Array:
        """The pixels at which points of the flat page appear."""
        return self.camera.project(self.sheet.locate(uv)[0])[..., :2]

    def surface(self, camera: Camera) -> tuple[Array, Array, Array, Array]:
        """At each pixel: the face (below 0 for the desk), the point, the normal on its visible side, UV."""
        found, _ = self.triangles(camera).draw(*camera.size_px)
        points_m, normals, uv = (np.empty((*found.shape, count), np.float32) for count in (3, 3, 2))
        vertices = np.c_[self.mesh.normals, self.mesh.uv]
        sides = self.to_weights, self.from_behind, self.mesh.faces
        _surface(found, camera.lens, camera.pose, *sides, vertices, points_m, normals, uv)
        return found, points_m, normals, uv

    @cached_property
    def nearness(self) -> Array:
        """One over the depth, with a value for every 16 x 16 pixels."""
        width, height = (max(4, side // 16) for side in self.camera.size_px)
        small = self.camera.pinhole((width, height))
        desk = -small.rays(small.pixel_centres())[..., 2] / small.position_m[2]
        return np.maximum(self.triangles(small).draw(width, height)[1], desk).astype(np.float32)

    @cached_property
    def _spans(self) -> tuple[Array, Array]:
        from_eye_m = self.mesh.points_m - self.camera.position_m
        a, b, c = (from_eye_m.take(corner, 0) for corner in self.mesh.faces.T)
        spans = np.stack([cross(b, c), cross(c, a), cross(a, b)], 1)
        return spans, dot(spans[:, 0], a)

    @cached_property
    def to_weights(self) -> Array:
        """Per face, the matrix that takes a ray to its corners' weights, each divided by the depth."""
        spans, volumes = self._spans
        return spans / np.where(volumes == 0, 1, volumes)[:, None, None]

    @cached_property
    def from_behind(self) -> Array:
        return self._spans[1] > 0


@fast
def _surface(
    found: Array,
    lens: Array,
    pose: Array,
    to_weights: Array,
    from_behind: Array,
    faces: Array,
    vertices: Array,
    points_m: Array,
    normals: Array,
    uv: Array,
) -> None:
    focal_px, zoom, centre_x, centre_y = lens[0], lens[2], lens[3], lens[4]
    bend = lens[1] / (centre_x**2 + centre_y**2)
    for row in range(found.shape[0]):
        for column in range(found.shape[1]):
            x, y, f = column + 0.5 - centre_x, centre_y - row - 0.5, found[row, column]
            scale = (1 + bend * (x * x + y * y)) / (zoom * focal_px)
            dx = (x * pose[0, 0] + y * pose[0, 1]) * scale - pose[0, 2]
            dy = (x * pose[1, 0] + y * pose[1, 1]) * scale - pose[1, 2]
            dz = (x * pose[2, 0] + y * pose[2, 1]) * scale - pose[2, 2]
            if f < 0:
                depth, nx, ny, nz, u, v = -pose[3, 2] / dz, 0.0, 0.0, 1.0, 0.0, 0.0
            else:
                total = nx = ny = nz = u = v = 0.0
                for corner in range(3):
                    i = faces[f, corner]
                    w = to_weights[f, corner, 0] * dx + to_weights[f, corner, 1] * dy
                    w += to_weights[f, corner, 2] * dz
                    nx, ny, nz = nx + w * vertices[i, 0], ny + w * vertices[i, 1], nz + w * vertices[i, 2]
                    u, v, total = u + w * vertices[i, 3], v + w * vertices[i, 4], total + w
                depth = 1 / total
                scale = (-1 if from_behind[f] else 1) / math.sqrt(nx * nx + ny * ny + nz * nz + 1e-20)
                nx, ny, nz, u, v = nx * scale, ny * scale, nz * scale, u * depth, v * depth
            points_m[row, column, 0] = pose[3, 0] + dx * depth
            points_m[row, column, 1] = pose[3, 1] + dy * depth
            points_m[row, column, 2] = pose[3, 2] + dz * depth
            normals[row, column, 0], normals[row, column, 1], normals[row, column, 2] = nx, ny, nz
            uv[row, column, 0], uv[row, column, 1] = u, v
