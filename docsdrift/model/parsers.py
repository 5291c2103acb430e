"""What each option parser does without being told. A reader puts its parser's rules on every flag that it finds."""

from typing import NamedTuple


class ParserRules(NamedTuple):
    """The defaults promise nothing, so a parser that is not modelled gives no finding on their account."""

    built_in: tuple[str, ...] = ()  # flags, besides --help, that every program gets
    built_in_commands: tuple[str, ...] = ()  # the same for subcommands, besides help
    lists_negations: bool = False  # --no-NAME exists only where the code spells it out
    lists_letters: bool = False  # -x exists only where the code asks for it
    rejects_a_shared_prefix: bool = False  # --out is an error beside --output and --outline
    finds_the_command_first: bool = False  # so `db --seed 4 init` may use a flag of `db init`
    options_are_parameters: bool = False  # so one may move to a file that never names the framework
    # Source text that may give the program a --version which no reader sees. None if it may have one regardless.
    version_switches: tuple[str, ...] | None = None
    version_letter: str = ""  # the one-letter flag that comes with such a --version
    # Source text that may hand one command's own flags to another, from any file.
    sharing_calls: tuple[str, ...] = ()


NOT_MODELLED = ParserRules()
_STRICT = ParserRules(lists_negations=True, lists_letters=True)

ARGPARSE = _STRICT._replace(
    rejects_a_shared_prefix=True,
    version_switches=("version=",),
    sharing_calls=("._actions", "._add_container_actions("),
)
CLICK = _STRICT._replace(version_switches=("version_option",))
TYPER = CLICK._replace(built_in=("--install-completion", "--show-completion"), options_are_parameters=True)
COMMANDER = _STRICT._replace(version_switches=(".version(",), version_letter="-V")
# fang runs a cobra command, and sets its Version.
COBRA = _STRICT._replace(
    built_in_commands=("completion",),
    version_switches=("Version:", ".Version =", "/fang"),
    version_letter="-v",
    finds_the_command_first=True,
    sharing_calls=("AddFlagSet(", "AddFlag("),
)
CLAP = _STRICT._replace(
    version_switches=("version", "command!"), version_letter="-V", sharing_calls=("mut_arg", "get_arguments(")
)
KINGPIN = ParserRules(
    built_in=(
        "--help-long",
        "--help-man",
        "--completion-bash",
        "--completion-script-bash",
        "--completion-script-zsh",
        "--completion-script-fish",
    )
)
URFAVE = ParserRules(built_in=("--generate-bash-completion", "--generate-shell-completion"))
YARGS = ParserRules(built_in=("--get-yargs-completions",), sharing_calls=(".global(",), finds_the_command_first=True)

BUILT_INTO_SOME_PARSER = frozenset(name for rules in (TYPER, KINGPIN, URFAVE, YARGS) for name in rules.built_in)
COMMANDS_OF_SOME_PARSER = frozenset(COBRA.built_in_commands)
