"""Defaults that are kept in a struct, an object or a local, which an environment variable then overrides.

    cfg := Config{Port: 8080}
    if v := os.Getenv("APP_PORT"); v != "" {
        cfg.Port, _ = strconv.Atoi(v)
    }

The default of APP_PORT is 8080. Go, Rust and JavaScript write this alike; python/overrides.py reads Python's form.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property

from ..model.facts import UNSET, Value, Variable
from ..model.limits import at_most
from ..model.patterns import regex
from ..text.source import Source, Span

_MOST_TESTS = 300  # `if` statements of one file that are followed
_LONGEST = 1000  # characters of a condition, a branch or a statement
_MOST_STEPS = 4  # from a name to the literal that it stands for

_IF = regex(r"\bif\b")
# cfg.Port = ..., `n, err := ...` and `let mut port: u16 = ...`, at the start of a statement or a condition.
_ASSIGNMENT = regex(
    r"(?m)(?:^|[{;()]|\bif )[ \t]*+(?:export )?(?P<keyword>(?:let|const|var) (?:mut )?)?(?P<wrapped>Ok\(|Some\()?"
    r"(?P<target>[\w$.]++)(?(wrapped)\))(?:, \w++|: [^=\n;,]{1,60}+| [\w.]++(?= =))? ?(?P<sign>:?=)(?![=>])\s*+"
)
_NAME = regex(r"[\w$]++")
_KEY = regex(r"([\w$]++)\s*+:\s*+")
_LITERAL = regex(r"&?[\w.:]*+ ?\{")  # &Config{, `Self {` or a bare {
_CALL = regex(r"(?:(\w++)::)?(\w++)\(\)")  # defaults() or Config::default()
_COPY = regex(r"\{\s*+\.\.\.([\w$]++)\s*+\}")  # { ...DEFAULTS }
_CHANGES_THE_VALUE = regex(r"[-+*/]|!|==|<<")  # n * 1024 is in another unit than the variable
_ELSE = regex(r"\s*+else\b")


def with_defaults(variables: Sequence[Variable], source: Source, value: Callable[[Span], Value]) -> list[Variable]:
    """The same reads, each with the value that it overrides. `value` is the language's reading of an expression."""
    bare_reads = {variable.line: variable.name for variable in variables if variable.default == UNSET}
    if not bare_reads:
        return list(variables)
    code = _Code(source, value)
    # The read stands in the condition, or on the line above it.
    lines = sorted({*bare_reads, *(line + 1 for line in bare_reads)})
    tests = (match for line in lines for match in _IF.finditer(source.shape, *source.span_of_line(line)))
    defaults: dict[tuple[str, int], Value] = {}
    for test in at_most(_MOST_TESTS, "conditions on environment variables", tests):
        line = source.line(test.start())
        read_line = _read_at(bare_reads, line)
        name = bare_reads[read_line]
        start = test.start() if read_line == line else code.start_of_line_above(test.start())
        if default := code.overridden_by(name, start, test.start()):
            defaults[name, read_line] = default
    return [one._replace(default=defaults.get((one.name, one.line), one.default)) for one in variables]


def _read_at(reads: dict[int, str], line: int) -> int:
    return next((near for near in (line, line - 1) if near in reads), 0)


