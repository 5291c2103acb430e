"""Docs state a minimum version, a release, a package name or a dependency that the manifest no longer has."""

import re
from collections.abc import Iterable

from ...docs.versions.dependencies import dependency_claims
from ...model import versions
from ...model.claims import Claim, Rewrite
from ...model.definitions import Definition
from ...model.names import fold
from ...model.patterns import regex
from ...model.verdicts import Differs, Holds, Missing, NotOurs, Unknown, Verdict
from ...model.versions import number_in
from ...project.diff import Diff
from ...project.files import File
from ...project.memo import remembered
from ...project.modules import python_files
from ...project.project import Project, parents
from ...project.versions import (
    Stated,
    constant_in,
    declares,
    is_in_module,
    is_private,
    nearest_to,
    own_packages,
    package_lists,
    short_name,
    stated,
    version_of,
)
from .. import select
from ..base import Case, Check, Fix, Stake, Trail
from .kind import OWN_VERSION, UNNAMED, VERSIONS
from .version_doubts import DOUBTS, RUNTIME_NAMES, new_name

# --hash=sha256:9f86..., integrity="sha384-oqVu...", or a bare digest
_CHECKSUM = regex(r"(?i)\bsha(?:1|256|384|512)(?:[:=-]|sum)|--hash\b|\b[0-9a-f]{32}")
_EXACT = regex(r"===?[\w.+]++|v?\d++(?:\.\d++){3}")  # one release: ==1.2, 1.2.3.4
_FLAVOUR = regex(r"(?i)\d[.-](?!alpha|beta|snapshot)[a-z]{3,}+\Z")  # 1.2-android, 1.2.Final: a patch would drop it
_CHECKSUM_REACH = 5  # lines
_BROKEN_MANIFEST = Unknown("manifest not readable", "A manifest could not be read, and may state it.")
_BETWEEN_RELEASES = Unknown(
    "version is a pre-release", "The code is between releases, and does not say which was the last: 2.0.0-dev."
)


class VersionMismatch(Check):
    judges_written_lines = False  # a page is often written for the next release, or shows one as an example
    kind = VERSIONS
    doubts = DOUBTS

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        """The page's claims of versions, and in a change those of lost packages too.

        Pages name many packages. Only a change can show that one was this project's, or its dependency.
        """
        if not stake:
            return [one for one in VERSIONS.claimed_in(doc) if one.value or _package_imported_as(one, project)]
        diff = stake.diff
        if not _changed(diff) and self.id not in select(project.store.options.checks).full:
            return []  # no line can have become false, and those that the change wrote are not judged
        claims = [claim for claim in VERSIONS.claimed_in(doc) if claim.value]
        for name in _names_lost(diff, "package"):
            claims += [claim for claim in VERSIONS.claimed_in(doc) if not claim.value and _is_name(claim, name)]
        for name in _names_lost(diff, "dependency"):
            if fold(name).encode("utf-8", "replace") in doc.folded:
                claims += dependency_claims(doc.page, name)
        return claims

    def at_stake(self, diff: Diff) -> set[str]:
        """The words of the versions and packages that changed.

        A constant has no name of its own, so the project's version is sought by the names of its packages.
        """
        words: set[str] = set()
        for changed in _changed(diff):
            if changed.scope[0] not in OWN_VERSION:
                words.update(VERSIONS.spellings_of(changed))
                continue
            names = {short_name(one.fact.name) for one in own_packages(diff.before)}
            if changed.scope[0] != "image" or changed.name in names:
                words.update(UNNAMED, names)
        return words

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.usage == "minimum":
            verdict = _judge_minimum(claim, doc, project)
        elif claim.usage == "refused":
            verdict = _judge_refusal(claim, doc, project)
        elif claim.usage == "needed":
            verdict = _judge_dependency(claim, project)
        elif claim.value:
            verdict = _judge_release(claim, doc, project)
        else:
            verdict = _judge_name(claim, project)
        if isinstance(verdict, Missing | Differs) and _may_be_in_a_broken_manifest(claim, doc, project):
            return _BROKEN_MANIFEST
        return verdict

    def trail(self, case: Case) -> Trail:
        """For a refused version, the manifest's line that may have refused it too: `requires-python = "<3.14"`."""
        code = case.verdict.code
        if case.claim.usage != "refused" or not code:
            return Trail()
        key = re.search(r"[\w-]++", case.project.file(code.path).row(code.line))
        return Trail((code.path,), key[0] if key else "")

    def fix(self, case: Case) -> Fix:
        claim, verdict = case.claim, case.verdict
        if claim.usage == "refused":
            return Fix("If it is supported now, take this out.", confidence="medium")
        if isinstance(verdict, Differs):
            return _new_version(case, verdict.value)._replace(confidence="high" if case.change else "medium")
        if not case.change:
            meant = _package_imported_as(claim, case.project)
            assert meant  # no other name is judged without a change
            return Fix(f"This project is published as {meant.fact.name}.", meant.location, confidence="medium")
        if claim.usage != "needed" and (renamed := new_name(case)):
            old, new = case.was.name, renamed.fact.name
            # A version that stands beside the former name need not exist under the new one.
            is_pinned = any(other.line == claim.line for other in self.claims(case.doc, case.project))
            rewrite = None if is_pinned else Rewrite(old, new)
            return Fix(f"Replace {old} with {new}.", renamed.location, rewrite, name=old)
        return Fix(code=case.was.code, is_removal=True)


