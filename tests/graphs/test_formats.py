"""Files from textbooks, collections of graphs and other programs."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

import crawllab as cl

NAMED = [("A", "B"), ("A", "C"), ("B", "C"), ("C", "A")]
NUMBERED = [("0", "1"), ("0", "2"), ("1", "2"), ("2", "0")]
NAMED_ROWS = "A B\nA C\nB C\nC A\n"
ROWS = "0 1\n0 2\n1 2\n2 0\n"
MATRIX = "0,1,1\n0,0,1\n1,0,0\n"
LABELLED = "A,0,1,1\nB,0,0,1\nC,1,0,0\n"


def read(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return cl.graph(folder / name)


@pytest.mark.parametrize(
    ("name", "text", "links"),
    [
        ("arrow-in-comment.txt", "# A->B means a link\n" + NAMED_ROWS, NAMED),
        ("comments.txt", "#my graph\n% by me\n// it's \"new\nA B # first\nA C\nB C\nC A", NAMED),
        ("counts.txt", "3 4\n" + ROWS, NUMBERED),
        ("counts.csv", "3,4\n" + NAMED_ROWS.replace(" ", ","), NAMED),
        ("counts-apart.txt", "3\n4\n" + ROWS, NUMBERED),
        ("count.txt", "4\n" + ROWS, NUMBERED),
        ("counts-weights.txt", "3 4\n" + ROWS.replace("\n", " 7\n"), NUMBERED),
        ("uv.csv", ("u v\n" + NAMED_ROWS).replace(" ", ","), NAMED),
        ("uvw.txt", "u v w\n" + ROWS.replace("\n", " 7\n"), NUMBERED),
        ("clrs.txt", "u v\nu x\nv y\n", [("u", "v"), ("u", "x"), ("v", "y")]),
        ("snap.txt", "# Nodes: 3\n# FromNodeId\tToNodeId\n" + ROWS.replace(" ", "\t"), NUMBERED),
        ("networkx.edgelist", "\n".join(nx.generate_edgelist(nx.DiGraph(NAMED))), NAMED),
        ("weights.edgelist", NAMED_ROWS.replace("\n", " {'weight': 3, 'c': 'red'}\n"), NAMED),
        ("table.md", "| from | to |\n|---|---|\n| A | B |\n", NAMED[:1]),
        ("hashtags.csv", "#a,#b\n#b,#c\n", [("#a", "#b"), ("#b", "#c")]),
        ("unnamed.csv", "0,1\n" + NAMED_ROWS.replace(" ", ","), NAMED),
        ("x.net", "\n".join(nx.generate_pajek(nx.DiGraph(NAMED))), NAMED),
        ("matrix.csv", MATRIX, NUMBERED),
        ("matrix.txt", "3\n" + MATRIX.replace(",", " "), NUMBERED),
        ("savetxt.txt", MATRIX.replace(",", ".0e+00 "), NUMBERED),
        ("matrix.json", "[[0,1,1],[0,0,1],[1,0,0]]", NUMBERED),
        ("adjacency.json", "[[1,2],[2],[0]]", NUMBERED),
        ("labelled.csv", ",A,B,C\n" + LABELLED, NAMED),
        ("trailing.csv", (",A,B,C\n" + LABELLED).replace("\n", ",\n"), NAMED),
        (
            "two-headers.csv",
            "Road,,Size\nCity 1,City 2,km\n" + NAMED_ROWS.replace(" ", ",").replace("\n", ",7\n"),
            NAMED,
        ),
        ("corner.csv", "My matrix,,,\nfrom/to,A,B,C\n" + LABELLED, NAMED),
        ("from-r.txt", ("A,B,C\n" + LABELLED).replace(",", " "), NAMED),
        ("names-above.csv", "A,B,C\n" + MATRIX, NAMED),
        ("numbers-above.csv", "0,1,2\n" + MATRIX, NUMBERED),
        ("two-weights.txt", "3 2\n2 3 7\n3 1 6\n", [("2", "3"), ("3", "1")]),
        ("names-beside.csv", LABELLED, NAMED),
        ("blanks.csv", ",A,B,C\nA,,4,2\nB,,,1\nC,7,,\n", NAMED),
        ("blank-column.csv", "A,B,C\n0,1,\n1,0,\n1,0,\n", [("A", "B"), ("B", "A"), ("C", "A")]),
        ("pandas.csv", ",0,1,2\n0,0,1,1\n1,0,0,1\n2,1,0,0\n", NUMBERED),
        ("row-numbers.csv", '"","A","B","C"\n"1",0,4,2\n"2",0,0,1\n"3",7,0,0\n', NAMED),
        ("versions.csv", "source,target\n1,2.0\n2.0,3\n", [("1", "2.0"), ("2.0", "3")]),
        ("ids.csv", "id,from,to\n1,A,A\n0,A,B\n2,B,A\n3,B,B\n", [*product("AB", "AB")]),
        ("floats.csv", "source,target\n1,2.0\n2,3.0\n3,\n", [("1", "2"), ("2", "3")]),
        ("na.csv", '"from","to"\n"A","B"\n"B",NA\n', [("A", "B")]),
        ("weights.json", '{"A": [["B", 1], ["C", 2]], "B": [["C", 1]], "C": [["A", 1]]}', NAMED),
        ("weights.json", '{"0": [[1, 9], [2, 8]], "1": [[2, 7]], "2": [[0, 5]]}', NUMBERED),
    ],
    ids=lambda value: value if "." in value[-9:] else "",
)
def test_what_is_read(tmp_path, name, text, links):
    graph = read(tmp_path, name, text)
    assert list(graph.edges) == links
    assert list(graph) == list(nx.DiGraph(links))
    assert all(type(node) is str for node in graph)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.txt", "9 4\n" + ROWS, "count the nodes"),
        ("x.csv", "3,2\n1,2\n2,3\n", "count the nodes"),
        ("x.csv", "source,target,weight\nA,B,1\nB,C,2\nTotal,,3\n", "sum"),
        ("x.csv", "a,b\nhome,shop\nshop,cart\n", "headings"),
        ("x.csv", "0,1,2\n0,1,4\n1,2,7\n2,3,9\n", "headings of pandas"),
        ("x.csv", "0,1\n5,6\n6,7\n", "headings of pandas"),
        ("x.adjlist", "#\n# GMT \n(0, 0) (1, 0)\n(1, 0) (0, 1)\n(0, 1)\n(1, 1)", "hold a space"),
        ("x.csv", "x,y\nA,B\nB,C\n", "headings"),
        ("x.txt", "0 1 2\n1 2\n2 0\n3 1", "its neighbours"),
        ("x.txt", "0 1 2\n1 0 3\n2 0 3\n3 1 2", "its neighbours"),
        ("x.txt", "A B C\nB C\n", "which two"),
        ("x.csv", "# Edges\nA,B,2\nB,C,3\n# Estimates\nA,5\nB,3\n", "line 5: it is not clear"),
        ("x.txt", "A: B, C\nB: C, A\n", "A -> B"),
        ("x.csv", 'source,target\nA,"B, C"\nB,C\n', "one name or several"),
        ("x.csv", "0,1,1\n1,0,0\n1,0,0\n0,1,0\n", "square"),
        ("x.csv", "0,1,1\n1,0,0\n", "square"),
        ("x.csv", ",A,B,C\nA,,x,\nB,,,x\nC,,,\n", "1 for a link"),
        ("x.txt", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "cannot hold a space"),
        ("x.txt", "c a graph\np edge 3 2\ne 1 2\ne 2 3\n", "this format"),
        ("lgl.txt", "# A\nB 4\nC 2\n# C\nB 1\n", "this format"),
        ("x.txt", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n", "this format"),
        ("x.md", "# Title\n```mermaid\ngraph LR\nA --> B\n```", "one of these forms"),
        ("x.csv", NAMED_ROWS.replace(" ", "，"), "could be a link"),
        ("x.csv", ",A,B,C,Notes\n" + LABELLED.replace("\n", ",seen\n"), "same names above"),
        ("x.csv", ",A,B,C\n" + LABELLED.replace("1,0,0", "n/a,0,0"), "has 'n/a'"),
        ("x.csv", ",a,b,c\n" + LABELLED, "same names above"),
        ("x.csv", ",A,B,C\n" + LABELLED + "Total,1,1,2", "same names above"),
        ("x.csv", "from;to;km\nA;B;1.200\nB;C;70", "thousands or decimals"),
        ("x.csv", "City 1,City 2,km\nA,B,?\nB,C,2\nC,D,3", "link A -> B has the weight"),
        ("x.graphml", "<graphml><graph/><graph/></graphml>", "several graphs"),
        ("x.graphml", '<graphml><graph><edge weight="3"/></graph></graphml>', "not in <data>"),
        ("x.txt", "1 2,1 3,2\n2 1,1 3,1\n3 2,1 1,2\n", "which two"),
        ("x.txt", "#\tRoad\tkm\n1.\tBonn-Mainz\t29\n2.\tBonn-Trier\t28\n", "which two"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_refused(tmp_path, name, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, name, text)


def test_a_collection_says_that_its_graph_is_undirected(tmp_path):
    graph = read(tmp_path, "x.txt", "# Undirected graph: x.txt\n1\t2\n2\t3\n")
    assert set(graph.edges) == set(nx.path_graph("123").to_directed().edges)


def test_pajek_may_only_count_its_vertices(tmp_path):
    graph = read(tmp_path, "x.net", "*Vertices 3\n*Arcs\n1 2 7.5\n")
    assert (list(graph), list(graph.edges(data="weight"))) == (["1", "2", "3"], [("1", "2", 7.5)])


def test_pajeks_labels_may_be_padded(tmp_path):
    graph = read(tmp_path, "x.net", '*Vertices 2\n1 "9 "\n2 "10"\n*Arcs\n1 2\n')
    assert list(graph.edges) == [("9", "10")]


def test_a_saved_table_is_read_back(tmp_path):
    links = [("a # b", "50% off"), ("50% off", "a b"), ("a b", "#top"), ("#top", "a # b")]
    cl.bfs(links).save(tmp_path / "x.csv")
    assert list(cl.graph(tmp_path / "x.csv").edges) == links


def test_numbers_that_numpy_saves_are_plain_names(tmp_path):
    np.savetxt(tmp_path / "x.txt", [(4, 3), (3, 2), (2, 1), (4, 1)])  # 4 3 is no line of counts
    assert set(map("".join, cl.graph(tmp_path / "x.txt").edges)) == {"43", "32", "21", "41"}


def test_names_that_igraph_keeps_as_floats_are_whole_numbers(tmp_path):
    graph = nx.DiGraph([("n0", "n1")])
    nx.set_node_attributes(graph, {"n0": 0.0, "n1": 7.0}, "_nx_name")
    nx.write_graphml(graph, tmp_path / "x.graphml")
    assert list(cl.graph(tmp_path / "x.graphml").edges) == [("0", "7")]


def test_a_frame_with_no_headings_is_no_dict_of_neighbours(tmp_path):
    with pytest.raises(ValueError, match="columns of a table"):
        read(tmp_path, "x.json", '{"0":{"0":1,"1":1,"2":2},"1":{"0":2,"1":3,"2":3}}')
