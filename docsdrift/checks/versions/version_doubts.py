"""Why a version, a package name or a dependency that looks stale may be right."""

import re
from bisect import bisect_right

from ...code.versions import lists_packages
from ...docs.versions.sentences import RUNTIMES
from ...model.names import fold
from ...model.patterns import regex
from ...model.verdicts import Differs
from ...model.versions import is_pre_release, number_in
from ...project.files import File
from ...project.memo import remembered
from ...project.programs import programs_of
from ...project.versions import Stated, nearest_to, own_packages, short_name, stated, version_of
from ..base import Case
from ..doubts import CHANGE, TREE, doubt

RUNTIME_NAMES = {name: name.title() for name in RUNTIMES.values()} | {"node": "Node.js", "php": "PHP", "cmake": "CMake"}

# The words that a sentence says it of: "The `--watch` flag" in "The `--watch` flag requires Node 20".
_SUBJECT = regex(
    r"(?i)(?:^|[,:(] ?)(?P<subject>[^,:(]{1,150}?) (?:(?:also|now|only|currently|officially|internally|still) )?"
    r"(?:requires?|needs?|supports|uses|works|runs|depends|relies|(?:is|are) (?:supported|available|compatible|built"
    r"|based|powered))\b"
)
_THE_WHOLE = regex(
    r"(?i)\b(?:you|we|it|project|library|package|crate|module|tool|sdk|cli|client|server|app|application|framework"
    r"|plugin|code|codebase|repository|install\w*+|build\w*+|source|development)\b"
    r"(?:'ll| will| may| must| would)?\W*+\Z"
)
_ONE_RELEASE = regex(
    r"(?i)\b(?:specific|particular|certain|exact|older|old|previous|earlier|legacy|last)\b"
    r"(?: \w++)? (?:version|release|tag)"
    r"|\b(?:stay|remain|stick)(?:ing)? (?:on|at|with)\b|\blegacy\b"
    r"|(?:not|n['’]t|unable to) (?:yet )?(?:upgrade|migrate)\b"
    r"|\b(?:downgrad|roll ?back)|\be\.g\.|\bif you (?:still|need|are stuck)\b"
    rf"|\b(?:for|on) (?:{'|'.join(RUNTIMES)}) v?\d[\d.]*+(?!\+| (?:or|and) )"  # "For Python 3.9, use"
)
# A series of releases, and the word before it: "on 1.x", "ferry 1.4.x", "the v1 API".
_SERIES = regex(r"(?i)(?:(?P<word>[\w.-]++)`? )?(?<![\w.@/=^~-])(?P<series>v?\d++(?:\.\d++)?\.x|v\d++)(?![\w-]|\.\d)")
_LONGEST_LINE = 1000  # characters that are searched for a series
# import ferry, from ferry import, require("ferry"), use ferry::, extern crate ferry
_IMPORTS = regex(r"\b(?:import|from|require|use|crate|import_module)\b|^\s*+(?:\w++ )?\"|::")


@doubt(
    "said of a part, or of something else",
    'The sentence is not about the project as a whole: "The `--watch` flag requires Node 20".',
    TREE | CHANGE,
    clears=True,
)
def is_said_of_something_else(case: Case) -> bool:
    if case.claim.usage not in ("minimum", "needed"):
        return False
    subjects = [match["subject"] for match in _SUBJECT.finditer(case.claim.context)]
    if not subjects or _THE_WHOLE.search(subjects[-1]):
        return False
    project = case.project
    names = [short_name(one.fact.name) for one in stated(project, "package")]
    names += programs_of(project).own_words(case.doc.path)
    subject = fold(re.sub(r"[\s`]", "", subjects[-1]))
    return not any(subject.endswith(fold(name)) for name in names)


@doubt(
    "minimum may be that of something else",
    "The number was not the manifest's minimum. It may be a feature's, or \"Redis 6+\" the server and not its client.",
    TREE | CHANGE,
)
def was_not_the_manifests_minimum(case: Case) -> bool:
    claim = case.claim
    if claim.usage != "minimum":
        return False
    is_a_runtime, is_a_badge = claim.name in RUNTIME_NAMES, not claim.context
    if not case.change:
        return not is_a_runtime
    if not case.was.value:  # the manifest had no minimum, and now has its first
        return not (case.was.code and case.verdict.code and case.was.code.path == case.verdict.code.path)
    written = number_in(claim.value)
    return number_in(case.was.value)[: len(written)] != written and not (is_a_runtime and is_a_badge)


@doubt(
    "release is named on purpose",
    'The text shows how to get one release, which need not be the latest: "To install a specific version".',
    TREE | CHANGE,
    clears=True,
)
def release_is_named_on_purpose(case: Case) -> bool:
    claim = case.claim
    if not claim.value or claim.usage in ("minimum", "refused"):
        return False
    is_a_ceiling = claim.value.startswith("<")  # `ferry<2` is there to keep later releases out
    comment = case.doc.row(claim.line)[:_LONGEST_LINE].partition(" # ")[2]  # ferry==1.4  # the last release with it
    return is_a_ceiling or bool(_ONE_RELEASE.search(f"{claim.section} {claim.context} {comment}"))


