"""A Gradescope autograder: writing the bundle, and what the bundle runs.

The layout follows Gradescope's Autograder Specifications. The scripts have run on Debian 12; Ubuntu
22.04's python3.11 is 3.11.0rc1, and is untried.
"""

import json
import os
import stat
import sys
import time
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from crawllab.files import DATA, replacing
from crawllab.grading import batch, cells, submissions
from crawllab.grading.kernel import Launcher, Limits
from crawllab.grading.marking import Mark, Result
from crawllab.grading.sandbox import NOBODY, PACKAGE
from crawllab.grading.steps import Step, code_of
from crawllab.grading.worksheet import Worksheet

_SCRIPTS = Path(__file__).with_name("templates")
_UNIX = 3  # a zip entry's `create_system`
_EXECUTABLE = (stat.S_IFREG | 0o755) << 16  # a zip entry's `external_attr`
_NOT_NEEDED = ("jupyterlab", "notebook")  # requirements that grading can do without
_USED_BY_NETWORKX = {"scipy", "pandas"}  # it imports them only when a function needs them
GRADING_SECONDS = 360  # `run_autograder` allows 480, and Gradescope 600
_NOT_FOR_GRADING = {"__pycache__", "notebooks", "publishing"}  # folders of the package


def gradescope(master: Path, target: Path) -> None:
    """Write the zip to upload."""
    worksheet = Worksheet(master)
    if target.suffix.lower() != ".zip":
        raise ValueError(f"Cannot write {target}: end its name in .zip")
    files = {f"master/{name}": data for name, data in worksheet.files.items()}
    files[f"master/{master.stem}.ipynb"] = master.read_bytes()
    packages = metadata.packages_distributions()
    imported = _imported_modules(worksheet) | _USED_BY_NETWORKX
    requirements = [
        line
        for line in metadata.requires("crawllab") or []
        if "extra ==" not in line and not line.startswith(_NOT_NEEDED)
    ]
    requirements += sorted({name for module in imported for name in packages.get(module, [])})
    files["requirements.txt"] = "".join(f"{line}\n" for line in requirements).encode()
    files |= _library_files()
    with (
        replacing(target) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for script in ("setup.sh", "run_autograder"):
            entry = zipfile.ZipInfo(script)
            entry.create_system = _UNIX
            entry.external_attr = _EXECUTABLE
            archive.writestr(entry, (_SCRIPTS / script).read_text())
        for name, data in files.items():
            archive.writestr(name, data)


def _library_files() -> dict[str, bytes]:
    """crawllab, which no index has, as if it were installed in lib/."""
    version = metadata.version("crawllab")  # crawllab looks this up
    about = f"Metadata-Version: 2.1\nName: crawllab\nVersion: {version}\n"
    files = {f"lib/crawllab-{version}.dist-info/METADATA": about.encode()}
    for folder, destination in [(PACKAGE, "lib/crawllab"), (DATA, "lib/crawllab/data")]:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder)
            if path.is_file() and not _NOT_FOR_GRADING & set(name.parts):
                files[f"{destination}/{name.as_posix()}"] = path.read_bytes()
    return files


def _imported_modules(worksheet: Worksheet) -> set[str]:
    """What the master and the modules beside it import, other than Python's own and crawllab."""
    code = code_of(worksheet.steps)
    own = {"crawllab", *sys.stdlib_module_names}
    for name, data in worksheet.files.items():
        if name.endswith(".py"):
            own.add(name.removesuffix(".py"))
            code += cells.statements(data.decode(errors="replace"))
    return {module.partition(".")[0] for module in cells.imported(code)} - own


def run(folder: Path) -> None:
    """Grade the one submission in Gradescope's folder."""
    worksheet = Worksheet(next((folder / "source/master").glob("*.ipynb")))
    is_root = os.geteuid() == 0
    deadline = time.monotonic() + GRADING_SECONDS
    limits = Limits(sandbox=False, user=NOBODY if is_root else None, deadline=deadline)
    try:
        attempts = submissions.find(folder / "submission", worksheet.path)
    except ValueError:
        best = Result("", notes=["there is no notebook (.ipynb) among your files"])
    else:
        launcher = Launcher(limits, worksheet.seed, worksheet.files, private=[])
        finished = batch.results(worksheet, launcher, attempts, jobs=1)
        best = batch.best([result for _, result in finished])
    with replacing(folder / "results/results.json") as scratch:
        scratch.write_text(json.dumps(_results_json(worksheet, best)))


def _results_json(worksheet: Worksheet, result: Result) -> dict[str, Any]:
    tests = []
    lines = ["Not graded:", *result.notes]
    if result.marks:
        lines = [f"Graded {result.file}", *result.errors]
        tests = [_test_json(check, result.marks[check.name]) for check in worksheet.checks]
    if worksheet.questions:
        lines.append("Your written answers are marked by hand, and are not in this score.")
    return {
        "score": result.total,
        "tests": tests,
        "output": "\n".join(lines),
        "output_format": "text",
    }


def _test_json(check: Step, mark: Mark) -> dict[str, Any]:
    output = f"{mark.mistake}\n{mark.message}" if mark.mistake else "Passed."
    return {"name": check.name, "score": mark.points, "max_score": check.points, "output": output}


if __name__ == "__main__":
    run(Path(sys.argv[1]))
