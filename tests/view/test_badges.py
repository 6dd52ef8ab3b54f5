"""Goals, weights, badges and edge kinds, against networkx and the figures of CLRS."""

from itertools import pairwise

import networkx as nx
import pytest
from scenes import badges, figures, link_looks, link_texts

import crawllab as cl
from crawllab.view.timeline import at

FIGURE_22_4 = {"u": ["v", "x"], "v": ["y"], "w": ["y", "z"], "x": ["v"], "y": ["x"], "z": ["z"]}
FIGURE_24_6 = nx.DiGraph()
FIGURE_24_6.add_weighted_edges_from(
    (a, b, int(weight))
    for a, b, weight in zip(
        "ssttyyyxzz", "tyxytxzzxs", [10, 5, 1, 2, 3, 9, 2, 4, 6, 7], strict=True
    )
)


def goal_of(scene):
    """The name of the node in the goal's frame."""
    for frame in figures(scene.runs[0].picture, "goal", 0):
        return scene.names[[box.centre for box in scene.diagram.nodes].index(frame.shape.centre)]
    return None


def sentences(run):
    return " ".join(run.scene().runs[0].captions.by_line)


def test_the_cheapest_path_lights_up_when_the_goal_is_visited():
    scene = cl.dijkstra(FIGURE_24_6, "s", "x").scene()
    arrival = scene.runs[0].visits[-1].step
    assert goal_of(scene) == "x"
    assert "route" not in link_looks(scene, arrival - 1).values()
    lit = {link for link, look in link_looks(scene, arrival).items() if look == "route"}
    assert lit == set(pairwise(nx.dijkstra_path(FIGURE_24_6, "s", "x")))


def test_a_goal_that_the_crawl_never_found_is_not_on_the_map():
    scene = cl.bfs(cl.site("shop"), goal="/nowhere", max_pages=5).scene()
    assert goal_of(scene) is None
    assert not any(name.endswith("/nowhere") for name in scene.names)


def test_a_goal_that_was_found_but_not_visited_is_on_the_map():
    scene = cl.bfs(cl.site("shop"), goal="/about-us", max_pages=1).scene()
    assert goal_of(scene).endswith("/about-us")


def test_each_link_has_its_own_weight():
    scene = cl.dijkstra(FIGURE_24_6, "s").scene()
    drawn = {link: int(text) for link, text in link_texts(scene, 0).items()}
    assert drawn == nx.get_edge_attributes(FIGURE_24_6, "weight")


def test_dijkstra_opens_on_costs_that_appear_one_by_one():
    scene = cl.dijkstra(FIGURE_24_6, "s").scene()
    assert scene.badges == "cost"
    assert list(scene.badge_menu) == ["visit", "depth", "parent", "cost"]
    assert badges(scene, "cost", 0) == {"s": "0"}
    assert badges(scene, "cost", scene.runs[0].visits[1].step) == {"s": "0", "t": "10", "y": "5"}
    costs = nx.single_source_dijkstra_path_length(FIGURE_24_6, "s")
    assert badges(scene, "cost", scene.last_step) == {n: str(c) for n, c in costs.items()}


def test_depth_first_everywhere_is_the_figure_in_the_book(tmp_path):
    cl.dfs(FIGURE_22_4, everywhere=True).save(tmp_path / "run.json")
    scene = cl.load(tmp_path / "run.json").scene()
    assert scene.badges == "times"
    times = {"u": "1/8", "v": "2/7", "y": "3/6", "x": "4/5", "w": "9/12", "z": "10/11"}
    assert badges(scene, "times", scene.last_step) == times
    assert badges(scene, "times", scene.runs[0].visits[1].step) == {"u": "1/", "v": "2/"}
    letters = link_texts(scene, scene.last_step, "times")
    assert letters == {("x", "v"): "B", ("z", "z"): "B", ("u", "x"): "F", ("w", "y"): "C"}
    assert link_texts(scene, scene.last_step) == {}


def test_sentences_give_costs_and_estimates():
    assert "visited at cost 8. This entry costs more, 10" in sentences(
        cl.dijkstra(FIGURE_24_6, "s")
    )
    for goal in 4, 400:  # a large graph's estimates are not all kept
        run = cl.astar(nx.path_graph(goal + 1), 0, goal, estimate=lambda node, to: to - node)
        assert f"cost 1 + estimate {goal - 1} = {goal}" in sentences(run)


def test_a_comparison_gives_visits_and_costs():
    both = cl.compare(cl.bfs(FIGURE_24_6, "s", goal="x"), cl.dijkstra(FIGURE_24_6, "s", "x"))
    results = [(at(run.result, 0), at(run.result, run.steps[-1])) for run in both.scene().runs]
    assert results == [(None, "4 visits, cost 11"), (None, "5 visits, cost 9")]


def test_python_chooses_among_the_badges_that_suit_the_run(tmp_path):
    run = cl.bfs("tree")
    assert run.with_badges("depth").scene().badges == "depth"
    run.save(tmp_path / "run.html", badges="depth")
    assert '"badges":"depth"' in (tmp_path / "run.html").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match="'visit', 'depth', 'parent', not 'times'"):
        run.with_badges("times")
