"""Which nodes and links a picture shows. From here on, a node is known by its number."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product

import networkx as nx

from crawllab.pages import Node
from crawllab.trace import Trace
from crawllab.trace.model import Drawing, Maze
from crawllab.view.labels import labels
from crawllab.view.url_patterns import url_patterns

MAX_NODES = 20_000
MAX_STEPS = 400_000
SMALL_GRAPH = 60  # nodes
SMALL_SITE = 10  # pages; such a site is drawn as a graph, with all its links
MAX_LINKS = 600  # past this, a tree is drawn, and other links once a run has used them
MAX_GRID_LINKS = 2_000  # these never cross, so more of them can be told apart
MIN_EXAMPLES = 30  # so many unvisited nodes are always drawn; after that, one for each visit
MAX_EXAMPLES = 120
EXAMPLES_PER_PAGE = 3
START = 0  # on a site, the start is drawn first

Link = tuple[int, int]
Parents = dict[int, int | None]  # a root's is None, and a parent comes before its children


class TooBig(ValueError):
    """The run is more than a picture can hold."""


class DrawnGraph:
    """What one or more runs have met. The nodes that are drawn have the lowest numbers."""

    def __init__(self, traces: Sequence[Trace], hides_order: bool = False) -> None:
        """With `hides_order`, the drawing is shown as it is, whatever the runs did in it."""
        _check_size(max(len(trace.events) for trace in traces), MAX_STEPS, "steps")
        self.traces = traces
        fetched = {node: page.links for trace in traces for node, page in trace.pages.items()}
        found = [start for trace in traces for start in trace.starts]
        found += [link for links in fetched.values() for link in links]

        whole_graph = traces[0].drawing
        self.is_site = whole_graph is None and _is_url(traces[0].start)
        is_large_site = self.is_site and len(set(found)) > SMALL_SITE
        self.is_map = is_large_site or _is_large_graph_of_paths(whole_graph)
        self.undirected = bool(whole_graph and whole_graph.undirected)
        self.maze = drawable_maze(whole_graph)
        self.is_whole = False
        self.neighbours: Mapping[Node, Sequence[Node]] = fetched
        if whole_graph and (
            self.maze
            or is_small_or_explored(whole_graph, len(fetched))
            or (not self.is_map and _has_room_for_every_link(whole_graph))
        ):
            self.is_whole = True
            self.neighbours = {**fetched, **whole_graph.links}
        if whole_graph and hides_order:
            self.is_whole, self.is_map = True, False
            self.neighbours = whole_graph.links

        _check_size(len(self.neighbours), MAX_NODES, "pages")
        self.nodes = list(self.neighbours) if self.is_whole else self._worth_drawing()
        if not traces[0].has_picture:
            self.nodes = []
        in_events = [event.entry.node for trace in traces for event in trace.events]
        every_node = dict.fromkeys(self.nodes + found + in_events)
        self.number = {node: number for number, node in enumerate(every_node)}
        self.labels = labels(every_node)
        self.links = self._links_to_draw()
        if whole_graph and len(self.number) > len(whole_graph.links):
            self.maze = None  # a watched function has gone through a wall

    def is_drawn(self, node: Node) -> bool:
        return self.number[node] < len(self.nodes)

    def is_page(self, number: int) -> bool:
        """Are this drawn node's links known? If not, it is only the end of a link."""
        node = self.nodes[number]
        return node in self.neighbours or any(node == trace.start for trace in self.traces)

    @cached_property
    def patterns(self) -> Mapping[Node, str]:
        """The URL pattern of each node."""
        return url_patterns(self.number)

    def breadth_first_tree(self) -> Parents:
        """The tree from the start, and then more trees until every drawn node is in one."""
        remaining: nx.DiGraph[int] = nx.DiGraph()
        remaining.add_nodes_from(range(len(self.nodes)))
        remaining.add_edges_from((a, b) for a, b in self._all_links() if a != b)
        unlinked = [node for node in remaining if not remaining.pred[node]]
        parents: Parents = {}
        for root in [self.number[self.traces[0].start], *unlinked, *remaining]:
            if root not in parents:
                tree: Parents = {root: None}
                tree.update((child, parent) for parent, child in nx.bfs_edges(remaining, root))
                parents.update(tree)
                remaining.remove_nodes_from(tree)
        return parents

    def discovery_tree(self) -> Parents:
        """Each node hangs from the first visited page that links to it."""
        visited = [node for trace in self.traces for node in [trace.start, *trace.order]]
        finders: dict[Node, int] = {}
        parents: Parents = {}
        for node in dict.fromkeys([*visited, *self.nodes]):
            parents[self.number[node]] = finders.get(node)
            for link in self.neighbours.get(node, ()):
                finders.setdefault(link, self.number[node])
        return parents

    def _worth_drawing(self) -> list[Node]:
        """Real pages have hundreds of links, so only examples of the unvisited ones are drawn."""
        visited = dict.fromkeys([*(trace.start for trace in self.traces), *self.neighbours])
        for trace in self.traces:
            visited.update(dict.fromkeys(trace.path or ()))
            # A map has no place for a page that nothing links to: it would seem to be on a link.
            is_found = any(trace.goal in links for links in self.neighbours.values())
            if trace.goal is not None and (is_found or not self.is_map):
                visited[trace.goal] = None
        turn: dict[Node, int] = {}  # each page gives its first example before any gives a second
        for links in self.neighbours.values():
            new = [link for link in links if link not in visited and link not in turn]
            turn.update({link: place for place, link in enumerate(new)})
        if len(turn) <= MIN_EXAMPLES:
            return [*visited, *turn]

        refused = {node: why for trace in self.traces for node, why in trace.refused.items()}
        first_of_each_kind = {why.kind: node for node, why in reversed(refused.items())}
        examples = [node for node in first_of_each_kind.values() if node in turn]
        examples += sorted(
            (node for node in turn if turn[node] < EXAMPLES_PER_PAGE), key=turn.__getitem__
        )
        count = min(max(len(visited), MIN_EXAMPLES), MAX_EXAMPLES)
        return [*visited, *list(dict.fromkeys(examples))[:count]]

    def _all_links(self) -> list[Link]:
        return [
            (self.number[node], self.number[link])
            for node, links in self.neighbours.items()
            for link in links
            if self.is_drawn(link)
        ]

    def _links_to_draw(self) -> list[Link]:
        links = self._all_links()
        if self.is_site and self.is_map:  # every page links to the home page
            return [(source, target) for source, target in links if target != START]
        if self.undirected:
            return [(source, target) for source, target in links if source <= target]
        return links


