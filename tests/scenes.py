"""Read what a scene's pictures show at a step, as a painter would."""

from crawllab.view.geometry import Way
from crawllab.view.timeline import at


def figures(picture, name, step, mode="visit"):
    """What each mark of the layers with this name shows, or None."""
    layers = [each for each in picture.layers if each.name == name and mode not in each.hidden_in]
    return [at(mark.figures, step) for layer in layers for mark in layer.marks]


def texts(picture, name, step, mode="visit"):
    return [each.text for each in figures(picture, name, step, mode) if each and each.text]


def node_looks(scene, step):
    shown = figures(scene.runs[0].picture, "nodes", step)
    return {label: each.look for label, each in zip(scene.diagram.labels, shown, strict=False)}


def link_looks(scene, step, mode="visit"):
    labels, shown = scene.diagram.labels, figures(scene.runs[0].picture, "links", step, mode)
    pairs = zip(scene.diagram.links, shown, strict=True)
    return {(labels[source], labels[target]): each.look for (source, target), each in pairs if each}


def link_texts(scene, step, mode="visit"):
    diagram = scene.diagram
    ends = {place: link for link, place in diagram.link_places.items()}
    shown = filter(None, figures(scene.runs[0].picture, "link-texts", step, mode))
    return {tuple(diagram.labels[n] for n in ends[each.shape.centre]): each.text for each in shown}


def badges(scene, kind, step):
    shown = figures(scene.runs[0].picture, "badges", step, kind)
    return {name: each.text for name, each in zip(scene.diagram.labels, shown, strict=True) if each}


def route(scene):
    """The links that are lit in the end."""
    return {link for link, look in link_looks(scene, scene.last_step).items() if look == "route"}


def legend(scene):
    return [" ".join(texts(key, "key", 0)).strip() for key in scene.legend]


def curves(chart, x_max, y_max):
    """Each curve's points, read back from their pixels, given where the axes end."""
    plot = figures(chart, "axes", 0)[0].shape
    left, bottom = plot.x - plot.width / 2, plot.y + plot.height / 2
    [layer] = [each for each in chart.layers if each.name == "curves"]
    lines = [[each.shape for each in mark.figures.values()] for mark in layer.marks]
    joints = [
        [chart.tree[way.end].place for way in line] for line in lines if isinstance(line[0], Way)
    ]
    return [
        [
            (
                round((p.real - left) / plot.width * x_max),
                round((bottom - p.imag) / plot.height * y_max),
            )
            for p in curve
        ]
        for curve in joints
    ]
