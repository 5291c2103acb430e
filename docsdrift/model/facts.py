"""What every language and framework is read into."""

from typing import Literal, NamedTuple

from .api import RouteFacts
from .parsers import NOT_MODELLED, ParserRules


class Value(NamedTuple):
    """A default or a constant, as far as it can be known without running anything.

    text      the string itself, without quotes
    number    a decimal number: "30", "0.5". Constant arithmetic is folded
    bool      "true" or "false"
    duration  a decimal number of seconds
    list      plain values, joined by ", "
    ref       a constant that this file does not settle, by its last name: `config.TIMEOUT` is "TIMEOUT"
    unset     None, nil, undefined, or no default given
    dynamic   anything else
    """

    kind: Literal["text", "number", "bool", "duration", "list", "ref", "unset", "dynamic"]
    text: str = ""
    line: int = 0  # where the value is spelled: for a constant of the same file, that constant's line


UNSET = Value("unset")
DYNAMIC = Value("dynamic")


class Flag(NamedTuple):
    """One option that a parser accepts."""

    names: tuple[str, ...]  # every accepted spelling, with dashes, main long name first: aliases, shorts, negations
    line: int  # where the main name is spelled or derived from
    parser: str  # "argparse", "cobra", ...; "table" for an option table, "literal" or "key" for hand-written code
    default: Value = UNSET
    command: tuple[str, ...] | None = None  # () the program itself; ("db", "init") a subcommand; None not known
    hidden: bool = False  # hidden from help, or deprecated
    abbreviates: bool = False  # an unambiguous prefix is accepted
    any_case: bool = False  # --max-rows and --maxRows are the same
    any_dashes: bool = False  # -name and --name are the same
    negatable: bool = False  # --no-NAME is accepted without being listed
    help: str = ""
    variable: str = ""  # the environment variable bound to it, which is also listed as a Variable
    end_line: int = 0  # last line of the definition; 0 when it is `line`
    is_local: bool = False  # surely rejected after a subcommand of `command`: `tool --x build`, not `tool build --x`
    rules: ParserRules = NOT_MODELLED


class Variable(NamedTuple):
    """One read of an environment variable. Setting a variable is not a read."""

    name: str
    line: int
    default: Value = UNSET


class Prefix(NamedTuple):
    """Variables are read under names built at run time: this text, then a key.

    automatic  a framework binds every option or setting (auto_envvar_prefix, viper.AutomaticEnv, yargs.env)
    otherwise  the code joins it to a key itself: getenv("APP_" + name)
    """

    text: str  # upper case, with its trailing underscore; "" when keys are bound with no prefix
    line: int
    automatic: bool = False


class Command(NamedTuple):
    """A subcommand."""

    path: tuple[str, ...]  # as far as this file shows it: ("db", "init"), or ("init",) with its parent elsewhere
    line: int
    aliases: tuple[str, ...] = ()
    is_default: bool = False  # runs when its parent is given no subcommand
    hidden: bool = False
    likely_parent: str = ""  # by the name of what it is added to: "status" for statusCmd.AddCommand(it)


class UnknownOptions(NamedTuple):
    """A reason why the options read from this file are not all that the program accepts."""

    reason: Literal["built-names", "pass-through", "from-dependency"]
    line: int
    command: tuple[str, ...] | None = None  # the subcommand it applies to; None for all


class Constant(NamedTuple):
    name: str
    value: Value


class Program(NamedTuple):
    """A name under which the project can be run."""

    name: str
    line: int
    entry: str = ""  # what it starts, if stated: a path from the manifest's folder, or a dotted Python module


class Task(NamedTuple):
    """Something run by name."""

    kind: Literal["script", "target", "just", "task", "tox", "nox", "extra", "gradle"]
    name: str  # "%" stands for any text, as in a pattern rule
    line: int
    body: str = ""  # its commands


class Package(NamedTuple):
    """What a manifest says of the package in its folder."""

    name: str
    dependencies: tuple[str, ...] = ()  # development dependencies too
    private: bool = False
    indirect: tuple[str, ...] = ()  # those of `dependencies` that only another dependency needs


class Facts(NamedTuple):
    """All that one file defines."""

    flags: tuple[Flag, ...] = ()
    variables: tuple[Variable, ...] = ()
    prefixes: tuple[Prefix, ...] = ()
    commands: tuple[Command, ...] = ()
    unknown_options: tuple[UnknownOptions, ...] = ()
    constants: tuple[Constant, ...] = ()
    programs: tuple[Program, ...] = ()
    tasks: tuple[Task, ...] = ()
    package: Package | None = None
    unparsable: bool = False  # the rest is a best effort: a name that is not in it may still be defined
    # What a reader got from the same syntax tree, so that it need not be built again. None if it is read on request.
    routes: RouteFacts | None = None
