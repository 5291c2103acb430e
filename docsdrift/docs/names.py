"""How flags and variables are spelled in running text."""

import re
from collections.abc import Iterator

from ..model.patterns import regex

# A name that goes on with a wildcard or a placeholder (--log-*, APP_<NAME>) stands for a family, not for itself.
_FLAG = regex(
    r"-(?<![\w\-/\\&=:.<!$]-)(?P<dash>-?)(?P<negation>\[no-?\]-?|\(no-\))?"
    r"(?P<name>[A-Za-z0-9]++(?>(?:[-_.][A-Za-z0-9]++)*))(?![-_*]|\.[<{\[*]|\[-|\[[a-z]\][a-z])"
)
_SLASHED = regex(r"(?<![\w=-])(--?\w[\w-]*+)/(?=-)")  # -v/--verbose
_VARIABLE = regex(r"[A-Z_](?<![\w<>}-][A-Z_])[A-Z0-9]*+(?>(?:_++[A-Z0-9]++)+)(?![\w*>-]|\.[a-z]{1,4}\b|\()")
_ONE_WORD = regex(r"_?[A-Z][A-Z0-9]{2,}+")
_PLACEHOLDER = regex(
    r"(?:^|[-_])(?:foo|baz|xxx+|yyy|xyz|your|my|some|example|placeholder)(?:$|[-_])"
    r"|^-*+bar(?:$|[-_])|^[a-z]++_bar$"  # --bar and APP_BAR, but not --progress-bar
    r"|^-+(?:flags?|options?|opts?|args?|arguments?|param|parameter|setting)\d?(?:-name)?$",
    re.IGNORECASE,
)
CODE_SPAN = regex(r"`([^`]{1,400}+)`")


def flags_in(text: str, single_dash: bool = False) -> Iterator[tuple[str, int]]:
    """Each flag with its offset. `--[no-]color` is two."""
    for match in _FLAG.finditer(_SLASHED.sub(r"\1 ", text) if "/-" in text else text):
        dashes, name = "-" + match["dash"], match["name"]
        if match["dash"] or (single_dash and name[0].isalpha()):
            yield dashes + name, match.start()
            if match["negation"]:
                yield f"{dashes}no-{name}", match.start()


def variables_in(text: str) -> Iterator[tuple[str, int]]:
    if "_" in text:
        for match in _VARIABLE.finditer(text):
            yield match[0], match.start()


def is_variable(word: str) -> bool:
    return bool(_VARIABLE.fullmatch(word) or _ONE_WORD.fullmatch(word))


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER.search(name))
