import ipywidgets
import networkx as nx
import pytest

import crawllab as cl


def test_the_picture_follows_the_panel():
    panel = cl.explore()
    panel.frontier.value = "stack"
    assert panel.run.order == list("ADGHCBFE")
    panel.start.value = "B"
    assert panel.run.order == list("BFE")
    panel.where.value, panel.visited.value, panel.budget.value = "ring", False, 8
    assert panel.run.order == list("ABCDEFAB")
    assert panel.player.last == len(panel.run.trace.events)


def test_a_graph_typed_in_class():
    panel = cl.explore("type a graph…")
    panel.text.value = "X -> <i>Y"
    assert "line 1" in panel.note.value and "<i>" not in panel.note.value
    panel.text.value = "X -> Y, Z"
    assert (panel.run.order, panel.note.value) == (list("XYZ"), "")


def test_a_guard_switched_on_gets_the_crawler_out():
    panel = cl.explore("site: sessions")
    assert panel.run.stop == "budget"
    panel.guards["known parameters"].value = True
    assert (panel.run.stop, panel.run.score.lost) == ("finished", 0)


@pytest.mark.slow
def test_every_choice_on_offer_gives_a_picture():
    panel = cl.explore()
    panel.frontier.value = "heap"
    for where in panel.where.options:
        panel.where.value = where
        panel.budget.value = 4
        assert ("stalest" in panel.priority.options) == (where == "shop")
        for priority in panel.priority.options:
            panel.priority.value = priority
            if where == "a live site…":
                assert "press Crawl" in panel.note.value
            else:
                assert "alert" not in panel.note.value, (where, priority)
                assert 1 <= len(panel.run.order) <= 4


def test_an_edit_keeps_the_start_and_another_graph_does_not():
    panel = cl.explore("type a graph…")
    panel.start.value = "C"
    panel.text.value = "A -> B; B -> E; C -> E"
    assert panel.run.order == ["C", "E"]
    panel.where.value = "tree"
    assert panel.run.order == list("ABCDEFGH")


@pytest.mark.parametrize("typo", ["A -> B; X -> E", "A -> B; C E ->", ""])
def test_the_start_survives_a_typo(typo):
    panel = cl.explore("type a graph…")
    panel.start.value = "C"
    panel.text.value = typo
    panel.text.value = "A -> B; C -> E"
    assert panel.run.order == ["C", "E"]


def test_during_a_typo_the_picture_still_follows_the_controls():
    panel = cl.explore("type a graph…")
    panel.text.value = "X -> Y, Z"
    panel.text.value = "X -> Y, Z; Y -> <"
    panel.frontier.value = "stack"
    assert panel.run.order == list("XZY")
    assert "line 1" in panel.note.value and "leaves out your last edit" in panel.note.value


def test_the_links_box_shows_every_line():
    panel = cl.explore("type a graph…")
    panel.text.value = "\n".join(f"{number} -> {number + 1}" for number in range(9))
    assert panel.text.rows >= 9


def test_the_priority_stays_where_it_works():
    panel = cl.explore("shop")
    panel.frontier.value, panel.priority.value = "heap", "most linked"
    panel.where.value = "tree"
    assert panel.priority.value == "most linked"
    panel.where.value, panel.priority.value = "shop", "stalest"
    panel.where.value = "site: calendar"
    assert (panel.priority.value, panel.note.value) == ("shallowest", "")


@pytest.mark.parametrize("name", ["calendar", "facets", "tarpit"])
def test_turns_and_the_learning_guard_are_the_default_crawl(name):
    panel = cl.explore(f"site: {name}")
    panel.frontier.value, panel.priority.value = "heap", "URL patterns take turns"
    panel.guards["learn from the site"].value = True
    assert panel.run.trace.events == cl.crawl(cl.site(name), 40).trace.events


def test_the_step_links_to_other_widgets():
    player, slider = cl.bfs("tree").widget(), ipywidgets.IntSlider()
    ipywidgets.link((slider, "value"), (player, "step"))
    slider.value = 5
    assert player.step == 5


def test_a_goal_and_dijkstra_on_a_graph_with_weights():
    roads = cl.graph("roads")
    start, *_, goal = roads
    panel = cl.explore("roads")
    panel.frontier.value, panel.priority.value = "heap", "cheapest (Dijkstra)"
    panel.goal.value = goal
    assert panel.run.cost[goal] == nx.dijkstra_path_length(roads, start, goal)
    assert panel.run.order[-1] == goal
    assert "cost + estimate (A*)" not in panel.priority.options
    panel.where.value = "tree"
    assert panel.run.trace.goal is None and "cheapest (Dijkstra)" not in panel.priority.options


def test_a_maze_has_a_budget_of_its_own():
    panel = cl.explore(cl.maze(["S" + "." * 2100 + "G"]))
    assert panel.run.reached
    panel.where.value = "site: calendar"
    assert len(panel.run.order) == 40
    panel.where.value = "maze: swamp"
    assert panel.run.reached


def test_an_edited_maze_is_kept_until_it_is_undone():
    given = cl.maze(["S.G", "..."])
    panel = cl.explore(given)
    panel.editor.text = "S#G\n..."
    assert len(panel.run.path) == 5 and panel.player.step == panel.player.last
    assert (0, 1) in given and (0, 1) not in panel.maze
    panel.where.value = "tree"
    assert (panel.maze, panel.maze_text, panel.editor.text) == (None, "", "")
    panel.where.value = "yours"
    assert panel.maze_text == panel.editor.text == "S#G\n..."
    panel.editor.text = "S#G\n.#."
    assert "No path" in panel.note.value
    panel.editor.text = "S?G\n..."
    assert "alert" in panel.note.value and panel.maze_text == "S#G\n.#."
    panel.reset.click()
    assert panel.maze_text == panel.editor.text == "S.G\n..."


def test_a_priority_comes_back_with_its_place():
    panel = cl.explore(cl.maze(["S5G", "..."]))
    panel.frontier.value, panel.priority.value = "heap", "cheapest (Dijkstra)"
    panel.where.value = "tree"
    panel.where.value = "yours"
    assert panel.priority.value == "cheapest (Dijkstra)" and panel.run.cost[0, 2] == 4


def test_dijkstra_on_a_table_with_two_columns_of_numbers_asks_which(tmp_path):
    (tmp_path / "roads.csv").write_text("source,target,km,minutes\nA,B,4,7\nB,C,2,3\n")
    panel = cl.explore(tmp_path / "roads.csv")
    panel.frontier.value, panel.priority.value = "heap", "cheapest (Dijkstra)"
    assert "weight=" in panel.note.value


def test_the_menu_of_frontiers_has_the_textbooks_words():
    cl.words("textbook")
    menu = cl.explore("tree").frontier
    menu.value = "stack, first link first"
    assert menu.label == "stack, first edge first"
