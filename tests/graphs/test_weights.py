"""Weights, undirected links and positions, from every kind of input."""

import html
import json

import networkx as nx
import numpy as np
import pytest

import crawllab as cl

TRIPLES = [("s", "t", 10), ("s", "y", 2.5), ("t", "y", 1)]
ROWS = "s,t,10\ns,y,2.5\nt,y,1\n"
MATRIX = {"s": [0, 10, 2.5], "t": [0, 0, 1], "y": [0, 0, 0]}
EXPECTED = nx.DiGraph()
EXPECTED.add_weighted_edges_from(TRIPLES)
PARALLEL = nx.MultiDiGraph()
PARALLEL.add_weighted_edges_from([("s", "t", 11), *TRIPLES, ("s", "y", 3)])


def weights(source, **options):
    return list(cl.graph(source, **options).edges(data="weight"))


def write(folder, text, name="x.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    "source",
    [
        TRIPLES,
        [list(triple) for triple in TRIPLES],
        [("s", "t", 11), *TRIPLES, ("s", "y", 3)],
        [["from", "to", "km"], *TRIPLES],
        [{"from": a, "to": b, "cost": weight} for a, b, weight in TRIPLES],
        {"s": {"t": 10, "y": 2.5}, "t": {"y": 1}},
        {"s": [("t", 10), ("y", 2.5)], "t": [("y", 1)]},
        {"s": [(10, "t"), (2.5, "y")], "t": [(1, "y")]},
        {"s": {"t": {"time": 10}, "y": {"time": 2.5}}, "t": {"y": {"time": 1}}},
        dict(zip(["source", "target", "weight"], zip(*TRIPLES, strict=True), strict=True)),
        MATRIX,
        EXPECTED,
        EXPECTED.edges(data=True),
        PARALLEL,
        nx.to_dict_of_dicts(PARALLEL),
        nx.node_link_data(PARALLEL, edges="links"),
        "s -10-> t; s -2.5-> y; t -1-> y",
        "s -2,5-> y; s --10--> t -(1)-> y",
    ],
)
def test_weights_in_values(source):
    assert sorted(weights(source)) == TRIPLES


def test_weights_in_arrays_and_frames():
    assert weights(np.array(list(MATRIX.values()))) == [(0, 1, 10), (0, 2, 2.5), (1, 2, 1)]
    assert weights([[(1, 4)], []]) == [(0, 1, 4)]
    assert weights([[0, 1, 0], [0, 0, 0], [0, 0, 0]]) == [(0, 1, None)]
    pytest.importorskip("pandas")
    assert weights(nx.to_pandas_edgelist(EXPECTED)) == TRIPLES
    assert weights(nx.to_pandas_adjacency(EXPECTED)) == TRIPLES


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "source,target,weight\n" + ROWS,
        "from,to,minutes\n" + ROWS,
        "From,To,Road,Distance (km)\ns,t,66,10\ns,y,A1,2.5\nt,y,9,1",
        ("from,to,cost\n" + ROWS).replace(",", ";").replace("2.5", "2,500"),
        ROWS.replace(",", ";").replace(".", ","),
        ",s,t,y\ns,,10,2.5\nt,,,1\ny,,,\n",
        json.dumps(TRIPLES),
        "City 1,City 2,Distance (km)\n" + ROWS,
        ("Straßen;;\nVon;Nach;Entfernung\n" + ROWS).replace(",", ";").replace(".", ","),
        "Nr,Von,Nach,km\n1,s,t,10\n2,s,y,2.5\n3,t,y,1".replace("Nr", "id"),
        "from,to,km,road\n" + ROWS.replace("\n", ",A1\n"),
    ],
)
def test_weights_in_files(tmp_path, text):
    assert weights(write(tmp_path, text)) == TRIPLES


@pytest.mark.parametrize(
    "text", ["from,to,relation\nA,B,likes\n", "from,to,label\nA,B,66\n", "id,from,to\n1,A,B\n"]
)
def test_labels_are_no_weights(tmp_path, text):
    assert weights(write(tmp_path, text)) == [("A", "B", None)]


@pytest.mark.parametrize("bad", [-2, "far", "5 km", float("inf"), float("nan"), "1,200"])
def test_a_bad_weight_names_its_link(tmp_path, bad):
    for source in [
        [("A", "B", 1), ("B", "C", bad)],
        {"A": {"B": 1}, "B": {"C": bad}},
        {"B": [("C", bad)]},
        nx.DiGraph([("B", "C", {"weight": bad})]),
        write(tmp_path, f'from,to,km\nA,B,1\nB,C,"{bad}"\n'),
        f"A -> B -{bad}-> C".replace(" km", "km"),
    ]:
        with pytest.raises(ValueError, match="link B -> C has the weight"):
            cl.graph(source)


@pytest.mark.parametrize("text", ["A -- B -- C", "A--B; B--C", "A <-> B\nB — C", "B -- A, C"])
def test_typed_undirected_links(text):
    graph = cl.graph(text)
    assert set(graph.edges) == set(nx.path_graph("ABC").to_directed().edges)
    assert cl.find_cycles(text).cycles == []


