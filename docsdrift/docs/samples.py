"""Which samples, and which lines of them, show what works today."""

import re
from functools import lru_cache

from ..model.patterns import regex
from .past_tense import says_removed

_PAST = (
    r"before|old|previously|formerly|deprecated|legacy|wrong|bad|incorrect|don't|do not|instead of|no longer|removed"
)
_PAST_LEAD_IN = regex(
    rf"^\W*+(?:{_PAST})\b(?: [^\s.,]{{1,12}}+){{0,2}}:?$|\b(?:used to|previously|instead of:|no longer)", re.IGNORECASE
)
_PAST_COMMENT = regex(
    rf"(?:#|//) ?(?:❌|v\d++:|(?:{_PAST})(?: \w++)? ?(?:[:(!]|$))|ImportError", re.IGNORECASE | re.MULTILINE
)
_PROMPT = regex(r"[ \t]*+(?:>>>|\.\.\.:?|In \[\d++\]:)(?: |$)")


def last_sentence(text: str) -> str:
    return text[-300:].rpartition(". ")[2]


@lru_cache(maxsize=256)  # several readers go over one page in turn
def is_past_sample(lead_in: str, code: str) -> bool:
    """Whether a sample shows what once worked, what fails, or how to cope with either."""
    return bool(_PAST_LEAD_IN.search(lead_in) or _PAST_COMMENT.search(code)) or says_removed("", lead_in)


def typed(text: str) -> str:
    """A session without its prompts and output, and without the statements that it shows to fail."""
    is_session = re.search(r"(?m)^(?:>>>|In \[\d++\]:) ", text) or text.lstrip().startswith(">>> ")
    if not is_session:
        return text
    rows: list[str] = []
    start = 0
    for row in text.split("\n"):
        prompt = _PROMPT.match(row)
        if prompt and "..." not in prompt[0]:
            start = len(rows)
        elif row.lstrip().startswith("Traceback"):
            rows[start:], start = [""] * (len(rows) - start), len(rows)
        rows.append(row[prompt.end() :] if prompt else "")
    return "\n".join(rows)
