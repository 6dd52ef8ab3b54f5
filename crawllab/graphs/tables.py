"""A table with one link in each row: where its links begin, and which columns hold them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice, product
from typing import Any

from crawllab.graphs.links import Links
from crawllab.graphs.names import GraphError, Rows, is_number, link_columns
from crawllab.graphs.weights import to_number

HEADER_ROWS = 20  # a header is looked for in this many rows
ADVICE = (
    "If that is a link, put the header source,target,weight above it, with your file's separator. "
    "If it is not, put that header in its place."
)
_ROW_NUMBERS = "", "id", "Unnamed: 0"  # the last is pandas' heading for its own old index
_OTHER_NOTATION = re.compile(
    r"""
    :$ | :\s | ^\w:\w | ^\w-\w$ | ->   # A: B, or A-B
    | ^[({\[]                          # (0, 1)
    | ^\d+\.$ | ^\d+\s+\d+$            # a numbered list, or half of 1 2,5 3,7
    """,
    re.VERBOSE,
)


def find_header(rows: Rows) -> tuple[list[str], Rows]:
    """The header and the rows below it. What stands above a header is a title."""
    table = list(rows.values())
    for is_header, place in product([_names_the_links, _stands_above_numbers], range(HEADER_ROWS)):
        if place < len(table) and is_header(table, place):
            header = table[place]
            below = islice(rows.items(), place + 1, None)
            rows = {line: row for line, row in below if row != header}
            while not header[-1]:
                header.pop()
            return header, rows
    _check_plain_links(rows, table)
    return ["source", "target", "weight"], rows


def read_rows(header: Sequence[Any], rows: Rows) -> Links:
    """A row with an empty target gives a node alone."""
    source, target = link_columns(header) or _columns_of_names(header, rows)
    others = [(c, heading) for c, heading in enumerate(header) if c not in (source, target)]
    links = Links()
    for line, row in rows.items():
        if len(row) <= max(source, target) or row[source] in ("", None) or any(row[len(header) :]):
            raise GraphError(f"{row!r:.80} does not fit the columns {header}.", line)
        if row[target] not in ("", None):
            data = {heading: row[c] for c, heading in others if c < len(row)}
            links.add(row[source], row[target], data)
        elif str(row[source]).casefold() == "total":
            raise GraphError("this row seems to be a sum. Delete it.", line)
        else:
            links.nodes[row[source]] = None
    if len(links.pairs) == len(links.nodes) ** 2:
        _check_zeros(links)
    kinds = links.columns.get("Type", links.columns.get("type", {}))  # as Gephi writes it
    links.both_ways = {place for place, kind in kinds.items() if str(kind).lower() == "undirected"}
    return links


def _check_zeros(links: Links) -> None:
    """pandas' `stack` and R's `melt` give a row to each cell of a matrix, also to an empty one."""
    diagonal = {place for place, (source, target) in enumerate(links.pairs) if source == target}
    columns = [each for heading, each in links.columns.items() if heading not in _ROW_NUMBERS]
    if len(columns) == 1 and diagonal:
        zeros = {place for place, cell in columns[0].items() if to_number(cell) == 0}
        if zeros > diagonal:
            raise GraphError(
                "it has a row for every pair of nodes, so a 0 could mean no link, or a link that "
                "costs nothing. Delete the rows that are no links, and those from a node to itself."
            )


def stands_apart(table: list[list[str]], place: int) -> bool:
    """Whether no name in the rows down to this one turns up again below it."""
    names = {cell for row in table[: place + 1] for cell in row[:2] if cell}
    return all(names.isdisjoint(row[:2]) for row in table[place + 1 :])


def _names_the_links(table: list[list[str]], place: int) -> bool:
    """Pages may be called "parent" and "child" too, but then they turn up again."""
    row = table[place]
    is_usual = not {"source", "from"}.isdisjoint(map(str.casefold, row))
    if not link_columns(row):
        return False
    if any(map(is_number, row)):  # a year, or the weight of the link u,v,2
        return is_usual and place == 0 and stands_apart(table, place)
    is_under_a_link = any(all(above[:2]) and len(above) == len(row) for above in table[:place])
    return is_usual or (stands_apart(table, place) and not is_under_a_link)


def _stands_above_numbers(table: list[list[str]], place: int) -> bool:
    """A word above a number is a heading. pandas and R have none above their row numbers."""
    row, last = table[place], table[-1]
    if len(row) < len(last) or not all(row[1:]):
        return False
    are_headings = any(map(is_number, last)) and not any(map(is_number, row))
    return not row[0] or (are_headings and stands_apart(table, place))


def _columns_of_names(header: Sequence[Any], rows: Rows) -> tuple[int, int]:
    """Under headings such as City 1 and City 2, the links are the first two columns of names."""
    cells = list(zip(*rows.values(), strict=False))
    named = [column for column, heading in enumerate(header) if heading not in _ROW_NUMBERS]
    numbers = {column for column, each in enumerate(cells) if any(map(is_number, each))}
    words = [column for column in named if column < len(cells) and column not in numbers]
    match words, named:
        case [source, target], _:
            return source, target
        case [], [source, target] | [source, target, _] if 0 in numbers:  # or they name a matrix
            return source, target
        case [source, target, *_], _ if not set(cells[source]).isdisjoint(cells[target]):
            return source, target
    raise GraphError(
        f"Two of the columns {header!r:.80} must be called source and target. A matrix must "
        "have the same names above it as beside it, and 1 for a link."
    )


def _style(name: str) -> str | None:
    """A and B are of one style, and so are n1 and n2. "Person 1" above Ann may be a heading."""
    if re.fullmatch("[A-Z]", name):
        return "A"
    return re.sub(r"\d+$", "0", name) if name[-1:].isdecimal() else None


def _check_plain_links(rows: Rows, table: list[list[str]]) -> None:
    """Without a header, only two names and perhaps a weight are beyond doubt."""
    first, *rest = table
    styles = {_style(cell) for row in rest[:HEADER_ROWS] for cell in row}
    is_plain = is_number(first[-1]) or all(_style(cell) in styles - {None} for cell in first)
    if rest and (not any(first[1:]) or (not is_plain and stands_apart(table, 0))):
        raise GraphError(f"{first} could be a link, a title or headings. {ADVICE}", min(rows))
    is_weighted_by_name = any(first[2:]) and not any(map(is_number, first[:2]))
    for line, row in rows.items():
        has_more = any(row[3:]) or any(cell and not is_number(cell) for cell in row[2:])
        # Below the links, `A,10` may be a node and its estimate.
        is_other_table = is_weighted_by_name and not any(row[2:]) and any(map(is_number, row[1:]))
        if has_more or is_other_table or any(map(_OTHER_NOTATION.search, row)):
            raise GraphError(f"it is not clear which two of {row!r:.80} are a link.", line)
    sources = {source for source, *_ in table if source.isdecimal()}
    if len(sources) == len(table):  # no node has two rows, so a third number may be a neighbour
        nodes = {name for row in table for name in row[:2]}
        thirds = {number for row in table for number in row[2:] if number}
        if thirds and (thirds <= nodes or min(map(len, table)) < 3):
            raise GraphError(
                "each row could be a link and its weight, or a node and its neighbours. For links, "
                "add the header source,target,weight. For neighbours, write 0 -> 1, 2."
            )
