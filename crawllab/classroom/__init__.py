"""For teaching: compare runs, predict the next page, and try things out in the `panel`.

`drawing` has `draw`, and `comparison` has `compare`. `questions` has `quiz`, which uses
`quiz_rules`, `quiz_drawing` and `quiz_paper`. The `panel` turns its `controls` into `choices`, and
those into a run; `live_crawl`, `page_events` and `maze_editor` serve it. `answers` shows the
answers to the lessons' predictions.
"""

from crawllab.classroom.comparison import compare
from crawllab.classroom.questions import quiz

__all__ = ["compare", "quiz"]
