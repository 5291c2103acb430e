"""The files that a command runs or is given."""

from collections.abc import Iterator

from ..model.claims import Claim
from ..model.patterns import regex
from .launchers import Run

# A relative path with a folder or an extension: ./play.py, flows/order.xml.
_PATH = regex(r"(?:\./)?(?P<path>[\w.@][\w.@/-]*+)")
_EXTENSION = regex(r"[\w-]\.[A-Za-z][A-Za-z0-9]{0,7}\Z")
# An option whose value is written, or need not be there: -o, -sLo, --output-dir, --log-file, --exclude.
_NAMES_NO_INPUT = regex(r"-[A-Za-z]{0,5}[oO]\Z|--(?:[a-z]++-)?(?:out|dest|log|save|write|report|exclude|ignore)")
_NEED_NO_FILE = frozenset({"echo", "git", "mkdir", "printf", "rm", "rmdir", "tee", "touch"})
_RUN_SCRIPTS = frozenset({"bun", "npm", "pnpm", "yarn"})
_WRITE_THE_LAST = frozenset({"cp", "install", "ln", "mv", "rsync", "scp"})


def path_claims(run: Run) -> Iterator[Claim]:
    """The paths that a command uses.

    `./play.py flows/order.xml` claims the first with the usage "run", and the second with "argument".
    """
    invocation = run.invocation
    program = invocation.program
    # A container has files of its own, and the "├──" of a listing is no program.
    if invocation.via == "image" or program in _NEED_NO_FILE or not _PATH.fullmatch(program):
        return
    if "/" in program and invocation.via in ("direct", "package") and (path := _path_in(program)):
        yield Claim("path", path, run.line, "run", invocation)
    arguments = run.arguments[:-1] if program in _WRITE_THE_LAST else run.arguments
    previous = ""
    for word in arguments:
        option, value = previous, word.text
        if word.text.startswith("-"):
            option, _, value = word.text.partition("=")
        # Npm run test/fast
        is_a_scripts_name = program in _RUN_SCRIPTS and option == "run" and not _EXTENSION.search(value)
        if (path := _path_in(value)) and not _NAMES_NO_INPUT.match(option) and not is_a_scripts_name:
            yield Claim("path", path, word.line, "argument", invocation)
        previous = "" if "=" in word.text else word.text


def _path_in(word: str) -> str:
    match = _PATH.fullmatch(word)
    return match["path"] if match and ("/" in word or _EXTENSION.search(word)) else ""
