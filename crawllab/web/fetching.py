"""One GET, bounded in time and size. Whatever goes wrong comes back as a reply's problem."""

import socket
import ssl
import string
import time
from collections.abc import Mapping
from http import HTTPStatus
from http.client import responses
from http.cookiejar import CookieJar
from importlib.metadata import version
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

import requests
from requests.adapters import BaseAdapter
from requests.utils import select_proxy

from crawllab.browser import IN_BROWSER, NO_NETWORK
from crawllab.trace import Halt
from crawllab.web.addresses import AddressPolicy, PrivateAddress, is_loopback
from crawllab.web.links import tidy
from crawllab.web.transport import NetworkAdapter, RequestThread
from crawllab.web.urls import normalise

READ_TIMEOUT = 10.0  # seconds that a server may say nothing
DEADLINE = 20.0  # seconds for a whole request, which leaves time to parse the page
MAX_COOKIES = 150
MAX_COOKIE = 4600  # characters: the usual 4,096, and room for the attributes
USER_AGENT = f"crawllab/{version('crawllab')} (a crawler for teaching graph traversal)"

_HTML = ("text/html", "application/xhtml+xml")
_UNKNOWN_TYPE = "application/octet-stream"
_CHUNK = 65536  # bytes read at a time
_SNIFFED_BYTES = 1024  # of a reply that names no type, to see whether it is HTML
_MAX_QUOTE = 80  # characters of a server's or the system's own words in a message

ProblemKind = Literal[
    "unreachable",  # no connection was made
    "private",  # we refused to connect
    "broken",  # no whole reply came
    "status",  # the server answered with an error or a redirect
    "content",  # the reply is too large
]


class Problem(NamedTuple):
    kind: ProblemKind
    text: str


def unreachable(cause: str) -> Problem:
    return Problem("unreachable", f"could not be reached ({cause})")


_TIMED_OUT = Problem("broken", "timed out")
_PROBLEMS: dict[type[BaseException], Problem] = {
    PrivateAddress: Problem(
        "private", "on a private address, and this crawl began on the public web"
    ),
    requests.exceptions.ProxyError: unreachable("the proxy failed"),
    socket.gaierror: unreachable("no such host, or no network"),
    ConnectionRefusedError: unreachable("connection refused"),
    ssl.SSLCertVerificationError: unreachable("its certificate is not valid"),
    ssl.SSLError: unreachable("https failed; the site may speak only http"),
    TimeoutError: _TIMED_OUT,
    requests.exceptions.ContentDecodingError: Problem(
        "broken", "the reply could not be decompressed"
    ),
}


