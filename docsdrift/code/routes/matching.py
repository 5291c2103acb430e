"""Whether a route serves a request as the docs write it."""

import re
from collections.abc import Iterable

from ...model.api import ANY_METHOD, HOLE, Route, Syntax
from ...model.patterns import regex

_LONGEST = 400
_TEMPLATE = regex(
    r"(?P<rest><path:\w++>|\{\w++(?::path|\.\.\.|:\.[*+])\}|\{/?\*\w*+\}|:\w++(?:\(\.?\*\)|[*+])|\(\.?\*\)|\*\w*+|…)"
    r"|(?P<optional>\{/:\w++\}|(?<=/):\w++(?:\([^()]*+\))?\?)"
    r"|(?P<end>\{\$\})"
    r"|<[^<>]*+>|\{(?>(?:[^{}]|\{[^{}]*+\})*)\}|(?<![A-Za-z0-9]):[A-Za-z_]\w*+(?:\([^()]*+\))?"
)
_REGEX = regex(
    r"(?P<skip>\^|\$|\\[AZ]|/\?)|\\(?P<escaped>\W)(?![?*+])"
    r"|(?:\((?>(?:[^()]|\([^()]*+\))*)\)|\[[^\[\]]*+\]|\\.|\.(?=[*+])|.(?=[?*+]))(?>(?:[?*+]|\{[\d,]*+\})*)|[(|].*+"
)
_WITHIN_SEGMENT = regex(r"\[\^[^\[\]]*+\]|\\\.")
_PLACEHOLDER = regex(r"[{<\[$]|(?<![A-Za-z0-9]):\w")


def pattern_of(path: str, syntax: Syntax) -> str:
    """A path or prefix in the spelling of `Route.pattern`."""
    if len(path) > _LONGEST:
        return "*"
    if syntax == "regex":
        return _REGEX.sub(_from_regex, path).replace(HOLE, "*")
    return _TEMPLATE.sub(_from_template, path) + ("/*" if syntax == "subtree" else "")


def _from_template(match: re.Match[str]) -> str:
    slash = "/" if match[0].startswith("{/") else ""
    return slash + {"rest": "*", "optional": "{?}", "end": ""}.get(match.lastgroup or "", "{}")


def _from_regex(match: re.Match[str]) -> str:
    if match.lastgroup:
        return match["escaped"] or ("/" if match[0] == "/?" else "")
    body = _WITHIN_SEGMENT.sub("", match[0])
    is_wide = "/" in body or "." in body or body.startswith("|") or body.endswith("?")
    return "*" if is_wide else "{}"


def matches(route: Route, method: str, url_path: str) -> bool:
    """Whether a route serves a request.

    `method` is "" where the docs state none. Case, a query and a trailing slash make no difference.
    """
    method = method.upper()
    # Frameworks answer HEAD and OPTIONS by themselves.
    if method not in ("", "OPTIONS", route.method) and route.method not in (ANY_METHOD, {"HEAD": "GET"}.get(method)):
        return False
    asked = [part for part in re.split(r"[?#]", url_path[:_LONGEST], maxsplit=1)[0].lower().split("/") if part]
    reached = {0}
    for step in _steps(route):
        if step == "*":
            reached = set(range(min(reached), len(asked) + 1))
        else:
            taken = {index + 1 for index in reached if index < len(asked) and _fits(step, asked[index])}
            reached = taken | reached if step == "{?}" else taken
        if not reached:
            return False
    return len(asked) in reached


def _steps(route: Route) -> list[str]:
    """The pattern's segments; a "*" that shares a segment with text is set apart from it."""
    steps: list[str] = []
    for part in (route.pattern or pattern_of(route.path, "template")).lower().split("/"):
        head, star, _ = part.partition("*")
        tail = part.rpartition("*")[2]
        if not star:
            steps += [part] if part else []
        else:
            steps += [head + "{}", "*"] if head else ["*", "{}" + tail] if tail else ["*"]
    return steps


def _fits(step: str, part: str) -> bool:
    """Whether one part of a requested path fits one step of a route.

    A placeholder in the docs fits only a parameter: `/users/me` does not keep `/users/:id` alive.
    """
    if "{" not in step:
        return step == part
    head, tail = step.partition("{")[0], step.rpartition("}")[2]
    return part.startswith(head) and part.endswith(tail) or not head and bool(_PLACEHOLDER.match(part))


def is_catch_all(route: Route) -> bool:
    """Whether it serves every path below some prefix, so that a match says little about one endpoint."""
    return _steps(route)[-1:] == ["*"]


def find(routes: Iterable[Route], method: str, url_path: str) -> Route | None:
    """The route that fits a request most closely."""

    def closeness(route: Route) -> tuple[bool, bool, int, bool]:
        literals = sum(step != "*" and "{" not in step for step in _steps(route))
        return not is_catch_all(route), route.certain, literals, route.method == (method.upper() or "GET")

    return max((route for route in routes if matches(route, method, url_path)), key=closeness, default=None)
