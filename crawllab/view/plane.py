"""Arrays of points for the layouts. abs() of a point is a length, and a product turns it."""

from typing import Any

import numpy as np

# NumPy's types do not follow arithmetic from real to complex numbers, so these only name a purpose.
Points = Any  # an array of complex numbers
Lengths = Any  # of floats
Indices = Any  # of whole numbers

TINY = 1e-9  # keeps a divisor from being zero


def unit(points: Points) -> Points:
    return points / (abs(points) + TINY)


def centred(points: Points, halves: Points = 0) -> Points:
    """With (0, 0) in the middle of the rectangle round boxes of these half sizes."""
    low, high = points - halves, points + halves
    return points - complex(low.real.min() + high.real.max(), low.imag.min() + high.imag.max()) / 2


def clipped(points: Points, reach: Points | complex) -> Points:
    """Each moved to where it is within `reach` of (0, 0), both across and down."""
    across, down = reach.real, reach.imag
    return points.real.clip(-across, across) + 1j * points.imag.clip(-down, down)


def fitted(points: Points, reach: Points, stretch: float, most: complex) -> Points:
    """Scaled up to their reach, but at `most` so many times across and down.

    One axis may be scaled `stretch` times as much as the other.
    """
    across = min((reach.real / (abs(points.real) + TINY)).min(), most.real)
    down = min((reach.imag / (abs(points.imag) + TINY)).min(), most.imag)
    across, down = min(across, down * stretch), min(down, across * stretch)
    return points.real * across + 1j * points.imag * down


def bezier(start: complex, controls: Points, end: complex, samples: int) -> Points:
    """For each control point, a row of points along the quadratic curve that it gives."""
    t = np.linspace(0, 1, samples)
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * controls[:, None] + t**2 * end
