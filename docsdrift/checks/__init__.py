"""The checks. Each is one module in its subject's folder, with one entry here. A module is imported when it is run."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..model.errors import DriftError

if TYPE_CHECKING:
    from .base import Check


class CheckInfo(NamedTuple):
    id: str
    subject: str  # the folder that holds its module
    default: Literal["on", "edit", "opt-in"]  # edit: on when the change under review proves it, else opt-in
    summary: str
    why: str
    covers: str  # what an all-clear from this check is about

    @property
    def check(self) -> "Check":
        return self.load()

    def load(self) -> "Check":
        return _load(self.subject, self.id)


@cache
def _load(subject: str, check_id: str) -> "Check":
    check: Check = import_module(f".{subject}.{check_id.replace('-', '_')}", __name__).CHECK
    return check


_FAILS = "A reader who types it gets an error."
_ALL = (
    CheckInfo(
        "path-missing",
        "links",
        "on",
        "A link or image leads to no file of the repository.",
        "A reader who follows it finds nothing.",
        "links",
    ),
    CheckInfo(
        "cli-flag-undefined",
        "flags",
        "on",
        "Docs use a flag that the program or subcommand does not accept.",
        _FAILS,
        "flags",
    ),
    CheckInfo(
        "env-undefined",
        "variables",
        "on",
        "Docs name an environment variable that nothing reads.",
        "Setting it silently does nothing.",
        "variables",
    ),
    CheckInfo(
        "default-mismatch",
        "defaults",
        "on",
        "A stated default differs from the code's.",
        "A reader relies on a value that is not used.",
        "defaults",
    ),
    CheckInfo(
        "npm-script-missing",
        "tasks",
        "on",
        "Docs run a script that the package.json which the command would use lacks.",
        _FAILS,
        "scripts",
    ),
    CheckInfo(
        "make-target-missing",
        "tasks",
        "on",
        "Docs run a target that the makefile which the command would use lacks.",
        _FAILS,
        "make targets",
    ),
    CheckInfo(
        "path-ref-missing",
        "links",
        "edit",
        "A path in inline code does not exist.",
        "A reader looks for it in vain.",
        "paths",
    ),
    CheckInfo(
        "cli-flag-undocumented",
        "flags",
        "opt-in",
        "A flag is absent from the place that lists its siblings.",
        "Readers take the list to be complete.",
        "flags",
    ),
    CheckInfo(
        "env-undocumented",
        "variables",
        "opt-in",
        "A variable is absent from the place that lists its siblings.",
        "Readers take the list to be complete.",
        "variables",
    ),
    CheckInfo(
        "config-key-undocumented",
        "names",
        "opt-in",
        "A config key is absent from the place that lists its siblings.",
        "Readers take the list to be complete.",
        "config keys",
    ),
    CheckInfo(
        "tool-undocumented",
        "names",
        "opt-in",
        "An MCP tool is absent from the place that lists its siblings.",
        "Readers take the list to be complete.",
        "MCP tools",
    ),
    CheckInfo(
        "member-undocumented",
        "names",
        "opt-in",
        "A subcommand, value, method, file or the like is absent from the place that lists its siblings.",
        "Readers take the list to be complete.",
        "lists",
    ),
    CheckInfo(
        "cli-command-undefined",
        "commands",
        "edit",
        "Docs run a subcommand that is gone, or the program by its former name.",
        _FAILS,
        "subcommands",
    ),
    CheckInfo(
        "anchor-missing",
        "links",
        "edit",
        "A link points at a heading or id that its file lacks.",
        "The reader lands at the top of the page.",
        "links",
    ),
    CheckInfo(
        "route-undefined",
        "routes",
        "edit",
        "Docs call an HTTP method and path that no route serves.",
        "The request fails.",
        "routes",
    ),
    CheckInfo(
        "symbol-missing",
        "names",
        "edit",
        "Docs use a function, class, method, attribute, keyword or option that the library no longer has.",
        "A reader who uses it gets an error, or no effect.",
        "library names",
    ),
    CheckInfo(
        "config-key-undefined",
        "names",
        "edit",
        "Docs name a key of a config file that nothing reads.",
        "Setting it does nothing, or stops the program.",
        "config keys",
    ),
    CheckInfo(
        "value-undefined", "names", "edit", "Docs give a value that is not among the allowed ones.", _FAILS, "values"
    ),
    CheckInfo(
        "tool-undefined",
        "names",
        "edit",
        "Docs name an MCP tool, or an argument of one, that is gone.",
        "An agent that follows the page makes a call that fails.",
        "MCP tools",
    ),
    CheckInfo(
        "task-missing",
        "tasks",
        "edit",
        "Docs name a just recipe, task, tox or nox environment, or Python extra that is gone.",
        _FAILS,
        "tasks",
    ),
    CheckInfo(
        "version-mismatch",
        "versions",
        "edit",
        "Docs state a minimum version, a release, a package name or a dependency that the manifest no longer has.",
        "A reader installs the wrong thing, or cannot install at all.",
        "versions",
    ),
)
CHECKS = {check.id: check for check in _ALL}
# This one judges the names of new files, and no line of a doc. So it is no `Check`: changes/stray_files.py runs it.
STRAY_FILE = CheckInfo(
    "stray-file",
    "",
    "opt-in",
    "A change adds a secret, system clutter, build output or a one-off report.",
    "Once it is pushed, it stays in the history.",
    "the names of new files",
)
LISTED = CHECKS | {STRAY_FILE.id: STRAY_FILE}  # all that a user can name


class Selection(NamedTuple):
    full: frozenset[str]  # run with every kind of evidence
    on_edit: frozenset[str]  # run only for what a change proves
    switched_off: frozenset[str]  # ruled out by the user, and not merely left at opt-in
    stray_files: bool  # whether `stray-file` is on. The sets above hold only ids of CHECKS

    def checks(self, of_a_change: bool) -> list[CheckInfo]:
        chosen = self.full | self.on_edit if of_a_change else self.full
        return [check for check in _ALL if check.id in chosen]


def select(words: Iterable[str]) -> Selection:
    """The checks that these words choose: ids, "all", or "+id" and "-id" against the defaults.

    No words give the defaults.
    """
    parts = [part.strip() for word in words for part in word.split(",") if part.strip()]
    if unknown := [part for part in parts if part.lstrip("+-") not in LISTED and part != "all"]:
        near = get_close_matches(unknown[0].lstrip("+-"), LISTED, 1)
        hint = f"did you mean {near[0]}?" if near else f"the checks are {', '.join(LISTED)}, or all"
        raise DriftError(f"unknown check {', '.join(map(repr, unknown))}; {hint}")
    named = {part for part in parts if part[0] not in "+-"}
    full = set(LISTED) if "all" in named else named or {check.id for check in _ALL if check.default == "on"}
    on_edit = set() if named else {check.id for check in _ALL if check.default == "edit"}
    full |= {part[1:] for part in parts if part[0] == "+"}
    dropped = {part[1:] for part in parts if part[0] == "-"}
    switched_off = dropped | (CHECKS.keys() - full if named else set())
    return Selection(
        full=frozenset(CHECKS.keys() & (full - dropped)),
        on_edit=frozenset(on_edit - dropped - full),
        switched_off=frozenset(CHECKS.keys() & switched_off),
        stray_files=STRAY_FILE.id in full - dropped,
    )
