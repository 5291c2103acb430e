"""What a name alone cannot show: whether it can still be imported from the place that a sample says."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator

from ...model.claims import Claim
from ...model.definitions import Definition
from ...model.findings import Location
from ...model.pages import Page
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project import modules
from ...project.diff import Diff
from ...project.files import File
from ...project.kind import Kind
from ...project.members import definitions_named, members_named, members_of
from ...project.modules import exports_of, may_bind, python_files, script_files
from ...project.programs import programs_of
from ...project.project import Project
from .kind import LIBRARY_NAMES

OPEN = Unknown("name could come from elsewhere", "It may be there without being spelled out: __getattr__, **kwargs.")
# import tally, from tally import total, use Tally\Cart, using Tally, require("tally")
_IMPORT = regex(rb"(?m)^[^\w\n]*+(?:In \[\d++\]: )?(?:from \S++ )?(?:import|use|using)\b|\b(?:require|import)\(")


class Imports(Kind):
    name = "symbol"

    def definitions(self, file: File) -> Iterator[Definition]:
        if file.language not in modules.IMPORTED_BY_PATH:
            for member in members_of(file):
                if member.namespace and not member.owner:
                    yield Definition(member.name, member.line, scope=(member.namespace,))
                    yield Definition(member.namespace, is_sure=False)
        elif file.language in ("python", "javascript"):
            exports = exports_of(file)
            module = re.sub(r"/(?:__init__|index)\.[^/]++$", "", file.path).rpartition("/")[2].partition(".")[0]
            yield from (Definition(name, is_sure=False) for name in (module, *(exports.listed or ())))
            # What a Python module with code of its own imports is for its own use.
            passes_on = file.language != "python" or "__init__" in file.path or not re.search(r"\bdef ", file.text)
            for one in exports.bound:
                if one.name[0] not in "_*" and (passes_on or not one.original):
                    yield Definition(one.name, one.line, traits=one[2:], is_sure=not one.original)

    def background(self, file: File) -> Hashable:
        """Returns what may take away any name of the package: its entry points, and `export *`."""
        if file.path.endswith("package.json") and file.facts.package:
            manifest = json.loads(file.text) if not file.facts.unparsable else {}
            return repr([manifest.get(key) for key in ("name", "exports", *modules.ENTRY_KEYS)])
        return tuple(one.module for one in exports_of(file).bound if one.name == "*")

    def read_claims(self, page: Page) -> Iterable[Claim]:
        return (claim for claim in LIBRARY_NAMES.read_claims(page) if claim.kind == self.name)

    def claimed_in(self, doc: File) -> list[Claim]:
        """A doc's imports.

        A quick look at its bytes spares parsing most docs, and one reading gives its other names too.
        """
        may_import = doc.reading("may import", lambda: bool(_IMPORT.search(doc.data)), False)
        claims = doc.claims_by(LIBRARY_NAMES.claim_reader) if may_import else ()
        return [claim for claim in claims if claim.kind == self.name]


IMPORTS = Imports()


def lost_imports(diff: Diff) -> set[str]:
    """Returns the names that modules lost, and the packages of which any import may now fail."""
    changes = diff.of(IMPORTS)
    whole = {old.path for old, _ in changes.background if old.exists}
    whole |= {file.path for file, lost in changes.lost if lost.name == "default"}  # a default import does not say so
    return {lost.name for _, lost in changes.lost} | {name for path in whole for name in _packages(path, diff.before)}


def _packages(path: str, project: Project) -> set[str]:
    """Returns the names under which a file's package is imported."""
    if path.endswith((".py", ".pyi")):
        roots = [root for root in modules.python_roots(project) if not root or path.startswith(root + "/")]
        return {re.split(r"[/.]", path[len(root) :].lstrip("/"))[0] for root in roots}
    programs = programs_of(project)
    return {package.name for package in programs.packages(programs.folder_of(path)) if package.name}


