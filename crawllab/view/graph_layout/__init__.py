"""Draw a graph as a graph, in pixels, for the room that the player has.

shapes     which layouts suit the graph: given positions, a grid, `trees`, or else `stress`
placement  the largest nodes that fit, in one of those layouts
space      what it means to fit; `overlaps` nudges nodes until they do
arrows     the way of each link
texts      the places of badges and weights

To fit, a graph gives up node size, then badges, then letters, and last its labels.
"""

from collections.abc import Sequence

import numpy as np

from crawllab.view.badges import VISIT, Badges
from crawllab.view.diagram import TEXT_HEIGHT, Diagram, text_size
from crawllab.view.drawn_graph import MAX_GRID_LINKS, MAX_LINKS, DrawnGraph, link_count
from crawllab.view.forest import Forest
from crawllab.view.geometry import box_at, round_origin
from crawllab.view.graph_layout.arrows import Router
from crawllab.view.graph_layout.placement import MAX_LABELLED, TIGHT, Placement, placements
from crawllab.view.graph_layout.shapes import suitable_layouts
from crawllab.view.graph_layout.texts import Texts
from crawllab.view.mazes import build_maze_diagram
from crawllab.view.plane import clipped
from crawllab.view.rooms import rooms
from crawllab.view.site_map import build_site_map

__all__ = ["MAX_LABELLED", "build_diagram"]

MAX_BLOCKED = 0.01  # the share of links that may touch other nodes before nodes are made smaller
NAME_GAP = 6  # between a dot and its name, for the current node's ring


def build_diagram(graph: DrawnGraph, badges: Sequence[Badges]) -> Diagram:
    room = rooms(graph.traces)[0]
    if not graph.nodes:
        return Diagram(style="named", bounds=round_origin(room), labels=graph.labels)
    if graph.maze:
        return build_maze_diagram(graph, graph.maze)
    if graph.is_map:
        return build_site_map(graph, room)

    forest = Forest(graph.breadth_first_tree())
    layouts = suitable_layouts(graph, forest)
    shown = graph.links
    if len(shown) > (MAX_GRID_LINKS if layouts.is_grid else MAX_LINKS):
        shown = [graph.link((graph.nodes[a], graph.nodes[b])) for a, b in forest.links]
    links = list(dict.fromkeys(shown + graph.used_links))
    texts = Texts(graph, badges, links)
    for placement in placements(graph, layouts, shown, bool(texts.weights)):  # dots always fit
        points, space, labels = placement
        router = Router(placement, links, graph.undirected)
        can_shrink = labels and space.node.height > TIGHT.height
        if can_shrink and router.blocked > MAX_BLOCKED * len(links):
            continue
        on_links, badge_places = texts.place(placement, router.lines)
        has_badges = badge_places.keys() >= {VISIT, texts.opening} or not space.node.has_badges
        if not can_shrink or (has_badges and on_links.keys() >= texts.needed.keys()):
            break

    total = link_count(graph.drawing) if graph.drawing and not graph.is_whole else len(graph.links)
    notes = [f"{total - len(links):,} of {total:,} links left out"] if len(links) < total else []
    unweighted = len(links) - len(texts.weights.keys() & on_links.keys())
    goes_by_weight = any(trace.by_cost and trace.is_weighted for trace in graph.traces)
    if unweighted and (goes_by_weight or unweighted < len(links)):
        notes.append(f"no room for {unweighted:,} of the weights")
    return Diagram(
        style="named" if labels else "dots",
        bounds=round_origin(space.room),
        labels=labels or graph.labels,
        nodes=list(map(box_at, points, space.sizes)),
        links=router.lines,
        hidden=frozenset(links[len(shown) :]),
        font=space.node.font,
        badge_places=badge_places,
        name_places={} if labels else _name_places(placement, graph.labels),
        link_places=on_links,
        weights=texts.weights,
        wide=space.room != room,
        note="; ".join(notes),
    )


def _name_places(placement: Placement, labels: Sequence[str]) -> dict[int, complex]:
    """Each dot's name stands on the side of the room's middle, above the dot or under it."""
    points, space, _ = placement
    rise = (space.node.height + TEXT_HEIGHT) / 2 + NAME_GAP
    sizes = np.array([text_size(label) for label in labels[: len(points)]])
    places = points - 1j * np.copysign(rise, points.imag)
    return dict(enumerate(clipped(places, (complex(*space.room) - sizes) / 2)))
