"""What the player looks like in a cell of 848 pixels: its room, its shapes and its motion."""

import lab
import networkx as nx
import pytest
from playwright.sync_api import expect
from sweeps import sample
from view.browser.legibility import measure

import crawllab as cl
from crawllab.view import fragment
from crawllab.view.rooms import rooms

NOTEBOOK_HEIGHT = 599
STAR = {"A": list("BCDEFGH")}


@pytest.fixture
def in_cell(page):
    def in_cell(shown, width=848):
        page.goto("about:blank")
        page.set_content(f'<!doctype html><div style="width:{width}px">{fragment(shown.scene())}')
        player = page.locator(".crawllab-player")
        player.focus()
        return player

    return in_cell


def boxes(chips):
    return {chip.text_content(): chip.bounding_box() for chip in chips.all()}


def depth_first(start, links):
    stack = [start]
    while stack:
        for link in reversed(links(stack.pop())):
            stack.append(link)


def by_depth(where):
    return cl.traverse(where, frontier=cl.Heap(lambda entry: entry.depth), max_pages=25)


def on_a_site(search):
    return search(cl.site("facets"), max_pages=25)


@pytest.mark.parametrize(
    "make",
    sample(
        [
            lambda: [cl.dfs("shop")],
            lambda: [on_a_site(cl.bfs)],
            lambda: [by_depth(cl.site("sessions"))],
            lambda: [cl.watch(depth_first, "tree")],
            lambda: [cl.bfs("tree"), cl.dfs("tree"), by_depth("tree")],
            lambda: [on_a_site(cl.bfs), on_a_site(cl.dfs), by_depth(cl.site("facets"))],
        ],
        every=5,
    ),
)
def test_the_picture_gets_its_room_and_all_can_be_read(page, in_cell, make):
    runs = make()
    player = in_cell(cl.compare(*runs) if runs[1:] else runs[0])
    room = rooms([run.trace for run in runs])[0]
    heights = set()
    for key in ["Home", *["ArrowDown"] * 4, "End"]:
        page.keyboard.press(key)
        picture = player.locator(".cl-graph").first.bounding_box()
        assert picture["width"] >= room.width and picture["height"] >= room.height
        found = measure(player)
        assert found.smallest >= 13 and found.overlaps == [], found
        heights.add(player.bounding_box()["height"])
    assert len(heights) == 1 and heights.pop() < NOTEBOOK_HEIGHT


@pytest.mark.slow
def test_in_jupyterlab_the_whole_player_is_on_screen_after_shift_enter(page, tmp_path, url_of):
    cells = [
        'import crawllab as cl\ncl.dfs("tree")',
        'cl.bfs(cl.site("calendar"), max_pages=30)',
        'cl.compare(cl.bfs("shop"), cl.dfs("shop"))',
        'cl.quiz(cl.bfs("tree"))',
    ]
    lab.write(tmp_path / "x.ipynb", *cells, "")
    lab.open_notebook(page, url_of(tmp_path / "x.ipynb"))
    page.locator(".jp-Cell .cm-content").first.click()
    for index in range(len(cells)):
        page.keyboard.press("Shift+Enter")
        player = page.locator(f'[data-windowed-list-index="{index}"] .crawllab-player')
        expect(player).to_be_attached(timeout=90_000)
        expect(player).to_be_in_viewport(ratio=0.99)
        found = measure(player)
        assert found.smallest >= 13 and found.overlaps == [], found


def test_the_measure_finds_small_and_overlapping_text(page):
    page.set_content("""<main><p style="height: 0; margin: 0">under</p><p style="margin: 0">over</p>
        <svg width="100" viewBox="0 0 200 200"><text y="50" font-size="20">half</text></svg>
        <p hidden style="font-size: 2px">hidden</p></main>""")
    assert measure(page.locator("main")) == (10, "half", [["under", "over"]])


@pytest.mark.parametrize("make", [cl.dfs, lambda graph: cl.watch(depth_first, graph)])
def test_a_stack_is_a_pile_with_its_next_entry_on_top(page, in_cell, make):
    player = in_cell(make({"A": list("BCD")}))
    chips = player.locator('[data-shape="stack"] .cl-chip')
    for _ in range(20):
        if chips.count() < 3:
            page.keyboard.press("ArrowRight")
    placed = boxes(chips)
    assert sorted(placed, key=lambda name: placed[name]["y"]) == list("BCD")


