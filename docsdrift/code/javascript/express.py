"""Express applications and routers."""

import re
from collections import Counter

from ...model.api import ANY_METHOD, HOLE, Endpoint, Mount, Ref, RouteFacts, Router
from ...model.limits import at_most
from ...model.patterns import regex
from ...text.source import Span
from ..routes.spelling import Spelling

_NAME = r"[A-Za-z_$][\w$]*+"
_CHAIN = rf"{_NAME}(?:\.{_NAME}){{0,3}}"
_VERBS = "get|post|put|patch|delete|head|options|all|use|route"
_WORTH_READING = regex(rf"\.(?:{_VERBS})\(|\[\w{{1,30}}(?:\.\w{{1,30}})?\]\(|Router|express\(")
_EVENT = regex(
    rf"(?<![\w$.])(?P<name>{_CHAIN})(?:"
    rf"(?:: ?[\w.]{{1,40}})?\s*+=\s*+(?:new )?(?:require\(\" *+\"\)\.|{_NAME}\.)?"
    r"(?P<made>express|Router)\((?P<options>\{ ?prefix)?"
    rf"|(?=\s*+\.(?:{_VERBS})[(<]|\[[\w.()]{{1,60}}\]\())"
    rf"|\breturn (?P<returned>{_NAME})(?![.(])"
)
_LINK = regex(rf"\s*+(?:\.(?P<verb>{_NAME})(?:<[^()]{{0,200}}>)?|\[[\w.()]{{1,60}}\])\(")
_IMPORT = regex(
    rf"(?:import|const|let|var)\s++(?:\* as )?(?P<whole>{_NAME})?[\s,]*+(?:\{{(?P<listed>[^{{}}]{{0,2000}}+)\}})?\s*+"
    r"""(?:from\s*+|=\s*+require\()['"](?P<module>[^'"\n]{1,200}+)['"](?:\)\.(?P<member>\w++))?"""
)
_REQUIRED = regex(r"""require\(['"]([^'"\n]{1,200}+)['"]\)(?:\.(\w++))?""")
_DEFAULT = regex(rf"(?:module\.exports\s*+=|export default)\s*+({_NAME})")
_NAMED_LIKE_ONE = regex(r"(?:app|router|routes?|server)$", re.IGNORECASE)
_HANDLER = regex(r"(?:async\s*+)?(?:function\b[\s\w]*+)?\(\s*+_?req(?:uest)?\b")


def read(text: str) -> RouteFacts:
    return _Reader(text).read() if _WORTH_READING.search(text) else RouteFacts()


class _Reader:
    def __init__(self, text: str) -> None:
        self.source = Spelling(text, "js")
        self.endpoints: list[Endpoint] = []
        self.routers: list[Router] = []
        self.mounts: list[Mount] = []
        self.latest: dict[str, Ref] = {}
        self.imports: dict[str, Ref] = {}
        for match in _IMPORT.finditer(self.source.text):
            if match["whole"]:
                self.imports[match["whole"]] = Ref(match["member"] or "default", match["module"])
            for words in (re.findall(_NAME, item) for item in (match["listed"] or "").split(",")):
                self.imports.update({words[-1]: Ref(words[0], match["module"])} if words else {})

    def read(self) -> RouteFacts:
        counts: Counter[str] = Counter()
        returned = set()
        for match in _EVENT.finditer(self.source.shape):
            if match["returned"]:
                returned.add(self.latest.get(match["returned"]))
            elif match["made"]:
                name = match["name"].removeprefix("module.").removeprefix("exports.")
                counts[name] += 1
                self.latest[name] = ref = Ref(name if counts[name] == 1 else f"{name}#{counts[name]}")
                self.routers.append(Router(ref.name, HOLE if match["options"] else "", match["made"] == "express"))
                self._chain(name, self.source.close(match.end("made")) + 1)
            else:
                self._chain(match["name"], match.end())
        if not (self.endpoints or self.routers or self.mounts):
            return RouteFacts()
        facts = tuple(self.endpoints), tuple(self.routers), tuple(self.mounts)
        return RouteFacts(*facts, self._aliases([ref for ref in returned if ref]), not self.source.balanced)

    def _aliases(self, returned: list[Ref]) -> tuple[tuple[str, Ref], ...]:
        exported = _DEFAULT.search(self.source.shape)
        default = self.latest.get(exported[1]) if exported else None
        default = default or self.latest.get("exports")
        aliases = [("default", default)] if default else []
        # A file that returns one router is a factory, whatever its function is called.
        return (*aliases, ("()", returned[0])) if len(returned) == 1 else tuple(aliases)

    def _ref(self, name: str) -> Ref:
        first, _, member = name.partition(".")
        if name in self.latest or first not in self.imports:
            return self.latest.get(name, Ref(name))
        return self.imports[first]._replace(name=member) if member else self.imports[first]

    def _chain(self, name: str, position: int) -> None:
        """The calls that follow a name: `.route("/x").get(a).put(b)`."""
        source, router = self.source, self._ref(name)
        is_router = name in self.latest or bool(_NAMED_LIKE_ONE.search(name))
        routed: list[str] = []
        while link := _LINK.match(source.shape, position):
            verb, arguments = link["verb"], source.arguments(link.end() - 1)
            position = source.close(link.end() - 1) + 1
            if not arguments or verb and verb not in _VERBS.split("|"):
                return
            paths = routed
            if verb == "use" or verb == "route":
                if not is_router:
                    return
                if verb == "use":
                    self._use(router, arguments)
                routed = self._paths(arguments[0]) if verb == "route" else []
                continue
            if not routed:
                # `app.get("env")` reads a setting, and `client.post("/x", body)` sends a request.
                if len(arguments) < 2 or not (is_router or _HANDLER.match(source.code(arguments[-1]))):
                    return
                paths = self._paths(arguments[0])
            method = verb.upper() if verb and verb != "all" else ANY_METHOD
            lines = source.line(link.end() if routed else arguments[0][0]), source.line(position - 1)
            self.endpoints += (Endpoint(router, method, path, *lines) for path in paths)

    def _paths(self, span: Span) -> list[str]:
        spans = self.source.arguments(span[0]) if self.source.shape[span[0]] == "[" else [span]
        spans = at_most(200, "paths of one route", spans)
        return [path for path in map(self.source.path, spans) if not path or path.startswith(("/", "*", HOLE))]

    def _use(self, router: Ref, arguments: list[Span]) -> None:
        prefixes = self._paths(arguments[0]) if len(arguments) > 1 else [""]
        is_spelled = any(prefix.strip("/*" + HOLE) for prefix in prefixes)
        for span in arguments[1:] if is_spelled else arguments:
            # Under a path, the last argument answers requests even if it is no router that can be read.
            optional = not is_spelled or span != arguments[-1]
            if (child := self._child(span)).name or not optional:
                line = self.source.line(span[0])
                self.mounts += (Mount(router, child, prefix, line, optional=optional) for prefix in prefixes)

    def _child(self, span: Span) -> Ref:
        code = self.source.code(span)
        if required := _REQUIRED.match(self.source.text, span[0], span[1]):
            return Ref("()" if required.end() < span[1] else required[2] or "default", required[1])
        if not (named := re.match(rf"({_CHAIN})(\(|\Z)", code)):
            return Ref("")
        ref = self._ref(named[1])
        return (ref._replace(name="()") if ref.module else Ref("")) if named[2] else ref
