"""What every reader collects: nodes, and links in the order given, with their attributes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import networkx as nx

from crawllab.graphs.weights import DEFAULT_WEIGHT, Columns, Weights

Pair = tuple[Hashable, Hashable]


class Links:
    """A graph as it is read. A networkx graph would forget in which order its links came."""

    def __init__(self, nodes: Iterable[Hashable] = ()) -> None:
        self.nodes: dict[Any, None] = dict.fromkeys(nodes)  # a set that keeps its order
        self.pairs: list[Pair] = []
        self.both_ways: set[int] = set()  # a link is known by its place in `pairs`
        self.columns: Columns = defaultdict(dict)
        self.about: dict[str, Any] = {}  # the attributes of the graph
        self.about_nodes: Mapping[Any, Any] = {}

    @classmethod
    def of(cls, graph: nx.Graph[Any]) -> Links:
        links = cls(graph)
        links.about.update(graph.graph)
        if not graph.is_directed():
            links.about["undirected"] = True
        links.about_nodes = graph.nodes
        for source, target, attributes in graph.to_directed(as_view=True).edges(data=True):
            links.add(source, target, attributes)
        return links

    def add(self, source: Hashable, target: Hashable, data: Any = None) -> None:
        """Add a link. `data` is its weight, or a dict of its attributes."""
        if data is not None:
            attributes = data if isinstance(data, Mapping) else {"weight": data}
            for heading, value in attributes.items():
                self.columns[heading][len(self.pairs)] = value
        self.nodes[source] = self.nodes[target] = None
        self.pairs.append((source, target))

    def rename(self, new_name: Callable[[Any], Hashable]) -> None:
        self.nodes = dict.fromkeys(map(new_name, self.nodes))
        self.about_nodes = {new_name(node): about for node, about in self.about_nodes.items()}
        self.pairs = [(new_name(source), new_name(target)) for source, target in self.pairs]

    def name_nodes(self, labels: Mapping[Any, Hashable]) -> None:
        """Call the nodes by their labels, if these tell them all apart."""
        if len(set(labels.values())) == len(self.nodes):
            self.rename(labels.get)

    def make_undirected(self) -> None:
        if not self.about.get("undirected"):
            self.about["undirected"] = True
            self.both_ways = set(range(len(self.pairs)))

    def to_graph(self, weights: Weights) -> nx.DiGraph[Any]:
        """An undirected edge becomes a link each way. Of parallel links, the cheapest stays."""
        graph: nx.DiGraph[Any] = nx.DiGraph()
        graph.graph.update(self.about)
        graph.add_nodes_from(self.nodes)
        nx.set_node_attributes(graph, dict(self.about_nodes))
        links = self._with_reverse_links()
        graph.add_edges_from(pair for pair, _ in links)
        for heading, numbers in weights.items():
            nx.set_edge_attributes(graph, _cheapest(links, numbers), heading)
        if self.about.get("undirected") or 0 < len(self.both_ways) == len(self.pairs):
            graph.graph["undirected"] = True
            repeated = [pair for pair, count in Counter(self.pairs).items() if count > 1]
            if repeated:  # GraphML cannot save a list, so only if it is needed
                graph.graph["parallel"] = list(nx.Graph(repeated).edges)
        return graph

    def _with_reverse_links(self) -> list[tuple[Pair, int]]:
        """A reverse link comes right after its link, unless it is given in a place of its own."""
        given = set(self.pairs) if self.both_ways else set()
        links: list[tuple[Pair, int]] = []
        last: list[tuple[Pair, int]] = []
        for place, (source, target) in enumerate(self.pairs):
            links.append(((source, target), place))
            if place in self.both_ways:
                chosen = last if (target, source) in given else links
                chosen.append(((target, source), place))
        return links + last


def _cheapest(links: list[tuple[Pair, int]], numbers: dict[int, float]) -> dict[Pair, float]:
    cheapest: dict[Pair, int] = {}
    for pair, place in links:
        rival = cheapest.setdefault(pair, place)
        if numbers.get(place, DEFAULT_WEIGHT) < numbers.get(rival, DEFAULT_WEIGHT):
            cheapest[pair] = place
    return {pair: numbers[place] for pair, place in cheapest.items() if place in numbers}
