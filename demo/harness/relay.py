"""Stands between Hermes and a real model: holds the key, and counts and caps the requests."""

import json
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from .endpoint import Endpoint, Json, Response, refusal

_TIMEOUT_S = 300


class Relay(Endpoint):
    def __init__(self, upstream: str, upstream_key: str, max_requests: int) -> None:
        super().__init__()
        self._url = f"{upstream.rstrip('/')}/chat/completions"
        self._upstream_key = upstream_key
        self._max_requests = max_requests
        self.forwarded = 0
        self.capped = False
        self.failure = ""  # what went wrong with the latest request, if anything
        self.messages: list[Json] = []  # of the latest request that offered tools

    def complete(self, request: Json) -> Response:
        if self.forwarded >= self._max_requests:
            self.capped = True
            return refusal(400, "this session has used all its requests")  # Hermes would retry a 429
        self.forwarded += 1
        if request.get("tools"):
            self.messages = request["messages"]
        response = self._forward(request)
        # Providers quote a rejected key in their error message.
        body = response.body.replace(self._upstream_key.encode(), b"[key]")
        self.failure = (
            "" if response.status == 200 else f"HTTP {response.status}: {body[:300].decode(errors='replace')}"
        )
        return response._replace(body=body)

    def _forward(self, request: Json) -> Response:
        headers = {"Content-Type": "application/json", "User-Agent": "docs-drift-demo"}
        outgoing = Request(self._url, json.dumps(request).encode(), headers)
        outgoing.add_unredirected_header("Authorization", f"Bearer {self._upstream_key}")
        try:
            with urlopen(outgoing, timeout=_TIMEOUT_S) as answer:
                return Response(answer.status, answer.headers.get_content_type(), answer.read())
        except HTTPError as error:
            with error:
                return Response(error.code, error.headers.get_content_type(), error.read())
        except (OSError, HTTPException) as error:
            return refusal(502, f"the endpoint could not be reached: {error}")
