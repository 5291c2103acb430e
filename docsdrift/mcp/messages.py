"""JSON-RPC 2.0 messages, one to a line: how they are read, and the shape of a failure. Knows no method."""

import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NoReturn

Json = dict[str, Any]
Handler = Callable[[str, Json], Json]  # from a method and its parameters to the result

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602

MAX_MESSAGE_BYTES = 1024 * 1024


class ProtocolError(Exception):
    """Becomes the `error` of a reply."""

    def __init__(self, code: int, message: str, data: Json | None = None) -> None:
        super().__init__(message)
        self.error: Json = {"code": code, "message": message}
        if data:
            self.error["data"] = data


def messages_in(source: BinaryIO) -> Iterator[object]:
    """What each line holds, until the input ends: a JSON value, or the ProtocolError that says why it holds none."""
    while line := source.readline(MAX_MESSAGE_BYTES + 1):
        if len(line.removesuffix(b"\n")) > MAX_MESSAGE_BYTES:
            _skip_rest_of_line(source)
            yield ProtocolError(INVALID_REQUEST, f"the message is over {MAX_MESSAGE_BYTES} bytes")
        elif line.strip():
            yield _parsed(line)


def _skip_rest_of_line(source: BinaryIO) -> None:
    """In pieces, so that a huge line is never held in memory."""
    while piece := source.readline(MAX_MESSAGE_BYTES):
        if piece.endswith(b"\n"):
            return


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8"), parse_constant=_refuse_constant)
    except RecursionError:
        return ProtocolError(PARSE_ERROR, "the message is nested too deeply")
    except ValueError as error:
        return ProtocolError(PARSE_ERROR, f"the message is not JSON in UTF-8: {error}")


def _refuse_constant(name: str) -> NoReturn:
    """Raises for NaN and Infinity, which Python would read although they are not JSON."""
    raise ValueError(f"{name} is not a JSON value")


def is_an_id(value: object) -> bool:
    return type(value) in (str, int)  # not isinstance, for which `true` is a number


def reply_to(message: object, handle: Handler) -> Json | None:
    """The reply to one message; None if it asks for none."""
    if isinstance(message, ProtocolError):
        return _failure(None, message)
    if not isinstance(message, dict):
        return _failure(None, ProtocolError(INVALID_REQUEST, "a message must be an object"))
    method = message.get("method")
    is_notification = isinstance(method, str) and "id" not in message
    is_reply = method is None and ("result" in message or "error" in message)
    if is_notification or is_reply:
        return None
    request_id = message.get("id")
    if not is_an_id(request_id):
        return _failure(None, ProtocolError(INVALID_REQUEST, "a request's id must be a string or a whole number"))
    if message.get("jsonrpc") != "2.0" or not isinstance(method, str):
        return _failure(request_id, ProtocolError(INVALID_REQUEST, 'a request needs "jsonrpc": "2.0" and a method'))
    try:
        return {"jsonrpc": "2.0", "id": request_id, "result": handle(method, object_at(message, "params"))}
    except ProtocolError as error:
        return _failure(request_id, error)


def object_at(parent: Json, key: str) -> Json:
    """A member that is an object if it is given. Left out or null, it is an empty one."""
    value = parent.get(key)
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise ProtocolError(INVALID_PARAMS, f"{key} must be an object")
    return value


def _failure(request_id: object, error: ProtocolError) -> Json:
    """Where JSON-RPC has a null for an id that is not known, MCP leaves the id out."""
    known_id = {} if request_id is None else {"id": request_id}
    return {"jsonrpc": "2.0", **known_id, "error": error.error}
