"""Where a text goes: of the places that suit it, the one where it hides the least."""

from collections.abc import Sequence

import numpy as np

from crawllab.view.geometry import Size
from crawllab.view.plane import Lengths, Points, clipped

BLOCKED = 1e6  # the cost of what must not be covered
# Degrees clockwise from the top, the preferred first.
_ANGLES = np.radians([45, -45, 135, -135, 70, -70, 110, -110, 20, -20, 160, -160, 0, 180, 90, -90])
DIRECTIONS = -1j * np.exp(1j * _ANGLES)


class Board:
    """Holds obstacles. Each is a rectangle, with a cost for covering any of it."""

    def __init__(self, room: Size) -> None:
        self.room = complex(*room)  # (0, 0) is its middle
        self._centres = np.zeros(0, complex)
        self._sizes = np.zeros(0, complex)
        self._costs = np.zeros(0)

    def add(self, centres: Points, sizes: Points | complex, cost: float) -> None:
        self._centres = np.append(self._centres, centres)
        self._sizes = np.append(self._sizes, np.broadcast_to(sizes, centres.shape))
        self._costs = np.append(self._costs, np.full(centres.size, cost))

    def costs(self, options: Points, size: complex, spared: Sequence[int] = ()) -> Lengths:
        """What a text would cover at each place, less the obstacles with the numbers `spared`."""
        offsets = options[:, None] - self._centres
        reach = (self._sizes + size) / 2
        covers = (abs(offsets.real) < reach.real) & (abs(offsets.imag) < reach.imag)
        covers[:, spared] = False
        is_outside = clipped(options, (self.room - size) / 2) != options
        return covers @ self._costs + BLOCKED * is_outside

    def put(
        self, options: Points, costs: Lengths, size: complex, spared: Sequence[int] = ()
    ) -> complex | None:
        """Take the best place, given what each costs in itself. None if all are blocked."""
        costs = costs + self.costs(options, size, spared)
        best = options[costs.argmin(), None]
        if costs.min() >= BLOCKED:
            return None
        self.add(best, size, BLOCKED)
        return complex(best[0])


def around(centre: complex, node_size: complex, size: complex, gaps: Sequence[float]) -> Points:
    """Places for a text round a node, where both are pills: for each gap, all the directions."""
    both = (node_size + size) / 2
    sideways = np.sign(DIRECTIONS.real.round(1)) * (both.real - both.imag)
    places = centre + sideways + np.outer(np.add(gaps, both.imag), DIRECTIONS)
    return places.ravel()