def test_undirected_links_mix_with_arrows():
    text = "A -3- B; B -5-> C -- D"
    assert weights(text)[:4] == [("A", "B", 3), ("B", "A", 3), ("B", "C", 5), ("C", "D", None)]
    assert "undirected" not in cl.graph(text).graph


def test_undirected_keeps_the_order_of_neighbours():
    pairs = [("B", "A"), ("A", "C"), ("D", "A")]
    lists = {"A": ["C", "B"], "B": ["C", "A"], "C": ["B", "A"]}
    for source, expected in (pairs, nx.to_dict_of_lists(nx.Graph(pairs))), (lists, lists):
        assert nx.to_dict_of_lists(cl.graph(source, undirected=True)) == expected
    assert weights("A -5-> B -3-> A", undirected=True) == [("A", "B", 3), ("B", "A", 3)]


def test_positions():
    graph = cl.graph("1 -> 2", pos={1: np.array([0, 1]), "2": (2, 3)})
    assert dict(graph.nodes(data="pos")) == {"1": (0, 1), "2": (2, 3)}


@pytest.mark.parametrize(
    ("place", "message"),
    [(None, "no position for 'B'"), ((0, 0), "both at")]
    + [(bad, "'B' must be two numbers") for bad in [5, "12", (1, 2, 3), (1, float("nan"))]],
)
def test_bad_positions(place, message):
    with pytest.raises(ValueError, match=message):
        cl.graph("A -> B", pos={"A": (0, 0), "B": place})


def test_the_fewest_roads_are_not_the_cheapest():
    roads = cl.graph("roads")
    assert list(nx.all_shortest_paths(roads, "A", "G")) == [list("ACG")]
    assert list(nx.all_shortest_paths(roads, "A", "G", "weight")) == [list("ABDFG")]


@pytest.mark.parametrize("bad", [-1, "likes"])
def test_a_bad_weight_stops_only_a_search_that_needs_weights(bad, tmp_path):
    for source in {"A": {"B": bad}}, write(tmp_path, f"from,to,weight\nA,B,{bad}\n"):
        assert cl.bfs(source).order == ["A", "B"]
        with pytest.raises(ValueError, match="link A -> B has the weight"):
            cl.dijkstra(source)


def test_a_networkx_graph_has_the_same_weights_with_and_without_cl_graph():
    roads = nx.DiGraph([("A", "B", {"cost": 7}), ("B", "C", {"cost": 2})])
    expected = nx.single_source_dijkstra_path_length(roads, "A", weight="cost")
    assert cl.dijkstra(roads).cost == cl.dijkstra(cl.graph(roads)).cost == expected


def test_among_several_columns_of_numbers_the_user_chooses(tmp_path):
    path = write(tmp_path, "from,to,km,minutes\nS,G,9,5\nS,A,2,4\nA,G,3,4\n")
    assert cl.bfs(path).order == ["S", "G", "A"]
    for source in path, cl.graph(path):
        with pytest.raises(ValueError, match="'km' and 'minutes'.*weight='km'"):
            cl.dijkstra(source, goal="G")
        assert cl.dijkstra(cl.graph(source, weight="km"), goal="G").path == ["S", "A", "G"]
        assert cl.dijkstra(cl.graph(source, weight="Minutes"), goal="G").path == ["S", "G"]
        assert cl.dijkstra(cl.graph(source, weight=False)).cost["G"] == 1
    with pytest.raises(ValueError, match="no 'miles'.*'km', 'minutes'"):
        cl.graph(path, weight="miles")


def test_a_numbered_label_is_not_dropped_in_silence(tmp_path):
    with pytest.raises(ValueError, match="weight='label'"):
        cl.dijkstra(write(tmp_path, "from,to,label\nA,B,66\n"))


def test_a_saved_table_has_no_weights_but_its_own(tmp_path):
    cl.dfs("A -> B, C; B -> C").save(tmp_path / "plain.csv")
    assert cl.dijkstra(tmp_path / "plain.csv").cost == {"A": 0, "B": 1, "C": 1}
    cl.dijkstra(TRIPLES).save(tmp_path / "weighted.csv")
    assert sorted(weights(tmp_path / "weighted.csv")) == TRIPLES


@pytest.mark.parametrize("text", ["S -9km-> G", "B --2-> A"])
def test_the_panel_refuses_what_cl_graph_refuses(text):
    with pytest.raises(ValueError, match="has the weight") as refusal:
        cl.graph(text)
    panel = cl.explore("type a graph…")
    panel.text.value = ""
    panel.text.value = text
    assert html.escape(str(refusal.value)) in panel.note.value


def test_a_duration_is_not_dropped_in_silence(tmp_path):
    (tmp_path / "trains.csv").write_text("from,to,duration\nA,B,1:30\nA,C,0:20\nC,B,0:20\n")
    with pytest.raises(ValueError, match="1:30.*weight=False"):
        cl.dijkstra(tmp_path / "trains.csv", "A", "B")
    assert cl.graph(tmp_path / "trains.csv", weight=False).number_of_edges() == 3
