"""`crawllab show`, `watch`, `crawl` and `serve`: each ends in a run."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import crawllab.runs as cl
from crawllab.cli.messages import plain_errors
from crawllab.cli.signals import StopSignals
from crawllab.frontiers import Entry, Frontier, Heap, Queue, Stack, most_linked
from crawllab.graphs import graph
from crawllab.guards import PATIENCE
from crawllab.pages import Node
from crawllab.practice import SITES, PracticeSite
from crawllab.view import TooBig, label, printable

_EXIT_CODES = {"error": 1, "interrupted": 130}  # by `run.stop`; shells use 130 for Ctrl+C
_FORMAT_NAME = b'"crawllab-run"'  # a saved run has this in its first bytes
_FIRST_BYTES = 200


class FrontierKind(StrEnum):
    QUEUE = "queue"
    STACK = "stack"
    HEAP = "heap"


_SITE_HELP = f"A graph's file, or one of: {', '.join(SITES)}"
_OUT = typer.Option(help=f"A file ending in {' '.join(cl.Run.endings)}")
_CODE = typer.Option(help="Include the code, or leave it out.")
_PATIENCE = typer.Option(help=f"Pages with nothing new before a link is parked ({PATIENCE}).")
_ACTIONS = typer.Option("--follow-actions", help="Also follow links such as Delete and Log out.")
_NOFOLLOW = typer.Option("--follow-nofollow", help="Also follow links marked nofollow.")
_FRONTIER = typer.Option(case_sensitive=False, help="The heap takes the most linked page first.")


def show(
    source: Annotated[str, typer.Argument(metavar="GRAPH", help="A fixture, file or saved run.")],
    out: Annotated[Path, _OUT],
    frontier: Annotated[FrontierKind | None, _FRONTIER] = None,
    start: Annotated[str | None, typer.Option(help="By default, the first node.")] = None,
    goal: Annotated[str | None, typer.Option(help="Stop here, and show the path.")] = None,
    weight: Annotated[str | None, typer.Option(help="The column that holds weights.")] = None,
    step: Annotated[int | None, typer.Option(help="The step that a still shows.")] = None,
    code: Annotated[bool, _CODE] = True,
) -> None:
    """Traverse a graph, with a queue unless you say, and save the run."""
    with plain_errors():
        _check_out(out, source)
        if _is_saved_run(Path(source)):
            run = cl.load(source)
            if frontier or start or goal:
                nodes = run.trace.drawing.links if run.trace.drawing else run.graph
                run = _traverse(run, nodes, frontier, start, goal)
        else:
            where = graph(source, weight=weight)
            run = _traverse(where, where, frontier, start, goal)
        run.save(out, step, code=code)
    typer.echo(f"{run!r}\nSaved {out}")


def watch(
    script: Annotated[Path, typer.Argument(metavar="SCRIPT", help="A Python file that searches.")],
    out: Annotated[Path, _OUT],
    arguments: Annotated[list[str] | None, typer.Argument(help="For the script.")] = None,
    frontier: Annotated[str, typer.Option(help="The variable that holds the frontier.")] = "",
    max_pages: Annotated[int | None, typer.Option(help="The most visits to show.")] = None,
    code: Annotated[bool, _CODE] = True,
) -> None:
    """Run a script as it is, and save its search as a run."""
    from crawllab.watching.scripts import watch_file

    with plain_errors():
        _check_out(out, str(script))
        try:
            run = watch_file(script, max_pages, frontier, arguments or ())
        except SyntaxError as error:
            raise ValueError(f"{script} is not valid Python: {error}.") from None
        _save_and_report(run, out, while_drawing=nullcontext(), code=code)
    raise typer.Exit(_EXIT_CODES.get(run.stop, 0))


def crawl(
    url: Annotated[str, typer.Argument(help="An address, or a saved run to carry on from.")],
    out: Annotated[Path, _OUT],
    max_pages: Annotated[int, typer.Option(help="The most requests to make.")] = 100,
    delay: Annotated[float, typer.Option(help="Seconds between requests.")] = 1.0,
    frontier: Annotated[FrontierKind | None, _FRONTIER] = None,
    sitemap: Annotated[bool, typer.Option("--sitemap", help="Also find orphan pages.")] = False,
    under: Annotated[str | None, typer.Option(help="Stay under this path.")] = None,
    max_depth: Annotated[int | None, typer.Option(help="The most clicks from the start.")] = None,
    patience: Annotated[int | None, _PATIENCE] = None,
    follow_actions: Annotated[bool, _ACTIONS] = False,
    follow_nofollow: Annotated[bool, _NOFOLLOW] = False,
    code: Annotated[bool, _CODE] = True,
) -> None:
    """Crawl a live site politely, and save the run. Ctrl+C saves what there is so far."""
    signals = StopSignals()
    with plain_errors(), signals.handled():
        _check_out(out, url)
        where = cl.load(url) if _is_saved_run(Path(url)) else url
        # What makes a crawl less careful, such as --follow-actions, must be asked for each time.
        given = {"under": under, "frontier": frontier, "depth": max_depth, "patience": patience}
        options = dict(where.trace.options) if isinstance(where, cl.Run) else {}
        options |= {name: str(value) for name, value in given.items() if value is not None}
        options |= {"sitemap": "yes"} if sitemap else {}
        site = cl.live(
            where,
            delay=delay,
            under=options.get("under"),
            follow_actions=follow_actions,
            follow_nofollow=follow_nofollow,
        )
        with signals.allowed():
            run = cl.crawl(
                site,
                max_pages,
                frontier=_new_frontier(options.get("frontier")),
                sitemap="sitemap" in options,
                max_depth=int(options["depth"]) if "depth" in options else None,
                patience=int(options.get("patience", PATIENCE)),
            )
        run = cl.Run(replace(run.trace, options=options))
        if run.stop == "error" and not run.kept and out.exists():
            raise ValueError(f"{run.message} {out} is left as it was.")
        _save_and_report(run, out, while_drawing=signals.allowed(), code=code)
    raise typer.Exit(_EXIT_CODES.get(run.stop, 0))


def serve(
    name: Annotated[str, typer.Argument(metavar="SITE", help=_SITE_HELP)],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 0,
    seed: Annotated[int, typer.Option(help="Another seed gives another site.")] = 0,
    out: Annotated[Path | None, typer.Option(help="Save the latest crawl here.")] = None,
) -> None:
    """Serve a practice site on loopback, and report each crawler's score and manners."""
    signals = StopSignals()
    with plain_errors(), signals.handled():
        if out:
            _check_out(out, name)
        site = PracticeSite(name, seed)
        with site.serve(port) as server:
            typer.echo(f"Serving at {server.url}\n{site!r}\nCtrl+C stops it.")
            with signals.allowed():
                for trace in server.crawls():
                    run = cl.Run(trace)
                    if out:
                        _save_and_report(run, out, while_drawing=nullcontext())
                    else:
                        typer.echo(repr(run))


