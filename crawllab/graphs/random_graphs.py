"""Random graphs for practice and exams."""

from __future__ import annotations

import random
import string
from functools import partial
from itertools import pairwise
from typing import Any

import networkx as nx

START = "A"
MAX_CHILDREN = 3
MAX_WEIGHT = 9
ATTEMPTS = 300  # a very small graph cannot have all that we ask, so the search must end


def random_graph(
    nodes: int = 10,
    seed: int | None = None,
    cycles: bool = True,
    undirected: bool = False,
    weights: bool = False,
) -> nx.DiGraph[str]:
    """A graph for practice: a bushy tree and a few more links, none of them crossing.

    Neighbours come in alphabetical order. If its size allows, the graph has a cycle, and a stack
    that marks on push gives another order than depth-first search. Without a seed you get a
    new graph each time, and its name holds the seed that gives it again.
    """
    if not isinstance(nodes, int) or not 2 <= nodes <= len(string.ascii_uppercase):
        raise ValueError(f"A random graph has 2 to 26 nodes, not {nodes!r}.")
    seed = random.randrange(10_000) if seed is None else seed
    rng = random.Random(seed)
    is_tree = undirected and not cycles
    for _ in range(ATTEMPTS):
        extra_links = 0 if is_tree else nodes // 3 + rng.randint(1, 2)
        graph = _draw(rng, nodes, undirected, extra_links)
        if is_tree or (_has_cycle(graph) == cycles and _shows_marking_on_push(graph)):
            break
    else:
        graph = _draw(rng, nodes, undirected, extra_links=0)
        if cycles:
            graph.add_edge(list(graph)[-1], START)
    if weights:
        _add_weights(rng, graph)
    result: nx.DiGraph[str] = nx.DiGraph(name=f"random graph {seed}")
    if undirected:
        result.graph["undirected"] = True
    result.add_nodes_from(sorted(graph.nodes(data=True)))
    result.add_edges_from(sorted(graph.to_directed().edges(data=True)))
    return result


def _draw(rng: random.Random, size: int, undirected: bool, extra_links: int) -> nx.Graph[str]:
    """A tree in rows, with extra links between nodes that are drawn close together."""
    names = rng.sample(string.ascii_uppercase[1:size], size - 1)
    graph: nx.Graph[str] = nx.Graph() if undirected else nx.DiGraph()
    graph.add_node(START, pos=(0, 0))
    rows = [[START]]
    close_pairs = []
    while names:
        width = min(len(names), rng.randint(2, 3) + len(rows) - 1)
        row, names = names[:width], names[width:]
        slots = sorted(rng.sample(range(MAX_CHILDREN * len(rows[-1])), width))
        parent = {
            node: rows[-1][slot // MAX_CHILDREN] for node, slot in zip(row, slots, strict=True)
        }
        for place, node in enumerate(row):
            graph.add_node(node, pos=(place - (width - 1) / 2, -len(rows)))
            graph.add_edge(parent[node], node)
        for left, right in pairwise(row):
            close_pairs.append((left, right))
            if parent[left] != parent[right]:  # only one diagonal, since two would cross
                close_pairs.append(rng.choice([(parent[left], right), (left, parent[right])]))
        rows.append(row)
    for pair in rng.sample(close_pairs, min(len(close_pairs), extra_links)):
        graph.add_edge(*rng.sample(pair, 2))
    return graph


def _has_cycle(graph: nx.Graph[str]) -> bool:
    return next(nx.simple_cycles(graph), None) is not None


def _shows_marking_on_push(graph: nx.Graph[str]) -> bool:
    """Whether that mistake changes the order, from whichever end a student takes neighbours."""
    right_orders, wrong_orders = [], []
    for backwards in False, True:
        in_order = partial(sorted, reverse=backwards)
        right_orders.append(list(nx.dfs_preorder_nodes(graph, START, sort_neighbors=in_order)))
        wrong_orders.append(_order_marking_on_push(graph, backwards))
    return not any(order in right_orders for order in wrong_orders)


def _order_marking_on_push(graph: nx.Graph[str], backwards: bool) -> list[str]:
    order, stack = [], [START]
    while stack:
        node = stack.pop()
        order.append(node)
        stack += sorted(graph[node].keys() - {*order, *stack}, reverse=backwards)
    return order


def _add_weights(rng: random.Random, graph: nx.Graph[Any]) -> None:
    """Small weights that give each node just one cheapest path from the start."""
    while True:
        for _, _, attributes in graph.edges(data=True):
            attributes["weight"] = rng.randint(1, MAX_WEIGHT)
        parents, _ = nx.dijkstra_predecessor_and_distance(graph, START)
        if all(len(choices) <= 1 for choices in parents.values()):
            return
