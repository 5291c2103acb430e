"""The names that a JavaScript or TypeScript module exports."""

import re

from ...model.api import Module, Symbol
from ...text.source import Source, source_of

_NAME = r"[A-Za-z_$][\w$]*+"
_WORD = re.compile(_NAME)
_STATEMENT = re.compile(r"[(\[{]|(?<![\w$.])(?:export|declare)\b")
_DECLARATION = re.compile(
    r"\s*+(?>(?:(?:declare|abstract|async)\s++)*)(?:(?P<variable>(?:const(?!\s++enum\b)|let|var)\b)"
    rf"|(?:function\b\s*+\*?|(?:class|(?:const\s++)?enum|interface|type|namespace|import)\b)\s*+(?P<name>{_NAME}))"
)
_LIST = re.compile(rf"\s*+(?:type\b\s*+)?(?:(?P<brace>\{{)|\*(?:\s*+as\s++(?P<name>{_NAME}))?)")
_FROM = re.compile(r"""\s*+from\s*+['"]([^'"\n]{1,300}+)['"]""")
_DECLARATORS = re.compile(r"[(\[{]|[,;]|\n(?=[A-Za-z])")
_NEXT_DECLARATOR = re.compile(rf",\s*+(?:{_NAME}\s*+[=:]|[{{\[])")
_BOUND = re.compile(rf"(?<![\w$]){_NAME}(?!\s*+:)")
_AMBIENT = re.compile(r"(?m)^(?:declare|interface|type) ")
_COMMONJS = re.compile(
    rf"(?<![\w$.])(?:module\.)?exports\b(?:\.(?P<name>{_NAME})|\s*+(?P<whole>=)\s*+(?:(?:module\.)?exports\s*+=\s*+)?"
    r"""|,\s*+['"](?P<defined>[\w$]++)['"])?"""
)
_REQUIRE = re.compile(r"""(?:\.\.\.)?require\(['"]([^'"\n]{1,300}+)['"]\)(?![.(])""")
_KEY = re.compile(rf"""(?:(?:async|get|set)\s++)?\*?\s*+['"]?({_NAME})['"]?\s*+(?:[:(]|\Z)""")


def read(text: str, is_declaration: bool) -> Module:
    source = source_of(text, "js")
    reader = _Reader(source)
    reader.read_modules()
    if "exports" in text:
        reader.read_commonjs()
    # A file that exports nothing in a known way is a bundle or a script.
    is_open = reader.is_open or not (reader.symbols or reader.stars)
    # A declaration file without an export list exports all that it declares.
    is_open = is_open or is_declaration and "export {" not in text and bool(_AMBIENT.search(source.shape))
    return Module(tuple(reader.symbols), tuple(reader.stars), None, is_open, not source.balanced)


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.symbols: list[Symbol] = []
        self.stars: list[str] = []
        self.is_open = False

    def _add(self, name: str, offset: int, module: str = "", original: str = "") -> None:
        self.symbols.append(Symbol(name, self.source.line(offset), module, original))

    def read_modules(self) -> None:
        shape, position = self.source.shape, 0
        while match := _STATEMENT.search(shape, position):
            position = match.end()
            if match[0] in "([{":
                position = self.source.close(match.start()) + 1
            elif match[0] == "declare":
                self.is_open = self.is_open or shape.startswith(" module", position)
            elif shape.startswith(" default", position):
                self._add("default", position)
            elif listed := _LIST.match(shape, position):
                self._list(listed)
            elif declared := _DECLARATION.match(shape, position):
                position = declared.end()
                if declared["variable"]:
                    position = self._variables(position)
                else:
                    self._add(declared["name"], position)
            elif not shape.startswith(" as namespace", position):
                self.is_open = True

    def _list(self, listed: re.Match[str]) -> None:
        source = self.source
        opening = listed.end() - 1
        origin = _FROM.match(source.text, source.close(opening) + 1 if listed["brace"] else listed.end())
        module = origin[1] if origin else ""
        if listed["brace"]:
            for start, end in source.arguments(opening):
                words = _WORD.findall(source.text, start, end) or [""]
                self._add(words[-1], start, module, words[-3 if len(words) > 2 else -1] if module else "")
        elif listed["name"]:
            self._add(listed["name"], opening)
        else:
            self.stars.append(module)

    def _variables(self, position: int) -> int:
        """`a = 1, b = 2` and `{a, b: c} = x`. Returns where the statement ends."""
        source, starts = self.source, True
        while True:
            while source.shape[position : position + 1].isspace() and starts:
                position += 1
            if starts and source.shape.startswith(("{", "["), position):
                for word in _BOUND.finditer(source.shape, position, source.close(position)):
                    self._add(word[0], word.start())
            elif starts and (name := _WORD.match(source.shape, position)):
                self._add(name[0], position)
            stop = _DECLARATORS.search(source.shape, position)
            if not stop or stop[0] in ";\n":
                return stop.end() if stop else len(source.shape)
            starts = bool(_NEXT_DECLARATOR.match(source.shape, stop.start()))
            position = source.close(stop.start()) + 1

    def read_commonjs(self) -> None:
        source, last = self.source, None
        for match in _COMMONJS.finditer(source.text):
            if source.shape[match.start()] == " ":
                continue
            last = match.start()
            if name := match["name"] or match["defined"]:
                self._add(name, match.start())
            elif match["whole"] and (required := _REQUIRE.match(source.text, match.end())):
                self.stars.append(required[1])
            elif match["whole"] and source.shape.startswith("{", match.end()):
                self._object(match.end())
                self.is_open = self.is_open or source.shape.endswith(("=", "= "), 0, match.start())
            else:
                self.is_open = True
        if last is not None:  # importing a CommonJS module gives its exports as the default
            self._add("default", last)

    def _object(self, opening: int) -> None:
        for start, end in self.source.arguments(opening):
            if key := _KEY.match(self.source.text, start, end):
                self._add(key[1], start)
            elif required := _REQUIRE.fullmatch(self.source.text, start, end):
                self.stars.append(required[1])
            else:
                self.is_open = True
