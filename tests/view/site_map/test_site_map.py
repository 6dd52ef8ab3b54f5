"""What holds for the map of any site."""

import math
import random
from fnmatch import fnmatch
from functools import cache
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
from matplotlib.textpath import TextPath
from sweeps import sample

import crawllab as cl
from crawllab.practice.catalogue import SITES
from crawllab.view.drawn_graph import DrawnGraph
from crawllab.view.geometry import Size
from crawllab.view.site_map import build_site_map
from crawllab.view.site_map.spreading import near_pairs
from crawllab.view.staging import replayed

ROOM = Size(544, 400)
NARROW_ROOM = Size(266, 262)
HOME = "http://a.test/"
TRAPS = ["pagination", "calendar", "sessions", "facets", "tarpit"]


@cache
def crawled(site, method="bfs", max_pages=60):
    return getattr(cl, method)(cl.site(site), max_pages=max_pages).trace


def map_of(*traces, room=ROOM):
    """The diagram, with the pages' whole addresses as `names`."""
    graph = DrawnGraph([replayed(trace)[0] for trace in traces])
    return SimpleNamespace(**vars(build_site_map(graph, room)), names=list(graph.number))


def crawl_paths(links, max_pages=5000):
    """A breadth-first crawl of a site that is given as path -> paths."""

    def fetch(url):
        return [HOME + path for path in links.get(url.removeprefix(HOME), [])]

    return cl.bfs(fetch, start=HOME, max_pages=max_pages).trace


def centres(diagram):
    return {
        name: complex(node.x, node.y)
        for name, node in zip(diagram.names, diagram.nodes, strict=False)
    }


@cache
def text_width(text):
    return TextPath((0, 0), text, size=13).get_extents().width


