"""The files that an import leads to: a Python module, an entry point of an npm package, or a namespace."""

import json
import posixpath
import re
from collections.abc import Iterator

from ..code.exports import Exports, possible_names, python_exports, script_exports
from ..model.names import fold
from ..model.patterns import regex
from .files import File
from .members import members_of
from .memo import remembered
from .project import Project, join
from .roles import is_auxiliary

IMPORTED_BY_PATH = ("python", "javascript", "go", "rust")
ENTRY_KEYS = ("source", "main", "module", "types", "typings", "browser")  # of package.json
_PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_PYTHON_ENDINGS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyx", ".c", ".cpp", ".so", ".py.in")
_SCRIPT_ENDINGS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts")
_SCRIPT_ENDING = regex(r"(?:\.(?:esm?|cjs|umd|min|d))?\.[cm]?[jt]sx?$")
_BUILT = regex(r"^(?>(?:(?:dist|distribution|build|lib|out|esm?|cjs|commonjs|umd|types|typings)(?:-\w++)?/)+)")


def exports_of(file: File) -> Exports:
    """Returns what can be imported from a file. One that cannot be read may have any name."""
    read = {"python": python_exports, "javascript": script_exports}.get(file.language)
    # A declaration file exports even what it does not mark, unless it has a list of exports.
    is_ambient = file.path.endswith(".d.ts") and file.contains("\ninterface ") and not file.contains("export {")
    if not read or file.is_generated or file.read_error or is_ambient:
        return Exports(is_open=True)
    empty = Exports(is_open=bool(file.data) or file.language != "python")
    return file.reading("exports", lambda: read(file.source), empty)


def may_bind(file: File, name: str) -> bool:
    """Whether a Python or JavaScript file may bind a name in a way that `exports_of` does not show."""
    nothing: frozenset[str] = frozenset()
    return name in file.reading("possible names", lambda: possible_names(file.source), nothing)


def _manifests(project: Project, names: tuple[str, ...]) -> list[File]:
    """Returns those of the product: an example's packages are not what a reader installs."""
    return [project.file(path) for path in project.manifests if path.endswith(names) and not is_auxiliary(path)]


@remembered
def python_roots(project: Project) -> list[str]:
    """Returns the folders that hold top-level packages. A folder that is itself a package holds none."""
    homes = ["", *(posixpath.dirname(file.path) for file in _manifests(project, _PYTHON_MANIFESTS))]
    roots = dict.fromkeys(join(home, name) for home in homes for name in ("", "src", "lib", "python"))
    return [root for root in roots if not root or (project.exists(root) and not project.exists(f"{root}/__init__.py"))]


def is_distributed(project: Project, top: str) -> bool:
    """Whether a top-level Python name is one that the project is installed under, unlike `app` or `utils`."""
    packages = (file.facts.package for file in _manifests(project, _PYTHON_MANIFESTS))
    return any(package and fold(top) in fold(package.name) and len(top) > 3 for package in packages)


@remembered
def python_files(project: Project, module: str, importer: str = "") -> list[str]:
    """Returns the file of `tally.sums`, or of `.sums` as the importer means it. A package may be a bare folder."""
    name = module.lstrip(".")
    level = len(module) - len(name)
    homes = ["/".join(importer.split("/")[:-level])] if level else python_roots(project)
    stems = [join(home, name.replace(".", "/")) for home in homes]
    files = [stem + ending for stem in stems for ending in _PYTHON_ENDINGS if project.is_file(stem + ending)]
    return files[:1] or [stem for stem in stems if project.is_folder(stem)][:1]


@remembered
def npm_manifest(project: Project, module: str) -> File | None:
    """Returns the package.json that `@acme/tally/csv` belongs to, if the project has just one."""
    name = _package_of(module)
    candidates = (file for file in _manifests(project, ("package.json",)) if file.contains(f'"{name}"'))
    named = {file: package for file in candidates if (package := file.facts.package) and package.name == name}
    # A workspace's private root often has the name of the package that it publishes.
    files = [file for file, package in named.items() if not package.private] or list(named)
    return files[0] if len(files) == 1 and not files[0].facts.unparsable else None


