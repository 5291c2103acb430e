"""What C-like expressions say without being run: their values, and the calls they chain."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ..model.facts import (
    DYNAMIC,
    UNSET,
    Command,
    Constant,
    Facts,
    Flag,
    Prefix,
    Program,
    UnknownOptions,
    Value,
    Variable,
)
from ..model.patterns import regex
from ..text.source import Source, Span, source_of

_LONGEST = 600  # characters of an expression that is not a single string
_DEEPEST = 12
_LARGEST = 10**30

_NUMBER = r"0[xX][\da-fA-F_]++|0[bBoO][\d_]++|(?:\d[\d_]*+(?:\.\d[\d_]*+)?|\.\d++)(?:[eE][+-]?\d{1,2}+)?"
_SUFFIX = r"[iuf](?:8|16|32|64|128|size)|[uUlL]{1,3}|[fFn]"
_NAME = r"[A-Za-z_$][\w$]*+(?>(?:(?:\.|::)[A-Za-z_$][\w$]*+)*)"
_C_TYPE = r"(?>(?:(?:const|unsigned|int|long|short|char|float|double|\w++(?<=_t))\b[ *]*+)+)"
_CONVERTS = r"to_string|to_owned|to_str|as_str|into|clone|unwrap|toString|freeze|to_s|to_i|to_f"
_PREFIX = regex(rf"&(?!&)|\({_C_TYPE}\)")
_POSTFIX = regex(rf"(?:\.(?:{_CONVERTS})(?:\(\))?|\s(?:as|satisfies)\s++[\w.:]++)\Z")
_OPERATOR = regex(r"<<|>>|\*\*|[-+*/](?<![\d.][eE][-+])|[(\[{]")
_WRAPPER = regex(
    r"|Some|String|Number|string|u?int\d{0,2}|float\d\d|time\.Duration|Cow::(?:Borrowed|Owned)"
    r"|(?:\w++::){0,3}?(?:String|PathBuf|OsString|Path|OsStr|NonZero\w*+)::(?:from|new)"
)
_SECONDS = {
    **{"Nanosecond": 1e-9, "Microsecond": 1e-6, "Millisecond": 1e-3, "Second": 1, "Minute": 60, "Hour": 3600},
    **{"from_nanos": 1e-9, "from_micros": 1e-6, "from_millis": 1e-3, "from_secs": 1, "from_mins": 60},
    **{"from_hours": 3600, "from_secs_f32": 1, "from_secs_f64": 1},
}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_LOOSEST_FIRST = (("<<", ">>"), ("+", "-"), ("*", "/"), ("**",))


def evaluate(source: Source, span: Span, constants: Mapping[str, Value]) -> Value:
    """The value of the expression in `span`. A constant is looked up as it is spelled, dots included."""
    return _evaluate(source, span, constants, 0)


def _evaluate(source: Source, span: Span, constants: Mapping[str, Value], depth: int) -> Value:
    start, end = source.trim(*span)
    if start >= end:
        return UNSET
    line = source.line(start)
    if (text := source.string((start, end))) is not None:
        return _text(text, source.raw[start], line)
    if end - start > _LONGEST or depth > _DEEPEST:
        return DYNAMIC

    def part(first: int, last: int) -> Value:
        return _evaluate(source, (first, last), constants, depth + 1)

    if found := _weakest_operator(source, start, end):
        return _combine(part(start, found.start()), found[0], part(found.end(), end), line)
    code = source.shape[start:end]
    if code[0] in "+-":
        return _combine(Value("number", "0"), code[0], part(start + 1, end), line)
    if wrapper := _PREFIX.match(code):
        return part(start + wrapper.end(), end)
    if wrapper := _POSTFIX.search(code):
        return part(start, start + wrapper.start())
    if "(" in code and source.close(opening := start + code.index("(")) == end - 1:
        return _call(source.shape[start:opening].strip(), part(opening + 1, end - 1))
    return _atom(code, constants, line)


def _text(text: str, quote: str, line: int) -> Value:
    if (quote == "`" and "${" in text) or (quote == '"' and "#{" in text):
        return DYNAMIC
    return Value("text", re.sub(r"""\\([\\"'])""", r"\1", text) if quote in "\"'" else text, line)


