"""The text of one Markdown block, in the neutral spelling."""

import re
import string
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

from ....model.budget import check_time
from ....model.patterns import regex
from ..draft import LineCounter, LinkKind, code_span, line_breaks
from .context import Context
from .includes import read_comment, read_include
from .tags import TAG, read_entity, read_tag, resolve_entities, strip_tags

# Text that is already in the neutral spelling: words, single-backtick code and underscores inside names.
_NEUTRAL = r"(?>(?:[^`\\<\[\]*_~&{]++|`[^`]++`(?!`)|(?<=[^\W_])_++(?=[^\W_]))*)"
_skip_neutral = regex(_NEUTRAL).match
_SIMPLE_LINK = regex(rf"\[({_NEUTRAL})\]\(([^\s()<\\&]*+)\)")
_PARENTHESES = r"\((?>(?:[^\s()]++|\([^\s()]*+\))*)\)"
_DESTINATION = regex(
    rf"\(\s*+(?:<([^<>\n]*+)>|((?>(?:[^\s()\\]++|\\\S|{_PARENTHESES})*)))"
    r"""(?:\s++(?:"(?>(?:[^"\\]|\\.)*)"|'[^']*+'|\([^()]*+\)|=\d*+x\d*+))?\s*+\)"""
)
_LABEL = regex(r"\[([^\[\]]*+)\]")
_AUTOLINK = regex(r"<([A-Za-z][\w+.-]++://[^\s<>`]*+)>")
_RUN = regex(r"`++|\*++|_++|~++")
_BACKTICKS = regex(r"`++")
_PUNCTUATION = frozenset(string.punctuation)
_ESCAPE = regex(r"\\([!-/:-@\[-`{-~])")
_NAME_GOES_ON = regex(r"[^\W_]|[./]\w|\(")
_ROLE = regex(r"\{([a-z][\w:+-]*+)\}`([^`]++)`")
_ATTRIBUTE_LIST = regex(r"""\{:?+(?>(?: *+(?:[#.][\w-][\w.:-]*+|[\w-]++=(?:"[^"\n{]*+"|[^\s{}"]++)))+) *+\}""")
_ATTRIBUTE_ID = regex(r"[{: ]#([\w.:-]++)")
_MAX_LABEL = 999  # as in CommonMark


def convert(context: Context, text: str, line: int) -> str:
    """Return the neutral spelling of `text`, which starts on `line`, and record its links, ids and comments."""
    end = _neutral_end(text, 0)
    return text if end == len(text) else _Scanner(context, text, line).convert(end)


def clean_target(target: str) -> str:
    return resolve_entities(_ESCAPE.sub(r"\1", target) if "\\" in target else target)


def _neutral_end(text: str, position: int) -> int:
    match = _skip_neutral(text, position)
    return match.end() if match else position


