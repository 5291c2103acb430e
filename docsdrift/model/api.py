"""The HTTP routes that a project serves."""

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
