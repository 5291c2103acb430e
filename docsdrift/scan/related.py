"""The doc passages that speak of whatever a change touched. Prose is not judged here: it is handed to a reader."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..code.values import words
from ..docs.claims import current_blocks
from ..model.findings import Location, Passage
from ..model.options import Options
from ..project.cache import Cache
from ..project.files import File
from ..project.programs import programs_of
from ..project.view import Project
from ..repo.trees import Tree
from .change import Change
from .surface import items_of
from .tally import is_ignored, is_under

MAX_SUBJECTS = 40
MAX_PER_SUBJECT = 3
MAX_PASSAGE = 600
_FUNCTION = re.compile(
    r"([ \t]*+)(?:(?:export|default|async|pub(?:\(\w++\))?|public|static) ){0,3}"
    r"(?:(?:def|function\*?|fn|func(?: \([^()]{0,80}+\))?|class) (\w++)|const (\w++) = (?:async )?\()"
)


class Subject(NamedTuple):
    kind: Literal["flag", "variable", "route", "function"]
    name: str
    code: Location
    weight: int  # how surely the change is about it


def related(before: Tree, after: Tree, options: Options, cache: Cache, limit: int = 12) -> tuple[Passage, ...]:
    change = Change(before, after, options, cache)
    subjects: dict[str, Subject] = {}
    found = (subject for old, new in change.code if new.language for subject in _subjects(old, new, change.after))
    for subject in sorted(found, key=lambda subject: -subject.weight):
        subjects.setdefault(subject.name, subject)
    scored = []
    for subject in list(subjects.values())[:MAX_SUBJECTS]:
        passages = sorted(_passages(subject, change.after, options), key=lambda pair: -pair[0])
        scored += [(score - 2 * rank, passage) for rank, (score, passage) in enumerate(passages[:MAX_PER_SUBJECT])]
    best: dict[Location, Passage] = {}
    for _, passage in sorted(scored, key=lambda pair: (-pair[0], pair[1].doc)):
        best.setdefault(passage.doc, passage)
    return tuple(best.values())[:limit]


def touched_lines(old: File, new: File) -> list[int]:
    """The lines of the new text that were written, or that stand where lines were taken out. Comments do not count."""
    had, has = ([row.strip() for row in file.source.text.split("\n")] for file in (old, new))
    written, removed = Counter(has) - Counter(had), Counter(had) - Counter(has)
    lines = {number for number, row in enumerate(has, 1) if row and written[row]}
    unique = {row: number for number, row in enumerate(has, 1)}
    lines |= {
        unique[above]
        for above, row in zip(had, had[1:], strict=False)
        if row and removed[row] and above in unique and len(above) > 8 and not lines
    }
    return sorted(lines)


def _enclosing(file: File, line: int) -> tuple[str, int] | None:
    """The function or class around a line, by indentation."""
    depth = len(file.row(line)) - len(file.row(line).lstrip()) + 1
    for number in range(line, max(0, line - 400), -1):
        row = file.row(number)
        indent = len(row) - len(row.lstrip())
        if row.strip() and indent < depth:
            if match := _FUNCTION.match(row):
                return match[2] or match[3], number
            depth = indent + row.lstrip().startswith((")", "]"))
    return None


def _subjects(old: File, new: File, project: Project) -> Iterator[Subject]:
    lines = touched_lines(old, new)[:300]
    near = set(lines)
    for flag in new.facts.flags:
        if not near.isdisjoint(range(flag.line, (flag.end_line or flag.line) + 1)):
            yield Subject("flag", flag.names[0], Location(new.path, flag.line), 10)
    for item in items_of(new):
        if item.kind == "variable" and any(0 <= line - item.where.line <= 3 for line in lines):
            yield Subject("variable", item.name, item.where, 10 if item.where.line in near else 6)
    for line in lines:
        if (around := _enclosing(new, line)) and not around[0].startswith("_") and around[0] not in ("main", "run"):
            yield Subject("function", around[0], Location(new.path, line), 7)
        # Code that uses an option's value: args.max_rows, opts.maxRows.
        for identifier in re.findall(r"(?<=\.)[A-Za-z]\w{3,60}+|\b[a-z]++(?:_[a-z]++)++", new.row(line)[:400]):
            name = "--" + "-".join(words(identifier))
            if _is_flag(name, project):
                yield Subject("flag", name, Location(new.path, line), 8 if "-" in name[2:] else 5)


def _is_flag(name: str, project: Project) -> bool:
    from ..project.options import parsed_flags

    return bool(project.holding("doc", name)) and bool(parsed_flags(project, name))


def _passages(subject: Subject, project: Project, options: Options) -> Iterator[tuple[int, Passage]]:
    name = re.escape(subject.name)
    # A function's name may be an English word, so it has to be marked as code.
    pattern = re.compile(
        rf"[`.]{name}[`(]|\b{name}\(\)" if subject.kind == "function" else rf"(?<![\w-]){name}(?![\w-])"
    )
    for doc in project.holding("doc", subject.name, any_spelling=True)[:60]:
        wanted = is_under(doc.path, options) and not is_ignored(doc.path, options)
        if not wanted or doc.is_record or not programs_of(project).is_about(doc, subject.code.path):
            continue
        blocks = doc.page.blocks
        for index, block in current_blocks(doc.page):
            if block.kind != "code" and (match := pattern.search(block.text)):
                is_title = block.kind in ("heading", "term")
                below = [later.text for later in blocks[index + 1 : index + 3] if later.kind in ("text", "item")]
                start = max(0, match.start() - MAX_PASSAGE // 2)
                text = "\n".join([block.text[start:], *(below if is_title else ())])[:MAX_PASSAGE]
                line = block.line + block.text.count("\n", 0, match.start())
                score = subject.weight + 3 * (is_title or match.start() < 12) + min(len(text) // 60, 3)
                yield score, Passage(subject.kind, subject.name, Location(doc.path, line), text, subject.code)
