"""Whatever a user calls a graph, as an `nx.DiGraph` with its links in order."""

from __future__ import annotations

import difflib
import math
import os
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import networkx as nx

from crawllab.frontiers import Entry
from crawllab.garbage import collector_paused
from crawllab.graphs.fixtures import fixture, fixture_names
from crawllab.graphs.links import Links
from crawllab.graphs.mazes import looks_like_maze, maze_names
from crawllab.graphs.names import FORMS, GraphError
from crawllab.graphs.reading import read_file
from crawllab.graphs.text import is_typed_graph, read_arrows
from crawllab.graphs.values import read_value
from crawllab.graphs.weights import Choice, UnclearWeight, choose_weights

MAX_CHOICES = 20_000  # of names to search for a near match
SHOWN_CHOICES = 25


def graph(
    source: Any,
    undirected: bool = False,
    pos: Mapping[Any, Any] | None = None,
    weight: Choice = None,
) -> nx.DiGraph[Any]:
    """Make a graph from a fixture's name, a file, typed text, a dict, pairs or a networkx graph.

    An adjacency list or matrix will also do. `undirected` makes every link lead both ways.
    `pos` gives each node its (x, y) in the picture, where y grows upward. `weight` names the
    column or attribute that holds the weights, or is False for none.

    >>> list(graph("A -> B, C").edges) == list(graph({"A": ["B", "C"]}).edges)
    True
    """
    with collector_paused():
        links = read_links(source)
        if undirected:
            links.make_undirected()
        try:
            weights = choose_weights(links.columns, links.pairs, weight)
        except UnclearWeight as unclear:  # all stay, so that a search that needs one can ask
            weights = unclear.numbers
        result = links.to_graph(weights)
    if pos is not None:
        nx.set_node_attributes(result, _positions(pos, result), "pos")
    return result


def stalest(where: Any) -> Callable[[Entry], float]:
    """Make a priority for a heap: the node of a graph with the greatest `age` first."""
    if isinstance(where, Entry):
        raise TypeError('stalest needs the graph with the ages: cl.Heap(cl.stalest("shop")).')
    ages = nx.get_node_attributes(graph(where), "age")
    if not ages:
        raise ValueError('No node of this graph has an "age". Those of cl.graph("shop") do.')
    return lambda entry: -ages.get(entry.node, 0)


def near_matches(name: object, choices: Iterable[object]) -> str:
    """A sentence that offers what the user may have meant."""
    spelled = {str(choice).casefold(): choice for choice in islice(choices, MAX_CHOICES)}
    close = difflib.get_close_matches(str(name).casefold(), spelled)
    if close:
        return f"Did you mean {' or '.join(repr(spelled[each]) for each in close)}?"
    some = ", ".join(map(repr, islice(spelled.values(), SHOWN_CHOICES)))
    ending = ", …" if len(spelled) > SHOWN_CHOICES else "."
    return f"There are: {some}{ending}"


def read_links(source: Any) -> Links:
    """The one way in: `graph`, the traversals, the panel and the command all come through here."""
    place = "The graph"
    try:
        if not isinstance(source, str | os.PathLike):
            match source:
                case [str(), *_] if looks_like_maze("\n".join(map(str, source))):
                    raise ValueError("This seems to be a maze. Write cl.maze(lines).")
            return read_value(source)
        name = os.fspath(source)
        if name in fixture_names():
            return Links.of(fixture(name))
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser fails on "~word")
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises an error on a very long name)
            place = str(path)
            return read_file(path)
        if is_typed_graph(name):
            return read_arrows(name)
    except GraphError as error:
        raise ValueError(f"{place}{error.where}: {error.problem}\n{FORMS}") from None
    if name in maze_names() or looks_like_maze(name):
        raise ValueError(f"This seems to be a maze. Write cl.maze({name!r:.40}).")
    if "\n" not in name and (path.suffix or len(path.parts) > 1):
        raise FileNotFoundError(
            f"There is no file {name!r}. (To crawl a site, begin its address with https://.)"
        )
    advice = near_matches(name, fixture_names()) if name.isalnum() else FORMS
    raise ValueError(f"There is no graph {name!r:.60}. {advice}")


def _positions(pos: Any, nodes: Iterable[Any]) -> dict[Any, tuple[float, float]]:
    """A place of its own for every node."""
    if not isinstance(pos, Mapping):
        raise TypeError('pos is a dict that gives each node its (x, y), as {"A": (0, 1)}.')
    by_text = {str(node): place for node, place in pos.items()}  # in a file, every name is text
    nodes_by_place: dict[tuple[float, float], Any] = {}
    for node in nodes:
        given = pos.get(node, by_text.get(str(node)))
        if given is None:
            raise ValueError(f"pos has no position for {node!r}. Give every node one.")
        place = as_point(given)
        if place is None:
            raise ValueError(f"The position of {node!r} must be two numbers (x, y), not {given!r}.")
        if place in nodes_by_place:
            raise ValueError(f"{nodes_by_place[place]!r} and {node!r} are both at {given!r}.")
        nodes_by_place[place] = node
    return {node: place for place, node in nodes_by_place.items()}


def as_point(value: Any) -> Any:
    """Two finite numbers as a tuple. None for anything else."""
    try:
        x, y = value
        return (float(x), float(y)) if math.isfinite(x) and math.isfinite(y) else None
    except (TypeError, ValueError):
        return None
