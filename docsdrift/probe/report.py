"""The outcomes as text, Markdown or JSON. Whatever a program or a repository said is cleaned first."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ..report.clean import SENTENCE_LIMIT, clean, clean_line, for_log
from ..report.markdown_format import code
from .records import Change, Outcome

MAX_CHANGES = 50  # of one probe, in text and Markdown
MAX_DIFF_LINES = 60
_COMMENT_ROOM = 60_000  # characters. GitHub takes 65,536


def as_json(outcomes: Sequence[Outcome]) -> dict[str, object]:
    return {"probes": [_outcome_json(outcome) for outcome in outcomes]}


def _outcome_json(outcome: Outcome) -> dict[str, object]:
    reason = {"reason": clean(outcome.reason, SENTENCE_LIMIT)} if outcome.reason else {}
    return {
        "name": clean(outcome.name),
        "status": outcome.status,
        **reason,
        "changes": [_change_json(change) for change in outcome.changes],
        "docs": [line._asdict() for line in outcome.docs],
    }


def _change_json(change: Change) -> dict[str, object]:
    cleaned = change._replace(
        path=clean(change.path, SENTENCE_LIMIT), detail=clean(change.detail), predicted=clean(change.predicted)
    )
    fields = cleaned._asdict() | {"diff": _diff(change)}
    return {key: value for key, value in fields.items() if value}


def as_text(outcomes: Sequence[Outcome]) -> str:
    width = max(len(clean(outcome.name)) for outcome in outcomes)
    lines = [f"{clean(one.name):<{width}}  {one.status:<7}  {clean(one.reason, SENTENCE_LIMIT)}" for one in outcomes]
    for outcome in outcomes:
        if outcome.changes:
            lines += ("", f"{clean(outcome.name)}:")
        for change in outcome.changes[:MAX_CHANGES]:
            lines += (f"  {_described(change, str)}", *(f"    {line}" for line in _diff(change)))
        lines += (f"  {line}" for line in _the_rest(outcome, str))
    return for_log("\n".join(line.rstrip() for line in (*lines, "", _summary(outcomes))))


def as_markdown(outcomes: Sequence[Outcome]) -> str:
    lines = ["### docs-drift-probe", "", _summary(outcomes), "", "| Probe | Status | Why |", "| --- | --- | --- |"]
    for outcome in outcomes:
        reason = _cell(outcome.reason) if outcome.reason else ""
        lines.append(f"| {_cell(outcome.name)} | {outcome.status} | {reason} |")
    for outcome in outcomes:
        if outcome.changes:
            lines += ("", f"#### {code(clean(outcome.name))}")
        for change in outcome.changes[:MAX_CHANGES]:
            # An indented block, which no line of the output can close as it could a fence.
            lines += ("", _described(change, code), "", *(f"    {line}" for line in _diff(change)))
        lines += ("", *(f"- {line}" for line in _the_rest(outcome, code)))
    text = for_log("\n".join(lines).rstrip())
    return text if len(text) <= _COMMENT_ROOM else text[:_COMMENT_ROOM].rpartition("\n")[0] + "\n\nThe rest is cut."


def _cell(text: str) -> str:
    return code(clean(text, SENTENCE_LIMIT)).replace("\\|", "\\ |").replace("|", "\\|")


def _described(change: Change, quoted: Callable[[str], str]) -> str:
    detail = f" ({quoted(clean(change.detail))})" if change.detail else ""
    predicted = f"; predicted {quoted(clean(change.predicted))}" if change.predicted else ""
    path = f" at {quoted(clean(change.path, SENTENCE_LIMIT))}" if change.path.startswith("$") else ""
    return f"{change.impact}: {change.kind}{path}{detail}{predicted}"


def _diff(change: Change) -> list[str]:
    lines = [line[0] + clean_line(line[1:], SENTENCE_LIMIT) for line in change.diff[:MAX_DIFF_LINES]]
    left_out = len(change.diff) - len(lines)
    return [*lines, f"and {left_out} more lines"] if left_out else lines


def _the_rest(outcome: Outcome, quoted: Callable[[str], str]) -> Iterator[str]:
    if len(outcome.changes) > MAX_CHANGES:
        yield f"and {len(outcome.changes) - MAX_CHANGES} more changes"
    yield from (f"still in {quoted(line.doc)}: {quoted(line.doc_quote)}" for line in outcome.docs)


def _summary(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    return ", ".join(f"{status}: {count}" for status, count in sorted(counts.items())) + "."
