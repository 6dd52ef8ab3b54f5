"""What happened in a run: its events, its budget, the record of it all, and its file format.

Read `events`, `model` and `budget` first. `cycles` and `depth_first` work out more from a run's
events. `storage` is the file format, with `codec`, `excerpts`, `migrations` and `consistency`.

This stands apart from `runs` because `view` reads traces, and a `Run` shows itself through `view`.
"""

from crawllab.trace.budget import DEFAULT_BUDGET, Afford, Budget, Halt
from crawllab.trace.events import Event, EventKind
from crawllab.trace.model import Drawing, Ending, FrontierKind, Maze, Score, Stop, Trace, Variable
from crawllab.trace.storage import from_json, moved, to_json

__all__ = [
    "DEFAULT_BUDGET",
    "Afford",
    "Budget",
    "Drawing",
    "Ending",
    "Event",
    "EventKind",
    "FrontierKind",
    "Halt",
    "Maze",
    "Score",
    "Stop",
    "Trace",
    "Variable",
    "from_json",
    "moved",
    "to_json",
]
