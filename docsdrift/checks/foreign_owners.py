"""Whether a sentence gives a name to somebody else."""

import re

from ..docs.past_tense import sentence
from ..model.budget import in_time
from ..model.names import fold
from ..model.patterns import regex
from ..project.files import File
from ..project.members import members_named
from ..project.memo import remembered
from ..project.programs import programs_of
from ..project.project import Project

_POSSESSIVE = regex(r"(?<![\w-])([\w-]++)`?(?:['’]s|(?<=s)['’]) (?:\w++ )?`?\Z")  # "pandas' `", "git's own `"
_PROPER_NOUN = regex(r"(?<=[a-z,] )[A-Z][a-z]\w++")  # "as in Prometheus"
_MCP_SERVER = regex(r"\bmcp__([\w-]{1,80}?)__\Z")
_REACH = 200  # characters before and after a name


@remembered
def has_a_foreign_owner(project: Project, doc: File, line: int, name: str) -> bool:
    """Whether the words just before a name give it to somebody else: "rsync's `--dry-run`", mcp__other__find."""
    befores = [before for before, _ in _sentences(doc.row(line), name)]
    owners = (pattern.search(before) for before in befores for pattern in (_POSSESSIVE, _MCP_SERVER))
    return any(owner and not _is_ours(owner[1], project, doc) for owner in owners)


@remembered
def has_a_foreign_noun(project: Project, doc: File, line: int, name: str) -> bool:
    """Whether a name's sentence speaks of another product: "as in Prometheus"."""
    sentences = _sentences(doc.row(line), name)
    nouns = {noun for before, after in sentences for noun in _PROPER_NOUN.findall(before + after)}
    return not all(_is_ours(noun, project, doc) for noun in nouns)


def _sentences(row: str, name: str) -> list[tuple[str, str]]:
    """What stands before and after each copy of a name, in its sentence."""
    found = []
    for copy in in_time(re.finditer(re.escape(name), row)):
        start = max(0, copy.start() - _REACH)
        found.append(sentence(row[start : copy.end() + _REACH], copy.start() - start, copy.end() - start))
    return found


def _is_ours(word: str, project: Project, doc: File) -> bool:
    """Whether a word is a name of the project, or of one of its types."""
    own_words = programs_of(project).own_words(doc.path)
    if fold(word) in map(fold, own_words):
        return True
    return any(one.member.role == "type" for one in members_named(project, word, any_spelling=True))
