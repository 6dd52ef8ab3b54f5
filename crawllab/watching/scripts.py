"""Watch a student's own call or whole script, on their own data."""

import io
import linecache
import re
import sys
import tokenize
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from IPython import get_ipython
from IPython.core.error import UsageError

from crawllab.runs import Run
from crawllab.trace import Ending
from crawllab.watching.session import Session
from crawllab.watching.student_code import is_student_file

_LINES_ECHOED = 200
_EXITS = {"exit": sys.exit, "quit": sys.exit}  # Python's own would close the input, or the kernel


class _Echo(io.StringIO):
    """Keeps what is printed, and prints it too, as a script may ask a question.

    After many lines, the rest waits for a flush. An endless loop would freeze the notebook.
    """

    mode = "w"  # as a real file has

    def __init__(self, screen: TextIO) -> None:
        super().__init__()
        self._screen = screen
        self._lines = 0
        self.unsent: list[str] = []

    def write(self, text: str) -> int:
        if self._lines < _LINES_ECHOED:
            self._screen.write(text)
        else:
            self.unsent.append(text)
        self._lines += text.count("\n")
        return super().write(text)

    def reconfigure(self, **_options: object) -> None:
        """Scripts call this to print UTF-8 on Windows. Here they can print any text already."""

    def fileno(self) -> int:
        """Scripts for online judges write to it directly."""
        return self._screen.fileno()

    def flush(self) -> None:
        self._screen.write("".join(self.unsent))
        self.unsent.clear()
        self._screen.flush()


def watch_call(call: Callable[[], Any], max_pages: int | None, frontier: str) -> Run:
    echo = _Echo(sys.stdout)
    session = Session(max_pages, frontier, echo)
    session.run(call)
    if session.call.stopped and echo.unsent:
        echo.unsent = ["… and so on, until it was stopped.\n"]
    echo.flush()
    return Run(session.recording(Ending()).trace)


def watch_cell(
    source: str, filename: str, names: dict[str, Any], max_pages: int | None, frontier: str
) -> Run:
    """Run source as a notebook would. Its variables stay in `names`."""
    code = compile(source, filename, "exec", dont_inherit=True)
    with _lent(names, _EXITS):
        return watch_call(lambda: exec(code, names), max_pages, frontier)


def watch_magic(options: str, cell: str) -> Run:
    """`%%watch`, which may be followed by `frontier="todo"` and `max_pages=5000`."""
    option = r"""(frontier|max_pages)\s*=\s*["']?([\w.]+)["']?"""
    chosen = dict(re.findall(option, options))
    max_pages = chosen.get("max_pages", "")
    if re.sub(option, "", options).strip(" ,") or max_pages.strip("0123456789_"):
        raise UsageError('%%watch takes only frontier="NAME" and max_pages=NUMBER on its line.')
    shell: Any = get_ipython()
    source = shell.transform_cell(cell)
    filename = shell.compile.cache(source)
    limit = int(max_pages) if max_pages else None
    try:
        return watch_cell(source, filename, shell.user_ns, limit, chosen.get("frontier", ""))
    except SyntaxError as error:  # its traceback would be all our own frames
        line = (error.text or "").strip()
        raise UsageError(f"{type(error).__name__}: {error.msg}, at `{line}`.") from None


def watch_file(
    path: Path, max_pages: int | None, frontier: str, arguments: Sequence[str] = ()
) -> Run:
    """Run a file as `python file.py` would."""
    path = path.expanduser().resolve()
    with tokenize.open(path) as file:
        source = file.read()
    linecache.checkcache()  # it may have been edited since it was last watched
    module = ModuleType("__main__")
    module.__file__ = str(path)
    settings = {"argv": [str(path), *arguments], "path": [str(path.parent), *sys.path]}
    with ExitStack() as afterwards:
        afterwards.callback(_forget_modules_beside, path, set(sys.modules))
        afterwards.enter_context(_lent(vars(sys), settings))
        afterwards.enter_context(_lent(sys.modules, {"__main__": module}))
        return watch_cell(source, str(path), vars(module), max_pages, frontier)


@contextmanager
def _lent(names: dict[str, Any], values: dict[str, Any]) -> Iterator[None]:
    before = {name: names[name] for name in values if name in names}
    names.update(values)
    try:
        yield
    finally:
        for name, value in values.items():
            if names.get(name) is value:
                del names[name]
        for name, value in before.items():
            names.setdefault(name, value)


def _forget_modules_beside(script: Path, known: set[str]) -> None:
    """Another script may have a `util.py` of its own, and this one may be edited."""
    for name in sys.modules.keys() - known:
        file = getattr(sys.modules[name], "__file__", None)
        if file and is_student_file(file) and Path(file).is_relative_to(script.parent):
            del sys.modules[name]
