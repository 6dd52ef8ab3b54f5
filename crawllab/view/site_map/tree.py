"""The tree of a map: a page hangs from the page that found it, and a copy from its original."""

from collections import defaultdict
from dataclasses import dataclass, field

from crawllab.pages import Node
from crawllab.view.drawn_graph import DrawnGraph, Parents
from crawllab.view.url_patterns import url_patterns

MIN_GROUP = 5  # fewer siblings with one pattern are not set apart
MAX_ROUND_HUB = 8  # leaves; more of them stand apart, so that the hub can be seen
SMALL_MAP = 30  # with no more pages than this, each stands alone, and may get a name
MIN_TOOLS = 3  # see `_has_only_tools`


@dataclass
class Cluster:
    """Dots that move together: a page with its leaves round it, or a group of pages alike."""

    above: int | None  # the index of the cluster that it hangs from
    pages: list[int]
    has_hub: bool = True  # its first page stands in the middle, and the others hang from that
    unvisited: list[int] = field(default_factory=list)  # small dots, outside the pages


class MapTree:
    """The start's cluster is first, and each comes after the one that it hangs from."""

    def __init__(self, graph: DrawnGraph) -> None:
        self.graph = graph
        self.patterns = list(url_patterns(graph.number).values())
        self.originals = _originals(graph)
        self.parents = self._parents()
        is_page = {graph.start, *(graph.drawn[node] for node in graph.neighbours)}
        pages = [node for node in self.parents if node in is_page]
        self.children: dict[int, list[int]] = defaultdict(list)
        for node in pages[1:]:  # one that no link leads to stands near the start
            parent = self.parents[node]
            self.children[pages[0] if parent is None else parent].append(node)

        self.clusters = [Cluster(None, pages[:1])]
        for index, cluster in enumerate(self.clusters):  # the list grows, as a queue does
            self._branch(index, cluster, is_small=len(pages) <= SMALL_MAP)
        home = {node: index for index, each in enumerate(self.clusters) for node in each.pages}
        for node in (node for node in self.parents if node not in is_page):
            index = home.get(self.parents[node] or pages[0], 0)
            if len(self.parents) <= SMALL_MAP and node not in self.originals:
                self.clusters.append(Cluster(index, [], False, [node]))
            else:
                self.clusters[index].unvisited.append(node)

    def _parents(self) -> Parents:
        """A copy hangs from its original, unless its address grew out of the page that found it.

        So facets make a bush, and a growing path grows.
        """
        graph = self.graph
        visited = [node for trace in graph.traces for node in [trace.start, *trace.order]]
        finders: dict[Node, int] = {}
        parents: Parents = {}
        for page in dict.fromkeys([*visited, *graph.nodes]):
            node, finder = graph.drawn[page], finders.get(page)
            original = self.originals.get(node)
            if finder is not None and original in parents and original is not None:
                url, above, plain = (str(graph.nodes[n]) for n in (node, finder, original))
                grows = url.startswith(above) and url.count("/") > plain.count("/")
                if not grows and self.originals.get(finder) != original:
                    finder = original
            parents[node] = finder
            for link in graph.neighbours.get(page, ()):
                finders.setdefault(link, node)
        return parents

    def _branch(self, index: int, cluster: Cluster, is_small: bool) -> None:
        """Give the children of a cluster's pages their places."""
        below = [child for node in cluster.pages for child in self.children[node]]
        if cluster.has_hub:
            cluster.pages += [n for n in below if n in self.originals and not self.children[n]]
            below = [n for n in below if n not in self.originals or self.children[n]]
        groups = [] if is_small or len(below) == 1 else self._groups(below)
        grouped = {node for group in groups for node in group}
        hubs = [node for node in below if node not in grouped]
        if cluster.has_hub and index:  # a few leaves stand round their parent
            is_only_group = len(groups) == 1 and not hubs
            small = [group for group in groups if is_only_group or len(group) < MIN_GROUP]
            if sum(map(len, small)) <= MAX_ROUND_HUB:
                cluster.pages += [node for group in small for node in group]
                groups = [group for group in groups if group not in small]
        self.clusters += [Cluster(index, group, has_hub=False) for group in groups]
        self.clusters += [Cluster(index, [hub]) for hub in hubs]

    def _groups(self, siblings: list[int]) -> list[list[int]]:
        """The siblings with one pattern, less those that need a cluster of their own."""
        by_pattern = defaultdict(list)
        for node in siblings:
            by_pattern[self.patterns[node]].append(node)
        groups = []
        for alike in by_pattern.values():
            plain = set(filter(self._has_only_tools, alike))
            is_wiki = len(plain) >= MIN_GROUP
            groups.append([n for n in alike if not self.children[n] or (is_wiki and n in plain)])
        return list(filter(None, groups))

    def _has_only_tools(self, page: int) -> bool:
        """A few links each of several patterns, as a wiki's article has: edit, history and so on.

        Such pages stay together, so that their edit links make one group and not many pairs.
        """
        links = self.children[page]
        patterns = len({self.patterns[link] for link in links})
        return patterns >= MIN_TOOLS and len(links) <= MIN_TOOLS * patterns


def _originals(graph: DrawnGraph) -> dict[int, int]:
    """For each drawn copy, the page that it is a copy of."""
    originals: dict[Node, Node] = {}
    for trace in graph.traces:
        originals |= {node: refusal.original for node, refusal in trace.refused.items()}
        first_url: dict[str, Node] = {}
        for node in (node for node in trace.order if node in trace.real):
            originals[node] = first_url.setdefault(trace.real[node], node)
        originals.update(trace.copies)
    return {
        graph.drawn[copy]: graph.drawn[original]
        for copy, original in originals.items()
        if copy != original and original in graph.neighbours and graph.has(copy)
    }
