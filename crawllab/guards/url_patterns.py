"""The parts of a URL, and what it looks like apart from its particular words and numbers."""

import re
from functools import lru_cache

CACHED_URLS = 20_000
PATTERN_SEGMENTS = 4  # deeper segments of a path do not change its pattern

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_TOKEN = r"\b(?![a-z]+\d{0,2}\b)(?=[a-z]*\d)[a-z\d]{6,}|[a-z\d]{24,}"  # 9f86d081, not chapter12
_NUMBER = re.compile(rf"{_TOKEN}|(?<=[=/])-\d+|\d+|\b{MONTH}\b", re.IGNORECASE)
ORIGIN = re.compile(r"^\w+://[^/]*")
_PATH_PARAMETER = re.compile(";([^;/]*)")


@lru_cache(maxsize=CACHED_URLS)
def path_of(url: str) -> str:
    return _PATH_PARAMETER.sub("", ORIGIN.sub("", url).partition("?")[0])


@lru_cache(maxsize=CACHED_URLS)
def parts_of(url: str) -> dict[str, str]:
    """Each segment of the path, named by how many follow it, and each parameter.

    >>> parts_of("http://a.test/shop/cart;v=2?id=7")
    {'/1': 'shop', '/0': 'cart', 'v': '2', 'id': '7'}
    """
    address, _, query = url.partition("?")
    segments = path_of(url).removeprefix("/").split("/")
    parts = {f"/{len(segments) - n}": segment for n, segment in enumerate(segments, start=1)}
    for pair in filter(None, _PATH_PARAMETER.findall(address) + re.split("[&;]", query)):
        name, _, value = pair.partition("=")
        parts[name] = f"{parts[name]},{value}" if name in parts else value
    return parts


def parameter_names(url: str) -> tuple[str, ...]:
    return tuple(sorted(name for name in parts_of(url) if not name.startswith("/")))


def differences(one: str, other: str) -> set[str]:
    """The names of the parts in which two URLs differ."""
    return {name for name, _value in parts_of(one).items() ^ parts_of(other).items()}


@lru_cache(maxsize=CACHED_URLS)
def pattern_of(url: str) -> str:
    """The kind of path: its first word, then # for a number and * for anything else.

    >>> pattern_of("http://a.test/blog/2024/hello.html?ref=x"), pattern_of("http://a.test/about")
    ('/blog/#/*', '/*')
    """
    first, *rest = _NUMBER.sub("#", path_of(url)).removeprefix("/").split("/")[:PATTERN_SEGMENTS]
    if not rest and "#" not in first and "?" not in url:
        return "/*"
    wildcards = [segment if segment in ("", "#") else "*" for segment in rest]
    return "/".join(["", first, *wildcards])


@lru_cache(maxsize=CACHED_URLS)
def without_numbers(url: str) -> str:
    """The path and query, with # for each number, token and month."""
    return _NUMBER.sub("#", ORIGIN.sub("", url))


def is_next_page(url: str, link: str) -> bool:
    """Do the two differ only in numbers, as page 2 and page 3 do, or May and June?"""
    return without_numbers(url) == without_numbers(link)
