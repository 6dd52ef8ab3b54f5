"""What runs, comparisons and quizzes can all do: show themselves, and be saved.

matplotlib and ipywidgets are slow to import, so they are imported only when they are needed.

Output is HTML, because a widget in a notebook reopened without its kernel shows an error. Where
scripts may not run, the still remains.
"""

import os
from base64 import b64encode
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from crawllab.browser import IN_BROWSER
from crawllab.files import check_writable, replacing
from crawllab.trace import Trace
from crawllab.view import embedding
from crawllab.view.drawn_graph import TooBig
from crawllab.view.scene import Scene

if TYPE_CHECKING:
    from crawllab.view.widget import Player


class Display:
    """Something with a scene. The scene is built only when it is needed."""

    trace: Trace
    endings: tuple[str, ...] = (".html", ".gif", ".png", ".svg", ".pdf")

    def scene(self, step: int | None = None) -> Scene:
        """`step` is where the player opens and what a still shows; -1 is the last."""
        raise NotImplementedError

    def widget(self) -> "Player":
        """The player as a widget, whose `step` links to sliders and to `ipywidgets.Play`."""
        from crawllab.view.widget import Player

        player = Player()
        player.show(self)
        return player

    def with_badges(self, kind: str) -> "Display":
        """The same, opened on badges of "visit", "depth", "parent", "cost", "path" or "times"."""
        self.scene().with_badges(kind)  # a wrong kind fails here, and not in the cell's output
        return _WithBadges(self, kind)

    def save(
        self,
        path: str | os.PathLike[str],
        step: int | None = None,
        *,
        code: bool = True,
        badges: str | None = None,
    ) -> None:
        """Save in the format that the ending names. A failed save leaves an old file whole.

        `step` picks a still, or where the player opens; -1 is the last. A PDF without it has
        a page for each visit. `code=False` leaves the code out of the file. `badges` is as
        in `with_badges`.
        """
        target = self.check_target(path)
        saved: Display = self if code else self._without_code()
        if badges is not None:
            saved = _WithBadges(saved, badges)
            saved.check_target(target)  # only pictures have badges
        with replacing(target) as scratch:
            saved._write(scratch, target.suffix.lower(), step)

    @classmethod
    def check_target(cls, path: str | os.PathLike[str]) -> Path:
        """Raise now if `save` could not write there."""
        target = Path(path).expanduser()
        if target.suffix.lower() not in cls.endings:
            raise ValueError(f"Cannot write {target}: end its name in {' '.join(cls.endings)}")
        check_writable(target)
        return target

    def _without_code(self) -> Self:
        """A copy whose trace holds no code, so that the picture can take the code's room."""
        other = copy(self)
        other.trace = self.trace.without_code()
        return other

    def _write(self, path: Path, ending: str, step: int | None) -> None:
        scene = self.scene(step)
        if ending == ".html":
            path.write_text(embedding.page(scene), encoding="utf-8")
            return
        from crawllab.view import pictures

        if ending == ".gif":
            pictures.save_gif(scene, path)
        elif ending == ".pdf" and step is None and scene.last_step:
            pictures.save_handout(scene, path)
        else:
            pictures.save_still(scene, path)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        try:
            scene = self.scene()
        except TooBig as error:
            return {"text/plain": f"{self!r}\n{error}"}
        still = still_of(scene)
        bundle = {"text/html": embedding.fragment(scene, still), "text/plain": repr(self)}
        return bundle | ({"image/png": b64encode(still).decode()} if still else {})


def still_of(scene: Scene) -> bytes:
    """A PNG for where scripts may not run. In a browser they do, and matplotlib is a long wait."""
    if IN_BROWSER:
        return b""
    from crawllab.view import pictures

    return pictures.png(scene)


class _WithBadges(Display):
    def __init__(self, shown: Display, kind: str) -> None:
        self.shown = shown
        self.kind = kind

    def scene(self, step: int | None = None) -> Scene:
        return self.shown.scene(step).with_badges(self.kind)

    def _without_code(self) -> Self:
        return type(self)(self.shown._without_code(), self.kind)

    def __repr__(self) -> str:
        return repr(self.shown)
