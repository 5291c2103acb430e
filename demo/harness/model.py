"""A model that gives fixed answers in order, and keeps every request it was sent."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .endpoint import Endpoint, Json, Response


class Call(NamedTuple):
    tool: str
    arguments: Json


# A string is a final answer, and a list is several calls in one answer.
Answer = str | Call | list[Call]
Step = Answer | Callable[[list[Json]], Answer]  # a function sees the messages so far, and can quote a result

OUT_OF_SCRIPT = "(The script has no more answers.)"


def patch(path: str, old: str, new: str) -> Call:
    return Call("patch", {"path": path, "old_string": old, "new_string": new, "replace_all": True})


def terminal(command: str) -> Call:
    return Call("terminal", {"command": command})


class ScriptedModel(Endpoint):
    def __init__(self, steps: Iterable[Step]) -> None:
        super().__init__()
        self._steps = iter(steps)
        self.requests: list[Json] = []
        self.messages: list[Json] = []  # the last request's messages, and the answer to it

    def complete(self, request: Json) -> Response:
        if not request.get("tools"):  # Hermes' own housekeeping, such as a summary, must not use up a step
            return _encode({"role": "assistant", "content": "ok"}, request)
        self.requests.append(request)
        step = next(self._steps, OUT_OF_SCRIPT)
        answer = self._message(step(request["messages"]) if callable(step) else step)
        self.messages = [*request["messages"], answer]
        return _encode(answer, request)

    def _message(self, answer: Answer) -> Json:
        if isinstance(answer, str):
            return {"role": "assistant", "content": answer}
        calls = [
            {
                "index": index,
                "id": f"call_{len(self.requests)}_{index}",
                "type": "function",
                "function": {"name": call.tool, "arguments": json.dumps(call.arguments)},
            }
            for index, call in enumerate(answer if isinstance(answer, list) else [answer])
        ]
        return {"role": "assistant", "content": None, "tool_calls": calls}


def _encode(message: Json, request: Json) -> Response:
    streamed = request.get("stream")
    finish = "tool_calls" if "tool_calls" in message else "stop"
    body = json.dumps(
        {
            "id": "scripted",
            "object": "chat.completion.chunk" if streamed else "chat.completion",
            "created": 0,
            "model": request.get("model"),
            "choices": [{"index": 0, "delta" if streamed else "message": message, "finish_reason": finish}],
        }
    )
    if streamed:
        return Response(200, "text/event-stream", f"data: {body}\n\ndata: [DONE]\n\n".encode())
    return Response(200, "application/json", body.encode())
