"""The player in its stand-alone file, driven as a teacher would."""

import networkx as nx
import pytest
from playwright.sync_api import expect
from sweeps import sample

import crawllab as cl


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def chips(player, row):
    return player.locator(".cl-row").nth(row).locator(".cl-chip").all_text_contents()


def nodes(player, state):
    return sorted(player.locator(f'.cl-node[data-state="{state}"]').all_text_contents())


def test_stepping_by_line_and_by_page(page, show):
    player = show(cl.bfs("tree"))
    press(page, "ArrowRight ArrowRight")
    expect(player).to_have_attribute("data-step", "2")
    expect(player.locator(".cl-running")).to_contain_text(["while queue", "queue.popleft()"])
    press(page, "ArrowDown ArrowDown")
    assert (chips(player, 0), chips(player, 1)) == (list("CDEF"), list("ABCDEF"))
    assert (nodes(player, "waiting"), nodes(player, "unseen")) == (list("CDEF"), list("GH"))
    expect(player.get_by_role("status")).to_have_text(
        "B came off the front of the queue. Its links E and F join the back of the queue."
    )
    press(page, "End")
    assert player.get_attribute("data-step") == player.get_attribute("data-steps")
    assert chips(player, 1) == list("ABCDEFGH")
    press(page, "Home ArrowLeft")
    assert (player.get_attribute("data-step"), nodes(player, "visited")) == ("0", [])


def test_a_marked_page_waits_in_the_visited_set_until_it_is_visited(page, show):
    player = show(cl.bfs("tree"))
    press(page, "ArrowDown ArrowDown")
    row = player.locator(".cl-row", has_text="Visited set")
    assert row.locator('[data-state="visited"]').all_inner_texts() == list("AB")
    assert row.locator('[data-state="waiting"]').all_inner_texts() == list("CDEF")


@pytest.mark.parametrize(
    "make",
    [
        lambda: cl.bfs("tree"),
        lambda: cl.dfs("tree", guards=[cl.guards.MaxDepth(1)]),
        lambda: cl.find_cycles("loops"),
    ],
)
def test_the_code_is_large_and_whole(show, make):
    code = show(make()).locator(".cl-code")
    assert code.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 17
    assert code.bounding_box()["width"] <= 1280 * 0.45  # the picture keeps the larger part
    assert code.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")


def test_playing_and_scrubbing_by_mouse(page, show):
    player = show(cl.dfs("tree"))
    player.get_by_label("Step", exact=True).fill("6")
    assert chips(player, 0) == list("BCD")
    player.get_by_label("Speed").select_option("16")
    player.get_by_label("Play or pause").click()
    expect(player).to_have_attribute("data-step", player.get_attribute("data-steps"))


def test_a_cycle_shows_its_colours_path_and_back_edge(page, show):
    player = show(cl.find_cycles("A -> B, C; C -> D; D -> C"))
    press(page, "ArrowRight " * 5)
    assert [nodes(player, c) for c in ("grey", "black")] == [list("ACD"), ["B"]]
    assert chips(player, 0) == list("DCA")  # the top of the stack first
    expect(player.get_by_text("back edge: closes")).to_be_visible()
    expect(player.locator('.cl-graph [data-state="back"]:visible')).to_have_count(1)
    expect(player.get_by_role("status")).to_contain_text("C → D → C")


def test_the_heap_shows_priorities(page, show):
    shop = cl.graph("shop")
    player = show(cl.traverse(shop, frontier=cl.Heap(cl.stalest(shop))))
    press(page, "ArrowDown")
    assert chips(player, 0) == ["games-9", "music-6", "books-3"]


def test_the_crawlers_eye_hides_what_is_undiscovered(page, show):
    player = show(cl.bfs("tree"))
    press(page, "ArrowDown e")
    assert player.locator(".cl-node:visible").all_text_contents() == list("ABCD")


def test_with_no_picture_there_is_no_eye(show):
    def count():
        return sum(number for number in range(3))

    eye = show(cl.watch(lambda: count())).locator("[data-action=eye]")
    expect(eye).to_have_attribute("hidden", "")


