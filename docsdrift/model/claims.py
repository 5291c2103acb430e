"""What a doc line says about the code."""

from typing import Literal, NamedTuple


class Invocation(NamedTuple):
    """A program being run, with its launchers taken off.

    direct   `program` is a name on PATH, or a path
    module   python -m program
    package  npx program, uvx program, cargo run, go run; "" for the package at hand
    image    docker run program
    script   npm run program, yarn program
    """

    program: str
    via: Literal["direct", "module", "package", "image", "script"] = "direct"
    words: tuple[str, ...] = ()  # the arguments that are not options: a subcommand is among them
    folder: str = ""  # where an earlier `cd`, or an option, says that it runs
    behind: str = ""  # the unknown word before it, which is taken for a wrapper: `ionice make install`


class Claim(NamedTuple):
    """`usage` says how the name is used, which decides how much a reader would rely on it.

    flag      command (typed after a program), list (heads an entry), prose, snippet (in a config sample)
    variable  set (assigned for a program), list, prose, read (expanded by a sample)
    default   literal (quoted, or a number), word (a bare word that may be a description)
    script    run (npm run x), bare (yarn x, which may also be a dependency's program)
    link      the Link's kind.  task: the Task's kind.  route: the method.  symbol: the language
    version   see docs/versions/
    """

    kind: str  # "flag", "variable", "link", ...: the name of a Kind
    name: str
    line: int
    usage: str = ""
    command: Invocation | None = None  # the command it is typed in, or that its list or section is about
    siblings: tuple[str, ...] = ()  # list: all names of that list. default: all spellings of the option
    value: str = ""  # default: the stated value. script: the workspace. target: the makefile. symbol: the module
    context: str = ""  # the sentence, or for a code block the text that leads into it
    section: str = ""  # the headings above it, in lower case
    scope: tuple[str, ...] = ()  # the class, function, config sections or tool around it, outermost first

    @property
    def text(self) -> str:
        """What would be stale: the value of a default, a stated version, and the name of anything else."""
        return self.value if self.kind == "default" or (self.kind == "version" and self.value) else self.name

    @property
    def is_loose(self) -> bool:
        """Whether the name is only mentioned, with no command or list to say whose it is."""
        return self.usage in ("prose", "snippet", "read")


class Rewrite(NamedTuple):
    """A fix that is certain: in a claim's text, `old` becomes `new`."""

    old: str
    new: str

    def applied_to(self, text: str) -> str:
        """The text with its last copy of `old` replaced. In tally.tally, the first is the package."""
        before, found, after = text.rpartition(self.old)
        return before + self.new + after if found else text