def _new_version(case: Case, version: str) -> Fix:
    """The fix that gives the new version.

    It has no rewrite in a list of versions, or where a file's name repeats the number: more has to change there.
    """
    claim = case.claim
    numbers = versions.NUMBER.findall(claim.value)
    row = case.doc.row(claim.line)
    is_a_last_part = f".{numbers[0]}" in row  # the 8 of "Java 1.8"
    is_one_of_several = len(numbers) > 1 or len(claim.siblings) > 1 or row.count(numbers[0]) > 1
    if is_one_of_several or is_a_last_part or _FLAVOUR.search(claim.value):
        return Fix(f"Update this line for {version}.")
    nearby = range(claim.line - _CHECKSUM_REACH, claim.line + _CHECKSUM_REACH + 1)
    if claim.usage != "minimum" and any(_CHECKSUM.search(case.doc.row(line)) for line in nearby):
        return Fix(f"Update this line, and the checksum that goes with it, for {version}.")
    old = re.sub(r"^\W++|\.[*x]\Z", "", claim.value)  # of "^v1.2.x", v1.2
    new = "v" + version if old.startswith("v") else version
    return Fix(f"Replace {old} with {new}.", rewrite=Rewrite(old, new) if case.change else None)


def _changed(diff: Diff) -> list[Definition]:
    """What a change took away or altered, and the limits that it set on a runtime."""
    lost, gained, _ = diff.of(VERSIONS)
    return [one for _, one in lost] + [one for _, one in gained if one.scope == ("runtime",)]


@remembered
def _names_lost(diff: Diff, role: str) -> list[str]:
    had, has = ({one.name for _, one in side if one.scope == (role,)} for side in diff.definitions(VERSIONS))
    return sorted(had - has)


def _judge_minimum(claim: Claim, doc: File, project: Project) -> Verdict:
    """The verdict on a minimum version. A doc may leave off the last parts: "Node 18+" is right for >=18.17."""
    role = "runtime" if claim.name in RUNTIME_NAMES else "dependency"
    named = [one for one in stated(project, role) if fold(one.fact.name) == fold(claim.name)]
    found = nearest_to(doc, named, project)
    if not found:  # a package that sets no limit on its runtime admits every version
        unlimited = nearest_to(doc, [one for one in own_packages(project) if one.fact.registry == claim.name], project)
        return Holds(unlimited[0].location) if unlimited else NotOurs()
    oldest = min(found, key=lambda one: versions.floor_of(one.fact.version, one.fact.registry))
    floor, written = versions.floor_of(oldest.fact.version, oldest.fact.registry), number_in(claim.value)
    name = RUNTIME_NAMES.get(claim.name, oldest.fact.name)
    if floor < versions.after_series(written):
        admitted = [run for one in found for run in versions.intervals(one.fact.version, registry=one.fact.registry)]
        refused = [one for one in claim.siblings if not versions.admits_some_of(admitted, number_in(one))]
        if not (admitted and refused and len(claim.siblings) > 1):
            return Holds(oldest.location, value=versions.spelled(floor))
        problem = f"{oldest.file.path} asks for {name} {oldest.fact.version}, which does not admit {refused[0]}."
        return Differs(problem, oldest.location, oldest.fact.version, name)
    problem = f"{oldest.file.path} asks for {name} {oldest.fact.version}, which does not admit {claim.value}."
    # As many parts as the doc has, and more where they matter: 18.2.0 is 18.2 for a doc that said 17.
    needed = max(len(written), *(count for count, part in enumerate(floor, 1) if part))
    return Differs(problem, oldest.location, versions.spelled(floor[:needed]), name)


def _judge_refusal(claim: Claim, doc: File, project: Project) -> Verdict:
    """The verdict on a version that a page calls unsupported. It holds while a manifest keeps that version out."""
    found = nearest_to(doc, [one for one in stated(project, "runtime") if one.fact.name == claim.name], project)
    for one in found:
        admitted = versions.intervals(one.fact.version, registry=one.fact.registry)
        if not versions.admits_some_of(admitted, number_in(claim.value)):
            return Holds(one.location)
    if not found:
        return NotOurs()
    name, limit = RUNTIME_NAMES[claim.name], found[0].fact.version
    problem = f"{found[0].file.path} asks for {name} {limit}. It has no limit that keeps out {claim.value}."
    return Differs(problem, found[0].location, limit, name)