def test_zoom_pan_and_the_full_url(page, show):
    player = show(cl.bfs(cl.site("cycle")))
    home = player.locator(".cl-node").first
    home.hover()
    expect(player.locator(".cl-tip")).to_contain_text("http://cycle.test/")
    before = home.bounding_box()
    page.mouse.down()
    page.mouse.move(before["x"] + 100, before["y"], steps=3)
    page.mouse.up()
    assert home.bounding_box()["x"] > before["x"] + 50
    press(page, "+")
    assert home.bounding_box()["width"] > 1.3 * before["width"]


def test_compare_jumps_to_the_first_difference(show):
    player = show(cl.compare(cl.bfs("tree"), cl.dfs("tree")))
    player.get_by_text("First difference").click()
    left, right = player.locator(".cl-run").all()
    assert (nodes(left, "visited"), nodes(right, "visited")) == (list("ABC"), list("ABE"))


def test_a_quiz_explains_scores_and_cannot_be_skipped(page, show):
    player = show(cl.quiz(cl.dfs("tree")))
    said = player.get_by_role("status")
    press(page, "End")
    assert (chips(player, 0), nodes(player, "visited")) == (list("DCB"), ["A"])
    for key, why in [("d", "arrived last"), ("h", "not in the frontier"), ("a", "already")]:
        press(page, key)
        expect(said).to_contain_text(why)
    player.locator(".cl-node", has_text="B").click()
    player.locator(".cl-chip", has_text="E").click()
    press(page, "f c d g 1")
    expect(said).to_contain_text("6 of 7 right")


def test_a_quiz_judges_the_question_on_screen(page, show):
    graph = cl.random_graph(seed=1)
    run = cl.bfs(graph)
    order = [run.order[0], *(to for _, to in nx.bfs_edges(run.graph, run.order[0]))]
    player = show(cl.quiz(run))
    said = player.get_by_role("status")
    press(page, " ".join(order[1:5]) + " Home")
    player.locator(".cl-node", has_text=order[5]).click()
    expect(said).to_contain_text("no question at this step")
    press(page, "ArrowDown")
    for answer in order[1:5]:
        expect(said).to_contain_text("Which page is visited next?")
        press(page, order[5])  # right for the open question only
        expect(said).to_contain_text("✗")
        player.locator(".cl-node", has_text=answer).click()
        expect(said).to_contain_text("✓ Right")
        expect(player).to_contain_text("Score 4 of 4")
    press(page, order[5])
    expect(player).to_contain_text("Score 5 of 5")


def test_a_double_click_or_a_held_key_answers_one_question(page, show):
    player = show(cl.quiz(cl.bfs("tree")))
    player.locator("button.cl-chip").first.dblclick()
    expect(player).to_contain_text("Score 1 of 1")
    player.locator(".cl-node", has_text="C").dblclick()
    expect(player).to_contain_text("Score 2 of 2")
    for _ in range(3):
        page.keyboard.down("1")
    expect(player).to_contain_text("Score 3 of 3")
    player.locator(".cl-node", has_text="E").press("Enter")
    expect(player).to_contain_text("Score 4 of 4")


def test_in_a_quiz_letters_only_answer_and_space_picks(page, show):
    player = show(cl.quiz(cl.bfs("A -> B, D; B -> G")))
    press(page, "f c e")
    assert not page.evaluate("document.fullscreenElement")
    assert player.locator('[aria-pressed="true"]').count() == 0
    player.locator(".cl-node", has_text="B").press(" ")
    player.locator("button.cl-chip", has_text="D").press(" ")
    expect(player).to_contain_text("Score 2 of 2")


def test_a_drag_in_a_quiz_is_no_answer(page, show):
    player = show(cl.quiz(cl.bfs("tree")))
    player.locator(".cl-node", has_text="C").hover()
    page.mouse.down()
    page.mouse.move(100, 300, steps=4)
    page.mouse.up()
    page.keyboard.press("b")
    expect(player).to_contain_text("Score 1 of 1")


def test_a_tap_in_a_quiz_leaves_no_tip(browser, tmp_path):
    cl.quiz(cl.bfs("tree")).save(tmp_path / "quiz.html")
    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "quiz.html").as_uri())
        page.locator(".cl-node", has_text="B").tap()
        expect(page.get_by_text("Score 1 of 1")).to_be_visible()
        expect(page.locator(".cl-tip")).to_be_hidden()


def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(page, show):
    player = show(cl.bfs("tree"))
    press(page, "End Tab Space")
    expect(player).to_have_attribute("data-step", "0")
    player.get_by_label("Speed").select_option("16")
    player.get_by_label("To the start").click()
    press(page, "Space")
    expect(player).to_have_attribute("data-step", player.get_attribute("data-steps"))


