"""A panel of controls, with a picture that follows them."""

import html
import math
import time
from typing import Any

import networkx as nx

from crawllab.classroom.choices import LIVE, TYPED, Where, WhereMenu, maze_of
from crawllab.classroom.controls import EXAMPLE_GRAPH, Controls, set_visible
from crawllab.classroom.live_crawl import LiveCrawl, replay
from crawllab.classroom.page_events import PageEvents
from crawllab.graphs import graph, is_typed_graph, maze, maze_text
from crawllab.runs import Run
from crawllab.view.widget import Player, display_widget
from crawllab.view.words import say

LAST_STEP = -1
MIN_PAUSE = 0.4  # seconds between two polls
PAUSE_PER_WORK = 3  # so that drawing takes at most a quarter of the kernel's time
MAX_SILENCE = 3.0  # seconds that a poll may be late before a live crawl pauses
NO_ADDRESS = "Type an address and press Crawl. It fetches a page a second."
NOT_CRAWLED = "Nothing is fetched until you press Crawl."
PAGES_MISSING = "This run wants pages never fetched. Crawl fetches them."
STOPPED = "Stopped. Crawl goes on from here."
NO_LINKS = "Type links, such as A -> B, C; C -- D; D -5-> E."
OLD_LINKS = "The picture leaves out your last edit."
HOW_TO_EDIT = "Drag to draw or erase, or to move S and G. To keep it, print the panel's maze_text."
NO_PATH = "No path leads from S to G. Erase a wall."


def explore(where: Any = "tree") -> "Explorer":
    """Choose a graph or site, a frontier and guards, and watch what they do."""
    return Explorer(where)


