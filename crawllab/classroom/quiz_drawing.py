"""What a quiz draws. The tree of the run itself would show every answer.

A printed quiz is laid out without the run's events, so that its picture cannot hint at the answer.
"""

import math

from crawllab.frontiers import Entry
from crawllab.pages import Node, follow
from crawllab.trace import Drawing, Trace
from crawllab.view.drawn_graph import SMALL_GRAPH, drawable_maze, is_small_or_explored

ROWS_PER_COLUMN = 4  # a name is wider than it is high


def quiz_drawing(trace: Trace) -> Drawing:
    """The whole graph or site if it is small enough. Otherwise, pages in alphabetical order.

    Each of those has a link from the page that found it, which shows once that page is visited.
    """
    if shows_whole_graph(trace):
        return trace.drawing or _whole_site(trace)
    nodes = sorted({*trace.order, *_wrong_answers(trace)}, key=str)
    rows = math.ceil(math.sqrt(len(nodes) * ROWS_PER_COLUMN))
    positions = {
        node: (float(index // rows * ROWS_PER_COLUMN), float(-(index % rows)))
        for index, node in enumerate(nodes)
    }
    links: dict[Node, tuple[Node, ...]] = dict.fromkeys(nodes, ())
    unfound = set(nodes) - {trace.start}
    for node in dict.fromkeys(trace.order):
        links[node] = tuple(dict.fromkeys(filter(unfound.__contains__, trace.pages[node].links)))
        unfound.difference_update(links[node])
    return Drawing(links, positions)


def shows_whole_graph(trace: Trace) -> bool:
    if trace.drawing:
        return bool(drawable_maze(trace.drawing)) or is_small_or_explored(
            trace.drawing, len(trace.pages)
        )
    return trace.stop == "finished" and not trace.reached and len(trace.pages) <= SMALL_GRAPH


def _whole_site(trace: Trace) -> Drawing:
    """A finished run has met every page, whatever its order. Links home are left out."""
    links = {
        node: tuple(link for link in page.links if link in trace.pages and link != trace.start)
        for node, page in trace.pages.items()
    }
    weights = None
    if trace.is_weighted:
        weights = {
            node: {link: follow(Entry(node), trace.pages[node], link, 0).cost for link in ends}
            for node, ends in links.items()
        }
    return Drawing({node: links[node] for node in sorted(links, key=str)}, {}, weights=weights)


def _wrong_answers(trace: Trace) -> set[Node]:
    """All the pages that were found or, of many, a few of those that waited at each question."""
    found = {link for page in trace.pages.values() for link in page.links}
    if len(found) <= SMALL_GRAPH:
        return found
    chosen: set[Node] = set()
    waiting: dict[Entry, Node] = {}
    for kind, entry, *_ in trace.events:
        if kind == "push":
            waiting[entry] = entry.node
        elif kind == "pop":
            waiting.pop(entry, None)
        elif kind == "visit":
            chosen.update(_first_middle_last(list(waiting.values())))
            chosen.update(_first_middle_last(list(trace.pages[entry.node].links)))
    return chosen


def _first_middle_last(nodes: list[Node]) -> list[Node]:
    return [nodes[0], nodes[len(nodes) // 2], nodes[-1]] if nodes else []
