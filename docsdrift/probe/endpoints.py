"""One GET request, within limits on time and size."""

import http.client
import json
import os
import socket
import time
from contextlib import closing, suppress
from threading import Timer
from urllib.parse import SplitResult, urljoin, urlsplit

from .records import Failed, Probe, Reply
from .shapes import shape_of

MAX_BYTES = 8 << 20
_MAX_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_CONNECTIONS: dict[str, type[http.client.HTTPConnection]] = {
    "http": http.client.HTTPConnection,
    "https": http.client.HTTPSConnection,
}


def reply_of(probe: Probe) -> Reply:
    """A redirect is followed only within one scheme, host and port. Any other is the reply."""
    secret_headers = {header: _header_value(header, variable) for header, variable in probe.headers.items()}
    headers = {"Accept": "application/json", **secret_headers}
    end = time.monotonic() + probe.seconds
    url = probe.url
    try:
        for _ in range(_MAX_REDIRECTS + 1):
            status, location, body = _get(urlsplit(url), headers, end)
            url = urljoin(url, location)
            if status not in _REDIRECTS or not location or urlsplit(url)[:2] != urlsplit(probe.url)[:2]:
                return _reply(status, body, list(secret_headers.values()))
    except (OSError, ValueError, http.client.HTTPException) as error:
        if time.monotonic() >= end:
            raise Failed(f"it gave no whole answer within {probe.seconds:g} s") from None
        # Only the system's own words: any other message may quote a header.
        raise Failed(f"the request failed: {getattr(error, 'strerror', '') or type(error).__name__}") from None
    raise Failed(f"it redirects more than {_MAX_REDIRECTS} times")


def _header_value(header: str, variable: str) -> str:
    """An error does not name the variable, in case the secret itself was given in its place."""
    value = os.environ.get(variable, "").strip()
    if not value:
        raise Failed(f"the environment variable for the header {header} is not set")
    if not (value.isascii() and value.isprintable()):
        raise Failed(f"the value for the header {header} must be one line of ASCII")
    return value


def _get(url: SplitResult, headers: dict[str, str], end: float) -> tuple[int, str, bytes]:
    if url.scheme not in _CONNECTIONS or not url.hostname:
        raise Failed("the address must start with http:// or https:// and name a host")
    kind = _CONNECTIONS[url.scheme]
    port = kind.default_port if url.port is None else url.port  # given none, it reads one off the end of ::1
    connection = kind(url.hostname, port, timeout=max(end - time.monotonic(), 0.001))
    with closing(connection):
        connection.connect()
        # A socket's timeout starts anew with each byte, so a timer cuts off a server that drips.
        timer = Timer(end - time.monotonic(), _cut_off, [connection.sock])
        timer.start()
        try:
            connection.request("GET", (url.path or "/") + (f"?{url.query}" if url.query else ""), headers=headers)
            response = connection.getresponse()
            body = response.read(MAX_BYTES + 1)
        finally:
            timer.cancel()
    if len(body) > MAX_BYTES:
        raise Failed(f"the reply is larger than {MAX_BYTES >> 20} MiB")
    if time.monotonic() >= end or response.length:  # bytes that were announced and never came
        raise http.client.IncompleteRead(b"")
    return response.status, response.getheader("Location", ""), body


def _cut_off(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _reply(status: int, body: bytes, secrets: list[str]) -> Reply:
    if status >= http.HTTPStatus.INTERNAL_SERVER_ERROR or status == http.HTTPStatus.TOO_MANY_REQUESTS:
        raise Failed(f"the endpoint is down or busy: it answered {status}")
    try:
        value = json.loads(body)
    except RecursionError:
        raise Failed("the reply is nested too deeply") from None
    except ValueError:
        return Reply(status, {"$": "not JSON"})
    return Reply(status, shape_of(value, secrets))
