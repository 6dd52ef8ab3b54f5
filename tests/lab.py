"""Real JupyterLab in real Chromium, on loopback."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import nbformat
import requests
from nbformat.v4 import new_code_cell, new_notebook

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAB = ["-m", "jupyterlab", "--LabApp.expose_app_in_browser=True"]
NOTEBOOK = ["-m", "notebook", "--JupyterNotebookApp.expose_app_in_browser=True"]
PANEL = "window.jupyterapp?.shell.currentWidget"


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def server(folder, command=LAB, python=sys.executable):
    """Serve a folder, with settings of its own, and give a function from a path to its URL."""
    with tempfile.TemporaryDirectory() as home:
        settings = Path(home, "settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
        env = dict.fromkeys([*names, "JUPYTERLAB_WORKSPACES_DIR"], home)
        env["JUPYTERLAB_SETTINGS_DIR"] = str(settings.parents[1])
        # Not port 0, nor kernels on TCP: Jupyter lets go of such a port before it uses it.
        options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=18888"]
        if os.name == "posix":
            options.append("--KernelManager.transport=ipc")
        options += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
        options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        with Path(home, "log").open("w") as log:
            process = subprocess.Popen(
                [python, *command, *options], cwd=folder, env=os.environ | env, stderr=log
            )
        try:
            info = _wait_for_server(Path(home), process)
            yield lambda path: f"{info['url']}{path}?token={info['token']}"
        finally:
            process.terminate()
            process.wait(30)


class SharedServers(ExitStack):
    """One server for each command, started on first use. All of them serve the folder `root`."""

    def __init__(self, root):
        super().__init__()
        self.root = root
        self.urls = {}
        self.workspaces = 0

    def url(self, notebook, command=LAB):
        if tuple(command) not in self.urls:
            self.urls[tuple(command)] = self.enter_context(server(self.root, command))
        # In a new workspace, or JupyterLab restores earlier notebooks, and may put one in front.
        self.workspaces += 1
        view = "notebooks" if command == NOTEBOOK else f"lab/workspaces/{self.workspaces}/tree"
        return self.urls[tuple(command)](f"{view}/{notebook.relative_to(self.root).as_posix()}")

    def end_kernels(self):
        with requests.Session() as client:
            client.trust_env = False  # no proxy
            for url in self.urls.values():
                for session in client.get(url("api/sessions"), timeout=60).json():
                    client.delete(url(f"api/sessions/{session['id']}"), timeout=60)


def _wait_for_server(home, process):
    for _ in range(600):
        assert process.poll() is None, (home / "log").read_text()
        if "is running at" in (home / "log").read_text():
            # The file is jpserver-PID.json, or nbserver-PID.json for Notebook 6.
            with suppress(StopIteration, json.JSONDecodeError):  # it may not be written yet
                return json.loads(next(home.glob("??server-*.json")).read_text())
        time.sleep(0.1)
    raise TimeoutError("Jupyter did not start")


def write(path, *sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[*map(new_code_cell, sources)], metadata=kernel), path)


def open_notebook(page, url):
    page.goto(url)
    wait_until_idle(page)


def wait_until_idle(page):
    idle = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
    page.wait_for_function(idle, timeout=90_000)


def command(page, name):
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)
