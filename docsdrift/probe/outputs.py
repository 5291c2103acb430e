"""What a contract stores of a command's output, and how a later output compares with it."""

import re
from collections import Counter
from collections.abc import Iterator

from ..model.masking import MASK, masked, secrets_by_line
from .line_diff import unified
from .normalise import STAND_IN, keeps_the_facts, normalised, outline, without_differences
from .records import Change, Output, Skipped

_WORD = re.compile(r"""[^\s"'`,;()=:@]++""")


def steady(first: Output, second: Output) -> Output:
    """What two runs have in common, with stand-ins for the rest. It is not masked yet."""
    if first == second:
        return first
    if first.exit_status == second.exit_status and _lengths(first) == _lengths(second):
        one, other = _merged(first, second), _merged(second, first)
        if to_store(one) == to_store(other):
            return one
    raise Skipped("its output differs between two runs")


def _lengths(output: Output) -> tuple[int, int]:
    return len(output.stdout), len(output.stderr)


def _merged(output: Output, other: Output) -> Output:
    return _with_lines(output, list(map(without_differences, _lines(output), _lines(other))))


def to_store(output: Output) -> Output:
    """The output with its stand-ins, and its secrets masked."""
    lines = list(map(normalised, _lines(output)))
    return _with_lines(output, _masked(lines, _passwords_in(lines)))


def comparable(stored: Output, output: Output) -> tuple[Output, Output]:
    """Both outputs, masked alike.

    A line of `output` that fits the stand-ins of a stored line is spelled as that line.
    """
    lines = list(map(normalised, _lines(output)))
    passwords = _passwords_in(lines)
    old = _with_lines(stored, _masked(_lines(stored), passwords))
    new = _with_lines(output, _masked(lines, passwords))
    if old == new:
        return old, new
    old_outline = _with_lines(stored, _masked(list(map(outline, _lines(stored))), passwords))
    new_outline = _with_lines(output, _masked(list(map(outline, _lines(output))), passwords))
    stdout = _fitted(old.stdout, old_outline.stdout, new.stdout, new_outline.stdout)
    stderr = _fitted(old.stderr, old_outline.stderr, new.stderr, new_outline.stderr)
    return old, Output(output.exit_status, stdout, stderr)


def _fitted(old: list[str], old_outlines: list[str], new: list[str], new_outlines: list[str]) -> list[str]:
    """`new`, in which the nth line of an outline gives way to the nth old line of that outline, if it fits."""
    waiting: dict[str, list[str]] = {}
    for line, its_outline in zip(reversed(old), reversed(old_outlines), strict=True):
        waiting.setdefault(its_outline, []).append(line)
    fitted = []
    for line, its_outline in zip(new, new_outlines, strict=True):
        stored = waiting[its_outline].pop() if waiting.get(its_outline) else line
        fitted.append(stored if STAND_IN.search(stored) and keeps_the_facts(stored, line) else line)
    return fitted


def _lines(output: Output) -> list[str]:
    return [*output.stdout, *output.stderr]


def _with_lines(output: Output, lines: list[str]) -> Output:
    return Output(output.exit_status, lines[: len(output.stdout)], lines[len(output.stdout) :])


def _passwords_in(lines: list[str]) -> set[str]:
    """The secrets to mask on every line. One such as "postgres" is also a word, and is masked only beside its name."""
    return {secret for secrets in secrets_by_line(lines) for secret in secrets if not secret.isalpha()}


def _masked(lines: list[str], passwords: set[str]) -> list[str]:
    lines = list(map(masked, lines, secrets_by_line(lines)))
    if not passwords:
        return lines
    return [_WORD.sub(lambda word: MASK if word[0].rstrip(".") in passwords else word[0], line) for line in lines]


def changes(old: Output, new: Output) -> Iterator[Change]:
    if old.exit_status != new.exit_status:
        yield Change("exit status changed", "exit status", "breaking", f"{old.exit_status} is now {new.exit_status}")
    for stream, before, after in (("stdout", old.stdout, new.stdout), ("stderr", old.stderr, new.stderr)):
        if before == after:
            continue
        diff = unified(before, after)
        has_lost = any(line.startswith("-") for line in diff)
        has_gained = any(line.startswith("+") for line in diff)
        if " ".join(before).split() == " ".join(after).split():
            yield Change(f"{stream} spacing changed", stream, "cosmetic", diff=diff)
        elif not has_lost:
            yield Change(f"{stream} lines added", stream, "additive", diff=diff)
        else:
            yield Change(f"{stream} lines {'changed' if has_gained else 'removed'}", stream, "breaking", diff=diff)


def not_compared(stored: Output) -> list[str]:
    """What a contract has only stand-ins for: ["2 <time>", "1 [masked]"]."""
    text = "\n".join(_lines(stored))
    counts = Counter(STAND_IN.findall(text)) + Counter({MASK: text.count(MASK)})
    return [f"{count} {stand_in}" for stand_in, count in counts.items()]
