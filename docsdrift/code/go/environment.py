"""Calls that read environment variables: the os package, viper, and the project's own helpers."""

import re
from typing import NamedTuple

from ...model.facts import DYNAMIC, UNSET, Prefix, Value, Variable
from ...model.names import words
from ...model.patterns import regex
from ...text.source import Span
from ..overrides import with_defaults
from .file import GoFile

_CALL = regex(r"(?<![\w.])(?<!func )([\w.]++)(?:\[[\w.*]{1,40}+\])?\((?!\))")
_STANDARD = ("os.Getenv", "os.LookupEnv", "syscall.Getenv")
_UPPER = regex(r"_*+[A-Z][A-Z\d_]++")
_ENV_WORDS = {"env", "envs", "getenv", "lookupenv", "environ", "environment", "envvar", "envvars"}
_WRITING_WORDS = {
    *("set", "unset", "put", "add", "append", "clear", "remove", "delete", "del", "write", "export", "inject"),
    *("with", "without", "push", "store", "restore", "save", "mock", "fake", "setenv", "unsetenv", "filter"),
}
_DEFAULTING_WORDS = {
    *("get", "getenv", "lookup", "or", "default", "fallback"),
    *("string", "str", "int", "int64", "bool", "float", "duration"),
}
_VIPER_KEY = regex(r"Get(?!env)\w*+|IsSet|SetDefault")
_EMPTY_TEST = regex(r'\s*+;?\s*+if (\w++) == "" \{\s*+\1 = ')


class _Site(NamedTuple):
    callee: str
    start: int
    opening: int


class _Helper(NamedTuple):
    """A function that reads the variable named by `prefix` and one of its arguments."""

    argument: int
    prefix: str


_PLAIN = _Helper(0, "")


def read(file: GoFile) -> None:
    uses_viper = "viper" in file.imports
    sites = _calls_of(file, "nv|NV")
    readers = set(filter(_is_reader, {site.callee for site in sites}))
    helpers = dict.fromkeys(_STANDARD, _PLAIN)
    for _ in range(3):  # helpers call helpers
        known = len(helpers)
        for site in sites:
            if site.callee in helpers or site.callee in readers:
                _follow(file, site, helpers)
        if len(helpers) > known:
            sites = _calls_of(file, "|".join(("nv|NV", *map(re.escape, helpers))))
    if uses_viper:
        sites = _calls_of(file, r"\(")
    for site in sites:
        if uses_viper and _viper(file, site):
            continue
        if site.callee in helpers or site.callee in readers:
            _record(file, site, helpers.get(site.callee))
    if uses_viper and not any(prefix.automatic for prefix in file.prefixes):
        for match in re.finditer(r"\.AutomaticEnv\(", file.source.shape):
            file.prefixes.append(Prefix("", file.source.line(match.start()), automatic=True))
    file.variables = with_defaults(file.variables, file.source, file.value)


def _calls_of(file: GoFile, pattern: str) -> list[_Site]:
    """The calls on those lines that hold a pattern. Listing all of a file's calls would cost far more."""
    shape, wanted = file.source.shape, re.compile(pattern)
    sites: list[_Site] = []
    end = 0
    while found := wanted.search(shape, end):
        start, end = shape.rfind("\n", 0, found.start()) + 1, shape.find("\n", found.end()) + 1 or len(shape)
        sites += (_Site(call[1], call.start(), call.end() - 1) for call in _CALL.finditer(shape, start, end))
    return sites


def _is_reader(callee: str) -> bool:
    if "env" not in callee.lower() or callee.startswith("cli.EnvVar"):  # that one is read with its flag
        return False
    *owners, name = callee.split(".")
    said = words(name)
    writes = not _WRITING_WORDS.isdisjoint(said[:1]) or said[-2:] == ["env", "set"]
    return not writes and (not _ENV_WORDS.isdisjoint(said) or owners[-1:] in (["env"], ["envutil"]))


