"""The small charts: what a crawl gets for its requests, and how large frontiers grow."""

from collections.abc import Sequence

from crawllab.view.geometry import Area, Box, Line, Size, Way
from crawllab.view.marks import Figure, Joint, Layer, Mark, Picture, fixed, moving
from crawllab.view.replay import Replay
from crawllab.view.timeline import Timeline

BESIDE_MAP = Size(268, 72)
UNDER_COMPARISON = Size(340, 80)
HEADING = 20
MARGIN = 4
TIP = 8
MAX_POINTS = 300  # of a curve; it has no more pixels than that


def chart(curves: Sequence[Timeline], x_label: str, y_label: str, y_max: int = 0) -> Picture:
    """Each curve has a point (x, y) for some steps. The axes hold them all, so they stay still."""
    size = UNDER_COMPARISON if curves[1:] else BESIDE_MAP
    left, right, top, bottom = MARGIN, size.width - MARGIN, HEADING, size.height - MARGIN
    points = [point for curve in curves for point in curve.values()]
    x_max = max(1, *(x for x, _ in points))
    y_max = max(1, y_max, *(y for _, y in points))

    tree: list[Joint] = []
    lines = []
    for run, curve in enumerate(curves):
        ways: Timeline = {}
        tips = {}
        *earlier, last = curve.items()
        for step, (x, y) in [*earlier[:: 1 + len(curve) // MAX_POINTS], last]:
            across, down = left + (right - left) * x / x_max, bottom - (bottom - top) * y / y_max
            tree.append(Joint(complex(across, down), len(tree) - 1 if ways else None))
            ways[step] = Way(len(tree) - 1)
            tips[step] = Box(across, down, TIP, TIP)
        lines += [moving(ways, f"run-{run}"), moving(tips, f"tip-{run}")]

    # One curve's axes tell its values, and those of several tell where they end.
    told = {0: (f", to {x_max:,}", f", to {y_max:,}")}
    if not curves[1:]:
        told = {step: (f": {x:,}", f": {y:,}") for step, (x, y) in curves[0].items()}
    on_left, on_right = Box(0, HEADING / 2), Box(size.width, HEADING / 2)
    labels = [
        Mark({step: Figure(on_left, "left", f"↑ {y_label}{y}") for step, (_, y) in told.items()}),
        Mark({step: Figure(on_right, "right", f"{x_label}{x} →") for step, (x, _) in told.items()}),
    ]
    plot = Box(size.width / 2, (top + bottom) / 2, right - left, bottom - top, is_round=False)
    axes = Line((complex(left, top), complex(left, bottom), complex(right, bottom)))
    layers = [fixed("axes", [Figure(plot, "panel"), Figure(axes, "thin")]), Layer("labels", labels)]
    return Picture(Area(0, 0, *size), [*layers, Layer("curves", lines)], tree)


def progress_chart(replays: Sequence[Replay], timelines: Sequence[Timeline]) -> Picture:
    """Pages against requests. The curve goes flat where a crawl falls into a trap."""
    real_total = replays[0].trace.real_total
    curves = [{step: (x, y) for step, (x, y, _) in each.items()} for each in timelines]
    return chart(curves, "requests", "real pages" if real_total else "distinct pages", real_total)
