"""The `crawllab` command: arguments in, one library call, messages out.

The commands are in `course`, `runs` and `teaching`. `messages` turns a user's mistake into a
sentence, and `signals` gives a stopped crawl the time to save itself.
"""

import io
import sys

import typer

from crawllab.cli import course, runs, teaching

app = typer.Typer(
    help="A web crawler is a graph traversal. Watch one, step by step.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _print_any_name() -> None:
    # A pipe on Windows may have an encoding that lacks some letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


app.command(context_settings={"allow_extra_args": True})(course.lab)
app.command()(runs.show)
app.command()(runs.watch)
app.command()(runs.crawl)
app.command()(runs.serve)
app.command()(teaching.assign)
app.command()(teaching.grade)
app.command()(teaching.publish)
