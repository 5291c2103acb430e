"""Lets git work while Python does."""

from collections.abc import Callable
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def while_waiting(ask_git: Callable[[], T], work: Callable[[], object]) -> T:
    """Git's answer, or its error. `ask_git` runs in another thread, so it must touch nothing that `work` does."""
    answers: list[T] = []
    errors: list[Exception] = []

    def ask() -> None:
        try:
            answers.append(ask_git())
        except Exception as error:
            errors.append(error)

    thread = Thread(target=ask, daemon=True)  # Ctrl-C reaches git too, and is not held up by it
    thread.start()
    try:
        work()
    except Exception:
        thread.join()  # no child outlives the scan that started it
        raise
    thread.join()
    if errors:
        raise errors[0]
    return answers[0]
