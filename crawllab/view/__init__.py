"""From traces to pictures. Python describes a picture once; JavaScript and matplotlib paint it.

`staging` builds a `scene` in three stages:

1. What happened. `folding` shortens a long run. `replay` goes through the events once, and
   `captions` and `outcomes` tell each step.
2. Where it is drawn. `drawn_graph` chooses the nodes and links, under short `labels`. A layout
   (`graph_layout`, `site_map` or `mazes`) fits them into one of the `rooms`, as a `diagram`.
3. How it looks. `graph_picture`, `mazes`, `charts` and `legend` give pictures of `marks`, with
   looks from the `palette`. Beside these stand `rows`, `variables` and `cards`.

Whatever changes is a `timeline`. `display` shows a scene: `embedding` and `widget` hand it to the
player in static/, and `pictures` to matplotlib in stills/. `summaries` and `tables` give a run as
words and as data.
"""

from crawllab.view.display import Display
from crawllab.view.drawn_graph import TooBig
from crawllab.view.embedding import fragment
from crawllab.view.labels import label, printable
from crawllab.view.scene import Scene
from crawllab.view.staging import build_scene
from crawllab.view.summaries import summary
from crawllab.view.tables import discovered, inert, save_csv, save_graphml

__all__ = [
    "Display",
    "Scene",
    "TooBig",
    "build_scene",
    "discovered",
    "fragment",
    "inert",
    "label",
    "printable",
    "save_csv",
    "save_graphml",
    "summary",
]
