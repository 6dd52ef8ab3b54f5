"""The panel's controls: how they look, and which are shown. They work on ipywidgets 7 and 8."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import ipywidgets as widgets
import networkx as nx

from crawllab.classroom.choices import (
    LEARNING_GUARD,
    LIVE,
    RANDOM,
    SIMPLE_GUARDS,
    TYPED,
    Choices,
    FrontierKind,
    Priority,
    Where,
    WhereMenu,
    maze_of,
    priorities_for,
)
from crawllab.classroom.maze_editor import MazeEditor
from crawllab.pages import Node
from crawllab.view import label
from crawllab.view.words import say

DEFAULT_BUDGET = 40
MAX_BUDGET = 2000
MAX_STARTS = 500  # nodes in the Start and Goal menus
NO_GOAL = object()  # to a menu, None means that nothing is chosen
MAX_TEXT_ROWS = 16  # of the Links box, which then scrolls
EXAMPLE_GRAPH = "A -> B, C\nB -> D\nC -> D, A"


class Controls(widgets.VBox):  # type: ignore[misc]
    """Up to three rows: the search, what the chosen place needs, and the guards."""

    def __init__(self, menu: WhereMenu) -> None:
        self._menu = menu
        self._filling_menus = False
        # The start, goal and priority that were chosen, for each entry of the Where menu.
        self._chosen: dict[tuple[widgets.Dropdown, str], Node] = {}
        self._budgets: dict[int, int] = {}  # by the number of cells in a maze; 0 for no maze
        self._cells = 0
        self._rows = [self._make_main_row(), self._make_input_row(), self._make_guard_row()]
        super().__init__(self._rows)
        self.add_class("cl-panel")
        self.add_class("cl-keys")  # the player's script then keeps our keys away from Jupyter
        for dropdown in self.start, self.goal, self.priority:
            dropdown.observe(self._remember_choice, "value")

    def _make_main_row(self) -> widgets.HBox:
        self.where = widgets.Dropdown(
            options=self._menu.names, value=self._menu.first_choice, **_labelled("Where")
        )
        self.start = widgets.Dropdown(**_labelled("Start"))
        self.goal = widgets.Dropdown(**_labelled("Goal"))
        self.frontier = widgets.Dropdown(
            options=[(say(kind.value), kind.value) for kind in FrontierKind],
            **_labelled("Frontier"),
        )
        self.priority = widgets.Dropdown(
            options=[priority.value for priority in Priority], **_labelled("Priority")
        )
        self.visited = widgets.Checkbox(True, indent=False, **_labelled("visited set"))
        self.budget = widgets.BoundedIntText(
            DEFAULT_BUDGET, min=1, max=MAX_BUDGET, **_labelled("Budget", "8.5em")
        )
        menus = self.where, self.start, self.goal, self.frontier, self.priority
        return _row(*menus, self.visited, self.budget)

    def _make_input_row(self) -> widgets.HBox:
        self.text = widgets.Textarea(EXAMPLE_GRAPH, **_labelled(say("Links"), "30em"))
        self.url = widgets.Text(
            self._menu.first_url,
            placeholder="example.org",
            continuous_update=False,
            **_labelled("URL", "19em"),
        )
        self.url.add_class("cl-url")
        # Two buttons, so that a double click on one is never a click on the other.
        self.go = widgets.Button(
            description="Crawl", button_style="primary", layout={"width": "5em"}
        )
        self.stop = widgets.Button(description="Stop", disabled=True, layout={"width": "5em"})
        self.progress = widgets.IntProgress(layout={"width": "8em", "display": "none"})
        self.again = widgets.Button(description="Another graph")
        self.editor = MazeEditor()
        self.reset = widgets.Button(description="Undo all", layout={"width": "7em"})
        self.reset.add_class("cl-undo-all")
        self.note = widgets.HTML(layout={"flex": "1 1 16em"})
        for_crawls = self.url, self.go, self.stop, self.progress
        return _row(self.text, *for_crawls, self.again, self.editor, self.reset, self.note)

    def _make_guard_row(self) -> widgets.HBox:
        self.guards = {
            name: widgets.Checkbox(indent=False, **_labelled(name))
            for name in [*SIMPLE_GUARDS, LEARNING_GUARD]
        }
        self.guard_row = _row(widgets.Label("Guards"), *self.guards.values())
        return self.guard_row

    def _fit_controls(self) -> None:
        """Show only the controls that matter now, and every line of the Links box."""
        name = self.where.value
        on_site = self._menu.is_site(name)
        set_visible(self.priority, self.frontier.value == FrontierKind.HEAP)
        set_visible(self.text, name == TYPED)
        for control in (self.url, self.go, self.stop):
            set_visible(control, name == LIVE)
        set_visible(self.again, name == RANDOM)
        set_visible(self.guard_row, on_site)
        lines = self.text.value.count("\n") + 1
        self.text.rows = min(lines + 1, MAX_TEXT_ROWS)  # and an empty one, to type in

    def _fill_menus(self, where: "Where | None") -> None:
        """Offer the nodes, the priorities and the budget that suit `where`."""
        maze = maze_of(where)
        nodes = islice(where, MAX_STARTS) if isinstance(where, nx.Graph) and not maze else ()
        starts = tuple((label(node), node) for node in nodes)
        goals = (("none", NO_GOAL), *starts)
        priorities = tuple(priority.value for priority in priorities_for(where))
        old_priority = self._chosen.get((self.priority, self.where.value), self.priority.value)
        self._filling_menus = True
        try:
            for menu, options in (self.start, starts), (self.goal, goals):
                chosen = self._chosen.get((menu, self.where.value))
                _set_options(menu, options)
                _choose(menu, [node for _, node in options], chosen)
                set_visible(menu, bool(starts))
            self._fit_budget(maze.rows * maze.columns if maze else 0)
            _set_options(self.priority, priorities)
            _choose(self.priority, priorities, old_priority)
        finally:
            self._filling_menus = False

    def _fit_budget(self, cells: int) -> None:
        """A maze has a budget of its own, which is at first enough for every cell."""
        self._budgets[self._cells] = self.budget.value
        self._cells = cells
        budget = self._budgets.get(cells, cells)
        self.budget.max = max(MAX_BUDGET, cells)
        self.budget.value = budget

    def _remember_choice(self, change: Any) -> None:
        """A typo may take a chosen node out of the graph. It is chosen again when it comes back."""
        if not self._filling_menus:
            self._chosen[change.owner, self.where.value] = change.new

    def _read_choices(self) -> Choices:
        guard_names: tuple[str, ...] = ()
        if self._menu.is_site(self.where.value):
            guard_names = tuple(name for name, box in self.guards.items() if box.value)
        return Choices(
            start=self.start.value,
            goal=None if self.goal.value is NO_GOAL else self.goal.value,
            frontier=FrontierKind(self.frontier.value),
            priority=Priority(self.priority.value),
            visited=self.visited.value,
            guard_names=guard_names,
            budget=self.budget.value,
        )


def set_visible(widget: widgets.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def _set_options(menu: widgets.Dropdown, options: tuple[Any, ...]) -> None:
    if options != tuple(menu.options):  # or a menu that is open would close
        menu.options = options


def _choose(menu: widgets.Dropdown, values: Sequence[Any], wanted: Any) -> None:
    """Choose `wanted` if it is among the menu's values, or else the first."""
    if values:
        menu.index = values.index(wanted) if wanted in values else 0


def _labelled(description: str, width: str = "auto") -> dict[str, Any]:
    """The options for a control whose label is never cut short."""
    return {
        "description": description,
        "layout": {"width": width},
        "style": {"description_width": "initial"},
    }


def _row(*controls: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(controls, layout={"flex_flow": "row wrap", "grid_gap": "0 0.6em"})
