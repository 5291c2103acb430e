"""Follows a dotted Python name through the project's packages."""

import posixpath
from typing import NamedTuple

from ...model.api import Resolution, Signature, Symbol
from ...model.claims import Claim
from ..symbols.files import DEEPEST, FOREIGN, MOST_LOOKUPS, UNKNOWN, Files, best

_COMPILED = (".pyx", ".c", ".cpp", ".rs", ".so", ".py.in", ".proto")


class _Target(NamedTuple):
    """What a name leads to. A module is given by its path without extension."""

    result: Resolution
    module: str | None = None  # the module that it is
    signature: Signature | None = None
    home: str = ""  # the module that defines the signature


_UNKNOWN = _Target(UNKNOWN)


def resolve(claim: Claim, files: Files) -> Resolution:
    """Past the imported module only the last part can be missing, so that one fault gives one finding."""
    dotted, _, keyword = claim.name.removesuffix("=)").partition("(")
    parts, imported = dotted.split("."), claim.value.count(".") + 1
    walk = _Walk(files)
    target = walk.absolute(parts[:imported])
    if target.result.status != "found":
        return UNKNOWN if keyword and target.result != FOREIGN else target.result
    for part in parts[imported:]:
        target = _UNKNOWN if target.module is None else walk.member(target.module, part, 0)
    return walk.keyword(target, keyword, 0) if keyword else target.result


class _Walk:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._lookups = 0
        self._active: set[tuple[str, str]] = set()

    def _file(self, module: str) -> str | None:
        candidates = (f"{module}/__init__.py", f"{module}.py", f"{module}/__init__.pyi", f"{module}.pyi")
        return next(filter(self.files.exists, candidates), None)

    def _module(self, module: str) -> _Target | None:
        file = self._file(module)
        return _Target(Resolution("found", file or module), module) if file or self.files.exists(module) else None

    def absolute(self, parts: list[str]) -> _Target:
        tops = [posixpath.join(root, parts[0]) for root in self.files.python_roots()]
        # As on import, a folder without __init__.py counts only if there is no real package of that name.
        tops = [top for top in tops if self._file(top)] or list(filter(self.files.exists, tops))
        targets = [self._descend(top, parts[1:]) for top in tops]
        result = best(target.result for target in targets) if targets else FOREIGN
        return next((target for target in targets if target.result == result), _Target(result))

    def _descend(self, module: str, parts: list[str]) -> _Target:
        target = self._module(module) or _UNKNOWN
        for part in parts:
            child = self._module(f"{module}/{part}")
            if child is None:
                # A name that the parent binds may have been put into sys.modules, as `os.path` is.
                result = self.member(module, part, 1).result
                return _Target(result) if result.status == "missing" and not part.startswith("_") else _UNKNOWN
            target, module = child, f"{module}/{part}"
        return target

    def _imported(self, file: str, spelled: str) -> _Target:
        name = spelled.lstrip(".")
        level = len(spelled) - len(name)
        if not level:
            return self.absolute(name.split("."))
        return self._descend("/".join(file.split("/")[:-level]), name.split(".") if name else [])

    def member(self, module: str, name: str, depth: int) -> _Target:
        self._lookups += 1
        file = self._file(module)
        facts = self.files.module(file) if file and depth <= DEEPEST and self._lookups <= MOST_LOOKUPS else None
        submodule = self._module(f"{module}/{name}")
        if facts is None or file is None:
            return submodule or _UNKNOWN
        missing = _Target(Resolution("missing", file))
        if (module, name) in self._active:  # `from . import name`, or star imports in a circle
            return submodule or _UNKNOWN
        self._active.add((module, name))
        try:
            bound = [symbol for symbol in facts.symbols if symbol.name == name]
            if bound:
                return self._bound(module, file, bound, depth)
            starred = [self._starred(file, star, name, depth) for star in reversed(facts.stars)]
        finally:
            self._active.remove((module, name))
        if found := next((target for target in starred if target.result.status == "found"), submodule):
            return found
        is_doubtful = facts.is_open or facts.unparsable or name in (facts.public or ()) or _UNKNOWN in starred
        is_doubtful = is_doubtful or name in facts.handed_over
        return _UNKNOWN if is_doubtful or self._may_be_built(module, name) else missing

    def _may_be_built(self, module: str, name: str) -> bool:
        if name.startswith("__") or name in ("version", "_version") or name.endswith(("_pb2", "_pb2_grpc")):
            return True
        return any(self.files.exists(f"{module}/{name}{extension}") for extension in _COMPILED)

    def _bound(self, module: str, file: str, bound: list[Symbol], depth: int) -> _Target:
        last = bound[-1]
        here = Resolution("found", file, last.line)
        if not last.module:
            signatures = [symbol.signature for symbol in bound if symbol.signature]
            if len(signatures) < len(bound):
                return _Target(here)
            keywords = tuple(name for signature in signatures for name in signature.keywords)
            is_open = any(item.is_open or item.bases != signatures[-1].bases for item in signatures)
            return _Target(here, None, signatures[-1]._replace(keywords=keywords, is_open=is_open), module)
        if len(bound) > 1 and any(symbol[2:4] != last[2:4] for symbol in bound):
            return _Target(here)
        target = self._imported(file, last.module)
        if last.original and target.module is not None:
            target = self.member(target.module, last.original, depth + 1)
        elif target.result.status == "missing":  # the module may be one that a build makes
            return _Target(here)
        status = target.result.status
        return target if status == "found" or status == "missing" and not last.conditional else _Target(here)

    def _starred(self, file: str, star: str, name: str, depth: int) -> _Target:
        source = self._imported(file, star)
        if source.module is None or self._lookups > MOST_LOOKUPS:
            return _UNKNOWN
        facts = self.files.module(source.result.path)
        if facts and facts.public is not None and name not in facts.public:
            return _Target(Resolution("missing", file))
        return self.member(source.module, name, depth + 1)

    def keyword(self, target: _Target, keyword: str, depth: int) -> Resolution:
        signature = target.signature
        self._lookups += 1
        if signature is None or depth > DEEPEST or self._lookups > MOST_LOOKUPS:
            return UNKNOWN
        if keyword in signature.keywords:
            return Resolution("found", target.result.path, signature.line)
        is_open = signature.is_open or target.result.path.endswith(".pyi")  # a stub may lag behind the compiled code
        results = [UNKNOWN if is_open else Resolution("missing", target.result.path, signature.line)]
        for base in signature.bases:
            parent = _Target(UNKNOWN, target.home)
            for part in base.split("."):
                parent = self.member(parent.module, part, 0) if part and parent.module is not None else _UNKNOWN
            results.append(self.keyword(parent, keyword, depth + 1))
        return best(results)
