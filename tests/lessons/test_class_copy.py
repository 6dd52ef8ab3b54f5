import subprocess
import sys

import nbformat
from student_answers import NOTEBOOKS


def test_a_copy_for_a_class_has_no_solutions_and_installs_itself_in_colab(tmp_path):
    script, copy = NOTEBOOKS.parent / "scripts/class_copy.py", tmp_path / "copy"
    command = [sys.executable, script, copy, "https://github.com/you/course.git"]
    links = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert links[0] == (
        "https://colab.research.google.com/github/you/course/blob/main/notebooks/00-start.ipynb"
    )
    notebooks = list(copy.glob("notebooks/**/*.ipynb"))
    assert len(notebooks) == len(links) > 20
    for path in notebooks:
        assert "BEGIN SOLUTION" not in path.read_text(encoding="utf-8")
        first = nbformat.read(path, as_version=4).cells[0]
        assert first.source.endswith("install --quiet git+https://github.com/you/course")
    assert subprocess.run(command, capture_output=True, check=False).returncode == 1
