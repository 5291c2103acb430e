"""Which input of an Action, value of a chart, variable of a module or service of a Compose file a doc line means.

Such a name belongs to the files of one folder, so a namesake in another folder says nothing of it.
"""

import posixpath
import re

from ..code.interfaces import ACTION, COMPOSE, HELM, DataFile, belongs_to_its_folder, data_file_of
from ..model.claims import Claim, Invocation
from ..model.names import is_distinctive
from ..model.patterns import regex
from .files import File
from .members import Found, members_named, members_of
from .memo import remembered
from .project import Project, join, parents
from .repository import repository_names

# ann/ferry/upload@v2, git::https://github.com/ann/ferry.git//modules/dock?ref=v2
_REPOSITORY = regex(r"(?:.*\.(?:com|org)[:/])?([\w-]++)/([\w.-]+?)(?:\.git)?(?:/++([^@?]*+))?(?:[@?].*+)?")
# ann/ferry/aws//modules/dock, which is in the repository ann/terraform-aws-ferry
_REGISTRY = regex(r"([\w-]++)/([\w-]++)/(\w++)(?://(.*+))?")
_MAJOR = r"@v(\d{1,6}+)\b"
_FEWEST_PASSED = 3


@remembered
def _interfaces(project: Project) -> dict[tuple[DataFile, str], list[File]]:
    """The files of each interface, by its kind and folder."""
    found: dict[tuple[DataFile, str], list[File]] = {}
    for path in (*project.paths("code"), *project.paths("config")):
        row, folder = data_file_of(path), posixpath.dirname(path)
        if row and belongs_to_its_folder(path) and (not row.beside or project.is_file(join(folder, row.beside))):
            found.setdefault((row, folder), []).append(project.file(path))
    return found


@remembered
def keys_of(project: Project, kind: str, folder: str) -> dict[tuple[str, str], Found]:
    """The keys of one interface, by owner and name. Any Compose file may be chosen with -f, so all count as one."""
    found: dict[tuple[str, str], Found] = {}
    for (row, home), files in _interfaces(project).items():
        if row.name == kind and (home == folder or row is COMPOSE):
            keys = [Found(file, member) for file in files for member in members_of(file)]
            keys.sort(key=lambda key: key.member.value.kind != "unset")  # one with a default wins over one in a comment
            found |= {(key.member.owner, key.member.name): key for key in keys}
    return found


def key_meant(claim: Claim, project: Project) -> Found | None:
    """The key that a claim from `tied` means, if this state of the project has it."""
    assert claim.command
    keys = keys_of(project, claim.command.program, claim.command.folder)
    if claim.command.program == ACTION.name:  # GitHub ignores letter case
        return {(owner, name.lower()): key for (owner, name), key in keys.items()}.get(
            (claim.scope[0], claim.name.lower())
        )
    return keys.get((claim.scope[0], claim.name))


def tied(claim: Claim, doc: File, project: Project) -> Claim | None:
    """The claim, tied to the one key that it means: `command` is its interface, and `scope` its owner. Else None."""
    ranked = []
    for (row, folder), files in _interfaces(project).items():
        if any(file.contains(claim.name) for file in files) and _is_about(claim, doc, row, folder, project):
            keys = keys_of(project, row.name, folder)
            for owner in [owner for owner, name in keys if name == claim.name]:
                shared = sum((owner, name) in keys for name in set(claim.siblings) - {claim.name})
                if rank := _fit(claim, row, owner, shared):
                    is_named = bool(folder) and posixpath.basename(folder) in doc.text
                    interface = Invocation(row.name, folder="" if row is COMPOSE else folder)
                    usage = "declared" if claim.kind == "key" else claim.usage
                    ranked.append(((*rank, is_named), claim._replace(usage=usage, command=interface, scope=(owner,))))
    top = max((rank for rank, _ in ranked), default=None)
    best = {one for rank, one in ranked if rank == top}
    return best.pop() if len(best) == 1 else None


