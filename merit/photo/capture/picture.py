"""A picture as a camera holds it: brightness at full size and colour at half, as JPEG will have it anyway."""

from dataclasses import dataclass

import cv2
import numpy as np

from merit.model import Pixels
from merit.photo.mesh import Array


@dataclass(frozen=True)
class Picture:
    grey: Array  # 8 bits
    colour: Array | None = None  # Cr and Cb, with half the rows and columns, rounded up; None in a grey scan

    @classmethod
    def of(cls, image: Pixels) -> "Picture":
        height, width, _ = image.shape
        half = cv2.resize(image, ((width + 1) // 2, (height + 1) // 2), interpolation=cv2.INTER_AREA)
        colour = cv2.merge(cv2.split(cv2.cvtColor(half, cv2.COLOR_RGB2YCrCb))[1:])
        return cls(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), colour)

    def rgb(self) -> Pixels:
        if self.colour is None:
            return np.asarray(cv2.cvtColor(self.grey, cv2.COLOR_GRAY2RGB), np.uint8)
        size = self.grey.shape[::-1]
        red, blue = (
            cv2.resize(plane, size, interpolation=cv2.INTER_LINEAR) for plane in cv2.split(self.colour)
        )
        return np.asarray(cv2.cvtColor(cv2.merge([self.grey, red, blue]), cv2.COLOR_YCrCb2RGB), np.uint8)