def judge(claim: Claim, project: Project) -> Verdict:
    """Returns whether an import works. `claim.name` starts with the module, which is `claim.value`."""
    follow = {"python": _from_python, "javascript": _from_npm}.get(claim.usage, _from_a_namespace)
    verdict = follow(claim.value, claim.name[len(claim.value) + 1 :], project)
    return Missing(f"{claim.name} cannot be imported.", verdict.code) if isinstance(verdict, Missing) else verdict


def where_it_is(claim: Claim, project: Project) -> str:
    """Returns a sentence with the file that defines what an import fails to find. "" unless just one does."""
    name = claim.name[len(claim.value) + 1 :]
    found = definitions_named(project, name) if name.isidentifier() else []
    paths = {one.file.path for one in found if not one.member.owner}
    return f"{name} is defined in {paths.pop()}." if len(paths) == 1 else ""


def _from_python(module: str, rest: str, project: Project) -> Verdict:
    """The verdict on a Python import.

    Past the imported module only the last part can be missing, so that one fault gives one finding.
    """
    parts = [*module.split("."), *filter(None, rest.split("."))]
    paths = python_files(project, parts[0])
    if not paths:
        return NotOurs()
    for count, part in enumerate(parts[1:], 2):
        if submodule := python_files(project, ".".join(parts[:count])):
            paths = submodule
            continue
        verdict = _offered(part, paths, project, set())
        if isinstance(verdict, Missing) and (part.startswith("_") or part == "version" or "_pb2" in part):
            return OPEN  # a build may make it
        is_in_the_module = count <= module.count(".") + 1
        return verdict if count == len(parts) or (is_in_the_module and isinstance(verdict, Missing)) else OPEN
    return Holds(Location(paths[0]))


def _from_npm(module: str, name: str, project: Project) -> Verdict:
    manifest = modules.npm_manifest(project, module)
    if not manifest:
        return NotOurs()
    paths = script_files(project, module)
    if paths is None:
        return Missing("", Location(manifest.path))
    return Holds(Location(paths[0])) if paths and not name else _offered(name, paths, project, set())


def _offered(name: str, paths: list[str], project: Project, seen: set[tuple[str, str]]) -> Verdict:
    """Returns whether one of these files has a name, following re-exports. `seen` ends a circle of them."""
    is_open = not paths
    pending = list(paths)
    for path in pending:
        file = project.file(path)
        if (path, name) in seen or not project.is_file(path):
            is_open = is_open or not project.is_file(path)
            continue
        seen.add((path, name))
        exports = exports_of(file)
        bound = [one for one in exports.bound if one.name == name]
        if path not in paths and exports.listed is not None and name not in exports.listed:
            continue  # a star does not bring it
        if len(bound) == 1 and bound[0].module not in ("", "."):
            source = _offered(bound[0].original, _files_of(bound[0].module, file, project), project, seen)
            if isinstance(source, Holds | Missing):
                return source
        if bound or (path.endswith("/__init__.py") and python_files(project, f".{name}", path)):
            return Holds(Location(path, bound[-1].line if bound else 0))
        starred = [_files_of(one.module, file, project) for one in exports.bound if one.name == "*"]
        pending += (other for files in starred for other in files if name != "default")
        is_open = is_open or exports.is_open or may_bind(file, name) or file.facts.unparsable or not all(starred)
    return OPEN if is_open else Missing("", Location(paths[0]))


def _files_of(module: str, importer: File, project: Project) -> list[str]:
    find = python_files if importer.language == "python" else script_files
    return find(project, module, importer.path) or []


def _from_a_namespace(namespace: str, name: str, project: Project) -> Verdict:
    r"""The verdict on a name from a namespace: `use Tally\Io\Reader`, `import org.tally.Reader` or `using Tally.Io`.

    The last part may be a namespace too.
    """
    for found in members_named(project, name) if name else ():
        if found.member.namespace == namespace.replace("\\", "."):
            return Holds(found.location)
    whole = namespace + ("." if "." in namespace else "\\") + name if name else namespace
    if modules.has_namespace(project, whole):
        return Holds()
    return Missing("") if modules.is_own_namespace(project, namespace) else NotOurs()
