"""A Model Context Protocol server on standard input and output, for any set of tools.

The protocol has two eras. Up to 2025-11-25 a client opens with `initialize`. From 2026-07-28 there is no handshake,
and each request names its version in `_meta`.
"""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from typing import NamedTuple

from .. import __version__
from ..agent.errors import described
from .connection import Connection
from .messages import INVALID_PARAMS, METHOD_NOT_FOUND, Json, ProtocolError, object_at

__all__ = ["Json", "Tool", "serve"]

HANDSHAKE_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")  # newest first
PER_REQUEST_VERSIONS = ("2026-07-28",)
UNSUPPORTED_VERSION = -32022

_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
_SERVER_KEY = "io.modelcontextprotocol/serverInfo"
_CAPABILITIES: Json = {"tools": {}}
_DO_NOT_CACHE: Json = {"ttlMs": 0, "cacheScope": "private"}
_INTERRUPTED = 130  # what a shell reports for Ctrl-C


class Tool(NamedTuple):
    name: str
    description: str
    schema: Json  # the JSON Schema of the arguments
    call: Callable[[Json], Json]  # raises DriftError if it cannot answer
    is_read_only: bool = True


def serve(name: str, tools: Sequence[Tool]) -> int:
    """Runs until the client closes either stream, and returns the exit status."""
    server = _Server(name, tools)
    # Not sys.stdin: Python cannot shut down while another thread waits on that. For the same reason it is never closed.
    requests = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    try:
        with (
            suppress(BrokenPipeError),
            open(sys.stdout.fileno(), "wb", closefd=False) as replies,
            redirect_stdout(sys.stderr),  # a stray print() must not land among the replies
        ):
            Connection(requests, replies, server.handle).answer_all()
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


class _Server:
    def __init__(self, name: str, tools: Sequence[Tool]) -> None:
        self._identity = {"name": name, "version": __version__}
        self._tools = {tool.name: tool for tool in tools}
        self._had_handshake = False

    def handle(self, method: str, params: Json) -> Json:
        if method == "initialize":
            return self._initialize(params)
        meta = object_at(params, "_meta")
        # A ping is the one request that may come before the handshake.
        if _VERSION_KEY not in meta and (self._had_handshake or method == "ping"):
            return self._answer_with_handshake(method, params)
        _check_meta(meta)
        result = self._answer_without_handshake(method, params)
        return {**result, "resultType": "complete", "_meta": {_SERVER_KEY: self._identity}}

    def _initialize(self, params: Json) -> Json:
        self._had_handshake = True
        wanted = params.get("protocolVersion")
        version = wanted if wanted in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[0]
        return {"protocolVersion": version, "capabilities": _CAPABILITIES, "serverInfo": self._identity}

    def _answer_with_handshake(self, method: str, params: Json) -> Json:
        match method:
            case "ping":
                return {}
            case "tools/list":
                return self._list_tools()
            case "tools/call":
                return self._call_tool(params)
        raise _unknown_method(method)

    def _answer_without_handshake(self, method: str, params: Json) -> Json:
        match method:
            case "server/discover":
                return {"supportedVersions": PER_REQUEST_VERSIONS, "capabilities": _CAPABILITIES, **_DO_NOT_CACHE}
            case "tools/list":
                return {**self._list_tools(), **_DO_NOT_CACHE}
            case "tools/call":
                return self._call_tool(params)
        raise _unknown_method(method)

    def _list_tools(self) -> Json:
        return {"tools": [_listed(tool) for tool in self._tools.values()]}

    def _call_tool(self, params: Json) -> Json:
        """The result of a tool's call.

        Some hosts show the model only the text and others only the structured content, so each holds it all.
        """
        name = params.get("name")
        if not isinstance(name, str) or name not in self._tools:
            raise ProtocolError(INVALID_PARAMS, f"unknown tool; the tools are {', '.join(self._tools)}")
        arguments = object_at(params, "arguments")
        try:
            answer = self._tools[name].call(arguments)
            return _tool_result(answer, is_error=False)
        except Exception as error:  # a bug in one call must not end the server
            return _tool_result({"error": described(error)}, is_error=True)


def _check_meta(meta: Json) -> None:
    version = meta.get(_VERSION_KEY)
    if not isinstance(version, str):
        raise ProtocolError(INVALID_PARAMS, f"send initialize first, or give {_VERSION_KEY} in _meta")
    if version not in PER_REQUEST_VERSIONS:
        versions = {"supported": (*PER_REQUEST_VERSIONS, *HANDSHAKE_VERSIONS), "requested": version}
        message = f"unsupported protocol version; for {HANDSHAKE_VERSIONS[0]} and older, send initialize first"
        raise ProtocolError(UNSUPPORTED_VERSION, message, versions)
    if not isinstance(meta.get(_CAPABILITIES_KEY), dict):
        raise ProtocolError(INVALID_PARAMS, f"_meta needs the object {_CAPABILITIES_KEY}")


def _unknown_method(method: str) -> ProtocolError:
    return ProtocolError(METHOD_NOT_FOUND, f"unknown method {method[:80]!r}")


def _listed(tool: Tool) -> Json:
    return {
        "name": tool.name,
        "description": tool.description,
        "inputSchema": tool.schema,
        # Without these hints a host assumes the worst, and `codex exec` cancels the call.
        # A tool that is not read-only runs commands, which may reach anything.
        "annotations": {"readOnlyHint": tool.is_read_only, "openWorldHint": not tool.is_read_only},
    }


def _tool_result(answer: Json, is_error: bool) -> Json:
    text = json.dumps(answer, ensure_ascii=False)
    return {"content": [{"type": "text", "text": text}], "structuredContent": answer, "isError": is_error}
