"""The parts of a Rust file that every framework needs: attributes, constants, and what only tests compile."""

import re
from collections.abc import Iterator

from ...model.facts import DYNAMIC, Value
from ...model.patterns import regex
from ...text.source import Source, Span
from ..values import Call, Reading

_TEST_ONLY = regex(r"#(!?)\[(?:cfg\((?:test\)|all\(test\b)|(?:\w++::)?test\])")
_ITEM = regex(
    r"(?:pub(?:\([^()]{0,80}+\))?\s++)?(?:mod|fn|impl|struct|enum|trait|use|const|static|type|async|let|unsafe)\b"
)
_CONSTANT = regex(r"(?:const|static(?<!'static)(?: ref)?) ([A-Z_][A-Z\d_]*+)\s*+:[^=;]{1,200}+=\s*+")
_LAZY = regex(r"[\w:]{0,30}?Lazy\w*+::new\(\s*+\|\|")
_ATTRIBUTE = regex(r"\s*+#\[")
_LIST = regex(r"&?(?:vec!)?\[")
_SPACE = regex(r"\s*+")
_SETTING = regex(r"(?>(?:\w++::)*)(\w++)\s*+(?:(=)\s*+|(\())?")


def _end(source: Source, position: int, stops: str) -> int:
    """The offset of the first of `stops` outside brackets, or of the bracket that closes the surroundings."""
    pattern = re.compile(rf"[()\[\]{{}}{stops}]")
    for _ in range(50):
        stop = pattern.search(source.shape, position, position + 2000)
        if not stop:
            break
        if stop[0] in stops or stop[0] in ")]}":
            return stop.start()
        position = source.close(stop.start()) + 1
    return position


def _after_attributes(source: Source, position: int) -> tuple[list[int], int]:
    """The opening bracket of each attribute from an offset on, and where the item itself starts."""
    openings = []
    while match := _ATTRIBUTE.match(source.shape, position):
        openings.append(match.end() - 1)
        position = source.close(match.end() - 1) + 1
    space = _SPACE.match(source.shape, position)
    return openings, space.end() if space else position


def blank_tests(text: str) -> str:
    source = Source(text, "rust")
    parts: list[str] = []
    done = 0
    while match := _TEST_ONLY.search(source.shape, done):
        if match[1]:
            end = len(text) if text[match.start() - 1 : match.start()] in ("", "\n") else match.end()
        else:
            start = _after_attributes(source, match.start())[1]
            end = _end(source, start, "{;" if _ITEM.match(source.shape, start) else "{;,")
            if source.shape[end : end + 1] in ("{", ";", ","):
                end = source.close(end) + 1
        parts += (
            text[done : match.start()],
            "\n".join(" " * len(line) for line in text[match.start() : end].split("\n")),
        )
        done = end
    return "".join(parts) + text[done:]


class RustFile(Reading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "rust")
        self.define(self._definitions())

    def _definitions(self) -> Iterator[tuple[str, Span]]:
        for match in _CONSTANT.finditer(self.source.shape):
            start, end = match.end(), _end(self.source, match.end(), ";")
            if lazy := _LAZY.match(self.source.shape, start):
                start, end = lazy.end(), end - 1
            yield match[1], (start, end)

    def value(self, span: Span) -> Value:
        """The value of an expression. Only an upper-case name is a constant: not `Mode::Fast` or `self.port`."""
        value = super().value(span)
        return DYNAMIC if value.kind == "ref" and not value.text.isupper() else value

    def attributes(self, position: int) -> tuple[list[Call], int]:
        """The attributes that start at an offset, with `cfg_attr` unwrapped, and where their item starts."""
        openings, start = _after_attributes(self.source, position)
        found: list[Call] = []
        for opening in openings:
            for attribute in self.settings(self.source.arguments(opening)):
                found += self.settings(attribute.arguments[1:]) if attribute.name == "cfg_attr" else [attribute]
        return found, start

    def settings(self, spans: list[Span]) -> list[Call]:
        """Each `key`, `key = value` or `key(values)` as the call that it stands for."""
        found = []
        for start, end in spans:
            if match := _SETTING.match(self.source.shape, start, end):
                values = (
                    [(match.end(), end)] if match[2] else self.source.arguments(match.end() - 1) if match[3] else []
                )
                found.append(Call(match[1], start, values, end))
        return found

    def texts(self, call: Call) -> list[str]:
        """The strings that a call is given, singly or in a list."""
        parts = [
            part for span in call.arguments for part in (self.items(span) if _LIST.match(self.code(span)) else [span])
        ]
        return [text for text in map(self.text, parts) if text]
