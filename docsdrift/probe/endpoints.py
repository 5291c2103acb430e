"""One GET request, within limits on time and size."""

import gzip
import http.client
import io
import os
import socket
import string
import time
import zlib
from contextlib import closing, suppress
from threading import Timer
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from .. import __version__
from .records import Answer, Failed, Probe

MAX_BYTES = 8 << 20
_MAX_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {"Accept": "application/json", "User-Agent": f"docs-drift-probe/{__version__}"}
_LEFT_AS_IT_IS = string.punctuation  # in an address. A space or an é is percent-encoded
_CONNECTIONS: dict[str, type[http.client.HTTPConnection]] = {
    "http": http.client.HTTPConnection,
    "https": http.client.HTTPSConnection,
}


def answer_of(probe: Probe) -> Answer:
    """The final answer. A redirect is followed only within one scheme, host and port; any other is the answer."""
    secret_headers = {header: _header_value(header, variable) for header, variable in probe.headers.items()}
    headers = {name.title(): value for name, value in (*_HEADERS.items(), *secret_headers.items())}
    end = time.monotonic() + probe.seconds
    url = probe.url
    try:
        for _ in range(_MAX_REDIRECTS + 1):
            response, body = _get(urlsplit(url), headers, end)
            status = response.status
            location = quote(response.getheader("Location", ""), _LEFT_AS_IT_IS, "latin-1")  # as it was sent
            url = urljoin(url, location)
            if status not in _REDIRECTS or not location or urlsplit(url)[:2] != urlsplit(probe.url)[:2]:
                return _answer(response, body, list(secret_headers.values()))
    except (OSError, ValueError, http.client.HTTPException) as error:
        if time.monotonic() >= end:
            raise Failed(f"it gave no whole answer within {probe.seconds:g} s") from None
        # Only the system's own words: any other message may quote a header.
        raise Failed(f"the request failed: {getattr(error, 'strerror', '') or type(error).__name__}") from None
    raise Failed(f"it redirects more than {_MAX_REDIRECTS} times")


def _header_value(header: str, variable: str) -> str:
    """A header's value, from the environment.

    An error does not name the variable, in case the secret itself was given in its place.
    """
    value = os.environ.get(variable, "").strip()
    if not value:
        raise Failed(f"the environment variable for the header {header} is not set")
    if not (value.isascii() and value.isprintable()):
        raise Failed(f"the value for the header {header} must be one line of ASCII")
    return value


def _get(url: SplitResult, headers: dict[str, str], end: float) -> tuple[http.client.HTTPResponse, bytes]:
    if url.scheme not in _CONNECTIONS or not url.hostname:
        raise Failed("the address must start with http:// or https:// and name a host")
    kind = _CONNECTIONS[url.scheme]
    port = kind.default_port if url.port is None else url.port  # given none, it reads one off the end of ::1
    connection = kind(url.hostname, port, timeout=max(end - time.monotonic(), 0.001))
    connection.response_class = _FinalResponse
    target = quote((url.path or "/") + (f"?{url.query}" if url.query else ""), _LEFT_AS_IT_IS)
    with closing(connection):
        connection.connect()
        # A socket's timeout starts anew with each byte, so a timer cuts off a server that drips.
        timer = Timer(end - time.monotonic(), _cut_off, [connection.sock])
        timer.start()
        try:
            connection.request("GET", target, headers=headers)
            response = connection.getresponse()
            body = response.read(MAX_BYTES + 1)
        finally:
            timer.cancel()
    _require_small(body)
    if time.monotonic() >= end or response.length:  # bytes that were announced and never came
        raise http.client.IncompleteRead(b"")
    return response, body


class _FinalResponse(http.client.HTTPResponse):
    """Passes over an interim response, such as 103 Early Hints. `http.client` does so only for 100."""

    def begin(self) -> None:
        super().begin()
        while http.HTTPStatus.PROCESSING <= self.status < http.HTTPStatus.OK:
            self.headers = None  # type: ignore[assignment]  # or it would take the response as begun
            super().begin()


def _require_small(body: bytes) -> None:
    if len(body) > MAX_BYTES:
        raise Failed(f"the reply is larger than {MAX_BYTES >> 20} MiB")


def _cut_off(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _answer(response: http.client.HTTPResponse, body: bytes, secrets: list[str]) -> Answer:
    status = response.status
    if status >= http.HTTPStatus.INTERNAL_SERVER_ERROR or status == http.HTTPStatus.TOO_MANY_REQUESTS:
        raise Failed(f"the endpoint is down or busy: it answered {status}")
    encoding = response.getheader("Content-Encoding", "").strip().lower()
    if encoding in ("", "identity", "utf-8"):  # some servers put the charset here
        return Answer(status, body, False, secrets)
    if encoding not in ("gzip", "x-gzip"):
        raise Failed("the reply has a Content-Encoding that was not asked for, and is not gzip")
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Failed("the reply says that it is gzip, and cannot be unpacked") from None
    _require_small(body)
    return Answer(status, body, True, secrets)
