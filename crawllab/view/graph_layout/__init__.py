"""Draw a graph as a graph, in pixels, for the room that the player has.

shapes     which layouts suit the graph: trees, grids, figures, or else stress
placement  the largest nodes that fit, in one of those layouts
space      what it means to fit; `overlaps` nudges nodes until they do
arrows     the way of each link
texts      the places of `badges` and `link_labels`

To fit, a graph gives up node size, then badges, then letters, and last its labels.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from crawllab.view.diagram import Diagram, LinkShape, NodeShape
from crawllab.view.drawn_graph import MAX_GRID_LINKS, MAX_LINKS, DrawnGraph, Link
from crawllab.view.geometry import Area
from crawllab.view.graph_layout.arrows import Router, Stroke, blocked_links
from crawllab.view.graph_layout.placement import (
    MAX_LABELLED,
    TIGHT,
    Placement,
    placements,
    roomy_placements,
)
from crawllab.view.graph_layout.shapes import suitable_layouts
from crawllab.view.graph_layout.texts import TextPlaces, Texts
from crawllab.view.graph_layout.trees import Forest
from crawllab.view.labels import long_name
from crawllab.view.mazes import build_maze_diagram
from crawllab.view.rooms import rooms
from crawllab.view.site_map import build_site_map
from crawllab.view.visits import is_redirect_to_visited

__all__ = ["MAX_LABELLED", "build_diagram"]

MAX_BLOCKED = 0.01  # the share of links that may touch other nodes before nodes are made smaller


def build_diagram(graph: DrawnGraph) -> Diagram:
    if not graph.nodes:
        room = rooms(graph.traces)[0]
        names = graph.labels
        return Diagram(
            style="named", bounds=Area(0, 0, *room), nodes=[], links=[], labels=names, names=names
        )
    if graph.maze:
        return build_maze_diagram(graph, graph.maze)
    if graph.is_map:
        return build_site_map(graph, rooms(graph.traces)[0])
    return _draw_graph(graph)


def _draw_graph(graph: DrawnGraph) -> Diagram:
    forest = Forest(graph.breadth_first_tree())
    layouts = suitable_layouts(graph, forest)

    has_all_links = len(graph.links) <= (MAX_GRID_LINKS if layouts.is_grid else MAX_LINKS)
    tree = [(parent, node) for node, parent in forest.parents.items() if parent is not None]
    shown = _distinct(graph.links if has_all_links else tree, graph.undirected)
    links = _distinct(shown + _used_links(graph), graph.undirected)
    pairs = np.array([link for link in shown if link[0] != link[1]], dtype=np.intp).reshape(-1, 2)

    sizes = rooms(graph.traces)
    texts = Texts(graph, links)
    candidates = placements(graph, layouts, pairs, sizes)
    if texts.weights:
        candidates = chain(roomy_placements(graph, layouts, pairs, sizes), candidates)
    placement, strokes, places = _first_clear(candidates, texts, links, graph.undirected)
    points, space, room, labels = placement
    heights = np.full(len(points), space.look.height)
    nodes = np.column_stack([points, space.widths, heights, places.visit_badges])
    notes = [_left_out_note(graph, drawn=len(links)), texts.note(places)]
    return Diagram(
        style="dots" if labels is None else "named",
        bounds=Area(-room.width / 2, -room.height / 2, room.width, room.height),
        nodes=[NodeShape(*row) for row in nodes.round(1).tolist()],
        links=[
            LinkShape(*link, stroke.svg(), hidden=index >= len(shown))
            for index, (link, stroke) in enumerate(zip(links, strokes, strict=True))
        ],
        labels=labels or graph.labels,
        names=[long_name(node) for node in graph.number],
        font=space.look.font,
        has_badges=space.look.has_badges,
        badge_places=places.other_badges,
        link_labels=places.link_labels,
        undirected=graph.undirected,
        wide=room != sizes[0] or not graph.traces[0].code,
        note="; ".join(filter(None, notes)),
    )


def _first_clear(
    candidates: Iterable[Placement], texts: Texts, links: list[Link], undirected: bool
) -> tuple[Placement, list[Stroke], TextPlaces]:
    """The first placement that leaves room for the links and the texts, and where those go."""
    for placement in candidates:
        strokes = _strokes(links, placement, undirected)
        can_shrink = placement.labels is not None and placement.space.look != TIGHT
        if can_shrink and blocked_links(links, strokes, placement) > MAX_BLOCKED * len(links):
            continue
        places = texts.place(placement, dict(zip(links, strokes, strict=True)), can_shrink)
        if places is not None:
            return placement, strokes, places
    raise AssertionError("Dots come last, and they always fit.")


def _used_links(graph: DrawnGraph) -> list[Link]:
    links = []
    for trace in graph.traces:
        for event in trace.events:
            entry = event.entry
            if entry.parent is None:
                continue
            if event.kind in ("visit", "back") or is_redirect_to_visited(trace, event):
                links.append((graph.number[entry.parent], graph.number[entry.node]))
    return links


def _distinct(links: list[Link], undirected: bool) -> list[Link]:
    if undirected:
        links = [(min(link), max(link)) for link in links]
    return list(dict.fromkeys(links))


def _strokes(links: list[Link], placement: Placement, undirected: bool) -> list[Stroke]:
    if placement.labels is None:
        router = Router(placement, has_heads=not undirected and len(links) <= MAX_LINKS)
        return [router.straight(link) for link in links]
    router = Router(placement, has_heads=not undirected)
    known = set(links)
    return [router.around_nodes(link, is_two_way=link[::-1] in known) for link in links]


def _left_out_note(graph: DrawnGraph, drawn: int) -> str:
    total = len(graph.links)
    drawing = graph.traces[0].drawing
    if drawing and not graph.is_whole:
        total = sum(map(len, drawing.links.values()))
        if graph.undirected:  # both ends list a link, but a self-loop has one end
            total = (total + sum(node in ends for node, ends in drawing.links.items())) // 2
    return f"{total - drawn:,} of {total:,} links left out" if drawn < total else ""
