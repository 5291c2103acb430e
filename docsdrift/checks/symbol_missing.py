"""A code sample imports a name from this project, or passes it a keyword argument, that is gone."""

import json
import re
from collections.abc import Iterable, Iterator

from ..code.symbols import EXTENSIONS, resolve
from ..model.api import Module, Symbol
from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.programs import programs_of
from ..project.roles import Role
from ..project.symbols import Modules, module_of
from ..project.view import Project
from .losses import if_it_was_there, lost
from .rules import Rules, Watched, absent, broken, holds, nearest

_ANY = "*"  # watched for a change that may take away any name of its package
_ENTRIES = ("name", "exports", "main", "module", "source", "types", "typings", "browser")


def _uses(doc: File) -> tuple[Claim, ...]:
    if b"import" not in doc.data and b"require(" not in doc.data or doc.is_record:
        return ()
    from ..docs.samples import uses

    return doc.reading("uses", lambda: tuple(uses(doc.page)), ())


def _module_name(path: str) -> str:
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return folders[-1] if folders and stem in ("__init__", "index") else stem


def _offered(module: Module, path: str) -> list[Symbol]:
    """The public names. What a module with code of its own imports is for its own use, unless it says otherwise."""
    passes_on = not path.endswith(".py") or path.endswith("__init__.py") or not any(s.signature for s in module.symbols)
    return [
        symbol
        for symbol in module.symbols
        if symbol.name in (module.public or ())
        or symbol.name[:1] != "_"
        and (not symbol.module or passes_on and bool(symbol.original))
    ]


def _watched(file: File) -> Iterator[Watched]:
    if file.path.endswith("package.json") and file.facts.package:
        yield _ANY, _entries(file.text)
    if not file.path.endswith(EXTENSIONS) or not file.exists:
        return
    module = module_of(file)
    yield _module_name(file.path), "module"
    yield from ((_ANY, star) for star in module.stars)
    yield from ((name, "listed") for name in module.public or ())
    for symbol in _offered(module, file.path):
        yield _ANY if symbol.name == "default" else symbol.name, (symbol.name, symbol.module, symbol.original)
        if symbol.signature:
            yield from ((keyword, symbol.name) for keyword in symbol.signature.keywords)
            yield symbol.name, (symbol.signature.bases, symbol.signature.is_open)


def _entries(text: str) -> str:
    try:
        manifest = json.loads(text)
    except ValueError:
        return ""
    return repr([manifest.get(key) for key in _ENTRIES]) if isinstance(manifest, dict) else ""


def _last(name: str) -> str:
    """`total` of `tally.total`; `rounding` of `tally.total(rounding=)`."""
    return re.split(r"[.(/]", name.removesuffix("=)"))[-1]


def _packages(path: str, project: Project) -> set[str]:
    """The names under which a file's package is imported."""
    if path.endswith((".py", ".pyi")):
        roots = [root for root in Modules(project).python_roots() if not root or path.startswith(root + "/")]
        return {re.split(r"[/.]", path[len(root) :].lstrip("/"))[0] for root in roots}
    programs = programs_of(project)
    return {package.name for package in programs.packages(programs.folder_of(path)) if package.name}


def _used(package: str, names: set[str], project: Project) -> Iterator[str]:
    imports = re.compile(rf"""(?:from |import |, |["']){re.escape(package)}\b""")
    for doc in project.holding("doc", package):
        if imports.search(doc.text) and (spelled := [name for name in names if name in doc.text]):
            parts = {part for claim in _uses(doc) for part in (package, *re.split(r"[./(=]", claim.name))}
            yield from parts.intersection(spelled)


class SymbolMissing(Rules):
    kind = "symbol"
    is_hurt_by_gains = False

    def claims(self, doc: File, project: Project) -> Iterable[Claim]:
        return _uses(doc)

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        found = resolve(claim, Modules(project))
        where = Location(found.path, found.line) if found.path else None
        if found.status in ("found", "foreign"):
            return holds(where)
        if found.status == "unknown":
            return unknown("name could come from elsewhere")
        if claim.name.endswith("=)"):
            return absent("", f"{claim.name.partition('(')[0]} takes no keyword {_last(claim.name)}.", where)
        return absent("", f"{claim.name} cannot be imported.", where)

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        from ..docs.names import is_placeholder

        name = _last(claim.name)
        if claim.setting == "python" and not Modules(project).is_distributed(claim.name.partition(".")[0]):
            return verdict._replace(reason="module may be the reader's own")
        if is_placeholder(name) or re.search(r"(?i)(?:^|[./])(?:my|your|some|foo|new_|custom|example)", claim.name):
            return unknown("placeholder")
        if claim.setting != "python" and claim.name == claim.value and project.holding("code", claim.name):
            return verdict._replace(reason="module may be made by a bundler")
        known = module_of(project.file(verdict.code.path)).symbols if verdict.code and "(" not in claim.name else ()
        return broken(verdict._replace(suggestion=nearest(name, (one.name for one in known))), certain=False)

    def review(self, claim: Claim, now: Verdict, then: Verdict, before: Project, after: Project) -> Verdict:
        """Suggests the one name, or keyword, that the change added where the old one stood."""
        if not then.code or not then.code.line:
            return if_it_was_there(now, then)
        is_keyword, old = claim.name.endswith("=)"), _last(claim.name)
        had, has = (module_of(side.file(then.code.path)).symbols for side in (before, after))
        if is_keyword:
            owners = {one.name for one in had if one.signature and one.signature.line == then.code.line}
            was, new = (
                {word for one in side if one.name in owners and one.signature for word in one.signature.keywords}
                for side in (had, has)
            )
        else:
            was, new = ({one.name for one in side if one.name[:1] != "_" and not one.module} for side in (had, has))
        if len(added := sorted(new - was)) == 1 and was - new == {old}:
            return now._replace(suggestion=f"{added[0]} was added; if it replaces {old}, use it here.")
        return now._replace(suggestion=nearest(old, added))

    def traces(self, claim: Claim, file: File) -> int:
        return 0  # an import that is followed to its end cannot be served from elsewhere

    def watch(self, file: File, role: Role) -> Iterable[Watched]:
        if role == "doc":
            return ((_ANY, (claim.name, claim.value)) for claim in _uses(file))
        return _watched(file) if role == "code" else ()

    def widen(self, names: set[str], before: Project, after: Project) -> set[str]:
        """Only what went can break a sample, and only a page that imports its package need be read."""
        gone: dict[str, set[str]] = {}
        for file, lost_names in lost(self, "code", before, after):
            for package in _packages(file.path, before):
                gone.setdefault(package, set()).update(package if name == _ANY else name for name in lost_names)
        return {name for package in gone for name in _used(package, gone[package], after)}


RULES = SymbolMissing()
