"""The cost of a command-hook call after a session's first edit, and after its 200th.

The agent goes through a project's modules, ten to a folder. It renames a documented function in one, and then mends
that module's page. Nothing is committed, so each edit leaves one more changed file behind.

usage: python -m harness.long_session ROOT FIRST LAST makes the edits of these modules, with the hook in one process.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

from .clones import environment
from .command import ROOT
from .runaways import Change, repository_of, word
from .timing import TIMEOUT_S, BadSample, Sample, timed
from .trees import settle

EDITS = 200

Hook = Callable[[bytes], dict]  # from an event to its answer


def _files(number: int, verb: str) -> dict[str, str]:
    """A module and its page. The name of the documented function starts with `verb`."""
    folder, name = word(number // 10), word(number)
    code = f"def {verb}_{name}(limit=3):\n    return limit\n"
    code += "".join(f"\n\ndef weigh_{name}_{step}(items):\n    return sum(items) * {step}\n" for step in range(20))
    page = f"# Part {name}\n\n```python\nfrom ferry.{folder}.{name} import {verb}_{name}\n```\n"
    return {f"ferry/{folder}/{name}.py": code, f"docs/{name}.md": page}


def _event(name: str, root: Path, path: str = "") -> bytes:
    call = {"tool_use_id": path, "tool_input": {"file_path": str(root / path)}} if path else {}
    return json.dumps({"hook_event_name": name, "session_id": "session", "cwd": str(root), **call}).encode()


def _rename_and_mend(root: Path, number: int, hook: Hook) -> list[float]:
    """The seconds of the hook after each of the two edits. The first must bring a finding, and the second end it."""
    seconds = []
    for (path, text), news in zip(_files(number, "fetch").items(), ("new", "resolved"), strict=True):
        hook(_event("PreToolUse", root, path))
        (root / path).write_bytes(text.encode())
        started = perf_counter()
        answer = hook(_event("PostToolUse", root, path))
        seconds.append(perf_counter() - started)
        _, _, data = answer.get("hookSpecificOutput", {}).get("additionalContext", "").partition("\n")
        told = json.loads(data or "{}")
        if len(told.get(news, ())) != 1 or "not_checked" in told:
            raise BadSample(f"the edit of {path} did not bring one entry under {news}: {answer}")
    return seconds


def _in_a_new_process(event: bytes) -> dict:
    command = [sys.executable, "-m", "docsdrift", "--hook", "claude"]
    done = subprocess.run(command, cwd=ROOT, env=environment(), input=event, capture_output=True, timeout=TIMEOUT_S)
    return json.loads(done.stdout or "{}")


def first_and_last(folder: Path, edits: int) -> Sample:
    """The calls after the first two edits, and after the two that follow `edits` edits. Only these start a process."""
    last = max(edits // 2, 1)
    files = {path: text for number in range(last + 1) for path, text in _files(number, "load").items()}
    files |= {"pyproject.toml": '[project]\nname = "ferry"\n', "ferry/__init__.py": ""}
    root = repository_of(folder / "ferry", Change(files, files))
    settle(root)
    with patch.dict(os.environ, XDG_STATE_HOME=str(folder / "state")):
        _in_a_new_process(_event("SessionStart", root))
        first_code, first_doc = _rename_and_mend(root, 0, _in_a_new_process)
        timed([sys.executable, "-m", __name__, str(root), "1", str(last - 1)], ROOT / "benchmarks")
        last_code, last_doc = _rename_and_mend(root, last, _in_a_new_process)
    return {
        "first_code_seconds": first_code,
        "last_code_seconds": last_code,
        "first_doc_seconds": first_doc,
        "last_doc_seconds": last_doc,
    }


def main(root: str, first: str, last: str) -> None:
    sys.path.insert(0, str(ROOT))
    from docsdrift.command_hook.events import read_event
    from docsdrift.command_hook.respond import respond

    for number in range(int(first), int(last) + 1):
        _rename_and_mend(Path(root), number, lambda event: respond(read_event(event, "claude")) or {})


if __name__ == "__main__":
    main(*sys.argv[1:])
