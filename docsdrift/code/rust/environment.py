"""Calls that read environment variables."""

import re

from ...model.facts import DYNAMIC, UNSET, Prefix, Value, Variable
from ...model.patterns import regex
from ...text.source import Span
from ..overrides import with_defaults
from . import settings
from .file import RustFile

_READ = regex(
    r"(?<![\w])(?<!fn )(?:(env::var(?:_os)?|(?:option_)?env!|dotenvy?::var)"
    r"|var(?:_os)?|(?:get_|read_|parse_)?env_(?:var|or|flag|bool)\w*+|(?:get|read|parse)_?env\w*+)(?:::<[^()]{0,80}>)?\("
)
_PREFIXED = regex(r"(?:Environment::with_prefix|Env::prefixed|envy::prefixed)\(")
_KEEPS_VALUE = {"ok", "as_deref", "as_ref"}
_PARSES = regex(r"\|\w++\| \w++\.parse(?:::<\w++>)?\(\)\.ok\(\)")


def read(file: RustFile) -> None:
    source = file.source
    for match in _READ.finditer(source.shape):
        for span in source.arguments(match.end() - 1)[:1]:
            name, line = file.text(span), source.line(span[0])
            if name.isidentifier() and (match[1] or name.isupper()):
                file.variables.append(Variable(name, line, _default(file, source.close(match.end() - 1) + 1)))
            elif prefix := _prefix(file, span):
                file.prefixes.append(Prefix(prefix, line))
    for match in _PREFIXED.finditer(source.shape):
        for name in filter(None, map(file.text, source.arguments(match.end() - 1))):
            file.prefixes.append(Prefix(name.upper().removesuffix("_") + "_", source.line(match.start()), True))
    settings.read(file)
    file.variables = with_defaults(file.variables, source, file.value)


def _prefix(file: RustFile, span: Span) -> str:
    """The fixed start of `format!("APP_{key}")`, given directly or through a `let` just above."""
    code = file.code(span).lstrip("&")
    if (
        code.isidentifier()
        and (at := file.source.shape.rfind(f"let {code} = format!(", max(0, span[0] - 500), span[0])) >= 0
    ):
        start = at + len(f"let {code} = ")
        span, code = (start, file.source.close(start + len("format!")) + 1), "format!("
    if not code.startswith("format!(") or not (parts := file.items(span)):
        return ""
    positional = iter(parts[1:])

    def fill(hole: re.Match[str]) -> str:
        value = file.constants.get(hole[1], DYNAMIC) if hole[1] else file.value(next(positional, (0, 0)))
        return value.text if value.kind == "text" else "{"

    fixed, hole, _ = re.sub(r"\{(\w*+)\}", fill, file.text(parts[0])[:200]).partition("{")
    return fixed if hole and fixed.isupper() and fixed.endswith("_") else ""


def _default(file: RustFile, position: int) -> Value:
    for call in file.chain(position):
        if call.name in ("unwrap_or", "unwrap_or_else") and call.arguments:
            start, end = call.arguments[0]
            closure = re.match(r"\|\w*+\|", file.code((start, end)))
            if call.name == "unwrap_or_else" and not closure:
                return DYNAMIC
            return file.value((start + (closure.end() if closure else 0), end))
        parses = call.name == "and_then" and all(_PARSES.fullmatch(file.code(span)) for span in call.arguments)
        if call.name not in _KEEPS_VALUE and not parses:
            break
    return UNSET
