"""Paint a queue as a pipe, a stack as a cup and a heap as a tree."""

from collections.abc import Sequence

from crawllab.view.geometry import Area, Box
from crawllab.view.rows import ChipRow, Row
from crawllab.view.stills.canvas import (
    BOLD,
    LINE_HEIGHT,
    PLAIN,
    Canvas,
    bottom,
    inset,
    middle,
    right,
    split_left,
    split_top,
)
from crawllab.view.stills.chips import CHIP_HEIGHT, GAP, PITCH, chip_width, paint_chip, paint_chips
from crawllab.view.stills.colours import (
    PANEL,
    QUIET,
    RULE,
)
from crawllab.view.stills.rows import Contents, Item

WALL = 1.6
PADDING = 4
SPACE = 5
MIN_UPRIGHT_HEIGHT = 100  # in less, a queue or a stack lies on its side
MIN_WORDS_ABOVE = 160  # in less, "out" and "in" stand beside a queue
MIN_LYING_WIDTH = 200
SHORT_STACK_WIDTH = 110
PREORDER = (0, 1, 3, 4, 2, 5, 6)  # the places of the three levels of a heap that are shown
HEAP_INDENT = 7
HEAP_LEVEL_HEIGHT = 29


def paint_line(canvas: Canvas, row: Row, contents: Contents, area: Area) -> None:
    """A container with no shape. Its items stand beside its name, or under it if there is room."""
    if area.height < LINE_HEIGHT + CHIP_HEIGHT or row.kind == "costs":
        heading = area._replace(width=area.width / 2, height=CHIP_HEIGHT)
        _, area = split_left(area, _paint_heading(canvas, row, contents, heading), SPACE)
    else:
        heading, area = split_top(area, LINE_HEIGHT)
        _paint_heading(canvas, row, contents, heading)
    paint_chips(canvas, contents, area, "back" if row.kind == "visited" else "both ends")


def paint_container(canvas: Canvas, row: Row, contents: Contents, area: Area) -> None:
    heading, area = split_top(area, LINE_HEIGHT)
    _paint_heading(canvas, row, contents, heading)
    if row.shape == "queue":
        _paint_queue(canvas, contents, area, row.short_names)
    elif row.shape == "stack":
        _paint_stack(canvas, contents, area, row.short_names)
    elif row.shape == "heap" and contents.size:
        _paint_heap(canvas, contents, area)
    else:
        if isinstance(row, ChipRow) and contents.size:
            area = canvas.paragraph(area, PLAIN.cut(row.hint, area.width), colour=QUIET)
        canvas.rectangle(area, PANEL)
        paint_chips(canvas, contents, inset(area, PADDING), "both ends")


def _paint_heading(canvas: Canvas, row: Row, contents: Contents, area: Area) -> float:
    """Returns its width."""
    size = "" if row.kind == "costs" else f"{contents.size:,}"
    title = BOLD.cut(row.title, area.width - PLAIN.width(size) - GAP)
    canvas.text(area.left, middle(area), title, BOLD)
    canvas.text(area.left + BOLD.width(title) + GAP, middle(area), size, colour=QUIET)
    return BOLD.width(title) + GAP + PLAIN.width(size)


def _paint_queue(canvas: Canvas, contents: Contents, area: Area, short_names: bool) -> None:
    lies = area.height < MIN_UPRIGHT_HEIGHT or (short_names and area.width >= MIN_LYING_WIDTH)
    if lies:
        area = area._replace(height=CHIP_HEIGHT + 2 * PADDING)
        area = _word_on_left(canvas, area, "← out")
        area, entrance = split_left(area, area.width - PLAIN.width("← in") - SPACE, SPACE)
        canvas.text(entrance.left, middle(entrance), "← in", colour=QUIET)
    elif area.height < MIN_WORDS_ABOVE:
        canvas.text(
            right(area), bottom(area) - LINE_HEIGHT / 2, "↑ in", colour=QUIET, align="right"
        )
        canvas.text(area.left, area.top + LINE_HEIGHT / 2, "↑ out", colour=QUIET)
        _, area = split_left(area, PLAIN.width("↑ out"), SPACE)
        area, _ = split_left(area, area.width - PLAIN.width("↑ in") - SPACE)
    else:
        area = _word_above(canvas, area, "↑ out")
        area, entrance = split_top(area, area.height - LINE_HEIGHT)
        _word_above(canvas, entrance, "↑ in")
    _paint_walls(canvas, area, ["top", "bottom"] if lies else ["left", "right"])
    paint_chips(canvas, contents, inset(area, PADDING), "both ends", one_a_line=not lies)