def test_tab_passes_the_controls_first_and_then_names_each_dot(page, show):
    player = show(cl.bfs(cl.site("calendar"), max_pages=20))
    for _ in range(player.locator(".cl-controls > :visible").count()):
        press(page, "Tab")
    expect(player.get_by_label("Full screen")).to_be_focused()
    player.locator(".cl-node").first.focus()
    press(page, "Tab")
    address = player.locator(".cl-node").nth(1).get_attribute("aria-label")
    assert address.startswith("http://calendar.test/")
    expect(player.get_by_role("tooltip")).to_contain_text(address)


def test_a_quiz_starts_again(page, show):
    player = show(cl.quiz(cl.bfs("tree")))
    fresh = player.inner_text()
    press(page, "b h Backspace")
    assert player.inner_text() == fresh
    press(page, "b c d e f g h")
    expect(player).to_contain_text("7 of 7 right")
    player.get_by_text("Start again").click()
    assert player.inner_text() == fresh
    press(page, "End")
    assert nodes(player, "visited") == ["A"]


@pytest.mark.parametrize("make", [lambda run: run, lambda run: cl.compare(run, cl.dfs("ring"))])
def test_cut_short_is_said_only_at_the_end(page, show, make):
    player = show(make(cl.bfs("ring", visited=False, max_pages=8)))
    for _ in range(int(player.get_attribute("data-steps"))):
        assert "Cut short" not in player.text_content()
        press(page, "ArrowRight")
    expect(player).to_contain_text("Cut short")


def test_in_a_quiz_on_numbers_a_digit_is_a_name_and_both_ends_show(page, show):
    player = show(cl.quiz(cl.bfs(nx.star_graph(40))))
    assert "place" not in player.get_by_role("status").inner_text()
    assert chips(player, 0) == [str(n) for n in [*range(1, 7), *range(35, 41)]]
    press(page, "1 2 3")
    expect(player).to_contain_text("Score 3 of 3")


def test_a_long_variable_shows_both_ends_and_is_not_clipped(page, show):
    def gather(start, links):
        found = links(start)
        return len(found)

    names = [f"a rather long name {n}" for n in range(12)]
    player = show(cl.watch(gather, {"home": names}))
    press(page, "End")
    first, *middle, last = chips(player, 0)
    assert (first, last) == (names[0], names[-1])
    expect(player.locator(".cl-chips small")).to_have_text(f"{len(names) - 2 - len(middle)} more")
    assert player.locator(".cl-chips").first.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_names_stay_text(page, show):
    hostile = "</script><img src=x onerror=alert(1)><!--"
    player = show(cl.bfs({hostile: ["$a$"]}))
    player.locator(".cl-node").first.focus()
    expect(player.locator(".cl-tip")).to_contain_text(hostile)
    assert page.locator("img").count() == 0


def test_a_big_graph_plays(page, show):
    player = show(cl.bfs(nx.balanced_tree(3, 6)))
    press(page, "End")
    expect(player.locator('.cl-node[data-state="visited"]')).to_have_count(1093)


def test_a_narrow_window_needs_no_sideways_scrolling(page, show):
    page.set_viewport_size({"width": 380, "height": 700})
    show(cl.compare(cl.bfs("shop"), cl.dfs("shop")))
    assert page.evaluate(
        "[...document.querySelectorAll('html, .crawllab-player')].every(e => e.scrollWidth <= 380)"
    )


