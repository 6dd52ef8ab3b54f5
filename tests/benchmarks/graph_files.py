"""How long do 400,000 links take to read, beside networkx's own reader?

Each file holds the same random graph. Each reader runs three times in turn, and its best time
counts.
"""

import tempfile
import timeit
from functools import partial
from pathlib import Path

import networkx as nx

import crawllab as cl

LINKS = 400_000


def main():
    graph = nx.gnm_random_graph(LINKS // 4, LINKS, seed=1, directed=True)
    plain = "".join(f"{a} {b}\n" for a, b in graph.edges)
    weighted = "".join(f"{a},{b},{(a + b) % 97 / 2}\n" for a, b in graph.edges)
    files = [
        ("links.txt", plain, nx.read_edgelist),
        (
            "roads.csv",
            "#source,target,km\n" + weighted,
            partial(nx.read_weighted_edgelist, delimiter=","),
        ),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name, text, peer in files:
            path = Path(folder, name)
            path.write_text(text)
            readers = partial(cl.graph, path), partial(peer, path, create_using=nx.DiGraph)
            assert set(readers[0]().edges(data="weight")) == set(readers[1]().edges(data="weight"))
            rounds = [
                [timeit.timeit(r, "gc.enable()", number=1) for r in readers] for _ in range(3)
            ]
            ours, theirs = map(min, zip(*rounds, strict=True))
            print(f"{name}: {ours:.2f} s, networkx {theirs:.2f} s, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
