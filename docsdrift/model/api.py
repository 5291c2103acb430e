"""What a project offers to other programs: HTTP routes, and the names that its modules export."""

from typing import Literal, NamedTuple

HOLE = "…"  # in a route or a prefix: text that is only known at run time
ANY_METHOD = "*"

# template: {id}, <int:id>, :id and *.  regex: a regular expression.  subtree: a template that also serves all below it.
Syntax = Literal["template", "regex", "subtree"]


class Route(NamedTuple):
    """One method and path that the project serves."""

    method: str  # upper case, or ANY_METHOD
    path: str  # as the code spells it, prefixes joined, with a leading "/" or HOLE
    line: int
    file: str = ""
    pattern: str = (
        ""  # the path in one spelling for all frameworks: "{}" a parameter, "{?}" an optional one, "*" the rest
    )
    end_line: int = 0  # last line of the definition, with its handler if that is written there

    @property
    def certain(self) -> bool:
        """Whether the whole path is known. If not, a match says only that the route may serve the request."""
        return HOLE not in self.path


class Ref(NamedTuple):
    """A router, as one file names it."""

    name: str  # ends in "()" for the router that a function returns
    module: str = ""  # as the import spells it; "" for this file, or in Go for this package


class Router(NamedTuple):
    name: str
    prefix: str = ""
    is_root: bool = False  # served at "/" unless something mounts it; any other router then has an unknown prefix


class Endpoint(NamedTuple):
    """A route before its prefixes are joined."""

    router: Ref
    method: str
    path: str
    line: int
    end_line: int = 0
    syntax: Syntax = "template"


class Mount(NamedTuple):
    parent: Ref
    child: Ref
    prefix: str
    line: int
    syntax: Syntax = "template"
    replaces: bool = False  # the child's own prefix is dropped, as in Flask
    optional: bool = False  # the child may be no router at all, such as middleware


class RouteFacts(NamedTuple):
    """All that one file says about routes."""

    endpoints: tuple[Endpoint, ...] = ()
    routers: tuple[Router, ...] = ()
    mounts: tuple[Mount, ...] = ()
    aliases: tuple[tuple[str, Ref], ...] = ()  # further names under which other files reach a router
    unparsable: bool = False


class Signature(NamedTuple):
    """The keyword arguments that a Python function or class accepts."""

    keywords: tuple[str, ...] = ()
    line: int = 0
    is_open: bool = False  # it may accept others: **kwargs, a decorator, a metaclass
    bases: tuple[str, ...] = ()  # classes whose keywords it also accepts, as the file spells them


class Symbol(NamedTuple):
    """A name that a Python module binds or a JavaScript module exports."""

    name: str
    line: int
    module: str = ""  # where it is imported from, as spelled
    original: str = ""  # its name there; "" for that module itself
    signature: Signature | None = None
    conditional: bool = False  # bound under `if` or `try`


class Module(NamedTuple):
    symbols: tuple[Symbol, ...] = ()
    stars: tuple[str, ...] = ()  # modules whose names it takes over wholesale
    public: tuple[str, ...] | None = None  # `__all__`, if it is one plain list
    is_open: bool = False  # it may have other names: `__getattr__`, `globals()`, `module.exports = build()`
    unparsable: bool = False
    handed_over: tuple[str, ...] = ()  # names given to a call that may bind them: `forward({"Old": "new.Place"})`


class Resolution(NamedTuple):
    """The place is where a found name is defined, or the module, signature or manifest that lacks a missing one."""

    status: Literal["found", "missing", "unknown", "foreign"]
    path: str = ""
    line: int = 0
