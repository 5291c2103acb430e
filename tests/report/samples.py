"""Findings and results to render, and text that tries to break out of a report."""

import random
import string

from docsdrift.model.findings import Finding, Location, Replacement, Result, SurfaceChange, Withheld
from docsdrift.report.summary import RunInfo

RENAMED = Finding(
    id="DD-1a2b3c4d",
    check="cli-flag-undefined",
    name="--output-dir",
    confidence="high",
    evidence="edit",
    doc=Location("README.md", 8),
    doc_quote="tool --output-dir x",
    also_at_lines=(16,),
    problem="`tool` no longer accepts `--output-dir`.",
    code=Location("tool/cli.py", 12),
    code_quote='parser.add_argument("--out-dir")',
    suggestion="Write `--out-dir`.",
    replacements=tuple(Replacement(line, 5, "--output-dir", "--out-dir") for line in (8, 16)),
)
DEAD_LINK = Finding(
    id="DD-00c0ffee",
    check="path-missing",
    name="docs/old.md",
    confidence="medium",
    evidence="history",
    doc=Location("docs/a guide.md", 3),
    doc_quote="[old](old.md)",
    also_at_lines=(),
    problem="The link leads to no file.",
    code=None,
    code_quote="",
    suggestion="",
    commit="0123456789abcdef0123456789abcdef01234567",
)
FULL = Result(
    findings=(RENAMED, DEAD_LINK),
    withheld=tuple(
        Withheld(Location("README.md", number), "cli-flag-undefined", f"--flag{number}", reason, "Why.")
        for number, reason in enumerate(["another program"] * 2 + ["open list"] * 5, 1)
    ),
    suppressed=((DEAD_LINK, "comment"),),
    docs_read=2,
    code_read=1,
    skipped=(("tool/new.py", "syntax error"),),
    notes=("this clone is shallow",),
)
SURFACE = (
    SurfaceChange("variable", "TOOL_HOME", "additive", "added", Location("tool/cli.py", 3), ()),
    SurfaceChange("flag", "--output-dir", "breaking", "renamed to --out-dir", RENAMED.code, (RENAMED.doc,)),
)

HOSTILE = [
    "@octocat and @org/team, see #12, GH-12 and a/b#3",
    "[a](https://example.invalid) ![b](//example.invalid/b.png) <https://example.invalid> www.example.invalid",
    "<img src=x> </details> <!-- open",
    "` @octocat `` @octocat ``` @octocat",
    "`@octocat",
    "\\`@octocat\\` `a\\` @octocat",
    "a | @octocat \\| @octocat \\\\| @octocat",
    "\n::error::forged\r::stop-commands::x\u2028::add-mask::x\x85::notice::x",
    "::error file=a::forged",
    "%0A::error::forged, line=1",
    "a ##[error]forged ###[group]x ##vso[task.complete]",
    "\x1b[2J\x1b]8;;https://example.invalid\x07link\x9b31m\x00\x08\x7f",
    "\u202eevil\u2066\u200b\ufeff\U000e0041\ufe0f",
    "not UTF-8: \udcff",
    "{0} x" * 50_000,
]


def everywhere(text):
    """A result and extras with this text in every field that a repository or a baseline can fill."""
    place = Location(text, 1)
    fields = dict.fromkeys(("name", "doc_quote", "problem", "code_quote", "suggestion"), text)
    finding = RENAMED._replace(doc=place, code=place, replacements=(Replacement(1, 0, text, text),), **fields)
    result = Result(
        (finding,),
        withheld=(Withheld(Location(text, 1), "path-missing", text, text, "Why."),),
        left_out=((text, "a translation"),),
        docs_read=1,
        code_read=1,
        skipped=((text, text),),
        notes=(text,),
    )
    entry = (finding._replace(check=text), text)
    surface = [SurfaceChange("flag", text, "breaking", text, place, (place,))]
    return result, RunInfo(text, surface, [entry], [entry])


def made_up(length, alphabet=string.ascii_letters + string.digits):
    """Text as random as a real key. It is generated, so that the repository holds nothing that could be one."""
    return "".join(random.Random(length).choices(alphabet, k=length))
