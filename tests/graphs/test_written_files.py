"""Files that pandas, R, igraph, networkx and LibreOffice really wrote.

written.json names the program behind each file, and the links that it was given.
"""

import json
from pathlib import Path

import pytest

import crawllab as cl

HERE = Path(__file__).parent
GIVEN = json.loads((HERE / "written.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", GIVEN)
def test_the_graph_is_the_one_that_was_saved(name):
    expected = {}
    for source, target, weight in sorted(GIVEN[name]["links"], key=lambda link: -(link[2] or 0)):
        expected[source, target] = weight  # of parallel links, the cheapest comes last
    graph = cl.graph(HERE / "written" / name)
    assert {(a, b): weight for a, b, weight in graph.edges(data="weight")} == expected
