"""The verdict on a line that `tied` has tied to a key of an Action, a chart, a Terraform module or a Compose file."""

import re

from ...model.claims import Claim
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.files import File
from ...project.interfaces import key_meant, keys_of, tied
from ...project.memo import remembered
from ...project.project import Project, join
from ..base import Case
from ..doubts import CHANGE, doubt, enough
from .kind import KEYS

_NOT_LISTED = Unknown(
    "keys are not listed", "Its section may take any key, as `labels: {}` does, or the files declare none any more."
)
_NOUNS = {"action": "The action", "helm": "The chart", "terraform": "The module", "compose": "Compose"}


def judge(claim: Claim, project: Project) -> Verdict:
    assert claim.command
    if claim.usage == "passed":  # `tied` found it in no interface of this project
        return NotOurs()
    if key := key_meant(claim, project):
        return Holds(key.location)
    kind, owner = claim.command.program, claim.scope[0]
    keys = keys_of(project, kind, claim.command.folder)
    path = owner.split(".")
    sections = [keys.get((".".join(path[:end]), name)) for end, name in enumerate(path)]
    includes_more = kind == "compose" and any("include:" in file.rows for file in {key.file for key in keys.values()})
    if not keys or includes_more or any(section and section.member.is_open for section in sections):
        return _NOT_LISTED
    name = f"{owner}.{claim.name}".lstrip(".") if kind == "helm" else claim.name
    noun = "value" if kind == "helm" else owner.removesuffix("s")
    return Missing(f"{_NOUNS[kind]} has no {noun} {name}.", name=name)


@remembered
def lines_of_others(project: Project, doc: File, name: str) -> set[int]:
    """The lines that pass this key to another's action, module or chart. Known only if the page addresses ours too."""
    if not any(map(doc.contains, ("uses:", 'module "', "--set"))):
        return set()
    passed = [claim for claim in KEYS.claimed_in(doc) if claim.command and claim.command.folder]
    if all(claim.name != name for claim in passed):
        return set()
    ours = {claim.command for claim in passed if tied(claim, doc, project)}
    return {claim.line for claim in passed if ours and claim.name == name and claim.command not in ours}


def _is_tied(case: Case) -> bool:
    return bool(case.claim.command)


is_declared_or_gone = enough(_is_tied)._replace(on=CHANGE)  # a leftover in the code declares nothing


@doubt("key may still be read", "Only its default went: a template or a subchart still takes the value.", CHANGE)
def chart_still_takes_it(case: Case) -> bool:
    interface = case.claim.command
    if not interface or interface.program != "helm":
        return False
    path = case.name.split(".")
    chart = case.project.file(join(interface.folder, "Chart.yaml")).text
    if path[0] == "global" or re.search(rf"""(?m)^[ -]++(?:name|alias): *+["']?{re.escape(path[0])}\b""", chart):
        return True
    # `.Values.a.b.c`, or a section of it that is written out whole: `with .Values.a.b }} {{ toYaml . }}`
    sections = "|".join(re.escape(".".join(path[:end])) for end in range(1, len(path) + 1))
    use = re.compile(
        rf"\.Values\.{re.escape(case.name)}\b|toYaml \$?\.Values\.(?:{sections})(?![\w.])"
        rf"|with \$?\.Values\.(?:{sections}) -?}}}}[^{{]*+{{{{-? *+toYaml \. "
    )
    files = case.project.files_containing("config", f".Values.{path[0]}")
    return any(use.search(file.text) for file in files if file.path.startswith(interface.folder))
