"""Editing the maze in the panel's picture. The browser changes its text, and Python reads that."""

from pathlib import Path

import anywidget
import traitlets


class MazeEditor(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("maze_editor.js").read_text(encoding="utf-8")
    text = traitlets.Unicode().tag(sync=True)  # empty while no maze can be edited
    name = traitlets.Unicode().tag(sync=True)  # of the maze
    drawn = traitlets.Unicode().tag(sync=True)  # the text that the picture shows, which may lag
