"""clap's builder, with its usage strings and `arg!`."""

import re
from collections.abc import Iterator

from ...model.facts import Flag
from ...model.parsers import CLAP
from ...model.patterns import regex
from ..values import Call
from . import clap
from .file import RustFile

_CALL = regex(r"(?<![\w:])([\w:]++!?)\(")
_COMMAND = regex(
    r"(?:clap::(?:builder::)?)?(?:(?:Command|App|SubCommand)::(?:new|with_name)|(command!|app_from_crate!))"
)
_ARGUMENT = regex(r"(?:\w++::)*?(?:Arg::(?:new|with_name|from_usage|from)|arg!)")
# std::process::Command also has `new`, `arg` and `env`, but none of these.
_CLAP_ONLY = regex(r"about|long_about|version|author|subcommands?|(?:try_)?get_matches\w*+|args?_from_usage")
_OF_ROOT = regex(r"version|author|bin_name|(?:try_)?get_matches\w*+")
_DEEPEST = 8


def read(file: RustFile) -> None:
    abbreviates = bool(re.search(r"\.infer_long_args\(true|InferLongArgs", file.source.shape))
    blank = Flag((), 0, "clap", abbreviates=abbreviates, rules=CLAP)
    around: list[tuple[int, tuple[str, ...], bool]] = []  # end, path and rootedness of each enclosing command
    of_programs: list[Call] = []  # the settings of each root command
    for head, calls in _chains(file):
        while around and around[-1][0] <= head.start:
            around.pop()
        _, shown, rooted = around[-1] if around else (0, (), False)
        end, line = (calls or [head])[-1].end, file.source.line(head.start)
        flag = blank._replace(line=line, command=shown if rooted else None, end_line=file.source.line(end - 1))
        if (command := _COMMAND.fullmatch(head.name)) and (command[1] or _is_clap(file, head, calls)):
            name = clap.stated(file, calls, "name") or "".join(file.texts(head)[:1])
            if command[1] or (not around and _is_root(file, head, calls)):
                shown, rooted = (), True
                of_programs += calls
            elif name and len(shown) < _DEEPEST:
                shown = (*shown, name)
            else:
                name, shown, rooted = "", (), False
            around.append((end, shown, rooted))
            flag = flag._replace(command=shown if rooted else None)
            clap.add_command(file, calls, name, line, shown)
            clap.add_openings(file, calls, flag.command)
            _usage_lines(file, calls, flag)
        elif _ARGUMENT.fullmatch(head.name) or any(call.name == "long" and call.arguments for call in calls):
            # One that is made outside a command's chain may be given to several commands.
            clap.add_option(file, calls, _declared(file, head, flag._replace(is_local=bool(around))))
    clap.add_version(file, of_programs)


def _chains(file: RustFile) -> Iterator[tuple[Call, list[Call]]]:
    """Each call that starts a chain, with the method calls of that chain."""
    source = file.source
    seen: set[int] = set()
    for match in _CALL.finditer(source.shape):
        if match.start() in seen:
            continue
        end = source.close(match.end() - 1) + 1
        is_method = source.shape[match.start() - 1 : match.start()] == "."
        calls = file.chain(match.start() - 1 if is_method else end)
        seen.update(call.start for call in calls)
        yield Call(match[1], match.start(), source.arguments(match.end() - 1), end), calls


def _is_added(file: RustFile, head: Call) -> bool:
    return file.source.shape[max(0, head.start - 80) : head.start].rstrip().endswith(".subcommand(")


def _is_root(file: RustFile, head: Call, calls: list[Call]) -> bool:
    named_after_crate = any(file.code(span).startswith(("env!", "crate_name!")) for span in head.arguments)
    return not _is_added(file, head) and (named_after_crate or any(_OF_ROOT.fullmatch(call.name) for call in calls))


def _is_clap(file: RustFile, head: Call, calls: list[Call]) -> bool:
    arguments = (file.code(span) for call in calls if call.name == "arg" for span in call.arguments)
    return (
        head.name.startswith(("clap::", "SubCommand"))
        or _is_added(file, head)
        or any(_CLAP_ONLY.fullmatch(call.name) for call in calls)
        or any(map(_ARGUMENT.match, arguments))
    )


def _declared(file: RustFile, head: Call, flag: Flag) -> Flag:
    """A flag with the names that `arg!(-o --out <FILE> "Help")` or a usage string gives it."""
    if head.name.endswith("arg!") and head.arguments:
        start, end = head.arguments[0]
        usage = re.sub(r"""(?<=-)["']([\w-]++)["']""", r"\1", file.source.text[start : min(end, start + 1000)])
        return _from_usage(usage, flag)
    if head.name.endswith(("Arg::from_usage", "Arg::from")):
        return _from_usage("".join(file.texts(head)), flag)
    return flag


def _from_usage(usage: str, flag: Flag) -> Flag:
    syntax, *described = re.split("[\"']", usage, maxsplit=1)
    names = re.findall(r"(?<![\w-])--?\w[\w-]*+", syntax)
    names.sort(key=lambda name: not name.startswith("--"))
    return flag._replace(names=tuple(names), help="".join(described).strip().rstrip("\"'"))


def _usage_lines(file: RustFile, calls: list[Call], flag: Flag) -> None:
    for span in (span for call in calls if call.name.endswith("_from_usage") for span in call.arguments):
        for line, usage in enumerate(file.text(span).split("\n"), file.value(span).line):
            file.add_flag(_from_usage(usage, flag._replace(line=line, end_line=0)))
