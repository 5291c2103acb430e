"""Runs a command with no shell, no input and few variables."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import IO

from .normalise import has_a_clock, lines_of, normalised
from .records import Failed, Output, Probe, Skipped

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


def second_output(probe: Probe, root: str, first: Output) -> Output:
    """The output of another run, which is late enough for a clock in it to have moved."""
    if any(has_a_clock(normalised(line)) for line in (*first.stdout, *first.stderr) if has_a_clock(line)):
        time.sleep(1)
    return output_of(probe, root)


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
    """Ends a child and whatever it left running. Windows has no such group."""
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
