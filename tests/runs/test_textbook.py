"""The loops of the textbook, and what a course needs beside them."""

import inspect
import sys
import textwrap
from collections import deque
from operator import itemgetter

import networkx as nx
import pytest
from scenes import badges, curves, figures, legend, link_looks, node_looks

import crawllab as cl
from crawllab import steppers
from crawllab.trace.depth_first import DepthFirst


def weighted(seed):
    return cl.random_graph(nodes=9, seed=seed, weights=True, undirected=seed % 2)


def lines_that_run(generator):
    """The text of each line, as Python's own tracer reports it."""
    source = inspect.getsource(steppers).splitlines()
    lines = []

    def tracer(frame, event, argument):
        if event == "line" and frame.f_code.co_filename == steppers.__file__:
            lines.append(source[frame.f_lineno - 1].strip())
        return tracer

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        list(generator)
    finally:
        sys.settrace(before)
    return lines


def lines_that_light(run):
    code = run.scene().runs[0].code
    return [[code.lines[number - 1].strip() for number in set(step)] for step in code.running]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["bfs", "stack", "dijkstra", "recursion", "cycles"])
def test_each_test_lights_as_often_as_it_runs_and_every_line_lights(name, seed):
    graph = cl.random_graph(nodes=9, seed=seed, weights=True)
    links = graph.successors
    roads = lambda node: [(end, data["weight"]) for end, data in graph[node].items()]  # noqa: E731
    run, plain = {
        "bfs": (cl.bfs(graph), steppers.breadth_first("A", links, deque(), set())),
        "stack": (
            cl.traverse(graph, "A", cl.Stack()),
            steppers.traverse("A", links, cl.Stack(), set()),
        ),
        "dijkstra": (
            cl.dijkstra(graph),
            steppers.dijkstra("A", roads, cl.Heap(itemgetter(0)), set(), {}),
        ),
        "recursion": (cl.dfs(graph, recursive=True), steppers.depth_first("A", links, set())),
        "cycles": (cl.find_cycles(graph, "A"), steppers.back_edges("A", links, [], set())),
    }[name]
    ran = [line for line in lines_that_run(plain) if "is_goal" not in line and "False" not in line]
    lit = [line for step in lines_that_light(run) for line in step]
    assert set(lit) == set(ran)
    for line in {line for line in ran if line.startswith(("if", "while"))}:
        assert lit.count(line) == ran.count(line), line


@pytest.mark.parametrize(
    "search",
    [
        lambda where: cl.bfs(where, everywhere=True),
        lambda where: cl.dfs(where, everywhere=True),
        lambda where: cl.dfs(where, everywhere=True, recursive=True),
        cl.find_cycles,
    ],
)
def test_the_loop_that_starts_again_lights_once_for_each_part(search):
    lit = lines_that_light(search("A -> B; C -> D; E -> F"))
    assert sum("for start in pages:" in step for step in lit) == 3


def test_the_code_says_that_an_undirected_search_for_cycles_omits_the_parent():
    assert "omits the parent" in cl.find_cycles("A -- B -- C").trace.code
    assert "omits the parent" not in cl.find_cycles("A -> B -> C").trace.code


def test_a_link_that_leads_to_a_repeated_visit_is_not_in_the_search_tree():
    scene = cl.bfs("A -> B, C; B -> D; C -> D; D -> E", visited=False).scene()
    looks = link_looks(scene, scene.last_step)
    assert [link for link in looks if looks[link] != "used"] == [("C", "D")]
    assert "led to a repeated visit" in legend(scene)


def test_a_goal_that_is_a_test_is_not_marked_before_its_visit(tmp_path):
    cl.bfs("tree", "A", lambda node: node in "GH").save(tmp_path / "run.json")
    scene = cl.load(tmp_path / "run.json").scene()
    first, last = (figures(scene.runs[0].picture, "goal", step) for step in (0, scene.last_step))
    assert first == [None] and last[0].look == "goal"


