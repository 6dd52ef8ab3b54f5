"""A whole run in words: its title, and how it ended."""

from crawllab.trace import Trace
from crawllab.view.labels import amount, isolated, label, printable
from crawllab.view.words import say

MAX_LISTED = 12  # nodes
MAX_NAME_LENGTH = 30


def title(trace: Trace) -> str:
    if not trace.source:
        return printable(trace.method.rstrip(","))
    return printable(f"{trace.method} on {trace.source}")


def ending(trace: Trace) -> str:
    """How the run ended."""
    visits = len(trace.order)
    if trace.stop == "running":
        return f"Still crawling: {count(visits, 'visit')} so far."
    verb = "Finished" if trace.stop == "finished" else "Stopped"
    is_untold = trace.kind == "watched" and not visits
    parts = [f"{verb}." if is_untold else f"{verb} after {count(visits, 'visit')}."]
    if trace.goal is not None and (trace.reached or not is_untold):
        parts.append(goal_outcome(trace))
    failed = sum(bool(page.problem) for page in trace.pages.values())
    if failed and trace.kind in ("log", "watched"):  # the message of any other run counts them
        parts.append(f"{count(failed, 'page')} failed.")
    if trace.requests > visits > 0:
        parts.append(f"It asked again for {count(trace.requests - visits, 'page')}.")
    if trace.kind == "cycles" and not trace.is_recursive:
        parts.append(_cycles_found(trace))
    claimed = {event.entry.node for event in trace.events if event.kind in ("seen", "skip")}
    marked = {event.entry.node for event in trace.events if event.kind == "mark"}
    if lost := claimed - marked - trace.pages.keys():
        parts.append(f"The visited set wrongly claimed {count(len(lost), 'page')}.")
    parts += [printable(trace.message), str(trace.score or "")]
    return " ".join(filter(None, parts))


def goal_outcome(trace: Trace) -> str:
    """Whether a run reached its goal, and how far away that was."""
    goal = isolated(label(trace.goal, MAX_NAME_LENGTH))
    arrival = trace.goal_entry
    if arrival is None:
        has_tried_all = trace.stop == "finished" and not trace.refused
        verb = "found no path to" if has_tried_all else "did not reach"
        if trace.kind == "watched":  # it may have seen the goal among a node's links
            verb = "did not visit"
        return f"It {verb} the goal ({goal})."
    if trace.path is None:
        return f"It reached the goal ({goal}), but not by a path from the start."
    cost = f" that costs {arrival.cost:,.10g}" if trace.is_weighted else ""
    path = f"a path of {count(arrival.depth, say('link'))}{cost}"
    return f"It reached the goal ({goal}) by {path}."


def result(trace: Trace) -> str:
    """What a run with a goal spent and got, in few words, to set beside another run's."""
    if trace.goal is None:
        return ""
    visits = count(len(trace.order), "visit")
    arrival = trace.goal_entry
    if arrival is None or trace.path is None:
        return visits if trace.kind == "watched" else f"{visits}, no path"
    if trace.is_weighted:
        return f"{visits}, cost {amount(arrival.cost)}"
    return f"{visits}, {count(arrival.depth, say('link'))}"


def _cycles_found(trace: Trace) -> str:
    cycles = sum(event.kind == "back" for event in trace.events)
    if cycles:
        return f"Found {count(cycles, 'cycle')}, counting one for each back edge."
    if trace.drawing and trace.stop == "finished" and len(trace.pages) == len(trace.drawing.links):
        return "Found no cycle."
    return "No cycle lies among the visited pages, but others were not searched."


def summary(trace: Trace) -> str:
    """A run in a few lines of text."""
    order = trace.order
    names = [label(node, MAX_NAME_LENGTH) for node in order[:MAX_LISTED]]
    if len(order) > len(names):
        names.append("…")
    separator = "; " if any("," in name for name in names) else ", "
    nothing = "no visits shown" if trace.kind == "watched" else "nothing visited"
    return f"{title(trace)}: {separator.join(names) or nothing}\n{ending(trace)}"


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
