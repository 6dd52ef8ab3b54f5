"""Read a user's graph file. Names stay as typed, and links stay in order."""

from __future__ import annotations

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from crawllab.graphs import networkx_files as nx_files
from crawllab.graphs.csv_files import read_csv
from crawllab.graphs.decoding import read_text
from crawllab.graphs.links import Links
from crawllab.graphs.mazes import looks_like_maze
from crawllab.graphs.names import GraphError
from crawllab.graphs.text import is_typed_file, read_arrows
from crawllab.graphs.values import read_value

HEAD = 5000  # characters that show a file's format
_LABELLED = {
    r"<gexf\b": nx_files.gexf,
    r"<graphml\b": nx_files.graphml,
    r"^\s*graph\s*\[": nx_files.gml,
    r"(?i:^\*vertices\b)": nx_files.pajek,
}
# Matrix Market, DIMACS, UCINET, LEDA and these endings would pass for a list of links.
_OTHER_FORMATS = r"^(?:%%?MatrixMarket|p [a-z]+ +\d+ +\d+ *$|(?i:dl\s+n *=)|LEDA\.GRAPH)"
# igraph's LGL gives a node as "# B", which would pass for a comment. B is a neighbour before that.
_LGL = r"\A# \S+\n(?s:.*)^(\S+)(?: [\d.]+)?\n(?s:.*)^# \1$"
_OTHER_ENDINGS = {".mtx", ".tgf", ".metis", ".yaml", ".yml", ".dot", ".gv", ".g6", ".s6", ".py"}


def read_file(path: Path) -> Links:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    text = read_text(path)
    if looks_like_maze(text):
        raise ValueError(f"{path} seems to be a maze. Read it with cl.maze({str(path)!r}).")
    links = _read(text, ending)
    if not links.nodes:
        raise GraphError("it holds no nodes.")
    links.about["name"] = path.name
    return links


def _read(text: str, ending: str) -> Links:
    head = text[:HEAD]
    if ending == ".json" or re.match(r'\s*(?:\{\s*"|\[\s*[\[{])', head):
        return _json(text)
    if ending in _OTHER_ENDINGS or re.search(f"{_OTHER_FORMATS}|{_LGL}", head, re.MULTILINE):
        raise GraphError("crawllab does not read this format. Convert it, as with networkx.")
    for sign, parse in _LABELLED.items():
        if re.search(sign, head, re.MULTILINE):
            return nx_files.read_labelled(parse, text)
    if ending.endswith("adjlist") or "\n# GMT " in head:
        return nx_files.read_adjacency_list(text)
    has_only_spaces = ending in (".edgelist", ".ncol") and not re.search("[,;%]|(?i:target)", head)
    if has_only_spaces or nx_files.ATTRIBUTES.search(head):
        return nx_files.read_edge_list(text)
    if is_typed_file(text) and ending not in (".csv", ".tsv"):
        return read_arrows(text)
    return read_csv(text)


def _json(text: str) -> Links:
    try:
        data = json.loads(text, parse_float=Decimal, object_pairs_hook=_merged)  # 1.50 stays so
    except json.JSONDecodeError as error:
        raise GraphError(f"{error.msg}.", error.lineno) from None
    except RecursionError:
        raise GraphError("it is nested too deeply to be a graph.") from None
    if isinstance(data, dict) and data.get("format") == "crawllab-run":
        raise ValueError("That file is a saved run: open it with cl.load.")
    links = read_value(data)
    links.rename(_as_text)
    return links


def _merged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A page that is listed twice keeps both its lists; plain JSON would drop the first."""
    result: dict[str, Any] = {}
    for key, value in pairs:
        if isinstance(value, list) and isinstance(result.get(key), list):
            result[key] += value
        else:
            result[key] = value
    return result


def _as_text(node: Any) -> Any:
    return tuple(map(_as_text, node)) if isinstance(node, tuple) else str(node)
