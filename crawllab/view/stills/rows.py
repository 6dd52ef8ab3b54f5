"""What each row holds at one step: a frontier, a visited set, a path or a variable."""

from collections.abc import Sequence
from typing import NamedTuple

from crawllab.trace.model import GAP, Variable
from crawllab.view.rows import ChipRow, Row
from crawllab.view.scene import RunScene
from crawllab.view.timeline import at


class Item(NamedTuple):
    text: str
    look: str
    priority: str = ""


class Contents(NamedTuple):
    """`size` also counts the items after `front` that the scene does not list."""

    row: Row
    size: int
    front: Sequence[Item]
    back: Sequence[Item] = ()


def contents_at(row: Row, run: RunScene, labels: Sequence[str], step: int) -> Contents:
    if not isinstance(row, ChipRow):
        _, size, texts = at(row.values, step) or Variable("", 0, ())
        items = [Item(text, row.state or "waiting") for text in texts]
        gap = texts.index(GAP) if GAP in texts and size >= len(texts) else len(texts)
        return Contents(row, max(size, gap), items[:gap], items[gap + 1 :])
    [nodes] = [layer.marks for layer in run.picture.layers if layer.name == "nodes"]
    items = []
    for node, _, _, priority, stale in row.chips_at(step):
        look = "stale" if stale is not None and stale <= step else "waiting"
        if row.kind != "frontier" and node < len(nodes):
            look = at(nodes[node].figures, step).look
        items.append(Item(labels[node], look, priority and f" | {priority}"))
    return Contents(row, at(row.sizes, step, len(items)), items)
