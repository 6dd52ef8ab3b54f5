"""Guess from a name what a parameter or a variable is for. A trial run settles the rest."""

import re
from typing import Literal

Role = Literal[
    "graph",
    "weights",  # beside the graph: `cost[u][i]` is that of the link to `adj[u][i]`
    "start",
    "goal",
    "count",  # of the nodes
    "nodes",  # a list of them
    "state",  # a container that the code fills, such as `visited` or `path`
    "parent",  # of the start, so there is none
    "depth",  # of the start, so 0
]

_VISITED = r"vis\w*|\w*_visited|seen\w*|explored\w*|discovered|marked|used|done|closed\w*"
_ON_STACK = r"(rec\w*|on|in)_?(stack|path)"
_NODES = r"vertici?es|vertexes|verts|nodes|courses"
_NODE = r"node|vertex|vert|page|url|city|state|word"

# The first pattern that matches the whole name gives its possible roles, the likeliest first.
_ROLES: list[tuple[str, tuple[Role, ...]]] = [
    (rf"{_VISITED}|{_ON_STACK}", ("state",)),
    (
        rf"num\w*|n[or]?_\w+|total\w*|\w*size|\w+_(count|num)|n({_NODES})|nv|length",
        ("count",),
    ),
    (r"(start|source|src|root|begin|init|origin|from|first)\w*|s|st", ("start",)),
    (r"(goal|target|dest|dst|end|finish|final|stop|search)\w*|to(_\w+)?|\w+_to_find|t", ("goal",)),
    (r"\w*(graph|adj|matrix|edge|neighbo|link|successor|prereq|depend)\w*", ("graph",)),
    (r"g|mat|tree|network|needs|deps|connections|\w*children", ("graph",)),
    (rf"(all_)?({_NODES})|({_NODE}|vertices|nodes)_?(list|set|data)", ("graph", "nodes", "count")),
    (r"n|v|vertex", ("start", "count", "goal", "nodes")),
    (rf"(cur\w*_)?({_NODE})_?(id|key|name|index|\d)?|cur|curr|current|u", ("start", "goal")),
    (r"parent|par|prev|previous", ("parent", "state")),
    (r"depth|level|dist|distance", ("depth", "state")),
    (
        r"\w*(path|order|result|stack|queue|frontier|travers|output|colou?r)\w*"
        r"|res|ans|out|q|sort\w*|parents|levels|depths|distances",
        ("state",),
    ),
]


def roles_of(name: str) -> tuple[Role, ...]:
    """What a name may stand for; empty if it says nothing.

    >>> roles_of("startingVertex"), roles_of("adj_list"), roles_of("x")
    (('start',), ('graph',), ())
    """
    if name in ("V", "N"):
        return ("count", "nodes", "start")
    for pattern, roles in _ROLES:
        if re.fullmatch(pattern, _words(name)):
            return roles
    return ()


def is_visited_name(name: str) -> bool:
    """Does the name stand for a yes or no about each node?"""
    return bool(re.fullmatch(f"{_VISITED}|{_ON_STACK}", _words(name)))


def _words(name: str) -> str:
    private_name = name.rpartition("__")[2]  # Python turns `__adj` into `_Graph__adj`
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", private_name).lower().strip("_")
