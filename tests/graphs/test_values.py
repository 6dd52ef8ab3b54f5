"""Graphs as Python values, in the forms that textbooks use."""

import json
import math

import networkx as nx
import numpy as np
import pytest

import crawllab as cl

INF = math.inf
NUMBERED = [(0, 1), (0, 2), (1, 2)]
NAMED = [("s", "t"), ("s", "y"), ("t", "y")]
MATRIX = [[0, 1, 1], [0, 0, 1], [0, 0, 0]]
CELLS = [((0, 0), (0, 1)), ((0, 0), (1, 0))]

READ = [
    ([[0, 1], [0, 2], [1, 2]], NUMBERED),
    ({(1, 2), (0, 2), (0, 1)}, NUMBERED),
    ([[1, 2], [2], []], NUMBERED),
    ([{1, 2}, {2}, set()], NUMBERED),
    ([[(1, 4), (2, 1)], [(2, 7)], []], NUMBERED),
    ([[0, 1, 5], [0, 2, 3], [1, 2, 9]], NUMBERED),
    (MATRIX, NUMBERED),
    (tuple(map(tuple, MATRIX)), NUMBERED),
    (np.array(MATRIX, dtype=bool), NUMBERED),
    (np.array(MATRIX, dtype=float), NUMBERED),
    (np.array(NUMBERED), NUMBERED),
    ([[0, 5, 2.5], [INF, 0, 3], [INF, INF, 0]], NUMBERED),
    ([[None, 5, 2], [None, None, 3], [None, None, None]], NUMBERED),
    (dict(enumerate(MATRIX)), NUMBERED),
    ({0: [(1, 1), (2, 1)], 1: [(2, 1)]}, NUMBERED),
    ({0: [[1, 4], [2, 8]], 1: [[2, 3]], 2: []}, NUMBERED),
    ([["source", "target"], *map(list, NAMED)], NAMED),
    ([[str(cell) for cell in row] for row in MATRIX], NUMBERED),
    (np.array([[0, 1, 2.5], [0, 2, 0.5], [1, 2, 1]]), NUMBERED),
    ({"s": [("t", 10), ("y", 5)], "t": [("y", 2)]}, NAMED),
    ({"s": {("t", 10), ("y", 5)}, "t": (("y", 2),)}, NAMED),
    ({"s": [(10, "t"), (5, "y")], "t": [(2, "y")]}, NAMED),
    ({"s": [("t", {"weight": 1}), ("y", {})], "t": ["y"]}, NAMED),
    ({"s": {"t": 10, "y": 5}, "t": {"y": 2}}, NAMED),
    (nx.to_dict_of_dicts(nx.MultiDiGraph(NAMED)), NAMED),
    (nx.DiGraph(NAMED).adj, NAMED),
    (nx.DiGraph(NAMED).edges(data=True), NAMED),
    ({"s": ["t", "y"], "t": [None, "y"]}, NAMED),
    (dict(zip("sty", MATRIX, strict=True)), NAMED),
    ({"size": {"weight": {"weight": 3}}}, [("size", "weight")]),
    ({i: {"source": a, "target": b} for i, (a, b) in enumerate(NAMED)}, NAMED),
    ([["", "s", "t", "y"], ["s", 0, 1, 1], ["t", 0, 0, 1], ["y", 0, 0, 0]], NAMED),
    ([("s", "t", 10), ("s", "y", 5), ("t", "y", 2)], NAMED),
    ([{"from": a, "to": b} for a, b in NAMED], NAMED),
    ({"source": ["s", "s", "t"], "target": ["t", "y", "y"]}, NAMED),
    ({"columns": ["from", "to"], "index": [0, 1, 2], "data": list(map(list, NAMED))}, NAMED),
    (nx.node_link_data(nx.DiGraph(NAMED), edges="links"), NAMED),
    ({(0, 0): [(0, 1), (1, 0)]}, CELLS),
    ({(0, 0): [((0, 1), 3), ((1, 0), 4)]}, CELLS),
    ({(0, 0): [(3, (0, 1)), (4, (1, 0))]}, CELLS),
    ([list(link) for link in CELLS], CELLS),
    ({("A", 1): [("B", 2)]}, [(("A", 1), ("B", 2))]),
    ({"s": [("t", 1)], ("t", 1): []}, [("s", ("t", 1))]),
    ({"V": [("E", 1)], "E": [("V", 2)]}, [("V", "E"), ("E", "V")]),
    ({"links": [("home", 1)], "home": []}, [("links", "home")]),
    ({"edges": [("home", 1)], "home": []}, [("edges", "home")]),
    ({"A": frozenset("FEDCB")}, [("A", node) for node in "BCDEF"]),
    (list(map(frozenset, NAMED)), NAMED),
    ({"source": ["a"], "a": ["target"], "target": ["a"]}, None),
    ({"nodes": ["edges"], "edges": []}, None),
    ({"From": ["s", "s", "t"], "To": ["t", "y", "y"]}, NAMED),
    ({"u": [("v", 1)], "v": [("u", 2)]}, [("u", "v"), ("v", "u")]),
    ({"u": {"x": 1}, "v": {"x": 2}}, [("u", "x"), ("v", "x")]),
    ({"V": 3, "edges": NUMBERED}, NUMBERED),
    ({"V": {"s", "t", "y"}, "E": set(NAMED)}, NAMED),
    ({"0": [1], "1": []}, [("0", "1")]),
    ({0: [1, 1], 1: [0, 0]}, [(0, 1), (1, 0)]),
    ([[0, 1], [1, 2], [2, 0]], [(0, 1), (1, 2), (2, 0)]),
    ([[0, 1], [1, 0]], [(0, 1), (1, 0)]),
    ([(1, 2), (0, 3), (0, 3), (1, 2)], [(1, 2), (0, 3)]),
]


