"""Whatever changes is a timeline, so any step can be shown without those before it.

Step n is the moment after event n. One more step, the last, says how the run ended.
"""

from typing import Any

Timeline = dict[int, Any]  # each value holds from its step on


def at(timeline: Timeline, step: int, default: Any = None) -> Any:
    """A timeline's value at a step, or `default` before its first change."""
    latest = max((changed for changed in timeline if changed <= step), default=-1)
    return timeline.get(latest, default)
