"""Paint the code, with the running lines lit."""

from crawllab.view.diagram import MIN_FONT
from crawllab.view.geometry import Area
from crawllab.view.scene import Code
from crawllab.view.stills.canvas import Canvas, inset, middle, split_top
from crawllab.view.stills.colours import LIT, PANEL
from crawllab.view.stills.fonts import MONO, Font

FONT = Font(MIN_FONT, family=MONO)
PADDING = 6
ROW_HEIGHT = 17
MAX_ROWS_FOR_A_LINE = 3
CONTINUED = "   "


def code_height(code: Code, width: float) -> float:
    """What all of it needs."""
    return ROW_HEIGHT * len(_rows(code, width - 2 * PADDING)) + 2 * PADDING


def paint_code(canvas: Canvas, code: Code, step: int, area: Area) -> None:
    """Of long code, only the lines round the running one are painted."""
    canvas.rectangle(area, PANEL)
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
            canvas.rectangle(row._replace(left=area.left, width=area.width), LIT)
        canvas.text(row.left, middle(row), text, FONT)


def _rows(code: Code, width: float) -> list[tuple[int, str]]:
    """Each with its line's number. Code that is too wide gets half its indents, and then wraps."""
    too_wide = any(FONT.width(line) > width for line in code.lines)
    rows = []
    for number, line in enumerate(code.lines, 1):
        text = line.lstrip()
        spaces = len(line) - len(text)
        indent = " " * (spaces // 2 if too_wide else spaces)
        if FONT.width(indent + text) <= width:
            rows.append((number, indent + text))
            continue
        indent = indent[: int(width / 2 / FONT.width(" "))]
        first, *rest = FONT.wrap(text, width - FONT.width(indent + CONTINUED), MAX_ROWS_FOR_A_LINE)
        rows.append((number, indent + first))
        rows += [(number, indent + CONTINUED + part) for part in rest]
    return rows