def test_full_screen_and_reduced_motion(page, show):
    page.emulate_media(reduced_motion="reduce")
    player = show(cl.bfs("tree"))
    expect(player.locator(".cl-node rect").first).to_have_css("transition-duration", "0s")
    press(page, "f")
    page.wait_for_function("document.fullscreenElement?.matches('.crawllab-player')")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "make",
    sample(
        [
            lambda: cl.find_cycles("loops"),
            lambda: cl.crawl(cl.site("redirects")),
            lambda: cl.quiz(cl.bfs("tree")),
            lambda: cl.compare(cl.bfs("shop"), cl.dfs("shop")),
        ],
        every=4,
    ),
)
def test_axe_finds_nothing_serious(page, show, make, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    expect(show(make())).to_have_css("color-scheme", scheme)
    press(page, "ArrowDown " * 4)
    found = Axe().run(page).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


@pytest.mark.parametrize("size", sample([(375, 640), (520, 560)], every=2))
@pytest.mark.parametrize("make", [cl.dijkstra, lambda graph: cl.quiz(cl.dfs(graph))])
def test_graph_sentence_and_buttons_are_in_view_together(page, show, size, make):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    player = show(make("roads"))
    for part in ".cl-graph", ".cl-sentence", ".cl-controls":
        expect(player.locator(part)).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_comparisons_buttons_follow_the_reader(page, show):
    page.set_viewport_size({"width": 375, "height": 640})
    swamp = cl.maze("swamp")
    player = show(cl.compare(cl.bfs(swamp), cl.astar(swamp)))
    expect(player.locator(".cl-controls")).to_be_in_viewport(ratio=1)
    player.locator('[data-action="forward"]').click()
    expect(player).to_have_attribute("data-step", "1")
    expect(player.locator(".cl-graph").first).to_be_in_viewport(ratio=1)


def test_no_call_on_a_students_stack_is_cut(page, show):
    def walk_down_from(graph, node):
        for other in graph[node]:
            walk_down_from(graph, other)

    player = show(cl.watch(walk_down_from, "tree"))
    press(page, "ArrowDown " * 3)
    names = player.locator('[data-shape="stack"] .cl-chip bdi')
    assert names.count() > 1
    assert names.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_no_entry_of_a_heap_is_cut(page, show):
    player = show(cl.traverse(cl.site("shop"), frontier=cl.Heap(cl.most_linked)))
    press(page, "ArrowDown " * 5)
    names = player.locator('[data-shape="heap"] .cl-chip bdi')
    assert names.count() > 2
    assert names.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


@pytest.mark.slow
def test_in_half_a_laptops_window_no_title_or_sentence_is_cut(page, show):
    page.set_viewport_size({"width": 640, "height": 720})
    is_whole = (
        "each => each.scrollWidth <= each.clientWidth && each.scrollHeight <= each.clientHeight"
    )
    player = show(cl.dfs("tree", recursive=True, everywhere=True))
    assert player.locator(".cl-head > :first-child").evaluate(is_whole)
    roads = "Sibiu -450-> Bucharest; Sibiu -317-> Pitesti; Pitesti -101-> Bucharest"
    run = cl.astar(roads, "Sibiu", "Bucharest", estimate=lambda city: 0)
    player = show(run)
    for _ in run.trace.events:
        player.locator('[data-action="forward"]').click()
        assert player.locator(".cl-sentence").evaluate(is_whole)


def test_a_screen_reader_hears_the_links_of_each_node(show):
    nodes = show(cl.draw("A -5-> B; A -2-> C")).locator(".cl-node")
    expect(nodes.filter(has_text="A")).to_have_accessible_description("links to B (5), C (2)")
    expect(nodes.filter(has_text="B")).to_have_accessible_description("no links")


def test_a_dark_player_prints_on_white_with_its_colours(page, show):
    page.emulate_media(media="print", color_scheme="dark")
    player = show(cl.bfs("tree"))
    expect(player).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(player.locator(".cl-chip").first).to_have_css("print-color-adjust", "exact")


def test_forced_colours_leave_the_running_line_lit(page, show):
    page.emulate_media(forced_colors="active")
    player = show(cl.bfs("tree"))
    press(page, "ArrowRight")
    colour = "line => getComputedStyle(line).backgroundColor"
    lit, plain = (player.locator(each).first for each in (".cl-running", ".cl-code"))
    assert lit.evaluate(colour) != plain.evaluate(colour)


def test_rows_keep_their_entries_if_the_page_hides_for_a_moment(page, show):
    """JupyterLab does so when its theme changes."""
    player = show(cl.dijkstra("roads"))
    page.evaluate(
        """async () => {
          const frame = () => new Promise(requestAnimationFrame);
          await frame();
          await frame();
          await frame();
          document.body.style.width = "90%";
          requestAnimationFrame(() => (document.body.hidden = true));
          await new Promise((done) => setTimeout(done));
          await frame();
          document.body.hidden = false;
          await frame();
          await frame();
        }"""
    )
    expect(player.locator(".cl-costs .cl-chip")).to_have_count(len(cl.graph("roads")))