class Reply(NamedTuple):
    url: str
    status: int | None = None  # None when no whole reply came
    headers: Mapping[str, str] = {}
    body: bytes = b""
    truncated: bool = False  # there was more than we would read
    problem: Problem | None = None
    requests: int = 1
    media_type: str = ""  # only if we wanted HTML and it is something else, so it was not read

    @property
    def redirects(self) -> bool:
        return self.status in (301, 302, 303, 307, 308)

    @property
    def location(self) -> str | None:
        """Where a redirect leads, if it is one and says so properly."""
        location = self.header_url("Location")
        return normalise(location, self.url) if self.redirects and location else None

    def header_url(self, name: str) -> str:
        """A header that holds a URL, its raw bytes escaped as they stand."""
        raw = self.headers.get(name, "").encode("latin-1", "replace")
        return quote(raw, safe=string.punctuation + " \t")


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Redirects are ours to follow. requests would read their bodies, however long."""


class Client:
    """Makes requests for one site, and holds its cookies."""

    def __init__(self, start: str, adapter: BaseAdapter | None) -> None:
        self._session = _Session()
        self._session.trust_env = adapter is None
        self._policy = None if adapter else AddressPolicy(start)
        adapter = adapter or NetworkAdapter()
        self._session.mount("http://", adapter)
        self._session.mount("https://", adapter)

    @property
    def is_private(self) -> bool:
        """Is the site on this machine or its network? In doubt it is, as that is the safe side."""
        return self._policy is None or self._policy.began_private is not False

    def get(self, url: str, max_bytes: int, html_only: bool = False) -> Reply:
        """Ask for `url`, and read the body only if it is one that we want."""

        def send_and_read() -> Reply:
            try:
                # Closing the session drops its connection, which a server may end unannounced.
                with self._session, self._send(url, html_only) as response:
                    return _read(url, response, max_bytes, html_only)
            except Exception as error:  # bad replies raise far more than RequestException
                return Reply(url, problem=_describe(error))

        if self._policy is None:  # an adapter stands in for the network
            return send_and_read()
        if IN_BROWSER:
            if not is_loopback(url):
                raise Halt("error", NO_NETWORK)
            return send_and_read()  # to a practice site that is being served
        reply = RequestThread(send_and_read, url, self._policy).result_within(DEADLINE)
        return reply or Reply(url, problem=_TIMED_OUT)

    def _send(self, url: str, html_only: bool) -> requests.Response:
        session = self._session
        headers = {
            "User-Agent": USER_AGENT,
            "Accept": "text/html,application/xhtml+xml,*/*;q=0.1" if html_only else "*/*",
            "Accept-Encoding": "gzip, deflate",
            "Connection": "close",
        }
        self._trim_cookies()
        # Prepared outside the session, which would add the passwords in ~/.netrc.
        request = requests.Request("GET", url, headers, cookies=session.cookies).prepare()
        request.url = url
        settings: Any = session.merge_environment_settings(
            url, proxies={}, stream=True, verify=None, cert=None
        )
        if is_loopback(url):
            settings["proxies"] = {}
        if self._policy and select_proxy(url, settings["proxies"]):
            self._policy.check_proxied(url)
        return session.send(request, allow_redirects=False, timeout=READ_TIMEOUT, **settings)

    def _trim_cookies(self) -> None:
        jar: CookieJar = self._session.cookies
        for number, cookie in enumerate(list(jar)):
            if number >= MAX_COOKIES or len(repr(cookie)) > MAX_COOKIE:
                jar.clear(cookie.domain, cookie.path, cookie.name)


def _read(url: str, response: requests.Response, max_bytes: int, html_only: bool) -> Reply:
    status = response.status_code
    reply = Reply(url, status, _headers(response))
    if not 200 <= status < 300 or status == HTTPStatus.NO_CONTENT:
        text = f"{status} {responses.get(status, '')}".strip()
        return reply._replace(problem=Problem("status", text))
    compression = reply.headers.get("Content-Encoding", "").strip().lower()
    if compression in ("br", "zstd") and compression not in response.raw.CONTENT_DECODERS:
        raise requests.exceptions.ContentDecodingError
    media_type = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if html_only and media_type and not media_type.startswith(_HTML):
        return reply._replace(media_type=tidy(media_type, _MAX_QUOTE) or _UNKNOWN_TYPE)
    body = bytearray()
    deadline = time.monotonic() + DEADLINE
    for chunk in response.iter_content(_CHUNK):
        body += chunk
        if html_only and not media_type and not _looks_like_html(body):
            return reply._replace(media_type=_UNKNOWN_TYPE)
        if len(body) > max_bytes:
            break
        if time.monotonic() > deadline:
            raise TimeoutError
    return reply._replace(body=bytes(body), truncated=len(body) > max_bytes)


def _headers(response: requests.Response) -> Mapping[str, str]:
    """A proxy may repeat a header, and requests would join the two with a comma."""
    headers = response.headers
    for name in ("Location", "Retry-After", "Content-Type"):
        if values := response.raw.headers.getlist(name):
            headers[name] = values[-1]
    headers["X-Robots-Tag"] = "\n".join(response.raw.headers.getlist("X-Robots-Tag"))
    return headers


def _looks_like_html(body: bytearray) -> bool:
    start = body[:_SNIFFED_BYTES]
    return b"<" in start and b"\0" not in start


def _describe(error: BaseException) -> Problem:
    """A few plain words for the cause, which lies under several layers of exceptions."""
    causes: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in causes:
        causes.append(cause)
        # Behind a proxy, urllib3 gives a TLS error as an argument, and not as a cause.
        wrapped = (part for part in cause.args if isinstance(part, BaseException))
        cause = cause.__cause__ or cause.__context__ or next(wrapped, None)
    for error_type, problem in _PROBLEMS.items():
        if any(isinstance(cause, error_type) for cause in causes):
            return problem
    first = causes[-1]
    if type(first) is OSError:
        return unreachable(tidy(first.strerror or str(first), _MAX_QUOTE))
    return Problem("broken", f"the reply was broken ({type(first).__name__})")