def drawable_maze(drawing: Drawing | None) -> Maze | None:
    """The drawing's maze, unless it is too big or was given nodes that are not its cells."""
    if drawing is None or drawing.maze is None or len(drawing.links) > MAX_NODES:
        return None
    cells = set(product(range(drawing.maze.rows), range(drawing.maze.columns)))
    return drawing.maze if cells.issuperset(drawing.links) else None


def is_small_or_explored(drawing: Drawing, visits: int) -> bool:
    return len(drawing.links) <= max(SMALL_GRAPH, 2 * visits)


def _has_room_for_every_link(drawing: Drawing) -> bool:
    is_grid = all(isinstance(node, tuple) for node in drawing.links)
    limit = MAX_GRID_LINKS if is_grid or drawing.positions else MAX_LINKS
    ends = sum(map(len, drawing.links.values()))
    return max(len(drawing.links), ends // 2 if drawing.undirected else ends) <= limit


def _is_url(node: Node) -> bool:
    return isinstance(node, str) and node.startswith(("http://", "https://"))


def _is_large_graph_of_paths(drawing: Drawing | None) -> bool:
    if drawing is None or drawing.positions or len(drawing.links) <= SMALL_GRAPH:
        return False
    paths = [node for node in drawing.links if isinstance(node, str) and "/" in node]
    return len(paths) > len(drawing.links) / 2


def _check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise TooBig(
            f"This run has {size:,} {what}, and a picture holds {limit:,}. Run it with "
            "max_pages=200 to watch how it begins, or use run.order and run.graph, or save it "
            "as .json, .csv or .graphml."
        )
