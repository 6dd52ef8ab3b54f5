"""One spelling for each page: read a URL as a browser does, then merge what RFC 9110 merges."""

import ipaddress
import re
from typing import Any
from urllib.parse import quote, urlsplit

from crawllab.web.parsers import parse_url

MAX_URL = 2048  # characters

_MAX_SHOWN = 80  # characters of an address in a message
_RESERVED = ":/?#[]@!$&'()*+,;="
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_FILE = re.compile(
    r"\.(a?png|avif|bmp|gif|heic|ico|jpe?g|psd|svg|tiff?|webp"
    r"|aac|avi|flac|m4[av]|mkv|mov|mp[34]|mpe?g|og[gv]|wav|webm|wmv"
    r"|docx?|epub|od[pst]|pdf|pptx?|rtf|xlsx?|css|otf|ttf|woff2?"
    r"|7z|apk|bz2|deb|dmg|exe|gz|iso|jar|msi|rar|rpm|tar|tgz|whl|xz|zip|zst)$",
    re.IGNORECASE,
)


def normalise(href: str, base: str | None = None, encoding: str = "utf-8") -> str | None:
    """The page that `href` names, or None if it is not a usable http(s) URL.

    Fragments and credentials go. Letter case in the path, slashes and the query stay.

    >>> normalise("../%7Elab/café?b&a=1#menu", "HTTP://Example.org:80/x/")
    'http://example.org/~lab/caf%C3%A9?b&a=1'
    """
    try:
        if encoding != "utf-8" and not href.isascii():
            href = _encode_query(href, encoding)
        url = parse_url(href, base)
    except ValueError:
        return None
    if url.protocol not in ("http:", "https:"):
        return None
    rest = quote(target(url.href.partition("#")[0]), safe=_RESERVED + "%")
    if not _STRAY_PERCENT.search(rest):  # beside one, unescaping could make a new escape
        rest = _ESCAPE.sub(_respell, rest)
    whole = f"{url.protocol}//{url.host}{rest}"
    return whole if len(whole) <= MAX_URL else None


def typed_url(text: str) -> str:
    """The URL that a person means, who may have left out its scheme.

    >>> typed_url("example.org"), typed_url("localhost:8000/docs/")
    ('https://example.org/', 'http://localhost:8000/docs/')
    """
    text = text.strip() if isinstance(text, str) else ""
    if re.match(r"https?:|[a-z][a-z0-9+.-]*:/", text, re.IGNORECASE):
        url = normalise(text)
    elif re.match(r"[.\\]|/(?!/)|mailto:|(?i:h?t+ps?)[;.]?//", text):  # a file, a mail or a typo
        url = None
    else:
        url = _with_scheme(text)
    if url is None or not re.fullmatch(r"[\w.-]+|\[.+\]", parse_url(url).hostname):
        shown = re.sub(r"[^/]*@", "", text)[:_MAX_SHOWN]
        raise ValueError(f"{shown!r} is not a web address, such as https://example.org/.")
    return url


def host(url: str) -> str:
    """A normalised URL's host, with its port unless that is the default."""
    _scheme, _, name, *_ = url.split("/", 3)
    return name


def short_host(url: str) -> str:
    """The host, cut to fit in a message."""
    return host(url)[:_MAX_SHOWN]


def origin(url: str) -> str:
    """A normalised URL's scheme and host."""
    return url.removesuffix(target(url))


def target(url: str) -> str:
    """A normalised URL's path and query."""
    _scheme, _, _host, rest = url.split("/", 3)
    return "/" + rest


def file_ending(url: str) -> str:
    """Such as ".pdf", if the path ends like something other than a page."""
    found = _FILE.search(target(url).partition("?")[0])
    return found[0].lower() if found else ""


def is_under(url: str, folder: str) -> bool:
    """Whether the URL's path is `folder` or lies inside it. /docs-old is not under /docs."""
    return (urlsplit(url).path + "/").startswith(folder.rstrip("/") + "/")


def _with_scheme(text: str) -> str | None:
    secure = normalise("https://" + text)
    if secure and _expects_https(parse_url(secure)):
        return secure
    return normalise("http://" + text)


def _expects_https(url: Any) -> bool:
    if url.port:
        return bool(url.port == "8443")
    try:
        return ipaddress.ip_address(url.hostname.strip("[]")).is_global
    except ValueError:
        return not ("." + url.hostname).endswith(".localhost")


def _encode_query(href: str, encoding: str) -> str:
    """A browser sends a link's path as UTF-8, but its query in the page's own encoding."""

    def escape(run: re.Match[str]) -> str:
        return quote(run[0].encode(encoding, "xmlcharrefreplace"))

    path, mark, query = href.partition("?")
    return href if encoding.startswith("utf") else path + mark + _NOT_ASCII.sub(escape, query)


def _respell(escape: re.Match[str]) -> str:
    return quote(bytes.fromhex(escape[1]), safe="")
