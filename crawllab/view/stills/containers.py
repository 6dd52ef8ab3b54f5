"""Paint a queue as a pipe, a stack as a cup and a heap as a tree."""

from crawllab.view.geometry import Area, Box, Line
from crawllab.view.stills.canvas import (
    BOLD,
    LINE_HEIGHT,
    PLAIN,
    Canvas,
    corners,
    inset,
    split_left,
    split_top,
)
from crawllab.view.stills.chips import CHIP_HEIGHT, GAP, chip_width, paint_chip, paint_chips
from crawllab.view.stills.rows import Contents

PADDING = 4
SPACE = 5
MIN_UPRIGHT_HEIGHT = 75  # in less, a queue or a stack lies on its side
WIDE = 160  # in more, the words stand beside it, and a queue of short names lies down
WORD_WIDTH = 44
HEAP_SIZE = 7  # three levels
HEAP_LEVEL_HEIGHT = 29
# By shape, and by whether it lies: the words at its two ends, and the corners of each wall.
FORMS: dict[tuple[str, bool], tuple[str, str, list[tuple[int, ...]]]] = {
    ("queue", False): ("↑ out", "↑ in", [(0, 1), (2, 3)]),
    ("queue", True): ("← out", "← in", [(0, 3), (1, 2)]),
    ("stack", False): ("↓↑ top", "", [(0, 1, 2, 3)]),
    ("stack", True): ("⇄ top", "", [(0, 3, 2, 1)]),
}


def paint_line(canvas: Canvas, contents: Contents, area: Area) -> None:
    """A container with no shape. Its items stand beside its name, or under it if there is room."""
    heading, under = split_top(area, CHIP_HEIGHT)
    is_under = under.height >= CHIP_HEIGHT and contents.row.kind != "costs"
    heading = heading if is_under else heading._replace(width=area.width / 2)
    length = _paint_heading(canvas, contents, heading)
    paint_chips(canvas, contents, under if is_under else split_left(area, length, SPACE)[1])


def paint_container(canvas: Canvas, contents: Contents, area: Area, short_names: bool) -> None:
    heading, area = split_top(area, LINE_HEIGHT)
    _paint_heading(canvas, contents, heading)
    shape, is_wide = contents.row.shape, area.width >= WIDE
    lies = area.height < MIN_UPRIGHT_HEIGHT or (shape == "queue" and short_names and is_wide)
    if shape in ("queue", "stack"):
        _paint_pipe(canvas, contents, area, lies, short_names)
    elif shape == "heap":
        if not is_wide:
            heading, area = split_top(area, LINE_HEIGHT)
        canvas.write(heading, "smallest", colour="quiet", anchor="end")
        if not _paint_tree(canvas, contents, area):
            paint_chips(canvas, contents, area, is_upright=not lies)
    else:
        if not lies:  # or the hint would leave no room for an entry
            area = canvas.paragraph(area, getattr(contents.row, "hint", ""), colour="quiet")
        canvas.fill(area, "panel")
        paint_chips(canvas, contents, inset(area, PADDING))


def _paint_heading(canvas: Canvas, contents: Contents, area: Area) -> float:
    """Returns its width."""
    size = "" if contents.row.kind == "costs" else f"{contents.size:,}"
    title = BOLD.cut(contents.row.title, area.width - PLAIN.width(size) - GAP)
    canvas.write(area, title, BOLD)
    canvas.write(split_left(area, BOLD.width(title), GAP)[1], size, colour="quiet")
    return BOLD.width(title) + GAP + PLAIN.width(size)


def _paint_pipe(canvas: Canvas, contents: Contents, area: Area, lies: bool, is_short: bool) -> None:
    way_out, way_in, walls = FORMS[str(contents.row.shape), lies]
    if lies:
        area, under = split_top(area, CHIP_HEIGHT + 2 * PADDING)
        first = last = under._replace(height=LINE_HEIGHT)
    elif area.width >= WIDE:
        first, last = split_top(area, LINE_HEIGHT)[0], split_top(area, area.height - LINE_HEIGHT)[1]
        _, area = split_left(area, WORD_WIDTH, SPACE)
        area = area._replace(
            width=min(area.width - WORD_WIDTH * bool(way_in), WIDE if is_short else area.width)
        )
    else:
        first, area = split_top(area, LINE_HEIGHT)
        area, last = split_top(area, area.height - LINE_HEIGHT)
    canvas.write(first, way_out, colour="quiet")
    canvas.write(last, way_in, colour="quiet", anchor="end")
    canvas.fill(area, "panel")
    for wall in walls:
        canvas.draw(Line(tuple(corners(area)[corner] for corner in wall)), "side")
    paint_chips(canvas, contents, inset(area, PADDING), is_upright=not lies)


def _paint_tree(canvas: Canvas, contents: Contents, area: Area) -> bool:
    """The levels that have room, unless that is only one. Place i has children 2i+1 and 2i+2."""
    items = contents.front[:HEAP_SIZE]
    boxes: list[Box] = []
    for place, item in enumerate(items, 1):
        level = place.bit_length() - 1
        cell = area.width / 2**level
        _, rest = split_top(area, level * HEAP_LEVEL_HEIGHT)
        if cell < max(map(chip_width, items)) + GAP or rest.height < CHIP_HEIGHT + LINE_HEIGHT:
            break
        x = area.left + (place - 2**level + 0.5) * cell
        boxes.append(Box(x, rest.top + CHIP_HEIGHT / 2, chip_width(item), CHIP_HEIGHT))
    if len(boxes) < 2:
        return False
    for place, box in enumerate(boxes[1:]):
        canvas.draw(Line((boxes[place // 2].centre, box.centre)), "side")
    for item, box in zip(items, boxes, strict=False):
        paint_chip(canvas, item, box)
    if left_out := contents.size - len(boxes):
        canvas.draw(Box(boxes[0].x, boxes[-1].y + CHIP_HEIGHT), "note", f"{left_out:,} more")
    return True
