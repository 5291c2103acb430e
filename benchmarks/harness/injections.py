"""What an injected fault is, and the faults that need no knowledge of option parsers."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from .sources import Sources, line_of

NEW_WORD = "zorble"
_READ = re.compile(
    r"""(?:(?:environ\.get|env::var|var_os|(?:[gG]et|Lookup)[eE]nv)\(\s*["']"""
    r"""|environ\[["']|process\.env\.|\benv ?= ?")"""
    r"([A-Z][A-Z0-9]*+(?>(?:_[A-Z0-9]++)+))\b(?!['\"]?\]? ?=[^=])"
)
_SHELL_READ = re.compile(r"\$\{([A-Z][A-Z0-9]*+(?>(?:_[A-Z0-9]++)+)):?-")
# A project cannot rename what the system, or another program, sets and reads.
_STANDARD = re.compile(r"(?:XDG|LC|LD|SSL|SSH|GIT|GITHUB|NODE|NPM|CARGO|PYTHON|CONDA|VIRTUAL)_|\w*_(?:PROXY|COLORS?)$")
_FOR_CONTRIBUTORS = re.compile(r"(?:^|/)(?:readme|contribut|develop|hacking|building|agents|claude)[^/]*$", re.I)
_RUNS_SCRIPT = re.compile(r"\b(?:npm run|(?:pnpm|yarn|bun)(?: run)?) ([a-z][\w:-]*+)")
_RUNS_TARGET = re.compile(r"(?:^\s*+|`|\$ )make ([a-z][\w-]*+)")
_BUILT_IN = {"install", "publish", "pack", "link", "add", "update", "version"}
_LINK = re.compile(r"\]\(([\w./-]++)[)#]")
_LINKED = re.compile(r"\.(?:mdx?|png|svg|gif|jpe?g|webp)$|LICEN[CS]E[\w-]*$")


class Injection(NamedTuple):
    name: str  # what the finding should name
    new: str  # the new name or value
    doc: str  # a line that the change makes false
    code: str  # where the thing is defined
    edits: Callable[[], Mapping[str, str | None]]  # each changed file's new text; None removes it


def new_name(old: str) -> str:
    """The last word is replaced, so the old name is no abbreviation or part of the new one."""
    return re.sub(r"[^-_:]++$", NEW_WORD.upper() if old.isupper() else NEW_WORD, old)


def substitution(texts: Mapping[str, str], pattern: str, new: str | Callable) -> Callable[[], dict[str, str]]:
    def edits() -> dict[str, str]:
        changed = {path: re.sub(pattern, new, text) for path, text in texts.items()}
        return {path: text for path, text in changed.items() if text != texts[path]}

    return edits


def variables(sources: Sources) -> Iterator[Injection]:
    """Renamed in all code. Tests and examples keep the old name."""
    read: dict[str, str] = {}
    for path, text in sources.code.items():
        for found in (_SHELL_READ if path.endswith(".sh") else _READ).finditer(text):
            read.setdefault(found[1], f"{path}:{line_of(text, found.start())}")
    for name, code in read.items():
        word = rf"\b{name}\b"
        docs = (f"{doc}:{at + 1}" for doc, at, lines in sources.doc_lines(name) if re.search(word, lines[at]))
        if not _STANDARD.match(name) and (doc := next(docs, "")):
            yield Injection(name, new_name(name), doc, code, substitution(sources.code, word, new_name(name)))


def _invocations(sources: Sources, word: str, command: re.Pattern, manifest: str) -> Iterator[tuple[str, str, str]]:
    """Each name that a page for contributors runs, that doc line, and the nearest manifest above it."""
    for doc, at, lines in sources.doc_lines(word):
        folders = doc.split("/")[:-1]
        above = ("/".join([*folders[:depth], manifest]) for depth in range(len(folders), -1, -1))
        if _FOR_CONTRIBUTORS.search(doc) and (path := next((path for path in above if path in sources.code), "")):
            yield from ((name, f"{doc}:{at + 1}", path) for name in command.findall(lines[at]))


def scripts(sources: Sources) -> Iterator[Injection]:
    for name, doc, path in _invocations(sources, " ", _RUNS_SCRIPT, "package.json"):
        text = sources.code[path]
        try:
            body = json.loads(text).get("scripts", {}).get(name, "")
        except ValueError:
            continue
        # Without a script of that name, yarn and pnpm run the dependency's program, and the doc stays true.
        if body and body.split(" ")[0] != name and name not in _BUILT_IN:
            start = text.index(f'"{name}"', text.index('"scripts"'))
            edited = {path: text[:start] + text[start:].replace(name, new_name(name), 1)}
            yield Injection(name, new_name(name), doc, f"{path}:{line_of(text, start)}", edited.copy)


def targets(sources: Sources) -> Iterator[Injection]:
    """Renamed in its rule and wherever it is a prerequisite, .PHONY included."""
    for name, doc, path in _invocations(sources, "make ", _RUNS_TARGET, "Makefile"):
        text = sources.code[path]
        accepts_any = re.search(r"(?m)^% *+:", text)
        if not accepts_any and (rule := re.search(rf"(?m)^{name} *+:(?!=)", text)):
            word, new = re.compile(rf"(?<![^\s:]){name}(?![^\s:])"), new_name(name)
            lines = (
                word.sub(new, line) if re.match(r"[^\s#=:][^=:]*+:(?!=)", line) else line for line in text.split("\n")
            )
            yield Injection(name, new, doc, f"{path}:{line_of(text, rule.start())}", {path: "\n".join(lines)}.copy)


def linked_files(sources: Sources) -> Iterator[Injection]:
    """Pages, images and licences: removing a source file would make other doc lines false as well."""
    tracked = set(sources.paths)
    for doc, at, lines in sources.doc_lines("]("):
        if sum(line.lstrip().startswith("```") for line in lines[:at]) % 2:
            continue
        for target in _LINK.findall(lines[at]):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(doc), target))
            if path in tracked and path != doc and _LINKED.search(path):
                yield Injection(path, "", f"{doc}:{at + 1}", path, {path: None}.copy)
