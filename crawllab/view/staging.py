"""From traces to a scene: replay them, lay out what they met, and describe each."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from crawllab.garbage import collector_paused
from crawllab.pages import Node
from crawllab.trace import Drawing, Trace
from crawllab.view import summaries
from crawllab.view.badges import BADGES, VISIT, most_telling, shared_badges
from crawllab.view.captions import Captions, play
from crawllab.view.cards import build_cards, build_tally
from crawllab.view.charts import progress_chart
from crawllab.view.drawn_graph import DrawnGraph, check_size
from crawllab.view.folding import fold
from crawllab.view.graph_picture import GraphPicture
from crawllab.view.labels import long_name, printable, without_origins
from crawllab.view.legend import build_legend
from crawllab.view.marks import Picture
from crawllab.view.mazes import describe_maze
from crawllab.view.replay import Replay
from crawllab.view.rooms import code_width, has_short_names
from crawllab.view.rows import ChipRow, build_rows
from crawllab.view.scene import Code, RunScene, Scene
from crawllab.view.words import in_code, say

MAX_STEPS = 400_000
TAB_SIZE = 4


@collector_paused()
def build_scene(trace: Trace, step: int | None = None) -> Scene:
    """One run alone. Without `step`, the player opens at its start and a still shows its end."""
    replay, captions = replayed(trace)
    if step is None and trace.kind == "watched" and trace.stop == "error":
        step = -1  # or the student would not see that their code crashed
    stage = Stage([replay])
    is_endless = trace.kind == "watched" and not trace.drawing and not replay.trace.is_site
    return stage.scene([stage.run(0, captions)], step, found_only=is_endless)


def replayed(trace: Trace) -> tuple[Replay, Captions]:
    folded = fold(trace)
    check_size(len(folded.events), MAX_STEPS, "steps")
    return play(folded)


class Stage:
    """The layout that some runs share."""

    def __init__(self, replays: Sequence[Replay], drawing: Drawing | None = None) -> None:
        from crawllab.view.graph_layout import build_diagram  # NumPy is slow to import

        self.graph = DrawnGraph(replays, drawing)
        self.badges = shared_badges(self.graph)
        self.diagram = build_diagram(self.graph, self.badges)

    def picture(self, index: int, questions: Container[int] = ()) -> Picture:
        graph, replay = self.graph, self.graph.replays[index]
        if graph.maze:
            return describe_maze(replay, graph, self.diagram, graph.maze)
        return GraphPicture(replay, graph, self.diagram).describe(self.badges[index], questions)

    def run(self, index: int, captions: Captions, questions: Container[int] = ()) -> RunScene:
        """At the steps of a quiz's `questions`, nothing gives the next visit away."""
        graph, replay = self.graph, self.graph.replays[index]
        cards = build_cards(replay)
        reasons = {node: why for node, why in replay.reasons.items() if why and graph.has(node)}
        return RunScene(
            title=summaries.title(replay.trace),
            picture=self.picture(index, questions),
            captions=captions,
            is_watched=replay.trace.kind == "watched",
            visits=replay.visits,
            badges={} if graph.maze else self.badges[index],
            reasons={graph.drawn[node]: without_origins(why) for node, why in reasons.items()},
            rows=build_rows(replay, graph),
            code=code_of(replay.trace),
            cards=cards,
            tally=build_tally(replay),
            chart=progress_chart([replay], [replay.progress]) if cards and not questions else None,
        )

    def scene(self, runs: Sequence[RunScene], step: int | None, **others: Any) -> Scene:
        """`others` are fields of the scene."""
        graph, first = self.graph, runs[0]
        last = len(first.steps or first.captions.by_line) - 1
        if step is not None and not -last - 1 <= step <= last:
            raise ValueError(f"There is no step {step}: they go from 0 to {last}.")
        menu = {kind: BADGES[kind] for kind in self.badges[0]}
        if not self.diagram.badge_places:
            menu[VISIT] = "visit order"  # only the shades show it, and a node's tip
        rows = [row for run in runs for row in run.rows if isinstance(row, ChipRow)]
        is_stale = any(
            each.stale and each.stale < each.removed for row in rows for each in row.chips
        )
        costs = graph.maze.costs if graph.maze else {}
        is_named = graph.is_whole and self.diagram.style == "named"
        scene = Scene(
            title=first.title,
            diagram=self.diagram,
            names=[
                f"{node}, cost {costs[node]}" if node in costs else long_name(node)  # type: ignore[index]
                for node in graph.number
            ],
            neighbours=list(map(self._neighbours, graph.nodes)) if is_named else [],
            runs=runs,
            legend=build_legend([run.picture for run in runs], self.diagram, list(menu), is_stale),
            last_step=last,
            page_steps=sorted({0, *(range(last) if first.steps else first.captions.by_page), last}),
            opening_step=0 if step is None else step % (last + 1),
            still_step=last if step is None else step % (last + 1),
            badge_menu=menu,
            badges=most_telling(graph, list(menu)),
            short_names=all(map(has_short_names, graph.traces)),
        )
        return replace(scene, **others)

    def _neighbours(self, node: Node) -> str:
        names = []
        for link in filter(self.graph.has, self.graph.neighbours[node]):
            weight = self.diagram.weights.get(self.graph.link((node, link)))
            names.append(f"{long_name(link)} ({weight})" if weight else long_name(link))
        return f"{say('links to')} {', '.join(names)}" if names else say("no links")


def code_of(trace: Trace) -> Code:
    is_watched = trace.kind == "watched"
    text = trace.code if is_watched else in_code(trace.code)
    lines = [printable(line) for line in text.expandtabs(TAB_SIZE).splitlines()]
    running = [(*event.before, event.line) for event in trace.events]
    # A student's function stays on its last line, which may be the one that raised an error.
    at_the_end = running[-1] if is_watched and running else trace.last_lines
    return Code(lines, [*running, at_the_end], code_width(trace))
