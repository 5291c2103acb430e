"""The /drift command."""

from ..report.explain import explain_text
from ..report.summary import Extras
from ..report.text_format import render_checks, render_text
from .desk import Desk

LISTED, LISTED_WITH_ALL = 20, 200
USAGE = """\
/drift [path]            stale doc lines in this project, or at and below a path
/drift --changed [path]  only drift from uncommitted changes
/drift --all [path]      every check, the opt-in ones too, and a longer list
/drift explain <id>      one finding in full
/drift checks            the checks"""


def answer(raw: str, desk: Desk) -> str:
    match raw.split():
        case ["help" | "--help" | "-h"] | ["explain"] | ["explain", _, _, *_]:
            return USAGE
        case ["checks"]:
            return render_checks()
        case ["explain", finding_id]:
            work, finding = desk.find(finding_id)
            return explain_text(finding, work)
    # Chat apps turn two hyphens into a dash. A path may hold spaces or backslashes, so no shell rules apply.
    words = ["--" + word[1:] if word[:1] in ("\u2014", "\u2013") else word for word in raw.strip().split(" ")]
    options = {word for word in words if word.startswith("--")}
    if options - {"--changed", "--all"}:
        return f"Unknown option. These are valid:\n{USAGE}"
    path = " ".join(word for word in words if word not in options).strip().strip("'\"")
    changed_only, everything = "--changed" in options, "--all" in options
    _, result = desk.scan(path, changed_only, {"checks": "all"} if everything else {})
    limit = LISTED_WITH_ALL if everything else LISTED
    return render_text(result, limit, extras=Extras("HEAD" if changed_only else ""))