def test_stepping_by_visit_tells_of_a_cost_that_falls():
    captions = cl.dijkstra("S -9-> G; S -2-> A; A -3-> G").scene().runs[0].captions
    told = [text for text in captions.by_page.values() if "falls" in text]
    assert len(told) == 1 and told[0].startswith("A ") and "G from 9 to 5" in told[0]


def test_the_chart_ends_at_zero_if_the_frontier_does():
    where = "A -> B, C; B -> C"
    chart = cl.compare(cl.dfs(where), cl.bfs(where)).scene().chart
    assert [curve[-1] for curve in curves(chart, 3, 2)] == [(3, 0), (3, 0)]


def test_a_recursion_that_has_returned_leaves_no_call():
    def walk(graph, node):
        for other in graph[node]:
            walk(graph, other)

    scene = cl.watch(walk, "tree").scene()
    assert scene.runs[0].rows[0].values[scene.last_step].size == 0


def test_the_ring_goes_back_when_a_call_returns():
    def walk(graph, node):
        for other in graph[node]:
            walk(graph, other)

    events = cl.watch(walk, "tree").trace.events
    backs = [event for event in events if (event.detail or "").startswith("Back in walk(")]
    assert backs and all(f"walk({event.entry.node})" in event.detail for event in backs)


def test_every_line_of_a_map_is_a_link_or_is_marked_as_none():
    run = cl.dfs(cl.site("growing-paths"), guards=[cl.guards.RepeatedSegments()])
    scene = run.scene()
    nodes = {name: node for node in run.graph for name in scene.names if node.endswith(name)}
    shown = figures(scene.runs[0].picture, "links", scene.last_step)
    for (source, target), figure in zip(scene.diagram.links, shown, strict=True):
        ends = nodes[scene.names[source]], nodes[scene.names[target]]
        assert run.graph.has_edge(*ends) == (figure.look != "same")
    assert "to a copy" in legend(scene)


def test_dfs_shows_where_its_order_comes_from():
    assert "reversed(links(page))" in cl.dfs("tree").trace.code
    assert "reversed" not in cl.traverse("tree", frontier=cl.Stack()).trace.code


@pytest.mark.parametrize("seed", range(8))
def test_recursion_is_networkxs_dfs(seed, tmp_path):
    graph = weighted(seed)
    run = cl.dfs(graph, recursive=True)
    assert run.order == list(nx.dfs_preorder_nodes(graph, "A"))
    assert sorted(run.times, key=lambda n: run.times[n][1]) == list(
        nx.dfs_postorder_nodes(graph, "A")
    )
    run.save(tmp_path / "run.json")
    assert cl.load(tmp_path / "run.json").scene() == run.scene()


def test_a_long_chain_ends_the_recursion_with_a_sentence():
    run = cl.dfs(nx.path_graph(2000), recursive=True)
    assert (run.stop, len(run.order)) == ("error", 500) and "RecursionError" in run.message


@pytest.mark.parametrize("seed", range(8))
def test_the_table_of_costs_ends_with_networkxs_distances(seed, tmp_path):
    graph = weighted(seed)
    cl.dijkstra(graph).save(tmp_path / "run.json")
    scene = cl.load(tmp_path / "run.json").scene()
    chips = scene.runs[0].rows[-1].chips_at(scene.last_step)
    table = {scene.diagram.labels[chip.node]: int(chip.priority) for chip in chips}
    assert table == nx.single_source_dijkstra_path_length(graph, "A")


@pytest.mark.parametrize("nodes", [[1, 2, 10], ["1", "2", "10"], ["s", "v2", "v10"]])
def test_the_table_of_costs_counts_upward(nodes):
    scene = cl.dijkstra(nx.path_graph(reversed(nodes))).scene()
    chips = scene.runs[0].rows[-1].chips_at(scene.last_step)
    assert [scene.names[chip.node] for chip in chips] == list(map(str, nodes))


