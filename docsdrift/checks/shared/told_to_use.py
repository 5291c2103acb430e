"""With no change and no history to go by, a name is reported only where the line tells its reader to use it."""

import re
from bisect import bisect_right

from ...model.pages import Block
from ..case import Case
from ..doubts import doubt

# Before the name: "Run `ferry sync`", "by setting `FERRY_HOME`", "do this: `ferry --fast`".
_INSTRUCTS = re.compile(
    r"(?i)\b(?:run|us(?:e|ing)|pass|try|type|call|execut|set|export|add|start|launch|invok|specify|enabl|see|via)"
    r"|\benv(?:ironment)?\b|\bvariables?\b"
    r"|(?:\bwith|\bthen|:) `[^`]*+\Z"
)
# After it: "`FERRY_HOME` environment variable", "`FERRY_HOME` sets the folder".
_DESCRIBES = re.compile(r"(?i)[^`]{0,80}+`? (?:(?:environment |env )?var|(?:to|[a-z]{2,20}s) )")
# Before the name: "Do not add a `--fast`". Anywhere: "A `ferry watch` would help".
_FORBIDS = re.compile(r"(?i)\b(?:not|never|no|without|instead of|avoid)\b[^,;:]*+\Z|n['’]t\b[^,;:]*+\Z")
_IMAGINES = re.compile(r"(?i)\b(?:would|might|hypothetical\w*+|propos\w++|planned|not yet|someday|todo)\b")


@doubt(
    "line may not tell the reader to use it",
    'Only a sample, a reference entry or an instruction in English does. "A `ferry watch` would help" is none.',
)
def is_not_an_instruction(case: Case) -> bool:
    claim, kind = case.claim, _block_of(case).kind
    if kind == "code" or claim.section.endswith("synopsis"):
        return False
    # Words such as "is not offered" are known in English only.
    if any(letter.isalpha() and not letter.isascii() for letter in claim.context) or _IMAGINES.search(claim.context):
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


def is_in_a_sample(case: Case) -> bool:
    return _block_of(case).kind == "code"


def _block_of(case: Case) -> Block:
    blocks = case.doc.page.blocks
    return blocks[max(0, bisect_right(blocks, case.claim.line, key=lambda block: block.line) - 1)]
