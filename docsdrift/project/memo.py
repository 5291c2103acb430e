"""Answers that are worked out once."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from ..model.budget import check_time


class HasMemo(Protocol):
    @property
    def memo(self) -> dict[Hashable, Any]: ...


Holder = TypeVar("Holder", bound=HasMemo)
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def remembered(
    question: Callable[Concatenate[Holder, Arguments], Answer],
) -> Callable[Concatenate[Holder, Arguments], Answer]:
    """`question`, with each answer kept by its first argument, a Project or a Diff, for as long as that lives."""

    @wraps(question)
    def ask(holder: Holder, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        key = (question, arguments, *named.items())
        if key not in holder.memo:
            check_time()
            holder.memo[key] = question(holder, *arguments, **named)
        answer: Answer = holder.memo[key]
        return answer

    return ask
