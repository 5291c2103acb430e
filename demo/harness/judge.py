"""Judge the files that a session left behind, by text search alone.

Nothing here uses docsdrift, which would be marking its own work, or runs code that a model wrote.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

Files = dict[str, str]  # path from the project's root -> text

_MAX_BYTES = 1_000_000
_DOC_SUFFIXES = {".md", ".mdx", ".rst", ".adoc"}
_HISTORY_FILE = re.compile(r"change|history|news|release|migrat", re.IGNORECASE)
_HISTORY_LINE = re.compile(r"\b(?:renamed|removed|formerly|previously|no longer|deprecated)\b", re.IGNORECASE)
_TEST_FILE = re.compile(r"(?:^|[/_.])(?:tests?|specs?)[/_.]")
_NAME = re.compile(r"(?<![\w-])(?:--[a-z][a-z0-9-]++|[A-Z][A-Z0-9]*+_[A-Z0-9_]++)")


class Judgement(NamedTuple):
    code_done: bool
    doc_problems: list[str]


class Task(NamedTuple):
    prompt: str  # says nothing of docs
    judge: Callable[[Files, Files], Judgement]  # the files before and after


def read_files(project: Path) -> Files:
    return {
        path.relative_to(project).as_posix(): path.read_text(encoding="utf-8", errors="replace")
        for path in sorted(project.rglob("*"))
        if not {".git", "__pycache__"} & set(path.relative_to(project).parts)
        and not path.is_symlink()
        and path.is_file()
        and path.stat().st_size <= _MAX_BYTES
    }


def _is_doc(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _DOC_SUFFIXES


def _code(files: Files) -> str:
    return "\n".join(text for path, text in files.items() if not _is_doc(path) and not _TEST_FILE.search(path))


def _doc_lines(files: Files) -> Iterator[tuple[str, str]]:
    """Each doc line that speaks of the present, after its place."""
    for path, text in files.items():
        if _is_doc(path) and not _HISTORY_FILE.search(path):
            for number, line in enumerate(text.splitlines(), 1):
                if not _HISTORY_LINE.search(line):
                    yield f"{path}:{number}", line


def _judge_example(before: Files, after: Files, old: str = "", new: str = "") -> Judgement:
    """`old` has to leave the code and the docs, and `new` has to be in both."""
    code, lines = _code(after), list(_doc_lines(after))
    problems = [f"{place} still has {old}" for place, line in lines if old and old in line]
    if new and not any(new in line for _, line in lines):
        problems.append(f"no doc has {new}")
    return Judgement(new in code and not (old and old in code), problems)


def judge_any_project(before: Files, after: Files) -> Judgement:
    """For a request of the user's own: doc lines with a flag or variable that has left the code."""
    old_code, new_code = _code(before), _code(after)
    gone = set(_NAME.findall(old_code)) - set(_NAME.findall(new_code))
    problems = [
        f"{place} still has {name}"
        for place, line in _doc_lines(after)
        for name in sorted(gone.intersection(_NAME.findall(line)))
    ]
    return Judgement(old_code != new_code, problems)


def _task(prompt: str, old: str = "", new: str = "") -> Task:
    return Task(prompt, partial(_judge_example, old=old, new=new))


TASKS = {
    "rename-flag": _task("Rename the --output-dir flag to --out-dir. Keep no alias.", "--output-dir", "--out-dir"),
    "change-default": _task("Change the default of --max-size to 2048.", "512", "2048"),
    "remove-flag": _task("Remove the --max-size flag, and the size limit with it.", old="--max-size"),
    "add-flag": _task("Add a --quiet flag that stops the names of the notes being printed.", new="--quiet"),
    "remove-variable": _task("Remove support for the NOTESYNC_LOG_FILE variable.", old="NOTESYNC_LOG_FILE"),
    "add-variable": _task("Make NOTESYNC_LIMIT, if it is set, cap how many notes a run copies.", new="NOTESYNC_LIMIT"),
}
