"""Read and print the messages that a model was sent."""

import json
import re
import textwrap
from pathlib import Path

from .endpoint import Json

ENTRY = "docs_drift"


def results(messages: list[Json]) -> list[Json]:
    """The result of each tool call, in order."""
    return [_result(message) for message in messages if message["role"] == "tool"]


def entries(messages: list[Json]) -> list[Json]:
    """What the plugin added to each tool result; empty where it added nothing."""
    return [result.get(ENTRY, {}) for result in results(messages)]


def user_messages(messages: list[Json]) -> list[str]:
    """What the user typed, and what Hermes sent in the user's role."""
    return [message["content"] for message in messages if message["role"] == "user"]


def render(messages: list[Json]) -> str:
    blocks: list[str] = []
    for message in messages:
        match message["role"]:
            case "user":
                blocks.append(_block("Hermes sends, as the user" if blocks else "User", message["content"]))
            case "assistant" if message.get("tool_calls"):
                blocks += (_call(call["function"]) for call in message["tool_calls"])
            case "assistant":
                blocks.append(_block("Model answers", message["content"]))
            case "tool":
                blocks.append(_tool_result(_result(message)))
    return "\n\n".join(blocks)


def without_folder(text: str, folder: Path) -> str:
    """Drop the temporary folder from every path, so that a transcript is the same on any machine."""
    return text.replace(f"{folder}/", "")


def without_hermes_folder(text: str) -> str:
    """A note names Hermes by its full path, such as /opt/venv/bin/hermes, which differs between machines too."""
    return re.sub(r"`[^`\n]+ docs-drift --since", "`.../hermes docs-drift --since", text)


def _result(message: Json) -> Json:
    try:
        result, _ = json.JSONDecoder().raw_decode(message["content"])  # Hermes may append text
    except ValueError:
        result = None
    return result if isinstance(result, dict) else {"text": message["content"]}


def _call(function: Json) -> str:
    arguments = json.loads(function["arguments"])
    lines = (f"{name}: {json.dumps(arguments[name])}" for name in sorted(arguments, key=lambda name: name != "path"))
    return _block(f"Model calls {function['name']}", "\n".join(lines))


def _tool_result(result: Json) -> str:
    others = ", ".join(key for key in result if key != ENTRY)
    entry = f'"{ENTRY}": {json.dumps(result[ENTRY], indent=2, ensure_ascii=False)}\n' if ENTRY in result else ""
    return _block("Model is sent the result", f"{entry}(and Hermes' own keys: {others})" if entry else f"({others})")


def _block(heading: str, body: str) -> str:
    return f"{heading}:\n{textwrap.indent(body, '    ')}"