def _new_frontier(kind: str | None) -> Frontier[Entry] | None:
    if kind == FrontierKind.QUEUE:
        return Queue()
    if kind == FrontierKind.STACK:
        return Stack()
    if kind == FrontierKind.HEAP:
        return Heap(most_linked)
    return None


def _traverse(
    where: object,
    nodes: Collection[Node],
    kind: FrontierKind | None,
    start: str | None,
    goal: str | None,
) -> cl.Run:
    frontier = _new_frontier(kind)
    return cl.traverse(where, _find_node(nodes, start), frontier, goal=_find_node(nodes, goal))


def _find_node(nodes: Collection[Node], name: str | None) -> Node | None:
    """A number, or a tuple as in a grid, is typed as the picture labels it."""
    if name is None or name in nodes:
        return name
    for node in nodes:
        if not isinstance(node, str) and name in (label(node), str(node)):
            return node
    return name


def _check_out(out: Path, source: str) -> None:
    """A new run may hold less than the file that it came from, so it never replaces that."""
    cl.Run.check_target(out)
    if out.resolve() == Path(source).resolve():
        raise ValueError(f"{out} is the file being read. Give --out another name.")


def _save_and_report(
    run: cl.Run, out: Path, while_drawing: AbstractContextManager[None], code: bool = True
) -> None:
    """Save first and print afterwards, as the terminal may have closed."""
    lines = [repr(run)]
    if out.suffix.lower() == ".json":
        run.save(out, code=code)
    else:
        try:
            with while_drawing:
                run.save(out, code=code)
        except (TooBig, KeyboardInterrupt) as error:
            # A crawl is slow to make again, so its data is saved even if its picture is not.
            lines.append(str(error) or f"Interrupted while drawing {out}.")
            out = _unused_json_path(out)
            run.save(out, code=code)
    lines.append(printable(f"Saved {out}"))
    typer.echo("\n".join(lines))


def _unused_json_path(out: Path) -> Path:
    """For x.gif, the first of x.json, x1.json, x2.json and so on that does not exist."""
    path = out.with_suffix(".json")
    number = 0
    while path.exists():
        number += 1
        path = out.with_name(f"{out.stem}{number}.json")
    return path


def _is_saved_run(path: Path) -> bool:
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    with path.open("rb") as file:
        return _FORMAT_NAME in file.read(_FIRST_BYTES)
