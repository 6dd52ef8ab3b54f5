"""Each lesson as a page that needs no kernel, and the front page."""

import re
from collections.abc import Container, Mapping
from pathlib import Path
from subprocess import DEVNULL
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from jinja2 import Environment, FileSystemLoader
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert.filters import Highlight2HTML, strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from crawllab.classroom import compare
from crawllab.classroom.answers import Answer, all_answers
from crawllab.files import COURSE
from crawllab.grading.notebooks import Notebook, first_line
from crawllab.graphs import maze
from crawllab.publishing.lite import FOLDER
from crawllab.runs import astar, bfs, dfs
from crawllab.view import embedding

PASTE = "paste.ipynb"
_RELATIVE_LINK = re.compile(r"""\b((?:href|src)=["'])(?:\./)?([^"':#]+)(?=["'#])""")
_TASK = re.compile(r"\*\*Try it (\d+\.[a-z])")
_HOW_TO_ASK = re.compile(r"\(To see the answer, run .* in a new cell\.\)")
_STILL = re.compile(r'(?<=<div class="crawllab-host">)<img [^>]*>')


class Writer:
    def __init__(self, site: Path, notebooks: Mapping[str, Notebook], data: Container[str]) -> None:
        self.site = site
        self.data = data
        self.notebooks = notebooks
        self.handouts = [name for name in notebooks if "crawllab" in notebooks[name].metadata]
        self.lessons = [name for name in notebooks if name not in [PASTE, *self.handouts]]
        self.templates = Environment(
            loader=FileSystemLoader(Path(__file__).parent), autoescape=True
        )
        self.templates.filters.update(
            markdown=self._markdown,
            code=Highlight2HTML(pygments_lexer="ipython3"),
            shared_player=_with_shared_player,
            strip_ansi=strip_ansi,
            live=live_address,
            page=page_name,
        )
        self.templates.globals.update(handouts=self.handouts, lessons=self.lessons, paste=PASTE)
        self.templates.globals["titles"] = {
            name: _title(name, each) for name, each in notebooks.items()
        }
        colours = HtmlFormatter().get_style_defs(".highlight")
        style = Path(__file__).with_name("site.css").read_text(encoding="utf-8")
        self._write("site.css", colours + embedding.style() + style)
        self._write("player.js", embedding.script())

    def write_lesson(self, name: str, folder: Path) -> None:
        """Run it in its own folder, where its data is."""
        notebook = nbformat.from_dict(self.notebooks[name])
        try:
            NotebookClient(notebook, coalesce_streams=True).execute(cwd=str(folder), stderr=DEVNULL)
        except CellExecutionError as error:
            advice = "If the cell is meant to fail, give it the tag raises-exception."
            failed = [cell for cell in notebook.cells if cell.get("outputs")][-1]
            where = f"{name} stopped at `{first_line(failed.source)}`"
            raise ValueError(f"{where} with {error.ename}: {error.evalue}\n{advice}") from None
        if (COURSE / name).exists():  # a teacher's own task may have the number of one of ours
            answers = all_answers()
            for cell in notebook.cells:
                cell.source = _with_answers(cell.source, answers)
        template = self.templates.get_template("lesson.html")
        self._write(page_name(name), template.render(name=name, cells=notebook.cells))

    def write_front_page(self) -> None:
        swamp = maze("swamp")
        race = compare(bfs(swamp), dfs(swamp), astar(swamp))
        template = self.templates.get_template("front.html")
        self._write("index.html", template.render(player=embedding.fragment(race.scene())))

    def _markdown(self, text: str, attachments: Any = None) -> str:
        """A link to a lesson leads to its page, and one to a worksheet opens it."""

        def new_link(link: re.Match[str]) -> str:
            name = unquote(link[2])
            if name not in self.notebooks and Path(name).name in self.notebooks:
                name = Path(name).name  # a teacher's notebooks all go into the top folder
            if name in self.lessons:
                return link[1] + quote(page_name(name))
            if name in self.data:
                return f"{link[1]}{FOLDER}/files/{quote(name)}"
            return link[1] + live_address(name) if name.endswith(".ipynb") else link[0]

        renderer = IPythonRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)
        return _RELATIVE_LINK.sub(new_link, MarkdownWithMath(renderer=renderer).render(text))

    def _write(self, name: str, text: str) -> None:
        (self.site / name).write_text(text, encoding="utf-8")


def page_name(notebook: str) -> str:
    name = notebook.removesuffix(".ipynb")
    return "index-notebook.html" if name == "index" else f"{name}.html"


def live_address(notebook: str) -> str:
    return f"{FOLDER}/notebooks/index.html?path={quote(notebook)}"


def _title(name: str, notebook: Notebook) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return heading[1] if heading else name


def _with_answers(prose: str, answers: Mapping[str, str]) -> str:
    """A page has no cell in which to ask for the answer to a task, so that is folded under it."""
    for number in _TASK.findall(prose):
        if number in answers:
            prose += f"\n\n{Answer(number, answers[number])._repr_markdown_()}"
    return _HOW_TO_ASK.sub("", prose)


def _with_shared_player(html: str) -> str:
    """In a notebook, each player brings its own script and still. A page loads the script once."""
    return _STILL.sub("", html).replace(embedding.script(), "").replace(embedding.style(), "")
