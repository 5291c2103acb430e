"""JSON-RPC 2.0 over a pair of byte streams, one message to a line. Knows no method."""

import json
from collections.abc import Callable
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


def answer_all(source: BinaryIO, sink: BinaryIO, handle: Handler) -> None:
    """Answers requests in order, until the input ends."""
    while line := source.readline(MAX_MESSAGE_BYTES + 1):
        reply: Json | list[Json] | None
        if len(line.removesuffix(b"\n")) > MAX_MESSAGE_BYTES:
            _skip_rest_of_line(source)
            reply = _failure(None, ProtocolError(INVALID_REQUEST, f"the message is over {MAX_MESSAGE_BYTES} bytes"))
        else:
            reply = _reply_to_line(line, handle)
        if reply:
            sink.write(json.dumps(reply).encode("ascii") + b"\n")
            sink.flush()


def _skip_rest_of_line(source: BinaryIO) -> None:
    """In pieces, so that a huge line is never held in memory."""
    while piece := source.readline(MAX_MESSAGE_BYTES):
        if piece.endswith(b"\n"):
            return


def _reply_to_line(line: bytes, handle: Handler) -> Json | list[Json] | None:
    if not line.strip():
        return None
    try:
        message = json.loads(line.decode("utf-8"), parse_constant=_refuse_constant)
    except RecursionError:
        return _failure(None, ProtocolError(PARSE_ERROR, "the message is nested too deeply"))
    except ValueError as error:
        return _failure(None, ProtocolError(PARSE_ERROR, f"the message is not JSON in UTF-8: {error}"))
    if isinstance(message, list) and message:  # a batch, which clients of MCP 2025-03-26 may send
        replies = [_reply_to(one, handle) for one in message]
        return [reply for reply in replies if reply]
    return _reply_to(message, handle)


def _refuse_constant(name: str) -> NoReturn:
    """Python would read NaN and Infinity."""
    raise ValueError(f"{name} is not a JSON value")


def _reply_to(message: object, handle: Handler) -> Json | None:
    if not isinstance(message, dict):
        return _failure(None, ProtocolError(INVALID_REQUEST, "a message must be an object"))
    method = message.get("method")
    is_notification = isinstance(method, str) and "id" not in message
    is_reply = method is None and ("result" in message or "error" in message)
    if is_notification or is_reply:
        return None
    request_id = message.get("id")
    if type(request_id) not in (str, int):  # not isinstance, for which `true` is a number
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
    return {"jsonrpc": "2.0", "id": request_id, "error": error.error}
