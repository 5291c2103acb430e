"""The /drift command."""

from ..report.explain import explain_text
from ..report.text_format import render_checks, render_text
from .workspace import Workspace

LISTED, LISTED_WITH_ALL = 20, 200
USAGE = """\
/drift [path]            stale doc lines in this project, or at and below a path
/drift --changed [path]  only drift from uncommitted changes
/drift --all [path]      every check, the opt-in ones too, and a longer list
/drift explain <id>      one finding in full
/drift checks            the checks"""


def answer(raw: str, workspace: Workspace) -> str:
    match raw.split():
        case ["help" | "--help" | "-h"] | ["explain"] | ["explain", _, _, *_]:
            return USAGE
        case ["checks"]:
            return render_checks()
        case ["explain", finding_id]:
            return explain_text(*workspace.find(finding_id))
    # Chat apps turn two hyphens into a dash. A path may hold spaces or backslashes, so no shell rules apply.
    words = ["--" + word[1:] if word[:1] in ("\u2014", "\u2013") else word for word in raw.strip().split(" ")]
    options = {word for word in words if word.startswith("--")}
    if options - {"--changed", "--all"}:
        return f"Unknown option. These are valid:\n{USAGE}"
    path = " ".join(word for word in words if word not in options).strip().strip("'\"")
    changed_only, everything = "--changed" in options, "--all" in options
    request = workspace.request(path, changed_only, **({"checks": "all"} if everything else {}))
    result, run, _ = workspace.service.scan(request)
    return render_text(result, LISTED_WITH_ALL if everything else LISTED, run=run)