def test_the_moment_of_a_cheaper_way():
    scene = cl.dijkstra("S -9-> G; S -2-> A; A -3-> G; A -1-> S").scene()
    [run] = scene.runs
    [step] = [n for n, text in enumerate(run.captions.by_line) if "That is cheaper than 9" in text]
    assert [badges(scene, "cost", each)["G"] for each in (step - 1, step)] == ["9", "5"]
    assert any("no cheaper than 0" in text for text in run.captions.by_line)


def test_large_costs_stay_apart():
    chips = cl.dijkstra({"S": {"A": 10001.5, "B": 10004.5}}).scene().runs[0].rows[0].chips
    assert [chip.priority for chip in chips] == ["0", "10001.5", "10004.5"]


def test_a_sum_shows_its_weights_as_they_were_typed():
    [run] = cl.dijkstra("A -10.001-> B; A -20.004-> C; B -10.002-> C").scene().runs
    sentence = "costs 10.001 + 10.002 = 20.003. That is cheaper than 20.004!"
    assert any(sentence in text for text in run.captions.by_line)


def test_a_goal_past_the_depth_limit_is_not_said_to_have_no_path():
    assert "did not reach the goal" in repr(cl.bfs("tree", goal="H", max_depth=1))
    assert "found no path to the goal" in repr(cl.bfs("A -> B; C -> D", goal="D"))


def test_a_goal_may_be_a_test():
    assert cl.bfs(lambda n: [n + 3, 2 * n], 1, goal=lambda n: n % 7 == 0).path == [1, 4, 7]
    assert cl.astar("tree", goal=lambda n: n > "F", estimate=lambda n: 0).path == list("ADG")
    missed = cl.bfs("tree", goal=str.islower)
    assert not missed.reached and "No visited node passed" in missed.message


@pytest.mark.parametrize("seed", range(6))
def test_several_starts(seed):
    graph = weighted(seed)
    layers = nx.bfs_layers(graph, ["C", "F"])
    run = cl.bfs(graph, starts=["C", "F"])
    assert run.depth == {node: depth for depth, layer in enumerate(layers) for node in layer}
    assert cl.dijkstra(graph, starts=["C", "F"]).cost == nx.multi_source_dijkstra_path_length(
        graph, {"C", "F"}
    )
    assert cl.bfs(graph, starts=["C", "F"], goal="F").path == ["F"]


def test_breadth_first_search_of_a_whole_graph():
    run = cl.bfs("islands", everywhere=True)
    graph = cl.graph("islands")
    assert sorted(run.order) == sorted(graph)
    assert list(run.parent.values()).count(None) == nx.number_weakly_connected_components(graph)


@pytest.mark.parametrize("where", ["roads", cl.maze("rooms"), cl.site("cycle"), cl.site("shop")])
@pytest.mark.parametrize("ending", ["png", "html", "pdf"])
def test_a_drawing_has_no_run_in_it(where, ending, tmp_path):
    scene = cl.draw(where).scene()
    assert scene.last_step == 0 and set(node_looks(scene, 0).values()) <= {
        "plain",
        "floor",
        "muddy floor",
    }
    assert len(scene.diagram.nodes) >= len(cl.bfs(where).order)
    cl.draw(where).save(tmp_path / f"x.{ending}")


def test_the_textbooks_words_leave_names_alone():
    cl.words("textbook")
    try:
        [run] = cl.bfs("page -> link").scene().runs
        quiz = cl.quiz(cl.bfs("tree")).scene().quiz
    finally:
        cl.words("crawler")
    assert "page has an edge to link, which joins the back of the queue." in run.captions.by_line
    assert "for neighbour in neighbours(node):" in map(str.strip, run.code.lines)
    assert not any(word in str(quiz) for word in ("page", "link", "crawler"))


