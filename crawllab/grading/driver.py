"""The sandbox's first process. It runs steps on nbval's kernel, within limits of time and memory.

It reads a line of JSON and writes one back. It is run as a script, and starts faster because it
imports nothing of crawllab.

nbval alone compares a notebook with its saved outputs, which the student controls. So we drive its
kernel ourselves.
"""

from __future__ import annotations

import base64
import ctypes
import json
import os
import re
import shutil
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty
from typing import TYPE_CHECKING, Any

import nbval.kernel
import psutil

if TYPE_CHECKING:
    from crawllab.grading.messages import Request, Setup

# An expression for the class that binds no name in the student's notebook.
HARNESS = "__import__('crawllab.grading.harness', fromlist=['*']).Harness"
WORKING_FOLDER = "work"
PAYLOAD_SOURCE = "crawllab"  # tells the harness's reply from IPython's own payloads
STARTUP_SECONDS = 120
POLL_SECONDS = 0.05
MAX_PROCESSES = 64
MAX_THREADS = 512
MIN_FREE_BYTES = 100_000_000  # a step must leave this much for the next
PR_SET_DUMPABLE = 4  # from Linux's prctl.h
STDIN, STDOUT, STDERR = 0, 1, 2


class Stopped(Exception):
    """The step cannot go on, and nor can this kernel. The message is one of `messages.Stop`."""


class Clock:
    """A process's time at work or asleep, so that waiting for a busy core costs no marks."""

    def __init__(self, process: psutil.Process) -> None:
        self.process = process
        self.last_reading = time.monotonic()
        self.working = 0.0
        self.sleeping = 0.0

    def read(self) -> float:
        now = time.monotonic()
        if not psutil.LINUX:  # only Linux gives the state of each thread
            return now
        if not self._is_runnable():
            self.sleeping += now - self.last_reading
        self.last_reading = now
        with suppress(psutil.Error):
            times = self.process.cpu_times()
            self.working = times.user + times.system
        return self.working + self.sleeping

    def _is_runnable(self) -> bool:
        """Whether any thread is on a core, or waiting for one."""
        with suppress(psutil.Error):
            threads = (psutil.Process(thread.id) for thread in self.process.threads())
            return any(thread.status() == psutil.STATUS_RUNNING for thread in threads)
        return False


class Driver:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.kernel = _start_kernel()
        self.kernel.kc.iopub_channel.stop()  # so output, however much, goes nowhere
        self.process = psutil.Process(self.kernel.km.provisioner.pid)
        self.clock = Clock(self.process)

    def run(self, request: Request) -> dict[str, Any]:
        """Run a step, and return the fields of its `Reply`."""
        start = self.clock.read()
        call = f"await {HARNESS}.current.run({json.dumps(request)!r}, {PAYLOAD_SOURCE!r})"
        content = self.execute(call, self.setup["seconds"], request["may_sleep"])
        if self._kernel_is_full() or self._sandbox_is_full():
            raise Stopped("out of memory")
        reply = {"message": "Your code broke the grader."}
        for payload in content.get("payload", []):
            if payload["source"] == PAYLOAD_SOURCE:
                reply = payload["reply"]
        return reply | {"seconds": self.clock.read() - start}

    def execute(self, source: str, seconds: float, may_sleep: float = 0) -> Any:
        """Run code in the kernel, and return the content of Jupyter's `execute_reply`."""
        deadline = self.clock.read() + seconds
        slept = self.clock.sleeping
        message_id = self.kernel.execute_cell_input(source, allow_stdin=False)
        while True:
            with suppress(Empty):
                message = self.kernel.get_message("shell", timeout=POLL_SECONDS)
                if message["parent_header"].get("msg_id") == message_id:
                    return message["content"]
            if not self.kernel.is_alive():
                raise Stopped("kernel died")
            if self.clock.read() > deadline + min(self.clock.sleeping - slept, may_sleep):
                raise Stopped("out of time")
            if self._sandbox_is_full():
                raise Stopped("out of memory")

    def _kernel_is_full(self) -> bool:
        """Whether the kernel is so near the system's limit that the next step would fail."""
        if psutil.LINUX:
            with suppress(psutil.Error):
                return bool(self.process.memory_info().vms + MIN_FREE_BYTES > self.setup["memory"])
        return False

    def _sandbox_is_full(self) -> bool:
        """The system limits each process. This limits their sum, and files, which are in memory."""
        if not self.setup["sandboxed"]:
            return False
        used = sum(shutil.disk_usage(folder).used for folder in ("/tmp", "/dev/shm"))
        pids = psutil.pids()
        for pid in pids:
            with suppress(psutil.Error):
                used += psutil.Process(pid).memory_info().rss
        return used > self.setup["memory"] or len(pids) > MAX_PROCESSES


def _start_kernel() -> Any:
    # Jupyter picks TCP ports before the kernel starts, and a kernel beside it could take one.
    if os.name == "posix":
        manager = nbval.kernel.KernelManager
        nbval.kernel.KernelManager = partial(manager, transport="ipc", ip="../kernel")
    name = nbval.kernel.CURRENT_ENV_KERNEL_NAME
    return nbval.kernel.RunningKernel(name, startup_timeout=STARTUP_SECONDS)


def _set_system_limits(setup: Setup) -> None:
    if sys.platform == "linux":
        import resource

        memory = setup["memory"]
        file_size = memory // 8
        ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0)  # so the kernel may not open our pipes
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Before Linux 5.14 this would count the teacher's own threads too.
        version = [int(part) for part in re.findall(r"\d+", os.uname().release)]
        if setup["sandboxed"] and version >= [5, 14]:
            resource.setrlimit(resource.RLIMIT_NPROC, (MAX_THREADS, MAX_THREADS))


def _enter_working_folder(setup: Setup) -> None:
    Path(WORKING_FOLDER).mkdir()
    for name, data in setup["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(base64.b64decode(data))
    os.chdir(WORKING_FOLDER)


def main() -> None:
    requests = os.fdopen(os.dup(STDIN), "rb")
    replies = os.fdopen(os.dup(STDOUT), "w", buffering=1)
    for stream in (STDIN, STDOUT):  # the kernel inherits these
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    setup: Setup = json.loads(requests.readline())
    _enter_working_folder(setup)
    _set_system_limits(setup)
    if not setup["sandboxed"]:  # no namespace will end the kernel when this process ends
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    driver = Driver(setup)
    try:
        started = driver.execute(f"{HARNESS}(get_ipython());", STARTUP_SECONDS)
        if started["status"] != "ok":
            sys.exit(f"{started['ename']}: {started['evalue']}")
        os.dup2(STDOUT, STDERR)  # the grader reads errors only if the start fails
        print(json.dumps({"passed": True}), file=replies)
        for line in requests:
            print(json.dumps(driver.run(json.loads(line))), file=replies)
    except Stopped as stop:
        print(json.dumps({"stopped": str(stop)}), file=replies)
    finally:
        if not setup["sandboxed"]:
            driver.kernel.stop()
    os._exit(0)


if __name__ == "__main__":
    main()
