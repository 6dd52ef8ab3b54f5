"""Runs in the student's kernel, and there runs each step: the student's cells and the master's."""

import ast
import builtins
import json
import linecache
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from types import CodeType, FrameType
from typing import Any

import numpy as np

from crawllab.exercises import LIBRARY, borrowed_by_call, borrowed_by_definition, library_caller
from crawllab.exercises.checking import CONTRACTS
from crawllab.grading import cells, failures
from crawllab.grading.inputs import Snapshot
from crawllab.grading.messages import Instructions, Reply, Request
from crawllab.grading.originals import Originals

_UNBOUND = object()  # stands for the value of a name that has none
# The code below finds its built-ins in this copy, which `builtins.eval = ...` does not change.
globals()["__builtins__"] = dict(vars(builtins))


class Harness:
    current: "Harness"  # a kernel has one, kept here so that no name in the notebook holds it

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.namespace: dict[str, Any] = shell.user_ns
        self.saved: dict[tuple[int, str], Any] = {}  # by the master's step, and the name
        _silence(shell)
        Harness.current = self
        self.originals = Originals()
        random.seed(0)
        np.random.seed(0)

    async def run(self, request_json: str, payload_source: str) -> None:
        """Run a step, undo its changes to the set-up, and attach a `Reply` to the kernel's own."""
        request: Request = json.loads(request_json)
        before = Snapshot(self.namespace, request["protected"])
        if request["instructions"]:
            self.originals.restore()
            CONTRACTS.clear()
            reply = await self._run_masters_step(request["source"], request["instructions"])
            reply = replace(reply, contracts=list(map(list, CONTRACTS)))
        else:
            reply = await self._run_students_cell(request["source"])
        changed = before.changed()
        restored = sorted(name for name in changed if name not in request["may_change"])
        for name in restored:
            self._undo_change(name, before)
        message = reply.message.encode(errors="replace").decode()  # half an emoji cannot be sent
        reply = replace(reply, message=message, changed=changed, restored=restored)
        self.shell.payload_manager.write_payload({"source": payload_source, "reply": asdict(reply)})

    def _undo_change(self, name: str, before: Snapshot) -> None:
        before.restore(name)
        # That may have made a copy, which later steps must get in place of the changed object.
        for (index, saved_name), value in self.saved.items():
            if saved_name == name and value is before.values[name]:
                self.saved[index, name] = self.namespace[name]

    async def _run_students_cell(self, source: str) -> Reply:
        """Run every statement, even after one that fails. The reply tells of the first failure."""
        compiler = self.shell.compile
        try:
            python = self._to_python(source)
            file = compiler.cache(python, raw_code=source)  # so that `inspect` finds the source
            statements = compiler.ast_parse(python, file).body
        except Exception as error:
            return failures.in_students_cell(error)
        failed: list[Reply] = []
        for statement in statements:
            try:
                with compiler.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                    code = compiler(ast.Module([statement], []), file, "exec")
                await self._execute(code)
            except MemoryError:
                return Reply(stopped="out of memory")
            except BaseException as error:
                failed.append(failures.in_students_cell(error))
        if not failed:
            return Reply(passed=True)
        undefined = [name for failure in failed for name in failure.undefined]
        return replace(failed[0], undefined=undefined)

    async def _run_masters_step(self, source: str, instructions: Instructions) -> Reply:
        """Run it with the master's values in its names, then give the student's values back."""
        students_values = {name: self._value(name) for name in instructions["restore"]}
        for name, index in instructions["restore"].items():
            self._bind(name, self.saved.get((index, name), _UNBOUND))
        before = dict(self.namespace)

        reply = await self._run_whole(source, instructions)

        for name in instructions["save"]:
            value = self._value(name)
            # After a failure, a name that the step did not reach may hold the student's value.
            if reply.passed or name in students_values or value is not before.get(name):
                self.saved[instructions["index"], name] = value
        for name, value in students_values.items():
            if name not in instructions["save"]:
                self._bind(name, value)
        return reply

    async def _run_whole(self, source: str, instructions: Instructions) -> Reply:
        """Run the master's code up to its first error."""
        file = f"{failures.MASTER_FILE_PREFIX} {instructions['index']}>"
        first_hidden_line = instructions["first_hidden_line"]
        visible_lines = source.splitlines(keepends=True)
        if first_hidden_line is not None:
            visible_lines = visible_lines[: first_hidden_line - 1]
        linecache.cache[file] = (0, None, visible_lines, file)
        reply = Reply(passed=True)
        borrowed: set[str] = set()
        try:
            code = compile(self._to_python(source), file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            if instructions["detect_borrowing"]:
                with self._detecting_borrowing(instructions["answers"], borrowed):
                    await self._execute(code)
            else:
                await self._execute(code)
        except BaseException as error:
            reply = failures.in_masters_step(error, file, first_hidden_line)
        return replace(reply, borrowed=sorted(borrowed))

    def _to_python(self, source: str) -> str:
        return cells.leading_blank_lines(source) + str(self.shell.transform_cell(source))

    async def _execute(self, code: CodeType) -> None:
        coroutine = eval(code, self.namespace)  # None, unless the code has a top-level `await`
        if coroutine is not None:
            await coroutine

    def _value(self, name: str) -> Any:
        return self.namespace.get(name, _UNBOUND)

    def _bind(self, name: str, value: Any) -> None:
        if value is _UNBOUND:
            self.namespace.pop(name, None)
        else:
            self.namespace[name] = value

    @contextmanager
    def _detecting_borrowing(self, answers: list[str], borrowed: set[str]) -> Iterator[None]:
        """Add to `borrowed` each part of crawllab that an answer is, inherits or calls."""

        def on_event(frame: FrameType, event: str, result: Any) -> None:
            leaves_notebook = event == "call" and frame.f_globals is not self.namespace
            if leaves_notebook and self._is_students(frame.f_back):
                borrowed.update(borrowed_by_call(frame))
            if self._is_students(library_caller(frame, event, result)):
                borrowed.add(LIBRARY.name)

        for name in answers:
            borrowed.update(borrowed_by_definition(self.namespace.get(name)))
        sys.setprofile(on_event)
        try:
            yield
        finally:
            sys.setprofile(None)

    def _is_students(self, frame: FrameType | None) -> bool:
        if frame is None or frame.f_globals is not self.namespace:
            return False
        return not failures.is_masters(frame)


def _silence(shell: Any) -> None:
    """Nobody is looking, so nothing is drawn, printed or stored. `exit()` does nothing."""
    shell.ask_exit = lambda: None
    shell.ast_node_interactivity = "none"
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.InteractiveTB.structured_traceback = lambda *_, **__: []
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: PTH123, SIM115
