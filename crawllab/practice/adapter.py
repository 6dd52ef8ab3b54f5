"""How `requests` reaches a practice site with no socket."""

import io
import sys
from typing import Any
from urllib.parse import unquote, urlsplit

from requests import PreparedRequest, Response, Session
from requests.adapters import HTTPAdapter
from urllib3 import HTTPResponse


class WSGIAdapter(HTTPAdapter):
    """Hands each request straight to a WSGI app."""

    def __init__(self, app: Any) -> None:
        super().__init__()
        self.app = app

    def send(self, request: PreparedRequest, *args: Any, **options: Any) -> Response:
        url = urlsplit(request.url or "")
        path = unquote(url.path, "latin-1")
        environ = {
            "HTTP_HOST": url.netloc,
            "HTTP_USER_AGENT": request.headers.get("User-Agent", ""),
            "PATH_INFO": path,
            "QUERY_STRING": url.query,
            "crawllab.path": path,
            "crawllab.url": request.url,
        }
        started: list[tuple[str, Any]] = []
        chunks = self.app(environ, lambda status, headers: started.append((status, headers)))
        body = io.BytesIO(b"".join(chunks))
        [(status, headers)] = started
        code, _, reason = status.partition(" ")
        raw = HTTPResponse(body, headers, int(code), reason=reason, preload_content=False)
        return self.build_response(request, raw)


def divert(origin: str, app: Any) -> Any:
    """Send everyone's requests for `origin` to an app, until `stop` is called on the result."""
    from unittest.mock import patch  # slow to import

    usual = Session.get_adapter

    def untraced(environ: dict[str, Any], respond: Any) -> list[bytes]:
        """A real server has its own thread, so a check must not take its work for the answer's."""
        tracer = sys.gettrace()
        sys.settrace(None)
        try:
            return list(app(environ, respond))
        finally:
            sys.settrace(tracer)

    def get_adapter(session: Session, url: str) -> Any:
        return WSGIAdapter(untraced) if url.startswith(origin) else usual(session, url)

    diversion = patch.object(Session, "get_adapter", get_adapter)
    diversion.start()
    return diversion
