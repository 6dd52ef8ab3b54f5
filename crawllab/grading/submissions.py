"""Finding the notebooks in a folder or a zip. Nothing is ever unpacked."""

import hashlib
import io
import os
import re
import time
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from crawllab.grading.downloads import Owner, Parts, Upload, uploads
from crawllab.grading.owners import is_notebook, owners

MAX_BYTES = 25_000_000
MAX_IN_A_ZIP = 30  # notebooks in one student's own zip
UTF8_FLAG = 0x800  # among a zip entry's `flag_bits`
Reader = Callable[[], bytes]  # raises ValueError with the reason for the student's row


class Submission(NamedTuple):
    owner: Owner
    file: str
    read: Reader
    modified: float = 0
    inbox: str = ""  # the folder or zip that the teacher named
    folder: Parts = ()  # in that, as it may hold several downloads


class File(NamedTuple):
    path: Parts
    read: Reader
    modified: float = 0


def find(
    inbox: Path, master: Path, out: Path | None = None, earlier: Iterable[str] = ()
) -> list[Submission]:
    """Each student's latest notebooks, or one unreadable submission if they sent none.

    `inbox` is a folder, a zip or a notebook. `earlier` names the files that were graded before.
    """
    top, outer_files = _list(inbox, [master, out] if out else [master])
    files = []
    for file in _visible(outer_files):
        if file.path[-1].lower().endswith(".zip"):
            files += _in_students_zip(file)
        else:
            files.append(file)
    files.sort(key=lambda file: file.path)

    paths = [file.path for file in files]
    earlier_paths = [tuple(file.split("/")) for file in earlier]
    upload_of = uploads(top, paths, earlier_paths)
    if not upload_of and not any(map(is_notebook, paths)):
        raise ValueError(f"There are no notebooks in {inbox}.")
    for path, owner in owners(top, paths, master.stem, earlier_paths).items():
        upload_of.setdefault(path, Upload(owner))
    files_of: dict[Owner, list[File]] = defaultdict(list)
    for file in files:
        if file.path in upload_of:
            files_of[upload_of[file.path].owner].append(file)

    found = []
    place = (inbox.parent if is_notebook((inbox.name,)) else inbox).as_posix()
    for owner, own_files in files_of.items():
        notebooks = [file for file in own_files if is_notebook(file.path)]
        latest = max((upload_of[file.path].time for file in notebooks), default=())
        notebooks = [file for file in notebooks if upload_of[file.path].time == latest]
        other = own_files[-1].path
        for path, read, modified in notebooks or [
            File(other, _refusal(f"not a notebook: {other[-1]}"))
        ]:
            folder = upload_of[path].folder
            found.append(Submission(owner, "/".join(path), read, modified, place, folder))
    return sorted(found, key=lambda submission: submission.owner.name.casefold())


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _list(inbox: Path, excluded: list[Path]) -> tuple[str, list[File]]:
    """The name of the folder that holds the files, and the files."""
    if inbox.is_dir():
        return inbox.resolve().name, list(_in_folder(inbox.resolve(), excluded))
    if is_notebook((inbox.name,)) and inbox.exists():
        return inbox.resolve().parent.name, [
            File((inbox.name,), _reader(inbox), inbox.stat().st_mtime)
        ]
    try:
        return inbox.stem, list(_in_zip(zipfile.ZipFile(inbox)))
    except zipfile.BadZipFile:
        raise ValueError(f"{inbox} is not a folder, a notebook or a complete zip.") from None


def _in_folder(root: Path, excluded: list[Path]) -> Iterator[File]:
    excluded = [path.resolve() for path in excluded]
    for folder, subfolders, names in os.walk(root):
        for name in list(subfolders):
            if name.startswith(".") or Path(folder, name) in excluded:
                subfolders.remove(name)  # so that `os.walk` does not enter it
            elif Path(folder, name).is_symlink():
                names.append(f"{name}.ipynb")  # so that the student gets a row
        for name in names:
            path = Path(folder, name)
            if path in excluded:
                continue
            read = _reader(path)
            if path.is_symlink() or not path.is_file():  # it might lead to the master
                read = _refusal("a link, which is not followed")
            yield File(path.relative_to(root).parts, read, path.lstat().st_mtime)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & UTF8_FLAG:  # many programs write UTF-8 and do not say so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        parts = re.split(r"[/\\]", name)
        path = tuple(part for part in parts if part not in ("", ".", ".."))
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # For other methods, zipfile cannot limit how much one read unpacks.
            yield File(path, _refusal("zipped by an unusual method"))
        elif not entry.filename.endswith(("/", "\\")):
            modified = time.mktime((*entry.date_time, 0, 0, -1))
            yield File(path, partial(_read, partial(archive.open, entry)), modified)


def _visible(files: Iterable[File]) -> Iterator[File]:
    """The files that are not hidden, with accented names in one form whoever zipped them."""
    for path, read, modified in files:
        if path and not any(part.startswith((".", "__MACOSX")) for part in path):
            yield File(tuple(unicodedata.normalize("NFC", part) for part in path), read, modified)


def _in_students_zip(archive: File) -> list[File]:
    """The notebooks in it, as if it were a folder; or the zip itself, if there are none."""

    def readers() -> dict[Parts, Reader]:  # opened again at each read, to hold one zip at a time
        return {
            file.path: file.read for file in _in_zip(zipfile.ZipFile(io.BytesIO(archive.read())))
        }

    def read_member(path: Parts) -> bytes:
        return readers()[path]()

    *parents, name = archive.path
    stem = Path(name).stem
    refused_path = (*parents, f"{stem}.ipynb")
    try:
        members = [
            File((*parents, stem, *path), partial(read_member, path), archive.modified)
            for path in readers()
        ]
    except (ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        return [File(refused_path, _refusal(f"unreadable zip: {error}"))]
    notebooks = [file for file in _visible(members) if is_notebook(file.path)]
    if len(notebooks) > MAX_IN_A_ZIP:
        return [File(refused_path, _refusal(f"a zip of {len(notebooks)} notebooks"))]
    return notebooks or [archive]


def _reader(path: Path) -> Reader:
    return partial(_read, lambda: path.open("rb"))


def _read(opener: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opener() as file:
            data = file.read(MAX_BYTES + 1)
    except Exception as error:  # zipfile alone raises five kinds
        raise ValueError(f"unreadable: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"too big: over {MAX_BYTES // 10**6} MB")
    return data


def _refusal(reason: str) -> Reader:
    def read() -> bytes:
        raise ValueError(reason)

    return read