def test_a_stuck_crawler_goes_round_a_ring_with_all_its_links():
    run = cl.bfs(cl.site("cycle"), visited=False, max_pages=13)
    assert run.order[1:7] == run.order[7:]
    links = nx.DiGraph(list(run.scene().diagram.links))
    assert [len(cycle) for cycle in nx.simple_cycles(links)] == [6]


def test_the_traps_have_colours_of_their_own():
    names = ["tracking", "sessions", "soft-404", "tarpit"]
    legends = [legend(cl.bfs(cl.site(name), max_pages=40).scene()) for name in names]
    assert len(set(map(tuple, legends))) == len(names)


@pytest.mark.parametrize("search", [cl.bfs, cl.dfs, cl.dijkstra])
def test_with_no_visited_set_the_code_shown_has_none(search):
    run = search("ring", visited=False, max_pages=9)
    assert "visited" not in run.trace.code
    compile(f"def loop():\n{textwrap.indent(run.trace.code, '    ')}", "listing", "exec")
    lit = {line for step in lines_that_light(run) for line in step}
    assert lit == {line.strip() for line in run.trace.code.splitlines()}


def test_the_loop_over_the_starts_lights_and_shows_their_order():
    run = cl.dfs("tree", starts=["B", "C"])
    assert [event.entry.node for event in run.trace.events[:2]] == ["C", "B"]
    lit = [line for step in lines_that_light(run) for line in step]
    assert lit.count("for start in reversed(starts):") == 2


def test_a_tree_has_its_finish_times_when_the_next_start_is_pushed():
    trace = cl.dfs("A -> B; C -> A", everywhere=True).trace
    kind, entry, *_ = trace.events[DepthFirst(trace).finished["A"].step]
    assert (kind, entry.node) == ("push", "C")


def test_a_cost_is_not_called_cheaper_than_one_that_reads_the_same():
    told = " ".join(
        cl.dijkstra("A -0.1-> B; B -0.7-> C; A -0.8-> C").scene().runs[0].captions.by_line
    )
    assert f"cheaper by {0.8 - (0.1 + 0.7):.1g}" in told and "cheaper than 0.8!" not in told


def test_an_entry_that_comes_after_its_visit_blames_the_estimate():
    roads = "S -1-> A; S -1-> B; A -1-> C; B -2-> C; C -3-> G"
    run = cl.astar(roads, "S", "G", estimate={"S": 2, "A": 4, "B": 1, "C": 1, "G": 0})
    told = " ".join(run.scene().runs[0].captions.by_line)
    assert "C was already visited at cost 3" in told and "not consistent" in told


def test_the_recursion_does_not_pass_a_mazes_goal_in_silence():
    maze = cl.maze(["SG."])
    with pytest.raises(ValueError, match="everywhere=True"):
        cl.dfs(maze, recursive=True)
    assert cl.dfs(maze, recursive=True, everywhere=True).order == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize(
    ("everywhere", "loop"), [(False, "for start in starts:"), (True, "in starts + pages:")]
)
def test_the_code_of_a_recursion_names_its_starts(everywhere, loop):
    graph = "A -> B; C -> B; D -> A"
    run = cl.dfs(graph, starts=["C", "A"], recursive=True, everywhere=everywhere)
    assert loop in run.trace.code
    assert ("D" in run.order) == everywhere


def test_costs_from_several_searches_are_not_mixed():
    with pytest.raises(ValueError, match=r"Only cl\.bfs and cl\.dfs"):
        cl.dijkstra("A -9-> B; C -2-> B", everywhere=True)


def test_an_estimate_may_have_numbers_for_typed_names():
    run = cl.astar("1 -> 2; 2 -> 3", 1, 3, estimate={1: 2, 2: 1, 3: 0})
    assert run.trace.estimates == {"1": 2, "2": 1, "3": 0}


def test_a_drawing_says_that_it_leaves_weights_out():
    assert "No weights are shown" in repr(cl.draw([("A", "B", 1), ("B", "C", -2)]))