@pytest.mark.parametrize(("value", "links"), READ)
def test_what_is_read(value, links):
    assert list(cl.graph(value).edges) == (links or list(nx.DiGraph(value).edges))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([[1, 2], [0, 3], [0, 3], [1, 2]], "list of links, or an adjacency list"),
        ([[2, 3], [1, 4], [1, 4], [2, 3]], "list of links, or an adjacency list"),
        ([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]], "list of links, or an adjacency list"),
        ([[(1, 4), (2, 1)], [(0, 4), (2, 2)], [(0, 1), (1, 2)]], "or an adjacency list"),
        ([[0, 1], [0, 0]], "adjacency matrix or a list of links"),
        ([[2, 1, 0], [1, 0, 1], [0, 1, 0]], "adjacency matrix or a list of links"),
        ([[0, 1, 1, 0], [1, 0, 0, 1]], "is square"),
        ([[0, 1, 1], [1, 0, 0], [1, 0, 0], [0, 1, 0]], "is square"),
        ([[0, 1, 1], [1, 0], [1, 0, 0]], "is square"),
        ([[0, 5, 99999], [99999, 0, 3], [1, 99999, 0]], "means that there is no link"),
        ([[0, 5, -1], [-1, 0, 3], [1, -1, 0]], "means that there is no link"),
        ([[2, 3], [3], []], "nodes 0 to 2"),
        ([[0, 1, 2], [1, 2], [2]], "its own number"),
        ([["A", "B", "C"], ["B", "D"]], "no adjacency list"),
        ({a: {b: int((a, b) in NAMED) for b in "sty"} for a in "sty"}, "or in columns"),
        ({"graph": {"A": {"B": 5}, "B": {"A": 5}}}, "Give only the part"),
        ({"A": {"roads": {"B": 5}}, "B": {"roads": {"A": 5}}}, "nested under 'A'"),
        ({0: [(1, 2)], 1: [()]}, "is not .neighbour, weight."),
        ({"nodes": ["A", "B"], "roads": {"A": {"B": 5}, "B": {}}}, "under 'roads'"),
        (["AB", "BC"], "not a pair"),
        ([0, 0, 1], "not a pair"),
        ({"s": ("t", 10)}, "must be a list"),
        ({"A": object(), "B": ["A"]}, "do not fit together"),
        ([[1, []]], "one of these forms"),
        ([[0, {}]], "one of these forms"),
        ({(0, 0): (0, 1)}, "must be a list"),
        ({("s", "t"): 10}, "make a list of"),
        ({0: [(7, 1), (9, 2)], 1: [(5, 2)], 2: []}, "could link to 7 or to 1"),
        ({"s": [("t", 1, "red")]}, "give it a key"),
        ({"A": ["B"], "B": []}.items(), "Make a dict"),
        ([(("A", "B"), 5)], "link and its weight"),
        ({"A": {"left": "B"}, "B": {}}, "could link to 'left' or to 'B'"),
        ({"s": [{"to": "t", "cost": 1}]}, "cannot be a node"),
        ({"graph": {"A": ["B"]}}, "nested"),
        ({"A": {"B": {"C": {}}}}, "nested"),
    ],
)
def test_what_could_mean_two_things_is_refused(value, message):
    with pytest.raises(ValueError, match=message):
        cl.graph(value)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_graph_is_never_misread(tmp_path, seed):
    expected = nx.gnp_random_graph(3 + seed % 5, 0.45, seed=seed, directed=True)
    matrix = nx.to_numpy_array(expected, dtype=int).tolist()
    assert set(cl.graph(matrix).edges) == set(expected.edges)
    pairs = [list(edge) for edge in expected.edges]
    for value in (matrix, pairs, [list(expected[node]) for node in expected]):
        path = tmp_path / "graph.json"
        path.write_text(json.dumps(value))
        for source in (value, path):
            try:
                graph = cl.graph(source)
            except ValueError as error:
                assert "could be" in str(error) or not expected.edges
            else:
                assert {(int(a), int(b)) for a, b in graph.edges} == set(expected.edges)


