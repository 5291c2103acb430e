"""The text of one reStructuredText block, in the neutral spelling, and the link targets that it refers to."""

import re

from ....model.patterns import regex
from ..draft import Draft, LineCounter, code_span, line_breaks
from ..sphinx import read_role, split_target

_START = r"(?<![^\s'\"(\[{<:/‘“«–—-])"
_END = r"(?![^\s'\")\]}>:/.,;!?\\’”»–—-])"
# A piece of a ``literal``. Of the backticks at its end only the last two close it, so ``a``` holds a and a backtick.
_IN_LITERAL = (
    r"[^`]++"
    r"|`(?=[^`])"  # a backtick on its own
    r"|`(?=``)"  # one before the closing two
)
# Docutils wants a boundary around literals too, but a writer who leaves it out still means code.
_MARKUP = regex(
    rf"(?=[`:*\\_])(?:``(?P<literal>(?>(?:{_IN_LITERAL})+))``"
    r"|(?::(?P<role>[A-Za-z][\w.+:-]{0,60}):|(?<![\w`]))(?P<label>_)?`(?P<text>[^\s`][^`]*+)`"
    r"(?:(?P<reference>__?+)(?!\w)|:(?P<late_role>[a-z]++):(?!`))?"
    rf"|{_START}(?P<stars>\*\*?+)(?P<emphasis>[^\s*./](?>(?:[^*\\]++|\\[\s\S])*))(?<![\s/_-])(?P=stars){_END}"
    rf"|{_START}\*\*(?P<strong>[^\s*](?>(?:[^*\\]++|\\[\s\S])*))(?<![\s/])\*\*{_END}"
    r"|\\(?P<escaped>[\s\S])"
    r"|(?<=[^\W_])(?P<underscore>__?+)(?![\w*<{$])|`)"
)
_LAST_NAME = regex(r"(?<![\w.+-])[\w.+-]++\Z")
_TARGET_NAME = regex(r"\.\. _`?([^`:\n]{1,200}+)`?:")
_MAX_NAME = 60


class Inline:
    def __init__(self, draft: Draft, page_text: str) -> None:
        self.draft = draft
        self._names = {_normalise(name) for name in _TARGET_NAME.findall(page_text)}
        self._targets: dict[str, tuple[int, str]] = {}
        self._used: set[str] = set()

    def convert(self, text: str, line: int) -> str:
        lines = LineCounter(text, line)
        return _MARKUP.sub(lambda match: self._spell(match, lines.at(match.start())), text)

    def define(self, name: str, line: int, target: str) -> None:
        """Record `.. _name: target`. The name of an anonymous target is `_`."""
        if target.endswith("_") and not target.endswith("\\_"):
            self._used.add(_normalise(target[:-1].strip("`")))
        elif name == "_":
            self.draft.link(line, _address(target))
        else:
            self._targets.setdefault(_normalise(name), (line, _address(target)))

    def add_used_targets(self) -> None:
        for name, (line, target) in self._targets.items():
            if name in self._used:
                self.draft.link(line, target)

    def _spell(self, match: re.Match[str], line: int) -> str:
        if match["literal"]:
            return code_span(match["literal"])
        if match["text"]:
            return self._interpreted(match, line)
        if emphasised := match["emphasis"] or match["strong"]:
            return self.convert(emphasised, line)
        if escaped := match["escaped"]:
            return {" ": "", "`": "'"}.get(escaped, escaped)
        if match["underscore"]:
            return "" if self._ends_reference(match) else match[0]
        return "'"

    def _ends_reference(self, underscore: re.Match[str]) -> bool:
        """Whether an underscore ends a reference.

        `docs_` is a reference only if the page defines it: `APP_LOG_` is a prefix, and must stay one.
        """
        word = _LAST_NAME.search(underscore.string[max(0, underscore.start() - _MAX_NAME) : underscore.start()])
        if not word or word[0].lower() not in self._names:
            return False
        self._used.add(word[0].lower())
        return True

    def _interpreted(self, match: re.Match[str], line: int) -> str:
        content = match["text"]
        if role := match["role"] or match["late_role"]:
            return read_role(self.draft, role, content, line)
        if match["label"]:
            self.draft.ids.append((content, line))
            return content
        if not match["reference"]:
            return code_span(content)  # the default role is a title by the book, and code by habit
        label, target = split_target(content)
        if target == content:
            self._used.add(_normalise(content))
            return content
        self.define("_", line + content.count("\n", 0, content.rfind("<")), target)
        return (label or target) + line_breaks(content[len(label) :])


def _address(target: str) -> str:
    """The address that a target spells. White space in it counts only where it is escaped."""
    return " ".join("".join(part.split()) for part in target.split("\\ ")).replace("\\_", "_")


def _normalise(name: str) -> str:
    return " ".join(name.lower().split())
