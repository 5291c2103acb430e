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
_CONNECTIONS = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}


def reply_of(probe: Probe) -> Reply:
    """A redirect is followed only within one scheme, host and port. Any other is the reply."""
    headers = {"Accept": "application/json", **_header_values(probe)}
    end = time.monotonic() + probe.seconds
    url = probe.url
    try:
        for _ in range(_MAX_REDIRECTS + 1):
            status, location, body = _get(urlsplit(url), headers, end)
            url = urljoin(url, location)
            if status not in _REDIRECTS or not location or urlsplit(url)[:2] != urlsplit(probe.url)[:2]:
                return _reply(status, body, list(headers.values())[1:])
    except (OSError, ValueError, http.client.HTTPException) as error:
        if time.monotonic() >= end:
            raise Failed(f"it gave no whole answer within {probe.seconds:g} s") from None
        # Only the system's own words: any other message may quote a header.
        raise Failed(f"the request failed: {getattr(error, 'strerror', '') or type(error).__name__}") from None
    raise Failed(f"it redirects more than {_MAX_REDIRECTS} times")


def _header_values(probe: Probe) -> dict[str, str]:
    for header, variable in probe.headers.items():
        if not os.environ.get(variable):
            raise Failed(f"the environment variable for the header {header} is not set")
    return {header: os.environ[variable].strip() for header, variable in probe.headers.items()}


def _get(url: SplitResult, headers: dict[str, str], end: float) -> tuple[int, str, bytes]:
    if url.scheme not in _CONNECTIONS or not url.hostname:
        raise Failed("the address must start with http:// or https:// and name a host")
    connection = _CONNECTIONS[url.scheme](url.hostname, url.port, timeout=max(end - time.monotonic(), 0.001))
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