class Explorer(Controls):
    """`run` is the run on show, and `player.step` links to other widgets."""

    _crawl: LiveCrawl | None = None  # from a press of Crawl until its end is on show
    _maze: "nx.DiGraph[Any] | None" = None

    def __init__(self, where: Any) -> None:
        super().__init__(WhereMenu(where))
        self._run: Run | None = None
        # The last typed graph that could be read.
        self._typed_graph = graph(EXAMPLE_GRAPH)
        self.player = Player()
        self.events = PageEvents(poll=self._on_poll, enter=self._start_crawl, gone=self._stop_crawl)
        self.children = [*self._rows, self.player, self.events]

        menus = [self.where, self.start, self.goal, self.frontier, self.priority]
        boxes = [self.budget, self.text, self.url, self.visited, *self.guards.values()]
        for control in menus + boxes:
            control.observe(self._on_change, "value")
        self.go.on_click(lambda button: self._start_crawl())
        self.stop.on_click(lambda button: self._stop_crawl())
        self.again.on_click(self._on_another_graph)
        self.editor.observe(self._on_edit, "text")
        self.reset.on_click(self._on_reset)
        self._update()

    @property
    def maze(self) -> "nx.DiGraph[Any] | None":
        """The maze on show, with your edits."""
        return self._maze

    @property
    def maze_text(self) -> str:
        """That maze as text, which `cl.maze` reads. It is empty if no maze is on show."""
        return maze_text(self._maze) if self._maze else ""

    @property
    def run(self) -> Run | None:
        """The run on show. During a live crawl, the run so far."""
        self._follow_crawl()
        return self._run

    def wait(self) -> None:
        """Return when the live crawl has ended, and is on show."""
        if self._crawl:
            self._crawl.wait()
        self._follow_crawl()

    def close(self) -> None:
        if self._crawl:
            self._crawl.stop()
            self._set_crawl(None)
        super().close()

    def _ipython_display_(self) -> None:
        display_widget(self.model_id, repr(self), self.run)

    def __repr__(self) -> str:
        return "A panel to explore with. Run this cell to use it."

    # The picture follows the controls, and makes no request.

    def _on_change(self, change: object) -> None:
        if not self._filling_menus:
            self._update()

    def _on_another_graph(self, button: object) -> None:
        self._menu.replace_random_graph()
        self._update()

    def _on_edit(self, change: Any) -> None:
        if self._maze is None or change.new == self.maze_text:
            return
        try:
            edited = maze(change.new.splitlines())
        except ValueError as error:
            self._say(str(error), is_error=True)
            return
        edited.name = self._maze.name
        self._menu.edited_mazes[self.where.value] = edited
        self._update()

    def _on_reset(self, button: object) -> None:
        self._menu.edited_mazes.pop(self.where.value, None)
        self._update()

    def _update(self) -> None:
        if self._crawl:  # it is no longer the crawl that the controls describe
            self._crawl.stop()
            self._set_crawl(None)
        self._fit_controls()
        self._maze = None
        try:
            if self.where.value == LIVE:
                self._show_remembered_pages()
            elif self.where.value == TYPED:
                self._show_typed_graph()
            else:
                self._show_place(self._menu.open(self.where.value))
        except (ValueError, OSError) as error:
            self._show_error(str(error))
        self._fit_editor()

    def _fit_editor(self) -> None:
        with self.editor.hold_sync():
            self.editor.text = self.editor.drawn = self.maze_text
            self.editor.name = self.where.value
        for control in self.editor, self.reset:
            set_visible(control, self._maze is not None)
        if self._maze:
            self.add_class("cl-editing")
        else:
            self.remove_class("cl-editing")

    def _show_place(self, where: Where) -> None:
        self._fill_menus(where)
        if isinstance(where, nx.Graph) and maze_of(where):
            self._maze = where
        run = self._read_choices().run(where)
        # On a site or in a maze, what matters is how the run ends.
        self._show(run, step=None if run.trace.drawing and not self._maze else LAST_STEP)
        if self._maze is None:
            self._say("")
        elif run.trace.goal is not None and run.stop == "finished" and not run.reached:
            self._say(NO_PATH, is_error=True)
        else:
            self._say(HOW_TO_EDIT)

    def _show_typed_graph(self) -> None:
        """While a line is half typed, the controls act on the last graph that could be read."""
        typo = ""
        try:
            if not is_typed_graph(self.text.value):  # so that no file is opened
                raise ValueError(say(NO_LINKS))
            self._typed_graph = graph(self.text.value)
        except ValueError as error:
            typo = f"{str(error).splitlines()[0]}\n{OLD_LINKS}"
        self._show_place(self._typed_graph)
        self._say(typo, is_error=True)

    def _show_remembered_pages(self) -> None:
        self._fill_menus(None)
        if not self.url.value.strip():
            self._show(None)
            self._say(NO_ADDRESS)
            return
        site, url = self._menu.open_live(self.url.value)
        if url not in site.pages:
            self._show(None)
            self._say(NOT_CRAWLED)
            return
        run, is_whole = replay(site, url, self._read_choices())
        self._show(run)
        self._say("" if is_whole else PAGES_MISSING)

    # A live crawl

    def _start_crawl(self) -> None:
        """Only this lets a request leave the computer."""
        self._follow_crawl()
        if self._crawl or self.where.value != LIVE or not self.url.value.strip():
            return
        try:
            site, url = self._menu.open_live(self.url.value)
            crawl = LiveCrawl(site, url, self._read_choices())
        except ValueError as error:
            self._show_error(str(error))
            return
        self.player.step = self.player.last
        self._set_crawl(crawl)
        self._follow_crawl()

    def _on_poll(self) -> None:
        """A closed notebook says no goodbye, so a crawl goes on only while the browser polls."""
        crawl = self._crawl
        if crawl is None:
            return
        crawl.go_on_for(math.inf)  # while we draw
        began = time.monotonic()
        try:
            self._follow_crawl()
        finally:
            pause = max(MIN_PAUSE, PAUSE_PER_WORK * (time.monotonic() - began))
            crawl.go_on_for(pause + MAX_SILENCE)
            self.events.poll_again_in(pause)

    def _stop_crawl(self) -> None:
        if self._crawl:
            self._crawl.stop()
        self._follow_crawl()

    def _set_crawl(self, crawl: LiveCrawl | None) -> None:
        self._crawl = crawl
        self._requests_on_show: int | None = None
        running = crawl is not None
        self.events.polling = running
        self.go.disabled = running
        self.stop.disabled = not running
        set_visible(self.progress, running)

    def _follow_crawl(self) -> None:
        """Bring the picture up to date with the crawl, if there is one."""
        crawl = self._crawl
        if crawl is None:
            return
        try:
            if crawl.is_running:
                self._show_progress(crawl)
            else:
                self._set_crawl(None)
                self._show_ending(crawl)
        except ValueError as error:  # the run is too big to draw
            self._show_error(str(error))

    @property
    def _is_looking_back(self) -> bool:
        """Has the user left the last step? Then new pages must not move the picture."""
        return bool(self.player.step < self.player.last)

    def _show_progress(self, crawl: LiveCrawl) -> None:
        requests, budget = crawl.requests, crawl.choices.budget
        self.progress.max = budget
        self.progress.value = requests
        progress = f"{requests} of at most {budget} requests."
        if self._is_looking_back:
            self._say(f"{progress} To follow the crawl, go to the last step.")
            return
        self._say(progress)
        if requests != self._requests_on_show:
            self._requests_on_show = requests
            run = crawl.so_far()
            self._show(run if run.order else None)

    def _show_ending(self, crawl: LiveCrawl) -> None:
        run = crawl.result
        if run is None:
            self._show_error(crawl.error)
            return
        step = self.player.step if self._is_looking_back else LAST_STEP
        self._show(run if run.order else None, step)
        if run.stop == "interrupted":
            self._say(STOPPED)
        elif run.stop == "error" or not run.order:
            self._say(run.message, is_error=True)
        else:
            self._say("")

    # What is on show

    def _show(self, run: Run | None, step: int | None = LAST_STEP) -> None:
        if run:
            self.player.show(run, step)
        self._run = run
        set_visible(self.player, run is not None)

    def _show_error(self, reason: str) -> None:
        self._show(None)
        self._say(reason, is_error=True)

    def _say(self, text: str, is_error: bool = False) -> None:
        markup = html.escape(text).replace("\n", "<br>")
        if text and is_error:
            markup = f'<b role="alert">{markup}</b>'
        self.note.value = markup
        set_visible(self.note, bool(text))
