"""A graph, a maze or a site alone, with no run in it."""

from dataclasses import replace
from typing import Any, Self

from crawllab.runs import bfs
from crawllab.trace import Trace
from crawllab.view import Display, Scene, printable
from crawllab.view.captions import Captions
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.folding import fold
from crawllab.view.graph_layout import build_diagram
from crawllab.view.scene import Code, build_run_scene
from crawllab.view.summaries import count
from crawllab.view.timeline import Change
from crawllab.view.words import say


def draw(where: Any, start: Any = None, *, max_pages: int | None = None) -> "Picture":
    """Draw anything that `cl.bfs` takes. A site or a function is read up to `max_pages` (100)."""
    return Picture(bfs(where, start, max_pages=max_pages).trace)


class Picture(Display):
    endings = (".html", ".png", ".svg", ".pdf")

    def __init__(self, trace: Trace) -> None:
        self.trace = trace.without_code()

    def scene(self, step: int | None = None) -> Scene:
        """The search only finds the nodes. All that it did is taken out of the picture."""
        trace = fold(replace(self.trace, goal=self.trace.goal if self._is_maze else None))
        if trace.drawing:
            trace = fold(replace(trace.whole, events=trace.whole.events[:1], waiting=(), pages={}))
        graph = DrawnGraph([trace], hides_order=not self._is_maze)
        diagram = build_diagram(graph)
        run = build_run_scene(trace, graph, diagram)
        frames = replace(
            run.frames,
            current_node=[None],
            states=[[] for _ in diagram.nodes],
            badges=[[] for _ in diagram.nodes],
            other_badges={},
            group_texts=[[Change(0, group.text)] for group in diagram.groups],
            link_states=[[Change(0, "plain")] for _ in diagram.links],
            initial_state="plain",
            states_used=[],
            tally=[],
            real_total=0,
        )
        captions = Captions([""], {}, "", {})
        run = replace(run, frames=frames, captions=captions, code=Code([], [()], 0))
        run = replace(run, visits=[], rows=[], cards=[], progress=None)
        return Scene(
            title=repr(self), diagram=diagram, runs=[run], opening_step=0, still_step=0, last_step=0
        )

    @property
    def _is_maze(self) -> bool:
        return bool(self.trace.drawing and self.trace.drawing.maze)

    def _without_code(self) -> Self:
        return self

    def __repr__(self) -> str:
        name = printable(self.trace.source) or "A graph"
        drawing = self.trace.drawing
        if drawing is None:
            more = "" if self.trace.stop == "finished" else "the first "
            return f"{name}: {more}{count(len(self.trace.pages), say('page'))}"
        if drawing.maze:
            return f"{name}: {drawing.maze.rows} rows of {drawing.maze.columns} cells"
        links = [(node, link) for node, links in drawing.links.items() for link in links]
        size = len(set(map(frozenset, links))) if drawing.undirected else len(links)
        is_web = not (drawing.undirected or drawing.weights)
        node, link = (say("page"), say("link")) if is_web else ("node", "edge")
        return f"{name}: {count(len(drawing.links), node)}, {count(size, link)}"
