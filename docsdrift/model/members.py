"""The names that a library, a config file or an MCP server offers. Every language is read into these."""

from typing import Literal, NamedTuple

from .facts import UNSET, Value

Role = Literal[
    "type",
    "function",
    "constant",
    "import",
    "field",
    "parameter",
    "option",
    "key",
    "flag",
    "tool",
    "argument",
    "unread",
]


class Member(NamedTuple):
    """
    role       is                                                      `owner` is
    type       a class, struct, interface, enum or alias
    function   a function or method                                    its type, if any
    constant   any other name at the top of a module
    import     a name that a Python module takes from another
    field      an attribute, or a variant of an enum                   its type
    parameter  a parameter, or a key that one is taken apart into      its function; for a constructor, the class
    option     a key that code reads from an object: options.timeout
    key        a key of a config file, as the file spells it           its struct or section
    flag       a command-line flag that has choices
    tool       an MCP tool
    argument   an argument of a tool                                   the tool
    unread     a place that adds names unseen: "*key", "*tool", or a field's "*alias"
    """

    role: Role
    name: str
    line: int
    owner: str = ""
    type: str = ""  # the last name in its declared type. For a function, in what it returns
    value: Value = UNSET  # its default
    choices: tuple[str, ...] = ()  # the values that it may have, if all are known
    bases: tuple[str, ...] = ()  # of a type: what it extends, embeds or stands for
    is_open: bool = False  # of a type, function or tool: it may have members that are not listed
    is_sample: bool = False  # of a key: it only stands in a sample config file
    # Which other spellings a library takes for a key, or for the choices of a type. "" if it has no rule.
    spelling: Literal["", "exact", "any case"] = ""
    not_in: tuple[str, ...] = ()  # of a key: the formats in which its field has another name
    namespace: str = ""  # or package, with dots whatever the language writes: Sieve.Backend
    is_private: bool = False
    is_deprecated: bool = False