class _Scanner:
    """Each handler takes the position of a special character, adds to `pieces` and returns where to go on."""

    def __init__(self, context: Context, text: str, line: int) -> None:
        self.context = context
        self.text = text
        self.line_at = LineCounter(text, line).at
        self.pieces: list[str] = []
        self.brackets: list[tuple[int, int]] = []  # index in pieces, position in text
        self.emphasis: dict[str, list[tuple[int, int]]] = {"*": [], "_": []}  # index in pieces, end in text
        self.struck: tuple[int, int] | None = None  # how many pieces and links came before
        self.missing: set[str] = set()

    def convert(self, position: int) -> str:
        text, pieces = self.text, self.pieces
        pieces.append(text[:position])
        while position < len(text):
            check_time()
            start = _HANDLERS[text[position]](self, position)
            position = _neutral_end(text, start)
            pieces.append(text[start:position])
        return "".join(pieces)

    def put(self, piece: str, end: int) -> int:
        self.pieces.append(piece)
        return end

    def drop(self, start: int, end: int) -> int:
        return self.put(line_breaks(self.text[start:end]), end)

    def find(self, closer: str, start: int) -> int:
        """The offset of the next closer, or -1. It searches in vain only once."""
        found = -1 if closer in self.missing else self.text.find(closer, start)
        if found < 0:
            self.missing.add(closer)
        return found

    def run_end(self, position: int) -> int:
        match = _RUN.match(self.text, position)
        return match.end() if match else position + 1

    @cached_property
    def backtick_runs(self) -> dict[int, list[int]]:
        runs: dict[int, list[int]] = {}
        for match in _BACKTICKS.finditer(self.text):
            runs.setdefault(len(match[0]), []).append(match.start())
        return runs

    def backtick(self, position: int) -> int:
        start = self.run_end(position)
        size = start - position
        runs = self.backtick_runs.get(size, [])
        index = bisect_left(runs, start)
        if index == len(runs):
            return self.put("'" * size, start)
        return self.put(code_span(self.text[start : runs[index]]), runs[index] + size)

    def backslash(self, position: int) -> int:
        following = self.text[position + 1 : position + 2]
        if following in _PUNCTUATION:
            return self.put(following.replace("`", "'"), position + 2)
        return self.put("" if following == "\n" else "\\", position + 1)

    def ampersand(self, position: int) -> int:
        return self.put(*read_entity(self.text, position))

    def open_bracket(self, position: int) -> int:
        is_image = self.pieces[-1].endswith("!")
        if is_image:
            self.pieces[-1] = self.pieces[-1][:-1]
        if link := _SIMPLE_LINK.match(self.text, position):
            self.context.draft.link(self.line_at(link.start(2)), link[2], "image" if is_image else "link")
            return self.put(link[1], link.end())
        self.brackets.append((len(self.pieces), position + 1))
        return self.put("![" if is_image else "[", position + 1)

    def close_bracket(self, position: int) -> int:
        if self.brackets:
            index, start = self.brackets.pop()
            kind: LinkKind = "image" if self.pieces[index] == "![" else "link"
            if end := self.destination(position + 1, kind) or self.reference(start, position, kind):
                self.pieces[index] = ""
                return self.drop(position, end)
        return self.put("]", position + 1)

    def destination(self, position: int, kind: LinkKind) -> int:
        match = _DESTINATION.match(self.text, position)
        if not match:
            return 0
        group = 2 if match[1] is None else 1
        self.context.draft.link(self.line_at(match.start(group)), clean_target(match[group]), kind)
        return match.end()

    def reference(self, start: int, end: int, kind: LinkKind) -> int:
        second = _LABEL.match(self.text, end + 1)
        if second and second[1]:
            return second.end() if self.context.refer(second[1], kind) else 0
        if end - start <= _MAX_LABEL and self.context.refer(self.text[start:end], kind):
            return second.end() if second else end + 1
        return 0

    def emphasis_mark(self, position: int) -> int:
        text, pieces, end = self.text, self.pieces, self.run_end(position)
        marks, openers = text[position:end], self.emphasis[text[position]]
        if len(marks) > 3:
            return self.put(marks, end)
        while marks and openers and _closes(text, position, end, openers[-1][1]):
            index = openers[-1][0]
            paired = min(len(marks), len(pieces[index]))
            marks, pieces[index] = marks[paired:], pieces[index][paired:]
            if not pieces[index]:
                openers.pop()
        if len(marks) == end - position and _opens(text, position, end):
            openers.append((len(pieces), end))
        return self.put(marks, end)

    def tilde(self, position: int) -> int:
        end = self.run_end(position)
        if end - position == 2:
            if self.struck and not self.text[position - 1].isspace():
                return self.end_strike(self.struck, end)
            if self.text[end : end + 1].strip():
                self.begin_strike()
        return self.put(self.text[position:end], end)

    def begin_strike(self) -> None:
        self.struck = (len(self.pieces), len(self.context.draft.links))

    def end_strike(self, struck: tuple[int, int], end: int) -> int:
        index, link_count = struck
        self.pieces[index:] = [line_breaks("".join(self.pieces[index:]))]
        del self.context.draft.links[link_count:]
        for openers in (self.brackets, *self.emphasis.values()):
            while openers and openers[-1][0] >= index:
                openers.pop()
        self.struck = None
        return end

    def angle_bracket(self, position: int) -> int:
        text = self.text
        if tag := TAG.match(text, position):
            return self.tag(tag)
        if text.startswith("<!--", position) and (end := self.comment(position + 4, "-->")):
            return end
        if link := _AUTOLINK.match(text, position):
            self.context.draft.link(self.line_at(position), link[1])
            return self.put(link[1], link.end())
        return self.put("<", position + 1)

    def tag(self, tag: re.Match[str]) -> int:
        name, is_closing, end = tag[2].lower(), bool(tag[1]), tag.end()
        self.pieces.append(read_tag(self.context, tag, self.line_at(tag.start())))
        if name in ("del", "s", "strike"):
            if not is_closing:
                self.begin_strike()
            elif self.struck:
                return self.end_strike(self.struck, end)
        elif name in ("code", "kbd", "samp", "tt", "pre", "script", "style") and not is_closing:
            closer = f"</{name}>"
            if (close := self.find(closer, end)) >= 0:
                if name in ("script", "style"):
                    return self.drop(end, close + len(closer))
                code = strip_tags(self.context, self.text[end:close], self.line_at(end))
                return self.put(code_span(code.strip("`")), close + len(closer))
        return end

    def comment(self, start: int, closer: str) -> int:
        close = self.find(closer, start)
        if close < 0:
            return 0
        read_comment(self.context.draft, self.line_at(start), self.text[start:close])
        return self.drop(start, close + len(closer))

    def brace(self, position: int) -> int:
        text, draft, line = self.text, self.context.draft, self.line_at(position)
        if text.startswith("{/*", position) and (end := self.comment(position + 3, "*/}")):
            return end
        if role := _ROLE.match(text, position):
            from ..sphinx import read_role

            return self.put(read_role(draft, role[1], role[2], line), role.end())
        if end := read_include(draft, text, position, line):
            return self.drop(position, end)
        attributes = _ATTRIBUTE_LIST.match(text, position)
        if attributes and _is_attribute_list(text, position):
            draft.ids.extend((name, line) for name in _ATTRIBUTE_ID.findall(attributes[0]))
            return attributes.end()
        return self.put("{", position + 1)


