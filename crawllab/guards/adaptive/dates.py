"""Dates and page counters. A calendar or a listing never runs out of them, so they are not new."""

import re

from babel.dates import get_day_names, get_month_names

from crawllab.guards.url_patterns import MONTH

LANGUAGES = "cs da de el en es fi fr hu id it nb nl pl pt ro ru sv tr uk"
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
_MONTHS_AND_DAYS = {
    name.lower()
    for names in (get_month_names, get_day_names)
    for language in LANGUAGES.split()
    for context in ("format", "stand-alone")
    for name in names("wide", context, language).values()
}


def without_dates(text: str) -> str:
    """Text in lower case, without its dates and counters.

    >>> without_dates("Page 3 of 9").split(), without_dates("Fête, mardi 28 février 2030").split()
    ([], ['fête,', '28', '2030'])
    """
    text = _DATE_OR_COUNTER.sub("", text.lower())
    return _WORD.sub(lambda word: "" if word[0] in _MONTHS_AND_DAYS else word[0], text)