def _package_of(module: str) -> str:
    return "/".join(module.split("/")[: 2 if module.startswith("@") else 1])


@remembered
def script_files(project: Project, module: str, importer: str = "") -> list[str] | None:
    """Returns the sources of `tally/csv`, or of `./csv` as the importer means it. None if `exports` forbids it."""
    if module.startswith("."):
        return _scripts_at(project, posixpath.join(posixpath.dirname(importer), module))
    manifest = npm_manifest(project, module)
    if not manifest:
        return []
    keys, subpath = json.loads(manifest.text), "." + module.removeprefix(_package_of(module))
    if keys.get("exports"):
        targets = _exported(keys["exports"], subpath)
    else:
        targets = [subpath] if subpath != "." else list(_strings([keys.get(key) for key in ENTRY_KEYS])) or ["index"]
    files: list[str] = []
    for target in map(posixpath.normpath, targets):
        inner = _BUILT.sub("", target)  # dist/esm/csv.js is built from src/csv.ts
        paths = (target, f"src/{inner}", f"source/{inner}", f"lib/{inner}", inner)
        found = (_scripts_at(project, posixpath.join(posixpath.dirname(manifest.path), path)) for path in paths)
        files += next(filter(None, found), [])
    return list(dict.fromkeys(files)) if targets or "publishConfig" in keys else None


def _exported(exports: object, subpath: str) -> list[str]:
    """Returns the targets of a subpath under every condition, since a sample does not say where it runs."""
    if not isinstance(exports, dict) or not any(key.startswith(".") for key in exports):
        exports = {".": exports}
    targets: list[str] = []
    for key, value in exports.items():
        head, star, tail = key.partition("*")
        if subpath == key or ((star or key.endswith("/")) and subpath.startswith(head) and subpath.endswith(tail)):
            middle = subpath.removeprefix(head).removesuffix(tail)
            targets += (item.replace("*", middle) if star else item + middle for item in _strings(value))
    return targets


def _strings(value: object) -> Iterator[str]:
    pending = [value]
    for item in pending:
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item


def _scripts_at(project: Project, path: str) -> list[str]:
    """Returns the files that a path may mean: TypeScript spells `a.ts` as `a.js`, and types stand beside the code."""
    stem = _SCRIPT_ENDING.sub("", posixpath.normpath(path))
    bases = () if stem.startswith(("..", "/")) else (stem, posixpath.normpath(f"{stem}/index"))
    return [base + ending for base in bases for ending in _SCRIPT_ENDINGS if project.is_file(base + ending)]


@remembered
def has_namespace(project: Project, namespace: str) -> bool:
    """Whether anything is declared in this namespace, or in one inside it: Tally.Io or Tally\\Io."""
    parts = re.split(r"\W++", namespace)
    files = (file for file in _may_declare_namespaces(project) if file.contains(namespace))
    return any(one.namespace.split(".")[: len(parts)] == parts for file in files for one in members_of(file))


@remembered
def _may_declare_namespaces(project: Project) -> list[File]:
    return [file for file in project.files("code") if file.language not in IMPORTED_BY_PATH]


@remembered
def is_own_module(project: Project, module: str) -> bool:
    """Whether a module is the project's own.

    As an import spells it, or by its last part: tally, tally.core, @acme/tally/sub, example.org/tally/v2.
    """
    if module.startswith(".") or any(map(project.is_file, python_files(project, module.partition(".")[0]))):
        return True
    manifests = (project.file(path) for path in project.manifests)
    packages = (file.facts.package for file in manifests if file.contains(re.split(r"\W|_", module)[0]))
    for package in filter(None, packages):
        last_part = re.sub(r"[/.]v\d++$", "", package.name).rpartition("/")[2]
        if module.startswith(package.name + "/") or fold(module) in (fold(package.name), fold(last_part)):
            return True
    return False


def is_own_namespace(project: Project, namespace: str) -> bool:
    """Whether the project declares its root: org.example.tally of org.example.tally.io, or Tally of Tally\\Io."""
    root = re.match(r"[a-z]\w*+(?:\.[a-z]\w*+){0,2}|\w++", namespace)
    return bool(root and has_namespace(project, root[0]))
