"""Why a line that a change wrote may not be about today's code, whatever its check: a plan, a tutorial, an error."""

import re

from ..model.patterns import regex
from ..project.files import File
from ..project.memo import remembered
from .base import Case
from .doubts import always, doubt
from .told_to_use import IMAGINES, block_index_of

_LONG_LINE = 500  # characters that are read of a line, or of the end of a paragraph
_BLOCKS_ABOVE = 3
_FUTURE = regex(r"(?i)\b(?:(?:future|upcoming) (?:release|version|work)|will be able|coming soon)\b|^ideas$")
_OPEN_TASK = regex(r"\s*+[-*+] \[ \]")  # - [ ] `ferry watch`
_COMPLAINT = regex(r"(?i)\b(?:invalid|unknown|unrecogni[sz]ed|no such|not found|no attribute)\b|error\b")
_TELLS_TO_MAKE = regex(r"(?i)(?:^|[.:,] |\b(?:then|you|we|to|can) )(?:add|create|define|implement|write)\b")
_PLAIN_TEXT = ("text", "txt", "log", "console")
_SENTENCE = regex(r"\w.*\w\.")  # with no prompt, and unlike `ferry load .`
_STANDS_FOR_ANY = regex(r"(?i)(?:my|sub)?(?:command|cmd)|method|function|value")


def _own_name(case: Case) -> str:
    """The part of a claim that the code lacks: `warp` of Boat.warp, `neon` of --shade=neon."""
    return re.split(r"[.=/#]", case.name)[-1]


def _holds(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))


@remembered
def _headings_by_block(doc: File) -> dict[int, str]:
    """For the index of each block, the last heading up to it."""
    found, heading = {}, ""
    for index, block in enumerate(doc.page.blocks):
        if block.kind == "heading":
            heading = block.text[:_LONG_LINE]
        found[index] = heading
    return found


def _paragraphs_above(case: Case) -> list[str]:
    """For a claim in a sample, the prose just above it in its section, nearest first."""
    blocks, index = case.doc.page.blocks, block_index_of(case)
    found = []
    if blocks and blocks[index].kind == "code":
        for block in reversed(blocks[max(0, index - _BLOCKS_ABOVE) : index]):
            if block.kind == "heading":
                break
            if block.kind != "code":
                found.append(block.text[-_LONG_LINE:])
    return found


@doubt("placeholder", "The word names its own kind, and stands for any: `ferry command --help`.")
def word_stands_for_any(case: Case) -> bool:
    return bool(_STANDS_FOR_ANY.fullmatch(_own_name(case)))


@doubt("line may be a plan", 'It is an open task, or a sample below "Ideas" or "In a future release".')
def is_a_plan(case: Case) -> bool:
    if case.check.id in ("path-missing", "anchor-missing"):  # a link has to work in a plan too
        return False
    heading = _headings_by_block(case.doc).get(block_index_of(case), "")
    texts = (heading, *_paragraphs_above(case)[:1])
    is_announced = any(_FUTURE.search(text) for text in texts) or IMAGINES.search(heading)
    return bool(is_announced or _OPEN_TASK.match(case.doc.row(case.claim.line)))


@doubt("sample shows a failure", "The next line of the sample complains of this very name: `invalid choice: 'warp'`.")
def is_shown_to_fail(case: Case) -> bool:
    block = case.doc.page.block_at(case.claim.line)
    if not block or block.kind != "code":
        return False
    below = block.text.split("\n")[case.claim.line - block.line + 1 :][:_BLOCKS_ABOVE]
    return any(_COMPLAINT.search(row[:_LONG_LINE]) and _holds(row, _own_name(case)) for row in below)


@doubt("the reader may make it", 'The sample assigns it, or the text above says so: "Create `ferry/pond.py`, then".')
def is_made_by_the_reader(case: Case) -> bool:
    name = _own_name(case)
    block = case.doc.page.block_at(case.claim.line)
    if block and block.kind == "code" and re.search(rf"\.{re.escape(name)} = ", block.text):
        return True
    if name.startswith("-") or name.isupper():  # "Add `--fast`" tells the reader to type it
        return False
    parts = [name, *case.name.split(".")[1:-1]]  # ferry.pond.Pond comes with the module pond
    telling = (text for text in _paragraphs_above(case) if _TELLS_TO_MAKE.search(text))
    # "To add a boat, run `ferry enrol`" shows no code, and so makes nothing.
    return any(_holds(text, part) and _shows_code(text) for text in telling for part in parts)


def _shows_code(text: str) -> bool:
    """Whether a paragraph has a call or a source file as inline code: `add_parser("hello")`, `ferry/pond.py`."""
    return any("(" in span or re.fullmatch(r"[\w/-]++\.[a-z]{1,4}", span) for span in text.split("`")[1::2])


@doubt(
    "line may be output",
    "A sample of plain text with no prompt may show what is printed: `ferry started`.",
    lead_if=always,
)
def may_be_output(case: Case) -> bool:
    block = case.doc.page.block_at(case.claim.line)
    if case.check.id != "cli-command-undefined" or not block or block.language not in _PLAIN_TEXT:
        return False
    has_prompts = any(row.lstrip().startswith("$") for row in block.text.split("\n"))
    is_typed = case.doc.row(case.claim.line).lstrip().startswith(("$", ">", "%"))
    return not is_typed and (has_prompts or block.language != "console")


@doubt("line may be output", "A line of plain text that ends like a sentence is printed: `ferry has no --fast.`")
def is_a_printed_sentence(case: Case) -> bool:
    block = case.doc.page.block_at(case.claim.line)
    is_plain_text = bool(block and block.kind == "code" and block.language in _PLAIN_TEXT)
    return is_plain_text and bool(case.claim.command and _SENTENCE.fullmatch(case.doc.row(case.claim.line).strip()))


WRITTEN_DOUBTS = (
    word_stands_for_any,
    is_a_plan,
    is_shown_to_fail,
    is_made_by_the_reader,
    is_a_printed_sentence,
    may_be_output,
)
