"""From a key to the paint in Chromium, against matplotlib redrawing the same graph.

The redraw is networkx's, with no arrows or labels, to a PNG in memory. Our time runs from the
key event to the second animation frame after it, by when the first has been painted.
"""

import io
import statistics
import tempfile
import time
from pathlib import Path

import networkx as nx
from lab import QUIET, find_browser
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

import crawllab as cl

TIMER = """() => addEventListener("keydown", (event) => {
  window.painted = new Promise((done) => requestAnimationFrame(() =>
    requestAnimationFrame(() => done(performance.now() - event.timeStamp))));
}, true)"""


def redraw(graph, positions):
    began = time.perf_counter()
    figure = Figure()
    nx.draw(graph, positions, ax=figure.add_subplot(), arrows=False, node_size=10)
    figure.savefig(io.BytesIO(), format="png")
    return 1000 * (time.perf_counter() - began)


def press(page, key):
    page.wait_for_timeout(150)
    page.keyboard.press(key)
    return page.evaluate("painted")


def measure(page, nodes, folder):
    graph = nx.gnm_random_graph(nodes, 2 * nodes, seed=1, directed=True)
    graph.add_edges_from(nx.bfs_edges(nx.random_labeled_tree(nodes, seed=1), 0))
    run, path = cl.bfs(graph, 0), Path(folder, f"{nodes}.html")
    began = time.perf_counter()
    run.save(path)
    page.goto(path.as_uri())
    page.evaluate(TIMER)
    press(page, "Home")
    first = time.perf_counter() - began
    jumps = [(press(page, "End"), press(page, "Home"))[0] for _ in range(5)]
    page.get_by_label("Step", exact=True).fill(str(len(run.trace.events) // 2))
    steps = [press(page, "ArrowRight") for _ in range(21)]
    scene = run.scene()
    shapes = zip(scene.names, scene.diagram.nodes, strict=True)
    positions = {int(name): (shape.x, shape.y) for name, shape in shapes}
    peer = statistics.median(redraw(graph, positions) for _ in range(5))
    step, jump = statistics.median(steps), statistics.median(jumps)
    print(
        f"{nodes:6,} nodes: redraw {peer:.0f} ms; step {step:.0f} ms ({peer / step:.1f} times "
        f"faster); jump {jump:.0f} ms ({jump / peer:.2f} of a redraw); "
        f"{path.stat().st_size / 1e6:.2f} MB; first picture {first:.1f} s"
    )


with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
    for nodes in 1_000, 10_000:
        measure(browser.new_page(viewport={"width": 1280, "height": 720}), nodes, folder)