def _is_attribute_list(text: str, position: int) -> bool:
    """Whether a brace starts a list of attributes.

    It does in `{: #id}`, `{#id}` and `![a](b){ width=9 }`, and not in a sentence's `{key=value}` or in `${#list}`.
    """
    before = text[position - 1 : position]
    if before in (")", "]", "`", "*"):
        return True
    return before not in ("$", "{") and text[position + 1 : position + 3].lstrip()[:1] in (":", "#", ".")


def _opens(text: str, start: int, end: int) -> bool:
    """Whether marks open emphasis. This is stricter than CommonMark, which pairs those of `docs/*.md and src/*.py`."""
    before, after = text[start - 1 : start], text[end : end + 1]
    if not after.strip():
        return False
    if text[start] == "*" and end - start > 1:
        return not (before == after == "/" or (before.isdigit() and after.isdigit()))
    return not (before.isalnum() or before in ("/", ".", "$") or after in ("/", ".", ",", ")"))


def _closes(text: str, start: int, end: int, opened_at: int) -> bool:
    before = text[start - 1]
    if before.isspace():
        return False
    if text[start] == "_":
        return not _NAME_GOES_ON.match(text, end)  # `__init__.py`
    if end - start > 1:
        return not before == text[opened_at] == "/"  # `**/build/**`
    return before not in "/_-" and not text[end : end + 1].isalnum()


_HANDLERS: dict[str, Callable[[_Scanner, int], int]] = {
    "`": _Scanner.backtick,
    "\\": _Scanner.backslash,
    "&": _Scanner.ampersand,
    "[": _Scanner.open_bracket,
    "]": _Scanner.close_bracket,
    "*": _Scanner.emphasis_mark,
    "_": _Scanner.emphasis_mark,
    "~": _Scanner.tilde,
    "<": _Scanner.angle_bracket,
    "{": _Scanner.brace,
}
