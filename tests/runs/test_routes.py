"""Goals, paths and costs, against networkx."""

import csv
import heapq
import math
import random
from functools import partial
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_graphs import graphs

import crawllab as cl

TRAVERSALS = [cl.bfs, cl.dfs, cl.traverse, cl.crawl, cl.dijkstra]


@st.composite
def searches(draw):
    graph = draw(graphs)
    for _, _, data in graph.edges(data=True):
        data.update(draw(st.sampled_from([{}, *({"weight": w} for w in (0, 0.5, 2, 3, 9))])))
    nodes = st.sampled_from(list(graph))
    return graph, draw(nodes), draw(nodes)


def roads(last=3):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "G", 9), ("S", "A", 2), ("A", "G", last), ("S", "B", 1)])
    return graph


def cost_of(graph, path):
    return sum(graph.edges[edge].get("weight", 1) for edge in pairwise(path))


@given(searches(), st.sampled_from([cl.bfs, cl.dfs, cl.traverse, cl.dijkstra]))
def test_a_goal_only_ends_the_order(search, traversal):
    graph, start, goal = search
    whole, run = traversal(graph, start).order, traversal(graph, start, goal=goal)
    assert run.reached == nx.has_path(graph, start, goal)
    if run.reached:
        assert run.order == whole[: whole.index(goal) + 1]
        assert (run.path[0], run.path[-1]) == (start, goal)
        assert run.cost[goal] == cost_of(graph, run.path)
        assert run.depth[goal] == len(run.path) - 1
    else:
        assert (run.order, run.path, run.stop) == (whole, None, "finished")


@given(searches())
def test_distances_are_those_of_networkx(search):
    graph, start, _ = search
    assert cl.bfs(graph, start).depth == nx.shortest_path_length(graph, start)
    parents = {child: parent for parent, child in nx.bfs_edges(graph, start)}
    assert cl.bfs(graph, start).parent == {start: None, **parents}
    costs = nx.single_source_dijkstra_path_length(graph, start)
    assert cl.dijkstra(graph, start).cost == costs
    assert cl.dijkstra(lambda node: graph[node], start).cost == costs


@given(searches(), st.sampled_from([0, 0.5, 1]))
def test_a_consistent_estimate_gives_the_lowest_cost(search, share):
    graph, start, goal = search
    left = nx.shortest_path_length(graph, target=goal, weight="weight")
    table = {node: share * left.get(node, 1000) for node in graph}
    for estimate in table, table.get, lambda node, goal: table[node]:
        assert cl.astar(graph, start, goal, estimate).cost.get(goal) == left.get(start)


def test_an_inconsistent_estimate_gives_a_path_with_its_true_cost():
    graph = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 5}}
    run = cl.astar(graph.get, "S", "G", estimate={"S": 0, "A": 6, "B": 0})
    assert (run.path, run.cost["G"]) == (["S", "B", "G"], 8)


@given(st.text("..#09", min_size=14, max_size=14))
def test_a_maze_brings_its_start_goal_and_estimate(cells):
    text = f"S{cells}G"
    maze = cl.maze([text[row : row + 4] + "." for row in range(0, 16, 4)])
    lowest = nx.single_source_dijkstra_path_length(maze, (0, 0)).get((3, 3))
    assert cl.astar(maze).cost.get((3, 3)) == lowest


def test_a_star_walks_straight_over_open_ground():
    run = cl.astar(cl.maze(["S" + "." * 9, *["." * 10] * 8, "." * 9 + "G"]))
    assert run.order == run.path
    assert len(run.path) == 19


def test_a_search_of_everything_passes_the_goal_of_a_maze():
    maze = cl.maze(["SG.", "..."])
    assert len(cl.dfs(maze, everywhere=True).order) == len(cl.find_cycles(maze).order) == 6


@pytest.mark.parametrize("weight", [-1, math.nan, math.inf, "far"])
def test_a_bad_weight_is_an_error_only_where_costs_matter(weight):
    graph = roads(last=weight)
    for where in graph, lambda node: graph[node], cl.bfs(graph):
        run = cl.bfs(where, "S")
        assert run.order == list("SGAB")
        for use in (
            lambda: run.cost,  # noqa: B023
            lambda: cl.dijkstra(where, "S"),  # noqa: B023
            lambda: cl.astar(where, "S", "G", lambda node: 0),  # noqa: B023
            lambda: cl.traverse(where, "S", cl.Heap(cl.cheapest)),  # noqa: B023
        ):
            with pytest.raises(ValueError, match="A -> G"):
                use()
    assert "A -> G" in cl.traverse(graph, "S", cl.Heap(lambda entry: entry.cost)).message


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"estimate": len}, "needs a goal"),
        ({"goal": "G"}, "needs estimate="),
        ({"goal": "G", "estimate": {"S": 1}}, "no estimate for 'A'"),
        ({"goal": "G", "estimate": lambda node: None}, "estimate for 'S' must be a number"),
        ({"goal": "g"}, "no node 'g' to be the goal. Did you mean 'G'"),
    ],
)
def test_what_a_star_lacks_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        cl.astar(roads(), **options)