def _weakest_operator(source: Source, start: int, end: int) -> re.Match[str] | None:
    """The binary operator outside brackets that is applied last."""
    found: list[re.Match[str]] = []
    position = operand = start
    while match := _OPERATOR.search(source.shape, position, end):
        position = match.end()
        if match[0] in "([{":
            position = source.close(match.start()) + 1
        elif source.shape[operand : match.start()].strip():
            found.append(match)
            operand = position
    for level in _LOOSEST_FIRST:
        if candidates := [match for match in found if match[0] in level]:
            last = candidates[-1]
            # Go and C disagree about `1<<20 - 1`, though not about `4 * 1<<20`.
            disputed = "<<" in level and any(m[0] != "*" or m.start() > last.start() for m in found if m is not last)
            return None if disputed else last
    return None


def _combine(left: Value, sign: str, right: Value, line: int) -> Value:
    kinds = (left.kind, right.kind)
    if kinds == ("text", "text") and sign == "+" and len(left.text) + len(right.text) < 10_000:
        return Value("text", left.text + right.text, line)
    if not set(kinds) <= {"number", "duration"}:
        return DYNAMIC
    try:
        a, b = _parse(left.text), _parse(right.text)
    except ValueError:
        return DYNAMIC
    timed = "duration" in kinds
    if timed and sign not in (("+", "-") if left.kind == right.kind or a == 0 else ("*", "/")):
        return DYNAMIC
    result = _fold(a, sign, b, timed)
    return DYNAMIC if result is None else _number(result, line, timed)


def _fold(a: float, sign: str, b: float, timed: bool) -> float | None:
    if sign in _ARITHMETIC:
        return _ARITHMETIC[sign](a, b)
    if sign == "/":  # 7 / 2 depends on the language
        return a / b if b and (timed or a % b == 0) else None
    if not (isinstance(a, int) and isinstance(b, int) and 0 <= b < 100):
        return None
    return {"<<": a << b, ">>": a >> b}.get(sign, a**b)


def _parse(digits: str) -> float:
    return float(digits) if "." in digits or "e" in digits.lower() else int(digits)


def _number(amount: float, line: int, timed: bool = False) -> Value:
    if not abs(amount) < _LARGEST:
        return DYNAMIC
    text = str(int(amount)) if amount == int(amount) else f"{amount:.12f}".rstrip("0").rstrip(".")
    return Value("duration" if timed else "number", text, line)


def _call(callee: str, argument: Value) -> Value:
    owner, _, method = callee.rpartition("::")
    if owner.endswith("Duration") and method in _SECONDS and argument.kind == "number":
        return _number(_parse(argument.text) * _SECONDS[method], argument.line, timed=True)
    return argument if _WRAPPER.fullmatch(callee) and argument != UNSET else DYNAMIC


def _atom(code: str, constants: Mapping[str, Value], line: int) -> Value:
    if code in ("true", "false"):
        return Value("bool", code, line)
    if code in ("null", "nil", "undefined", "None", "NULL", "nullptr"):
        return UNSET
    if number := re.fullmatch(rf"({_NUMBER})(?:{_SUFFIX})?", code):
        return _literal(number[1].replace("_", ""), line)
    if not re.fullmatch(_NAME, code):
        return DYNAMIC
    if code.startswith("time.") and code[5:] in _SECONDS:
        return _number(_SECONDS[code[5:]], line, timed=True)
    known = constants.get(code.removeprefix("Self::").removeprefix("self::"))
    return known or Value("ref", code.replace("::", ".").rpartition(".")[2], line)


