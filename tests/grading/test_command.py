import signal
import subprocess
import sys
import time

import pytest
from classwork import answers, master, rows, solution, write
from sweeps import sample
from typer.testing import CliRunner

from crawllab.cli import app


@pytest.fixture
def arguments(tmp_path):
    write(tmp_path / "in/ann.ipynb", answers())
    solved = master(tmp_path / "m.ipynb")
    return ["grade", str(solved), str(tmp_path / "in"), "--out", str(tmp_path / "out")]


@pytest.mark.parametrize(
    "platform, script, advice",
    [
        ("linux", None, "apt install bubblewrap"),
        ("linux", "#!/bin/sh\necho No permissions >&2; exit 1", "No permissions"),
        ("linux", "#!/bin/sh\nexit 1", "sudo apparmor_parser -r /etc/apparmor.d/bwrap"),
        ("linux", "#!/bin/sh\nexit 1", "--security-opt seccomp=unconfined"),
        ("darwin", None, "WSL, in a Linux container, or on Gradescope"),
    ],
)
def test_without_bubblewrap_nothing_runs(
    tmp_path, arguments, monkeypatch, platform, script, advice
):
    CliRunner().invoke(app, ["grade", "no", "no", "--out", "no"])  # imports, as the real platform
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", platform)
    if script:
        (tmp_path / "bwrap").write_text(script)
        (tmp_path / "bwrap").chmod(0o755)
    result = CliRunner().invoke(app, arguments)
    assert result.exit_code == 1 and advice in result.output and "--no-sandbox" in result.output
    assert not (tmp_path / "out").exists()


def test_a_master_that_fails_grades_nobody(tmp_path, arguments):
    (tmp_path / "limit.txt").write_text("7")
    check = "import asyncio\nassert f() == await asyncio.sleep(0, open('limit.txt').read())"
    write(tmp_path / "m.ipynb", [solution("def f():\n    return '7'"), check, "assert not f()"])
    result = CliRunner().invoke(app, [*arguments, "--no-sandbox"])
    assert result.exit_code == 1 and "fails its own check f (cell 3)" in result.output
    assert not (tmp_path / "out/grades.csv").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such sockets")
@pytest.mark.slow
def test_kernels_without_the_sandbox_do_not_compete_for_ports(tmp_path, arguments):
    cells = [
        solution("import ipykernel\ndef f():\n    return ipykernel.get_connection_info(unpack=1)"),
        "# Check: f (1 point)\nassert f()['transport'] == 'ipc'",
    ]
    write(tmp_path / "m.ipynb", cells)
    write(tmp_path / "in/ann.ipynb", cells)
    result = CliRunner().invoke(app, [*arguments, "--no-sandbox"])
    assert result.exit_code == 0, result.output
    assert rows(tmp_path / "out")["ann"]["total"] == "1"


@pytest.mark.parametrize("stop", sample([signal.SIGTERM, signal.SIGHUP], every=2))
def test_an_interrupt_keeps_finished_rows_and_the_last_gradebook(
    tmp_path, arguments, bubblewrap, stop
):
    write(tmp_path / "in/zed.ipynb", answers(order="import time\ntime.sleep(600)"))
    (out := tmp_path / "out").mkdir()
    (out / "grades.csv").write_text("the teacher's edits")
    command = [sys.executable, "-m", "crawllab", *arguments, "--timeout", "600", "--jobs", "3"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (out / "feedback/ann.html").exists():
            time.sleep(0.1)
        process.send_signal(stop)
        assert "Interrupted" in process.communicate(timeout=60)[1]
    assert {student: row["total"] for student, row in rows(out).items()} == {"ann": "7"}
    assert (out / "earlier-grades-1.csv").read_text() == "the teacher's edits"
