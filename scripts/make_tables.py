"""Rebuild two tables that spare users a large library: the widths of letters, and names of dates.

Usage: python scripts/make_tables.py
"""

import json
from collections import defaultdict
from pathlib import Path

import matplotlib
from babel.dates import get_day_names, get_month_names
from fontTools.ttLib import TTFont

PACKAGE = Path(__file__).parents[1] / "crawllab"
LANGUAGES = "cs da de el en es fi fr hu id it nb nl pl pt ro ru sv tr uk"


def letter_widths(file_name: str) -> list[tuple[int, str]]:
    """Each width, in 2,048ths of the font's size, with the letters that have it."""
    font = TTFont(Path(matplotlib.get_data_path(), "fonts", "ttf", file_name))
    letters = defaultdict(str)
    for code, glyph in font.getBestCmap().items():
        letters[font["hmtx"][glyph][0]] += chr(code)
    return sorted(letters.items())


def date_words() -> list[str]:
    """From Unicode's CLDR, by way of Babel."""
    words = set()
    for names in get_month_names, get_day_names:
        for language in LANGUAGES.split():
            for context in "format", "stand-alone":
                words.update(name.lower() for name in names("wide", context, language).values())
    return sorted(words)


if __name__ == "__main__":
    widths = [letter_widths("DejaVuSans.ttf"), letter_widths("DejaVuSans-Bold.ttf")]
    for path, table in ("view/widths.json", widths), ("guards/adaptive/dates.json", date_words()):
        (PACKAGE / path).write_text(json.dumps(table, ensure_ascii=False) + "\n", encoding="utf-8")
