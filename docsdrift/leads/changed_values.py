"""The values that an edit changed, each with the key that it stands beside."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..model.masking import looks_made_up, mentions_a_secret, names_a_secret, points_elsewhere, secrets_in
from ..model.names import words
from ..model.patterns import regex
from .clue import Edit, Line

_VALUE = regex(
    r"""(?x) "(?P<double>(?:[^"\\]|\\.){0,200})"
           | '(?P<single>(?:[^'\\]|\\.){0,200})'
           | (?<![\w.]) (?P<bare> v?\d(?>(?:[\w.+-]|:\d)*) | [Tt]rue\b | [Ff]alse\b )   # 30, 1.2.0, 5s, 80:80, true
    """
)
_IS_A_KEY = regex(r"\]?\s*+[:=](?!=)")  # what follows the string in "port": 80 and ["port"] = 80
_SUBSCRIPT = regex(r"[\w)\]]\[$")  # what stands before the string in options["port"]
_BARE_SETTING = regex(r"(\s*+[\w.-]++(?::\s++|\s*+=\s*+))([A-Za-z/][\w./-]*+)\s*+")  # log_level: info
_QUOTED_KEY = regex(r"""["']([^"']{1,80}+)["']\]?\s*+[:=]\s*+$""")  # "@acme/is": right before a value
_WORD = regex(r"[A-Za-z][\w.-]*+")
# Words beside a value that are no key: keywords, types, and what wraps a value.
NO_KEY = frozenset(
    {"const", "let", "var", "pub", "static", "return", "self", "this", "default", "str", "string", "int", "bool", "vec"}
    | {"some", "new", "if", "else", "true", "false", "none", "type", "name", "value", "get", "set", "or", "and", "in"}
    | {"secretstr", "secretbytes", "secretstring", "class", "def", "enabled", "disabled", "required", "optional"}
)
# Calls between a key and its value: `wait = Duration.ofSeconds(`, `wait = timedelta(seconds=`, `tags: freeze([`.
_WRAPPERS = regex(r"(?<!:)[=:](?!:)\s*+(?:new )?(?>(?:[\w.:<>]|\(\))+)\((?:\[|(?:(?:milli)?seconds|minutes|hours)=)?\Z")
_PORT = regex(r"(?<![^:])\d{2,5}+(?![^:/])")  # in "8080:80" and "http://localhost:8080/"
# `uses:` is a step of the project's own workflows, and its pin binds no reader.
_NO_SETTING = regex(r"\s*+(?:import|from|export \{|\} from|if|for|while|assert|return|(?:- )?uses(?=:))\b")
_OPERATORS = ("*", "/", "+", "%")  # the 2 of `rows * 2` is no setting
_AMOUNT_OR_SWITCH = regex(r"(?i)[\d._]{1,9}+[a-z]{0,3}|true|false")  # 3600, 15m
# A password inside a longer value, however short or plain: app:pw@db, and "host=db password=pw".
_HAS_A_PASSWORD = regex(r"(?i)(?:^|//)[\w.%-]*+:(?!//)\S{1,200}@|(?:password|pwd|secret|token) ?=")
_MAX_PAIRED = 500  # lines of one edit


class Changed(NamedTuple):
    key: str
    old: list[str]  # one value, or the items of a list
    new: list[str]
    line: Line  # the new one; the old one for an item that was taken out of a list

    @property
    def gained(self) -> list[str]:
        """The new items. Of a requirement such as ">=3.10", its number."""
        items = (item.strip(" <>=^~") for item in self.new if item not in self.old)
        return [item for item in items if item and not any(one.startswith(f">={item},") for one in self.old)]


def changed_values(edit: Edit, note_limit: Callable[[str], None]) -> Iterator[Changed]:
    if edit.removed and edit.added and max(len(edit.removed), len(edit.added)) > _MAX_PAIRED:
        note_limit(f"an edit of {edit.place.path} has over {_MAX_PAIRED:,} lines, so some of its values gave no leads")
    removed, added = _by_head(edit.removed), _by_head(edit.added)
    by_first_value = {(head, _first_value(line)): line for head, lines in added.items() for line in reversed(lines)}
    for head, old_lines in removed.items():
        for old_line in old_lines:
            old = _values(_code(old_line))
            if not old or head.endswith(_OPERATORS):
                continue
            if not head:
                yield from _lost_item(old_line, old, edit)
                continue
            # Of several lines that start alike, such as add_argument(, the first value decides.
            alike = _starting_with(head, added)
            is_the_only_pair = len(old_lines) == len(alike) == 1
            new_line = alike[0] if is_the_only_pair else by_first_value.get((head, _text(old[0])))
            if new_line:
                yield from _between(old_line, old, new_line, _values(_with_its_list(new_line, edit)))


def is_secret(changed: Changed) -> bool:
    """Whether the old or the new value may be a secret, or hold one. To hide too many costs a reader little."""
    values = [*changed.old, *changed.new]
    if any(secrets_in(value) or _HAS_A_PASSWORD.search(value) for value in values):
        return True
    if all(value.lower() in ("true", "false") or points_elsewhere(value) for value in values):
        return False
    if names_a_secret(changed.key):
        return True
    if all(map(_AMOUNT_OR_SWITCH.fullmatch, values)):  # TOKEN_LIFETIME = 3600
        return False
    if "key" in words(changed.key) and any(map(looks_made_up, values)):  # JWT_KEY, but not SORT_KEY = "name"
        return True
    # The nearest name may only wrap the value: password = Sealed("..."), or `value:` below `password:`.
    code = changed.line.code
    before = code.partition((changed.new or changed.old)[0] or '""')[0]
    opener = next(changed.line.openers(), None)
    assigned = _WORD.findall(opener.code)[:1] if opener else []
    return any(map(mentions_a_secret, (changed.key, *_WORD.findall(before), *assigned)))


def _by_head(lines: list[Line]) -> dict[str, list[Line]]:
    """The lines, grouped by their text up to the first value."""
    found: dict[str, list[Line]] = {}
    for line in lines[:_MAX_PAIRED]:
        if not _NO_SETTING.match(line.code):
            found.setdefault(_head(line), []).append(line)
    return found


def _starting_with(head: str, added: dict[str, list[Line]]) -> list[Line]:
    if head.endswith("[") and head not in added:  # the list may now be empty
        head = next((other for other in added if other.startswith(head + "]")), head)
    return added.get(head, [])


def _between(old_line: Line, old: list[re.Match[str]], new_line: Line, new: list[re.Match[str]]) -> Iterator[Changed]:
    old_texts, new_texts = list(map(_text, old)), list(map(_text, new))
    is_a_list = "[" in old_line.code[: old[0].start()]
    if is_a_list and old_texts != new_texts:
        yield Changed(_key(old_line, old[0].start()), old_texts, new_texts, new_line)
    elif len(old) == len(new):
        for match, new_text in zip(old, new_texts, strict=True):
            if _text(match) not in new_texts:
                changed = Changed(_key(old_line, match.start()), [_text(match)], [new_text], new_line)
                yield changed
                yield from _moved_port(changed)


def _moved_port(changed: Changed) -> Iterator[Changed]:
    """The first port of an address or a mapping, if only that changed: 4100 where "4100:80" became "4600:80"."""
    (old,), (new,) = changed.old, changed.new
    had, has = _PORT.findall(old)[:1], _PORT.findall(new)[:1]
    if ":" in old and had and has and old.replace(had[0], has[0], 1) == new and not is_secret(changed):
        yield Changed("port", had, has, changed.line)


def _lost_item(line: Line, values: list[re.Match[str]], edit: Edit) -> Iterator[Changed]:
    """The item that an edit took from a list with one item to a line."""
    item = _text(values[0])
    opener = next(line.openers(), None) if line.code.strip(" \t,") == values[0][0] else None
    is_in_a_kept_list = opener and opener.code.rstrip().endswith(("[", "{")) and opener.number < edit.removed[0].number
    if is_in_a_kept_list and not any(item in added.code for added in edit.added[:_MAX_PAIRED]):
        yield Changed(_key(line, 0), [item], [], line)


def _with_its_list(line: Line, edit: Edit) -> str:
    """A line's code, with the rest of a list that it opens. A list that grew may now run over several lines."""
    if not line.code.rstrip().endswith("["):
        return _code(line)
    below = "\n".join(other.code for other in edit.added[:_MAX_PAIRED] if other.number >= line.number)
    return below.partition("]")[0]


