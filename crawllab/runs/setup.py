"""From a user's options to a recorder: which stepper, which frontier, which budget."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from crawllab import steppers
from crawllab.frontiers import Entry, Frontier, Heap, Queue, cheapest, shallowest
from crawllab.guards import Guard, MaxDepth
from crawllab.guards.policy import Policy
from crawllab.runs.frontier_recorder import FrontierRecorder
from crawllab.runs.sources import SavedSource, SiteSource, Source
from crawllab.steppers import Stepper, Visited
from crawllab.trace import DEFAULT_BUDGET, Budget


@dataclass(frozen=True)
class Options:
    """What every traversal takes."""

    visited: Visited | bool = True
    guards: Iterable[Guard] = ()
    max_depth: int | None = None
    max_pages: int | None = None
    sitemap: bool | None = None
    reverse: bool = False
    everywhere: bool = False


def breadth_first_recorder(source: Source, options: Options) -> FrontierRecorder:
    """The textbook's loop, wherever it gives the same order as marking on pop.

    A guard may refuse a page from one parent and allow it from the next, and what a Bloom filter
    loses depends on when pages are marked. Runs with those mark on pop.
    """
    guards = own_guards(source, options)
    if options.visited is True and not guards:
        return recorder(source, Policy(Queue(), guards), options, stepper=steppers.breadth_first)
    return recorder(source, Policy(level_order(source, options), guards), options, "Breadth-first")


def level_order(source: Source, options: Options) -> Frontier[Entry]:
    """A queue, unless a depth limit on a site needs the exact order of clicks."""
    if options.max_depth is None or source.drawing:
        return Queue()
    # A redirect is no click, but would go to the back of a queue and make its page seem deeper.
    return Heap(shallowest)


def recorder(
    source: Source,
    policy: Policy,
    options: Options,
    method: str | None = None,
    stepper: Callable[..., Stepper] | None = None,
) -> FrontierRecorder:
    """A recorder of the loop that marks on pop, unless another stepper is given."""
    _check_frontier(policy.order)
    if stepper is None:
        stepper = steppers.guarded if may_refuse(source, policy) else steppers.traverse
    if isinstance(policy.order, Heap) and getattr(policy.order, "key", None) is cheapest:
        source.require_weights()
    sitemap = options.sitemap
    if sitemap is None:  # a replay visits the orphans that its run found
        sitemap = isinstance(source, SavedSource)
    return FrontierRecorder(
        stepper,
        source,
        budget(source, options),
        policy,
        _visited_set(options.visited),
        sitemap=sitemap,
        everywhere=options.everywhere,
        reverse=options.reverse,
        method=method,
    )


def may_refuse(source: Source, policy: Policy) -> bool:
    return bool(policy.guards) or isinstance(source, SiteSource | SavedSource)


def own_guards(source: Source, options: Options) -> list[Guard]:
    """Guards learn, so each run gets its own copies."""
    guards = [each() if isinstance(each, type) else copy.deepcopy(each) for each in options.guards]
    if isinstance(source, SavedSource) and not source.has_text:
        for guard in guards:
            if getattr(guard, "reads_text", False):
                raise ValueError(
                    f"{type(guard).__name__} reads the text of pages, and a saved run has none. "
                    "Use it on the site itself."
                )
    if options.max_depth is not None:
        guards.insert(0, MaxDepth(options.max_depth))
    return guards


def _visited_set(visited: Visited | bool) -> Visited | None:
    if isinstance(visited, bool):
        return set() if visited else None
    if not hasattr(visited, "add"):
        raise TypeError("visited is True, False, or anything with `add` and `in`, such as a set.")
    return visited


def budget(source: Source, options: Options) -> Budget:
    if options.max_pages is not None:
        return Budget(options.max_pages)
    if options.visited is True:
        return Budget(source.default_budget)
    if options.visited is False or source.size is None:
        return Budget(DEFAULT_BUDGET)
    return Budget(source.size + DEFAULT_BUDGET)  # out of reach, unless the user's set forgets


def _check_frontier(frontier: Frontier[Entry]) -> None:
    if isinstance(frontier, type):
        raise TypeError(f"Make a frontier by calling its class: frontier={frontier.__name__}().")
    missing = [name for name in ("push", "pop", "__len__") if not hasattr(frontier, name)]
    if missing:
        raise TypeError(f"{frontier!r} is no frontier: it lacks {' and '.join(missing)}.")
    if len(frontier) > 0:
        raise ValueError("The frontier must be empty when a run starts.")
