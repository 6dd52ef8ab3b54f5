"""A still must be readable at the width of a cell's output."""

import heapq
import io
import os
import warnings
from collections import deque
from itertools import combinations

import networkx as nx
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import same_color
from PIL import Image
from sweeps import sample

import crawllab as cl
from crawllab.view import pictures
from crawllab.view.labels import isolated
from crawllab.view.palette import SHADES, THEME
from crawllab.view.stills import fonts
from crawllab.view.stills.figure import figure

CELL_WIDTH = 848
KARATE = nx.karate_club_graph()
LONG_NAMES = {"start": [f"Lecture notes for week {week} of the autumn term" for week in range(9)]}
SCRIPTS = {"首页": ["図書館", "שלום", "서울"], "שלום": ["עולם", "مرحبا", "首页"]}


def best_first(where, **options):
    return cl.traverse(where, frontier=cl.Heap(lambda entry: entry.depth / 7), **options)


def with_many_variables(start, links):
    a_queue_with_a_very_long_name, seen, order, depth = deque([start]), {start}, [], {start: 0}
    parents, smallest = {}, []
    while a_queue_with_a_very_long_name:
        node = a_queue_with_a_very_long_name.popleft()
        order.append(node)
        for link in links(node):
            if link not in seen:
                seen.add(link)
                depth[link], parents[link] = depth[node] + 1, node
                heapq.heappush(smallest, link)
                a_queue_with_a_very_long_name.append(link)
    return order


SHOWN = {
    "queue": lambda: cl.bfs("tree"),
    "stack": lambda: cl.dfs(KARATE),
    "heap": lambda: best_first(KARATE),
    "long names": lambda: best_first(LONG_NAMES),
    "other scripts": lambda: cl.dfs(SCRIPTS),
    "dots": lambda: cl.bfs(nx.grid_2d_graph(15, 15)),
    "cycles": lambda: cl.find_cycles("loops"),
    "site": lambda: cl.crawl(cl.site("sessions"), max_pages=30),
    "watched": lambda: cl.watch(with_many_variables, "shop"),
    "quiz": lambda: cl.quiz(cl.dfs("shop")),
    "weights": lambda: cl.dijkstra("roads", goal="G"),
    "parents": lambda: cl.dijkstra(cl.random_graph(weights=True, seed=1)).with_badges("parent"),
    "times": lambda: cl.dfs(cl.random_graph(weights=True, seed=2), everywhere=True),
    "three runs": lambda: cl.compare(cl.bfs(KARATE), cl.dfs(KARATE), best_first(KARATE)),
    "three on a site": lambda: cl.compare(
        *(run(cl.site("facets"), max_pages=30) for run in (cl.bfs, cl.dfs, best_first))
    ),
}


def painted(scene, step):
    """The figure, and each text's words, size and box, in pixels at a cell's width."""
    with pictures.plain_style():
        picture = figure(scene, step, closing=True)
        renderer = FigureCanvasAgg(picture).get_renderer()
        assert picture.bbox.width == pytest.approx(CELL_WIDTH)
        return picture, [
            (text.get_text(), text.get_size() * picture.dpi / 72, text.get_window_extent(renderer))
            for text in picture.axes[0].texts
        ]


def words(shown, step):
    scene = shown.scene(step)
    return [text for text, _, _ in painted(scene, scene.still_step)[1]]


@pytest.mark.parametrize("name", sample(SHOWN, every=3))
def test_no_text_is_small_or_covered_or_off_the_page(name):
    scene = SHOWN[name]().scene()
    sizes = set()
    for step in 0, scene.last_step // 2, scene.last_step:
        picture, texts = painted(scene, step)
        sizes.add(tuple(picture.bbox.size))
        for text, size, box in texts:
            assert size >= 12.99, text
            assert all(picture.bbox.contains(*corner) for corner in box.corners()), text
        for (first, _, box), (second, _, other) in combinations(texts, 2):
            assert not box.padded(-0.5).overlaps(other.padded(-0.5)), (step, first, second)
    assert len(sizes) == 1  # as a GIF needs


def test_long_lines_of_code_leave_the_picture_two_fifths_of_the_width():
    picture, _ = painted(SHOWN["watched"]().scene(), 9)
    code = [text for text in picture.axes[0].texts if text.get_family()[0] == fonts.MONO]
    assert len(code) > 9
    assert all(text.get_window_extent().x0 > CELL_WIDTH * 2 / 5 for text in code)


