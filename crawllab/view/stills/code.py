"""Paint the code, with the running lines lit."""

from crawllab.view.geometry import Area
from crawllab.view.marks import MIN_FONT
from crawllab.view.scene import Code
from crawllab.view.stills.canvas import Canvas, inset, split_top
from crawllab.view.stills.fonts import MONO, Font

FONT = Font(MIN_FONT, family=MONO)
PADDING = 6
ROW_HEIGHT = 17
MAX_INDENT = 16
CONTINUED = "   "


def code_height(code: Code, width: float) -> float:
    """What all of it needs."""
    return ROW_HEIGHT * len(_rows(code, width - 2 * PADDING)) + 2 * PADDING


def paint_code(canvas: Canvas, code: Code, step: int, area: Area) -> None:
    """Of long code, only the lines round the running one are painted."""
    canvas.fill(area, "panel")
    inside = inset(area, PADDING)
    rows = _rows(code, inside.width)
    fitting = int(inside.height // ROW_HEIGHT)
    running = code.running[step]
    running_row = next(
        (index for index, (number, _) in enumerate(rows) if number in running[-1:]), 0
    )
    first = max(0, min(running_row - fitting // 2, len(rows) - fitting))
    for number, text in rows[first : first + fitting]:
        row, inside = split_top(inside, ROW_HEIGHT)
        if number in running:
            canvas.fill(row._replace(left=area.left, width=area.width), "lit")
        canvas.write(row, text, FONT)


def _rows(code: Code, width: float) -> list[tuple[int, str]]:
    """Each with its line's number. Indents have half their width, and a long line wraps."""
    rows = []
    for number, line in enumerate(code.lines, 1):
        text = line.lstrip()
        indent = " " * min((len(line) - len(text)) // 2, MAX_INDENT)
        first, *rest = FONT.wrap(text, width - FONT.width(indent), 2) or [""]
        rows.append((number, indent + first))
        if rest:
            more = text[len(first) :].lstrip()
            room = width - FONT.width(indent + CONTINUED)
            rows += [(number, indent + CONTINUED + part) for part in FONT.wrap(more, room, 2)]
    return rows