def _package_imported_as(claim: Claim, project: Project) -> Stated | None:
    """The package ferry-cli for `pip install ferry`, if the code of ferry-cli is imported as ferry."""
    if claim.usage != "python" or _packages_named(claim, project):
        return None
    alike = (one for one in own_packages(project) if one.fact.registry == "python" and not is_private(one.file))
    meant = next((one for one in alike if claim.name in re.split(r"[-_.]", one.fact.name)), None)
    return meant if meant and any(path.endswith("__init__.py") for path in python_files(project, claim.name)) else None


def _judge_dependency(claim: Claim, project: Project) -> Verdict:
    for manifest in package_lists(project):
        if where := declares(manifest, claim.name):
            return Holds(where)
    return Missing(f"No manifest has the dependency {claim.name}.")


def _judge_name(claim: Claim, project: Project) -> Verdict:
    for package in _packages_named(claim, project):
        if not is_private(package.file):
            return Holds(package.location, package.fact.name)
    return Missing(f"No package of this project is called {claim.name}.")


def _judge_release(claim: Claim, doc: File, project: Project) -> Verdict:
    if claim.usage == "current" and claim.name in UNNAMED:
        packages = nearest_to(doc, stated(project, "package"), project)
        if not packages and (constant := constant_in(project, "")):  # a project with no manifest, such as a script
            return _compared(claim, constant, constant)
    else:
        packages = _packages_named(claim, project)
    releases = [(package, release) for package in packages if (release := version_of(project, package))]
    # Of several packages in one folder, the one whose version comes next after the doc's is the one that it meant.
    written = number_in(claim.value)
    releases.sort(key=lambda pair: (number_in(pair[1].fact.version) < written, number_in(pair[1].fact.version)))
    verdicts = [_compared(claim, package, release) for package, release in releases]
    return next((one for one in verdicts if not isinstance(one, Differs)), verdicts[0] if verdicts else NotOurs())


def _compared(claim: Claim, package: Stated, release: Stated) -> Verdict:
    version, written = release.fact.version, number_in(claim.value)
    number = number_in(version)
    is_for_cargo = package.fact.registry == "rust" and claim.usage in ("rust", "toml")
    wanted = versions.intervals(claim.value, bare="^" if is_for_cargo else "", registry=package.fact.registry)
    is_exact = bool(_EXACT.fullmatch(claim.value))
    is_the_same = versions.release_of(claim.value) == versions.release_of(version)
    if not wanted or (is_the_same if is_exact else versions.admits(wanted, number)):
        return Holds(release.location)
    if versions.is_pre_release(version):
        return Holds(release.location) if versions.may_precede(written, number) else _BETWEEN_RELEASES
    name = short_name(package.fact.name)
    problem = f"The version of {name or 'the project'} is {version}, not {claim.value}."
    shown = version.removeprefix("v") if is_exact else versions.spelled(versions.in_full(number)[: len(written)])
    return Differs(problem, release.location, shown, name)


def _packages_named(claim: Claim, project: Project) -> list[Stated]:
    """The project's packages that a claim names. Of a Go module and one inside it, only the inner."""
    registries = ("rust", "python") if claim.usage == "toml" else (claim.usage,)
    found = [one for one in own_packages(project) if one.fact.registry in registries]
    if claim.usage in ("tag", "current"):  # a chart is numbered apart from the program that it installs
        found = [one for one in own_packages(project) if one.fact.registry != "helm"]
    # A private package below the root, such as a front end, has no releases of its own.
    named = [one for one in found if _is_name(claim, one.fact.name) and not (one.folder and is_private(one.file))]
    return sorted(named, key=lambda one: -len(one.fact.name))[:1] if claim.usage == "go" else named


def _is_name(claim: Claim, package: str) -> bool:
    if claim.usage == "go":
        return is_in_module(claim.name, package)
    if claim.usage == "node":
        return claim.name == package
    # pip takes ferry_cli and Ferry.CLI for ferry-cli.
    own = short_name(package) if claim.usage in ("tag", "current") else package
    return re.sub(r"[-_.]++", "-", claim.name.lower()) == re.sub(r"[-_.]++", "-", own.lower())


def _may_be_in_a_broken_manifest(claim: Claim, doc: File, project: Project) -> bool:
    """Whether a manifest that cannot be parsed may state this version.

    That is one above the page, one that holds the name, or one whose very bytes are unknown.
    """
    folders = set(parents(doc.path))
    return any(
        manifest.read_error or manifest.path.rpartition("/")[0] in folders or manifest.contains(claim.name)
        for manifest in package_lists(project)
        if manifest.facts.unparsable
    )


CHECK = VersionMismatch()
