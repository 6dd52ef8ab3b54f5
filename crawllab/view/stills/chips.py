"""Paint a container's items, as many as fit, and count the others."""

from collections.abc import Sequence

from crawllab.view.geometry import Area, Box
from crawllab.view.stills.canvas import PLAIN, Canvas
from crawllab.view.stills.rows import Contents, Item

CHIP_HEIGHT = 20
PADDING = 11
GAP = 3
PITCH = CHIP_HEIGHT + GAP
MAX_CHIP_WIDTH = 190
MAX_CHIPS = 60


def chip_width(item: Item) -> float:
    padding = GAP if item.look == "note" else PADDING
    return max(CHIP_HEIGHT, PLAIN.width(item.text + item.priority) + padding)


def paint_chip(canvas: Canvas, item: Item, box: Box) -> None:
    room = box.width - PADDING + 1  # one more, for rounding
    priority = PLAIN.cut(item.priority, max(room * 2 / 3, room - PLAIN.width(item.text)))
    name = PLAIN.cut_middle(item.text, room - PLAIN.width(priority))
    canvas.draw(box, item.look, item.text if item.look == "note" else name + priority)


def paint_chips(canvas: Canvas, contents: Contents, area: Area, is_upright: bool = False) -> None:
    """They flow from left to right, over as many lines as the area has."""
    most = min(len(contents.front) + len(contents.back), MAX_CHIPS)
    for count in range(most, -1, -1):
        items = _shown(contents, count)
        boxes = _flow(items, area, is_upright)
        spare = area.top + area.height - boxes[-1].y - CHIP_HEIGHT / 2
        if spare >= 0:
            break
    fall = spare if is_upright and contents.row.shape == "stack" else 0
    for item, box in zip(items, boxes, strict=True):
        paint_chip(canvas, item, box._replace(y=box.y + fall))


def _shown(contents: Contents, count: int) -> Sequence[Item]:
    """So many items, with the number of the others where they would stand."""
    row, size, front, back = contents
    if not size:
        return [Item(getattr(row, "when_empty", "empty"), "note")]
    at_back = 0 if row.shape in ("stack", "heap") else count // 2
    if row.kind == "visited":  # its heading has the count
        at_back = count
    last = (back or front)[-at_back:] if at_back else []
    first = front[: count - at_back]
    left_out = size - len(first) - len(last)
    note = Item("…" if row.kind == "visited" else f"{left_out:,} more", "note")
    return [*first, note, *last] if left_out else [*first, *last]


def _flow(items: Sequence[Item], area: Area, is_upright: bool) -> list[Box]:
    boxes = []
    x = 0.0
    y = area.top + CHIP_HEIGHT / 2
    for item in items:
        width = area.width if is_upright else min(chip_width(item), area.width, MAX_CHIP_WIDTH)
        if x + width > area.width:
            x = 0
            y += PITCH
        boxes.append(Box(area.left + x + width / 2, y, width, CHIP_HEIGHT))
        x += width + GAP
    return boxes
