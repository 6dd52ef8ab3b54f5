"""crawllab in a real kernel with Colab's versions."""

import json
import subprocess
from pathlib import Path

import pytest
from jupyter_client import KernelManager
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

WIDGET = "application/vnd.jupyter.widget-view+json"
SEARCH = """
def search(start, links):
    order, seen, frontier = [], {start}, [start]
    while frontier:
        page = frontier.pop(END)
        order.append(page)
        for link in links(page):
            if link not in seen:
                seen.add(link)
                frontier.append(link)
    return order
"""
RIGHT_BFS, WRONG_BFS = SEARCH.replace("END", "0"), SEARCH.replace("END", "-1")


@pytest.fixture(scope="module")
def run_cell(colab_python, tmp_path_factory):
    """A function that runs a cell, and gives its outputs as a dict from format to text."""
    folder = tmp_path_factory.mktemp("kernel")
    manager = KernelManager(transport="ipc", ip=str(folder / "socket"))
    manager.kernel_spec.argv = [colab_python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager.start_kernel(cwd=folder)
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(timeout=60)

    def run(code, error=None):
        outputs = {}

        def collect(message):
            content = message["content"]
            if message["msg_type"] in ("display_data", "execute_result"):
                outputs.update(content["data"])
            elif message["msg_type"] == "stream":
                outputs[content["name"]] = outputs.get(content["name"], "") + content["text"]

        reply = client.execute_interactive(code, output_hook=collect, timeout=60)["content"]
        assert reply.get("ename") == error, "\n".join(reply.get("traceback", []))
        assert "stderr" not in outputs, outputs["stderr"]
        return outputs

    try:
        run("import crawllab as cl, IPython; assert IPython.version_info[0] == 7")
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_installing_crawllab_changed_no_pinned_version(colab_python):
    listing = subprocess.check_output([colab_python, "-m", "pip", "list", "--format=json"])
    installed = {canonicalize_name(row["name"]): row["version"] for row in json.loads(listing)}
    assert "crawllab" in installed
    lines = Path(__file__).with_name("pins.txt").read_text().splitlines()
    for pin in [Requirement(line) for line in lines if not line.startswith("#")]:
        if pin.marker is None or pin.marker.evaluate():
            assert installed[pin.name] in pin.specifier, pin


@pytest.mark.parametrize(
    "code",
    [
        'cl.bfs("tree")',
        'cl.crawl(cl.site("calendar"))',
        'cl.compare(cl.bfs("tree"), cl.dfs("tree"))',
        'cl.quiz(cl.dfs("tree"))',
    ],
)
def test_a_run_shows_a_player(run_cell, code):
    assert "crawllab-player" in run_cell(code)["text/html"]


def test_a_code_page_is_refused_and_not_misread(run_cell, tmp_path):
    path = tmp_path / "roads.csv"
    code = f"print(*cl.graph({str(path)!r}))"
    path.write_text("from,to\nŁódź,Radom\n", encoding="cp1250")
    run_cell(code, error="ValueError")
    for encoding in ("utf-8-sig", "utf-16"):
        path.write_text("from,to\nŁódź,Radom\n", encoding=encoding)
        assert run_cell(code)["stdout"] == "Łódź Radom\n"


def test_watch_shows_the_code_of_a_cell(run_cell):
    run_cell(RIGHT_BFS)
    html = run_cell('run = cl.watch(search, "tree")\nrun')["text/html"]
    assert "frontier.pop(0)" in html
    assert run_cell('print(*run.order, sep="")')["stdout"] == "ABCDEFGH\n"


def test_check_passes_a_right_answer_and_animates_a_wrong_one(run_cell):
    assert "bfs passes" in str(run_cell(RIGHT_BFS + 'cl.check("bfs", search)'))
    outputs = run_cell(WRONG_BFS + 'cl.check("bfs", search)', error="CheckFailed")
    assert "frontier.pop(-1)" in outputs["text/html"]


def test_the_panel_follows_its_controls(run_cell):
    assert WIDGET in run_cell("panel = cl.explore()\npanel")
    run_cell('panel.frontier.value = "stack"')
    assert run_cell('print(*panel.run.order, sep="")')["stdout"] == "ADGHCBFE\n"
    run_cell('panel.where.value = "site: sessions"')
    run_cell('panel.guards["known parameters"].value = True')
    assert run_cell("print(panel.run.stop)")["stdout"] == "finished\n"
    run_cell('panel.where.value = "ring"')
    assert run_cell('print(*panel.run.order, sep="")')["stdout"] == "ABCDEF\n"


def test_a_crawl_over_http_asks_for_what_the_server_logged(run_cell):
    code = """
with cl.site("cycle").serve() as server:
    run = cl.bfs(cl.live(server.url, delay=0))
print(len(run.order), run.order == [hit.url for hit in server.log])
"""
    assert run_cell(code)["stdout"] == "7 True\n"


@pytest.mark.parametrize("ending", ["png", "gif", "pdf", "html"])
def test_the_command_saves_a_run(colab_python, tmp_path, ending):
    out = tmp_path / f"run.{ending}"
    subprocess.run([colab_python, "-m", "crawllab", "show", "A -> B", "--out", out], check=True)
    signatures = {"png": b"\x89PNG", "gif": b"GIF8", "pdf": b"%PDF", "html": b"<!doctype"}
    assert out.read_bytes().startswith(signatures[ending])
