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


@pytest.mark.parametrize(
    "name, text, cause",
    [
        (
            "pivot.json",
            '{"A":{"B":4.0,"C":2.0},"B":{"B":null,"C":5.0},"C":{"B":1.0,"C":null}}',
            "in rows or in columns",
        ),
        ("lists.csv", "source,target\nA,\"['B', 'C']\"\nB,['C']\n", "one name or several"),
        ("unnamed.csv", "0,1,2\n1,2,4\n1,3,2\n3,2,1\n2,4,5\n", "headings of pandas"),
        ("numbered.json", '{"a":{"0":0,"1":0,"2":1},"b":{"0":1,"1":2,"2":2}}', "columns of a"),
        ("stacked.csv", ",,0\nA,A,0.0\nA,B,4.0\nB,A,0.0\nB,B,0.0\n", "a row for every pair"),
        ("added_to.csv", "source,target\n1,2.0\n2,3.0\n3,\n3,4\n", "one node or two"),
        ("indexed.json", '{"weight":{"(0, 1)":4,"(0, 2)":2,"(2, 1)":1}}', "reset_index"),
    ],
)
def test_what_pandas_writes_in_other_shapes_is_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=cause):
        cl.graph(tmp_path / name)
