"""The text of a user's file."""

import codecs
import gzip
import re
import unicodedata
import zlib
from pathlib import Path

MAX_BYTES = 50_000_000
# Excel saves a plain CSV in the code page of its language.
_CODE_PAGES = ["utf-16", "cp874", "cp932", "cp949", "gb18030", "big5"]
_CODE_PAGES += [f"cp{page}" for page in range(1250, 1258)]
# The Spanish ñ and the Polish ń are one byte. In a close case, the Western reading wins.
_ADVANTAGE = {"cp1252": 1.25}


def read_text(path: Path) -> str:
    """Unpack a .gz file, decode it, and end each line with a plain newline."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path} cannot be unpacked: {error}.") from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode(_code_page(data, path), errors="replace")
    if "\0" in text:
        raise ValueError(
            f"{path} is not a text file. Unpack an archive; from a spreadsheet, save it as CSV."
        )
    text = re.sub(r"\r\n?", "\n", text)
    return unicodedata.normalize("NFC", text)  # é can be spelled in two ways


def _code_page(data: bytes, path: Path) -> str:
    from chardet import detect_all  # slow to import

    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        guesses = detect_all(data, True, compat_names=False, include_encodings=_CODE_PAGES)
    except TypeError:  # an older chardet, such as Colab's, cannot choose among these
        raise ValueError(f"{path} is not UTF-8. In Excel, save it as CSV UTF-8.") from None
    best = max(guesses, key=lambda g: g["confidence"] * _ADVANTAGE.get(str(g["encoding"]), 1))
    return best["encoding"] or "cp1252"
