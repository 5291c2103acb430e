"""A makefile's targets and includes. Both arms of a conditional count, since either may be taken."""

import re
from collections.abc import Iterable, Iterator

from ...model.facts import Facts, Task
from ...model.patterns import regex
from .continued import logical_lines
from .make_text import UNKNOWN, Expander, outside_references

_MODIFIERS = regex(r"(?>(?:(?:export|override|private|unexport)[ \t]++(?![:+?!]*+=|:))*)")
_DIRECTIVE = regex(r"(ifn?eq|ifn?def|else|endif|define|endef|[-s]?include|vpath|undefine)(?:$|[ \t(]++(?![:+?=]))")
_OPERATOR = regex(r":{0,3}=")
_SPECIAL_TARGET = regex(r"\.[A-Z_]++")
_DEEPEST_EVAL = 5

Lines = Iterator[tuple[int, str]]


def read(path: str, text: str) -> Facts:
    makefile = _Makefile(text)
    tasks: list[Task] = []
    for names, line, recipe in makefile.rules:
        body = "\n".join(recipe)
        tasks += (Task("target", name, line, body) for name in names)
    return Facts(tasks=tuple(tasks), unparsable=makefile.broken)


def includes(text: str) -> tuple[str, ...]:
    """The paths that a makefile includes. Globs are kept, and "%" stands for what cannot be worked out."""
    return tuple(dict.fromkeys(_Makefile(text.replace("\r\n", "\n")).includes))


def _first(text: str, characters: str) -> int:
    return next(outside_references(text, characters), len(text))


def _pattern(word: str) -> str:
    return re.sub(f"[%{UNKNOWN}]++", "%", word).replace("\\:", ":")


class _Makefile:
    def __init__(self, text: str) -> None:
        self.rules: list[tuple[Iterable[str], int, list[str]]] = []  # targets, line and recipe
        self.includes: list[str] = []
        self.broken = False
        self._expander = Expander()
        self._recipe: list[str] | None = None  # of the rule that is open
        self._recipe_prefix = "\t"
        self._conditionals = 0
        self._read(logical_lines(enumerate(text.split("\n"), 1)), 0)
        self.broken |= self._conditionals != 0

    def _read(self, lines: Lines, depth: int) -> None:
        for number, line in lines:
            if self._recipe is not None and line.startswith(self._recipe_prefix):
                self._recipe.append(line[1:].strip())
            elif statement := line[: _first(line, "#")].strip():
                self._statement(number, statement, lines)
                self._read_evaluated(number, depth)

    def _read_evaluated(self, number: int, depth: int) -> None:
        texts, self._expander.evaluated = self._expander.evaluated, []
        for text in texts:
            lines = (text if depth < _DEEPEST_EVAL else UNKNOWN).split("\n")
            self._read(((number, line) for line in lines), depth + 1)
            self._recipe = None

    def _statement(self, number: int, line: str, lines: Lines) -> None:
        bare = _MODIFIERS.sub("", line, count=1)
        if directive := _DIRECTIVE.match(bare):
            self._directive(directive[1], bare[directive.end() :], lines)
            return
        self._recipe = None
        at = _first(bare, ":=")
        if operator := _OPERATOR.match(bare, at):
            self._assign(bare[:at], operator[0], bare[operator.end() :].strip())
        elif at < len(bare):
            self._rule(number, bare[:at].removesuffix("&"), bare[at:].lstrip(":"))
        elif bare == line:
            self._expand_alone(number, line)

    def _directive(self, name: str, rest: str, lines: Lines) -> None:
        if name.startswith("if") or name == "endif":
            self._conditionals += -1 if name == "endif" else 1
        elif name == "define":
            self._recipe = None
            self._assign(rest.rstrip(":= "), "=", "\n".join(self._definition(lines)))
        elif name.endswith("include"):
            self._recipe = None
            self.includes += self._words(rest.replace("$(wildcard ", "$(strip "))

    def _definition(self, lines: Lines) -> Iterator[str]:
        depth = 1
        for _, line in lines:
            if directive := _DIRECTIVE.match(line.strip()):
                depth += (directive[1] == "define") - (directive[1] == "endef")
            if not depth:
                return
            yield line
        self.broken = True

    def _assign(self, left: str, operator: str, value: str) -> None:
        name = self._expander.expand(left.rstrip("+?!").strip())[0]
        if name == ".RECIPEPREFIX":
            self._recipe_prefix = value[:1] if value[:1] not in ("", "$") else " " if value else "\t"
        old = self._expander.variables.get(name, ())
        values = (UNKNOWN,) if left.endswith("!") else (value,) if operator == "=" else self._expander.expand(value)
        if left.endswith("+"):
            # The longer list holds the shorter one, so an addition counts even if it is conditional.
            start = old or (UNKNOWN if self.includes else "",)
            self._expander.store(name, [f"{before} {value}".strip() for before in start])
        elif not (left.endswith("?") and old):
            self._expander.store(name, old + values if self._conditionals else values)

    def _words(self, text: str) -> list[str]:
        return [_pattern(word) for value in self._expander.expand(text) for word in value.split()]

    def _rule(self, number: int, targets: str, rest: str) -> None:
        semicolon = _first(rest, ";")
        prerequisites, command = rest[:semicolon], rest[semicolon + 1 :].strip()
        if _first(prerequisites, "=") < len(prerequisites):  # a target-specific variable
            return
        names = self._words(targets)
        if "%" in names and (colon := _first(prerequisites, ":")) < len(prerequisites):
            # The targets of a static pattern rule all fit its pattern.
            names = [name for name in names if name != "%"] + self._words(prerequisites[:colon])
        self._recipe = [command] if command else []
        self.rules.append((dict.fromkeys(filter(None, map(_target, names))), number, self._recipe))

    def _expand_alone(self, number: int, line: str) -> None:
        """A line of nothing but references may come to rules."""
        if not line.startswith(("$", UNKNOWN)) or line.startswith("$(shell "):
            return
        for value in self._expander.expand(line):
            if value.strip().startswith(UNKNOWN) and ":" not in value:
                self.rules.append((["%"], number, []))
            elif ":" in value:
                self._expander.evaluated.append(value)


def _target(name: str) -> str:
    if name == ".DEFAULT":
        return "%"
    return "" if _SPECIAL_TARGET.fullmatch(name) else name.removeprefix("./")
