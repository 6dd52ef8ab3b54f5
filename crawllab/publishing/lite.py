"""JupyterLite, with Python and every library that the course needs on the site itself.

What only a cell of the user's imports, such as matplotlib or pandas, comes from Pyodide's own host.
"""

import hashlib
import io
import json
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from importlib import import_module, metadata
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from crawllab.files import COURSE, DATA
from crawllab.grading.notebooks import Notebook

FOLDER = "live"
PYODIDE = "314.0.8"
_TARBALL = f"https://registry.npmjs.org/pyodide/-/pyodide-{PYODIDE}.tgz"
_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_OTHER_LIBRARIES = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
_PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
_MARKERS = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}
# IPython is Pyodide's own version, which does without psutil.
_WANTED = """micropip ipython==9.12.0 jedi==0.19.2 comm networkx numpy requests beautifulsoup4
    jinja2 protego w3lib tqdm"""
_UNUSED = {"widgetsnbextension", "jupyterlab-widgets", "pexpect", "ptyprocess"}
_HAND_IN = (
    "**Your work is saved in this browser only.** To hand it in, or to keep a copy, choose "
    "*File > Download*. If a cell never ends, choose *Kernel > Restart Kernel*: your text stays."
)


def build(site: Path, notebooks: Mapping[str, Notebook], data: Mapping[str, Path]) -> None:
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "files" / "exercises").mkdir(parents=True)
        for name, notebook in notebooks.items():
            nbformat.write(_for_browser(notebook), work / "files" / name)
        for name, path in data.items():
            (work / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            copy(path, work / "files" / name)
        for settings in Path(__file__).with_name("settings").iterdir():
            copy(settings, work)
        apps = ["--apps=notebooks", "--apps=tree", "--apps=edit", "--apps=lab", "--no-sourcemaps"]
        _run(work, "jupyterlite_core", "build", f"--output-dir={site / FOLDER}", *apps)
        _add_python(site / FOLDER / "python", work)
    _allow_one_tab(site / FOLDER / "notebooks" / "index.html")


def _allow_one_tab(page: Path) -> None:
    """The page starts the application with its only import. Our script runs before that."""
    copy(Path(__file__).with_name("one_tab.js"), page.parent)
    wait = 'await (await import("./one_tab.js")).waitForOtherTabs();'
    html = page.read_text(encoding="utf-8")
    page.write_text(html.replace("await import(", f"{wait} await import("), encoding="utf-8")


def _for_browser(notebook: Notebook) -> Notebook:
    result = nbformat.from_dict(notebook)
    if "crawllab" in result.metadata:  # a handout
        result.cells.insert(1, nbformat.v4.new_markdown_cell(_HAND_IN, id="hand-in"))
    else:  # so that Run All goes on past a cell that a browser cannot run
        for cell in result.cells:
            cell.metadata.setdefault("tags", []).append("raises-exception")
    return result


def _add_python(folder: Path, work: Path) -> None:
    """Pyodide, and a lock file that tells it which wheel holds each module."""
    tarball = requests.get(_TARBALL, timeout=120).content
    if hashlib.sha256(tarball).hexdigest() != _SHA256:
        raise ValueError(f"{_TARBALL} did not give Pyodide {PYODIDE}.")
    folder.mkdir()
    with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
        files: dict[str, Any] = {
            Path(each.name).name: archive.extractfile(each) for each in archive
        }
        for name in _RUNTIME:
            (folder / name).write_bytes(files[name].read())
        lock = json.load(files["pyodide-lock.json"])
    for package in lock["packages"].values():
        package["file_name"] = _OTHER_LIBRARIES + package["file_name"]

    # PyPI has no MarkupSafe for the browser, but its Python files are enough.
    _pack(work, "markupsafe", {})
    _pack(work, "crawllab", {"data": DATA, "notebooks/answers": COURSE / "answers"})
    # A widget's two halves must be of one version, and JupyterLite took the installed one.
    widgets = [f"{name}=={metadata.version(name)}" for name in ("anywidget", "ipywidgets")]
    download = ["download", "--only-binary=:all:", "--find-links=.", *_PLATFORM]
    _run(work, "pip", *download, *_WANTED.split(), *widgets)
    for wheel in work.glob("*.whl"):
        package = _lock_entry(wheel)
        if package["name"] not in _UNUSED:
            lock["packages"][package["name"]] = package
            (folder / package["file_name"]).parent.mkdir()
            copy(wheel, folder / package["file_name"])
    lock["packages"]["crawllab"]["depends"] = ["networkx"]  # crawllab.browser fetches the rest
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _pack(folder: Path, name: str, more: Mapping[str, Path]) -> None:
    """Make a wheel of an installed package, and of `more` folders to put inside it."""
    version = metadata.version(name)
    package = Path(str(import_module(name).__file__)).parent
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(
        folder / f"{name}-{version}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED
    ) as wheel:
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        for place, root in {"": package, **more}.items():
            for path in sorted(root.rglob("*.*")):
                inside = Path(place, path.relative_to(root))
                is_wanted = place or inside.parts[0] not in ("data", "notebooks", "grading")
                if is_wanted and path.suffix not in (".pyc", ".so", ".pyd"):
                    wheel.write(path, name / inside)


def _lock_entry(wheel: Path) -> dict[str, Any]:
    with zipfile.ZipFile(wheel) as archive:
        [info] = [each for each in zipfile.Path(archive).iterdir() if each.name.endswith("-info")]
        about = metadata.PathDistribution(info)
        modules = {name.split("/")[0].removesuffix(".py") for name in archive.namelist()}
        needs: Iterable[Requirement] = map(Requirement, about.requires or [])
        needs = [need for need in needs if not need.marker or need.marker.evaluate(_MARKERS)]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        return {
            "name": canonicalize_name(about.name),
            "version": about.version,
            "file_name": f"{digest[:8]}/{wheel.name}",  # so that no browser uses a stale copy
            "sha256": digest,
            "install_dir": "site",
            "package_type": "package",
            "imports": sorted(filter(str.isidentifier, modules)),
            "depends": sorted({canonicalize_name(need.name) for need in needs} - _UNUSED),
        }


def _run(folder: Path, module: str, *arguments: str) -> None:
    command = [sys.executable, "-m", module, *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        raise ValueError(f"{module} failed:\n{result.stderr[-2000:]}")
