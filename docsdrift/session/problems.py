"""What could not be checked in one project, and when to try again."""

from enum import Enum, auto

MAX_FAILURES = 3  # in a row, after which a slow step is paused
CALLS_PER_RETRY = 10  # while it is paused
MAX_NOTES = 4  # in one message. The others wait for the next


class Step(Enum):
    """A part of checking that can fail and recover by itself."""

    READ_EDIT = auto()  # reading a file around write_file or patch
    FOLLOW_COMMAND = auto()  # comparing the project before and after a command
    FIND_AUTHOR = auto()
    KEEP_CHANGE = auto()
    READ_NEEDED_FILE = auto()  # a doc or source that a verdict depends on
    SCAN = auto()


class Problems:
    """A step that keeps failing is reported once. If it works again and then fails again, that is news."""

    def __init__(self) -> None:
        self._failing: set[Step] = set()
        self._unreported = ""

    def failed(self, step: Step, reason: object) -> None:
        if step not in self._failing:
            self._failing.add(step)
            self._unreported = self._unreported or str(reason)

    def worked(self, step: Step) -> None:
        self._failing.discard(step)

    def take_unreported(self) -> str:
        reason, self._unreported = self._unreported, ""
        return reason


class Pause:
    """Keeps a step that always runs out of time from using up the budget of every call."""

    def __init__(self) -> None:
        self._failures = 0
        self._calls_skipped = 0

    @property
    def is_on(self) -> bool:
        return self._failures >= MAX_FAILURES

    def failed(self) -> None:
        self._failures += 1

    def worked(self) -> None:
        self._failures = self._calls_skipped = 0

    def count_call(self) -> None:
        if self.is_on:
            self._calls_skipped += 1
            if self._calls_skipped >= CALLS_PER_RETRY:
                self.allow_one_try()

    def allow_one_try(self) -> None:
        self._failures = min(self._failures, MAX_FAILURES - 1)
        self._calls_skipped = 0