def test_a_chart_stops_at_the_step():
    scene = cl.compare(cl.bfs("tree"), cl.dfs("tree")).scene()
    picture, _ = painted(scene, 3)
    drawn = picture.axes[0].collections
    lines = [each for each in drawn if same_color(each.get_edgecolor(), [THEME["run-1"][0]])]
    assert len(lines[-1].get_paths()[0].vertices) == 4  # before any visit, and three visits


def test_each_frontier_has_its_own_shape():
    assert {"← out", "← in"} <= set(words(cl.bfs("tree"), 9))
    assert "↓↑ top" in words(cl.dfs("tree"), 9)
    assert "smallest" in words(best_first("tree"), 9)


def test_a_quiz_shows_no_page_that_would_be_a_hint():
    run = cl.dfs("python-docs", max_pages=12)
    scene = cl.quiz(run).scene()
    links = cl.graph("python-docs")[run.order[0]]
    found = {str(node) for node in [run.order[0], *links]}
    names = dict(zip(scene.diagram.labels, scene.names, strict=True))
    shown = {names[text] for text in words(cl.quiz(run), None) if text in names}
    assert run.order[1] in shown and shown <= found
    assert not found.issuperset(run.order)


@pytest.mark.parametrize("leaves", [50, 5000])
def test_entries_that_do_not_fit_are_counted(leaves):
    run = cl.bfs({"hub": [f"leaf {number}" for number in range(leaves)]}, max_pages=1)
    texts = words(run, -1)
    frontier = texts[texts.index("Queue") : texts.index("Visited set")]
    [left_out] = [int(text[:-5].replace(",", "")) for text in frontier if text.endswith(" more")]
    assert sum(text.startswith("leaf") for text in frontier) + left_out == leaves


def test_a_cell_s_still_is_shaded_by_order_and_small():
    still = pictures.png(cl.bfs("tree").scene())
    colours = Image.open(io.BytesIO(still)).convert("RGB").getcolors()
    areas = {"#{:02x}{:02x}{:02x}".format(*colour): count for count, colour in colours}
    assert areas[SHADES["visited:0"].fill] > 500 and areas[SHADES["visited:15"].fill] > 500
    assert len(still) < 40_000


def drawn(name):
    """Its pixels. Matplotlib would draw the same box for two characters that no font has."""
    return pictures.png(cl.bfs({name: []}).scene())


@pytest.mark.parametrize(("name", "other"), [("首页", "图书"), ("שלום", "עולם")])
def test_names_in_other_scripts_are_not_boxes(name, other):
    if not fonts.installed_fallbacks() and not os.environ.get("CI"):
        pytest.skip("no font with Chinese characters is installed")
    assert drawn(name) != drawn(other)
    scene = cl.bfs({name: [other]}).scene()
    with warnings.catch_warnings(action="error"):  # matplotlib warns of each box that it draws
        for step in scene.page_steps:
            FigureCanvasAgg(figure(scene, step)).draw()


def test_missing_fonts_give_no_warning(monkeypatch, caplog):
    monkeypatch.setattr(fonts, "FALLBACKS", ("No Such Font",))
    monkeypatch.setattr(fonts, "installed_fallbacks", fonts.installed_fallbacks.__wrapped__)
    with warnings.catch_warnings(action="error"):
        assert drawn("首页").startswith(b"\x89PNG")
    assert not caplog.records


def test_a_fallback_font_without_bold_gives_no_warning(monkeypatch, caplog):
    monkeypatch.setattr(fonts, "installed_fallbacks", lambda: ["cmr10"])  # it comes with matplotlib
    run = cl.bfs("diamond")
    pictures.png(cl.compare(run, run, titles=["首页", "서울"]).scene())
    assert not caplog.records


@pytest.mark.parametrize(("knows_direction", "name"), [(True, "אב גד"), (False, "דג בא")])
def test_a_right_to_left_name_keeps_its_place_in_a_sentence(monkeypatch, knows_direction, name):
    monkeypatch.setattr(fonts, "KNOWS_DIRECTION", knows_direction)
    assert fonts.pieces(f"A → {isolated('אב גד')} → B") == ["A → ", name, " → B"]
