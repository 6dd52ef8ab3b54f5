"""The one-line entry points. Each puts its parts into a stepper, and records it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from crawllab import steppers
from crawllab.frontiers import Entry, Frontier, Heap, Stack, cheapest, most_promising
from crawllab.guards import PATIENCE, Guard
from crawllab.guards.adaptive.order import RoundRobin
from crawllab.guards.policy import Policy
from crawllab.pages import Node
from crawllab.runs import setup
from crawllab.runs.cycle_recorder import CycleRecorder
from crawllab.runs.estimates import Estimate, estimates_to_keep, node_estimate
from crawllab.runs.opening import open_source
from crawllab.runs.recorder import record
from crawllab.runs.recursion_recorder import RecursionRecorder
from crawllab.runs.run import Run
from crawllab.runs.setup import Options
from crawllab.runs.sources import Source
from crawllab.runs.stepping import Step, each_step
from crawllab.steppers import Stepper, Visited
from crawllab.trace import Budget

Goal = Node | Callable[[Any], object] | None


def bfs(
    where: Any,
    start: Node | None = None,
    goal: Goal = None,
    *,
    starts: Iterable[Node] | None = None,
    visited: Visited | bool = True,
    guards: Iterable[Guard] = (),
    max_depth: int | None = None,
    max_pages: int | None = None,
    sitemap: bool | None = None,
    reverse: bool = False,
    everywhere: bool = False,
) -> Run:
    """Breadth-first search: the loop with a queue. `traverse` explains the options.

    >>> "".join(bfs("tree").order)
    'ABCDEFGH'
    """
    source = open_source(where, start, goal, starts)
    if everywhere:
        _cover_whole_graph(source, goal)
    options = Options(visited, guards, max_depth, max_pages, sitemap, reverse, everywhere)
    return Run(record(setup.breadth_first_recorder(source, options)))


def dfs(
    where: Any,
    start: Node | None = None,
    goal: Goal = None,
    *,
    starts: Iterable[Node] | None = None,
    visited: Visited | bool = True,
    guards: Iterable[Guard] = (),
    max_depth: int | None = None,
    max_pages: int | None = None,
    sitemap: bool | None = None,
    everywhere: bool = False,
    recursive: bool = False,
) -> Run:
    """Depth-first search: the loop with a stack. `traverse` explains the options.

    Each page's links are pushed in reverse, so that the first one ends on top.
    With `recursive`, the function calls itself, and the picture shows its call stack.

    >>> "".join(dfs("tree").order)
    'ABEFCDGH'
    """
    source = open_source(where, start, goal, starts)
    if everywhere:
        _cover_whole_graph(source, goal)
    options = Options(visited, guards, max_depth, max_pages, sitemap, True, everywhere)
    if recursive:
        if source.has_goal or guards or sitemap or visited is not True or max_depth is not None:
            raise ValueError(
                "The recursion has no line for a goal, a guard or a limit on depth. It takes only "
                "starts, everywhere and max_pages. For the other options, leave out recursive=True."
                " To pass over a maze's own goal, add everywhere=True."
            )
        return Run(record(RecursionRecorder(source, setup.budget(source, options), everywhere)))
    policy = Policy(Stack(), setup.own_guards(source, options))
    return Run(record(setup.recorder(source, policy, options)))


def _cover_whole_graph(source: Source, goal: Goal) -> None:
    if source.size is None:
        raise ValueError(
            "everywhere=True needs a list of all nodes, and a function or a site has none. "
            "On a site, try sitemap=True."
        )
    if goal is None:
        source.goal = None  # not even a maze's own


def traverse(
    where: Any,
    start: Node | None = None,
    frontier: Frontier[Entry] | None = None,
    *,
    goal: Goal = None,
    starts: Iterable[Node] | None = None,
    visited: Visited | bool = True,
    guards: Iterable[Guard] = (),
    max_depth: int | None = None,
    max_pages: int | None = None,
    sitemap: bool | None = None,
    reverse: bool = False,
) -> Run:
    """Run the loop that marks on pop, with a queue unless you give it another frontier.

    goal: the node to stop at, or a test of a node. The run's `path` then leads to it.
    starts: several nodes that all wait in the frontier at first.
    everywhere: in `bfs` and `dfs`, start again at each node that is still unvisited.
    visited: False for no visited set, or a set of your own.
    guards: rules that may refuse a page.
    max_depth: the most clicks from the start.
    max_pages: the most requests. It is 100 on a site or a function, and with no visited set.
    sitemap: also visit the pages that only the sitemap lists.
    reverse: push each page's links from last to first.

    >>> "".join(traverse("tree", frontier=Stack()).order)
    'ADGHCBFE'
    """
    source = open_source(where, start, goal, starts)
    options = Options(visited, guards, max_depth, max_pages, sitemap, reverse)
    method = None
    if frontier is None:
        frontier, method = setup.level_order(source, options), "Breadth-first"
    policy = Policy(frontier, setup.own_guards(source, options))
    return Run(record(setup.recorder(source, policy, options, method)))


def dijkstra(where: Any, start: Node | None = None, goal: Goal = None, **options: Any) -> Run:
    """Dijkstra's algorithm: the loop with a heap, cheapest first. It takes `traverse`'s options.

    >>> dijkstra(lambda n: {n + 1: 1, 2 * n: 5}, 2, goal=4).path
    [2, 3, 4]
    """
    source = open_source(where, start, goal, options.pop("starts", None))
    return _by_cost("Dijkstra", steppers.dijkstra, source, Heap(cheapest), options)


def astar(
    where: Any,
    start: Node | None = None,
    goal: Goal = None,
    estimate: Estimate | None = None,
    **options: Any,
) -> Run:
    """A*: Dijkstra's algorithm, with a guess at the cost that remains added to each priority.

    estimate: a function of a node, a function of a node and the goal, or a dict. A maze has one.

    >>> astar(lambda n: [n - 1, n + 1], 0, 3, estimate=lambda n: abs(3 - n)).order
    [0, 1, 2, 3]
    """
    source = open_source(where, start, goal, options.pop("starts", None))
    if not source.has_goal:
        raise ValueError("A* needs a goal. To reach every node, use cl.dijkstra.")
    remaining = node_estimate(estimate, source.goal, source.drawing)
    trace = _by_cost("A*", steppers.a_star, source, Heap(most_promising(remaining)), options).trace
    return Run(replace(trace, estimates=estimates_to_keep(remaining, trace)))


def _by_cost(
    method: str,
    stepper: Callable[..., Stepper],
    source: Source,
    heap: Heap[Entry],
    given: dict[str, Any],
) -> Run:
    source.require_weights()
    options = Options(**given)
    if options.everywhere:  # costs from different starts cannot be compared
        raise ValueError("Only cl.bfs and cl.dfs take everywhere=True. Try starts=[...].")
    policy = Policy(heap, setup.own_guards(source, options))
    # The textbook's loop has no line for a guard, and needs a visited set that forgets nothing.
    is_plain = options.visited is True and not setup.may_refuse(source, policy)
    return Run(
        record(setup.recorder(source, policy, options, method, stepper if is_plain else None))
    )


def steps(
    where: Any,
    start: Node | None = None,
    frontier: Frontier[Entry] | None = None,
    *,
    goal: Goal = None,
    starts: Iterable[Node] | None = None,
    visited: Visited | bool = True,
    guards: Iterable[Guard] = (),
    max_depth: int | None = None,
    max_pages: int | None = None,
    sitemap: bool | None = None,
    reverse: bool = False,
) -> Iterator[Step]:
    """The steps of `bfs`, or of `traverse` if you give a frontier, one for each call of `next`.

    >>> stepper = steps("tree", frontier=Stack())
    >>> next(stepper)
    The start, A, goes into the stack.
    >>> next(stepper)
    A comes off the top of the stack.
    """
    source = open_source(where, start, goal, starts)
    options = Options(visited, guards, max_depth, max_pages, sitemap, reverse)
    if frontier is None:
        return each_step(setup.breadth_first_recorder(source, options))
    policy = Policy(frontier, setup.own_guards(source, options))
    return each_step(setup.recorder(source, policy, options))


def find_cycles(where: Any, start: Node | None = None, *, max_pages: int | None = None) -> Run:
    """Three-colour depth-first search: a cycle for each link back to the current path.

    With no `start`, it searches the whole of a graph.

    >>> find_cycles("A -> B; C -> D; D -> C").cycles
    [['C', 'D']]
    """
    source = open_source(where, start)
    budget = Budget(source.default_budget if max_pages is None else max_pages)
    more_starts = source.known_nodes() if start is None else ()
    return Run(record(CycleRecorder(source, budget, more_starts)))


def crawl(
    where: Any,
    max_pages: int | None = None,
    *,
    start: Node | None = None,
    goal: Goal = None,
    frontier: Frontier[Entry] | None = None,
    guards: Iterable[Guard] | None = None,
    patience: int | None = None,
    visited: Visited | bool = True,
    max_depth: int | None = None,
    sitemap: bool | None = None,
    reverse: bool = False,
) -> Run:
    """Crawl a site and stay out of its traps, in at most `max_pages` requests (100).

    This is `traverse` with a guard that learns from the site, and with kinds of link taking turns.
    The guard parks a chain after `patience` pages (15) with nothing new, and its other limits grow
    with that number. Your own `guards` take its place, unless you give `patience` too.

    To go on into what was parked, crawl the same site object again with more `patience`.
    """
    from crawllab.guards.adaptive.policy import AdaptivePolicy  # slow to import

    source = open_source(where, start, goal)
    options = Options(visited, guards or (), max_depth, max_pages, sitemap, reverse)
    if guards is None and patience is None:
        patience = PATIENCE
    own_guards = setup.own_guards(source, options)
    by_level = max_depth is not None
    if patience is None:
        policy = Policy(RoundRobin(by_level) if frontier is None else frontier, own_guards)
    else:
        policy = AdaptivePolicy(frontier, own_guards, patience, by_level)
    return Run(record(setup.recorder(source, policy, options, "Crawling")))
