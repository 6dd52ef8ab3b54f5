"""Each known mistake: what code with that mistake does, and the graphs on which that shows."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from crawllab.exercises import mistakes as m
from crawllab.exercises import wrong_traversals as wrong
from crawllab.exercises.code_facts import Code
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.properties import FaultKind
from crawllab.exercises.sample_graphs import (
    BRANCHING_TREE,
    CHAIN,
    CYCLES_PAST_START,
    DIAMOND,
    RING,
    RING_WITH_TAIL,
    Graph,
    goal_of,
    is_cyclic,
    is_tree,
    link_count,
    parse_all,
    path_to_goal,
    start_of,
    with_unreachable_goal,
)
from crawllab.exercises.wrong_traversals import NEWEST, OLDEST

Model = Callable[[Graph], Any]
# What a model foretells: the result, the pages whose links are read, either of these two
# (a walk's visits may show in either), or only the `Ending`.
View = Literal["result", "reads", "visits", "ending"]
Ending = Literal["right", "wrong", "goes round"]


class Suspect(NamedTuple):
    """It fits an answer that does just what one of `models` does, on all of `graphs`."""

    mistake: Mistake
    view: View
    models: list[Model]
    graphs: list[Graph]
    is_true_of: Callable[[Code], bool] = lambda code: True
    also_spoils: list[Graph] = []  # where the mistake does harm, if not on `graphs`


_TWICE: set[FaultKind] = {"repeated page", "refetch", "levels"}
_OUT_OF_TURN: set[FaultKind] = {"order", "levels", "parents", "long path"}
# The only kinds of fault that these mistakes can cause. The others can cause many.
FAULTS_CAUSED: dict[Mistake, set[FaultKind]] = {
    m.NO_VISITED: _TWICE | {"endless"},
    m.REVISITS_ANYWAY: _TWICE | {"endless"},
    m.MADE_ANEW: _TWICE | {"endless"},
    m.START_UNMARKED: _TWICE | {"missing page"},
    m.NO_SECOND_LOOK: _TWICE,
    m.CHOSEN_EARLY: _TWICE,
    m.LISTED_BEFORE_LOOK: _TWICE,
    m.RETURN_FOR_CONTINUE: {"missing page", "order"},
    m.STOPS_AT_REPEAT: {"missing page"},
    m.MARKS_ON_PUSH: {"order"},
    m.WRONG_END: _OUT_OF_TURN,
    m.WRONG_SIGN: _OUT_OF_TURN,
    m.RECURSION_GOES_DEEP: _OUT_OF_TURN,
}


def _either_end(walk: Callable[..., Any], **options: Any) -> list[Model]:
    return [partial(walk, end=end, **options) for end in (OLDEST, NEWEST)]


def _recursion(fault: str) -> list[Model]:
    return [partial(wrong.recursion, fault=fault)]


_TREES = [BRANCHING_TREE, *parse_all("A:BC B:DE C:FG", "A:CB B:D C:E", "A:BC B:E C:D")]
_JOINS = [BRANCHING_TREE, DIAMOND, *parse_all("A:BC B:C", "A:BC C:B", "A:BC B:C C:B")]
# In whatever order the links are taken, one of these has a link between the first and the last.
_SIBLINGS = [BRANCHING_TREE, *parse_all("A:BCD B:D D:B", "A:BCD B:C C:B", "A:BCD C:D D:C")]
_REPEATS = [*_JOINS, *parse_all("A:BC B:BD C:CE", "A:B B:AC", "A:B B:CA", "A:BC B:AD C:AE")]
_DETOURS = parse_all("A:BC B:E C:D D:E", "A:BC B:D C:E D:E", "A:BC B:C")
_FOUND_LATER = parse_all("A:BC B:AD C:D")  # a link that is missed only spoils the order
_LONG_JOIN = parse_all("A:BC B:D C:E E:F F:D")
_CYCLES = [CHAIN, *CYCLES_PAST_START]
_VERDICTS = [*_JOINS, RING, *CYCLES_PAST_START, *parse_all("A:B B:B", "A:BC B:A", "A:BC C:A")]

_WIDE: list[Model] = [partial(wrong.marks_on_pop, end=OLDEST)]
_DEEP: list[Model] = [partial(wrong.marks_on_pop, end=NEWEST)]
_NOTHING: list[Model] = [lambda graph: []]
_ONLY_START: list[Model] = [lambda graph: [start_of(graph)]]
_GOES_ROUND: list[Model] = [lambda graph: "goes round" if is_cyclic(graph) else "right"]
_MARKS_ON_PUSH: list[Model] = [partial(wrong.marks_on_push, end=NEWEST)]
_STOPS_AT_REPEAT = [
    *_either_end(wrong.stops_at_a_repeat),
    *_either_end(wrong.leaves_links_at_a_repeat),
    *_recursion("returns at a repeat"),
]


def _stops_at_once(mistake: Mistake, is_true_of: Callable[[Code], bool]) -> Suspect:
    return Suspect(mistake, "reads", _NOTHING + _ONLY_START, _TREES, is_true_of, [RING])


def _goes_round(graphs: list[Graph]) -> list[Suspect]:
    def is_unexplained(code: Code) -> bool:
        return not code.has_no_record() and not code.has_a_record_per_call()

    causes = {
        m.NO_VISITED: Code.has_no_record,
        m.MADE_ANEW: lambda code: code.has_a_record_per_call() and not code.has_no_record(),
        m.REVISITS_ANYWAY: is_unexplained,
    }
    return [
        Suspect(name, "ending", _GOES_ROUND, graphs, test, _JOINS) for name, test in causes.items()
    ]


def _goes_deep(view: View, graphs: list[Graph]) -> list[Suspect]:
    def recurses(code: Code) -> bool:
        return code.recurses_on_links() and code.takes_first_path_found()

    def pops(code: Code) -> bool:
        return code.pops_an_end() and code.takes_first_path_found()

    causes = {m.WRONG_END: pops, m.RECURSION_GOES_DEEP: recurses, m.WRONG_SIGN: Code.uses_a_heap}
    return [Suspect(name, view, _DEEP, graphs, test, _DETOURS) for name, test in causes.items()]


_ANY = [
    Suspect(m.START_NOT_QUEUED, "reads", _NOTHING, _TREES, Code.starts_with_no_frontier, [RING]),
    _stops_at_once(m.LINKS_NOT_QUEUED, Code.never_adds_to_frontier),
    Suspect(m.EARLY_RETURN, "reads", _ONLY_START, _TREES, Code.returns_in_first_turn, [RING]),
    _stops_at_once(
        m.NOTHING_EXPANDS, lambda code: code.marks_before_looking() and code.pops_an_end()
    ),
    _stops_at_once(
        m.MARKED_EARLY, lambda code: code.marks_before_looking() and code.recurses_on_links()
    ),
]
_START_UNMARKED = Suspect(
    m.START_UNMARKED,
    "visits",
    _either_end(wrong.marks_on_push, marks_start=False) + _recursion("start unmarked"),
    [CHAIN, DIAMOND, RING, RING_WITH_TAIL],
)
_ORDER = [
    *_ANY,
    *_goes_round(_CYCLES),
    _START_UNMARKED,
    Suspect(m.START_LEFT_OUT, "result", [lambda graph: list(graph)[1:]], [CHAIN, RING]),
    Suspect(m.RESULT_DROPPED, "result", _ONLY_START, _TREES, Code.drops_a_result),
    Suspect(m.EARLY_RETURN, "visits", [wrong.one_branch], _TREES, Code.returns_in_first_turn),
    Suspect(
        m.NO_SECOND_LOOK,
        "visits",
        [*_either_end(wrong.no_second_look), wrong.marks_a_level_late],
        _JOINS,
        lambda code: not code.recurses_on_links(),
    ),
    Suspect(m.CHOSEN_EARLY, "visits", _recursion("chosen early"), _JOINS, Code.recurses_on_links),
    Suspect(m.MADE_ANEW, "visits", _recursion("copied"), _JOINS, Code.has_a_record_per_call),
    Suspect(
        m.LISTED_BEFORE_LOOK, "result", _either_end(wrong.lists_before_looking), [*_JOINS, RING]
    ),
    Suspect(
        m.RETURN_FOR_CONTINUE,
        "visits",
        _STOPS_AT_REPEAT,
        _REPEATS,
        Code.leaves_a_loop,
        _FOUND_LATER,
    ),
    Suspect(
        m.STOPS_AT_REPEAT,
        "visits",
        _STOPS_AT_REPEAT,
        _REPEATS,
        lambda code: not code.leaves_a_loop(),
    ),
]

BFS = [*_ORDER, *_goes_deep("visits", _TREES)]
DFS = [
    *_ORDER,
    Suspect(m.WRONG_END, "visits", _WIDE, _TREES, Code.pops_an_end),
    Suspect(m.MARKS_ON_PUSH, "visits", _MARKS_ON_PUSH, _SIBLINGS, Code.pops_an_end),
    Suspect(m.MARKED_EARLY, "visits", _MARKS_ON_PUSH, _SIBLINGS, Code.recurses_on_links),
]
LEVELS = [
    *_ANY,
    *_goes_round(_CYCLES),
    *_goes_deep("reads", _TREES),
    _START_UNMARKED._replace(view="reads"),
]
PATH = [
    *_ANY,
    *_goes_round([with_unreachable_goal(graph) for graph in _CYCLES]),
    *_goes_deep("reads", [with_unreachable_goal(graph) for graph in _TREES]),
    Suspect(m.BACKWARDS, "result", [lambda graph: path_to_goal(graph)[::-1]], _TREES),
    Suspect(m.START_LEFT_OUT, "result", [lambda graph: path_to_goal(graph)[1:]], _TREES),
    Suspect(
        m.START_IS_GOAL,
        "ending",
        [lambda graph: "wrong" if start_of(graph) == goal_of(graph) else "right"],
        [*_TREES, *parse_all("A", "A:B")],
    ),
    Suspect(
        m.ORDER_AS_PATH,
        "result",
        [
            *_either_end(wrong.marks_on_push),
            *_either_end(wrong.visits_up_to_goal),
            *_either_end(wrong.visits_up_to_link_to_goal),
        ],
        _TREES,
    ),
    Suspect(
        m.PARENT_OVERWRITTEN,
        "result",
        [partial(wrong.overwrites_parents, spares_visited=spares) for spares in (True, False)],
        [*_TREES, *parse_all("A:BC B:C C:D", "A:BC C:B B:D", "A:BC B:C", "A:CB B:C")],
        Code.sets_entries_in_a_loop,
    ),
    Suspect(m.EARLY_RETURN, "result", [wrong.path_by_one_link], _TREES, Code.returns_in_first_turn),
    Suspect(
        m.RESULT_OVERWRITTEN, "result", [wrong.path_by_one_link], _TREES, Code.overwrites_a_result
    ),
    Suspect(m.RESULT_DROPPED, "result", [lambda graph: None], _TREES, Code.drops_a_result),
]
CYCLE = [
    *_ANY,
    *_goes_round(_CYCLES),
    Suspect(
        m.REVISIT,
        "result",
        [lambda graph: not is_tree(graph)],
        [*_TREES, *_LONG_JOIN, RING_WITH_TAIL],
    ),
    Suspect(m.ONLY_THROUGH_START, "result", [wrong.links_to_start], _VERDICTS),
    Suspect(m.SELF_LOOP, "result", [wrong.ignores_self_links], _VERDICTS),
    Suspect(
        m.EARLY_RETURN, "result", [wrong.follows_first_links], _VERDICTS, Code.returns_in_first_turn
    ),
    Suspect(
        m.RESULT_DROPPED, "result", [wrong.drops_inner_verdicts], _VERDICTS, Code.drops_a_result
    ),
    Suspect(m.FIRST_NODE_ONLY, "result", [is_cyclic], _VERDICTS + parse_all("A B:C C:B")),
    Suspect(
        m.WRONG_COLOUR,
        "result",
        [lambda graph: not is_tree(graph) and not is_cyclic(graph)],  # it tests for black
        [*_TREES, DIAMOND, RING],
        lambda code: code.mentions("colou?r|gr[ae]y|black"),
    ),
    Suspect(
        m.WRONG_COLOUR,
        "result",
        [lambda graph: link_count(graph) > 0],
        [*_TREES, *parse_all("A")],
        lambda code: code.mentions(r"white'?:\s+return True"),
    ),
]
