"""Firefox, driven through Marionette, which is built into it."""

import json
import os
import shutil
import socket
import subprocess
import time
from itertools import takewhile

import pytest

PREFERENCES = 'user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);\n'


def receive(stream):
    """A message is its length, a colon, and JSON."""
    length = b"".join(takewhile(bytes.isdigit, iter(lambda: stream.read(1), b"")))
    return json.loads(stream.read(int(length)))


def wait_for_port(profile, process):
    file = profile / "MarionetteActivePort"
    for _ in range(900):
        assert process.poll() is None, "Firefox stopped"
        if file.exists() and file.read_text():
            return int(file.read_text())
        time.sleep(0.1)
    raise TimeoutError("Firefox did not start")


@pytest.fixture
def firefox(tmp_path_factory):
    """A function that sends one WebDriver command, and returns its value."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("this test needs Firefox on PATH")
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(PREFERENCES)
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    process = subprocess.Popen(command, env=os.environ | {"HOME": str(profile)})
    try:
        address = ("127.0.0.1", wait_for_port(profile, process))
        with socket.create_connection(address, 90) as link, link.makefile("rb") as stream:

            def send(name, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive(stream)
                assert not error, error
                return result.get("value")

            receive(stream)  # its greeting
            send("NewSession")
            yield send
    finally:
        process.terminate()
        process.wait(30)
