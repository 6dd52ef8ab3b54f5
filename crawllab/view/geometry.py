"""Plain shapes, in pixels. A point is the complex number x + yj, and y grows downward."""

import cmath
from typing import NamedTuple

HEAD_ANGLE = 0.45  # radians between a barb and its line


class Size(NamedTuple):
    width: float
    height: float


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Box(NamedTuple):
    """A pill round (x, y), which is a circle if it is as wide as high. Or else a rectangle."""

    x: float
    y: float
    width: float = 0
    height: float = 0
    is_round: bool = True

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    def grown(self, by: float) -> "Box":
        return self._replace(width=self.width + by, height=self.height + by)


class Line(NamedTuple):
    """A curve is a line of many points."""

    points: tuple[complex, ...]
    head: float = 0  # the length of the arrowhead's barbs

    def strokes(self) -> list[tuple[complex, ...]]:
        """The line and its barbs. These start at the tip, so a dashed line has a whole head."""
        if not self.head:
            return [self.points]
        behind, tip = self.points[-2:]
        angle = cmath.phase(behind - tip)
        barbs = [cmath.rect(self.head, angle + turn) for turn in (HEAD_ANGLE, -HEAD_ANGLE)]
        return [self.points, *((tip, tip + barb) for barb in barbs)]


class Way(NamedTuple):
    """The line from one point of a picture's tree to its root. Many ways share their points."""

    end: int


def box_at(centre: complex, size: complex = 0) -> Box:
    return Box(float(centre.real), float(centre.imag), float(size.real), float(size.imag))


def round_origin(size: Size) -> Area:
    return Area(-size.width / 2, -size.height / 2, *size)
