"""Run a student's code under limits, and find the search in what it did.

Read it in the order in which the data flows:

1. `recording` has `watch`. `scripts`, `lending` and `scrapers` are its three ways to start code.
   `styles` is how `lending` makes the call.
2. A `session` runs the code as a `limited_call`. After each line, the `recorder` notes what came
   into each container and what left it (`containers`), and what each graph held
   (`adjacency`).
3. `frontier` finds the containers and recursions that feed themselves. `parallel_queues` joins
   those that move together.
4. `fitting` tries each part of an entry as the node (`readings`), against each graph, grid or
   linked structure in the code's data (`worlds`). `visits` tells a visit from a skipped entry.
   If nothing fits, the calls may be `backtracking` on one shared board.
5. `traces` tells the `search` that was found as a trace, with sentences from `narration`.
"""

from crawllab.watching.lending import record_traversal
from crawllab.watching.limited_call import LimitedCall
from crawllab.watching.recording import watch
from crawllab.watching.session import Recording
from crawllab.watching.stubs import stub_of
from crawllab.watching.student_code import accepts, failing_expression, student_frames
from crawllab.watching.values import error_text

__all__ = [
    "LimitedCall",
    "Recording",
    "accepts",
    "error_text",
    "failing_expression",
    "record_traversal",
    "stub_of",
    "student_frames",
    "watch",
]
