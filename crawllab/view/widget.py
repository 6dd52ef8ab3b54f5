"""The player as an ipywidgets widget."""

import base64
import html
import json

import anywidget
import traitlets
from IPython.display import display

from crawllab.view.display import Display, still_of
from crawllab.view.embedding import image_tag, script, style
from crawllab.view.scene import Scene, to_json

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def display_widget(model_id: str, note: str, shown: Display | None) -> None:
    """Show a widget. Where it is missing, as in a reopened notebook, a note and a still show.

    They need an output of their own: Jupyter never falls back from a widget to another format.
    """
    _display_with_still(model_id, note, shown.scene() if shown else None)


def _display_with_still(model_id: str, note: str, scene: Scene | None) -> None:
    view = {"version_major": 2, "version_minor": 0, "model_id": model_id}
    display({_WIDGET_VIEW: view, "text/plain": note}, raw=True)
    stand_in = {}
    image = ""
    if scene and (still := still_of(scene)):
        stand_in["image/png"] = base64.b64encode(still).decode()
        image = image_tag(scene, still)
    stand_in["text/html"] = (
        f'<div data-note="{html.escape(note)}">{image}<script>'
        f'(() => {{"use strict";\n{script(("still",))}\n'
        "standInForWidget(document.currentScript);\n})();"
        "</script></div>"
    )
    display(stand_in, raw=True)


class Player(anywidget.AnyWidget):
    """The player as an ipywidgets widget. Link its `step`, and its `last`, to other widgets."""

    _esm = script() + "\nexport default { render: renderWidget };"
    _css = style()
    # It is sent as text, because JupyterLite's kernel would turn each None into `undefined`.
    scene = traitlets.Dict().tag(sync=True, to_json=lambda scene, _: json.dumps(scene))
    step = traitlets.Int(0).tag(sync=True)
    last = traitlets.Int(0).tag(sync=True)
    _scene: Scene | None = None

    def show(self, shown: Display, step: int | None = None) -> None:
        """Show a run, a comparison or a quiz, opened at `step`; -1 is the last."""
        self._scene = shown.scene(step)
        with self.hold_sync():
            self.scene = json.loads(to_json(self._scene))
            self.last = self._scene.last_step
            self.step = self._scene.opening_step

    def _ipython_display_(self) -> None:
        _display_with_still(self.model_id, "A player. Run this cell to use it.", self._scene)

    def __repr__(self) -> str:
        return f"Player({self.scene.get('title')!r})"