def text_box(text, x, y):
    return x - text_width(text) / 2, y - 8, x + text_width(text) / 2, y + 8


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def assert_is_clean(diagram, room=ROOM):
    x, y, size = np.array([node[:3] for node in diagram.nodes]).T
    gaps = np.hypot(x - x[:, None], y - y[:, None]) - (size + size[:, None]) / 2
    np.fill_diagonal(gaps, 1)
    assert gaps.min() > 0
    assert size.min() > 0

    labels = []
    for text, place, members, _ in diagram.groups:
        count = f" ×{len(members):,}" if len(members) > 1 else ""
        labels.append(text_box(text + count, place.real, place.imag))
    assert not any(overlap(a, b) for a, b in combinations(labels, 2))
    some = list(diagram.name_places.items())[:: len(x) // 10 + 1]
    names = [text_box(diagram.labels[node], place.real, place.imag) for node, place in some]
    assert not any(overlap(name, label) for name in names for label in labels)
    dots = zip(x - size / 2, y - size / 2, x + size / 2, y + size / 2, strict=True)
    for left, top, right, bottom in [*labels, *names, *dots]:
        assert (
            max(-left, right) <= room.width / 2 + 0.01
            and max(-top, bottom) <= room.height / 2 + 0.01
        )


@pytest.mark.parametrize("site", sample(SITES, every=4))
def test_every_practice_site_has_a_clean_map(site):
    diagram = map_of(crawled(site))
    assert_is_clean(diagram)
    assert set(crawled(site).order) <= set(centres(diagram))
    assert diagram.groups[0].text == "start"


@pytest.mark.parametrize("site", sample(TRAPS, every=5))
def test_three_runs_share_a_clean_map_in_a_narrow_room(site):
    traces = [crawled(site, method) for method in ("bfs", "dfs", "crawl")]
    assert_is_clean(map_of(*traces, room=NARROW_ROOM), NARROW_ROOM)


@pytest.mark.parametrize(
    ("size", "reach"), [(1, 1), (2, 1), (12, 1), (200, 2), (200, 9), (900, 900)]
)
def test_random_trees_have_clean_maps(size, reach):
    rng = random.Random(size)
    links = {"": []}
    for number in range(1, size):
        path = f"{rng.choice('abc')}/{number}"
        links[rng.choice(list(links)[-reach:])].append(path)
        links[path] = []
    assert_is_clean(map_of(crawl_paths(links)))


@pytest.mark.parametrize(
    ("site", "pattern"),
    [
        ("pagination", "news?page=*"),
        ("calendar", "calendar/*"),
        ("sessions", "forum/*?sid=*"),
        ("facets", "goods/*"),
        ("tarpit", "maze/*"),
    ],
)
def test_a_group_is_labelled_once_and_counts_the_visits_that_match(site, pattern):
    diagram = map_of(crawled(site))
    [group] = [group for group in diagram.groups if group.text == pattern]
    glob = "http://*.test/" + pattern.replace("?", "[?]")
    matching = {url for url in crawled(site).order if fnmatch(url, glob)}
    assert {diagram.names[member] for member in group.members} == matching


def test_copies_gather_round_their_original():
    trace = crawled("sessions", max_pages=100)
    places = centres(map_of(trace))
    originals = {}
    for url in trace.order:
        originals.setdefault(urlsplit(url).path, url)
    for url in trace.order:
        nearest = min(originals.values(), key=lambda other: abs(places[other] - places[url]))
        assert nearest == originals[urlsplit(url).path]


def test_siblings_are_grouped_by_pattern():
    paths = [f"{folder}/{number}" for number in range(30) for folder in "abc"]
    places = centres(map_of(crawl_paths({"": paths})))
    for path in paths:
        others = [other for other in paths if other != path]
        nearest = min(others, key=lambda other: abs(places[HOME + other] - places[HOME + path]))
        assert nearest[0] == path[0]


def test_a_long_tail_coils_and_does_not_cross_itself():
    diagram = map_of(crawled("pagination", max_pages=100))
    points = list(centres(diagram).values())
    links = [(points[source], points[target]) for source, target in diagram.links]

    def splits(line, ends):
        sides = [((end - line[0]) / (line[1] - line[0])).imag for end in ends]
        return math.prod(sides) < -1e-6

    assert not any(splits(a, b) and splits(b, a) for a, b in combinations(links, 2))
    assert sum(abs(a - b) for a, b in links) > 3 * ROOM.width
    assert diagram.nodes[0].width > 12


def test_thousands_of_waiting_links_become_a_few_small_dots():
    links = {f"hub/{i}": [f"leaf/{i}-{j}" for j in range(500)] for i in range(5)}
    diagram = map_of(crawl_paths({"": list(links), **links}, max_pages=6))
    sizes = [node.width for node in diagram.nodes]
    assert 6 < len(sizes) < 40
    assert max(sizes[6:]) < min(sizes[:6])


def test_a_refused_copy_hangs_from_its_original():
    trace = crawled("sessions", "crawl")
    diagram = map_of(trace)
    refused = {url for url, why in trace.refused.items() if why.kind == "copy"}
    links = [(diagram.names[source], diagram.names[target]) for source, target in diagram.links]
    to_copies = [link for link in links if link[1] in refused]
    same_path = [urlsplit(above).path == urlsplit(copy).path for above, copy in to_copies]
    assert same_path and all(same_path)


def test_pages_that_only_the_sitemap_lists_have_no_link():
    trace = cl.load(Path(__file__).parents[2] / "release/0.1.0/runs/sitemap.json").trace
    diagram = map_of(trace)
    assert_is_clean(diagram)
    linked = {diagram.names[target] for _, target in diagram.links}
    unlinked = {urlsplit(url).path for url in set(trace.order) - linked}
    assert unlinked == {"/", "/products/paper-kite", "/products/winter-quilt"}


def test_the_same_run_has_the_same_map():
    assert map_of(crawled("facets")) == map_of(crawled("facets"))


def test_near_pairs_are_those_that_a_full_search_finds():
    rng = np.random.default_rng(0)
    points, radii = rng.random(80) + 1j * rng.random(80), rng.random(80) ** 4 / 4
    expected = {
        frozenset((a, b))
        for a, b in combinations(range(80), 2)
        if abs(points[a] - points[b]) < radii[a] + radii[b]
    }
    assert set(map(frozenset, zip(*near_pairs(points, radii), strict=True))) == expected
