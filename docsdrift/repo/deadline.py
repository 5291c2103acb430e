"""The time budget of one hook call. The command line has none, so its answers never depend on the clock."""

import time
from collections.abc import Callable

from ..model.errors import OutOfTime


class Deadline:
    def __init__(self, seconds: float | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._end = None if seconds is None else clock() + seconds

    def remaining(self) -> float | None:
        return None if self._end is None else max(0.0, self._end - self._clock())

    def check(self) -> None:
        if self._end is not None and self._clock() >= self._end:
            raise OutOfTime("the time budget ran out")


NO_DEADLINE = Deadline()
