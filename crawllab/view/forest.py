"""Trees of the nodes 0, 1, 2, ..., on which the layouts of graphs and of maps are built."""

import numpy as np

from crawllab.view.drawn_graph import Parents
from crawllab.view.plane import Lengths


class Forest:
    def __init__(self, parents: Parents) -> None:
        self.parents = parents
        self.roots = [node for node, parent in parents.items() if parent is None]
        self.links = [(parent, node) for node, parent in parents.items() if parent is not None]
        self.children: list[list[int]] = [[] for _ in parents]
        self.depths = np.zeros(len(parents), int)
        for parent, node in self.links:
            self.depths[node] = self.depths[parent] + 1
            self.children[parent].append(node)
        self.height = int(self.depths.max())

    def preorder(self, roots: list[int]) -> list[int]:
        order = []
        stack = roots[::-1]
        while stack:
            order.append(stack.pop())
            stack.extend(reversed(self.children[order[-1]]))
        return order

    def totals(self, weights: Lengths) -> Lengths:
        """The weight of each node's subtree."""
        totals = weights.copy()
        for parent, node in reversed(self.links):
            totals[parent] += totals[node]
        return totals

    def turns(self, weights: Lengths) -> Lengths:
        """Each subtree gets a sector as wide as it is heavy. These are their middles, up to 1."""
        order = self.preorder(self.roots)
        ends = np.zeros(len(order))
        ends[order] = weights[order].cumsum()
        return (ends - weights + self.totals(weights) / 2) / weights.sum()
