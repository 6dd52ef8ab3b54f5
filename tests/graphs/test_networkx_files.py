"""What networkx writes, crawllab reads back."""

import random

import networkx as nx
import pytest

import crawllab as cl

# The writer, the file's ending, and whether the format keeps weights, direction and lone nodes.
FORMATS = [
    (nx.write_edgelist, "txt", True, False, False),
    (nx.write_weighted_edgelist, "edgelist", True, False, False),
    (nx.write_adjlist, "txt", False, False, True),
    (nx.write_multiline_adjlist, "adjlist", True, False, True),
    (nx.write_gexf, "gexf", True, True, True),
    (nx.write_gml, "gml", True, True, True),
    (nx.write_graphml, "graphml", True, True, True),
]


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize(("write", "ending", "has_weights", "has_direction", "has_nodes"), FORMATS)
def test_round_trip(tmp_path, seed, write, ending, has_weights, has_direction, has_nodes):
    rng = random.Random(seed)
    size = rng.randint(2, 7)
    original = nx.gnm_random_graph(size, rng.randint(1, 9), seed, directed=seed % 2)
    names = rng.choice([range(7), ["u", "v", "007", "Café", "北京", "S", "a-b"]])
    original = nx.relabel_nodes(original, dict(enumerate(map(str, names))))
    if seed % 3:
        for _, _, attributes in original.edges(data=True):
            attributes["weight"] = rng.choice([0, 1, 2, 3, 4.5] if ending != "graphml" else [0, 7])
    path = tmp_path / f"x.{ending}{rng.choice(['', '.gz'])}"
    write(original, path)

    graph = cl.graph(path, undirected=not has_direction and not original.is_directed())

    expected = original.to_directed().edges(data="weight" if has_weights else "nothing")
    assert set(graph.edges(data="weight")) == set(expected)
    assert set(graph) == {node for node in original if has_nodes or original.degree[node]}
    assert bool(graph.graph.get("undirected")) != original.is_directed()
    assert "parallel" not in graph.graph


@pytest.mark.parametrize("write", [nx.write_gexf, nx.write_graphml])
def test_labels_are_names(tmp_path, write):
    original = nx.DiGraph([(0, 1)])
    nx.set_node_attributes(original, {0: "New York", 1: "Boston"}, "label")
    write(original, tmp_path / "x.xml")
    assert list(cl.graph(tmp_path / "x.xml").edges) == [("New York", "Boston")]


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_adjlist, nx.write_multiline_adjlist])
def test_names_that_a_format_splits_are_refused(tmp_path, write):
    write(nx.DiGraph([("New York", "Boston")]), tmp_path / "x.txt")
    with pytest.raises(ValueError, match="cannot hold a space|cannot be read.*New York"):
        cl.graph(tmp_path / "x.txt")
