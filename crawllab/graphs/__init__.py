"""Finite graphs: fixtures, mazes, random ones for practice, and your own.

Read `build` first. It hands its input to one of these readers, and each of them fills `links`:

    text      graphs typed with arrows
    values    dicts, lists and pandas frames
    reading   a file: `csv_files`, JSON, or a format of networkx (`networkx_files`)

Both values and CSV files may hold `tables` of links, or `matrices`. `weights` chooses and checks
the weights of them all. Ready-made graphs come from `fixtures`, `mazes` and `random_graphs`.
"""

from crawllab.graphs.build import graph, near_matches, stalest
from crawllab.graphs.fixtures import fixture_names
from crawllab.graphs.mazes import maze, maze_names, maze_text
from crawllab.graphs.random_graphs import random_graph
from crawllab.graphs.text import is_typed_graph
from crawllab.trace import Maze

__all__ = [
    "Maze",
    "fixture_names",
    "graph",
    "is_typed_graph",
    "maze",
    "maze_names",
    "maze_text",
    "near_matches",
    "random_graph",
    "stalest",
]
