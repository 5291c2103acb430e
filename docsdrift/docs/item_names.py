"""The names that one entry of a list may stand for. Only the code can tell which of them is meant."""

import re
from functools import lru_cache
from itertools import takewhile

from ..model.families import Item
from ..model.patterns import regex

_LONGEST = 200  # characters of an entry that are looked at
_MOST_WORDS = 5  # of a label in plain text
# `-f`, `--force` at the start, perhaps after an icon.
_LEADING_CODE = regex(r"[^\w`]{0,6}+(?>(?:`[^`]++`(?:[ ,/|]|or |and ){0,5})+)")
_CODE = regex(r"`([^`]++)`")
# Where a label ends: "Otter: the south", "Otter - the south", "Otter (beta)".
_END_OF_LABEL = regex(r":(?!\S)|\s[-–—→#]+\s|[—(\n]|\.(?!\S)|\s\s")
_FLAG = regex(r"(?<![\w-])(--?)(?:\[no-\])?([A-Za-z][\w.-]*+)")
_KEYWORDS = regex(r"(?>(?:(?:\$|export|def|class|async|await|new|func|function|fn|pub|param) )*)")
_PLACEHOLDER = regex(r"<[\w-]++>\.")  # in boats.<NAME>.speed
_WORD = regex(r"[\[./@$:]{0,2}+(\w[\w./:@#-]*+)")  # "./engine/", "[server]", "/help", "get" of "get(url)"
_SUBCOMMAND = regex(r"[a-z][\w:-]*+")
_SEPARATOR = regex(r"[./:#]++")


def item_of(text: str, line: int) -> Item | None:
    """The entry that a cell, bullet, heading or term starts with. None if it starts with a sentence."""
    text = text[:_LONGEST].strip()
    if code := _LEADING_CODE.match(text):
        names = [name for span in _CODE.findall(code[0]) for name in names_in_code(span)]
        return Item(tuple(dict.fromkeys(names)), line, is_code=True) if names else None
    if _FLAG.match(text):
        return Item(names_in_code(text), line)
    label = _END_OF_LABEL.split(text, maxsplit=1)[0].strip()
    if not label or label.count(" ") >= _MOST_WORDS:
        return None
    names = [re.sub(r"^\W++", "", label.replace("`", ""))]
    # "Otter (`otter-post`)" and "The `sail` command"
    for span in _CODE.findall(text[: text.find(")") + 1] if text.startswith(f"{label} (`") else label):
        names += names_in_code(span)
    if " " not in names[0] or names[0][0].islower():
        names += names_in_code(names[0])
    elif names[0].istitle() or names[0].split()[-1].isupper():  # "Otter Post" and "Otter CLI" may be known as Otter
        names.append(names[0].split()[0])
    return Item(tuple(dict.fromkeys(names)), line) if names[0] else None


@lru_cache(maxsize=4096)  # docs name the same things again and again
def names_in_code(code: str) -> tuple[str, ...]:
    """What a piece of code may name, with the fullest name first.

    `-o, --out FILE` gives -o and --out. `ferry sail <port>` gives "ferry sail" and "sail".
    `boat.sail(port)` gives boat.sail and sail. `ferry/api.py` gives ferry/api.py, api.py and api.
    """
    code = code[:_LONGEST].strip().lstrip("\"'")
    if code.startswith(("-", "[-")):
        return tuple(dashes + name for dashes, name in _FLAG.findall(code))
    keywords = _KEYWORDS.match(code)
    code = _PLACEHOLDER.sub("", code[keywords.end() if keywords else 0 :])
    first = _WORD.match(code)
    if not first:
        return ()
    name = first[1].rstrip("./:")
    rest = code[first.end() :]
    if rest.startswith(" ") and not first[1].endswith(":"):
        words = list(takewhile(_SUBCOMMAND.fullmatch, rest.split()))[:_MOST_WORDS]
        if words:
            return " ".join([name, *words]), *reversed(words), name
    last = name.rpartition("/")[2]
    parts = _SEPARATOR.split(last)
    return tuple(filter(None, dict.fromkeys((name, last, parts[-1], *parts[-2:-1]))))
