"""Names that the code had only as text: "--swift", "/v1/tide", "hull.use_paint", or an error code in a message."""

from collections.abc import Iterator
from functools import partial

from ..model.budget import check_time
from ..model.masking import without_secrets
from ..model.names import fold, is_distinctive
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.members import is_product, members_named, respelled_keys
from ..project.occurrences import ALL_BUT_TESTS, as_name, lines_matching, occurrences
from ..project.project import Project
from .clue import FAIR, VERY_STRONG, Clue, Edit, Line, once_for_each_line, removed_lines
from .declared import may_be_ours, only_changed_case
from .edits import edits_of
from .in_docs import lines_with_name

# A string that is one name: "--swift", "/v1/tide", "hull.use_paint" or "stacked".
_WHOLE_STRING = regex(r"""(?<!\w)["']((?:--|/)?[A-Za-z][\w-]*+(?>(?:[./:][A-Za-z][\w-]*+)*))["']""")
_TOKEN = regex(r"[A-Za-z]\w*+(?>(?:-[A-Za-z0-9]\w*+)*)")  # maxRows, MAX_ROWS, max-rows
_NO_TEXT = regex(r"://[^\s\"'`]*+|\$?\{[^{}]*+\}")  # in a string: an address, or code as in `${cost.toFixed()}`
_KEY = regex(r"^\s*+([A-Za-z]\w*+)\??: |\w\.([A-Za-z]\w*+) = ")  # maxRows: 5, or record.maxRows = 5
_IMPORTS = regex(r"\b(?:import|require|include|from)\b")  # such a line names other people's modules
_CONSTANT = regex(r"\b[A-Z]\w*+")
_CI_FILE = regex(r"\.[^/]++/.*\.ya?ml")  # .github/workflows/ci.yml
_SHORTEST_WORD = 4
_MAX_COMPARED = 50  # added lines, in the search for a new name


def clues(diff: Diff) -> Iterator[Clue]:
    """One for each name that stood in a string, or in a data file, on a line that the change took out."""
    edits = edits_of(diff)
    if not any(_whole_strings(line) or _names_in_text(line) for line, _ in removed_lines(edits)):
        return
    added = [line for edit in edits for line in edit.added]
    seen = {name for line in added for name in (*_whole_strings(line), *_names_in_text(line))}
    for line, edit in removed_lines(edits):
        check_time()
        whole = _whole_strings(line)
        for name in (*whole, *_names_in_text(line)):
            if name not in seen and may_be_ours(name) and not _became_a_constant(name, line, edit):
                seen.add(name)
                if not only_changed_case(name, line.file.path, diff):
                    yield _clue(name, line, edit, is_whole=name in whole)


@once_for_each_line
def _whole_strings(line: Line) -> list[str]:
    """The strings of a line of source that are one name. A password is no name."""
    if not line.file.language or not _WHOLE_STRING.search(line.code):  # asked first: to mask a line costs more
        return []
    if _IMPORTS.search(line.file.shape_rows[line.number - 1]):
        return []
    return [name for name in _WHOLE_STRING.findall(without_secrets(line.code)) if len(name) >= _SHORTEST_WORD]


@once_for_each_line
def _names_in_text(line: Line) -> list[str]:
    """The names of several words in a line's strings, and the keys that it writes. A data file is all strings."""
    code = _NO_TEXT.sub(lambda match: " " * len(match[0]), without_secrets(line.code))
    shape = line.file.shape_rows[line.number - 1] if line.file.language else " " * len(code)
    in_strings = (match[0] for match in _TOKEN.finditer(code) if shape[match.start() : match.end()].isspace())
    keys = (first or attribute for first, attribute in _KEY.findall(shape))
    if _CI_FILE.fullmatch(line.file.path):  # workflow_dispatch is the service's word. Only variables are the project's
        in_strings = (name for name in in_strings if name.isupper())
    return list(filter(is_distinctive, (*in_strings, *keys)))


def _became_a_constant(name: str, line: Line, edit: Edit) -> bool:
    """Whether a constant that spells the string took its place: Charsets.UTF_8 for "utf-8"."""
    had = set(_whole_strings(line))
    without_a_successor = (added for added in edit.added[:_MAX_COMPARED] if had.issuperset(_whole_strings(added)))
    constants = {one for added in without_a_successor for one in _constants_on(added)}
    return any(fold(one).endswith(fold(name)) for one in constants.difference(_constants_on(line)))


@once_for_each_line
def _constants_on(line: Line) -> list[str]:
    return _CONSTANT.findall(line.file.shape_rows[line.number - 1]) if line.file.language else []


def _clue(name: str, line: Line, edit: Edit, is_whole: bool) -> Clue:
    is_unique = is_distinctive(name) or name.startswith("--")
    return Clue(
        name=name,
        code=edit.place,
        why=f"{name} left the code in this change{_successor(name, line, edit)}",
        weight=VERY_STRONG if is_unique else FAIR,
        needles=(name,),
        lines_in=partial(lines_with_name, name, "value"),
        is_confirmed=partial(_is_gone, name, line.file.path, is_whole),
        is_unique=is_unique,
    )


def _is_gone(name: str, path: str, is_whole: bool, project: Project) -> bool:
    """Whether the product has lost the name. A helper script that still has it was perhaps just forgotten.

    One plain word has to go only as a string: the type `stacked` does not keep the value "stacked" alive.
    """
    return _is_out_of_the_text(name, path, is_whole, project) and not any(respelled_keys(project, name))


def _is_out_of_the_text(name: str, path: str, is_whole: bool, project: Project) -> bool:
    """Whether the product no longer spells the name. A search of the text settles most, with no file parsed."""
    was_the_products = is_product(path, project) and bool(project.file(path).language or is_whole)
    if is_whole and name.isalpha():
        files = (file for role in ALL_BUT_TESTS for file in project.files_containing(role, name))
        is_a_string = any(lines_matching(file, rf"""["'`:]{name}\b(?![ (])""") for file in files)
        if is_a_string or not was_the_products:
            return False
        return all(member.role == "type" for _, member in members_named(project, name))
    sought = name.removeprefix("--") if is_distinctive(name) else name  # the word swift is no --swift
    uses = occurrences(project, sought, as_name, ALL_BUT_TESTS)
    return not any(is_product(use.path, project) or not was_the_products for use in uses)


def _successor(name: str, line: Line, edit: Edit) -> str:
    """Words such as " (now --rapid)" for what took a name's place on an otherwise equal line, or ""."""
    before, _, after = line.code.strip().partition(name)
    for added in edit.added[:_MAX_COMPARED]:
        new = added.code.strip()
        between = new.removeprefix(before).removesuffix(after)
        is_in_its_place = len(before) + len(between) + len(after) == len(new) and bool(before or after)
        if is_in_its_place and _WHOLE_STRING.fullmatch(f'"{between}"') and between in without_secrets(new):
            return f" (now {between})"
    return ""
