"""net/http, chi and gin.

Other files reach a function's routers as "Name()", which it returns, and "Name(", which it is given.
The name of a method starts with a dot.
"""

import re
from collections import defaultdict

from ...model.api import ANY_METHOD, HOLE, Endpoint, Mount, Ref, RouteFacts, Router, Syntax
from ...model.patterns import regex
from ...text.source import Span
from ..routes.spelling import Spelling

_VERBS = frozenset({"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "CONNECT", "TRACE"})
_TAKE_METHOD = frozenset({"Method", "MethodFunc", "Match", "Handle"})
_WORTH_READING = regex(r'"net/http"|go-chi/chi|gin-gonic/gin|\.(?:GET|POST|Get|Post|HandleFunc)\("/')
_CHAIN = r"[A-Za-z_]\w*+(?:\.\w++){0,4}"
_EVENT = regex(
    r"(?P<brace>[{}])|(?m:^func (?P<receiver>\([^()]{0,200}+\) )?(?P<function>\w++))"
    r"|(?<![\w.])(?:(?P<given>\w++) \*?"
    r"(?P<type>chi\.(?:Router|Mux)|gin\.(?:Engine|RouterGroup|IRoute[rs])|http\.ServeMux)\b(?=[,)])"
    rf"|(?P<target>{_CHAIN}) *+(?P<assign>:=|=(?!=)|:) *+&?(?=\w)|(?P<returns>return )|(?P<called>{_CHAIN})(?=\())"
)
_NAMED = regex(rf"&?({_CHAIN})(?:\{{\}}(\.\w++))?(\()?")
_LINK = regex(r"\.\s*+(\w++)\(")
_IMPORT = regex(r'(?m)^(?:import |\t)(?:(\w++) )?"([\w./~-]{1,200}+)"')
_MAKERS = frozenset({"http.NewServeMux", "chi.NewRouter", "chi.NewMux", "gin.Default", "gin.New"})
_NAMED_LIKE_ONE = regex(r"(?:router|mux|engine|group|routes|\.r|^r)$", re.IGNORECASE)
_DEFAULT_MUX = Ref("http")
_DEEPEST = 8


def read(text: str) -> RouteFacts:
    return _Reader(text).read() if _WORTH_READING.search(text) else RouteFacts()


class _Reader:
    def __init__(self, text: str) -> None:
        self.source = Spelling(text, "go")
        self.endpoints: list[Endpoint] = []
        self.routers: list[Router] = []
        self.mounts: list[Mount] = []
        self.aliases: list[tuple[str, Ref]] = []
        self.packages = {name or path.rpartition("/")[2]: path for name, path in _IMPORT.findall(self.source.text)}
        self.has_subtrees = not any(name in text for name in ("go-chi/chi", "gin-gonic/gin", "gorilla/mux"))
        self._bindings: dict[str, list[tuple[int, Ref]]] = defaultdict(list)  # each with the end of its scope
        self._values: dict[int, Ref | None] = {}  # expressions already read, by their start
        self._closures: dict[int, Ref] = {}  # the router handed to a function literal, by its parameter's start
        self._muxes = {_DEFAULT_MUX}
        self._results: set[Ref] = set()  # what some function returns: a router, for all that this file shows

    def read(self) -> RouteFacts:
        blocks: list[int] = []
        function = ""
        for match in _EVENT.finditer(self.source.shape):
            if match["brace"]:
                blocks[-1:] = [*blocks[-1:], self.source.close(match.start())] if match[0] == "{" else []
            elif match["function"]:
                function = ("." if match["receiver"] else "") + match["function"]
            elif match["given"]:
                self._parameter(match, "" if blocks else function)
            elif match["called"]:
                self._value(match.start())
            elif (value := self._value(match.end())) is None:
                continue
            elif match["returns"]:
                self.aliases += [] if value in self._results else [(f"{function}()", value)]
            elif "." in match["target"] or match["assign"] == ":":
                self.aliases += [] if value in self._results else [("." + match["target"].rpartition(".")[2], value)]
            else:
                self._bindings[match["target"]].append((blocks[-1] if blocks else len(self.source.raw), value))
        if not (self.endpoints or self.routers or any(not mount.optional for mount in self.mounts)):
            return RouteFacts()
        fields = [name for name, _ in self.aliases if not name.endswith(")")]
        aliases = tuple(alias for alias in self.aliases if len(fields) < 100 and fields.count(alias[0]) < 2)
        return RouteFacts(
            tuple(self.endpoints), tuple(self.routers), tuple(self.mounts), aliases, not self.source.balanced
        )

    def _new(self, name: str = "", is_root: bool = False) -> Ref:
        self.routers.append(Router(name or f"#{len(self.routers)}", "", is_root))
        return Ref(self.routers[-1].name)

    def _parameter(self, match: re.Match[str], function: str) -> None:
        body = self.source.shape.find("{", match.end(), match.end() + 2000)
        is_root = match["type"] in ("gin.Engine", "http.ServeMux")
        name = f"{function}(" if function else ""
        # Which of two routers a caller's argument is, is not followed.
        is_second = bool(self.routers) and self.routers[-1].name == name
        router = self._closures.get(match.start()) or self._new("" if is_second else name, is_root)
        self._bindings[match["given"]].append((self.source.close(body), router))
        self._muxes.update([router] if match["type"] == "http.ServeMux" else [])

    def _known(self, name: str, position: int) -> Ref | None:
        bindings = self._bindings[name]
        while bindings and bindings[-1][0] < position:
            bindings.pop()
        return bindings[-1][1] if bindings else None

    def _function(self, name: str, ending: str) -> Ref:
        owner, _, last = name.rpartition(".")
        if not owner or owner in self.packages:
            return Ref(last + ending, self.packages.get(owner, ""))
        return Ref(f".{last}{ending}", "*")

    def _value(self, start: int, depth: int = 0) -> Ref | None:
        """Read the expression at `start` once, and return the router that it may give."""
        if start not in self._values:
            self._values[start] = None
            if depth < _DEEPEST and (named := _NAMED.match(self.source.shape, start)):
                name = named[1] + (named[2] or "")
                self._values[start] = (
                    self._calls(name, named.end() - 1, depth) if named[3] else self._variable(name, start)
                )
        return self._values[start]

    def _variable(self, name: str, position: int) -> Ref | None:
        if "." in name and _NAMED_LIKE_ONE.search(name):
            return Ref("." + name.rpartition(".")[2])
        return self._known(name, position)

    def _calls(self, name: str, opening: int, depth: int) -> Ref | None:
        receiver, _, verb = name.rpartition(".")
        if name in _MAKERS:
            self._muxes.update([Ref(f"#{len(self.routers)}")] if receiver == "http" else [])
            return self._new(is_root=True)
        router = _DEFAULT_MUX if receiver == "http" and verb.startswith("Handle") else self._variable(receiver, opening)
        value = self._call(router, verb, opening, depth) if receiver else None
        if value is None:
            self._results.add(result := self._function(name, "()"))
            for start, _ in self.source.arguments(opening)[:10]:
                if (given := self._value(start, depth + 1)) and given not in self._results:
                    self.mounts.append(
                        Mount(given, self._function(name, "("), "", self.source.line(start), optional=True)
                    )
            value = result
        while link := _LINK.match(self.source.shape, self.source.close(opening) + 1):
            opening = link.end() - 1
            self._values[link.start(1)] = None
            self._results.add(result := Ref(f".{link[1]}()", "*"))
            value = self._call(value, link[1], opening, depth) or result
        return value

    def _call(self, router: Ref | None, verb: str, opening: int, depth: int) -> Ref | None:
        """A method of a router. Returns the router that further calls act on, or None for any other method."""
        source = self.source
        arguments = source.arguments(opening)
        is_router = router is not None and router not in self._results
        if verb in ("With", "Use"):
            return router if is_router else None
        if not arguments:
            return None
        method = verb.upper() if verb.upper() in _VERBS else ANY_METHOD
        if verb in _TAKE_METHOD and len(arguments) > 2:
            spelled = source.text[slice(*arguments.pop(0))][:40].strip('"').removeprefix("http.Method").upper()
            method = spelled if spelled in _VERBS else ANY_METHOD
        elif method == ANY_METHOD and verb not in ("Handle", "HandleFunc", "Any", "Group", "Route", "Mount"):
            return None
        path = source.path(arguments[0])
        if verb.startswith("Handle") and path.partition(" ")[0] in (*_VERBS, HOLE) and " " in path:
            method, path = path.replace(HOLE, ANY_METHOD, path.startswith(HOLE)).partition(" ")[::2]
            path = path.strip()
        if not (is_router or path.startswith("/") and (verb != verb.title() or _is_handler(source, arguments))):
            return None
        router = router or Ref("")
        if verb in ("Group", "Route", "Mount"):
            return self._nest(router, verb, path, arguments, depth)
        if len(arguments) < 2:
            return None
        if router == _DEFAULT_MUX:
            self._new(router.name, is_root=True)
        self._endpoint(router, method, path, arguments, verb.startswith("Handle"), depth)
        return router

    def _endpoint(
        self, router: Ref, method: str, path: str, arguments: list[Span], is_handle: bool, depth: int
    ) -> None:
        source = self.source
        is_mux = is_handle and (self.has_subtrees or router in self._muxes)
        if is_mux and not path.startswith(("/", HOLE)):  # a host comes first
            path = path[path.find("/") :] if "/" in path else HOLE
        syntax: Syntax = "subtree" if is_mux and path.endswith("/") else "template"
        line = source.line(arguments[0][0])
        self.endpoints.append(Endpoint(router, method, path, line, source.line(arguments[-1][1]), syntax))
        start, prefix = arguments[-1][0], ""
        if source.shape.startswith("http.StripPrefix(", start) and len(inner := source.arguments(start + 16)) == 2:
            self._values[start] = None
            start, prefix = inner[1][0], source.path(inner[0])
        if prefix and (child := self._value(start, depth + 1)):
            self.mounts.append(Mount(router, child, prefix, line, optional=True))

    def _nest(self, router: Ref, verb: str, path: str, arguments: list[Span], depth: int) -> Ref:
        start = arguments[-1][0]
        line, code = self.source.line(arguments[0][0]), self.source.code(arguments[-1])
        if verb == "Mount":
            self.mounts.append(Mount(router, self._value(start, depth + 1) or Ref(""), path, line))
            return router
        takes_function = verb == "Route" or len(arguments) == 1 and code.startswith("func(")
        group = self._new()
        self.mounts.append(Mount(router, group, "" if takes_function and verb == "Group" else path, line))
        if takes_function and code.startswith("func("):
            self._closures[start + len("func(")] = group
        elif takes_function:
            self.mounts.append(Mount(group, self._function(code, "("), "", line))
        return group


def _is_handler(source: Spelling, arguments: list[Span]) -> bool:
    """Whether a call's last argument is a function or is named like one. `client.Get("/x", nil)` is a request."""
    return bool(re.search(r"^func\(|andle", source.code(arguments[-1]))) or len(arguments) == 1
