"""`crawllab assign`, `crawllab grade` and `crawllab publish`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from crawllab.cli.messages import plain_errors
from crawllab.cli.signals import StopSignals
from crawllab.view import printable

Master = Annotated[Path, typer.Argument(metavar="MASTER", help="The solved notebook.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")]
Submissions = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[SUBMISSIONS]...", help="Folders or zips. With none, add up your edits."
    ),
]
Bundle = Annotated[Path | None, typer.Option(metavar="ZIP", help="Also write an autograder.")]


def assign(master: Master, out: Out, gradescope: Bundle = None) -> None:
    """Write the students' copy of a solved worksheet."""
    from crawllab.grading import batch, bundle, handout
    from crawllab.grading.worksheet import Worksheet

    with plain_errors():
        if gradescope and out.resolve() in gradescope.resolve().parents:
            raise ValueError(f"The autograder holds the solutions. Put it outside {out}.")
        worksheet = Worksheet(master, graded=bool(gradescope))
        checks, locked = batch.held_checks(worksheet, typer.echo), worksheet.protected_cells()
        typer.echo(f"Wrote {handout.assign(master, out, checks, locked)}")
        for check in worksheet.checks:
            typer.echo(f"{check.points:6g}  {printable(check.name)}")
        for question in worksheet.questions:
            typer.echo(f"{question.points:6g}  {printable(question.name)} (marked by hand)")
        automatic = sum(each.points for each in worksheet.checks)
        total = automatic + sum(each.points for each in worksheet.questions)
        typer.echo(f"{total:6g}  in all. Points that stand elsewhere are not counted.")
        if gradescope:
            batch.require_gradable(worksheet)
            bundle.gradescope(master, gradescope)
            typer.echo(f"Wrote {gradescope}. It holds the solutions: give it only to Gradescope.")
            typer.echo(f"Set its Autograder Points to {automatic:g}.")


def grade(
    master: Master,
    out: Out,
    submissions: Submissions = None,
    timeout: Annotated[float, typer.Option(min=1, max=3600, help="Seconds for each cell.")] = 20,
    memory: Annotated[int, typer.Option(min=800, help="Megabytes for each notebook.")] = 2000,
    jobs: Annotated[int | None, typer.Option(min=1, help="Notebooks at once [all cores].")] = None,
    sandbox: Annotated[bool, typer.Option(help="Keep students' code inside bubblewrap.")] = True,
) -> None:
    """Grade a class: a gradebook, a feedback page for each student, and a class report."""
    from crawllab.grading import batch
    from crawllab.grading.kernel import Limits

    signals = StopSignals()
    try:
        with plain_errors(), signals.handled(), signals.allowed():
            if submissions:
                limits = Limits(timeout, memory, sandbox)
                gradebook = batch.grade(master, submissions, out, limits, jobs)
            else:
                gradebook = batch.add_up(master, out)
    except KeyboardInterrupt:
        typer.echo(f"Interrupted. Any finished rows are saved in {out}", err=True)
        raise typer.Exit(130) from None
    graded = sum(bool(result.marks) for result in gradebook.added)
    if submissions:
        typer.echo(f"Graded {graded} of {len(gradebook.added)}. Open {out / 'report.html'}")
    for message in gradebook.messages:
        typer.echo(printable(message))


def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the site.")],
    own: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Your notebooks, folders of them, and data."),
    ] = None,
    course: Annotated[bool, typer.Option(help="Include the eleven lessons.")] = True,
) -> None:
    """Write a website on which students read the lessons, and run them with nothing installed."""
    with plain_errors():
        if not find_spec("jupyterlite_pyodide_kernel"):
            raise ValueError('This needs JupyterLite. In the clone, run: pip install ".[publish]"')
        from crawllab.publishing import website

        website.publish(folder, own or [], course, typer.echo)
    typer.echo(f"Wrote {folder}. To try it: python -m http.server --directory {folder}")
