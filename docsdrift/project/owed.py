"""Which flags, variables and tasks users are meant to know of, so that a complete list has them."""

import re
from collections.abc import Collection

from ..model.facts import Flag, Task
from ..model.names import is_short
from ..model.patterns import regex
from .foreign import is_system_variable

_INTERNAL_FLAG = regex(r"^--debug-|\b(?:deprecated|for internal use)\b", re.IGNORECASE)
_EXPECTED = frozenset({"--help", "--version", "-help", "-version"})
# __APP_STATE, APP_TEST_URL
_INTERNAL_VARIABLE = regex(r"^_|(?:^|_)(?:TEST|TESTS|TESTING|INTERNAL|DEV|DEBUG|PRIVATE|E2E)(?:_|$)")
# The scripts that npm and Composer run by themselves: postinstall, prepare, pre-update-cmd.
_LIFECYCLE_SCRIPT = regex(
    r"(?:pre|post)?(?:install|uninstall|prepare|version)|(?:pre|post)(?:pack|publish)|prepublishOnly|dependencies"
    r"|(?:pre|post)-[a-z-]*(?:-cmd|-dump|-package-install)"
)


def is_owed_flag(flag: Flag, names_beside_it: Collection[str]) -> bool:
    """Whether a list should have this flag. Not a hidden or deprecated one, --help, or --no-color beside --color."""
    name = flag.names[0]
    positive = name.replace("--no-", "--", 1)
    if positive not in flag.names and positive in names_beside_it:
        return False
    is_internal = flag.hidden or _INTERNAL_FLAG.search(f"{name} {flag.help}")
    return not is_internal and not is_short(name) and _EXPECTED.isdisjoint(flag.names)


def is_owed_variable(name: str) -> bool:
    """Whether a list should have this variable. Not one for tests or debugging, or the system's, such as HOME."""
    return name.isupper() and not _INTERNAL_VARIABLE.search(name) and not is_system_variable(name, frozenset())


def is_owed_task(task: Task, names_beside_it: Collection[str]) -> bool:
    """Whether a list should have this task.

    Not a private task, a pattern, or a script that nobody types: postinstall, or prebuild beside build.
    """
    if task.kind == "script":
        wrapped = re.sub(r"^(?:pre|post)", "", task.name)
        if _LIFECYCLE_SCRIPT.fullmatch(task.name) or (wrapped != task.name and wrapped in names_beside_it):
            return False
    return task.name[:1].isalnum() and "%" not in task.name
