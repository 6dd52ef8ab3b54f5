"""The course's searches: the graphs that each is tried on, and the test of each kind of result."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx

from crawllab.exercises import course_plans, properties, sample_graphs, suspects
from crawllab.exercises.diagnoses import diagnose
from crawllab.exercises.lessons import wrong_dijkstras
from crawllab.exercises.properties import Fault, Property
from crawllab.exercises.results import Kind
from crawllab.exercises.sample_graphs import JOINS, Graph, parse_all, random_graph
from crawllab.exercises.searches import LookAlike, Search
from crawllab.exercises.traversal_checker import search_exercise

_WITH_UNREACHABLE_GOAL = 30  # graphs
_APART = parse_all("A B:C C:B", "A:B C:D D:E E:C", "A:B C:B", "A B:A C:AB")
_ROADS: list[Graph] = [
    {"A": {"B": 6}, "B": {"C": 8}, "C": {}},
    {"A": {"C": 5, "B": 1}, "B": {"C": 2}, "C": {}},
    {"A": {"B": 3, "C": 4}, "B": {"C": 2}, "C": {}},
    {"A": {"B": 2}, "B": {"A": 1, "C": 4}, "C": {}},
    {"A": {"B": 1, "C": 1}, "B": {"D": 2}, "C": {"D": 2}, "D": {}},
    {"A": {"B": 4, "C": 6}, "B": {"D": 4}, "C": {"D": 1}, "D": {"E": 2}, "E": {}},
    {"A": {"B": 1.5, "C": 1.75}, "B": {"C": 0.125}, "C": {}},
    {"A": {"B": 1, "C": 3}, "B": {"C": 1}, "C": {"D": 5}, "D": {"E": 1}, "E": {}},  # a stale entry
    {"A": {"B": 0}, "B": {"C": 2}, "C": {}},
    {"A": {"B": 70}, "B": {"C": 60}, "C": {}},
]
_ROADS_APART: list[Graph] = [
    {"A": {"B": 6}, "B": {}, "C": {}},
    {"A": {"B": 6}, "B": {"A": 2}, "C": {"B": 3, "D": 4}, "D": {}},
    {"A": {"D": 6}, "B": {"C": 2}, "C": {"A": 1}, "D": {}},
    {"A": {}, "B": {"A": 1}},
]
_WEIGHTS = range(1, 30)


def _walks(rng: random.Random, apart: list[Graph] = _APART) -> list[Graph]:
    small = sample_graphs.trees(rng) + sample_graphs.non_trees(rng) + apart
    return small + sample_graphs.with_words_for_names() + sample_graphs.large(rng)


def _journeys(rng: random.Random) -> list[Graph]:
    originals = _walks(rng)[:_WITH_UNREACHABLE_GOAL]
    return _walks(rng, list(map(sample_graphs.with_unreachable_goal, originals)))


def _courses(rng: random.Random) -> list[Graph]:
    graphs = [*sample_graphs.TREES, *JOINS, *sample_graphs.CYCLES_THROUGH_START]
    graphs += parse_all("A:B C", "A:A", "A:B B:B", "A B:C C:B", "A:B C:D", "A:B B:C C:D D:B")
    for acyclic in [False, True, True] * 10:
        graph = random_graph(rng, 7, 3, acyclic)
        graphs += [graph, dict(rng.sample(list(graph.items()), len(graph)))]
    return graphs


def _without_cycles(rng: random.Random) -> list[Graph]:
    return [g for g in _courses(rng) if nx.is_directed_acyclic_graph(sample_graphs.to_networkx(g))]


def _if_listed_once(graph: Graph, value: Any) -> Fault | None:
    return properties.undirected_cycle_verdict(sample_graphs.both_ways(graph), value)


def _roads(rng: random.Random) -> list[Graph]:
    """No two links weigh the same, so a wrong answer seldom depends on how it breaks ties."""
    graphs = list(_ROADS)
    for size in [4, 5, 6, 7, 8] * 8:
        links = random_graph(rng, size, extra_links=2 * size)
        weights = rng.sample(_WEIGHTS, sample_graphs.link_count(links))
        graphs.append({node: {link: weights.pop() for link in row} for node, row in links.items()})
    return graphs + _ROADS_APART


def _if_read(advice: str, kind: Kind, test: Property, read: Callable[..., Any]) -> LookAlike:
    """A task that is this one, once its result is changed by `read(graph, value)`."""

    def test_after_reading(graph: Graph, value: Any) -> Fault | None:
        try:
            return test(graph, read(graph, value))
        except (TypeError, LookupError):
            return Fault("wrong type", "")

    return LookAlike(advice, {"tests": {kind: test_after_reading}, "goal_tests": {}})


_UNDIRECTED = LookAlike("It is right if every link leads both ways.", {"undirected": True})
# In these forms an edge is listed once, whichever way it leads.
_UNDIRECTED_EDGES = _UNDIRECTED._replace(layouts=("edges", "nodes and edges", "networkx"))
_FROM_ONE = _if_read(
    "It counts from 1, but the start is at distance 0.",
    "distances",
    properties.distances,
    lambda _, table: {node: table[node] - 1 for node in table},
)
_POST_ORDER = _if_read(
    "It lists a node when it is finished. List it when its visit begins.",
    "order",
    properties.depth_first,
    lambda _, order: order[::-1],
)
_OTHER_PATHS = [
    _if_read(
        "Its path runs from the goal to the start. Turn it round.",
        "path",
        properties.shortest_path,
        lambda _, path: path and path[::-1],
    ),
    _if_read(
        "Its path leaves out the start. Put that in front.",
        "path",
        properties.shortest_path,
        lambda g, path: [*g][:1] if len(g) == 1 else path and [*g][:1] + path,
    ),
    _if_read(
        "It counts the nodes on the path, but a distance counts the links.",
        "number",
        properties.distance_to_goal,
        lambda _, count: count and count - 1,
    ),
]
_TABLES: dict[Kind, Property] = {
    "distances": properties.distances,
    "parents": properties.shortest_tree,
    "paths": properties.shortest_paths,
}
_TO_GOAL: dict[Kind, Property] = {
    "path": properties.shortest_path,
    "number": properties.distance_to_goal,
    "distances": properties.distance_to_goal,
}

_BFS = Search(
    "start, links",
    {
        "order": properties.breadth_first,
        "set": properties.reached,
        "levels": properties.by_level,
        **_TABLES,
    },
    _walks,
    partial(diagnose, suspects.BFS),
    visits=properties.breadth_first,
    look_alikes=[_FROM_ONE, _UNDIRECTED_EDGES],
)
_DFS = Search(
    "start, links",
    {
        "order": properties.depth_first,
        "set": properties.reached,
        "parents": properties.depth_first_tree,
    },
    _walks,
    partial(diagnose, suspects.DFS),
    visits=properties.depth_first,
    look_alikes=[
        # On a tree, the order of finishing is a depth-first order turned round.
        LookAlike(_POST_ORDER.advice, {**_POST_ORDER.changes, "graphs": sample_graphs.trees}),
        _UNDIRECTED_EDGES,
    ],
)
_LEVELS = Search(
    "start, links",
    {"levels": properties.by_level, "distances": properties.distances},
    _walks,
    partial(diagnose, suspects.LEVELS),
    connected="always",
    look_alikes=[_FROM_ONE, _UNDIRECTED_EDGES],
)
_SHORTEST_PATH = Search(
    "start, goal, links",
    _TO_GOAL,
    _journeys,
    partial(diagnose, suspects.PATH),
    connected="never",
    may_be_impossible=True,
    look_alikes=[*_OTHER_PATHS, _UNDIRECTED],
)
_DIRECTED_VERDICT: dict[Kind, Property] = dict.fromkeys(
    ("bool", "number"), properties.cycle_verdict
)
_UNDIRECTED_VERDICT: dict[Kind, Property] = dict.fromkeys(
    ("bool", "number"), properties.undirected_cycle_verdict
)
_OPPOSITE = "It says whether there is no cycle. Return the opposite."
_RAISES = "It raises an error at a cycle. Return True there."
_HAS_CYCLE = Search(
    "start, links",
    _DIRECTED_VERDICT,
    _walks,
    partial(diagnose, suspects.CYCLE),
    needs_directions=True,
    may_be_impossible=True,
    look_alikes=[
        _if_read(_OPPOSITE, "bool", properties.cycle_verdict, lambda _, value: not value),
        _if_read(_RAISES, "bool", properties.cycle_verdict, lambda _, value: value is None),
        LookAlike(
            'It is right for undirected graphs. Check it as "has_undirected_cycle".',
            {"tests": _UNDIRECTED_VERDICT, "undirected": True},
        ),
    ],
)
_HAS_UNDIRECTED_CYCLE = _HAS_CYCLE._replace(
    tests=_UNDIRECTED_VERDICT,
    diagnose=partial(diagnose, []),
    undirected=True,
    needs_directions=False,
    look_alikes=[
        LookAlike(
            "It is right if each edge is listed once. Here it is listed from both ends.",
            {"undirected": False, "graphs": _without_cycles, "tests": {"bool": _if_listed_once}},
        )
    ],
)
_FROM_ONE_START = LookAlike(
    "It sorts only what its start leads to. Begin again at each node that is left.",
    {"connected": "if given a start"},
)
_COURSE_ORDER = Search(
    "needs",
    {"order": properties.needs_first, "bool": properties.has_an_order},
    _courses,
    course_plans.diagnose,
    connected="never",
    needs_directions=True,
    may_be_impossible=True,
    look_alikes=[
        LookAlike(
            'It takes a link u → v to mean that u comes first. Check it as "topological_sort".',
            {"tests": {"order": properties.topological}, "graphs": _without_cycles},
        ),
        LookAlike(
            'It says whether there is a cycle. Check it as "has_cycle".',
            {"tests": _DIRECTED_VERDICT},
        ),
        _FROM_ONE_START,
    ],
)
_TOPOLOGICAL_SORT = _COURSE_ORDER._replace(
    takes="graph",
    tests={"order": properties.topological},
    graphs=_without_cycles,
    look_alikes=[
        LookAlike(
            'It takes a link u → v to mean that v comes first. Check it as "course_order".',
            {"tests": {"order": properties.needs_first}},
        ),
        _FROM_ONE_START,
    ],
)
_DIJKSTRA = Search(
    "graph, start",
    _TABLES,
    _roads,
    wrong_dijkstras.diagnose,
    goal_tests=_TO_GOAL,
    visits=properties.cheapest_first,
    connected="never",
    weighted=True,
    may_be_impossible=True,
    look_alikes=[*_OTHER_PATHS[:2], _UNDIRECTED_EDGES],
)

EXERCISES = [
    search_exercise("bfs", _BFS),
    search_exercise("dfs", _DFS),
    search_exercise("levels", _LEVELS),
    search_exercise("shortest_path", _SHORTEST_PATH),
    search_exercise("has_cycle", _HAS_CYCLE),
    search_exercise("has_undirected_cycle", _HAS_UNDIRECTED_CYCLE),
    search_exercise("course_order", _COURSE_ORDER),
    search_exercise("topological_sort", _TOPOLOGICAL_SORT),
    search_exercise("dijkstra", _DIJKSTRA),
]
