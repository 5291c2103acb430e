"""A tree for a file that does not parse: a half-finished edit, Python 2, or syntax that is not known yet."""

import ast
import re
from collections.abc import Callable, Iterator

from ...model.budget import check_time
from ...model.patterns import regex
from ...text.source import Source, Span

Attempt = Callable[[str], ast.Module | None]

_INDENT = regex(r"[ \t\f]*+")
_STOP = regex(r"[(\[{\n]|\\\n")
_CALL = regex(r"(?<![\w.])[A-Za-z_][\w.]*+\(")
_DEFINITION = regex(r"(?:async )?(def|class) ++(\w++)(\[)?")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MAX_DEPTH = 100


def recover(text: str, attempt: Attempt) -> ast.Module:
    """Each statement that parses alone, nested by its indentation."""
    source = Source(text, "python")
    tree = ast.Module([], [])
    blocks: list[tuple[int, list[ast.stmt]]] = [(-1, tree.body)]
    headers: list[ast.stmt] = []
    decorators: list[ast.expr] = []
    for indent, span, unclosed in statements(source):
        while blocks[-1][0] >= indent:
            blocks.pop()
        start, end = span
        if source.shape[start] == "@":
            parsed = _simple(source, (start + 1, end), unclosed, attempt)
            decorators += [node.value for node in parsed if isinstance(node, ast.Expr)]
            continue
        if source.shape[end - 1] == ":" and len(blocks) < _MAX_DEPTH:
            header, body = _header(source, span, attempt)
            if isinstance(header, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                header.decorator_list = decorators
            blocks[-1][1].append(header)
            blocks.append((indent, body))
            headers.append(header)
        else:
            blocks[-1][1].extend(_simple(source, span, unclosed, attempt))
        decorators = []
    for header in reversed(headers):
        if body := getattr(header, "body", []):
            header.end_lineno = body[-1].end_lineno
    return tree


def statements(source: Source) -> Iterator[tuple[int, Span, str]]:
    """Each logical line: its indentation, its span, and the closing brackets that it lacks."""
    shape = source.shape
    position = 0
    while position < len(shape):
        start, indent = position, _indent(shape, position)
        missing: list[str] = []
        while True:
            check_time()
            stop = _STOP.search(shape, position)
            position = stop.end() if stop else len(shape)
            if stop is None or (stop[0] == "\n" and not (missing and _indent(shape, position) > indent)):
                break
            if stop[0] in _CLOSERS:
                closer = source.close(stop.start())
                position = closer + 1
                if closer == stop.start():
                    missing.append(_CLOSERS[stop[0]])
        span = source.trim(start, position)
        if span[0] < span[1]:
            yield indent, span, "".join(reversed(missing))


def _indent(shape: str, position: int) -> int:
    match = _INDENT.match(shape, position)
    return len(match[0]) if match else 0


def _placed(source: Source, start: int, code: str, attempt: Attempt) -> list[ast.stmt]:
    tree = attempt(code)
    return ast.increment_lineno(tree, source.line(start) - 1).body if tree else []


def _simple(source: Source, span: Span, unclosed: str, attempt: Attempt) -> list[ast.stmt]:
    start, end = span
    return _placed(source, start, source.text[start:end] + unclosed, attempt) or _calls(source, span, attempt)


def _calls(source: Source, span: Span, attempt: Attempt) -> list[ast.stmt]:
    """The outermost calls of a statement that does not parse. An argument that does not parse becomes unknown."""
    position, end = span
    found: list[ast.stmt] = []
    while call := _CALL.search(source.shape, position, end):
        opening = call.end() - 1
        position = source.close(opening) + 1
        if position == call.end():
            continue
        pieces, done = [], call.start()
        for first, last in source.arguments(opening):
            argument = source.text[first:last]
            if attempt(f"f({argument})") is None:
                keyword = re.match(r"\w++=", argument)
                argument = (keyword[0] if keyword else "") + "f()" + "\n" * argument.count("\n")
            pieces += [source.text[done:first], argument]
            done = last
        found += _placed(source, call.start(), "".join(pieces) + source.text[done:position], attempt)
    return found


def _header(source: Source, span: Span, attempt: Attempt) -> tuple[ast.stmt, list[ast.stmt]]:
    """A compound statement and its empty body. One that cannot stand alone (`else:`) becomes a plain block."""
    start, end = span
    code = source.text[start:end].removeprefix("el") if source.text.startswith("elif", start) else None
    candidates = [code or source.text[start:end]]
    if definition := _DEFINITION.match(source.shape, start):
        if definition[3]:  # type parameters
            candidates.append(
                source.text[start : definition.end(2)] + source.text[source.close(definition.start(3)) + 1 : end]
            )
        candidates.append(f"{definition[1]} {definition[2]}():")
    for candidate in [*candidates, "if 1:"]:
        for header in _placed(source, start, candidate + " pass", attempt)[:1]:
            if body := getattr(header, "body", None):
                body.clear()
                return header, body
    block = ast.If(ast.Constant(1), [], [], lineno=source.line(start), col_offset=0)
    return block, block.body