def test_parallel_edges_are_recorded(tmp_path):
    multi = nx.MultiGraph([("1", "2"), ("2", "1"), ("2", "3")])
    nx.write_graphml(multi, tmp_path / "x.graphml")
    (tmp_path / "x.json").write_text(json.dumps(nx.node_link_data(multi, edges="links")))
    (tmp_path / "x.csv").write_text(
        "Source,Target,Type\n1,2,Undirected\n1,2,Undirected\n2,3,Undirected"
    )
    for source in [multi, cl.graph(multi), *tmp_path.iterdir()]:
        assert cl.graph(source).graph["parallel"] == [("1", "2")]
        assert cl.bfs(source).order == ["1", "2", "3"]


@pytest.mark.parametrize("source", [nx.MultiGraph([(1, 2)]), nx.MultiDiGraph([(1, 2), (1, 2)])])
def test_other_multigraphs_have_no_parallel_edges(source):
    assert "parallel" not in cl.graph(source).graph


def test_pandas_frames():
    pd = pytest.importorskip("pandas")
    expected = nx.DiGraph(NAMED)
    matrix = nx.to_pandas_adjacency(expected)
    for frame in [
        matrix,
        matrix[["y", "s", "t"]].reindex(columns=["t", "y", "s"]).where(matrix > 0),
        matrix.reset_index(),
        matrix.reset_index(drop=True),
        nx.to_pandas_edgelist(expected)[["target", "source"]],
        pd.DataFrame(NAMED),
        pd.DataFrame(NAMED, columns=["course", "needs"]),
        pd.DataFrame(MATRIX, index=list("sty")),
        pd.Series(nx.to_dict_of_lists(expected)),
    ]:
        assert list(cl.graph(frame).edges) == NAMED
    assert list(cl.graph(pd.DataFrame(MATRIX)).edges) == NUMBERED
    with pytest.raises(ValueError, match="source and target"):
        cl.graph(pd.DataFrame([[1, 2, 3, 4]], columns=list("abcd")))


def test_frames_that_pandas_has_reshaped(tmp_path):
    pd = pytest.importorskip("pandas")
    links = list(zip("AABC", "BCDD", strict=True))
    table = pd.DataFrame(links)
    assert list(cl.graph(pd.crosstab(table[0], table[1])).edges) == links
    path = nx.path_graph(4, nx.DiGraph)
    nx.to_pandas_adjacency(path).to_csv(tmp_path / "matrix.csv")
    assert list(cl.graph(pd.read_csv(tmp_path / "matrix.csv")).edges) == list(path.edges)


@pytest.mark.parametrize("names", ["uvw", ["Start", "A", "End"], [1, 2, 3], [1, 2, 3, 4]])
def test_a_matrix_from_pandas_whatever_its_nodes_are_called(tmp_path, names):
    pd = pytest.importorskip("pandas")
    ring = nx.cycle_graph(names, nx.DiGraph)
    matrix = nx.to_pandas_adjacency(ring)
    matrix.to_csv(tmp_path / "m.csv")
    matrix.to_json(tmp_path / "m.json", orient="split")
    assert set(cl.graph(pd.read_csv(tmp_path / "m.csv", index_col=0)).edges) == set(ring.edges)
    for file in "m.csv", "m.json":
        assert set(cl.graph(tmp_path / file).edges) == set(nx.relabel_nodes(ring, str).edges)


def test_the_index_of_a_frame_is_a_column_only_if_it_names_an_end(tmp_path):
    pd = pytest.importorskip("pandas")
    links = [(1, 2, 10), (2, 3, 20)]
    frame = pd.DataFrame(links, columns=["source", "target", "weight"])
    assert list(cl.graph(frame.set_index("source")).edges(data="weight")) == links
    pd.DataFrame(NUMBERED, columns=["a", "b"], index=[7, 8, 9]).to_csv(tmp_path / "links.csv")
    assert list(cl.graph(pd.read_csv(tmp_path / "links.csv")).edges) == NUMBERED


def test_the_edges_of_a_multigraph_keep_their_weights_and_lose_their_keys():
    roads = nx.MultiDiGraph([("A", "B", {"weight": 5}), ("A", "B", {"weight": 2})])
    assert list(cl.graph(roads.edges).edges(data="weight")) == [("A", "B", 2)]


def test_pandas_missing_target_is_no_node():
    assert list(cl.graph([{"source": "A", "target": math.nan}])) == ["A"]


@pytest.mark.parametrize("beside", [{}, {"n": 3}, {"vertices": ["s", "t", "y"]}])
def test_a_list_of_edges_under_its_name(beside):
    assert list(cl.graph(beside | {"edges": NAMED}).edges) == NAMED


def test_a_zero_in_a_full_table_is_no_link_even_beside_a_loop():
    rows = {"A": [1, 2, 0], "B": [2, 0, 3], "C": [0, 3, 0]}
    table = {node: dict(zip(rows, row, strict=True)) for node, row in rows.items()}
    assert not cl.graph(table).has_edge("A", "C")
