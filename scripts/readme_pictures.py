"""Make the README's pictures: the maps of six traps, the player, and a GIF that crawllab saves."""

import io
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import networkx as nx
from PIL import Image
from playwright.sync_api import sync_playwright

import crawllab as cl
from crawllab.view import pictures
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.geometry import Area, Box, Size
from crawllab.view.graph_picture import GraphPicture
from crawllab.view.site_map import build_site_map
from crawllab.view.staging import replayed
from crawllab.view.stills.canvas import LINE_HEIGHT, Canvas, split_top
from crawllab.view.stills.figure import WIDTH
from crawllab.view.stills.fonts import Font

DOCS = Path(__file__).parents[1] / "docs"
TRAPS = {
    "pagination": "Endless pagination",
    "calendar": "A calendar",
    "sessions": "Session IDs",
    "facets": "A shop's filters",
    "soft-404": "Soft 404s",
    "tarpit": "A tarpit",
}
MAX_PAGES = 70
COLUMNS = 3
MAP = Size(268, 200)
HEADING_HEIGHT = 24
CELL = Size(WIDTH / COLUMNS, HEADING_HEIGHT + LINE_HEIGHT + MAP.height + 6)
KEY = {
    "visited": "real page",
    "waiting": "in the queue",
    "wasted": "nothing new",
    "session": "copy",
    "soft 404": "error page",
    "tarpit": "made-up text",
}
KEY_HEIGHT = 28
KEY_SPACING = 130
SWATCH = 13
SHARPNESS = 2  # image pixels for each pixel of the page


def paint_trap(canvas: Canvas, name: str, cell: Area) -> None:
    """The end of a breadth-first crawl, on a map that is laid out for this small room."""
    replay, _ = replayed(cl.bfs(cl.site(name), max_pages=MAX_PAGES).trace)
    graph = DrawnGraph([replay])
    diagram = build_site_map(graph, MAP)
    heading, rest = split_top(cell, HEADING_HEIGHT)
    canvas.write(heading, TRAPS[name], Font(15, bold=True), anchor="middle")
    subheading, rest = split_top(rest, LINE_HEIGHT - 6, gap=6)
    trap = max(diagram.groups, key=lambda group: len(group.members))
    canvas.write(subheading, trap.text, colour="quiet", anchor="middle")

    # Labels would crowd so small a map, so it keeps only the first, which marks the start.
    diagram = replace(diagram, groups=diagram.groups[:1])
    picture = GraphPicture(replay, graph, diagram).describe({})
    canvas.picture(picture, rest._replace(height=MAP.height), replay.end)


def paint_key(canvas: Canvas, y: float) -> None:
    x = (WIDTH - KEY_SPACING * len(KEY)) / 2 + SWATCH
    for state, meaning in KEY.items():
        canvas.draw(Box(x, y, SWATCH, SWATCH), state)
        canvas.draw(Box(x + SWATCH, y), "left", meaning)
        x += KEY_SPACING


def save_traps(path: Path) -> None:
    maps_height = CELL.height * len(TRAPS) / COLUMNS
    with pictures.plain_style():
        canvas = Canvas(WIDTH, maps_height + KEY_HEIGHT)
        for index, name in enumerate(TRAPS):
            row, column = divmod(index, COLUMNS)
            paint_trap(canvas, name, Area(column * CELL.width, row * CELL.height, *CELL))
        paint_key(canvas, maps_height + KEY_HEIGHT / 2)
        pictures.image(canvas.figure, WIDTH * SHARPNESS).save(path, optimize=True)


def save_player(path: Path) -> None:
    """As Chromium shows it."""
    run = cl.dfs("shop")
    steps = run.scene().page_steps
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "player.html")
        run.save(file, step=steps[len(steps) // 2])
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 620}, device_scale_factor=1.5)
        page.goto(file.as_uri())
        screenshot = Image.open(io.BytesIO(page.screenshot()))
    screenshot.convert("RGB").quantize().save(path, optimize=True)


def save_comparison(path: Path) -> None:
    grid = nx.grid_2d_graph(5, 5)
    cl.compare(cl.bfs(grid), cl.dfs(grid)).save(path)


if __name__ == "__main__":
    save_traps(DOCS / "traps.png")
    save_player(DOCS / "player.png")
    save_comparison(DOCS / "compare.gif")
