"""The claims that commands make: flags, subcommands, tasks, and the variables set for them."""

import posixpath
from collections.abc import Iterable, Iterator

from ..model.claims import Claim, Invocation
from ..model.patterns import regex
from .command_paths import path_claims
from .launchers import ASSIGNMENT, Run, runs
from .names import flags_in, is_variable
from .shell import Command
from .tasks import task_claims

_SUBCOMMAND = regex(r"[a-z][\w:-]*+")
_SETTERS = frozenset({"export", "set", "setx", "setenv", "ENV", "env"})
_MAX_WORDS = 8
_MAX_FOLDER = 300


def command_claims(commands: Iterable[Command]) -> Iterator[Claim]:
    """The claims of a block's commands. A `cd` holds for the rest of the block."""
    folder = fetched = ""
    for command in commands:
        texts = [word.text for word in command]
        if fetched and texts[0] in ("bash", "sh") and texts[1:3] == ["-s", "--"]:
            # The address may be anybody's install.sh, so these count as mentions.
            run = Run(Invocation("./" + fetched), command[3:], command[0].line)
            yield from (claim._replace(usage="prose") for claim in _arguments(run) if claim.kind == "flag")
        fetched = next((text.rpartition("/")[2] for text in texts if "://" in text and text.endswith(".sh")), "")
        if command[0].text in ("cd", "pushd") and len(command) > 1:
            folder = posixpath.normpath(posixpath.join(folder, command[1].text))[:_MAX_FOLDER]
            continue
        yield from _variables(command)
        for run in runs(command, folder):
            tasks = list(task_claims(run))
            yield from tasks
            # In `make docs/html`, that word names a target and no file.
            yield from (path for path in path_claims(run) if all(task.name != path.name for task in tasks))
            yield from _arguments(run)


def _variables(command: Command) -> Iterator[Claim]:
    for position, word in enumerate(command):
        match = ASSIGNMENT.match(word.text.removeprefix("$env:"))
        name = match[1] if match else word.text if command[0].text in _SETTERS and position < 3 else ""
        if name and is_variable(name) and name not in _SETTERS:
            yield Claim("variable", name, word.line, "set")


def _arguments(run: Run) -> Iterator[Claim]:
    """The claims of a command's arguments.

    A flag's invocation holds the words before it. Nothing after `--` is the program's.
    """
    invocation = run.invocation
    leading = True
    previous = ""
    for word in run.arguments:
        if word.text == "--":
            return
        # In quotes after an option, it is that option's value: --encoder-opt "--skip-audio".
        is_a_value = word.quoted and (" " in word.text or (previous.startswith("-") and "=" not in previous))
        previous = word.text
        if word.text.startswith(("-", "[-")) and not is_a_value:
            leading = False
            synopsis = word.text[0] == "["
            for name, offset in flags_in(word.text, single_dash=True):
                if offset == 0 or synopsis:
                    yield Claim("flag", name, word.line, "command", invocation)
        elif len(invocation.words) < _MAX_WORDS:
            leading = leading and not word.quoted and bool(_SUBCOMMAND.fullmatch(word.text))
            if leading and len(invocation.words) < 3:
                yield Claim("command", word.text, word.line, "command", invocation)
            invocation = invocation._replace(words=(*invocation.words, '"' + word.text if word.quoted else word.text))