def _values(code: str) -> list[re.Match[str]]:
    return [match for match in _VALUE.finditer(code) if not _is_a_key(match)]


def _is_a_key(match: re.Match[str]) -> bool:
    code, start = match.string, match.start()
    return bool(_IS_A_KEY.match(code, match.end()) or _SUBSCRIPT.search(code, max(0, start - 2), start))


def _code(line: Line) -> str:
    """A line's code, with quotes around a value that a data file left bare, so that it is read like any other."""
    if not line.file.language and (match := _BARE_SETTING.fullmatch(line.code)):
        return f'{match[1]}"{match[2]}"'
    return line.code


def _first_value(line: Line) -> str:
    values = _values(_code(line))
    return _text(values[0]) if values else ""


def _text(match: re.Match[str]) -> str:
    return match[match.lastgroup or 0]


def _head(line: Line) -> str:
    values = _values(_code(line))
    return "".join(line.code[: values[0].start() if values else None].split())


def _key(line: Line, position: int) -> str:
    """The nearest name before a value: on its line, or else what opens the block around it."""
    before = line.code[:position]
    if wrappers := _WRAPPERS.search(before, max(0, position - 100)):
        before = before[: wrappers.start() + 1]
    if (quoted := _QUOTED_KEY.search(before[-100:])) and quoted[1] not in NO_KEY:
        return quoted[1]
    if names := _names(before):
        return names[-1]
    for opener in line.openers():
        below = Line(line.file, opener.number + 1)
        # A call such as add_argument( is about its first argument, which may stand on the next line.
        is_a_call = opener.code.rstrip().endswith("(")
        if is_a_call and below != line and below.code.lstrip().startswith(("'", '"')):
            return "".join(_names(below.code)[-1:])
        if names := _names(opener.code):
            return names[0]
    return ""


def _names(code: str) -> list[str]:
    last_parts = (word.rstrip(".").rpartition(".")[2] for word in _WORD.findall(code))  # port, of config.port
    return [name for name in last_parts if len(name) > 1 and name.lower() not in NO_KEY]
