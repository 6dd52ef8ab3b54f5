"""The names that Canvas, Moodle, Blackboard and Brightspace give to the files in a class's zip."""

import os
import re
from collections import defaultdict
from email.utils import parsedate
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

Parts = tuple[str, ...]  # a path, split at its slashes
System = Literal["", "canvas", "anonymous canvas", "moodle", "blackboard", "brightspace"]

DATE = re.compile(r"[ _-](20\d\d[_-][01]?\d[_-][0-3]?\d|[0-3]?\d[_-][0-3]?\d[_-]20\d\d)(?!\d).*")
# The student's id is followed by the file's id, or by a word for what was typed in.
_CANVAS_FILE = r"_((?P<file>[1-9]\d*)_|(text|link)\.html$)"
_CANVAS = re.compile(rf"(?P<name>[^\s.-]*?)_((LATE|late)_)?(?P<id>[1-9]\d*){_CANVAS_FILE}")
_CANVAS_ANONYMOUS = re.compile(rf"(LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{{5}}){_CANVAS_FILE}")
_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_")  # a default group has no id
_BLACKBOARD = re.compile(r"(?P<title_and_user>.+?_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<day>[^-]+ \d{4}),? "
    r"(?P<hour>\d\d?)[_:]?(?P<minute>\d\d)\s?(?P<half>[AP]M)?"
)


class Owner(NamedTuple):
    name: str
    id: str = ""
    system: System = ""


class Upload(NamedTuple):
    owner: Owner
    time: tuple[int, ...] = ()  # from the year down, if the name tells it
    folder: Parts = ()  # that holds the whole download


def uploads(top: str, files: list[Parts], earlier: list[Parts]) -> dict[Parts, Upload]:
    """The files that one of the systems named. `top` is the folder that holds them."""
    title = _blackboard_title([*files, *earlier])
    found = {}
    for path in files:
        for depth, part in enumerate((top, *path)):
            if upload := _moodle(part) or _blackboard(part, title) or _brightspace(part):
                found[path] = upload._replace(folder=(top, *path)[:depth])
                break
    if len(files) == 1 and not found and not _canvas(files):  # perhaps from a student's own zip
        return {path[1:]: upload for path, upload in _canvas([(top, *files[0])]).items()}
    return _canvas(files) | found


def upload_time(file: str) -> tuple[int, ...]:
    """Greater for a later upload. Empty if the file's name does not tell."""
    for part in file.split("/"):
        if upload := _blackboard(part, "") or _brightspace(part):
            return upload.time
        canvas = _CANVAS_ANONYMOUS.match(part) or _CANVAS.match(part)
        if canvas and canvas["file"]:
            return (int(canvas["file"]),)  # Canvas numbers the uploads as they come
    return ()


def _moodle(name: str) -> Upload | None:
    match = _MOODLE.match(name)
    return Upload(Owner(match["name"], match["id"] or "", "moodle")) if match else None


def _blackboard_title(files: list[Parts]) -> str:
    """A title and a username may both hold `_`, so the title is what all the names start with."""
    matches = [_BLACKBOARD.match(part) for path in files for part in path]
    shared = os.path.commonprefix([match["title_and_user"] for match in matches if match])
    return shared[: shared.rfind("_") + 1]


def _blackboard(name: str, title: str) -> Upload | None:
    match = _BLACKBOARD.match(name)
    if not match:
        return None
    username = match["title_and_user"].removeprefix(title)
    time = tuple(int(number) for number in match["time"].split("-"))
    return Upload(Owner(username, username, "blackboard"), time)


def _brightspace(name: str) -> Upload | None:
    match = _BRIGHTSPACE.match(name)
    if not match:
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "PM" else 0)
    time = parsedate(f"{match['day'].replace(',', '')} {hour}:{match['minute']}")
    return Upload(Owner(match["name"], match["id"], "brightspace"), time or ())


def _canvas(files: list[Parts]) -> dict[Parts, Upload]:
    prefixes = {}
    names = defaultdict(set)
    for path in files:
        for depth, part in enumerate(path):
            prefix = _CANVAS_ANONYMOUS.match(part) or _CANVAS.match(part)
            date = DATE.search(part)
            if prefix and not (date and date.start() < prefix.end("id")):
                prefixes[path] = prefix, path[:depth]
                names[prefix.group()].add((*path[:depth], PurePosixPath(part).stem))
                break
    found = {}
    for path, (prefix, folder) in prefixes.items():
        # Canvas numbers each upload. `hw_1_2_ann` and `hw_1_2_bob` only look like its names.
        if len(names[prefix.group()]) == 1:
            system: System = "canvas" if prefix.re is _CANVAS else "anonymous canvas"
            owner = Owner(prefix["name"] or "student", prefix["id"], system)
            found[path] = Upload(owner, folder=folder)
    return found
