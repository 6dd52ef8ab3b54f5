"""Graphs typed with arrows, such as `A -> B, C`."""

from __future__ import annotations

import re
from itertools import product

from crawllab.graphs.links import Links
from crawllab.graphs.names import GraphError, is_number

# Word processors turn - into a dash, and Chinese and Japanese keyboards type wide punctuation.
_PUNCTUATION = str.maketrans("，、､،；。؛\xa0", ",,,,;;; ")
_LINK = re.compile(
    r"""
    (?<=\s) (?P<dashes>--?) (?P<weight>\(?-?[^\s<>-]+) (?P=dashes) -* (?: (?P<head>>) | (?=\s) )
    | (?P<line> <-+> | ↔ | (?<=\s) (?:-{2,3}|[–—]) (?=\s|$) | (?<=\b\w)--(?=\w\b) )
    | (?<![-–—－])[-–—－]+[>＞》] | [→⟶➔➝➞]
    """,
    re.VERBOSE,
)
_COMMENT = re.compile(r"^\s*(?:[#＃]|%+\s|//).*|\s(?:#|//)\s(?!\d).*")  # "Room # 5" is a name
_QUOTED = re.compile(r"""\A["'“‘]([^"'“”‘’]+)["'”’]\Z""")
_OTHER_NOTATION = re.compile(
    r"""
    [<>{}＜＞←⇒⇔⇄] | :\s | \s: | :$ | ：   # other arrows, sets, and A: B
    | \s[-–—]+\s | \s-\S*$ | ^[-*•]       # A - B, half of a link, and a bullet
    | ^\| | \[\D | ^["“][^"”]*$           # labels, lists, and half of a quoted name
    | [(\[][^)\]]*$ | ^[^(\[]*[)\]]       # half of (0, 1)
    """,
    re.VERBOSE,
)
_SHORT = r"(?:[A-Za-z]\d*|\d+)"  # A, v1 or 12
_TWO_NAMES = re.compile(
    rf"""
    {_SHORT} (?: [.)]?\s+ (?:(?:and|[&/|+])\s+)? {_SHORT} )+   # F G, or F and G
    | \d+ \s* \([\d.]+\)                                       # 1 (4)
    | [A-Za-z] (?:[-–—=:]+[A-Za-z])+                           # E-F
    | [A-Z] (?: \s*[(:=]\s*[\d.]+\)? | \. )                    # B(5), or A and a full stop
    """,
    re.VERBOSE,
)


def is_typed_graph(text: str) -> bool:
    """Whether the text has a link, other than one inside a single URL."""
    is_one_url = re.fullmatch(r"https?://\S+", text.strip(), re.IGNORECASE)
    if is_one_url and text.count("://") == 1:
        return False
    return _LINK.search(text) is not None


def is_typed_file(text: str) -> bool:
    """Whether a file holds typed links. One arrow is enough, but a dash may stand in a title."""
    lines = list(
        filter(str.strip, (_COMMENT.sub("", line) for line in text.split("\n", 200)[:200]))
    )
    has_arrow = any(" -> " in line for line in lines)
    return has_arrow or 2 * sum(map(is_typed_graph, lines)) >= len(lines) > 0


def read_arrows(text: str) -> Links:
    """Read lines such as `A -> B, C`, `A -- B -- C` or `A -5-> B`. A semicolon also ends a line."""
    links = Links()
    declared = set()
    weights: dict[str, int] = {}  # numbers that may be weights, with their lines
    has_numbered_nodes = False
    doubts: dict[str, int] = {}  # names that may be something else, with their lines
    for line, content in enumerate(text.translate(_PUNCTUATION).splitlines(), 1):
        for statement in _COMMENT.sub("", content).split(";"):
            groups = _groups(statement, line)
            _add(groups, list(_LINK.finditer(statement)), links)
            if len(groups) == 2 and not groups[1]:
                declared.update(groups[0])
            names = [name for group in groups for name in group]
            if list(map(len, groups)) == [1, 2] and is_number(names[-1]):  # as in A -> B, 4
                weights.setdefault(names.pop(), line)
            has_numbered_nodes = has_numbered_nodes or any(map(is_number, names))
            for name in names:
                is_loose = len(groups) == 1 and re.search(r"[-\s]", name)  # a title, or half a link
                if is_loose or _TWO_NAMES.fullmatch(name):
                    doubts.setdefault(name, line)
    for name, line in doubts.items():
        if name not in declared:
            advice = f"Put a comma between two names. If it is one, add the line: {name} ->"
            raise GraphError(f"it is not clear that {name!r} is one name. {advice}", line)
    if weights and not has_numbered_nodes:
        number, line = next(iter(weights.items()))
        advice = f"For a weight, write A -{number}-> B. For a node, add the line: {number} ->"
        raise GraphError(f"{number} could be a weight or a node. {advice}", line)
    return links


def _groups(statement: str, line: int) -> list[list[str]]:
    """The names before, between and after the links."""
    groups = [
        [_QUOTED.sub(r"\1", name.strip()) for name in group.split(",") if name.strip()]
        for group in _LINK.sub("\n", statement).split("\n")
    ]
    if not all(groups[:-1]):
        raise GraphError("an arrow has no name before it.", line)
    if re.search(r",\s*-\S*[->]\s|(?<![\w-])[A-Za-z]-[\d.]+->", statement):
        raise GraphError("write each link in full and with spaces, as A -5-> B; A -2-> C.", line)
    if any(len(group) > 1 for group in groups[1:-1]):
        raise GraphError("put a semicolon between links, as A -> B; C -> D.", line)
    for name in (name for group in groups for name in group):
        if _OTHER_NOTATION.search(name):
            raise GraphError(f"{name!r} is not a name. Write a link as A -> B.", line)
    return groups


def _add(groups: list[list[str]], signs: list[re.Match[str]], links: Links) -> None:
    links.nodes.update(dict.fromkeys(groups[0]))
    for sign, sources, targets in zip(signs, groups, groups[1:], strict=False):
        weight = sign["weight"] and sign["weight"].strip("()")
        for source, target in product(sources, targets):
            if sign["line"] or (weight and not sign["head"]):
                links.both_ways.add(len(links.pairs))
            links.add(source, target, weight)
