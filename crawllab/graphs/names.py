"""What the readers share: their refusal, and how they tell names, numbers and headings."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from typing import Any

Rows = dict[int, Any]  # the cells of each row of a table, by its line number

FORMS = """A graph is written in one of these forms:
    typed, or in a .txt file   A -> B, C; C -- D; D -5-> E
    a table in a .csv file     the header source,target,weight and then one link in each row
    Python or a .json file     {"A": ["B", "C"]}, or with weights {"A": {"B": 5, "C": 2}}
    a file of another program  GraphML, GEXF, GML or Pajek"""

# A spreadsheet would run a cell that starts like this, so our CSV puts an apostrophe first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[-+−]?(?:\d[\d.,]*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_ENDING = "(node|vertex|page|url|city|station)?(id|name)?"  # as in "From city"
_SOURCE = re.compile(f"(source|from|src|parent|page|origin|start|u|node1|vertex1){_ENDING}")
_TARGET = re.compile(
    f"(target|to|dst|dest|destination|child|link|linksto|end|v|node2|vertex2){_ENDING}"
)


class GraphError(ValueError):
    """Input that is no graph, or could be two."""

    def __init__(self, problem: str, line: int = 0) -> None:
        super().__init__(problem)
        self.line = line

    def at(self, place: str) -> ValueError:
        """The error as the user sees it."""
        line = f", line {self.line}" if self.line else ""
        return ValueError(f"{place}{line}: {self}\n{FORMS}")


def is_number(value: object) -> bool:
    """Whether this is a number, or the text of one."""
    if isinstance(value, str):
        return _NUMBER.fullmatch(value) is not None
    return hasattr(value, "__float__")


def node_name(value: Any) -> Any:
    """The node that a value stands for. JSON saves a grid's (row, column) as a list."""
    if type(value) in (str, int):  # most nodes need no closer look
        return value
    if hasattr(value, "tolist"):  # from NumPy
        value = value.tolist()
    if isinstance(value, list):
        return tuple(map(node_name, value))
    if value is None or not isinstance(value, Hashable):
        raise GraphError(f"{value!r:.60} cannot be a node. Use a name, a number or a tuple.")
    return value


def link_columns(headings: Sequence[object]) -> tuple[int, int] | None:
    """Where the source and the target are, if headings such as `from` and `to` say so."""
    words = [re.sub(r"[\W_]", "", str(heading).casefold()) for heading in headings]
    sources = [column for column, word in enumerate(words) if _SOURCE.fullmatch(word)]
    targets = [column for column, word in enumerate(words) if _TARGET.fullmatch(word)]
    return (sources[0], targets[0]) if sources and targets else None


def in_order(items: Any) -> list[Any]:
    if isinstance(items, set | frozenset):
        return sorted(items, key=str)  # a set's own order changes from run to run
    return list(items.tolist() if hasattr(items, "tolist") else items)
