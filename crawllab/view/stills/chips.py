"""Paint a container's items, as many as fit, and count the others."""

from collections.abc import Sequence
from typing import Literal

from crawllab.view.geometry import Area, Box
from crawllab.view.stills.canvas import PLAIN, Canvas, bottom
from crawllab.view.stills.colours import (
    QUIET,
)
from crawllab.view.stills.rows import Contents, Item

CHIP_HEIGHT = 20
PADDING = 11
GAP = 3
PITCH = CHIP_HEIGHT + GAP
MAX_CHIP_WIDTH = 190
MAX_CHIPS = 60

Keep = Literal["front", "back", "both ends"]
Cell = Item | str  # a chip, or the count of the items that are left out


def chip_width(item: Item) -> float:
    return max(CHIP_HEIGHT, PLAIN.width(item.text + _priority(item)) + PADDING)


def paint_chip(canvas: Canvas, item: Item, box: Box) -> None:
    room = box.w - PADDING + 1  # one more, for rounding
    priority = PLAIN.cut(_priority(item), max(room * 2 / 3, room - PLAIN.width(item.text)))
    name = PLAIN.cut_middle(item.text, room - PLAIN.width(priority))
    canvas.chip(box, name + priority, item.look)


def paint_chips(
    canvas: Canvas,
    contents: Contents,
    area: Area,
    keep: Keep,
    one_a_line: bool = False,
    rest_on_floor: bool = False,
) -> None:
    """They flow from left to right, over as many lines as the area has."""
    count = min(len(contents.front) + len(contents.back), MAX_CHIPS)
    while True:
        cells = _cells(contents, count, keep)
        boxes = _flow(cells, area, one_a_line)
        spare = bottom(area) - boxes[-1].y - CHIP_HEIGHT / 2
        if spare >= 0 or count == 0:
            break
        count -= 1
    for cell, box in zip(cells, boxes, strict=True):
        y = box.y + spare if rest_on_floor else box.y
        if isinstance(cell, Item):
            paint_chip(canvas, cell, box._replace(y=y))
        else:
            canvas.text(box.x, y, cell, colour=QUIET, align="center")


def _priority(item: Item) -> str:
    return f" | {item.priority}" if item.priority else ""


def _cells(contents: Contents, count: int, keep: Keep) -> Sequence[Cell]:
    """At most `count` items, with the number of the others where they would stand."""
    if not contents.size:
        return [contents.when_empty]
    back_count = {"front": 0, "back": count, "both ends": count // 2}[keep]
    front = contents.front[: count - back_count]
    back = (contents.back or contents.front)[-back_count:] if back_count else []
    left_out = contents.size - len(front) - len(back)
    note = "…" if keep == "back" else f"{left_out:,} more"
    return [*front, *([note] if left_out else []), *back]


def _flow(cells: Sequence[Cell], area: Area, one_a_line: bool) -> list[Box]:
    boxes = []
    x = 0.0
    y = area.top + CHIP_HEIGHT / 2
    for cell in cells:
        width = chip_width(cell) if isinstance(cell, Item) else PLAIN.width(cell) + GAP
        width = area.width if one_a_line else min(width, area.width, MAX_CHIP_WIDTH)
        if x + width > area.width:
            x = 0
            y += PITCH
        boxes.append(Box(area.left + x + width / 2, y, width, CHIP_HEIGHT))
        x += width + GAP
    return boxes
