"""The variables that a script or a build file takes from its environment."""

import re
from collections.abc import Iterator

from ...model.facts import DYNAMIC, UNSET, Value, Variable
from ...model.patterns import regex
from .script import Script

_NAME = r"_*+[A-Z][A-Z\d_]*+(?!\w)"
_READ = regex(rf"\$({_NAME})|\$\{{#?({_NAME})(?:(:?[-=])([^{{}}\n]{{0,300}}+\}}?))?|\[ (?:! )?-v \"?({_NAME})")
_SETS = regex(
    rf"(?:(?:export|readonly|declare|typeset)(?>(?: -\w++)?) )?"
    rf"({_NAME})=(?![^\s\"'(`]*+ ++[\w./\"$])"  # not `X=1 command`
    rf"|for ({_NAME}) in |(?:local|(?:while )?(?:IFS=\S*+ )?read) ([^;<=]*+)"
)
_MAKE_READ = regex(rf"\$\(({_NAME})[):]")
_MAKE_SETS = regex(rf"^(?:export |override )? *+({_NAME})[ \t]*+(\?|:{{0,2}})=([^\n]*+)", re.MULTILINE)
_SET_BY_THE_TOOL = regex(
    r"BASH(?:_\w+|PID)?|COMP_\w+|COMPREPLY|E?UID|FUNCNAME|IFS|LINENO|OPT(?:ARG|IND)|OSTYPE|PIPESTATUS|PPID|PWD|RANDOM"
    r"|REPLY|SECONDS|CURDIR|MAKE(?:CMDGOALS|FILE_LIST|FLAGS)?"
)


def read(script: Script) -> tuple[Variable, ...]:
    """The variables that a script reads.

    An assignment hides the environment's value until its block ends, which indentation shows.
    """
    found: list[Variable] = []
    own: set[str] = set()
    blocks: list[tuple[int, str]] = []
    offset = 0
    for number, line in enumerate(script.live.split("\n"), 1):
        is_code = script.shape[offset : offset + len(line)].strip("_ \t")
        indent = len(line) - len(line.lstrip())
        while is_code and blocks and blocks[-1][0] > indent:
            own.discard(blocks.pop()[1])
        written = script.text[offset : offset + len(line)]
        assigned = []
        for variable, assigns in _reads(line, written, number):
            found += [variable] if variable.name not in own else []
            assigned += [variable.name] if assigns else []
        if is_code and (match := _SETS.match(written, indent)):
            assigned += re.findall(rf"(?<![\w$]){_NAME}", match[1] or match[2] or match[3])
        blocks += [(indent, name) for name in assigned if name not in own]
        own.update(assigned)
        offset += len(line) + 1
    return _listed(found)


def expansions(text: str) -> tuple[Variable, ...]:
    """The reads of a compose file, Dockerfile, Makefile or package.json. Quotes hide nothing there."""
    found: list[Variable] = []
    text = re.sub(r"(?<!\S)#[^\n]*+", "", text)
    own = {match[1] for match in _MAKE_SETS.finditer(text) if match[2] != "?" and match[1] not in match[3]}
    for number, line in enumerate(text.split("\n"), 1):
        if (match := _MAKE_SETS.match(line)) and match[2] == "?":
            found.append(Variable(match[1], number, _default(match[3].strip(), number)))
        found += [variable for variable, _ in _reads(line, line, number) if variable.name not in own]
        found += [Variable(name, number) for name in _MAKE_READ.findall(line) if name not in own]
    return _listed(found)


def _reads(live: str, written: str, number: int) -> Iterator[tuple[Variable, bool]]:
    """Each read on a line, and whether it also assigns, as `${X:=1}` does."""
    position = 0
    while match := _READ.search(live, position):
        name, default = match[1] or match[2] or match[5], UNSET
        if match[3]:
            spelled = written[match.start(4) : match.end(4)] if written.strip() else match[4]
            default = _default(spelled[:-1], number) if spelled.endswith("}") else DYNAMIC
        yield Variable(name, number, default), (match[3] or "").endswith("=")
        position = match.end(3) if match[3] else match.end()


def _default(word: str, line: int) -> Value:
    if word[:1] in ("'", '"') and word.endswith(word[0]):
        word = word[1:-1]
    if re.search(r"""[$`\\"']""", word):
        return DYNAMIC
    return Value("text", word, line) if word else UNSET


def _listed(found: list[Variable]) -> tuple[Variable, ...]:
    return tuple(variable for variable in dict.fromkeys(found) if not _SET_BY_THE_TOOL.fullmatch(variable.name))