def _fit(claim: Claim, row: DataFile, owner: str, shared: int) -> tuple[int, ...]:
    """How well a claim fits a key of its name, to be compared with other fits. () if it does not mean that key.

    `shared` counts the names beside the claim that are beside the key too.
    """
    sections = tuple(owner.split(".")) if row.is_nested and owner else ()
    if claim.usage == "passed":
        return (0, 0, 0) if ".".join(claim.scope) == owner else ()
    if claim.usage == "sample" and not row.is_nested:
        return ()  # only a step or a block that names the interface passes anything to it
    if claim.usage in ("sample", "qualified"):
        fits = claim.scope == sections
    elif claim.kind == "default":  # its sibling is the name as it is written, and headings may give the rest
        written = claim.siblings[0].count(".")
        fits = written <= len(sections) and (not sections or claim.scope[-len(sections) :] == sections)
    else:
        fits = not sections or claim.scope[-len(sections) :] == sections
    is_a_name = sections or shared or is_distinctive(claim.name) or claim.usage in ("entry", "literal", "word")
    # An output may have the name of an input. Only a heading tells them apart.
    is_under_its_heading = owner.startswith("output") == ("output" in claim.section.lower().rpartition(">")[2])
    return (len(sections), is_under_its_heading, shared) if fits and is_a_name else ()


def _is_about(claim: Claim, doc: File, row: DataFile, folder: str, project: Project) -> bool:
    """Whether a line may be about one interface: by the address that it gives, or else by where its page lies."""
    if claim.command and claim.command.program != row.name:
        return False
    if row is COMPOSE:  # a service's name is an ordinary word, except in a command
        return bool(claim.command)
    if claim.command and claim.command.folder:
        return _is_its_address(claim, doc, row, folder, project)
    home = next((above for above in parents(doc.path) if (row, above) in _interfaces(project)), None)
    if home is not None:
        return home == folder
    # A chart often mirrors the settings of the program beside it, and this page may be about those.
    is_a_setting_too = any(one.file.language and one.member.role == "key" for one in members_named(project, claim.name))
    return (doc.contains(f"{folder}/") or row.name.encode() in doc.lowered) and not is_a_setting_too


def _is_its_address(claim: Claim, doc: File, row: DataFile, folder: str, project: Project) -> bool:
    """Whether a step's `uses`, a module's `source` or the chart of a helm command leads to this folder."""
    assert claim.command
    address = claim.command.folder
    if any(posixpath.normpath(join(above, address)) == (folder or ".") for above in parents(doc.path)):
        return True
    if row is HELM:  # ann/ferry, oci://example.org/ann/ferry
        name = re.escape(address.rstrip("/").rpartition("/")[2])
        return bool(re.search(rf"""(?m)^name: *+["']?{name}(?![\w-])""", project.file(join(folder, row.beside)).text))
    if row.name == "terraform" and (module := _REGISTRY.fullmatch(address)):
        address = f"{module[1]}/terraform-{module[3]}-{module[2]}/{module[4] or ''}"
    remote = _REPOSITORY.fullmatch(address)
    if not remote or (remote[3] or "").strip("/") != folder or _pins_an_older_major(address, doc, project):
        return False
    if names := repository_names(project):
        return any(name.endswith(f"/{remote[1]}/{remote[2]}".lower()) for name in names)
    # Nothing says which repository this is. Then the keys have to show it.
    keys = keys_of(project, row.name, folder)
    return len(claim.siblings) >= _FEWEST_PASSED and all((claim.scope[0], name) in keys for name in claim.siblings)


def _pins_an_older_major(address: str, doc: File, project: Project) -> bool:
    """Whether a step uses ann/ferry@v1 although its page or the README shows ann/ferry@v2. v1 keeps its own keys."""
    pinned = re.search(_MAJOR, address)
    if not pinned:
        return False
    action = address[: pinned.start()]
    return int(pinned[1]) < max(_newest_major(page, action) for page in (doc, project.file("README.md")))


@remembered
def _newest_major(page: File, action: str) -> int:
    return max(map(int, re.findall(re.escape(action) + _MAJOR, page.text)), default=0)
