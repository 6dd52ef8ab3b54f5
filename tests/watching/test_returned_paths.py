"""The path of a watched search is the one that it returned, or else the one that it walked."""

import json

import networkx as nx
import pytest
from scenes import route

import crawllab as cl


def marking_on_push(graph, start, goal):
    """Its order of visits often fits other parents than its own."""
    stack, parents = [start], {start: None}
    while stack:
        node = stack.pop()
        if node == goal:
            path = [goal]
            while parents[path[-1]] is not None:
                path.append(parents[path[-1]])
            return path[::-1]
        for link in graph[node]:
            if link not in parents:
                parents[link] = node
                stack.append(link)
    return None


@pytest.mark.parametrize("seed", range(12))
def test_the_returned_path_is_the_one_lit_and_told(seed, tmp_path):
    graph = cl.random_graph(seed=seed, weights=True, undirected=True)
    path = marking_on_push(graph, "A", "H")
    cl.watch(marking_on_push, graph, "A", goal="H").save(tmp_path / "run.json")
    run = cl.load(tmp_path / "run.json")
    scene = run.scene()
    assert run.path == path
    assert set(map(frozenset, route(scene))) == set(map(frozenset, nx.utils.pairwise(path)))
    assert f"that costs {nx.path_weight(graph, path, 'weight')}." in repr(run)
    assert [run.parent[node] for node in path[1:-1]] == path[:-2]


def watch_returning(result):
    def search(start, goal, links):
        for node in "ABC":
            links(node)
        return result

    return cl.watch(search, "A -> B, C; B -> D; C -> D", goal="D")


@pytest.mark.parametrize(
    "result",
    [list("ACD"), list("DCA"), list("CD"), (2, list("ACD")), {"A": -1, "C": "A", "D": "C"}],
)
def test_a_path_may_come_in_any_usual_form(result):
    run = watch_returning(result)
    assert run.path == list("ACD") and "It reached" in repr(run)


@pytest.mark.parametrize(
    "result", [None, 2, [], list("AD"), list("ABCD"), [["A"], {}], {"D": ["C"]}, {"D": "D"}]
)
def test_any_other_result_gives_no_path_to_a_goal_that_was_not_visited(result):
    run = watch_returning(result)
    assert run.path is None and "It did not visit the goal" in repr(run)


def test_a_saved_path_must_follow_the_links(tmp_path):
    file = tmp_path / "run.json"
    watch_returning(list("ACD")).save(file)
    saved = json.loads(file.read_text())
    del saved["returned_path"][1]
    file.write_text(json.dumps(saved))
    with pytest.raises(ValueError, match="missing link"):
        cl.load(file)


def test_a_function_that_takes_no_goal_runs_to_its_end():
    def bfs(start, links):
        order = [start]
        for node in order:
            order += [link for link in links(node) if link not in order]
        return order

    run = cl.watch(bfs, "A -> B, C; B -> D", goal="C")
    assert (run.order, run.path) == (list("ABCD"), list("AC"))
