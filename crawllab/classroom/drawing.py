"""A graph, a maze or a site alone, with no run in it."""

from dataclasses import replace
from typing import Any

from crawllab.runs import bfs
from crawllab.trace import Trace
from crawllab.view import Display, Scene, printable
from crawllab.view.captions import Captions
from crawllab.view.drawn_graph import link_count
from crawllab.view.folding import fold
from crawllab.view.replay import Replay
from crawllab.view.scene import RunScene
from crawllab.view.staging import Stage
from crawllab.view.summaries import count
from crawllab.view.words import say


def draw(where: Any, start: Any = None, *, max_pages: int | None = None) -> "Sketch":
    """Draw anything that `cl.bfs` takes. A site or a function is read up to `max_pages` (100)."""
    return Sketch(bfs(where, start, max_pages=max_pages).trace)


def bare_stage(trace: Trace, node_look: str, link_look: str) -> Stage:
    """The search only finds the nodes. It is never replayed, so nothing that it did shows."""
    if not (trace.drawing and trace.drawing.maze):
        trace = replace(trace, goal=None)
    replay = Replay(fold(trace), node_look, link_look)
    return Stage([replay], trace.drawing)


class Sketch(Display):
    endings = (".html", ".png", ".svg", ".pdf")

    def __init__(self, trace: Trace) -> None:
        self.trace = trace.without_code()

    def scene(self, step: int | None = None) -> Scene:
        stage = bare_stage(self.trace, "plain", "link")
        run = RunScene(
            title=repr(self), picture=stage.picture(0), captions=Captions([""], {}, "", {})
        )
        return stage.scene([run], 0, badge_menu={})

    def __repr__(self) -> str:
        name = printable(self.trace.source) or "A graph"
        drawing = self.trace.drawing
        if drawing is None:
            more = "" if self.trace.stop == "finished" else "the first "
            return f"{name}: {more}{count(len(self.trace.pages), say('page'))}"
        if drawing.maze:
            return f"{name}: {drawing.maze.rows} rows of {drawing.maze.columns} cells"
        is_web = not (drawing.undirected or drawing.weights)
        node, link = (say("page"), say("link")) if is_web else ("node", "edge")
        sizes = f"{name}: {count(len(drawing.links), node)}, {count(link_count(drawing), link)}"
        if self.trace.weight_problem:
            return f"{sizes}. No weights are shown, as some are negative or unclear"
        return sizes
