"""The environment variables that a JavaScript file reads."""

import re
from collections.abc import Iterator

from ...model.facts import DYNAMIC, UNSET, Facts, Prefix, Value, Variable
from ...model.limits import at_most
from ...model.patterns import regex
from ...text.source import Span
from ..overrides import with_defaults
from .chains import GENERIC, argument
from .script import ANNOTATION, NAME, Script

_ENVIRONMENT = r"(?:process|import\.meta|Bun|Deno)\??\.env\b"
_ACCESS = rf"(?:\s*+\??\.({NAME})(\()?|(?:\?\.)?(\[))?"
_ALIAS = regex(
    rf"(?<![\w$.])({NAME}){ANNOTATION}\s*+=\s*+(?:[\w.]{{1,40}}+ (?:\?\?|\|\|) |\{{\s*+\.\.\.)?{_ENVIRONMENT}(?![.\[?])"
)
_IMPORTED = regex(
    r"""[{,]\s*+env(?:(?:\s++as|\s*+:)\s*+([\w$]++))?\s*+(?:,[^{}]{0,200}+)?\}\s*+"""
    r"""(?:=\s*+process\b(?!\.)|(?:from\s*+|=\s*+require\()['"](?:node:)?process['"])"""
)
_HELPER = regex(rf"""(?<![\w$])({NAME}(?:\.get)?){GENERIC}\(\s*+['"`]([A-Z_][A-Z\d_]++)['"`]\s*+([,)])""")
_UPPER_ARGUMENT = regex(r"""\(\s*+['"`][A-Z_][A-Z\d_]++['"`]""")  # quick to find, unlike a call's start
_LONGEST_CALLEE = 200
_WORD_OF_NAME = regex(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")  # readENVVar is read, ENV and Var
_ENVIRONMENT_WORDS = frozenset({"env", "environ", "environment", "envvar", "getenv", "getenvvar"})
_NAMED_FOR_WRITING = regex(r"(?i)_?(?:set|unset|put|stub|mock|delete|remove|clear|restore|write|add|with|export)")
_FALLBACK = regex(r"!?(?:\?\.trim\(\))?\s*+(?:\?\?|\|\|)=?\s*+")
_SCHEMA_KEY = regex(
    r"(?<![\w$])([A-Z][A-Z\d_]++)\s*+:\s*+(?:z\b|v\.|Joi\b|(?:str|bool|num|port|host|url|email|json)\()"
)
_USES_SCHEMA = regex(rf"\b(?:clean|create)Env\(|(?:[pP]arse|validate)\((?:\w++, ?)?{_ENVIRONMENT}\)")
_MOST_ALIASES = 8


def read(script: Script) -> Facts:
    found = [*_helpers(script), *_schema(script)] if re.search(r"[A-Z_]{2}", script.text) else []
    accesses: list[Variable | Prefix] = []
    if holders := _holders(script):
        accesses += _accesses(script, script, holders)
        if inner := _interpolations(script, holders):
            accesses += _accesses(inner, script, holders)
    found += [access for access in accesses if isinstance(access, Variable)]
    found = with_defaults(found, script, script.value)
    return Facts(
        variables=tuple(sorted(found, key=lambda variable: variable.line)),
        prefixes=tuple(access for access in accesses if isinstance(access, Prefix)),
    )


def _holders(script: Script) -> str:
    """A pattern for the expressions that stand for the whole environment in this file; empty if none does."""
    names = {match[1] or "env" for match in _IMPORTED.finditer(script.text)} if "process" in script.text else set()
    if ".env" in script.text and re.search(_ENVIRONMENT, script.text):
        names.update(_ALIAS.findall(script.shape) if re.search(r"\.env\b(?![.\[?])", script.shape) else ())
    elif not names:
        return ""
    aliases = at_most(_MOST_ALIASES, "names for process.env", sorted(names))
    return "|".join([_ENVIRONMENT, *(rf"(?<![^.]\.){re.escape(name)}\b" for name in aliases)])


def _interpolations(script: Script, holders: str) -> Script | None:
    """The code inside templates, which the lexer blanks, as a script with the same lines."""
    pieces, line = [], 1
    for start, end in script.strings.items():
        if script.raw[start] != "`":
            continue
        for match in re.compile(r"\$\{(?<!\\..)([^{}`]{1,400}+)").finditer(script.raw, start, end):
            if re.search(holders, match[1]):
                pieces += ["\n" * (script.line(match.start()) - line), match[1], ";"]
                line = script.line(match.end())
    return Script("".join(pieces)) if pieces else None


def _accesses(code: Script, whole: Script, holders: str) -> Iterator[Variable | Prefix]:
    """The reads in `code`, which is the file `whole` or the insides of its templates."""
    code.constants = whole.constants
    for match in re.finditer(rf"(?<![\w$])(?:{holders}){_ACCESS}", code.shape):
        start, end, line = match.start(), match.end(), code.line(match.start())
        if match[2] or match[3]:
            key = argument(code.arguments(end - 1), 0)
            end = code.close(end - 1) + 1
            if not key or match[1] not in (None, "get", "has", "hasOwnProperty") or _is_written(code, start, end):
                continue
            if name := code.word(key) or code.word(code.resolve(key)):
                yield Variable(name, line, _fallback(code, start, end))
            else:
                yield from _prefix(code, code.resolve(key), line)
        elif not match[1]:
            yield from _whole_uses(code, start, end)
        elif not _is_written(code, start, end):
            yield Variable(match[1], line, _fallback(code, start, end))


def _is_written(script: Script, start: int, end: int) -> bool:
    is_assigned = re.compile(r"\s*+=(?![=>])").match(script.shape, end)
    return bool(is_assigned) or script.shape.endswith("delete ", 0, start)


def _fallback(script: Script, start: int, end: int) -> Value:
    """What follows `??` or `||`, also after a conversion, as in `Number(process.env.PORT) || 80`."""
    if script.shape.endswith(("Number(", "parseInt(", "parseFloat("), 0, start):
        end = end if _FALLBACK.match(script.shape, end) else script.close(start - 1) + 1
    match = _FALLBACK.match(script.shape, end)
    if not match or script.shape.endswith(("!", "== "), 0, start):
        return UNSET
    return script.value(script.expression(match.end()))


def _prefix(script: Script, key: Span, line: int) -> Iterator[Prefix]:
    """The known start of a name that is put together: `APP_${key}`, "APP_" + key, `${PREFIX}_${key}`."""
    text = script.text[key[0] : min(key[1], key[0] + 200)]
    if match := re.match(rf"""`(?:\$\{{({NAME})\}})?(\w*+)\$\{{|(?:({NAME})|['"](\w++)['"])\s*+\+""", text):
        constant = script.constants.get(match[1] or match[3] or "", Value("text"))
        start = constant.text + (match[2] or match[4] or "")
        is_known = constant.kind == "text" and (constant.text or not match[1])
        if is_known and re.fullmatch(r"\w+_", start):
            yield Prefix(start.upper(), line)


def _whole_uses(script: Script, start: int, end: int) -> Iterator[Variable | Prefix]:
    """Reads that take the environment whole: destructuring, `in`, and a search of its keys."""
    for key, offset, default in script.pattern_before(start):
        yield Variable(key, script.line(offset), script.value(default))
    test = script.shape.endswith(" in ", 0, start) and script.before(start, rf'("\s*+"|(?<![\w$]){NAME}) in')
    if test and (name := script.word(test.span(1))):
        yield Variable(name, script.line(start))
    elif script.shape.endswith(("keys(", "entries(", " in "), 0, start):
        search = re.compile(r"\.startsWith\(").search(script.shape, end, end + 300)
        text = script.word(argument(script.arguments(search.end() - 1), 0)) if search else ""
        if re.fullmatch(r"\w+_", text):
            yield Prefix(text.upper(), script.line(start))


def _helpers(script: Script) -> Iterator[Variable]:
    """The variables of calls such as `getEnv("PORT")`. A second argument may be a default, or something else."""
    starts = (max(0, found.start() - _LONGEST_CALLEE) for found in _UPPER_ARGUMENT.finditer(script.text))
    windows = (_HELPER.finditer(script.text, start, start + 2 * _LONGEST_CALLEE) for start in starts)
    for match in {match.start(2): match for window in windows for match in window}.values():
        callee = match[1]
        is_code = script.shape[match.start()] == callee[0] and not script.shape.endswith("Deno.", 0, match.start())
        is_builder = callee == "env" and script.shape.endswith(".", 0, match.start())  # yargs' prefix, or an option's
        if is_code and not is_builder and _is_named_for_environment(callee) and not _NAMED_FOR_WRITING.match(callee):
            default = DYNAMIC if match[3] == "," else _fallback(script, match.start(), match.end())
            yield Variable(match[2], script.line(match.start(2)), default)


def _is_named_for_environment(function: str) -> bool:
    """Whether a function's name speaks of the environment. requireEnv and env_or do; openEnvelope and venv do not."""
    return any(word.lower() in _ENVIRONMENT_WORDS for word in _WORD_OF_NAME.findall(function))


def _schema(script: Script) -> Iterator[Variable]:
    """The keys of an envalid, t3-env or zod schema that the environment is checked against."""
    is_likely = any(call in script.shape for call in ("nEnv(", "eEnv(", ".env)"))  # far quicker than the pattern
    for match in _SCHEMA_KEY.finditer(script.shape) if is_likely and _USES_SCHEMA.search(script.shape) else ():
        start, end = script.expression(match.start())
        given = re.compile(r"\bdefault(?::\s*+|\()").search(script.shape, start, min(end, start + 400))
        default = script.value(script.expression(given.end())) if given else UNSET
        yield Variable(match[1], script.line(start), default)