@doubt(
    "release is named on purpose",
    'The sentence, or a heading above it, is about an earlier series of releases: "For ferry 1.x".',
    TREE | CHANGE,
    clears=True,
)
def is_about_an_earlier_series(case: Case) -> bool:
    claim, project = case.claim, case.project
    if not claim.value or claim.usage in ("current", "refused"):
        return False
    packages = nearest_to(case.doc, stated(project, "package"), project)
    today = [number_in(release.fact.version) for one in packages if (release := version_of(project, one))]
    own_names = {fold(short_name(one.fact.name)) for one in packages}
    for match in _SERIES.finditer(_text_around(case)):
        series = number_in(match["series"])
        if claim.usage == "minimum":  # "Node 18.x" is no series of ours
            is_ours = not match["word"] or fold(match["word"]) in own_names
            is_ours = is_ours and series != number_in(claim.value)[: len(series)]
        else:
            is_ours = series == number_in(claim.value)[: len(series)]
        if is_ours and any(series < version[: len(series)] for version in today):
            return True
    return False


def _text_around(case: Case) -> str:
    """The headings above a claim, what leads into it, and its own line unless that is code."""
    line = case.claim.line
    block = case.doc.page.block_at(line)
    own_line = case.doc.row(line)[:_LONGEST_LINE] if block and block.kind != "code" else ""
    sections = _sections(case.doc)
    _, headings = sections[bisect_right(sections, line, key=lambda section: section[0]) - 1]
    return "\n".join((*headings, case.claim.context, own_line))


@remembered
def _sections(doc: File) -> list[tuple[int, list[str]]]:
    """The line at which each section starts, with its heading and those above it."""
    sections: list[tuple[int, list[str]]] = [(0, [])]
    by_level: dict[int, str] = {}
    for block in doc.page.blocks:
        if block.kind == "heading":
            by_level = {level: text for level, text in by_level.items() if level < block.level}
            by_level[block.level] = block.text[:_LONGEST_LINE]
            sections.append((block.line, list(by_level.values())))
    return sections


@doubt(
    "new release may not be published yet",
    "The line links to the release that was the latest until this change. A version is raised before it is published.",
    CHANGE,
)
def links_to_the_last_release(case: Case) -> bool:
    version = re.escape(case.claim.value.removeprefix("v"))
    address = rf"/releases/(?:download|tag)/v?{version}"
    return bool(version and case.claim.usage != "minimum" and re.search(address, case.doc.row(case.claim.line)))


@doubt(
    "package may be published from elsewhere",
    "The package left the project and got no new name, as when it moves to a repository of its own.",
    CHANGE,
)
def package_was_not_renamed(case: Case) -> bool:
    return not case.claim.value and case.claim.usage != "needed" and not new_name(case)


def new_name(case: Case) -> Stated | None:
    """The package that is now in the manifest, moved or not, which had the claim's package."""
    assert case.was.code
    path = case.diff.moved.get(case.was.code.path, case.was.code.path)
    successors = (one for one in own_packages(case.project) if one.file.path == path)
    return next((one for one in successors if one.fact.name != case.was.name), None)


@doubt(
    "dependency is still used",
    "Code still imports it, the repository holds a copy, or a script, an image or a workflow installs it.",
    CHANGE,
)
def dependency_is_still_used(case: Case) -> bool:
    if case.claim.usage != "needed":
        return False
    project, name = case.project, case.claim.name
    # A distribution is often imported without its prefix: PyYAML as yaml, python-dotenv as dotenv.
    module = re.sub(r"(?i)^py(?:thon-)?(?=\w{3})", "", name)
    if any(project.paths_named(copy) for copy in (name, name.replace("-", "_"))):
        return True
    files = (file for role in ("code", "config") for file in project.files_containing(role, module, any_spelling=True))
    return any(_uses(file, name, module) for file in files if not lists_packages(file.path))


def _uses(file: File, name: str, module: str) -> bool:
    """Whether a file uses a dependency.

    Source has to import it. In a script or a configuration, any mention outside a comment counts.
    """
    spellings = "|".join("[-_.]".join(map(re.escape, re.split("[-_.]", one))) for one in (name, module))
    mention = re.compile(rf"(?i)(?<![\w@./-])(?:{spellings})(?![\w-])")
    is_source = file.language not in ("", "shell")
    rows = file.shape_rows if file.language in ("python", "rust") else file.code_rows
    return any(mention.search(row) and (not is_source or _IMPORTS.search(row)) for row in rows)


@doubt(
    "version may be an example",
    "It is a pre-release or was never reached, or its page tells how to make a release: `git tag v1.2.3`.",
)
def release_is_an_example(case: Case) -> bool:
    claim, verdict = case.claim, case.verdict
    if not isinstance(verdict, Differs) or claim.usage in ("minimum", "refused"):
        return False
    is_ahead = number_in(claim.value) > number_in(verdict.value)
    return is_ahead or is_pre_release(claim.value.lstrip("=~^v")) or case.doc.contains("git tag ")


@doubt("manifest need not rule it out", "Few manifests set an upper limit. Only one that was lifted shows support.")
def was_never_ruled_out(case: Case) -> bool:
    return case.claim.usage == "refused"


DOUBTS = (
    is_said_of_something_else,
    was_not_the_manifests_minimum,
    release_is_named_on_purpose,
    is_about_an_earlier_series,
    release_is_an_example,
    was_never_ruled_out,
    links_to_the_last_release,
    package_was_not_renamed,
    dependency_is_still_used,
)
