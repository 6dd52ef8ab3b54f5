"""Name the mistake behind a wrong topological order."""

import random

from crawllab.exercises import mistakes, symptoms
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.properties import (
    Fault,
    FaultKind,
    Property,
    as_list,
    breadth_first,
    depth_first,
)
from crawllab.exercises.sample_graphs import JOINS, Graph, random_graph, start_of, transposed
from crawllab.exercises.traversal_checker import Attempt, TraversalChecker
from crawllab.exercises.trial import missing_return

BFS_ORDER = Mistake(
    "BFS order offered as a topological order",
    "The order goes by distance from the first node. But a near node may have to wait for a far "
    "one. When is a node ready?",
)
PREORDER = Mistake(
    "DFS order offered as a topological order",
    "A node is listed when it is first reached. Is everything that must come before it known then?",
)
EMPTY_ORDER = Mistake("An empty order", "The result is always empty. Which line adds to it?")
LISTED_TWICE = Mistake(
    "A node listed twice", "Is every node marked, also one at which a search begins?"
)
NODE_LEFT_OUT = Mistake("A node left out", "Which nodes does your code begin from, and reach?")
TOO_EARLY = Mistake(
    "A node before one that must come first",
    "Every node is there once. At which moment is a node added, and what is finished by then?",
)
_BESIDE_A_CYCLE: Graph = {"A": [], "B": ["C"], "C": ["B"]}
_BY_KIND: dict[FaultKind, Mistake] = {
    "missed cycle": mistakes.MISSED_CYCLE,
    "false cycle": mistakes.FALSE_CYCLE,
    "unknown page": mistakes.NOT_A_PAGE,
    "repeated page": LISTED_TWICE,
    "missing page": NODE_LEFT_OUT,
}


def diagnose(checker: TraversalChecker, attempt: Attempt, fault: Fault) -> Mistake | None:
    has_order = checker.requirement(attempt.graph, None) is not None
    if attempt.is_endless and checker.code.recurses_on_same_page():
        return mistakes.SAME_PAGE
    if attempt.is_endless:
        return mistakes.NEVER_ENDS if has_order else mistakes.MISSED_CYCLE
    if fault.kind == "crash":
        return symptoms.of_error(attempt.call.error) if attempt.call.error else None
    trees = checker.tree_attempts
    if all(tree.call.value == [] for tree in trees):
        return EMPTY_ORDER
    if fault.kind == "missed cycle" and not attempt.value:
        # False or [] may be its word for "no order". But [] may also be all that it could sort.
        sorts_the_rest = checker.attempt_once(_BESIDE_A_CYCLE).value
        return mistakes.MISSED_CYCLE if sorts_the_rest else mistakes.WRONG_KIND
    if isinstance(attempt.value, bool):
        return _BY_KIND.get(fault.kind)
    if all(tree.value is None for tree in trees):
        if not checker.code.returns_a_value():
            return missing_return(attempt.call)
        return symptoms.evident_cause(checker, attempt, fault) or mistakes.FALSE_CYCLE
    if attempt.value == [] and not any(attempt.graph.values()):
        return NODE_LEFT_OUT
    if fault.kind == "false cycle" and attempt.graph in JOINS:
        is_revisit = all(not checker.attempt_once(graph).value for graph in JOINS)
        return mistakes.REVISIT if is_revisit else mistakes.FALSE_CYCLE
    if fault.kind != "order":
        return _BY_KIND.get(fault.kind, mistakes.WRONG_KIND)
    if not any(checker.requirement(each, _order(checker, each)[::-1]) for each in JOINS):
        return mistakes.BACKWARDS
    if _is_order_of_visits(breadth_first, checker):
        return BFS_ORDER
    return PREORDER if _is_order_of_visits(depth_first, checker) else TOO_EARLY


def _order(checker: TraversalChecker, graph: Graph) -> list[str]:
    return as_list(checker.attempt_once(graph).value) or []


def _is_order_of_visits(search: Property, checker: TraversalChecker) -> bool:
    """A search may follow the links either way, and its order may then be turned round."""
    rng = random.Random(0)
    larger = [random_graph(rng, size=10, extra_links=n, acyclic=True) for n in range(4)]
    # In the order in which they were made, the keys would look like a search themselves.
    graphs = JOINS[:3] + [{start_of(g): []} | dict(sorted(g.items())) for g in larger]
    for given in graphs, list(map(transposed, graphs)):
        for step in (1, -1):
            orders = [_order(checker, graph)[::step] for graph in given]
            if not any(map(search, graphs, orders)) and any(map(checker.fault_on, given)):
                return True
    return False
