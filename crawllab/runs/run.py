"""A `Run` is a trace that can show and save itself.

What a run learns never renames a node: a link is refused as "a copy of X", and `kept` is settled at
the end.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import networkx as nx

from crawllab.pages import Node, Page, Refusal
from crawllab.runs.cycle_recorder import CycleRecorder
from crawllab.runs.recorder import record
from crawllab.runs.sources import SavedSource
from crawllab.trace import Budget, Score, Stop, Trace, from_json, to_json
from crawllab.trace.cycles import cycles
from crawllab.trace.depth_first import DepthFirst, EdgeKind
from crawllab.view import Display, Scene, build_scene, discovered, save_csv, save_graphml, summary


class Run(Display):
    """One traversal, recorded. As a cell's last line, it is the player."""

    endings = (*Display.endings, ".json", ".graphml", ".csv")

    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    @property
    def order(self) -> list[Any]:
        """The nodes, as they were visited."""
        return self.trace.order

    @property
    def kept(self) -> list[Any]:
        """The order less failures, redirects, duplicates and files that are not HTML."""
        return self.trace.kept

    @property
    def reached(self) -> bool:
        """Whether it had a goal, and came to it."""
        return self.trace.reached

    @property
    def path(self) -> list[Any] | None:
        """The nodes from the start to the goal, or None if it found no such path."""
        return self.trace.path

    # These are kept, as a loop that reads `run.parent[node]` must not go through the run each time.

    @cached_property
    def parent(self) -> dict[Any, Any]:
        """For each visited node, the node from which it was reached; None for a start."""
        return self.trace.parent

    @cached_property
    def depth(self) -> dict[Any, int]:
        """For each visited node, how many links the run followed from its start."""
        return self.trace.depth

    @cached_property
    def cost(self) -> dict[Any, float]:
        """For each visited node, the sum of the weights of those links."""
        if self.trace.weight_problem:
            raise ValueError(self.trace.weight_problem)
        return self.trace.cost

    @cached_property
    def times(self) -> dict[Any, tuple[int, int | None]]:
        """Depth-first: when each node was discovered, and when it was finished, if it was."""
        return DepthFirst(self.trace).times()

    @cached_property
    def edge_kinds(self) -> dict[tuple[Any, Any], EdgeKind]:
        """Depth-first: "tree", "back", "forward" or "cross", for each link among visited nodes."""
        return {edge: known.kind for edge, known in DepthFirst(self.trace).edge_kinds.items()}

    @property
    def cycles(self) -> Sequence[list[Any]]:
        """Cycles among the visited nodes: a list of nodes for each back edge of a search."""
        trace = self.trace
        if trace.kind != "cycles":
            source = SavedSource(trace, None)
            trace = record(CycleRecorder(source, Budget(None), source.known_nodes()))
        return cycles(trace)

    @property
    def refused(self) -> dict[Any, Refusal]:
        """The nodes that were turned away or parked, each with the reason."""
        return self.trace.refused

    @property
    def orphans(self) -> list[Any]:
        """The pages that the sitemap lists and no link leads to."""
        return self.trace.orphans

    @property
    def pages(self) -> Mapping[Node, Page]:
        """What each fetch gave: links and, on a site, status, title and text."""
        return self.trace.pages

    @property
    def graph(self) -> nx.DiGraph[Any]:
        """What was discovered. Each node says whether it was `fetched`."""
        return discovered(self.trace)

    @property
    def stop(self) -> Stop:
        """Why it ended: "finished", "budget", "parked", "interrupted" or "error"."""
        return self.trace.stop

    @property
    def message(self) -> str:
        """More on why it ended, when there is more to say."""
        return self.trace.message

    @property
    def requests(self) -> int:
        """How much of the budget it spent."""
        return self.trace.requests

    @property
    def score(self) -> Score | None:
        """On a practice site: real pages kept, real pages lost and requests wasted."""
        return self.trace.score

    def scene(self, step: int | None = None) -> Scene:
        return build_scene(self.trace, step)

    def _write(self, path: Path, ending: str, step: int | None) -> None:
        if ending == ".json":
            path.write_text(to_json(self.trace), encoding="utf-8")
        elif ending == ".graphml":
            save_graphml(self.trace, path)
        elif ending == ".csv":
            save_csv(self.trace, path)
        else:
            super()._write(path, ending, step)

    def __repr__(self) -> str:
        return summary(self.trace)


def load(path: str | os.PathLike[str]) -> Run:
    """Open a run that was saved as .json."""
    try:
        return Run(from_json(Path(path).expanduser().read_bytes()))
    except ValueError as error:
        raise ValueError(f"Cannot open {path}: {error}.") from None
