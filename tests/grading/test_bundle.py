"""The bundle's own scripts, laid out as Gradescope's "Autograder Specifications" describe."""

import json
import os
import shutil
import stat
import subprocess
import sys
import sysconfig
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from classwork import RIGHT, answers, master, solution, write
from typer.testing import CliRunner

from crawllab.cli import app
from crawllab.grading import bundle, running
from crawllab.grading.bundle import gradescope

TEST_KEYS = {"score", "max_score", "name", "number", "output", "tags", "visibility", "extra_data"}


@pytest.fixture
def root():
    # Other users cannot enter pytest's own folders, and perhaps not $TMPDIR.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def open_to_others(path):
    path = path.resolve()
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in [path, *path.parents])


def link_or_copy(source, target):
    if Path(source).stat().st_mode & stat.S_IROTH:
        with suppress(OSError):  # as between two file systems
            return os.link(source, target)
    shutil.copyfile(source, target)
    return Path(target).chmod(0o755)


def lend_libraries(target):
    """This environment's libraries but for crawllab, where the students' user can read them."""
    source = Path(sysconfig.get_path("purelib"))
    if os.geteuid() != 0 or open_to_others(source):
        target.mkdir()
        for path in source.iterdir():
            if "crawllab" not in path.name:
                (target / path.name).symlink_to(path)
    else:
        ours = shutil.ignore_patterns("*crawllab*")
        shutil.copytree(source, target, ignore=ours, copy_function=link_or_copy)
    for folder, _, _ in os.walk(target):
        Path(folder).chmod(0o755)


def python_folder():
    """Where to find a python3 that fits our libraries, and that the students' user may run."""
    folder = Path(sys.base_prefix, "bin")
    if os.geteuid() != 0 or open_to_others(folder):
        return folder
    if not Path(f"/usr/bin/python3.{sys.version_info.minor}").exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("as root, this needs a Python of the same version that other users can run")
    return Path("/usr/bin")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def unpack(solved, root):
    gradescope(solved, root / "a.zip")
    shutil.unpack_archive(root / "a.zip", root / "source")
    (root / "results").mkdir()


def results(root):
    return json.loads((root / "results/results.json").read_text())


@pytest.mark.slow
def test_the_bundle_sets_itself_up_and_grades(tmp_path, root):
    target, solved = tmp_path / "autograder.zip", master(tmp_path / "m.ipynb")
    command = ["assign", str(solved), "--out", str(tmp_path / "out"), "--gradescope"]
    assert "outside" in CliRunner().invoke(app, [*command, str(tmp_path / "out/a.zip")]).output
    assert "Autograder Points to 7." in CliRunner().invoke(app, [*command, str(target)]).output
    with zipfile.ZipFile(target) as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert [name for name in archive.namelist() if ".ipynb" in name] == ["master/m.ipynb"]
    Path(shutil.copy(root / "source/run_autograder", root)).chmod(0o755)

    # With no network, pip finds the requirements already met by this environment's libraries.
    lend_libraries(libraries := root / "site-packages")
    # As in Gradescope's image, python3 is too old, so setup.sh must use python3.11.
    old = tmp_path / "bin"
    if sys.version_info[:2] == (3, 11):
        script(old / "python3", "exit 1")
    env = {
        "PATH": f"{old}:{python_folder()}:/usr/bin:/bin",
        "PYTHONPATH": str(libraries),
        "PIP_NO_INDEX": "1",
    }
    peek = f"assert cl.__file__.startswith('{root}/runtime/')\n"
    if os.geteuid() == 0:  # as on Gradescope
        peek += f"import os\nassert not os.access('{root}/source/master/m.ipynb', os.R_OK)\n"
        peek += f"assert not os.access('{root}/results', os.W_OK)\n"
    subprocess.run(["bash", root / "source/setup.sh"], env=env, check=True)
    write(root / "submission/mine.ipynb", answers(order=peek + RIGHT["order"], wrap="wrap = str"))
    subprocess.run(["./run_autograder"], cwd=root, env=env, check=True)

    tests = results(root)["tests"]
    assert results(root)["score"] == 5 and all(test.keys() <= TEST_KEYS for test in tests)
    marks = [(test["name"], test["score"], test["max_score"]) for test in tests]
    assert marks == [("order", 4, 4), ("wrap", 0, 2), ("line", 1, 1)]
    assert "isinstance" in tests[1]["output"]


def test_the_bundle_requires_what_the_master_imports(tmp_path):
    (tmp_path / "helpers.py").write_text("from PIL import Image")
    setup = "import json, helpers, crawllab.graphs\nimport not_installed_here"
    answer = solution("def f():\n    import hypothesis.strategies")
    solved = write(tmp_path / "m.ipynb", [setup, answer, "assert f()"])
    gradescope(solved, tmp_path / "a.zip")
    required = zipfile.ZipFile(tmp_path / "a.zip").read("requirements.txt").decode().split()
    assert {"hypothesis", "pillow", "pandas"} <= set(required)  # networkx may need pandas
    assert not {"json", "helpers", "crawllab", "not_installed_here"} & set(required)


@pytest.mark.slow
def test_no_bundle_is_written_that_could_grade_nobody(tmp_path):
    answer = solution("def f():\n    return 1")
    solved = write(tmp_path / "m.ipynb", [answer, "assert f() == 2"])
    command = ["assign", str(solved), "--out", str(tmp_path / "out"), "--gradescope"]
    result = CliRunner().invoke(app, [*command, str(tmp_path / "a.zip")])
    assert result.exit_code == 1 and "fails its own check" in result.output
    assert not (tmp_path / "a.zip").exists()


@pytest.mark.parametrize("grader", [None, "exit 1", "kill -9 $$", "exec sleep 60"])
def test_a_grader_that_fails_still_leaves_results(tmp_path, root, grader):
    unpack(master(tmp_path / "m.ipynb"), root)
    if grader:
        script(root / "runtime/venv/bin/python", grader)
    runner = root / "source/run_autograder"
    runner.write_text(runner.read_text().replace("limit=480", "limit=0.2"))
    subprocess.run(["bash", runner], check=True, timeout=30)
    assert results(root)["score"] == 0 and "did not finish" in results(root)["output"]


def test_a_missing_submission_gets_results(tmp_path, root):
    unpack(master(tmp_path / "m.ipynb"), root)
    (root / "submission").mkdir()
    bundle.run(root)
    assert results(root)["score"] == 0 and "no notebook" in results(root)["output"]


@pytest.mark.slow
def test_marks_earned_before_the_deadline_stand(tmp_path, root, monkeypatch):
    unpack(master(tmp_path / "m.ipynb"), root)
    late = tmp_path / "late"
    write(root / "submission/q.ipynb", answers(wrap=f"open({str(late)!r}, 'w')\n{RIGHT['wrap']}"))
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + 600 * late.exists())
    monkeypatch.setattr(running, "time", clock)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    bundle.run(root)
    assert [test["score"] for test in results(root)["tests"]] == [4, 0, 0]
    assert "Not reached" in results(root)["tests"][-1]["output"]


@pytest.mark.slow
def test_set_up_fails_if_the_students_user_cannot_run_python(tmp_path, root):
    if os.geteuid() != 0:
        pytest.skip("only root runs students' code as another user")
    gradescope(master(tmp_path / "m.ipynb"), tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", root / "source")
    (root / "runtime").mkdir(mode=0o700)
    env = {"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin", "PIP_NO_INDEX": "1"}
    done = subprocess.run(["bash", root / "source/setup.sh"], env=env, capture_output=True)
    assert done.returncode == 1
    assert b"nobody cannot run" in done.stderr
