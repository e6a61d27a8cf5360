"""A picture as a camera holds it: brightness at full size and colour at half, as JPEG will have it anyway."""

from dataclasses import dataclass

import cv2
import numpy as np

from merit.model import Pixels
from merit.photo.compiled import fast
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
        image = np.empty((*self.grey.shape, 3), np.uint8)
        planes = (values.reshape(len(values), -1) for values in (self.colour, image))
        _join(self.grey, *planes, np.empty((3, self.grey.shape[1] + 1), np.int16))
        return image


@fast
def _join(grey: Array, colour: Array, image: Array, tints: Array) -> None:
    """Each colour serves its four pixels unmixed, since JPEG averages those again."""
    reds, greens, blues = tints[0], tints[1], tints[2]
    for row in range(len(grey)):
        pairs, levels, line = colour[row // 2], grey[row], image[row]
        for n in range(0 if row % 2 else len(pairs) // 2):
            red, blue = np.int32(pairs[2 * n]) - 128, np.int32(pairs[2 * n + 1]) - 128
            reds[2 * n] = reds[2 * n + 1] = (359 * red + 128) >> 8
            greens[2 * n] = greens[2 * n + 1] = (128 - 183 * red - 88 * blue) >> 8
            blues[2 * n] = blues[2 * n + 1] = (454 * blue + 128) >> 8
        for n in range(len(levels)):
            line[3 * n] = max(0, min(255, levels[n] + reds[n]))
            line[3 * n + 1] = max(0, min(255, levels[n] + greens[n]))
            line[3 * n + 2] = max(0, min(255, levels[n] + blues[n]))
