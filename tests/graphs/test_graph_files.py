"""Graph files as people really save them."""

import json

import networkx as nx
import pytest

import crawllab as cl

LINKS = [("007", "NA"), ("007", "Café"), ("NA", "1.50"), ("Café", "007")]
ROWS = "007,NA\n007,Café\nNA,1.50\nCafé,007\n"
ADJACENCY = {"007": ["NA", "Café"], "NA": ["1.50"], "Café": ["007"]}
GRAPHML = "\n".join(nx.generate_graphml(nx.DiGraph(LINKS)))

SAME = {
    "plain.csv": ROWS,
    "header.csv": "source,target\n" + ROWS,
    "capitals.CSV": " From , TO \n" + ROWS.replace(",", " , "),
    "semicolons.csv": ("Source;Target\n" + ROWS).replace(",", ";"),
    "headless-semicolons.csv": ROWS.replace(",", ";"),
    "tabs.tsv": ROWS.replace(",", "\t"),
    "spaces.txt": "# a comment, with a comma\n" + ROWS.replace(",", " "),
    "title.csv": "Our site, in May\n\nsource,target\n" + ROWS,
    "excel-hint.csv": "sep=;\n" + ROWS.replace(",", ";"),
    "empty-rows.csv": "\n,\n" + ROWS.replace("\n", "\n,\n\n"),
    "windows.csv": ROWS.replace("\n", "\r\n").encode("cp1252"),
    "accents-apart.csv": ROWS.replace("é", "e\u0301", 1),
    "old-mac.csv": ROWS.replace("\n", "\r"),
    "marked.csv": ("source,target\n" + ROWS).encode("utf-8-sig"),
    "unicode.txt": ROWS.replace(",", "\t").encode("utf-16"),
    "swapped.csv": "id,to,from\n" + "".join(f"9,{b},{a}\n" for a, b in LINKS),
    "weights.csv": ROWS.replace("\n", ",0.5\n"),
    "indented.csv": "".join(f",{a},{b},\n" for a, b in LINKS),
    "quoted.csv": "".join(f'"{a}", "{b}" \n' for a, b in LINKS),
    "arrows.txt": "007 -> NA, Café\nNA → 1.50; Café --> 007",
    "adjacency.json": json.dumps(ADJACENCY).encode("utf-8-sig"),
    "numbers.json": '{"007": ["NA"], "NA": [1.50], "Café": ["007"], "007": ["Café"]}',
    "pairs.json": json.dumps(LINKS),
    "networkx.json": json.dumps(nx.node_link_data(nx.DiGraph(LINKS), edges="edges")),
    "d3.json": json.dumps(
        {
            "nodes": [{"name": name} for name in ["007", "NA", "Café", "1.50"]],
            "links": [{"source": a, "target": b} for a, b in [(0, 1), (0, 2), (1, 3), (2, 0)]],
        }
    ),
    "plain.graphml": GRAPHML,
    "blank-line.graphml": '\n<?xml version="1.0" encoding="UTF-8"?>\n' + GRAPHML,
}


