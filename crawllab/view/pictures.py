"""Stills, handouts and animations, all from the scene that the player shows."""

import io
import logging
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image
from tqdm import tqdm

from crawllab.view.drawn_graph import TooBig
from crawllab.view.scene import Scene
from crawllab.view.stills.canvas import DPI
from crawllab.view.stills.colours import with_few_colours
from crawllab.view.stills.figure import WIDTH, figure

MAX_PICTURES = 500
STILL_WIDTH = 1920  # pixels
GIF_WIDTH = 1272
MAX_STEPS_BY_LINE = 40  # a longer run is animated page by page
MAX_SLOW_PICTURES = 50
SLOW_PAUSE_MS = 1000
FAST_PAUSE_MS = 300
FINAL_PAUSE_MS = 3000
STYLE = {
    "pdf.fonttype": 42,  # text that can be searched
    "text.hinting": "no_hinting",  # text is as wide as it was measured, at any size
}


def png(scene: Scene) -> bytes:
    buffer = io.BytesIO()
    with plain_style():
        image(figure(scene, scene.still_step), WIDTH).save(buffer, "png")
    return buffer.getvalue()


def save_still(scene: Scene, path: Path) -> None:
    with plain_style():
        figure(scene, scene.still_step).savefig(path, dpi=DPI * STILL_WIDTH / WIDTH)


def save_handout(scene: Scene, path: Path) -> None:
    """A PDF with a page for each visit."""
    if scene.chart:
        steps = list(range(1, scene.last_step))
    else:
        steps = [visit.last_step for visit in scene.runs[0].visits] or [scene.last_step]
    save_pages(_figures(scene, steps, by_page=True), path)


def save_pages(pages: Iterable[Figure], path: Path) -> None:
    with plain_style(), PdfPages(path) as pdf:
        for page in pages:
            pdf.savefig(page)


def save_gif(scene: Scene, path: Path) -> None:
    """Line by line if the run is short, and otherwise page by page."""
    by_page = scene.last_step > MAX_STEPS_BY_LINE
    steps = scene.page_steps if by_page else list(range(scene.last_step + 1))
    with plain_style():
        first, *rest = [image(each, GIF_WIDTH) for each in _figures(scene, steps, by_page)]
    pause = SLOW_PAUSE_MS if len(rest) < MAX_SLOW_PICTURES else FAST_PAUSE_MS
    pauses = [pause] * len(rest) + [FINAL_PAUSE_MS]
    first.save(path, save_all=True, append_images=rest, duration=pauses, loop=0)


def _figures(scene: Scene, steps: Sequence[int], by_page: bool) -> Iterator[Figure]:
    if len(steps) > MAX_PICTURES:
        raise TooBig(
            f"That would take {len(steps):,} pictures, and the limit is {MAX_PICTURES}. Save it as "
            ".html, pick one picture with step=, or run it with a smaller max_pages."
        )
    for step in tqdm(steps, unit="picture", delay=1):
        yield figure(scene, step, by_page, closing=step == steps[-1])


def image(picture: Figure, width: int) -> Image.Image:
    picture.set_dpi(DPI * width / WIDTH)
    pixels, size = FigureCanvasAgg(picture).print_to_buffer()
    return with_few_colours(Image.frombuffer("RGBA", size, pixels))


@contextmanager
def plain_style() -> Iterator[None]:
    """Keep the user's own matplotlib settings out, and its complaints about fonts quiet."""
    font_log = logging.getLogger("matplotlib.font_manager")
    level = font_log.level
    font_log.setLevel(logging.ERROR)  # many fallback fonts have no bold
    try:
        with style.context(["default", STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            yield
    finally:
        font_log.setLevel(level)
