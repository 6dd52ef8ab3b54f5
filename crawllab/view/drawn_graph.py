"""Which nodes and links a picture shows. From here on, a node is known by its number."""

from collections.abc import Mapping, Sequence
from itertools import product

import networkx as nx

from crawllab.pages import Node
from crawllab.trace.model import Drawing, Maze
from crawllab.view.labels import labels
from crawllab.view.replay import Edge, Replay

MAX_NODES = 20_000
SMALL_GRAPH = 60  # nodes
SMALL_SITE = 10  # pages; such a site is drawn as a graph, with all its links
MAX_LINKS = 600  # past this, a tree is drawn, and other links once a run has used them
MAX_GRID_LINKS = 2_000  # these never cross, so more of them can be told apart
MIN_EXAMPLES = 30  # so many unvisited nodes are always drawn; after that, one for each visit
MAX_EXAMPLES = 120
EXAMPLES_PER_PAGE = 3

Link = tuple[int, int]
Parents = dict[int, int | None]  # a root's is None, and a parent comes before its children


class TooBig(ValueError):
    """The run is more than a picture can hold."""


class DrawnGraph:
    """What one or more runs have met. The nodes that are drawn have the lowest numbers."""

    def __init__(self, replays: Sequence[Replay], drawing: Drawing | None = None) -> None:
        """A `drawing` is shown as it is, so that the picture does not give the order away."""
        self.replays = replays
        self.traces = traces = [replay.trace for replay in replays]
        self.hides_order = drawing is not None
        self.drawing = whole = drawing or traces[0].drawing
        self.undirected = bool(whole and whole.undirected)
        self.maze = drawable_maze(whole)
        fetched = {node: page.links for trace in traces for node, page in trace.pages.items()}
        found = [start for trace in traces for start in trace.starts]
        found += [link for links in fetched.values() for link in links]
        is_large_site = traces[0].is_site and len(set(found)) > SMALL_SITE
        self.is_map = not drawing and (is_large_site or _is_large_graph_of_paths(whole))

        self.is_whole = bool(whole and (drawing or self._has_room_for(whole, len(fetched))))
        self.neighbours: Mapping[Node, Sequence[Node]] = fetched
        if whole and self.is_whole:
            self.neighbours = whole.links if drawing else {**fetched, **whole.links}
        check_size(len(self.neighbours), MAX_NODES, "pages")
        self.nodes = list(self.neighbours) if self.is_whole else self._worth_drawing()
        if not traces[0].has_picture:
            self.nodes = []
        self.drawn = {node: number for number, node in enumerate(self.nodes)}

        in_events = [event.entry.node for trace in traces for event in trace.events]
        every_node = dict.fromkeys(self.nodes + found + in_events)
        self.number = {node: number for number, node in enumerate(every_node)}
        self.labels = labels(every_node)
        self.start = self.number[traces[0].start]
        if whole and len(self.number) > len(whole.links):
            self.maze = None  # a watched function has gone through a wall
        self._edges = [
            (node, link)
            for node, links in self.neighbours.items()
            for link in links
            if self.has(link)
        ]
        self.links = list(dict.fromkeys(map(self.link, self._edges)))
        used = [edge for replay in replays for edge in replay.link_states if self.has(*edge)]
        self.used_links = list(dict.fromkeys(map(self.link, used)))

    def has(self, *nodes: Node) -> bool:
        """Are they all drawn?"""
        return all(node in self.drawn for node in nodes)

    def link(self, edge: Edge) -> Link:
        """An undirected link is the same from either end."""
        source, target = self.number[edge[0]], self.number[edge[1]]
        return (target, source) if self.undirected and target < source else (source, target)

    def breadth_first_tree(self) -> Parents:
        """The tree from the start, and then more trees until every drawn node is in one."""
        remaining: nx.DiGraph[int] = nx.empty_graph(len(self.nodes), nx.DiGraph)
        remaining.add_edges_from((self.drawn[a], self.drawn[b]) for a, b in self._edges if a != b)
        unlinked = [node for node in remaining if not remaining.pred[node]]
        parents: Parents = {}
        for root in [self.start, *unlinked, *remaining]:
            if root not in parents:
                tree: Parents = {root: None}
                tree.update((child, parent) for parent, child in nx.bfs_edges(remaining, root))
                parents.update(tree)
                remaining.remove_nodes_from(tree)
        return parents

    def _has_room_for(self, drawing: Drawing, visits: int) -> bool:
        if self.maze or is_small_or_explored(drawing, visits):
            return True
        is_grid = all(isinstance(node, tuple) for node in drawing.links)
        limit = MAX_GRID_LINKS if is_grid or drawing.positions else MAX_LINKS
        return not self.is_map and max(len(drawing.links), link_count(drawing)) <= limit

    def _worth_drawing(self) -> list[Node]:
        """Real pages have hundreds of links, so only examples of the unvisited ones are drawn."""
        visited = dict.fromkeys([*(trace.start for trace in self.traces), *self.neighbours])
        turn: dict[Node, int] = {}  # each page gives its first example before any gives a second
        for links in self.neighbours.values():
            new = [link for link in links if link not in visited and link not in turn]
            turn.update({link: place for place, link in enumerate(new)})
        for trace in self.traces:
            visited.update(dict.fromkeys(trace.path or ()))
            # A map has no place for a page that nothing links to: it would seem to be on a link.
            if trace.goal is not None and (trace.goal in turn or not self.is_map):
                visited[trace.goal] = None
        examples = list(turn)
        if len(turn) > MIN_EXAMPLES:
            refused = [each for trace in self.traces for each in trace.refused.items()]
            one_of_each_kind = {why.kind: node for node, why in reversed(refused) if node in turn}
            early = [node for node in turn if turn[node] < EXAMPLES_PER_PAGE]
            examples = [*one_of_each_kind.values(), *sorted(early, key=turn.__getitem__)]
        most = min(max(len(visited), MIN_EXAMPLES), MAX_EXAMPLES)
        return list(visited | dict.fromkeys(examples[:most]))


def drawable_maze(drawing: Drawing | None) -> Maze | None:
    """The drawing's maze, unless it is too big or was given nodes that are not its cells."""
    if drawing is None or drawing.maze is None or len(drawing.links) > MAX_NODES:
        return None
    cells = set(product(range(drawing.maze.rows), range(drawing.maze.columns)))
    return drawing.maze if cells.issuperset(drawing.links) else None


def is_small_or_explored(drawing: Drawing, visits: int) -> bool:
    return len(drawing.links) <= max(SMALL_GRAPH, 2 * visits)


def link_count(drawing: Drawing) -> int:
    links = [(node, link) for node, links in drawing.links.items() for link in links]
    return len(set(map(frozenset, links)) if drawing.undirected else links)


def _is_large_graph_of_paths(drawing: Drawing | None) -> bool:
    if drawing is None or drawing.positions or len(drawing.links) <= SMALL_GRAPH:
        return False
    paths = [node for node in drawing.links if isinstance(node, str) and "/" in node]
    return len(paths) > len(drawing.links) / 2


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise TooBig(
            f"This run has {size:,} {what}, and a picture holds {limit:,}. Run it with "
            "max_pages=200 to watch how it begins, or use run.order and run.graph, or save it "
            "as .json, .csv or .graphml."
        )
