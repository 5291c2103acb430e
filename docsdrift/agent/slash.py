"""The /drift command."""

import os

from ..model.patterns import regex
from ..report.explain import explain_text
from ..report.text_format import render_checks, render_text
from .paths import resolved
from .workspace import Workspace

LISTED, LISTED_WITH_ALL = 20, 200
_COMMAND = "hermes docs-drift"  # a plugin that was installed from git puts no program on PATH
_WORD = regex(r"""'[^']++'|"[^"]++"|\S++""")
USAGE = """\
/drift [paths]            findings and leads in this project, or in some of its docs and folders
/drift --changed [paths]  only drift from uncommitted changes
/drift --all [paths]      every check, the opt-in ones too, and a longer list
/drift explain <id>       one finding or lead in full
/drift checks             the checks"""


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
    paths = _paths_in(" ".join(word for word in words if word not in options).strip(), workspace.cwd)
    changed_only, everything = "--changed" in options, "--all" in options
    request = workspace.request(paths, changed_only, **({"checks": "all"} if everything else {}))
    result, run, _ = workspace.service.scan(request)
    return render_text(result, LISTED_WITH_ALL if everything else LISTED, run=run._replace(command=_COMMAND))


def _paths_in(text: str, folder: str) -> list[str]:
    """The paths in what was typed: one in `my docs`, and two in `AGENTS.md README.md` and in `"my docs" README.md`."""
    whole = text.strip("'\"")
    words = [word.strip("'\"") for word in _WORD.findall(text)]
    if os.path.exists(resolved(whole, folder)) or not any(os.path.exists(resolved(word, folder)) for word in words):
        return [whole]
    return words
