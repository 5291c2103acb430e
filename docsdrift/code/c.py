"""C and C++: option tables, a few C++ libraries, getenv and #define."""

import re

from ..model.facts import Facts, Flag, Prefix, UnknownOptions, Variable
from ..model.patterns import regex
from .values import Reading

OPTION_MARKS = (
    b"getopt",
    b"_argument",
    b"struct option",
    b"argp_option",
    b"DEFINE_",
    b"ABSL_FLAG",
    b"add_option",
    b"add_flag",
    b"getenv",
)

_DEFINE = regex(r"^[ \t]*+#[ \t]*+define[ \t]++(\w++)[ \t]++([^\n]++)", re.MULTILINE)
_TABLE = regex(r"(?:struct\s++(?:const\s++)?option|\b(argp_option))\s++(?:const\s++)?\w++\s*+\[\w*+\]\s*+=\s*+\{")
_ROW = regex(r'\{\s*+(?="[^"\n]{1,100}+"\s*+,\s*+(?:no|required|optional)_argument\b)')
_MACRO = regex(r"(?:DEFINE_(?:bool|string|double|u?int(?:32|64))|(ABSL_FLAG))\s*+\(")
_CLI11 = regex(r"[.>]add_(?:option|flag)(?:_function|_callback)?(?:<[^()]{0,80}>)?\(")
_GETENV = regex(r"getenv\s*+\(")
_NAME = regex(r"\w[\w.-]*+")


def read(text: str) -> Facts:
    if "define" not in text and not any(mark.decode() in text for mark in OPTION_MARKS):
        return Facts()
    file = Reading(text, "c")
    file.define((match[1], match.span(2)) for match in _DEFINE.finditer(file.source.shape))
    for marks, reader in (
        (("_argument", "struct option", "getopt", "argp_option"), _tables),
        (("DEFINE_", "ABSL_FLAG"), _macros),
        (("add_option", "add_flag"), _cli11),
        (("add_options",), _chained_options),
        (("getenv",), _variables),
    ):
        if any(mark in text for mark in marks):
            reader(file)
    # Branches of #if often leave brackets unbalanced in a file that compiles.
    return file.facts()._replace(unparsable=False)


def _tables(file: Reading) -> None:
    source = file.source
    rows = dict.fromkeys((match.start() for match in _ROW.finditer(source.shape)), False)
    for table in _TABLE.finditer(source.shape):
        position, end = table.end(), source.close(table.end() - 1)
        while (row := source.shape.find("{", position, end)) >= 0:
            rows[row] = bool(table[1])
            position = source.close(row) + 1
    any_dashes = "getopt_long_only" in source.shape
    for row, is_argp in rows.items():
        cells = source.arguments(row)
        if not cells:
            continue
        if designated := re.match(r"\.name\s*+=", file.code(cells[0])):
            cells = [(cells[0][0] + designated.end(), cells[0][1])]
        name, line = file.text(cells[0]), source.line(cells[0][0])
        if file.value(cells[0]).kind == "ref":
            file.unknown_options.append(UnknownOptions("built-names", line))
        settings = "".join(map(file.code, cells[3:4])) if is_argp else ""
        if not _NAME.fullmatch(name) or "OPTION_DOC" in settings:
            continue
        letters = [file.text(cell) for cell in (cells[1:2] if is_argp else cells[3:4])]
        flag = Flag(
            (f"--{name}", *(f"-{letter}" for letter in letters if len(letter) == 1)),
            line,
            "argp" if is_argp else "getopt_long",
            hidden="OPTION_HIDDEN" in settings,
            abbreviates=True,
            any_dashes=any_dashes,
            help="".join(map(file.text, cells[4:5])),
            end_line=source.line(source.close(row)),
        )
        file.add_flag(flag)


def _macros(file: Reading) -> None:
    """gflags and Abseil."""
    for match in _MACRO.finditer(file.source.shape):
        arguments = file.source.arguments(match.end() - 1)[1 if match[1] else 0 :]
        if len(arguments) == 3 and (name := file.code(arguments[0])).isidentifier():
            default = file.value(arguments[1])
            spellings = [name] if match[1] else [name, name.replace("_", "-")]
            spellings += [f"no{name}"] if default.kind == "bool" else []
            names = tuple(dashes + spelling for spelling in spellings for dashes in ("--", "-"))
            line = file.source.line(arguments[0][0])
            file.add_flag(Flag(names, line, "gflags", default, (), any_dashes=True, help=file.text(arguments[2])))


def _cli11(file: Reading) -> None:
    for match in _CLI11.finditer(file.source.shape):
        arguments = file.source.arguments(match.end() - 1)
        if arguments:
            names = re.findall(r"(?<![\w{-])--?\w[\w.-]*+", file.text(arguments[0]))
            names.sort(key=lambda name: not name.startswith("--"))
            file.add_flag(
                Flag(
                    tuple(names),
                    file.source.line(arguments[0][0]),
                    "CLI11",
                    help=file.text(arguments[-1]) if arguments[1:] else "",
                )
            )


def _chained_options(file: Reading) -> None:
    """cxxopts and Boost: `add_options()("v,verbose", ...)("out", ...)`."""
    source, following = file.source, re.compile(r"\s*+\(")
    parser = "cxxopts" if "cxxopts" in source.text else "boost"
    for match in re.finditer(r"\.add_options\(", source.shape):
        position = source.close(match.end() - 1) + 1
        while group := following.match(source.shape, position):
            position = source.close(group.end() - 1) + 1
            for span in source.arguments(group.end() - 1)[:1]:
                spelled = sorted(_NAME.findall(file.text(span)), key=lambda name: len(name) == 1)
                names = tuple(("-" if len(name) == 1 else "--") + name for name in spelled)
                file.add_flag(Flag(names, source.line(span[0]), parser, abbreviates=parser == "boost"))


def _variables(file: Reading) -> None:
    for match in _GETENV.finditer(file.source.shape):
        for span in file.source.arguments(match.end() - 1)[:1]:
            name, line = file.text(span), file.source.line(span[0])
            if name.isidentifier():
                file.variables.append(Variable(name, line))
            elif built := re.match(
                r'[(\w:]{0,20}+"([A-Z][A-Z\d_]*+)(?<=_)"\)?\s*+\+', file.source.text[span[0] : span[0] + 100]
            ):
                file.prefixes.append(Prefix(built[1], line))
