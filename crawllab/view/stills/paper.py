"""Pages of A4 that are filled from the top, in black on white. Lengths are points."""

from collections.abc import Sequence

from crawllab.view.geometry import Area, Line
from crawllab.view.stills.canvas import Canvas, corners, inset, split_left, split_top
from crawllab.view.stills.fonts import MONO, Font

A4 = Area(0, 0, 595, 842)
MARGIN = 42
BLACK = "black"
BODY = Font(11)
CODE = Font(9, family=MONO)
LABEL = Font(11, bold=True)
HEADING = Font(15, bold=True)
LINE_SPACING = 1.45
GAP = 10
COLUMN_GAP = 20
BOX_SIZE = 32


class Paper:
    """Whatever does not fit on a page goes on to a new one."""

    def __init__(self) -> None:
        self.pages: list[Canvas] = []
        self.room = inset(A4, MARGIN)
        self.part = ""  # such as "Question 2"

    @property
    def canvas(self) -> Canvas:
        return self.pages[-1]

    def begin(self, part: str) -> None:
        self.part = part
        self.pages.append(Canvas(A4.width, A4.height))
        self.room = inset(A4, MARGIN)

    def take(self, height: float) -> Area:
        if height > self.room.height:
            self.begin(self.part)
            self.write(f"{self.part}, continued", LABEL)
        strip, self.room = split_top(self.room, height)
        return strip

    def gap(self) -> None:
        _, self.room = split_top(self.room, GAP)

    def write(self, text: str, font: Font = BODY) -> None:
        for line in font.wrap(text, self.room.width, max_lines=len(text)):
            row = self.take(font.size * LINE_SPACING)
            self.canvas.write(row, line, font, BLACK)

    def columns(self, title: str, items: Sequence[str]) -> None:
        """Short items stand side by side, and are read row by row."""
        self.gap()
        self.write(title, LABEL)
        width = max(map(BODY.width, items)) + COLUMN_GAP
        row = self.room._replace(width=0)
        for item in items:
            if width > self.room.width:
                self.write(item)
                continue
            if row.width < width:
                row = self.take(BODY.size * LINE_SPACING)
            cell, row = split_left(row, width)
            self.canvas.write(cell, item, BODY, BLACK)

    def blank(self, label: str) -> None:
        """A line to write on."""
        row = self.take(BOX_SIZE)
        self.canvas.write(row, label, BODY, BLACK)
        _, line = split_left(inset(row, GAP), BODY.width(label))
        self.canvas.draw(Line(corners(line)[1:3]), "printed link")

    def boxes(self, count: int, longest: str) -> None:
        """Empty boxes, each wide enough for the `longest` answer."""
        width = min(max(BOX_SIZE, HEADING.width(longest) + GAP), self.room.width)
        row = self.room._replace(width=0)
        for _ in range(count):
            if row.width < width:
                self.gap()
                row = self.take(BOX_SIZE)
            box, row = split_left(row, width)
            self.canvas.draw(Line(corners(box) * 2), "printed link")