def _paint_stack(canvas: Canvas, contents: Contents, area: Area, short_names: bool) -> None:
    if area.height < MIN_UPRIGHT_HEIGHT:
        area = _word_on_left(canvas, area._replace(height=CHIP_HEIGHT + 2 * PADDING), "⇄ top")
        _paint_walls(canvas, area, ["top", "right", "bottom"])
        paint_chips(canvas, contents, inset(area, PADDING), "front")
        return
    if short_names:
        area = area._replace(width=min(area.width, SHORT_STACK_WIDTH))
    area = _word_above(canvas, area, "↓↑ top")
    _paint_walls(canvas, area, ["left", "bottom", "right"])
    inside = inset(area, PADDING)
    paint_chips(canvas, contents, inside, "front", one_a_line=True, rest_on_floor=True)


def _paint_heap(canvas: Canvas, contents: Contents, area: Area) -> None:
    """As in a heap's list, the children of place i are at 2i + 1 and 2i + 2."""
    area = _word_above(canvas, area, "smallest")
    items = contents.front[: len(PREORDER)]
    is_column = area.width < max(MIN_LYING_WIDTH, 2 * (max(map(chip_width, items)) + GAP))
    if is_column:
        items = items[: int((area.height - LINE_HEIGHT) // PITCH)]
    boxes = _indented_tree(len(items), area) if is_column else _spreading_tree(items, area)
    if len(boxes) < min(contents.size, 2):  # there is no room for a tree
        paint_chips(canvas, contents, area, "front")
        return
    for place, box in enumerate(boxes[1:], 1):
        parent = boxes[(place - 1) // 2]
        x = parent.x - parent.w / 2 + HEAP_INDENT / 2 if is_column else parent.x
        corner = [(x, box.y)] if is_column else []
        canvas.line([(x, parent.y), *corner, (box.x, box.y)], RULE, WALL)
    for item, box in zip(items, boxes, strict=False):
        paint_chip(canvas, item, box)
    if contents.size > len(boxes):
        _, rest = split_top(area, max(box.y for box in boxes) + CHIP_HEIGHT / 2 - area.top)
        _word_above(canvas, rest, f"{contents.size - len(boxes):,} more")


def _spreading_tree(items: Sequence[Item], area: Area) -> list[Box]:
    """Boxes for the levels that have room, with a line under them for the count of the rest."""
    narrowest_cell = max(map(chip_width, items)) + GAP  # so that no name is cut
    boxes = []
    for place, item in enumerate(items):
        level = _level(place)
        cell_width = area.width / 2**level
        top = area.top + level * HEAP_LEVEL_HEIGHT
        if cell_width < narrowest_cell or top + CHIP_HEIGHT + LINE_HEIGHT > bottom(area):
            break
        x = area.left + (place + 1 - 2**level + 0.5) * cell_width
        width = min(chip_width(item), cell_width - GAP)
        boxes.append(Box(x, top + CHIP_HEIGHT / 2, width, CHIP_HEIGHT))
    return boxes


def _indented_tree(count: int, area: Area) -> list[Box]:
    """One box on each line, with children under their parent."""
    lines = [place for place in PREORDER if place < count]
    boxes = []
    for place in range(count):
        _, cell = split_left(area, _level(place) * HEAP_INDENT)
        y = area.top + lines.index(place) * PITCH + CHIP_HEIGHT / 2
        boxes.append(Box(cell.left + cell.width / 2, y, cell.width, CHIP_HEIGHT))
    return boxes


def _level(place: int) -> int:
    return (place + 1).bit_length() - 1


def _paint_walls(canvas: Canvas, area: Area, sides: list[str]) -> None:
    top_left, top_right = (area.left, area.top), (right(area), area.top)
    bottom_left, bottom_right = (area.left, bottom(area)), (right(area), bottom(area))
    walls = {
        "top": [top_left, top_right],
        "bottom": [bottom_left, bottom_right],
        "left": [top_left, bottom_left],
        "right": [top_right, bottom_right],
    }
    canvas.rectangle(area, PANEL)
    for side in sides:
        canvas.line(walls[side], QUIET, WALL)


def _word_above(canvas: Canvas, area: Area, word: str) -> Area:
    """Returns what is left of the area."""
    line, rest = split_top(area, LINE_HEIGHT)
    canvas.text(line.left + line.width / 2, middle(line), word, colour=QUIET, align="center")
    return rest


def _word_on_left(canvas: Canvas, area: Area, word: str) -> Area:
    """Returns what is left of the area."""
    canvas.text(area.left, middle(area), word, colour=QUIET)
    return split_left(area, PLAIN.width(word), SPACE)[1]
