"""A chat-completions endpoint on loopback: the base of the scripted model and of the relay."""

import json
import secrets
import threading
from abc import ABC, abstractmethod
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self

Json = dict[str, Any]


class Response(NamedTuple):
    status: int
    content_type: str
    body: bytes


def refusal(status: int, message: str) -> Response:
    return Response(status, "application/json", json.dumps({"error": {"message": message}}).encode())


class Endpoint(ABC):
    """Serves inside a `with` block, and only to a client that presents `key`.

    It is Hermes' proxy too, and refuses all that comes to it as such: update checks and catalogue downloads.
    """

    def __init__(self) -> None:
        self.key = secrets.token_hex(16)
        self._lock = threading.Lock()

    @abstractmethod
    def complete(self, request: Json) -> Response:
        """Answer one request. Calls never overlap."""

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self._server.server_port}"

    @property
    def base_url(self) -> str:
        return f"{self.origin}/v1"

    def __enter__(self) -> Self:
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def route(self, path: str, authorization: str, body: bytes) -> Response:
        if path != "/v1/chat/completions":
            return refusal(404, "only chat completions are served")
        if authorization != f"Bearer {self.key}":
            return refusal(401, f"wrong key: {authorization}")  # real providers quote it too
        with self._lock:
            return self.complete(json.loads(body))


def _handler_for(endpoint: Endpoint) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self._send(endpoint.route(self.path, self.headers.get("Authorization", ""), body))

        def do_GET(self) -> None:
            self._send(refusal(404, "only chat completions are served"))

        def _send(self, response: Response) -> None:
            self.send_response(response.status)
            self.send_header("Content-Type", response.content_type)
            self.send_header("Content-Length", str(len(response.body)))
            self.end_headers()
            self.wfile.write(response.body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    return Handler
