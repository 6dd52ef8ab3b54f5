"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "path", [p for p in PAGES if EXAMPLE.search(read(p))], ids=lambda p: p.name
)
def test_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "examples.py"  # a file, so that watch can find a function's source
    script.write_text("\n".join(EXAMPLE.findall(read(path))), encoding="utf-8")
    exec(compile(read(script), str(script), "exec"), {"__name__": "__main__"})


def test_the_readmes_watched_cell_runs(tmp_path):
    [cell] = re.findall(r"^```py\n(%%watch.*?)^```", read(PAGES[0]), re.MULTILINE | re.DOTALL)
    code = f"import crawllab; print(get_ipython().run_cell({cell!r}).result.order)"
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", code]
    assert "['A', 'B', 'C', 'D']" in subprocess.check_output(command, encoding="utf-8")


def test_links_lead_to_files():
    for path in [*PAGES, *ROOT.glob("notebooks/*.ipynb")]:
        for target in re.findall(r"\]\(([\w./-]+\.(?:md|ipynb|png|gif))[#)]", read(path)):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


def test_links_lead_to_headings():
    for path in PAGES:
        for name, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", read(path)):
            target = path.parent / name if name else path
            headings = re.findall(r"^#+ (.+)", read(target), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{path.name} links to {name}#{anchor}"
