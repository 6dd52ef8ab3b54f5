"""Work out from a recording what was searched, and give the most telling search first."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from crawllab.pages import Node
from crawllab.watching.backtracking import tree_of_choices
from crawllab.watching.fitting import Evidence, Fit, Fitter, Parents
from crawllab.watching.frontier import Frontier, Waiting, find_frontiers
from crawllab.watching.frozen import PLAIN, Record
from crawllab.watching.parallel_queues import join_parallel
from crawllab.watching.readings import Reading, Readings, read
from crawllab.watching.recorder import NEVER, Recorder
from crawllab.watching.visits import visits_among
from crawllab.watching.worlds import World


@dataclass
class Search:
    frontier: Frontier
    world: World
    reading: Reading
    nodes: dict[Waiting, Node]  # of the entries that are nodes, and not None or off the grid
    parents: Parents  # of all its entries, in the order of joining
    visits: list[Waiting]
    lowerings: Mapping[Node, list[int]]  # the steps at which each node's cost fell

    @cached_property
    def is_history(self) -> bool:
        """Is each entry the whole path to its node?"""
        return Readings(list(self.parents)).is_history(())

    @cached_property
    def branches(self) -> bool:
        """A tree's `insert` is a recursion too, but it only ever goes one way."""
        children = Counter(filter(None, self.parents.values()))
        return max(children.values(), default=0) > 1

    def restarts(self) -> dict[int, Waiting]:
        """By step, the starts of new searches. One goes over nodes that were visited before, or
        follows a search that left entries waiting."""
        left_waiting = [e.joined for e in self.parents if e.parent and e.chosen == e.left == NEVER]
        found = {}
        latest = 0  # the step of the latest restart
        start_of: dict[Waiting | None, Waiting] = {}
        visited_at: dict[Node, int] = {}
        for visit in self.visits:
            start = start_of[visit] = start_of.get(self.parents[visit], visit)
            begin = start.joined if start.container else start.chosen
            is_again = latest <= visited_at.get(self.nodes[visit], -1) < begin
            gave_up = bisect_left(left_waiting, latest) < bisect_left(left_waiting, begin)
            if gave_up or (is_again and visit is not start):
                found[begin] = start
                latest = begin
            visited_at[self.nodes[visit]] = visit.chosen
        return found


def find_searches(recorder: Recorder, given: World | None = None, name: str = "") -> list[Search]:
    """With a `given` graph or a frontier's `name`, only those of that."""
    evidence = Evidence(recorder, given)
    frontiers = list(join_parallel(recorder, find_frontiers(recorder, name)))
    searches = []
    for frontier in frontiers:
        if fit := Fitter(evidence, frontier).best():
            search = _search(evidence, frontier, fit)
            search.visits = visits_among(
                recorder, search.nodes, fit.parents, fit.world, frontier.manner, search.lowerings
            )
            is_search = _moves_on(search) and (fit.world.drawing or _has_a_choice(search, recorder))
            if search.visits and (name or given or is_search):
                searches.append(search)
    if not searches and not given:
        for frontier in frontiers:
            if fit := tree_of_choices(recorder, frontier):
                searches.append(_search(evidence, frontier, fit))
    searches = [each for each in searches if not _is_told_by_another(each, searches)]
    searches.sort(key=_interest, reverse=True)
    for other in searches[1:]:
        if _are_two_ends(searches[0], other):
            searches.remove(other)
            searches[0] = _joined(searches[0], other)
    return searches


def _search(evidence: Evidence, frontier: Frontier, fit: Fit) -> Search:
    """At first, each entry that has a turn counts as a visit."""
    named = {entry: fit.world.nodes.get(value) for entry, value in fit.values.items()}
    nodes = {entry: node for entry, node in named.items() if node is not None}
    lowerings = {node: evidence.lowerings[fit.values[entry]] for entry, node in nodes.items()}
    return Search(frontier, fit.world, fit.reading, nodes, fit.parents, frontier.taken, lowerings)


def _moves_on(search: Search) -> bool:
    """If a visit is to its parent's own node, we have most likely taken the wrong part.

    But a start that the code forgets to mark may well push itself.
    """
    nodes, drawing = search.nodes, search.world.drawing
    for entry in search.visits:
        node, parent = nodes[entry], entry.parent
        is_linked = drawing is not None and node in drawing.links[node]
        is_start = parent and parent.container and not parent.parent and search.branches
        is_url = isinstance(node, str) and "://" in node  # a page may well link to itself
        if parent in nodes and nodes[parent] == node and not (is_linked or is_start or is_url):
            return False
    if len(search.frontier.taken) == 1:  # as when a return stands inside the loop
        starts = [entry for entry in search.frontier.entries if not entry.parent]
        # If others have left too, we have missed their turns.
        left = [entry for entry in search.frontier.entries if entry.left != NEVER]
        return search.frontier.manner != "read" and len(starts) == 1 and len(left) <= 1
    is_one_cell = len(search.visits) == 1 and bool(search.world.cells)  # with walls all round
    return is_one_cell or len({nodes[entry] for entry in search.visits}) > 1


def _has_a_choice(search: Search, recorder: Recorder) -> bool:
    """With no graph to show for it, a container must feed itself. A recursion must branch, or
    call itself from a loop."""
    children = [entry for entry in search.parents if entry.parent]
    if search.frontier.manner != "called" or search.branches:
        return bool(children)
    return any(recorder.steps[entry.joined].span.place[1] for entry in children)


def _interest(search: Search) -> tuple[bool, bool, bool, int, bool, int]:
    distinct = len({search.nodes[entry] for entry in search.visits})
    is_drawn, is_taken = search.world.drawing is not None, search.frontier.manner != "read"
    is_set_up = _builds_its_tree(search)
    return search.branches, is_drawn, not is_set_up, distinct, is_taken, -search.visits[0].chosen


def _builds_its_tree(search: Search) -> bool:
    """As when `[4, 1, 6]` is made into a tree: a node has no links yet when its turn comes."""
    if search.world.container or not search.world.drawing:
        return False
    nodes = (read(entry.value, search.reading) for entry in search.visits)
    return all(
        isinstance(node, Record) and all(type(part) in PLAIN for part in node.fields.values())
        for node in nodes
    )


def _is_told_by_another(search: Search, searches: list[Search]) -> bool:
    """A set that marks each visit tells the same as the queue beside it, but less."""
    first = search.visits[0].chosen
    others = [each for each in searches if each.frontier.manner != "marked"]
    return search.frontier.manner == "marked" and any(
        entry.turn and entry.turn.begin <= first < entry.turn.end
        for other in others
        for entry in other.frontier.entries
    )


def _are_two_ends(one: Search, other: Search) -> bool:
    """Does one loop pop from two frontiers, to search one graph from both ends?"""
    turns = one.visits[0].turn, other.visits[0].turn
    are_objects = one.world.drawing and not one.world.container
    return (
        one.frontier.manner == other.frontier.manner == "taken"
        and (not are_objects or other.world.nodes.keys() <= one.world.nodes.keys())
        and type(one.frontier.containers[0]) is type(other.frontier.containers[0])
        and len({turn and turn.place for turn in turns}) == 1
        and set(one.frontier.containers).isdisjoint(other.frontier.containers)
        and (one.world.container, one.reading) == (other.world.container, other.reading)
    )


def _joined(one: Search, other: Search) -> Search:
    parents = sorted((one.parents | other.parents).items(), key=lambda pair: pair[0].ticket)
    visits = sorted(one.visits + other.visits, key=lambda entry: entry.chosen)
    return replace(one, nodes=one.nodes | other.nodes, parents=dict(parents), visits=visits)