def write(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("name", SAME)
def test_the_same_graph_however_it_is_saved(tmp_path, name):
    graph = cl.graph(write(tmp_path, name, SAME[name]))
    assert list(graph.edges) == LINKS
    assert len(graph) == 4


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("short.csv", "source,target\nA,B\n\nC\n", 4),
        ("long.csv", "source,target\nA,B,C\n", 2),
        ("no-source.csv", "source,target\n,B\n", 2),
        ("title.csv", "My graph\nA,B\n", 1),
        ("padded-title.csv", "My graph,\nA,B\n", 1),
        ("headings.csv", "Course,Needs\nA,B\nB,C\n", 1),
        ("german.csv", "Von;Nach\nKöln;Bonn\nBonn;Mainz\n", 1),
        ("padded-header.csv", "from,to,,\nB,E,,\nA,B,C,D\n", 3),
        ("colons.txt", "A: B\nB: C\nC: A\n", 1),
        ("dot.txt", "digraph { A -> B; B -> C }", 1),
        ("quoted.txt", 'A -> B\n"Paris, TX" -> Rome', 2),
        ("three.csv", "A,B\nB,C,D\n", 2),
        ("quote.csv", 'A,B\n"C,D\nE,F\n', 2),
        ("arrow.txt", "A -> B\n-> C\n", 2),
        ("backwards.txt", "A -> B\nB <- C\n", 2),
        ("comma.json", '{\n"A": ["B"]\n"B": []}', 3),
    ],
)
def test_an_error_names_the_file_and_the_line(tmp_path, name, content, line):
    with pytest.raises(ValueError, match=f"{name}, line {line}:"):
        cl.graph(write(tmp_path, name, content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\3\4\0\0", "save it as CSV"),
        ("source,target\n", "no nodes"),
        ('{"A": ["B"], "B": "C"}', "must be a list"),
        ('{"links": [{"source": "A", "target": "B"}, {"source": "Q"}]}', "needs a source"),
        ("<graphml>\n<graph>\n</graphml>", "line 3"),
    ],
)
def test_what_is_no_graph(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        cl.graph(write(tmp_path, "x.csv", content))


def test_names_may_hold_separators(tmp_path):
    path = write(tmp_path, "x.csv", 'from;to\nParis, TX;New York\n"a;b";\n')
    assert nx.to_dict_of_lists(cl.graph(path)) == {
        "Paris, TX": ["New York"],
        "New York": [],
        "a;b": [],
    }


def test_pages_with_the_names_of_headings_are_not_lost(tmp_path):
    path = write(tmp_path, "x.csv", "home,page\npage,link\nlink,home\n")
    assert list(cl.graph(path).edges) == [("home", "page"), ("page", "link"), ("link", "home")]


def test_an_undirected_file_has_no_cycle_in_one_edge(tmp_path):
    nx.write_graphml(nx.path_graph("ABC"), tmp_path / "x.graphml")
    assert cl.find_cycles(tmp_path / "x.graphml").cycles == []


@pytest.mark.parametrize(("first", "order"), [("Undirected", "BAC"), ("Directed", "BC")])
def test_gephis_undirected_links_lead_both_ways(tmp_path, first, order):
    path = write(tmp_path, "x.csv", f"Source,Target,Type\nA,B,{first}\nC,B,Undirected\n")
    assert cl.bfs(path, "B").order == list(order)


def test_a_graphs_edges_are_pairs():
    assert cl.bfs(nx.path_graph(3, nx.DiGraph).edges).order == [0, 1, 2]


def test_leaves_need_no_key():
    assert cl.bfs({"A": ["C", "B"], "C": None}).order == ["A", "C", "B"]


def test_a_number_will_do_for_its_text(tmp_path):
    assert cl.dfs(write(tmp_path, "g.txt", "1 0\n0 2\n2 3\n"), 0, goal=2).path == ["0", "2"]


def test_the_advice_about_headings_gives_the_graph(tmp_path):
    rows = "Ann,Bob\nBob,Cem\n"
    with pytest.raises(ValueError, match="put that header in its place"):
        cl.graph(write(tmp_path, "x.csv", "Name,Friend\n" + rows))
    graph = cl.graph(write(tmp_path, "x.csv", "source,target,weight\n" + rows))
    assert list(graph.edges) == [("Ann", "Bob"), ("Bob", "Cem")]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Muñoz Peña Ann", "cp1252"),
        ("Nîmes Orléans Lyon", "cp1252"),
        ("Łódź Kraków Radom", "cp1250"),
    ],
)
def test_code_pages_that_are_easy_to_confuse(tmp_path, names, encoding):
    a, b, c = names.split()
    path = write(tmp_path, "x.csv", f"from;to\r\n{a};{b}\r\n{b};{c}\r\n".encode(encoding))
    assert list(cl.graph(path)) == [a, b, c]


def test_gephis_namespace_and_a_repeated_edge(tmp_path):
    gexf = "\n".join(nx.generate_gexf(nx.DiGraph(LINKS))).replace("1.2draft", "1.3")
    assert list(cl.graph(write(tmp_path, "x.gexf", gexf)).edges) == LINKS
    edges = "edge [ source 0 target 1 value 7 ] edge [ source 0 target 1 value 4 ]"
    gml = f"graph [ directed 1 node [ id 0 ] node [ id 1 ] {edges} ]"
    assert cl.dijkstra(write(tmp_path, "x.gml", gml)).cost == {"0": 0, "1": 4}


@pytest.mark.parametrize(
    "text",
    [
        "source,a,2\na,target,1\nsource,target,9\na,b,3\n",
        "a,b,1\nb,u,1\nu,v,2\nx,y,3\n",
        "Start,A,2\nA,End,3\nStart,End,9\n",
        "a,b\nb,u\nu,v\nx,y\n",
    ],
)
def test_a_link_between_names_of_headings_is_no_header(tmp_path, text):
    (tmp_path / "g.csv").write_text(text)
    links = {tuple(line.split(",")[:2]) for line in text.split()}
    assert set(cl.graph(tmp_path / "g.csv").edges) == links


def test_numbered_headings_are_not_taken_for_a_link(tmp_path):
    (tmp_path / "g.csv").write_text("Person 1,Person 2\nAnn,Bob\nBob,Cy\n")
    with pytest.raises(ValueError, match="a link, a title or headings"):
        cl.graph(tmp_path / "g.csv")


def test_a_matrix_with_decimal_commas_has_dots_for_thousands(tmp_path):
    (tmp_path / "g.csv").write_text(";A;B;C\nA;0;1.200;450,5\nB;0;0;0\nC;0;0;0\n")
    assert [weight for *_, weight in cl.graph(tmp_path / "g.csv").edges(data="weight")] == [
        1200,
        450.5,
    ]


def test_an_error_counts_the_lines_inside_a_quoted_name(tmp_path):
    with pytest.raises(ValueError, match="line 4"):
        cl.graph(write(tmp_path, "g.csv", 'source,target\n"A\nx",B\nB,C,4,5\n'))


def test_a_position_with_three_coordinates_keeps_the_first_two():
    path = nx.path_graph(2)
    nx.set_node_attributes(path, {0: (0, 1, 9), 1: (2, 3, 9)}, "pos")
    assert cl.bfs(path).trace.drawing.positions == {0: (0, 1), 1: (2, 3)}
