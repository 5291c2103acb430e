"""Whole routes from the pieces that files hold."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ...model.api import ANY_METHOD, HOLE, Endpoint, Mount, Route, RouteFacts, Syntax
from .linking import Linker, Node
from .matching import pattern_of

_DEEPEST = 16
_MOST_PREFIXES = 32


class _Path(NamedTuple):
    spelled: str
    pattern: str

    def then(self, text: str, syntax: Syntax, file: str, glued: bool = False) -> "_Path":
        """This path with one more piece. Django glues its pieces together; the others put one slash between them."""
        spelled = text.removeprefix("^").removesuffix("$") if syntax == "regex" else text
        if not file.endswith(".py") and spelled == "/" and self.spelled:
            spelled = ""
        glued = glued and self != _UNKNOWN
        gap = "" if glued or not text or text.startswith(HOLE) else "/"
        return _Path(self.spelled + (gap if spelled else "") + spelled, self.pattern + gap + pattern_of(text, syntax))


_ROOT = _Path("", "")
_UNKNOWN = _Path(HOLE, "*/")


def join(facts_by_path: Mapping[str, RouteFacts]) -> tuple[Route, ...]:
    """Every route, by file and line. What is not known is a HOLE in the path, so no route is left out.

    That covers a router that nothing is seen to mount, a mount of something unread, and an unparsable file.
    """
    graph = _Graph(facts_by_path)
    routes = [Route(ANY_METHOD, HOLE, 1, file, "*") for file, facts in facts_by_path.items() if facts.unparsable]
    endpoints = [(file, endpoint) for file, facts in facts_by_path.items() for endpoint in facts.endpoints]
    for file, endpoint in endpoints + graph.unread:
        for prefix in graph.prefixes(graph.linker.one(file, endpoint.router)):
            path = prefix.then(endpoint.path, endpoint.syntax, file, graph.is_django(file))
            spelled = re.sub(f"/++|{HOLE}(?>(?:/?{HOLE})+)", lambda match: match[0][0], "/" + path.spelled)
            spelled = spelled[1:] if spelled.startswith("/" + HOLE) else spelled
            pattern = re.sub("//++", "/", "/" + path.pattern)
            routes.append(Route(endpoint.method, spelled, endpoint.line, file, pattern, endpoint.end_line))
    return tuple(sorted(set(routes), key=lambda route: (route.file, route.line, route)))


class _Graph:
    def __init__(self, facts_by_path: Mapping[str, RouteFacts]) -> None:
        self.linker = Linker(facts_by_path)
        self.unread: list[tuple[str, Endpoint]] = []
        self._parents: dict[Node, list[tuple[str, Node | None, Mount]]] = defaultdict(list)
        self._known: dict[Node, list[_Path]] = {}
        self._has_root_urlconf = False
        for file, facts in facts_by_path.items():
            for mount in facts.mounts:
                children = self.linker.all(file, mount.child)
                parent = self.linker.one(file, mount.parent)
                self._has_root_urlconf |= mount.parent.name == "ROOT_URLCONF" and len(children) == 1
                for child in children:
                    # Of several routers with that name, any may be meant.
                    doubtful = None, mount._replace(prefix="")
                    self._parents[child].append((file, *((parent, mount) if len(children) == 1 else doubtful)))
                if not children and not mount.optional:
                    below = mount.prefix + ("/" if mount.prefix else "") + HOLE
                    self.unread.append((file, Endpoint(mount.parent, ANY_METHOD, below, mount.line, 0, mount.syntax)))

    def is_django(self, file: str) -> bool:
        return (file, "urlpatterns") in self.linker.routers

    def prefixes(self, node: Node | None, depth: int = 0) -> list[_Path]:
        if node is None or depth > _DEEPEST:
            return [_UNKNOWN]
        if node not in self._known:
            self._known[node] = [_UNKNOWN]  # what a cycle finds
            router = self.linker.routers[node]
            found = []
            for file, parent, mount in self._parents[node]:
                for above in self.prefixes(parent, depth + 1):
                    path = above.then(mount.prefix, mount.syntax, file, self.is_django(file))
                    found.append(path if mount.replaces else path.then(router.prefix, "template", file))
            # Once the settings name the root, other patterns that nothing is seen to include may be anywhere.
            is_root = router.is_root and not (self._has_root_urlconf and router.name == "urlpatterns")
            found = found or [(_ROOT if is_root else _UNKNOWN).then(router.prefix, "template", node[0])]
            self._known[node] = list(dict.fromkeys(found)) if len(found) <= _MOST_PREFIXES else [_UNKNOWN]
        return self._known[node]
