"""Runs a command with no shell, no input and few variables, and compares its output."""

import difflib
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import IO

from .normalise import lines_of
from .records import Change, Failed, Output, Probe, Skipped

MAX_BYTES = 1 << 20  # of each stream
_INHERITED = ("PATH", "HOME", "TMPDIR", "SYSTEMROOT", "USERPROFILE", "PATHEXT", "TEMP", "TMP")
_FIXED = {
    "COLUMNS": "80",
    "LINES": "24",
    "LANG": "C.UTF-8",
    "LC_ALL": "C.UTF-8",
    "NO_COLOR": "1",
    "TERM": "dumb",
    "TZ": "UTC",
    "PYTHONDONTWRITEBYTECODE": "1",  # or a Python program would write into the project
}
_OF_A_SHELL = frozenset({"|", "||", "&&", ";", ">", ">>", "<", "2>&1", "&"})
_QUOTED = re.compile(r"""'[^']*+'|"(?>(?:[^"\\]|\\.)*)"|\\.""", re.DOTALL)  # 'a | b', "a | b" or \;


def output_of(probe: Probe, root: str) -> Output:
    child = _start(probe.run, root)
    streams = [_Reader(stream) for stream in (child.stdout, child.stderr) if stream]
    end = time.monotonic() + probe.seconds
    try:
        while child.poll() is None or any(stream.is_alive() for stream in streams):
            if any(stream.is_too_long for stream in streams):
                break
            if time.monotonic() > end:
                raise Skipped(f"it did not end within {probe.seconds:g} s")
            time.sleep(0.005)
    finally:
        _end_group(child)
    if any(stream.is_too_long for stream in streams):
        raise Skipped(f"it printed more than {MAX_BYTES >> 20} MiB")
    places = {root: "<project>", os.path.expanduser("~"): "<home>"}
    return Output(child.returncode, *(lines_of(stream.data, places) for stream in streams))


def _start(command: str, root: str) -> "subprocess.Popen[bytes]":
    variables = {name: os.environ[name] for name in _INHERITED if name in os.environ} | _FIXED
    try:
        words = shlex.split(command)
        if not words:
            raise ValueError("it is empty")
        # An operator is a word of its own, with no quotes: `a | b`, but not `--join "|"` or `--text="a | b"`.
        if operators := _OF_A_SHELL.intersection(_QUOTED.sub("_", command).split()):
            raise ValueError(f"there is no shell to read {min(operators)}; put the line in a script")
        pipe = subprocess.PIPE
        return subprocess.Popen(
            words, cwd=root, env=variables, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except (OSError, ValueError) as error:
        raise Failed(f"the command could not be started: {error}") from None


def _end_group(child: "subprocess.Popen[bytes]") -> None:
    """Also whatever it left running. Windows has no such group."""
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


class _Reader(Thread):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._stream = stream
        self.data = b""
        self.start()

    def run(self) -> None:
        with self._stream:
            self.data = self._stream.read(MAX_BYTES + 1)

    @property
    def is_too_long(self) -> bool:
        return len(self.data) > MAX_BYTES


def changes(old: Output, new: Output) -> Iterator[Change]:
    if old.exit_status != new.exit_status:
        yield Change("exit status changed", "exit status", "breaking", f"{old.exit_status} is now {new.exit_status}")
    for stream, before, after in (("stdout", old.stdout, new.stdout), ("stderr", old.stderr, new.stderr)):
        if before == after:
            continue
        diff = tuple(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]  # without the two file names
        has_lost = any(line.startswith("-") for line in diff)
        has_gained = any(line.startswith("+") for line in diff)
        if " ".join(before).split() == " ".join(after).split():
            yield Change(f"{stream} spacing changed", stream, "cosmetic", diff=diff)
        elif not has_lost:
            yield Change(f"{stream} lines added", stream, "additive", diff=diff)
        else:
            yield Change(f"{stream} lines {'changed' if has_gained else 'removed'}", stream, "breaking", diff=diff)
