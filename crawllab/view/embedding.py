"""The player as HTML: in a cell's output, or in a file of its own."""

import base64
import html
import re
from functools import cache
from pathlib import Path

from crawllab.view.palette import LOOKS, THEME
from crawllab.view.scene import Scene, to_json

_STATIC = Path(__file__).with_name("static")
# Each module comes after those that it imports.
_PLAYER = (
    *("dom", "picture", "zoom", "graph", "code", "card", "entries", "rows", "motion"),
    *("keyboard", "controls", "quiz", "run", "player"),
)
_STYLES = ("player", "picture", "side", "rows", "frontier", "controls")


@cache
def script(modules: tuple[str, ...] = _PLAYER) -> str:
    """The modules as one text, as nothing inline can import a file."""
    text = "\n".join((_STATIC / f"{name}.js").read_text(encoding="utf-8") for name in modules)
    return re.sub(r"^import .*\n|^export ", "", text, flags=re.MULTILINE)


@cache
def style() -> str:
    """The files, and then the palette, so that the player and the stills cannot drift apart."""
    rules = [(_STATIC / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES]
    for name, (light, dark) in THEME.items():
        rules.append(f".crawllab-player {{ --{name}: light-dark({light}, {dark}); }}")
    for name, look in LOOKS.items():
        fill, line, text = (f"var(--{each})" if each in THEME else each for each in look[:3])
        rules.append(
            f'.crawllab-player [data-look="{name}"] {{ --fill: {fill}; --line: {line}; '
            f"--text: {text}; --width: {look.width}px; --anchor: {look.anchor}; "
            f"--dashes: {' '.join(map(str, look.dashes)) or 'none'}; "
            f"--weight: {700 if look.bold else 400}; }}"
        )
    return "\n".join(rules)


def image_tag(scene: Scene, still: bytes) -> str:
    source = f"data:image/png;base64,{base64.b64encode(still).decode()}"
    return f'<img alt="{html.escape(scene.title)}" src="{source}">'


def fragment(scene: Scene, still: bytes = b"") -> str:
    """HTML that needs no kernel and no network. Where scripts may not run, the still stays."""
    # A browser reads JSON in a string many times faster than the same data as code.
    data = to_json(scene).replace("\\", "\\\\").replace("'", "\\'").replace("<", "\\u003c")
    image = image_tag(scene, still) if still else ""
    return (
        f'<div class="crawllab-host">{image}<style>{style()}</style><script>'
        f'(() => {{"use strict";\n{script()}\n'
        f"replaceStill(document.currentScript, JSON.parse('{data}'));\n}})();"
        "</script></div>"
    )


def page(*scenes: Scene) -> str:
    players = "".join(map(fragment, scenes))
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{html.escape(scenes[0].title)}</title>'
        f'<body class="crawllab-page"><main>{players}</main></body></html>\n'
    )
