"""What the readers share: their refusal, and how they tell names, numbers and headings."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from typing import Any

Rows = dict[int, Any]  # the cells of each row of a table, by its line number

FORMS = """A graph is written in one of these forms:
    typed, or in a .txt file   A -> B, C; C -- D; D -5-> E
    a table in a .csv file     the header source,target,weight and then one link in each row
    Python or a .json file     {"A": ["B", "C"]}, or with weights {"A": {"B": 5, "C": 2}}
    a file of another program  GraphML, GEXF, GML or Pajek"""

_NUMBER = re.compile(r"(?i)[-+−]?(?:\d[\d.,]*|\.\d+)(?:e[-+]?\d+)?")
_ENDING = "(node|vertex|page|url|city|station)?(id|name)?"  # as in "From city"
_SOURCE = f"(source|from|src|parent|page|origin|start|u|node1|vertex1){_ENDING}"
_TARGET = f"(target|to|dst|dest|destination|child|link|linksto|end|v|node2|vertex2){_ENDING}"


class GraphError(ValueError):
    """Input that is no graph, or could be two."""

    def __init__(self, problem: str, line: int = 0) -> None:
        self.problem = problem
        self.where = f", line {line}" if line else ""


def is_number(value: object) -> bool:
    """Whether this is a number, or the text of one."""
    return _NUMBER.fullmatch(str(value)) is not None


def node_name(value: Any) -> Any:
    """The node that a value stands for. JSON saves a grid's (row, column) as a list."""
    match value.tolist() if hasattr(value, "tolist") else value:  # from NumPy
        case list(parts):
            return tuple(map(node_name, parts))
        case Hashable() as node if node is not None:
            return node
    raise GraphError(f"{value!r:.60} cannot be a node. Use a name, a number or a tuple.")


def plain(value: Any) -> Any:
    """A NumPy value as Python's own, and a set as a list."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)  # a set's own order changes from run to run
    return value.tolist() if hasattr(value, "tolist") else value


def link_columns(headings: Iterable[object]) -> tuple[int, int] | None:
    """Where the source and the target are, if headings such as `from` and `to` say so."""
    words = [re.sub(r"[\W_]", "", str(heading).casefold()) for heading in headings]
    sources = [column for column, word in enumerate(words) if re.fullmatch(_SOURCE, word)]
    targets = [column for column, word in enumerate(words) if re.fullmatch(_TARGET, word)]
    return next(zip(sources, targets, strict=False), None)
