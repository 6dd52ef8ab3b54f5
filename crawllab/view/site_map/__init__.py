"""A site as a map: pages are dots on the tree of their discovery.

Read `tree` (what hangs from what), `spreading` (where clusters go), `dots`, and then `naming`.
"""

import numpy as np

from crawllab.view.diagram import Diagram
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.geometry import Line, Size, box_at, round_origin
from crawllab.view.plane import bezier
from crawllab.view.site_map.dots import place_dots
from crawllab.view.site_map.naming import Labeller
from crawllab.view.site_map.tree import MapTree

MAX_OTHER_LINKS = 150
BEND = 0.25j  # how far a curve bulges, as a share of its length
CURVE_POINTS = 11


def build_site_map(graph: DrawnGraph, room: Size) -> Diagram:
    tree = MapTree(graph)
    centres, radii, junctions = place_dots(tree.clusters, tree.parents, room)
    lines = {
        (parent, node): Line((centres[parent], *junctions.get(node, ()), centres[node]))
        for node, parent in tree.parents.items()
        if parent is not None
    }
    labeller = Labeller(graph, centres, radii, list(lines.values()), room)
    groups = labeller.label(tree.clusters, tree.patterns)

    # A copy stands beside its original, and the links that found it would only hide that.
    others = [
        link for link in graph.used_links if link not in lines and link[1] not in tree.originals
    ]
    for link in others[:MAX_OTHER_LINKS]:
        start, end = centres[list(link)]
        controls = (start + end) / 2 + np.array([BEND, -BEND]) * (end - start)
        inner = controls[abs(controls).argmin(), None]  # so that it stays inside the room
        lines[link] = Line(tuple(bezier(start, inner, end, CURVE_POINTS)[0]))
    lacks_pages = len(graph.number) > len(graph.nodes)
    lacks_used_links = any(link not in lines for link in graph.used_links)
    return Diagram(
        style="map",
        bounds=round_origin(room),
        labels=graph.labels,
        nodes=list(map(box_at, centres, radii * (2 + 2j))),
        links=lines,
        hidden=frozenset(others),
        name_places=labeller.name_places(),
        groups=groups,
        to_copies=frozenset(lines.keys() - graph.links),
        note="some links left out" if lacks_pages or lacks_used_links else "",
    )
