"""The formats of graph programs, read by networkx's own readers."""

from __future__ import annotations

import ast
import io
import re
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from crawllab.graphs.links import Links
from crawllab.graphs.names import GraphError
from crawllab.graphs.weights import to_number

ATTRIBUTES = re.compile(r"[ \t,;|]\{(?:'.*)?\}$", re.MULTILINE)  # A B {'weight': 3}
_NUMPY_NUMBER = re.compile(r"\bnp\.(?:float|int)\d+\(([^()]*)\)")
_NAME_KEYS = "label", "name", "_nx_name", "igraphnxname"  # igraph keeps networkx's names apart
_NO_SPACES = "A name in such a file cannot hold a space or #. Save the graph as GraphML."
_READER_ERRORS = (nx.NetworkXError, ValueError, TypeError, LookupError, AttributeError)


def read_labelled(parse: Callable[[str], nx.Graph[Any]], text: str) -> Links:
    """Read a format whose nodes have an id, and perhaps a label or a name to use in its place."""
    try:
        graph = parse(text.lstrip())
    except (*_READER_ERRORS, ElementTree.ParseError, RecursionError) as error:
        raise GraphError(f"it cannot be read ({error}).") from None
    graph.graph.clear()  # the file's own notes must not pass for a start or a goal
    names = {node: _name(node, data) for node, data in graph.nodes.items()}
    # In GraphML, the ids are the names, unless a program has numbered the nodes.
    ids_are_names = parse is graphml and not all(re.fullmatch(r"n?\d+", node) for node in graph)
    links = Links.of(graph)
    if not ids_are_names:
        links.name_nodes(names)
    links.rename(str)
    return links


def _name(node: Any, data: dict[str, Any]) -> str:
    """0 is a name too. igraph keeps a whole number as 1.0."""
    name = next((data[key] for key in _NAME_KEYS if data.get(key, "") != ""), node)
    return str(to_number(name) if isinstance(name, float) else name).strip()


def graphml(text: str) -> Any:
    root = ElementTree.fromstring(text)
    if len(root.findall("{*}graph")) > 1:
        raise ValueError("it holds several graphs")
    if root.findall(".//{*}edge[@weight]"):  # as Graph Online writes them; networkx would drop them
        raise ValueError("its weights are not in <data>, where GraphML keeps them")
    graph = nx.parse_graphml(text)
    for _, _, attributes in graph.edges(data=True):
        attributes.update(graph.graph["edge_default"] | attributes)
    return graph


def gexf(text: str) -> Any:
    text = re.sub(r"\A<\?xml[^>]*>", "", text)  # it may name the encoding that the file had
    # Gephi has used several namespaces, and networkx knows only some of them.
    text = re.sub(r"http://(www\.)?gexf\.net/1\.\w+", "http://www.gexf.net/1.2draft", text)
    return nx.read_gexf(io.BytesIO(text.encode()))


def gml(text: str) -> Any:
    """networkx refuses letters outside ASCII, and a repeated edge unless the file allows it."""
    text = text.encode("ascii", "xmlcharrefreplace").decode()
    text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1)
    return nx.parse_gml(text, label="id")


def pajek(text: str) -> Any:
    # If the vertices have no names, R's igraph lists none. networkx needs a line for each.
    if unlisted := re.search(r"(?i)\*vertices\s+(\d{1,6})(?=\s+\*)", text):
        lines = "".join(f"\n{n} {n}" for n in range(1, int(unlisted[1]) + 1))
        text = text[: unlisted.end()] + lines + text[unlisted.end() :]
    return nx.parse_pajek([line for line in text.split("\n") if line.strip()])


def read_edge_list(text: str) -> Links:
    """Lines such as `A B {'weight': 3}`. networkx's reader would lose their order."""
    links = Links()
    for line, content in _lines(_NUMPY_NUMBER.sub(r"\1", text)).items():
        attributes = ATTRIBUTES.search(content)
        try:
            if attributes:
                source, target = content[: attributes.start()].split(attributes[0][0])
                links.add(source, target, ast.literal_eval(attributes[0][1:]))
            else:
                links.add(*content.split())
        except (*_READER_ERRORS, SyntaxError):
            raise GraphError(f"{content!r:.60} is not a link. {_NO_SPACES}", line) from None
    return links


def read_adjacency_list(text: str) -> Links:
    lines = list(_lines(text).values())
    if ATTRIBUTES.search(text) or all(line.endswith(" 0") for line in lines):
        return read_labelled(_multiline, _NUMPY_NUMBER.sub(r"\1", "\n".join(lines)))
    separator = None if re.search(r"[ \t]", "".join(lines)) else ","  # networkx can write either
    rows = [line.split(separator) for line in lines]
    links = Links(node for node, *_ in rows)
    for node, *neighbours in rows:
        for neighbour in neighbours:
            links.add(node, neighbour)
    if "\n# GMT " in text:  # networkx wrote it, and gives each node one line
        has_split_tuple = any(node.startswith("(") for node in links.nodes)
        if has_split_tuple or len(links.nodes) != len(rows):
            raise GraphError(f"it does not have one line for each node. {_NO_SPACES}")
    return links


def _multiline(text: str) -> Any:
    return nx.parse_multiline_adjlist(iter(text.split("\n")), create_using=nx.MultiDiGraph)


def _lines(text: str) -> dict[int, str]:
    stripped = enumerate(map(str.strip, text.split("\n")), 1)
    return {number: line for number, line in stripped if line and not line.startswith("#")}
