"""Hermes' interactive chat, typed into through a pseudo-terminal (so not on Windows)."""

import os
import re
import select
import subprocess
import sys
import time
from typing import Self

from .hermes import Hermes
from .project import DemoError

PROMPT = "❯"
_WAIT_S = 120
_SETTLED_S = 1.5
_ESCAPE = re.compile(r"\x1b(?:\[[0-9;?<=> ]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)|[=>])")
# The status bar and input box, which are drawn again after every piece of output.
_FOOTER = re.compile(rf" ⚕ [^\n]{{0,200}}+\n─++\n{PROMPT}[^\n]*+\n─++")


class Chat:
    def __init__(self, hermes: Hermes, *options: str) -> None:
        if sys.platform == "win32":
            raise DemoError("typing into the chat needs a pseudo-terminal: use Linux, macOS or WSL")
        self._hermes = hermes
        self._options = options

    def __enter__(self) -> Self:
        import termios

        self._terminal, child_end = os.openpty()
        termios.tcsetwinsize(child_end, (50, 160))
        self._process = subprocess.Popen(
            [self._hermes.executable, "chat", "--cli", *self._options],
            cwd=self._hermes.project,
            env={**self._hermes.variables, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
            stdin=child_end,
            stdout=child_end,
            stderr=child_end,
            start_new_session=True,
        )
        os.close(child_end)
        try:
            self._read_until(PROMPT)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()  # its home is thrown away, so it has nothing to save
        os.close(self._terminal)
        self._process.wait()

    def type(self, line: str, until: str) -> str:
        """Type a line, wait for the text `until`, and return what was printed."""
        os.write(self._terminal, line.encode())
        self._read_for(0.5)  # Enter straight after the text is taken for part of a paste
        os.write(self._terminal, b"\r")
        return _FOOTER.sub("", self._read_until(until)).strip()

    def _read_until(self, text: str) -> str:
        seen = b""
        deadline = time.monotonic() + _WAIT_S
        while text not in _plain(seen):
            if time.monotonic() > deadline or self._process.poll() is not None:
                raise DemoError(f"the chat never showed {text!r}. It ended with:\n{_plain(seen)[-2000:]}")
            seen += self._read_for(0.1)
        return _plain(seen + self._read_for(_SETTLED_S))

    def _read_for(self, seconds: float) -> bytes:
        seen = b""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and select.select([self._terminal], [], [], left)[0]:
            try:
                seen += os.read(self._terminal, 65536)
            except OSError:  # how Linux says that the other end has closed
                break
        return seen


def _plain(drawn: bytes) -> str:
    return _ESCAPE.sub("", drawn.decode(errors="replace")).replace("\r", "")
