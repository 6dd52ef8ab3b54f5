"""Depth-first search, on a graph, on a page's tags and on a grid."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any

import networkx as nx
from bs4 import BeautifulSoup

from crawllab.exercises.by_hand import by_hand
from crawllab.exercises.claims import break_claim
from crawllab.exercises.mistakes import OVERFLOW, WRONG_END, Mistake
from crawllab.exercises.sample_graphs import (
    Graph,
    depths,
    parse,
    random_graph,
    start_of,
    to_networkx,
)
from crawllab.exercises.trial import Case, Exercise, Trial, brief
from crawllab.runs import dfs

LAST_FIRST = Mistake("Last child first", "A stack hands things back in reverse.")
DIAGONALS = Mistake("Corners taken to touch", "Land joins up, down, left and right only.")

_TRACED_GRAPH = parse("A:CD B:A C:BE D:F E:D F:B")
_DEEP_NESTING = 4000  # more calls within calls than an answer may make
# A space separates the rows.
_GRIDS = ["#", ".", "##", "#.#", "# . #", "#. .#", ".# ##", "#.# ###", "### #.# ###"]


def _finish_times() -> dict[Any, int | None]:
    times = dfs(_TRACED_GRAPH).times
    return {page: finish for page, (_discovery, finish) in times.items()}


def _why_not_a_counterexample(graph: nx.DiGraph[str]) -> str | None:
    if not nx.has_path(graph, "B", "C"):
        return "No path leads from B to C."
    tree = nx.dfs_tree(graph, "A")
    order = list(tree)
    if "B" not in order or "C" not in order:
        return "The search from A must reach both B and C."
    if order.index("C") < order.index("B"):
        return "C is discovered before B. The claim is about graphs in which B comes first."
    if "C" in nx.descendants(tree, "B"):
        return "C is discovered before B finishes, as the claim says."
    return None


def _outline(trial: Trial) -> None:
    def outline_of(markup: str) -> Any:
        return trial.answer(BeautifulSoup(markup, "html.parser").contents[0])

    def compare(cases: list[Case]) -> None:
        trial.compare(cases, outline_of, tidy=lambda pairs: list(map(tuple, pairs)))

    trees = [parse("A:BC B:D")] + [random_graph(trial.rng, 9, 0) for _ in range(6)]
    compare([_outline_case(tree, trial.name) for tree in trees])
    equal_siblings = Case(("<p><b></b><b></b></p>",), [(0, "p"), (1, "b"), (1, "b")])
    compare([equal_siblings])
    deep = Case(
        args=("<i>" * _DEEP_NESTING,),
        want=[(depth, "i") for depth in range(_DEEP_NESTING)],
        wrong={OVERFLOW: RecursionError},
        shown=f"On {_DEEP_NESTING:,} nested tags, {trial.name}",
    )
    compare([deep])


def _outline_case(tree: Graph, name: str) -> Case:
    root = start_of(tree)
    depth = depths(tree)  # in breadth-first order
    mirrored = {node: links[::-1] for node, links in tree.items()}

    def outline(order: Iterable[str]) -> list[tuple[int, str]]:
        return [(depth[node], node.lower()) for node in order]

    markup = _markup(tree, root)
    want = outline(nx.dfs_preorder_nodes(to_networkx(tree), root))
    wrong = {
        LAST_FIRST: outline(nx.dfs_preorder_nodes(to_networkx(mirrored), root)),
        WRONG_END: outline(depth),
    }
    return Case((markup,), want, wrong, f"On {markup}, {name}")


def _markup(tree: Graph, node: str) -> str:
    children = "".join(_markup(tree, child) for child in tree[node])
    return f"<{node.lower()}>text{children}</{node.lower()}>"


def _count_islands(trial: Trial) -> None:
    grids = [text.split() for text in _GRIDS] + [_random_grid(trial.rng) for _ in range(20)]
    trial.compare(_islands_case(grid, trial.name) for grid in grids)


def _random_grid(rng: random.Random) -> list[str]:
    width = rng.randint(3, 8)
    height = rng.randint(3, 8)
    return ["".join(rng.choices("#.", k=width)) for _ in range(height)]


def _islands_case(grid: list[str], name: str) -> Case:
    cells = nx.grid_2d_graph(len(grid), len(grid[0]))
    land = [(row, column) for row, column in cells if grid[row][column] == "#"]
    want = nx.number_connected_components(cells.subgraph(land))
    for row, column in land:
        cells.add_edge((row, column), (row + 1, column - 1))
        cells.add_edge((row, column), (row + 1, column + 1))
    with_diagonals = nx.number_connected_components(cells.subgraph(land))
    shown = f'{name}({brief(grid)}), where "#" is land and "." is water,'
    return Case((grid,), want, {DIAGONALS: with_diagonals}, shown)


EXERCISES = [
    by_hand("finish_times", _finish_times),
    break_claim(
        "not_a_descendant",
        _why_not_a_counterexample,
        max_nodes=5,
        needs=["A", "B", "C"],
        picture=lambda graph: dfs(graph, "A"),
    ),
    Exercise("outline", "tag", _outline),
    Exercise("count_islands", "grid", _count_islands),
]
