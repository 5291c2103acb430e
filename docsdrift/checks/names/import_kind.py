"""The names that Python and JavaScript modules offer, and the keywords of Python's functions."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator

from ...code.symbols import EXTENSIONS
from ...model.api import Module, Symbol
from ...model.claims import Claim
from ...model.definitions import Definition
from ...model.pages import Page
from ...project.diff import Diff
from ...project.files import File
from ...project.kind import Kind
from ...project.programs import programs_of
from ...project.project import Project
from ...project.symbols import Modules, module_of

# import tally, from tally import total, import { total } from "tally", require("tally")
_IMPORT = re.compile(rb"""(?m)^[^\w\n]*+(?:In \[\d++\]: )?(?:from \S++ )?import\b|\b(?:require|import)\(""")
_ENTRY_KEYS = ("name", "exports", "main", "module", "source", "types", "typings", "browser")  # of package.json


class Symbols(Kind):
    name = "symbol"
    is_named_within_scope = True

    def definitions(self, file: File) -> Iterator[Definition]:
        if not file.path.endswith(EXTENSIONS):
            return
        module = module_of(file)
        yield Definition(_module_name(file.path), is_sure=False)
        yield from (Definition(name, is_sure=False) for name in module.public or ())
        for symbol in _offered(module, file.path):
            signature = symbol.signature
            traits = (symbol.module, symbol.original, signature and (signature.bases, signature.is_open))
            yield Definition(symbol.name, symbol.line, traits=traits, is_sure=not symbol.module)
            if signature:
                yield from (Definition(word, signature.line, scope=(symbol.name,)) for word in signature.keywords)

    def background(self, file: File) -> Hashable:
        """What may take away any name of the package: its entry points, and `export *`."""
        if file.path.endswith("package.json") and file.facts.package:
            manifest = json.loads(file.text) if not file.facts.unparsable else {}
            return repr([manifest.get(key) for key in _ENTRY_KEYS])
        return module_of(file).stars if file.path.endswith(EXTENSIONS) else ()

    def read_claims(self, page: Page) -> Iterable[Claim]:
        from ...docs.samples import uses

        return uses(page)

    def claimed_in(self, doc: File) -> list[Claim]:
        """A quick look at the doc's bytes spares parsing most."""
        return super().claimed_in(doc) if _IMPORT.search(doc.data) else []

    def count_unread(self, file: File, name: str) -> int:
        return 0  # an import that is followed to its end cannot be served from elsewhere


def _module_name(path: str) -> str:
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return folders[-1] if folders and stem in ("__init__", "index") else stem


def _offered(module: Module, path: str) -> Iterator[Symbol]:
    """The public names. What a Python module with code of its own imports is for its own use."""
    has_own_code = any(symbol.signature for symbol in module.symbols)
    passes_imports_on = not path.endswith(".py") or path.endswith("__init__.py") or not has_own_code
    for symbol in module.symbols:
        is_passed_on = passes_imports_on and bool(symbol.original)
        is_public = not symbol.name.startswith("_") and (not symbol.module or is_passed_on)
        if is_public or symbol.name in (module.public or ()):
            yield symbol


def lost_imports(diff: Diff) -> set[str]:
    """The names that modules lost, and the packages of which any import may now fail."""
    changes = diff.of(SYMBOLS)
    whole = {old.path for old, _ in changes.background if old.exists}
    whole |= {file.path for file, lost in changes.lost if lost.name == "default"}  # a default import does not say so
    return {lost.name for _, lost in changes.lost} | {name for path in whole for name in _packages(path, diff.before)}


def _packages(path: str, project: Project) -> set[str]:
    """The names under which a file's package is imported."""
    if path.endswith((".py", ".pyi")):
        roots = [root for root in Modules(project).python_roots() if not root or path.startswith(root + "/")]
        return {re.split(r"[/.]", path[len(root) :].lstrip("/"))[0] for root in roots}
    programs = programs_of(project)
    return {package.name for package in programs.packages(programs.folder_of(path)) if package.name}


SYMBOLS = Symbols()
