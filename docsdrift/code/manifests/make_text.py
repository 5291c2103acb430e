"""Expansion of make's variables and functions, as far as it can be known without running anything."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from ...model.patterns import regex

UNKNOWN = "\0"  # stands for text that cannot be worked out
Values = tuple[str, ...]  # all that an expression may come to, since either arm of a conditional may be taken

_MOST_VALUES = 16
_LONGEST_VALUE = 50_000
_DEEPEST = 30
_COST_OF_A_LINE = 200  # that $(eval) hands on, in characters expanded
_BRACKET = regex(r"[(){}]")
_FUNCTION = regex(r"([a-z-]++)[ \t]++")


def _closer(text: str, opening: int) -> int:
    pair = "()" if text[opening] == "(" else "{}"
    depth = 0
    for match in _BRACKET.finditer(text, opening):
        depth += (match[0] == pair[0]) - (match[0] == pair[1])
        if not depth:
            return match.start()
    return len(text)


def outside_references(text: str, characters: str) -> Iterator[int]:
    """The offsets of these characters where they are neither escaped nor inside $(...)."""
    stops = re.compile(rf"\$[({{]|\\[#:]|[{characters}]")
    position = 0
    while match := stops.search(text, position):
        position = _closer(text, match.end() - 1) + 1 if match[0][0] == "$" else match.end()
        if len(match[0]) == 1:
            yield match.start()


def _split(text: str, separator: str, most: int) -> list[str]:
    cuts = [-1, *islice(outside_references(text, separator), most - 1), len(text)]
    return [text[start + 1 : end] for start, end in zip(cuts, cuts[1:], strict=False)]


def _stem(pattern: str, word: str) -> str | None:
    start, percent, end = pattern.partition("%")
    if not percent:
        return "" if word == pattern else None
    fits = word.startswith(start) and word[len(start) :].endswith(end)
    return word[len(start) : len(word) - len(end)] if fits else None


def _patsubst(pattern: str, replacement: str, word: str) -> str:
    stem = _stem(pattern.strip(), word)
    if stem is None and UNKNOWN in pattern + word:
        stem = UNKNOWN
    return word if stem is None else replacement.strip().replace("%", stem, 1)


def _matches(patterns: str, word: str) -> bool:
    return any(_stem(pattern, word) is not None for pattern in patterns.split())


# Functions that treat each word of their last argument alike, with the number of their arguments.
_PER_WORD: dict[str, tuple[int, Callable[..., str]]] = {
    "addprefix": (2, lambda prefix, word: prefix.strip() + word),
    "addsuffix": (2, lambda suffix, word: word + suffix.strip()),
    "patsubst": (3, _patsubst),
    "filter": (2, lambda patterns, word: word if UNKNOWN in patterns + word or _matches(patterns, word) else ""),
    "filter-out": (2, lambda patterns, word: "" if UNKNOWN not in word and _matches(patterns, word) else word),
    "notdir": (1, lambda word: word.rpartition("/")[2]),
    "basename": (1, lambda word: re.sub(r"\.[^./]*+$", "", word)),
    "wildcard": (1, lambda word: re.sub(r"[*?]", UNKNOWN, word)),
    "sort": (1, str),
    "strip": (1, str),
}


class Expander:
    """The variables of one makefile. All its expansions share one budget, past which everything is unknown."""

    def __init__(self) -> None:
        self.variables: dict[str, Values] = {}  # not yet expanded
        self.evaluated: list[str] = []  # text handed to $(eval), for the caller to read as makefile lines
        self._budget = 3_000_000
        self._depth = 0

    def expand(self, text: str) -> Values:
        if "$" not in text:
            return (text,)
        if self._depth >= _DEEPEST or not self._spend(len(text)):
            return (UNKNOWN,)
        self._depth += 1
        values = self._combine(lambda *parts: "".join(parts), list(self._pieces(text)))
        self._depth -= 1
        return values

    def store(self, name: str, values: Sequence[str]) -> None:
        self.variables[name] = _bounded(values)

    def _spend(self, cost: int) -> bool:
        self._budget -= cost + 20
        return self._budget > 0

    def _combine(self, function: Callable[..., str], arguments: Sequence[Values]) -> Values:
        results: list[str] = []
        for chosen in islice(product(*arguments), _MOST_VALUES + 1):
            if len(results) == _MOST_VALUES or not self._spend(sum(map(len, chosen))):
                return (UNKNOWN,)
            results.append(function(*chosen))
        return _bounded(results)

    def _pieces(self, text: str) -> Iterator[Values]:
        position = 0
        while 0 <= (dollar := text.find("$", position)) < len(text) - 1:
            yield (text[position:dollar],)
            if text[dollar + 1] in "({":
                position = _closer(text, dollar + 1) + 1
                yield self._reference(text[dollar + 2 : position - 1])
            else:
                position = dollar + 2
                yield ("$",) if text[dollar + 1] == "$" else self._variable(text[dollar + 1])
        yield (text[position:],)

    def _variable(self, name: str) -> Values:
        values = self.variables.get(name, (UNKNOWN,))  # it may come from the environment or another makefile
        return _bounded([value for raw in values for value in self.expand(raw)])

    def _reference(self, inside: str) -> Values:
        if function := _FUNCTION.match(inside):
            return self._function(function[1], inside[function.end() :])
        name, *rule = _split(inside, ":", 2)
        values = _bounded([value for each in self.expand(name) for value in self._variable(each)])
        if not rule or len(sides := _split(rule[0], "=", 2)) < 2:
            return values
        wild = "" if "%" in sides[0] else "%"
        return self._per_word(_patsubst, [*(self.expand(wild + side) for side in sides), values])

    def _per_word(self, function: Callable[..., str], arguments: Sequence[Values]) -> Values:
        def apply(*chosen: str) -> str:
            *fixed, words = chosen
            if not self._spend(len(words.split()) * sum(map(len, fixed))):
                return UNKNOWN
            return " ".join(function(*fixed, word) for word in words.split())

        return self._combine(apply, arguments)

    def _function(self, name: str, text: str) -> Values:
        if name in _PER_WORD:
            count, function = _PER_WORD[name]
            arguments = [self.expand(part) for part in _split(text, ",", count)]
            return self._per_word(function, arguments) if len(arguments) == count else (UNKNOWN,)
        match name, _split(text, ",", 10 if name == "call" else 3):
            case "subst", [_, _, _] as parts:
                return self._combine(self._subst, [self.expand(part) for part in parts])
            case "foreach", [variable, words, body]:
                return self._foreach(variable.strip(), words, body)
            case "call", [template, *given]:
                bound = {str(index): self.expand(part) for index, part in enumerate(given, 1)}
                return self._expand_with(bound, f"$({template.strip()})")
            case "if", [_, *arms]:
                return _bounded([value for arm in [*arms, "", ""][:2] for value in self.expand(arm)])
            case "eval", _:
                values = self.expand(text)
                affordable = self._spend(_COST_OF_A_LINE * sum(value.count("\n") for value in values))
                self.evaluated += values if affordable else (UNKNOWN,)
                return ("",)
            case "info" | "warning" | "error", _:
                return ("",)
        return (UNKNOWN,)

    def _subst(self, old: str, new: str, text: str) -> str:
        known = old and UNKNOWN not in old and self._spend(text.count(old) * len(new))
        return text.replace(old, new) if known else UNKNOWN

    def _foreach(self, variable: str, words: str, body: str) -> Values:
        every = dict.fromkeys(word for value in self.expand(words) for word in value.split())
        if not self._spend(len(every) * len(body)):
            return (UNKNOWN,)
        return _bounded([" ".join(value for word in every for value in self._expand_with({variable: (word,)}, body))])

    def _expand_with(self, bound: dict[str, Values], text: str) -> Values:
        saved = {name: self.variables.get(name, (UNKNOWN,)) for name in bound}
        self.variables |= bound
        values = self.expand(text)
        self.variables |= saved
        return values


def _bounded(values: Sequence[str]) -> Values:
    if any(len(value) > _LONGEST_VALUE for value in values):
        return (UNKNOWN,)
    distinct = tuple(dict.fromkeys(values))
    return distinct if len(distinct) <= _MOST_VALUES else (UNKNOWN,)
