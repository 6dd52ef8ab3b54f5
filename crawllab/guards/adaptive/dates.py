"""Dates and page counters. A calendar or a listing never runs out of them, so they are not new."""

import json
import re
from pathlib import Path

from crawllab.guards.url_patterns import MONTH

_DAY = r"\d\d?(?:st|nd|rd|th)?"
_RANGE = r"\d+ ?(?:[-–]|to) ?\d+"
_DATE_OR_COUNTER = re.compile(
    rf"\b(?:{_DAY}\.? (?:of )?)?{MONTH}\b(?:\.? {_DAY}\b)?(?:,? \d{{3,4}}\b)?"  # 4th of may 2030
    r"|\b\d{4}-\d\d?(?:-\d\d?)?(?: \d\d:\d\d:\d\d)?\b"  # 2030-05-04 09:30:00
    r"|\b\d\d?[./]\d\d?[./]\d{4}\b"  # 4.5.2030
    r"|\d+ ?[年月日년월일]"
    r"|\b(?:page|week) \d+(?: of \d+)?\b"
    rf"|\b(?:{_RANGE} of \d+|(?:showing|results|items) {_RANGE})\b"
)
_WORD = re.compile(r"[^\W\d]+(?:-feira)?")  # Portuguese weekdays end in -feira
# In 20 languages; scripts/make_tables.py writes them.
_MONTHS_AND_DAYS = set(json.loads(Path(__file__).with_name("dates.json").read_bytes()))


def without_dates(text: str) -> str:
    """Text in lower case, without its dates and counters.

    >>> without_dates("Page 3 of 9").split(), without_dates("Fête, mardi 28 février 2030").split()
    ([], ['fête,', '28', '2030'])
    """
    text = _DATE_OR_COUNTER.sub("", text.lower())
    return _WORD.sub(lambda word: "" if word[0] in _MONTHS_AND_DAYS else word[0], text)
