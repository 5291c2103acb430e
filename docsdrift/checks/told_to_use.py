"""With no change to go by, a name is reported only where the page still tells its reader to use it."""

import posixpath
import re
from bisect import bisect_right
from itertools import takewhile

from ..model.pages import Block
from ..model.patterns import regex
from .base import Case
from .doubts import HISTORY, TREE, doubt

# Before the name: "Run `ferry sync`", "by setting `FERRY_HOME`", "do this: `ferry --fast`".
_INSTRUCTS = regex(
    r"(?i)\b(?:run|us(?:e|ing)|pass|try|type|call|execut|set|export|add|start|launch|invok|specify|enabl|see|via)"
    r"|\benv(?:ironment)?\b|\bvariables?\b"
    r"|(?:\bwith|\bthen|:) `[^`]*+\Z"
)
# After it: "`FERRY_HOME` environment variable", "`FERRY_HOME` sets the folder".
_DESCRIBES = regex(r"(?i)[^`]{0,80}+`? (?:(?:environment |env )?var|(?:to|[a-z]{2,20}s) )")
# Before the name: "Do not add a `--fast`". Anywhere: "A `ferry watch` would help".
_FORBIDS = regex(r"(?i)\b(?:not|never|no|without|instead of|avoid)\b[^,;:]*+\Z|n['’]t\b[^,;:]*+\Z")
IMAGINES = regex(r"(?i)\b(?:would|might|hypothetical\w*+|propos\w++|planned|not yet|someday|todo)\b")
# Anywhere in a passage: "was removed in 2.0", "Deprecated:", "is no longer needed", "currently unavailable".
_RETIRES = regex(
    r"(?i)\b(?:deprecat|obsolete|legacy|no longer|any ?more|previously|formerly|superseded|unavailable|discontinued"
    r"|(?:was|were|been|ly)\s(?:removed|renamed|replaced|dropped)|(?:removed|renamed|dropped)\s(?:in|since|as of)\s"
    r"|not\s(?:\w++\s)?(?:available|supported|implemented)|(?:older|earlier|previous)\s(?:version|release))"
)
# What leads into a sample, or a comment in it: "Wrong:", "# this fails", "Suppose you add an option".
_SHOWS_A_MISTAKE = regex(r"(?i)^\W*+(?:wrong|incorrect|bad|don['’]t|suppose|say)\b|\b(?:this|will) fails?\b|❌")
_BLOCKS_BELOW_A_TITLE = 3


@doubt(
    "passage may speak of the past",
    'Its paragraph, its heading or the note before it says that something is retired: "Removed in 7.0".',
    TREE | HISTORY,
    clears=True,
)
def passage_speaks_of_the_past(case: Case) -> bool:
    blocks, index = case.doc.page.blocks, block_index_of(case)
    block = blocks[index]
    is_vouched_for = case.project.store.options.includes(case.doc.path)
    texts = [] if is_vouched_for else [posixpath.basename(case.doc.path), case.claim.section]
    if block.kind == "code":  # pasted help holds many entries, so only the claim's own line counts
        texts += (case.doc.row(case.claim.line), case.claim.context)
    elif block.kind == "heading":
        below = takewhile(lambda later: later.kind != "heading", blocks[index + 1 : index + 1 + _BLOCKS_BELOW_A_TITLE])
        texts += (later.text for later in below)
    else:
        texts.append(block.text)
    if block.kind == "text" and index and blocks[index - 1].kind == "text":
        texts.append(blocks[index - 1].text)
    return any(_RETIRES.search(text) for text in texts)


def tells_of_another_time(text: str) -> bool:
    """True of "Removed in 7.0" and of "Planned for later"."""
    return bool(_RETIRES.search(text) or IMAGINES.search(text))


def _is_stated_as_a_fact(case: Case) -> bool:
    """True of "The `ferry watch` command keeps a folder in step", which neither wishes nor warns.

    A heading such as "ferry basics" states nothing.
    """
    if _block_of(case).kind == "heading":
        return False
    sentence = case.claim.context
    before = sentence.partition(case.claim.name)[0]
    is_denied = _FORBIDS.search(before[-120:]) or _RETIRES.search(sentence)
    return not (_may_not_be_english(sentence) or IMAGINES.search(sentence) or is_denied)


def _may_not_be_english(sentence: str) -> bool:
    """Whether a sentence has letters beyond ASCII. Words such as "is not offered" are known in English only."""
    return any(letter.isalpha() and not letter.isascii() and letter != "µ" for letter in sentence)


@doubt(
    "line may not tell the reader to use it",
    'Only a sample, a reference entry or an instruction in English does. "A `ferry watch` would help" is none.',
    lead_if=_is_stated_as_a_fact,
)
def is_not_an_instruction(case: Case) -> bool:
    claim, kind = case.claim, _block_of(case).kind
    if kind == "code" or claim.section.endswith("synopsis"):
        return False
    if _may_not_be_english(claim.context) or IMAGINES.search(claim.context):
        return True
    if claim.usage == "list":
        return False
    if kind == "heading":
        return True
    before, _, after = claim.context.partition(claim.name)
    if _FORBIDS.search(before[-120:]):
        return True
    starts_an_entry = kind != "text" and before.count("`") == 1 and before.lstrip().startswith("`")
    starts_the_sentence = not before.partition("`")[0].strip(" *_") or before.lower().startswith("the `")
    return not (starts_an_entry or _INSTRUCTS.search(before) or (starts_the_sentence and _DESCRIBES.match(after)))


def is_defined_by_a_sample(case: Case) -> bool:
    """Whether the page shows code that adds the name, as a plugin's `add_argument("--shout")` does."""
    # The first argument of a call, or a keyword's value: group="shout".
    name = re.escape(case.claim.name)  # it comes first, since a pattern that starts with plain text is far faster
    return bool(re.search(rf"""{name}(?:(?<=\(["']{name})|(?<=[a-z]=["']{name}))["']""", case.doc.text))


def may_be_a_lesson(case: Case) -> bool:
    """Whether the page may mean a name not to exist: it shows how to add it, or shows it as a mistake."""
    line = case.claim.line
    comments = (row.partition("# ")[2] for row in case.doc.rows[max(0, line - 2) : line])
    is_a_mistake = is_in_a_sample(case) and any(map(_SHOWS_A_MISTAKE.search, (case.claim.context, *comments)))
    return is_a_mistake or is_defined_by_a_sample(case)


def is_in_a_sample(case: Case) -> bool:
    return _block_of(case).kind == "code"


def _block_of(case: Case) -> Block:
    return case.doc.page.blocks[block_index_of(case)]


def block_index_of(case: Case) -> int:
    return max(0, bisect_right(case.doc.page.blocks, case.claim.line, key=lambda block: block.line) - 1)