def test_a_function_has_a_budget_and_pairs_are_its_nodes():
    run = cl.bfs(lambda n: [n + 1, 2 * n], 1, goal=1000)
    assert (run.stop, run.path) == ("budget", None)
    assert "max_pages=1000" in repr(run)
    walk = cl.dijkstra(lambda at: [(at[0] + 1, at[1]), (at[0], at[1] + 1)], (0, 0), (2, 3))
    assert walk.cost[2, 3] == 5


@pytest.mark.parametrize("traversal", TRAVERSALS)
def test_a_path_is_a_goal_on_a_site_and_in_its_saved_run(traversal):
    site = cl.site("shop")
    for where in site, cl.bfs(site):
        run = traversal(where, goal="/about")
        assert run.order[-1] == run.path[-1] == "http://shop.test/about"
        assert run.stop == "finished"
    with pytest.raises(ValueError, match="Did you mean '/about'"):
        traversal(where, goal="/abuot")
    with pytest.raises(ValueError, match="Give a page of .* to be the goal"):
        traversal(site, goal="http://other.test/about")


def test_a_refused_goal_is_not_reached():
    assert not cl.bfs("tree", goal="H", max_depth=2).reached


def test_the_code_shows_the_goal_only_if_there_is_one():
    assert "goal" not in cl.bfs("tree").trace.code
    *_, visit, stop = cl.steps("tree", goal="G")
    assert (visit.node, visit.line) == ("G", "if is_goal(page):")
    assert "It is the goal" in visit.sentence
    assert stop.kind == "stop"
    assert "a path of 2 links" in stop.sentence


def test_a_watched_search_has_its_path_and_costs():
    graph = roads()

    def search(start, links):
        heap, done = [(0, start)], set()
        while heap:
            cost, node = heapq.heappop(heap)
            if node not in done:
                done.add(node)
                for link in links(node):
                    heapq.heappush(heap, (cost + graph[node][link]["weight"], link))

    assert cl.watch(search, graph).cost == nx.single_source_dijkstra_path_length(graph, "S")


@pytest.mark.parametrize(
    "make",
    [
        lambda: cl.astar(cl.maze(["S9#", "2.G"])),
        lambda: cl.dijkstra(roads(0.5), goal="G"),
        lambda: cl.dijkstra(lambda n: {n + 1: 0.5, n + 2: 3}, 0, 4),
        lambda: cl.bfs(lambda n: [n + 1], 0, goal=-1, max_pages=3),
        lambda: cl.bfs(roads("far"), goal="A"),
    ],
)
def test_it_all_survives_saving(make, tmp_path):
    run = make()
    for ending in "json", "html", "graphml", "csv":
        run.save(tmp_path / f"x.{ending}")
    assert cl.load(tmp_path / "x.json").trace == run.trace


def test_tables_hold_weights_and_the_path(tmp_path):
    run = cl.dijkstra(roads(), goal="G")
    run.save(tmp_path / "x.graphml")
    run.save(tmp_path / "x.csv")
    graph = nx.read_graphml(tmp_path / "x.graphml")
    assert set(graph.edges(data="weight")) == set(roads().edges(data="weight"))
    assert dict(graph.nodes(data="on_path")) == {"S": 0, "A": 1, "G": 2, "B": None}
    with (tmp_path / "x.csv").open(encoding="utf-8-sig") as file:
        [row] = [row for row in csv.DictReader(file) if row["source"] == "A"]
    assert [row[name] for name in ("target", "weight", "parent", "path_cost")] == list("G3S2")


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("search", [cl.dijkstra, partial(cl.astar, estimate=lambda node: 0)])
def test_tenths_tie_where_whole_numbers_do(search, seed):
    whole = nx.gnp_random_graph(12, 0.4, seed, directed=True)
    tenths = whole.copy()
    rng = random.Random(seed)
    for link in whole.edges:
        whole.edges[link]["weight"] = weight = rng.randint(1, 4)
        tenths.edges[link]["weight"] = weight / 10
    exact, run = search(whole, 0, 11), search(tenths, 0, 11)
    assert (run.order, run.parent) == (exact.order, exact.parent)
