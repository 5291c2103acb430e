"""The tasks that a Gradle build script adds."""

import re

from ...model.facts import Facts, Task
from ...model.patterns import regex
from ...text.source import Source

_TASK = regex(
    r"""\btask(?:s\.(?:register|create))?(?:<[\w.]++>)?[( ] *+["']([\w-]++)["']"""  # tasks.register<Zip>("bundle")
    r"|^[ \t]*+task (\w++)"  # task bundle(type: Zip)
    r"|\bval (\w++)(?:: \S++)? by (?:tasks\.)?(?:registering|creating)",  # also inside `tasks { }`
    re.MULTILINE,
)


def read(path: str, text: str) -> Facts:
    source = Source(text, "js")  # its comments and strings are near enough to Groovy's and Kotlin's
    found = _TASK.finditer(source.text)
    return Facts(tasks=tuple(Task("gradle", one[1] or one[2] or one[3], source.line(one.start())) for one in found))
