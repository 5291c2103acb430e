"""Answers one client's requests in order, and keeps listening meanwhile: for a ping, and for a cancellation."""

import json
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import BinaryIO, NamedTuple

from ..model.budget import limited_by
from ..model.errors import OutOfTime
from .messages import Handler, Json, is_an_id, messages_in, reply_to


class _Request(NamedTuple):
    message: object
    id: object  # None if the message has no usable one
    cancelled: Event

    def stop_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise OutOfTime("the call was cancelled")


class Connection:
    """Tools run in the thread that calls `answer_all`, so that Ctrl-C and signals reach them."""

    def __init__(self, source: BinaryIO, sink: BinaryIO, handle: Handler) -> None:
        self._source = source
        self._sink = sink
        self._handle = handle
        self._writing = Lock()
        # A list is a batch, which clients of MCP 2025-03-26 may send. None is the end of the input.
        self._waiting: SimpleQueue[_Request | list[_Request] | None] = SimpleQueue()
        self._unanswered: dict[object, _Request] = {}  # by id

    def answer_all(self) -> None:
        """Returns once the input has ended and all that came before its end is answered."""
        Thread(target=self._listen, daemon=True).start()
        while work := self._waiting.get():
            if isinstance(work, list):
                self._send([reply for request in work if (reply := self._reply_to(request))])
            else:
                self._send(self._reply_to(work))

    def _listen(self) -> None:
        try:
            for message in messages_in(self._source):
                self._receive(message)
        except OSError:  # the client has gone
            pass
        finally:
            self._waiting.put(None)

    def _receive(self, message: object) -> None:
        match message:
            case {"method": "ping"}:
                self._send(reply_to(message, self._handle))
            case [_, *_] if isinstance(message, list):
                self._waiting.put([self._noted(one) for one in message])
            case _:
                self._waiting.put(self._noted(message))

    def _noted(self, message: object) -> _Request:
        """The message as a request that can be cancelled. A cancellation takes effect here, ahead of its turn."""
        match message:
            case {"method": "notifications/cancelled", "params": {"requestId": wanted}} if is_an_id(wanted):
                if request := self._unanswered.get(wanted):
                    request.cancelled.set()
            case {"method": _, "id": request_id} if is_an_id(request_id):
                request = self._unanswered[request_id] = _Request(message, request_id, Event())
                return request
        return _Request(message, None, Event())

    def _reply_to(self, request: _Request) -> Json | None:
        """The reply to a request, or None if it was cancelled. Then it is not begun, or its scan stops."""
        reply = None
        if not request.cancelled.is_set():
            with limited_by(request.stop_if_cancelled):
                reply = reply_to(request.message, self._handle)
        self._unanswered.pop(request.id, None)
        return None if request.cancelled.is_set() else reply

    def _send(self, reply: Json | list[Json] | None) -> None:
        if reply:
            with self._writing:
                self._sink.write(json.dumps(reply).encode("ascii") + b"\n")
                self._sink.flush()
