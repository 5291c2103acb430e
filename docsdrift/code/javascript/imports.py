"""Follows an import of one of the project's npm packages to the source that exports the name."""

import json
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache

from ...model.api import Resolution
from ...model.claims import Claim
from ..symbols.files import DEEPEST, FOREIGN, MOST_LOOKUPS, SCRIPT_EXTENSIONS, UNKNOWN, Files, best

_EXTENSION = re.compile(r"(?:\.d)?\.[cm]?[jt]sx?$")
_FORMAT = re.compile(r"\.(?:esm?|cjs|umd|min|module|modern)$")
_BUILT = re.compile(r"^(?>(?:(?:dist|distribution|build|lib|out|esm?|cjs|commonjs|umd|types|typings)(?:-\w++)?/)+)")
_ENDINGS = (*SCRIPT_EXTENSIONS, ".d.ts", ".d.mts", ".d.cts")
_ENTRY_FIELDS = ("source", "main", "module", "types", "typings", "browser")


def resolve(claim: Claim, files: Files) -> Resolution:
    """A claim whose name is its module asks only whether that module can be imported."""
    return _Walk(files).package(claim.value, claim.name[len(claim.value) + 1 :], 0)


@lru_cache(maxsize=16)
def _manifest(text: str) -> dict[str, object] | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _strings(value: object, depth: int = 0) -> Iterator[str]:
    """The targets under every condition, since a sample does not say where it runs."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list) and depth < DEEPEST:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item, depth + 1)


def _exported(exports: object, subpath: str) -> list[str]:
    if not isinstance(exports, dict) or not any(key.startswith(".") for key in exports):
        exports = {".": exports}
    if subpath in exports:
        return list(_strings(exports[subpath]))
    targets: list[str] = []
    for key, value in exports.items():
        head, star, tail = (key + "*" if key.endswith("/") else key).partition("*")
        if star and subpath.startswith(head) and subpath.endswith(tail):
            middle = subpath[len(head) : len(subpath) - len(tail)]
            targets += (item.replace("*", middle) if "*" in key else item + middle for item in _strings(value))
    return targets


class _Walk:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._results: dict[tuple[str, str], Resolution] = {}

    def package(self, specifier: str, name: str, depth: int) -> Resolution:
        parts = specifier.split("/")
        length = 2 if specifier.startswith("@") else 1
        folder = self.files.npm_folder("/".join(parts[:length]))
        if folder is None:
            return FOREIGN
        path, subpath = posixpath.join(folder, "package.json"), "/".join([".", *parts[length:]])
        manifest = _manifest(self.files.text(path) or "")
        if manifest is None:
            return UNKNOWN
        if manifest.get("exports"):
            targets = _exported(manifest["exports"], subpath)
            if not targets:
                published = manifest.get("publishConfig")
                is_rewritten = isinstance(published, dict) and ("exports" in published or "directory" in published)
                return UNKNOWN if is_rewritten else Resolution("missing", path)
        elif subpath == ".":
            targets = [value for field in _ENTRY_FIELDS if isinstance(value := manifest.get(field), str)] or ["index"]
        else:
            targets = [subpath]
        entries = [self._sources(folder, target) for target in list(dict.fromkeys(targets))[:20]]
        if not name:
            return next((Resolution("found", files[0]) for files in entries if files), UNKNOWN)
        # A bundle that is not in the tree is built from the same source as the entries that are.
        return best(
            self._entry(file, name, depth) for file in dict.fromkeys(file for files in entries for file in files)
        )

    def _entry(self, file: str, name: str, depth: int) -> Resolution:
        result = self._lookup(file, name, depth)
        if result.status == "missing" and self._lookup(file, "default", depth).status == "found":
            # A build for `require` may offer the properties of the default export as names.
            return UNKNOWN if re.search(rf"\.{re.escape(name)}\s*+=", self.files.text(file) or "") else result
        return result

    def _files(self, path: str) -> list[str]:
        """The files that a path may mean: TypeScript spells `a.ts` as `a.js`, and types stand beside the code."""
        stem = _EXTENSION.sub("", posixpath.normpath(path))
        for base in (stem, posixpath.normpath(f"{stem}/index")):
            if found := [base + ending for ending in _ENDINGS if self.files.exists(base + ending)]:
                return found
        return [path] if "." in posixpath.basename(path) and self.files.exists(path) else []

    def _sources(self, folder: str, target: str) -> list[str]:
        """The files of an entry point or, where that is build output and not in the tree, what it is built from."""
        target = posixpath.normpath(target)
        inner = _FORMAT.sub("", _EXTENSION.sub("", _BUILT.sub("", target)))
        candidates = (target, f"src/{inner}", f"source/{inner}", f"lib/{inner}", inner)
        if target.startswith(("..", "/")):
            return []
        return next(filter(None, (self._files(posixpath.join(folder, path)) for path in candidates)), [])

    def _lookup(self, file: str, name: str, depth: int) -> Resolution:
        if (file, name) not in self._results:
            if depth > DEEPEST or len(self._results) > MOST_LOOKUPS:
                return UNKNOWN
            self._results[file, name] = UNKNOWN  # what a cycle finds
            self._results[file, name] = self._read(file, name, depth)
        return self._results[file, name]

    def _read(self, file: str, name: str, depth: int) -> Resolution:
        module = self.files.module(file)
        if module is None:
            return UNKNOWN
        for symbol in module.symbols:
            if symbol.name == name:
                result = self._follow(file, symbol.module, symbol.original, depth) if symbol.module else UNKNOWN
                return result if result.status in ("found", "missing") else Resolution("found", file, symbol.line)
        own = UNKNOWN if module.is_open or module.unparsable else Resolution("missing", file)
        stars = () if name == "default" else module.stars
        return best(self._follow(file, star, name, depth) if star else own for star in ("", *stars))

    def _follow(self, file: str, specifier: str, name: str, depth: int) -> Resolution:
        if not specifier.startswith("."):
            return self.package(specifier, name, depth + 1) if depth < DEEPEST else UNKNOWN
        files = self._files(posixpath.join(posixpath.dirname(file), specifier))
        return best(self._lookup(other, name, depth + 1) for other in files)
