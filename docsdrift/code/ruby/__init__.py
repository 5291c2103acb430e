"""Ruby: OptionParser and its like, Thor, ENV and constants."""

import re

from ...model.facts import UNSET, Facts, Flag, Prefix, UnknownOptions, Variable
from ...model.patterns import regex
from . import thor
from .file import RubyFile

OPTION_MARKS = (b"option", b"Option", b"optparse", b".on", b"Slop", b"Thor", b"desc ", b"ENV")

_SWITCH = regex(r"(?:\.(on(?:_tail|_head)?|define)|\b(?:global_)?(option|on))(?=[ (])")
_SLOP = regex(r"\.(?:string|bool|boolean|integer|int|float|array|symbol|regexp|null)(?=[ (])")
_SPELLING = regex(r"(--?)(\[no-\])?([A-Za-z\d?][\w-]*+)(?:[ =\[].*)?", re.DOTALL)
_READ = regex(r"\bENV(?:\[|\.(fetch|key\?|has_key\?|include\?|member\?|values_at)(?=[ (]))")
_WRITE = regex(r"[ \t]*+=(?![=~>])")
_FALLBACK = regex(r"(?:\.presence)?[ \t]*+(?:\|\|=?|(\{))[ \t]*+")


def read(text: str) -> Facts:
    file = RubyFile(text)
    _switches(file)
    if any(mark in text for mark in ("Thor", "method_option", "class_option", "Dry::CLI")):
        thor.read(file)
    _variables(file)
    # Regular expressions and %-literals leave brackets unbalanced in a file that runs.
    return file.facts()._replace(unparsable=False)


def _switches(file: RubyFile) -> None:
    """Calls that are given their options with dashes: OptionParser, Slop, Clamp, Commander, Mercenary."""
    source = file.source
    has_slop, has_optparse, is_exact = (word in source.shape for word in ("Slop", "OptionParser", "require_exact"))
    calls = [*_SWITCH.finditer(source.shape), *(_SLOP.finditer(source.shape) if has_slop else ())]
    for call in calls:
        arguments, settings = file.call(call.end())
        is_optparse = call.re.pattern == _SWITCH.pattern and bool(call[1]) and not has_slop
        spans = [item for span in arguments for item in (file.items(span) if file.code(span)[0] == "[" else [span])]
        line = source.line(call.start())
        takes_options = has_optparse if is_optparse else source.shape[call.start() - 1] == "."
        splat = (
            takes_options
            and any(file.code(span)[0] == "*" for span in spans[:2])
            and not file.text(spans[0]).startswith("-")
        )
        if splat or any(re.match(r"--[\w\[\]-]*+#\{", source.string(span) or "") for span in spans):
            file.unknown_options.append(UnknownOptions("built-names", line))
            continue
        spelled = [(match, span) for span in spans if (match := _SPELLING.fullmatch(source.string(span) or ""))]
        spelled.sort(key=lambda pair: pair[0][1] != "--")
        if not spelled:
            continue
        names = [match[1] + match[3] for match, _ in spelled]
        names += [name.replace("_", "-") for name in names if is_optparse]
        names += [f"--no-{match[3]}" for match, _ in spelled if match[2]]
        flag = Flag(
            tuple(names),
            source.line(spelled[0][1][0]),
            "OptionParser" if is_optparse else "table",
            file.value(settings["default"]) if "default" in settings else UNSET,
            abbreviates=is_optparse and not is_exact,
            help=" ".join(text for span in spans if (text := file.text(span)) and text[0] != "-"),
            end_line=source.line(spans[-1][1]),
        )
        file.add_flag(flag, [(file.text(settings.get("environment_variable")), line)])


def _variables(file: RubyFile) -> None:
    source = file.source
    for match in _READ.finditer(source.text):
        if source.shape[match.start()] != "E":
            # An interpolation is blank in the shape, so only its plainest form is read.
            inner = re.compile(r"""#\{ENV(?:\[|\.fetch\()["'](\w++)["']""").match(source.text, match.start() - 2)
            file.variables += [Variable(inner[1], source.line(match.start()))] if inner else []
            continue
        opening = match.end() if match[1] else match.end() - 1
        arguments = file.call(opening)[0] if match[1] else source.arguments(opening)
        end, default = source.close(opening) + 1, UNSET
        if not match[1] and _WRITE.match(source.shape, end):
            continue
        if match[1] == "fetch" and arguments[1:]:
            default = file.value(arguments[1])
        elif match[1] in (None, "fetch") and (fallback := _FALLBACK.match(source.shape, end)):
            default = file.value((fallback.end(), file.statement_end(fallback.end(), ",")))
        for span in arguments if match[1] == "values_at" else arguments[:1]:
            line = source.line(span[0])
            if (name := file.text(span)).isidentifier():
                file.variables.append(Variable(name, line, default))
            elif built := re.match(r"""["']([A-Z][A-Z\d_]*+)(?<=_)(?:#\{|["'] ?\+)""", file.written(span)):
                file.prefixes.append(Prefix(built[1], line))
