"""Which router a name stands for, across files."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping

from ...model.api import HOLE, Ref, RouteFacts, Router

Node = tuple[str, str]  # a file, and the name of a router in it

_MOST_HOPS = 4
_MOST_CANDIDATES = 200


class Linker:
    def __init__(self, facts_by_path: Mapping[str, RouteFacts]) -> None:
        self.routers: dict[Node, Router] = {}
        self._aliases: dict[Node, Ref] = {}
        self._modules: dict[str, list[str]] = defaultdict(list)  # by every tail of the module's path
        self._go: dict[str, list[str]] = defaultdict(list)  # by the names they define
        for file, facts in facts_by_path.items():
            for router in facts.routers:
                clash = self.routers.get((file, router.name), router) != router
                self.routers[file, router.name] = Router(router.name, HOLE) if clash else router
            self._aliases.update(((file, name), ref) for name, ref in facts.aliases)
            if file.endswith(".go"):
                for name in {*(router.name for router in facts.routers), *(name for name, _ in facts.aliases)}:
                    self._go[name].append(file)
            elif facts != RouteFacts():
                parts = _module(file).split("/")
                for tail in ["/" + "/".join(parts), *("/".join(parts[start:]) for start in range(len(parts)))]:
                    self._modules[tail].append(file)

    def one(self, file: str, ref: Ref) -> Node | None:
        found = self.all(file, ref)
        return found[0] if len(found) == 1 else None

    def all(self, file: str, ref: Ref, hops: int = 0) -> list[Node]:
        """Every router that `ref` may stand for."""
        found: list[Node] = []
        places = self._places(file, ref)[:_MOST_CANDIDATES]
        for node in places:
            if node in self.routers:
                found.append(node)
            elif node in self._aliases and hops < _MOST_HOPS:
                found += self.all(node[0], self._aliases[node], hops + 1 if len(places) == 1 else _MOST_HOPS)
        return list(dict.fromkeys(found))

    def _places(self, file: str, ref: Ref) -> list[Node]:
        if not ref.module and ((file, ref.name) in self.routers or (file, ref.name) in self._aliases):
            return [(file, ref.name)]
        if file.endswith(".go"):
            return [(other, ref.name) for other in self._go_files(file, ref)]
        if not ref.module:
            return []
        module, name = _python_target(file, ref) if file.endswith(".py") else _script_target(file, ref)
        files = [other for other in self._modules.get(module, ()) if other.endswith(".py") == file.endswith(".py")]
        shared = {other: _shared(file.split("/"), other.split("/")) for other in files}
        nearest = max(shared.values(), default=0)
        return [(other, name) for other in files if shared[other] == nearest]

    def _go_files(self, file: str, ref: Ref) -> list[str]:
        files = self._go.get(ref.name, [])[:_MOST_CANDIDATES]
        if ref.module == "*":
            return files
        if not ref.module:
            return [other for other in files if posixpath.dirname(other) == posixpath.dirname(file)]
        # An import path starts with the module's name, and a folder with the place of go.mod: only the ends agree.
        wanted = ref.module.split("/")[::-1]
        shared = {other: _shared(wanted, other.split("/")[-2::-1]) for other in files}
        best = max(shared.values(), default=0)
        return [other for other in files if shared[other] == best > 0]


def _module(file: str) -> str:
    stem = posixpath.splitext(file)[0]
    folder, _, name = stem.rpartition("/")
    return folder if name == ("__init__" if file.endswith(".py") else "index") else stem


def _python_target(file: str, ref: Ref) -> tuple[str, str]:
    """A key of the module table, and the name in that module. A key with a leading "/" is a whole path."""
    dotted = ref.module.lstrip(".")
    level = len(ref.module) - len(dotted)
    if not level:
        return dotted.replace(".", "/"), ref.name
    return "/" + "/".join([*file.split("/")[:-level], *filter(None, dotted.split("."))]), ref.name


def _script_target(file: str, ref: Ref) -> tuple[str, str]:
    module = ref.module
    for ending in (".js", ".mjs", ".cjs", ".ts", "/index"):
        module = module.removesuffix(ending)
    if module.startswith("."):
        return posixpath.normpath(posixpath.join("/" + posixpath.dirname(file), module)), ref.name
    is_alias = module.startswith(("@/", "~/", "#/", "src/"))
    return module.partition("/")[2] if is_alias else "", ref.name


def _shared(one: list[str], other: list[str]) -> int:
    """How many parts two paths start with in common."""
    pairs = list(zip(one, other, strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))
