"""The doc lines that still show what a command or an endpoint no longer gives."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..docs.names import flags_in
from ..model.masking import MASK, masked_part
from ..model.names import is_distinctive
from ..project.project import Project
from ..report.clean import PATH_LIMIT, clean
from .normalise import normalised, outline
from .records import Change, DocLine, Output, Reply
from .shapes import field_of

MAX_LINES = 100
_MAX_SOUGHT = 500
_SHORTEST_LINE = 8  # characters. "Options:" or "}" is in many a doc for other reasons
_BARE_VERSION = re.compile(r"v?\d++\.\d[\w.+-]*+")  # 1.4.0, as many a --version prints it

Sought = dict[str, re.Pattern[str]]  # by the text that went


def in_output(old: Output, new: Output) -> Sought:
    """Each line that went, and each flag that went, since a doc may wrap its copy at another width."""
    before = [" ".join(line.split()) for line in (*old.stdout, *old.stderr)]
    after = " " + " ".join(" ".join((*new.stdout, *new.stderr)).split()) + " "
    kept = {" ".join(line.split()) for line in (*new.stdout, *new.stderr)}
    telling = (line for line in before if len(line) > _SHORTEST_LINE or _BARE_VERSION.fullmatch(line))
    gone = islice((line for line in telling if line not in kept and f" {line} " not in after), _MAX_SOUGHT)
    flags = {name for line in before for name, _ in flags_in(line)} - {name for name, _ in flags_in(after)}
    return {text: _pattern_for(text) for text in (*sorted(flags), *gone)}


def _pattern_for(text: str) -> re.Pattern[str]:
    """A pattern for this text in a doc. A bare version counts only on a line of its own: "new in 1.4.0" stays true."""
    if _BARE_VERSION.fullmatch(text):
        return re.compile(rf"^(?:# )?{re.escape(text)}$")
    return re.compile(rf"(?<![\w-]){re.escape(text)}(?![\w-]|\.\d)")


def in_reply(old: Reply, changes: Sequence[Change]) -> Sought:
    """A field that went, and those below it. A plain word such as `name` counts only in quotes or as code."""
    removed = tuple(change.path for change in changes if change.kind == "field removed")
    below = tuple(path + start for path in removed for start in ".[")
    sought = {}
    for path in old.shape:
        name = field_of(path)
        if name and (path in removed or (path.startswith(below) and is_distinctive(name))):
            word = re.escape(name)
            as_code = rf"""["'`.]{word}["'`]|(?:^|\| ){word}(?::| \|)"""  # "name", `user.name`, name: and | name |
            sought[name] = re.compile(rf"(?<![\w-]){word}(?![\w-])" if is_distinctive(name) else as_code)
    return sought


def _with_stand_ins(line: str) -> list[str]:
    return [masked_part(text, 0, len(text)) for text in {normalised(line), outline(line)}]


def holding(sought: Sought, project: Project) -> Iterator[DocLine]:
    """The doc lines that hold what is sought. Changelogs and other records are left out, as in a scan."""
    patterns = list(sought.items())[:_MAX_SOUGHT]
    if not patterns:
        return
    has_stand_ins = any("<" in text or MASK in text for text in sought)
    for doc in project.files("doc"):
        if project.store.options.ignores(doc.path) or project.left_out_because(doc):
            continue
        for line, row in enumerate(doc.rows, 1):
            plain = " ".join(row.split())
            # A pasted copy has a real time or path where the contract has a stand-in.
            spellings = (plain, *_with_stand_ins(plain[:2000])) if has_stand_ins else (plain,)
            found = (text for text, pattern in patterns for one in spellings if text in one and pattern.search(one))
            if name := next(found, ""):
                yield DocLine(f"{clean(doc.path, PATH_LIMIT)}:{line}", clean(name), clean(row))