class _Code:
    def __init__(self, source: Source, value: Callable[[Span], Value]) -> None:
        self._source = source
        self._shape = source.shape
        self._value = value

    def start_of_line_above(self, offset: int) -> int:
        return self._shape.rfind("\n", 0, max(0, self._shape.rfind("\n", 0, offset))) + 1

    def overridden_by(self, variable: str, start: int, test: int) -> Value | None:
        """The earlier value of the one thing that the `if` at `test` sets from a variable that is read at `start`."""
        branch = self._branch(test)
        if not branch or _ELSE.match(self._shape, branch[1]):
            return None
        carriers = {variable}  # the names that hold the variable's value
        targets = set()
        for match in _ASSIGNMENT.finditer(self._shape, start, branch[1]):
            first, last = self._statement(match.end())
            if carriers.isdisjoint(_NAME.findall(self._source.text[first:last])):
                continue
            is_declared = match["keyword"] or match["sign"] == ":=" or match.end() <= branch[0]
            if is_declared:
                carriers.add(match["target"])
            elif _CHANGES_THE_VALUE.search(self._shape, first, last):
                return None
            else:
                targets.add(match["target"])
        initial = self._initial(targets.pop(), test) if len(targets) == 1 else None
        default = self._value(initial) if initial else UNSET
        # Duration::from_millis(n) takes a bare number, whose unit the default does not show.
        takes_a_unit = "parseduration" in self._shape[start : branch[1]].lower().replace("_", "")
        is_known = default.kind not in ("unset", "dynamic") and (default.kind != "duration" or takes_a_unit)
        return default if is_known else None

    def _branch(self, test: int) -> Span | None:
        """What the `if` runs: a block or, in JavaScript, one statement."""
        position = test + len("if ")
        if self._shape.startswith("(", position):
            position = self._source.close(position) + 1
            if not self._shape[position : position + 20].lstrip().startswith(("{", "&", "|")):
                first, last = self._source.trim(position, min(position + _LONGEST, len(self._shape)))
                return position - 1, self._statement(first)[1]
        opening = self._shape.find("{", position, position + _LONGEST)
        end = self._source.close(opening) + 1
        return (opening, end) if opening >= 0 and end - opening < _LONGEST else None

    def _statement(self, start: int) -> Span:
        """The span from an offset to the first line end, semicolon or closing brace outside brackets."""
        stop, position = re.compile(r"[(\[{;\n}]"), start
        while match := stop.search(self._shape, position, start + _LONGEST):
            if match[0] in ";\n}":
                return self._source.trim(start, match.start())
            position = self._source.close(match.start()) + 1
        return start, position

    def _initial(self, target: str, offset: int) -> Span | None:
        """The expression that cfg.server.port has before an offset."""
        owner, *keys = target.split(".")
        assigned = self._assigned(target, offset)
        span = assigned or self._assigned(owner, offset)
        if not span or self._is_assigned_between(target, span[1], offset):
            return None
        if assigned:
            return assigned
        for key in keys:
            span = self._field(span, key) if span else None
        return span

    def _is_assigned_between(self, target: str, start: int, end: int) -> bool:
        """Whether a target is assigned in this span. After `if secure { port = 443 }`, the port has no one default."""
        return any(start < offset < end for offset, _ in self._assignments.get(target, []))

    @cached_property
    def _assignments(self) -> dict[str, list[tuple[int, int]]]:
        """For each target: where each assigned expression starts, and where the block around it ends."""
        found: dict[str, list[tuple[int, int]]] = {}
        braces = re.finditer(r"[{}]", self._shape)
        brace, block_ends = next(braces, None), [len(self._shape)]
        for match in _ASSIGNMENT.finditer(self._shape):
            while brace and brace.start() < match.end():
                if brace[0] == "{":
                    block_ends.append(self._source.close(brace.start()))
                elif len(block_ends) > 1:
                    block_ends.pop()
                brace = next(braces, None)
            found.setdefault(match["target"], []).append((match.end(), block_ends[-1]))
        return found

    def _assigned(self, target: str, offset: int) -> Span | None:
        """The last assignment that is sure to have run: one in another branch or function is not."""
        assignments = self._assignments.get(target, [])
        earlier = assignments[: bisect_right(assignments, (offset, 0))]
        starts = [start for start, block_end in earlier if block_end > offset]
        return self._statement(starts[-1]) if starts else None

    def _field(self, span: Span, key: str) -> Span | None:
        opening = self._literal(span)
        for start, end in self._source.arguments(opening) if opening else []:
            entry = _KEY.match(self._shape, start, end)
            if entry and entry[1] == key:
                return entry.end(), end
        return None

    def _literal(self, span: Span | None) -> int | None:
        """The opening brace of the literal that an expression is, copies, or gets from a function of this file."""
        for _ in range(_MOST_STEPS):
            if not span:
                break
            if copy := _COPY.fullmatch(self._shape, *span):
                span = self._assigned(copy[1], span[0])
            elif literal := _LITERAL.match(self._shape, *span):
                return literal.end() - 1
            elif call := _CALL.fullmatch(self._shape, *span):
                span = self._returned_by(call[2], call[1], span[0])
            else:
                span = self._assigned(self._shape[span[0] : span[1]], span[0])
        return None

    @cached_property
    def _functions(self) -> dict[str, list[int]]:
        """The opening brace of each function that takes no argument, by its name."""
        found: dict[str, list[int]] = {}
        for match in re.finditer(r"\b(?:func|fn|function) (\w++)\(\)[^{\n]{0,80}+\{", self._shape):
            found.setdefault(match[1], []).append(match.end() - 1)
        return found

    @cached_property
    def _impl_blocks(self) -> list[tuple[int, str]]:
        """Where each `impl Config` or `impl Default for Config` of Rust starts, with its type."""
        return [(one.start(), one[1]) for one in re.finditer(r"\bimpl (?:\w++ for )?(\w++)", self._shape)]

    def _type_at(self, offset: int) -> str:
        index = bisect_right(self._impl_blocks, (offset, ""))
        return self._impl_blocks[index - 1][1] if index else ""

    def _returned_by(self, function: str, owner: str | None, caller: int) -> Span | None:
        """The result of a function whose body is one expression."""
        openings = self._functions.get(function, [])
        if owner:
            wanted = self._type_at(caller) if owner == "Self" else owner
            openings = [opening for opening in openings if self._type_at(opening) == wanted]
        if len(openings) != 1:
            return None
        start, end = self._source.trim(openings[0] + 1, self._source.close(openings[0]))
        return (start + len("return ") if self._shape.startswith("return ", start) else start), end
