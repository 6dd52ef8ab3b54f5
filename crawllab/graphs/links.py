"""What every reader collects: nodes, and links in the order given, with their attributes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import networkx as nx

from crawllab.graphs.weights import DEFAULT_WEIGHT, Columns, Weights

Pair = tuple[Hashable, Hashable]


class Links:
    """A graph as it is read. A networkx graph would forget in which order its links came."""

    def __init__(self) -> None:
        self.nodes: dict[Any, Mapping[str, Any]] = {}  # each with its attributes
        self.pairs: list[Pair] = []
        self.both_ways: set[int] = set()  # a link is known by its place in `pairs`
        self.columns: Columns = defaultdict(dict)
        self.about: dict[str, Any] = {}  # the attributes of the graph

    @classmethod
    def of(cls, graph: nx.Graph[Any]) -> Links:
        links = cls()
        links.about.update(graph.graph)
        if not graph.is_directed():
            links.about["undirected"] = True
        links.nodes.update(graph.nodes(data=True))
        for node, neighbours in graph.adjacency():
            for neighbour, data in neighbours.items():
                for attributes in data.values() if graph.is_multigraph() else [data]:
                    links.add(node, neighbour, attributes)
        return links

    def add_node(self, node: Hashable) -> None:
        self.nodes.setdefault(node, {})

    def add(self, source: Hashable, target: Hashable, data: Any = None) -> None:
        """Add a link. `data` is its weight, or a dict of its attributes."""
        if data is not None:
            attributes = data if isinstance(data, Mapping) else {"weight": data}
            for heading, value in attributes.items():
                self.columns[heading][len(self.pairs)] = value
        self.add_node(source)
        self.add_node(target)
        self.pairs.append((source, target))

    def rename(self, new_name: Callable[[Any], Hashable]) -> None:
        self.nodes = {new_name(node): attributes for node, attributes in self.nodes.items()}
        self.pairs = [(new_name(source), new_name(target)) for source, target in self.pairs]

    def name_nodes(self, labels: Mapping[Any, Hashable]) -> None:
        """Call the nodes by their labels, if these tell them all apart."""
        if len(set(labels.values())) == len(self.nodes):
            self.rename(labels.__getitem__)

    def make_undirected(self) -> None:
        if not self.about.get("undirected"):
            self.about["undirected"] = True
            self.both_ways = set(range(len(self.pairs)))

    def to_graph(self, weights: Weights) -> nx.DiGraph[Any]:
        """An undirected edge becomes a link each way. Of parallel links, the cheapest stays."""
        graph: nx.DiGraph[Any] = nx.DiGraph()
        graph.graph.update(self.about)
        graph.add_nodes_from(self.nodes.items())
        links = self._with_reverse_links()
        graph.add_edges_from(pair for pair, _ in links)
        for heading, numbers in weights.items():
            cheapest: dict[Pair, int] = {}
            for pair, place in links:
                rival = cheapest.setdefault(pair, place)
                if numbers.get(place, DEFAULT_WEIGHT) < numbers.get(rival, DEFAULT_WEIGHT):
                    cheapest[pair] = place
            for (source, target), place in cheapest.items():
                if place in numbers:
                    graph.edges[source, target][heading] = numbers[place]
        if self.pairs and len(self.both_ways) == len(self.pairs):
            graph.graph["undirected"] = True
        if graph.graph.get("undirected") and (parallel := self._parallel()):
            graph.graph["parallel"] = parallel  # GraphML cannot save a list, so only if needed
        return graph

    def _with_reverse_links(self) -> list[tuple[Pair, int]]:
        """A reverse link comes right after its link, unless it is given in a place of its own."""
        given = set(self.pairs) if self.both_ways else set()
        links: list[tuple[Pair, int]] = []
        last: list[tuple[Pair, int]] = []
        for place, pair in enumerate(self.pairs):
            links.append((pair, place))
            if place in self.both_ways:
                reverse = (pair[1], pair[0])
                (last if reverse in given else links).append((reverse, place))
        return links + last

    def _parallel(self) -> list[Pair]:
        """Each pair of nodes whose link is given more than once."""
        pairs: dict[frozenset[Hashable], Pair] = {}
        for pair, count in Counter(self.pairs).items():
            if count > 1:
                pairs.setdefault(frozenset(pair), pair)
        return list(pairs.values())