def test_a_heap_is_a_tree_with_no_child_smaller_than_its_parent(page, in_cell):
    priority = dict(zip("ABCDEFGH", [0, 5, 3, 7, 1, 6, 2, 4], strict=True))
    player = in_cell(cl.traverse(STAR, frontier=cl.Heap(lambda entry: priority[entry.node])))
    page.keyboard.press("ArrowDown")
    branches = player.locator(".cl-branch").all()
    assert len(branches) == 7
    for branch in branches:
        (top, top_box), *below = boxes(branch.locator(".cl-chip")).items()
        for text, box in below:
            assert priority[text[0]] > priority[top[0]] and box["y"] > top_box["y"]


def test_a_comparison_shows_whole_frontiers_and_its_chart_so_far(page, in_cell):
    player = in_cell(cl.compare(cl.bfs(STAR), cl.dfs(STAR)), width=640)
    assert player.bounding_box()["height"] < NOTEBOOK_HEIGHT
    curve = player.locator(".cl-chart polyline").first
    assert curve.evaluate("line => line.points.length") == 1
    page.keyboard.press("ArrowRight")
    assert curve.evaluate("line => line.points.length") == 2
    for section in player.locator(".cl-run").all():
        expect(section.locator(".cl-chip")).to_have_text(list("BCDEFGH"))


def test_a_site_shows_its_card_until_the_code_takes_its_place(page, in_cell):
    run = on_a_site(cl.bfs)
    player = in_cell(run)
    page.keyboard.press("ArrowDown")
    card = player.locator(".cl-card")
    expect(card).to_be_visible()
    expect(card).to_contain_text(run.trace.pages[run.order[0]].title)
    expect(card).to_contain_text("200 OK")
    page.keyboard.press("c")
    expect(card).to_be_hidden()
    expect(player.locator(".cl-code")).to_be_visible()


def test_pointing_at_a_group_s_label_fades_the_other_dots(show):
    player = show(cl.bfs(cl.site("calendar"), max_pages=40))
    player.get_by_label("To the end").click()
    player.locator(".cl-groups text", has_text="calendar/*").hover()
    expect(player.locator('.cl-node[aria-label*="/calendar/"]').first).to_have_css("opacity", "1")
    expect(player.locator(".cl-node").first).to_have_css("opacity", "0.2")


def test_a_file_without_code_gives_the_picture_its_room(show):
    player = show(cl.bfs(nx.path_graph(4)), code=False)
    expect(player.locator(".cl-code")).to_be_hidden()
    expect(player.get_by_role("button", name="Code")).to_be_hidden()
    assert player.locator(".cl-graph").bounding_box()["width"] > 1280 * 0.8


def test_entries_travel_between_their_nodes_and_the_frontier(page, in_cell):
    player = in_cell(cl.bfs("tree"))
    page.evaluate("""() => addEventListener("keydown", () => queueMicrotask(() => {
        for (const motion of document.getAnimations()) motion.pause();
    }), true)""")
    page.keyboard.press("ArrowDown")
    flying = player.locator(".cl-flying")
    expect(flying).to_have_text(list("ABCD"))  # A leaves, and its links arrive
    start, node = flying.last.bounding_box(), player.locator(".cl-node").nth(3).bounding_box()
    assert node["x"] < start["x"] + start["width"] / 2 < node["x"] + node["width"]
    page.keyboard.press("End")
    assert flying.count() == 0
    page.emulate_media(reduced_motion="reduce")
    for key in ["Home", "ArrowDown"]:
        page.keyboard.press(key)
    assert flying.count() == 0


@pytest.mark.parametrize(
    "make",
    sample(
        [
            lambda: cl.dijkstra("roads", goal="G"),
            lambda: cl.dfs(cl.random_graph(weights=True, seed=3), everywhere=True),
            lambda: cl.dijkstra(nx.karate_club_graph(), 0, 26),
            lambda: cl.compare(cl.bfs("roads", goal="G"), cl.dijkstra("roads", goal="G")),
        ],
        every=4,
    ),
)
def test_every_kind_of_badge_is_legible(in_cell, make):
    shown = make()
    player = in_cell(shown)
    player.press("End")
    for kind in shown.scene().badge_menu:
        player.get_by_label("What the badges show").select_option(kind)
        found = measure(player)
        assert found.smallest >= 13
        assert found.overlaps == []


def test_the_menu_changes_the_badges_and_the_tip(in_cell):
    player = in_cell(cl.bfs({"A": ["B", "C"], "B": ["D"]}))
    player.press("End")
    player.get_by_label("What the badges show").select_option("parent")
    assert sorted(player.locator(".cl-badges text").all_text_contents()) == ["A", "A", "B"]
    player.locator(".cl-node", has_text="D").hover()
    expect(player.locator(".cl-tip")).to_have_text("D (visited), parent: B")
    player.press("Home")
    expect(player.locator(".cl-badges text")).to_have_count(0)
