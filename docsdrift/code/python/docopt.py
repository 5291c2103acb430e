"""docopt, where the help text is the definition."""

import ast
import re
from collections.abc import Iterator

from ...model.facts import UNSET, Command, Flag, Program, UnknownOptions, Value
from ...model.patterns import regex
from .module import Module, Record
from .resolve import Resolver
from .scopes import Term
from .values import is_true

_FLAG = regex(r"(?<![\w<-])--?[A-Za-z0-9?][\w-]*+")
_DEFAULT = regex(r"(?i)\[default: ([^\]]{0,200}+)\]")
_WORD = regex(r"[a-z][\w.-]*+")

Line = tuple[int, str]


def read(module: Module) -> Iterator[Record]:
    resolver = Resolver(module)
    source = module.text.split("\n")
    seen: set[ast.AST] = set()
    for site in module.calls("docopt"):
        call = resolver.spread(site)
        literal = _help_literal(resolver, call.get("doc", 0) or call.get("docstring"))
        if literal is None:
            yield UnknownOptions("built-names", site.line)
        elif literal not in seen:
            seen.add(literal)
            # Lines of the file, not of the string's value, which a backslash would put out of step.
            lines = list(enumerate(source[literal.lineno - 1 : literal.end_lineno], literal.lineno))
            module.spend(sum(len(line) for _, line in lines) // 8)
            yield from _records(
                [(number, line.rstrip().removesuffix('"""').removesuffix("'''")) for number, line in lines]
            )
        if is_true(resolver, call.get("options_first")):
            yield UnknownOptions("pass-through", site.line)


def _help_literal(resolver: Resolver, term: Term | None) -> ast.expr | None:
    match term and resolver.follow(term).node:
        case ast.Constant(str()) | ast.JoinedStr() as literal:
            return literal
        case ast.Name("__doc__"):
            match getattr(resolver.module.scope.node, "body", None):
                case [ast.Expr(ast.Constant(str()) as docstring), *_]:
                    return docstring
    return None


def _records(lines: list[Line]) -> Iterator[Record]:
    usage = list(_usage(lines))
    in_usage = {number for number, _ in usage}
    flags = list(_described([line for line in lines if line[0] not in in_usage]))
    yield from flags
    known = {name for flag in flags for name in flag.names}
    program = usage[0][1].split()[0] if usage else ""
    if _WORD.fullmatch(program) and program != "python":
        yield Program(program, usage[0][0])
    for number, line in usage:
        for spelled in _FLAG.findall(line):
            # "-abc" in a pattern is three short options.
            for name in [spelled] if spelled.startswith("--") else [f"-{letter}" for letter in spelled[1:]]:
                if name not in known:
                    known.add(name)
                    yield Flag((name,), number, "docopt", abbreviates=True)
    yield from _commands(usage, program)


def _usage(lines: list[Line]) -> Iterator[Line]:
    started = False
    for number, line in lines:
        if not started and (heading := re.search(r"(?i)usage:", line)):
            started, line = True, line[heading.end() :]
        elif started and not (line[:1].isspace() and line.strip()):
            return
        if started and line.strip():
            yield number, line


def _commands(usage: list[Line], program: str) -> Iterator[Command]:
    seen: set[tuple[str, ...]] = set()
    for number, line in usage:
        first, *words = line.replace("[options]", "").split() or [""]
        path: tuple[str, ...] = ()
        for name in words[:4] if first == program and program != "python" else ():
            if not _WORD.fullmatch(name):
                break
            path = (*path, name)
            if path not in seen:
                seen.add(path)
                yield Command(path, number)


def _described(lines: list[Line]) -> Iterator[Flag]:
    entries: list[list[Line]] = []
    is_open = False
    for number, line in lines:
        line = re.sub(r"(?i)^[\w ]{0,30}options:", " ", line)
        if _FLAG.match(line.lstrip()):
            entries.append([])
            is_open = True
        is_open = is_open and bool(line.strip())
        if is_open:
            entries[-1].append((number, line.strip()))
    for (number, first), *rest in entries:
        spellings, _, summary = first.replace("\t", "  ").partition("  ")
        names = sorted(_FLAG.findall(spellings), key=lambda name: not name.startswith("--"))
        help_lines = [(number, summary), *rest]
        stated = (Value("text", match[1], at) for at, line in help_lines if (match := _DEFAULT.search(line)))
        yield Flag(
            tuple(names),
            number,
            "docopt",
            next(stated, UNSET),
            abbreviates=True,
            help=" ".join(" ".join(line for _, line in help_lines).split()),
            end_line=rest[-1][0] if rest else 0,
        )
