"""Runs side by side. They keep in step by visit, as their lines of code need not match."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Self
from urllib.parse import urlsplit

from crawllab.runs import Run
from crawllab.trace import Trace, moved
from crawllab.view import Display, Scene, label, printable
from crawllab.view.captions import Captions
from crawllab.view.charts import chart, progress_chart
from crawllab.view.replay import Replay
from crawllab.view.scene import Code, RunScene
from crawllab.view.staging import Stage, replayed
from crawllab.view.summaries import count, result
from crawllab.view.timeline import Timeline, at


def compare(*runs: Run, titles: Sequence[str] | None = None) -> "Comparison":
    """Show two or three runs on one layout, with one set of controls."""
    if not 2 <= len(runs) <= 3 or not all(isinstance(run, Run) for run in runs):
        raise ValueError(
            "compare takes two or three runs, as in compare(cl.bfs(g), cl.dfs(g)). "
            "Call with_badges on the comparison, and not on its runs."
        )
    if titles is not None and len(titles) != len(runs):
        raise ValueError(f"There are {len(runs)} runs but {len(titles)} titles.")
    return Comparison([run.trace for run in runs], titles)


class Comparison(Display):
    def __init__(self, traces: list[Trace], titles: Sequence[str] | None) -> None:
        if len({_graph_or_site(trace) for trace in traces}) > 1:
            raise ValueError("These runs are on different graphs or sites: they share no layout.")
        self.traces = [_at_address_of(traces[0], trace) for trace in traces]
        self.titles = _told_apart([printable(title) for title in titles or map(_title, traces)])

    @property
    def first_difference(self) -> int | None:
        """The first visit, counting from 1, at which the runs are on different pages."""
        orders = [trace.order for trace in self.traces]
        for visit, nodes in enumerate(zip_longest(*orders), 1):
            if len(set(nodes)) > 1:
                return visit
        return None

    def scene(self, step: int | None = None) -> Scene:
        replays, captions = zip(*map(replayed, self.traces), strict=True)
        stage = Stage(replays)
        last_step = max(len(replay.visits) for replay in replays) + 1
        runs = [
            _in_step(stage.run(index, captions[index]), replays[index], title, last_step)
            for index, title in enumerate(self.titles)
        ]
        if stage.graph.maze:
            runs = list(map(_with_scores, runs, replays))
        if self.traces[0].real_total:
            curves = [dict(enumerate(replay.progress.values())) for replay in replays]
            picture = progress_chart(replays, curves)
        else:
            picture = chart(list(map(_frontier_sizes, replays)), "visits", "frontier size")
        source = printable(self.traces[0].source)
        title = f"Side by side on {source}" if source else "Side by side"
        return stage.scene(
            runs, step, title=title, chart=picture, first_difference=self.first_difference
        )

    def _without_code(self) -> Self:
        return self  # it shows none

    def __repr__(self) -> str:
        visit = self.first_difference
        names = " against ".join(self.titles)
        if visit is None:
            return f"{names}: the same order."
        orders = [trace.order for trace in self.traces]
        nodes = [label(order[visit - 1]) if visit <= len(order) else "none" for order in orders]
        return f"{names}: they first differ at visit {visit} ({' | '.join(nodes)})."


def _in_step(run: RunScene, replay: Replay, title: str, last_step: int) -> RunScene:
    """Only what a comparison shows of a run. A shorter run waits at its end."""
    steps = [0, *(visit.last_step for visit in run.visits)]
    steps += [replay.end] * (last_step + 1 - len(steps))
    by_line = [""] * (replay.end + 1)
    for step in steps:
        by_line[step] = run.captions.by_page.get(step, run.captions.by_line[step])
    return replace(
        run,
        title=title,
        steps=steps,
        result={replay.goal_step: result(replay.trace.whole)},
        captions=replace(run.captions, by_line=by_line, by_page={}),
        rows=[row for row in run.rows[:1] if row.shape],
        code=Code(),
        cards={},
        chart=None,
    )


def _with_scores(run: RunScene, replay: Replay) -> RunScene:
    """In a maze, a score takes the place of the sentence, and the cells show the frontier."""
    scores = [""] * replay.end + [f"{count(len(run.visits), 'visit')}\n{_outcome(replay.trace)}"]
    for step, (visits, size) in zip(run.steps, _frontier_sizes(replay).values(), strict=False):
        scores[step] = scores[step] or f"{count(visits, 'visit')}\n{size:,} waiting"
    return replace(run, rows=[], result={}, captions=Captions(scores, {}, "", {}))


def _outcome(trace: Trace) -> str:
    arrival = trace.goal_entry
    if arrival and trace.path:
        return f"Path: {count(arrival.depth, 'step')}, cost {arrival.cost:,.10g}"
    if arrival:
        return "Goal reached, but by no path"
    if trace.stop != "finished":
        return "Stopped early"
    return "Finished" if trace.goal is None or trace.kind == "watched" else "No path to the goal"


def _frontier_sizes(replay: Replay) -> Timeline:
    """At the start and after each visit: the number of visits, and of entries that wait."""
    sizes = [at(replay.frontier_sizes, 0, 0), *(visit.waiting for visit in replay.visits)]
    points = {visits: (visits, size) for visits, size in enumerate(sizes)}
    if replay.frontier_size != sizes[-1]:  # after its last visit, it dropped what still waited
        points[len(sizes)] = len(replay.visits), replay.frontier_size
    return points


def _graph_or_site(trace: Trace) -> object:
    """Something that is equal for runs that can share a layout."""
    if trace.drawing:
        return frozenset((node, frozenset(links)) for node, links in trace.drawing.links.items())
    return trace.source.partition("/")[0]


def _at_address_of(first: Trace, trace: Trace) -> Trace:
    """A practice site has another address each time that it is served."""
    return moved(trace, _origin(trace), _origin(first)) if trace.real_total else trace


def _origin(trace: Trace) -> str:
    url = urlsplit(str(trace.start))
    return f"{url.scheme}://{url.netloc}/"


def _title(trace: Trace) -> str:
    method = trace.method.rstrip(",")
    if trace.heap_key:
        method += f" by {trace.heap_key}"
    return method if trace.has_visited_set else f"{method}, no visited set"


def _told_apart(titles: list[str]) -> list[str]:
    """Equal titles get their run's place in the call."""
    return [
        f"{title} (run {place})" if titles.count(title) > 1 else title
        for place, title in enumerate(titles, 1)
    ]
