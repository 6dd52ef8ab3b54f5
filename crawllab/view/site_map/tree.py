"""The tree of a map: a page hangs from the page that found it, and a copy from its original."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field

from crawllab.pages import Node
from crawllab.view.drawn_graph import DrawnGraph, Parents

MIN_GROUP = 5  # fewer siblings with one pattern are not set apart
MAX_ROUND_HUB = 8  # leaves; more of them stand apart, so that the hub can be seen
SMALL_MAP = 30  # with no more pages than this, each stands alone, and may get a name
MIN_TOOLS = 3  # see `_has_only_tools`

Children = dict[int | None, list[int]]
Groups = list[list[int]]


@dataclass
class Cluster:
    """Dots that move together: a page with its leaves round it, or leaves that are alike."""

    above: int  # the index of the cluster that it hangs from; the first hangs from itself
    hub: int | None  # the page in the middle
    leaves: list[int] = field(default_factory=list)
    unvisited: list[int] = field(default_factory=list)  # small dots, outside the leaves

    @property
    def pages(self) -> list[int]:
        return self.leaves if self.hub is None else [self.hub, *self.leaves]


def map_tree(graph: DrawnGraph, originals: dict[int, int]) -> Parents:
    """A copy hangs from its original, unless its address grew out of the page that found it.

    So facets make a bush, and a growing path grows.
    """
    parents: Parents = {}
    for node, finder in graph.discovery_tree().items():
        parents[node] = finder
        if finder is not None and originals.get(node) in parents:
            is_on_twin = originals.get(finder) == originals[node]
            url, above, original = (str(graph.nodes[n]) for n in (node, finder, originals[node]))
            grows = url.startswith(above) and url.count("/") > original.count("/")
            if not (is_on_twin or grows):
                parents[node] = originals[node]
    return parents


def clusters_of(graph: DrawnGraph, parents: Parents, copies: Container[int]) -> list[Cluster]:
    """The start's cluster is first, and each comes after the one that it hangs from."""
    pages = [node for node in parents if graph.is_page(node)]
    children: Children = defaultdict(list)
    for node in pages[1:]:
        children[parents[node]].append(node)

    clusters = [Cluster(above=0, hub=pages[0])]
    for index, cluster in enumerate(clusters):  # the list grows, as a queue does
        below = [child for node in cluster.pages for child in children[node]]
        if index == 0:
            below += children[None]  # pages that no link leads to
        if cluster.hub is not None:
            cluster.leaves = [node for node in below if node in copies and not children[node]]
            below = [node for node in below if node not in copies or children[node]]
        if len(pages) <= SMALL_MAP or len(below) == 1:
            clusters += [Cluster(index, node) for node in below]
        else:
            groups, hubs = _sort_siblings(graph, below, children)
            if cluster.hub is not None and index > 0:
                near, groups = _leaves_round_hub(groups, bool(hubs))
                cluster.leaves += near
            clusters += [Cluster(index, None, group) for group in groups]
            clusters += [Cluster(index, hub) for hub in hubs]

    home = {node: index for index, cluster in enumerate(clusters) for node in cluster.pages}
    for node, parent in parents.items():
        if graph.is_page(node):
            continue
        index = 0 if parent is None else home[parent]
        if len(parents) <= SMALL_MAP and node not in copies:
            clusters.append(Cluster(index, None, unvisited=[node]))
        else:
            clusters[index].unvisited.append(node)
    return clusters


def find_originals(graph: DrawnGraph) -> dict[int, int]:
    """For each drawn copy, the page that it is a copy of."""
    originals: dict[Node, Node] = {}
    for trace in graph.traces:
        for node, refusal in trace.refused.items():
            if refusal.original is not None:
                originals[node] = refusal.original
        first_url: dict[str, Node] = {}
        for node in trace.order:
            if node in trace.real:
                originals[node] = first_url.setdefault(trace.real[node], node)
        originals.update(trace.copies)
    return {
        graph.number[copy]: graph.number[original]
        for copy, original in originals.items()
        if copy != original and original in graph.neighbours and graph.is_drawn(copy)
    }


def _sort_siblings(
    graph: DrawnGraph, siblings: list[int], children: Children
) -> tuple[Groups, list[int]]:
    """Groups of pages with one pattern, and the pages that each need a cluster of their own."""
    groups, hubs = [], []
    for alike in _by_pattern(graph, siblings):
        plain = {node for node in alike if _has_only_tools(graph, children[node])}
        if len(plain) < MIN_GROUP:
            plain = set()
        plain.update(node for node in alike if not children[node])
        if plain:
            groups.append([node for node in alike if node in plain])
        hubs += [node for node in alike if node not in plain]
    return groups, hubs


def _has_only_tools(graph: DrawnGraph, links: list[int]) -> bool:
    """A few links each of several patterns, as a wiki's article has: edit, history and so on.

    Such pages stay together, so that their edit links make one group and not many pairs.
    """
    patterns = len(_by_pattern(graph, links))
    return patterns >= MIN_TOOLS and len(links) <= MIN_TOOLS * patterns


def _leaves_round_hub(groups: Groups, has_branches: bool) -> tuple[list[int], Groups]:
    """The leaves that stand round their parent, and the groups that stand apart."""
    if len(groups) == 1 and len(groups[0]) <= MAX_ROUND_HUB and not has_branches:
        return groups[0], []
    near = [node for group in groups if len(group) < MIN_GROUP for node in group]
    if len(near) > MAX_ROUND_HUB:
        return [], groups
    return near, [group for group in groups if len(group) >= MIN_GROUP]


def _by_pattern(graph: DrawnGraph, nodes: list[int]) -> list[list[int]]:
    groups = defaultdict(list)
    for node in nodes:
        groups[graph.patterns[graph.nodes[node]]].append(node)
    return list(groups.values())