def _built(file: GoFile, span: Span) -> tuple[str, str]:
    """The fixed start of a name that is put together at run time, and the code of what follows it."""
    for _ in range(3):
        code = file.code(span)
        if code.startswith("strings.ToUpper(") and len(inner := file.items(span)) == 1:
            span = inner[0]
        elif code.isidentifier() and (origin := file.origin(code, span[0])):
            span = origin
    if file.code(span).startswith("fmt.Sprintf(") and (parts := file.items(span)):
        pieces = re.split("%[sv]", file.text(parts[0]), maxsplit=len(parts))
        fixed = [
            [(piece, ""), (file.text(part), file.code(part))] for piece, part in zip(pieces, parts[1:], strict=False)
        ]
        terms = [term for pair in fixed for term in pair] + [(pieces[-1], "")]
    else:
        terms = [(file.text(part), file.code(part)) for part in file.source.split(*span, "+")[:10]]
    terms = [term for term in terms if any(term)]
    known = next((index for index, (text, _) in enumerate(terms) if not text), len(terms))
    rest = re.sub(r"\Astrings\.ToUpper\((\w++)\)\Z", r"\1", "+".join(code for _, code in terms[known:]))
    return "".join(text for text, _ in terms[:known]), rest


def _follow(file: GoFile, site: _Site, helpers: dict[str, _Helper]) -> None:
    """If a read takes its key from a parameter, the function around it is a helper."""
    called, function = helpers.get(site.callee, _PLAIN), file.function_at(site.start)
    if not _WRITING_WORDS.isdisjoint(words(function.name)[:1]):
        return
    for span in file.source.arguments(site.opening)[called.argument :][:1]:
        if not file.text(span):
            prefix, rest = _built(file, span)
            if rest in function.parameters:
                helpers.setdefault(function.name, _Helper(function.parameters.index(rest), called.prefix + prefix))


def _record(file: GoFile, site: _Site, helper: _Helper | None) -> None:
    arguments = file.source.arguments(site.opening)
    index = helper.argument if helper else next((i for i, span in enumerate(arguments[:2]) if file.text(span)), 0)
    if index >= len(arguments):
        return
    span, outer = arguments[index], helper.prefix if helper else ""
    key, rest = (text, "") if (text := file.text(span)) else _built(file, span)
    name, line = (outer + key).upper() if outer else key, file.source.line(span[0])
    if rest:
        if key and _UPPER.fullmatch(name.upper()) and name.endswith("_"):
            file.prefixes.append(Prefix(name.upper(), line))
    elif key and (name.isidentifier() if site.callee in _STANDARD else _UPPER.fullmatch(name)):
        file.reads[file.source.close(site.opening) + 1] = name
        file.variables.append(Variable(name, line, _default(file, site, arguments[index + 1 :])))


def _default(file: GoFile, site: _Site, later: list[Span]) -> Value:
    shape, end = file.source.shape, file.source.close(site.opening) + 1
    if later:
        said = set(words(site.callee))
        if not said & _DEFAULTING_WORDS:
            return DYNAMIC
        value = file.value(later[0])
        # The second argument may instead be a message, or another variable to try.
        doubtful = said & {"must", "require", "required", "fail", "die", "panic", "error", "split", "list", "slice"}
        return (
            DYNAMIC
            if len(later) > 1 or doubtful or (value.kind == "text" and "_" in value.text and value.text.isupper())
            else value
        )
    if shape.endswith("cmp.Or(", 0, site.start) and len(choices := file.source.arguments(site.start - 1)) == 2:
        return file.value(choices[1])
    if (test := _EMPTY_TEST.match(file.source.text, end)) and shape.endswith(
        (f"{test[1]} := ", f"{test[1]} = "), 0, site.start
    ):
        return file.value(file.expression(test.end()))
    return UNSET


def _viper(file: GoFile, site: _Site) -> bool:
    """Record what a call to viper reads; False if it is not one."""
    owner, _, method = site.callee.rpartition(".")
    is_key = _VIPER_KEY.fullmatch(method) and re.search(r"(?i:viper)|\b(?:v|vp|cfg|conf|config)\Z", owner)
    if not is_key and method not in ("SetEnvPrefix", "BindEnv", "MustBindEnv"):
        return False
    arguments = file.source.arguments(site.opening)
    key, line = file.text(arguments[0]) if arguments else "", file.source.line(site.opening)
    prefix = next((prefix.text for prefix in file.prefixes[-5:] if prefix.automatic), "")
    if method == "SetEnvPrefix":
        file.prefixes.append(Prefix(key.upper() + "_" if key else "", line, automatic=True))
    elif is_key:
        if _UPPER.fullmatch(key):
            default = file.value(arguments[-1]) if method == "SetDefault" else UNSET
            file.reads[file.source.close(site.opening) + 1] = prefix + key
            file.variables.append(Variable(prefix + key, line, default))
    elif len(arguments) > 1:
        file.variables += [Variable(name, line) for name in map(file.text, arguments[1:]) if name]
    elif key:
        file.variables.append(Variable(prefix + re.sub(r"\W", "_", key).upper(), line))
    return True