def _literal(digits: str, line: int) -> Value:
    try:
        # Docs write 0644 as the code does, never as 420, so an octal number is left unknown.
        if re.match(r"0[\doO]", digits):
            return DYNAMIC
        return _number(int(digits, 0) if digits[:2].lower() in ("0x", "0b") else _parse(digits), line)
    except ValueError:
        return DYNAMIC


class Call(NamedTuple):
    """One link of a builder chain, or one setting of an attribute."""

    name: str
    start: int
    arguments: list[Span]
    end: int


class Reading:
    """One file being read: its expressions, and the facts found in it so far."""

    def __init__(self, text: str, syntax: str) -> None:
        self.source = source_of(text, syntax)
        self.constants: dict[str, Value] = {}
        self.flags: list[Flag] = []
        self.variables: list[Variable] = []
        self.prefixes: list[Prefix] = []
        self.commands: list[Command] = []
        self.unknown_options: list[UnknownOptions] = []
        self.programs: list[Program] = []

    def define(self, definitions: Iterable[tuple[str, Span]]) -> None:
        """Record constants. A name with two values, as under conditional compilation, has no known value."""
        listed = list(definitions)
        for _ in range(3):  # a constant may use one that is defined further down
            found: dict[str, Value] = {}
            for name, span in listed:
                value = evaluate(self.source, span, self.constants)
                found[name] = value if found.get(name, value)[:2] == value[:2] else DYNAMIC
            self.constants = found
            if not any(value.kind == "dynamic" or value.text in found for value in found.values()):
                break

    def code(self, span: Span) -> str:
        """The start of a span's shape. It is cut short so that nested spans cost no more than flat ones."""
        return self.source.shape[span[0] : min(span[1], span[0] + _LONGEST)]

    def value(self, span: Span) -> Value:
        return evaluate(self.source, span, self.constants)

    def text(self, span: Span | None) -> str:
        """The string that a span evaluates to, or ""."""
        value = self.value(span) if span else UNSET
        return value.text if value.kind == "text" else ""

    def items(self, span: Span) -> list[Span]:
        """The elements of the list, or the arguments of the call, that a span ends in; else the span itself."""
        for bracket in re.finditer(r"[(\[{]", self.code(span)):
            if self.source.close(opening := span[0] + bracket.start()) == span[1] - 1:
                return self.source.arguments(opening)
        return [span]

    def chain(self, position: int) -> list[Call]:
        """The `.method(...)` calls that follow an offset."""
        calls = []
        link = re.compile(r"\s*+\??\.\s*+(\w++)(?:::<[^()]{0,80}>)?\(")
        while match := link.match(self.source.shape, position):
            opening = match.end() - 1
            position = self.source.close(opening) + 1
            calls.append(Call(match[1], match.start(1), self.source.arguments(opening), position))
        return calls

    def add_flag(self, flag: Flag, variables: Iterable[tuple[str, int]] = ()) -> None:
        """Record a flag, if it has a name, and the variables bound to it, each given with its line."""
        bound = [Variable(name, line, flag.default) for name, line in variables if name]
        self.variables += bound
        if flag.names:
            self.flags.append(
                flag._replace(
                    names=tuple(dict.fromkeys(flag.names)),
                    variable=bound[0].name if bound else flag.variable,
                    end_line=flag.end_line if flag.end_line > flag.line else 0,
                )
            )

    def facts(self) -> Facts:
        return Facts(
            flags=tuple(sorted(dict.fromkeys(self.flags), key=lambda flag: flag.line)),
            variables=tuple(sorted(dict.fromkeys(self.variables), key=lambda variable: variable.line)),
            prefixes=tuple(dict.fromkeys(self.prefixes)),
            commands=tuple(dict.fromkeys(self.commands)),
            unknown_options=tuple(dict.fromkeys(self.unknown_options)),
            constants=tuple(Constant(name, value) for name, value in self.constants.items()),
            programs=tuple(dict.fromkeys(self.programs)),
            unparsable=not self.source.balanced,
        )
