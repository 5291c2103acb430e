"""Whole reports, pinned so that a change of wording or of a key shows up in review."""

import json

import pytest
from report.samples import DEAD_LINK, FULL, RENAMED, SURFACE

from docsdrift.model.findings import Location, Result, SurfaceChange
from docsdrift.report.github_format import render_github
from docsdrift.report.json_format import render_json
from docsdrift.report.markdown_format import render_markdown
from docsdrift.report.summary import RunInfo, headline
from docsdrift.report.text_format import render_text

EXTRAS = RunInfo("main...", SURFACE, [(DEAD_LINK, "kept on purpose")], [(RENAMED, "")])

TEXT = """\
README.md:8: cli-flag-undefined --output-dir
  `tool` no longer accepts `--output-dir`.
  doc   tool --output-dir x
  also  line 16
  code  tool/cli.py:12  parser.add_argument("--out-dir")
  fix   Write `--out-dir`.
  DD-1a2b3c4d, high confidence, edit evidence

docs/a guide.md:3: path-missing docs/old.md
  The link leads to no file.
  doc   [old](old.md)
  DD-00c0ffee, medium confidence, history evidence, commit 0123456789

Public surface: 2 changes.
  breaking  flag --output-dir: renamed to --out-dir (tool/cli.py:12; in the docs at README.md:8)
  additive  variable TOOL_HOME: added (tool/cli.py:3; not in the docs)

Baseline entry DD-1a2b3c4d (cli-flag-undefined --output-dir in README.md) no longer matches.

2 new findings in 2 docs since the merge base with main, but 1 file could not be checked. Read 2 docs and 1 code file.
1 fix is certain. At the repository's root, run `docs-drift --since main... --diff | git apply`.
  skipped tool/new.py: syntax error
Note: this clone is shallow
1 suppressed (comment: 1).
7 withheld as uncertain (open list: 5, another program: 2).
`docs-drift --show-withheld` lists them, with reasons."""

GITHUB = """\
::error file=README.md,line=8,title=cli-flag-undefined --output-dir::`tool` no longer accepts `--output-dir`.%0A\
Also at line 16.%0ACode: tool/cli.py:12  parser.add_argument("--out-dir")%0AFix: Write `--out-dir`.%0A\
README.md:8, DD-1a2b3c4d, high confidence, edit evidence
::notice file=tool/new.py,title=docs-drift::tool/new.py was skipped: syntax error
1 more finding not shown.
2 findings in 2 docs, but 1 file could not be checked. Read 2 docs and 1 code file.
Note: this clone is shallow
1 suppressed (comment: 1).
7 withheld as uncertain (open list: 5, another program: 2).
"""

MARKDOWN = """\
### docs-drift

1 new finding in 1 doc since main. Read 2 docs and 1 code file.

- **`README.md:8`** (also line 16): `tool` no longer accepts `--output-dir`.
  - Doc: `tool --output-dir x`
  - Code: `tool/cli.py:12` `parser.add_argument("--out-dir")`
  - Fix: Write `--out-dir`.
  - `cli-flag-undefined` `--output-dir`, `DD-1a2b3c4d`, high confidence, edit evidence

1 fix is certain. At the repository's root, run `docs-drift --since main --diff | git apply`.

#### Public surface

| Impact | Kind | Name | Change | Code | Docs |
| --- | --- | --- | --- | --- | --- |
| breaking | flag | `--output-dir` | `renamed to --out-dir` | `tool/cli.py:12` | `README.md:8` |
| additive | variable | `TOOL_HOME` | `added` | `tool/cli.py:3` | not mentioned |
"""


def test_text():
    assert render_text(FULL, run=EXTRAS) == TEXT


def test_github():
    assert render_github(FULL, 1) == GITHUB


def test_markdown():
    assert render_markdown(Result((RENAMED,), docs_read=2, code_read=1), run=RunInfo("main", SURFACE)) == MARKDOWN


def test_json():
    dead_link = {
        "id": "DD-00c0ffee",
        "check": "path-missing",
        "name": "docs/old.md",
        "confidence": "medium",
        "evidence": "history",
        "doc": "docs/a guide.md:3",
        "doc_quote": "[old](old.md)",
        "also_at_lines": [],
        "problem": "The link leads to no file.",
        "code": None,
        "code_quote": "",
        "suggestion": "",
        "commit": DEAD_LINK.commit,
    }
    renamed = {
        "id": "DD-1a2b3c4d",
        "check": "cli-flag-undefined",
        "name": "--output-dir",
        "confidence": "high",
        "evidence": "edit",
        "doc": "README.md:8",
        "doc_quote": "tool --output-dir x",
        "also_at_lines": [16],
        "problem": "`tool` no longer accepts `--output-dir`.",
        "code": "tool/cli.py:12",
        "code_quote": 'parser.add_argument("--out-dir")',
        "suggestion": "Write `--out-dir`.",
        "replacements": [{"line": line, "column": 5, "old": "--output-dir", "new": "--out-dir"} for line in (8, 16)],
    }
    assert json.loads(render_json(FULL, 1, EXTRAS._replace(surface=SURFACE[1:]))) == {
        "schema": 1,
        "findings": [renamed],
        "total": 2,
        "added": [],
        "leads": [],
        "more_leads": 0,
        "not_reported": {"another program": 2, "open list": 5},
        "suppressed": {"comment": 1},
        "docs_read": 2,
        "code_read": 1,
        "files_skipped": 1,
        "skipped": [{"path": "tool/new.py", "reason": "syntax error"}],
        "notes": ["this clone is shallow"],
        "pages_left_out": 0,
        "verified": 0,
        "not_understood": [],
        "covers": [],
        "complete": True,
        "since": "main...",
        "surface": [
            {
                "kind": "flag",
                "name": "--output-dir",
                "impact": "breaking",
                "change": "renamed to --out-dir",
                "code": "tool/cli.py:12",
                "mentioned_at": ["README.md:8"],
            }
        ],
        "accepted": [{**dead_link, "reason": "kept on purpose"}],
        "baseline_unmatched": [renamed],
    }


@pytest.mark.parametrize(
    ("result", "since", "expected"),
    [
        (Result(), "", "No drift found."),
        (Result(), "HEAD", "No new drift found since HEAD."),
        (Result(), "origin/main...", "No new drift found since the merge base with origin/main."),
        (Result(), "a...b", "No new drift found since the merge base of a and b."),
        (Result(skipped=(("a.py", "x"),)), "", "No drift found, but 1 file could not be checked."),
        (Result((RENAMED, RENAMED)), "", "2 findings in 1 doc."),
    ],
)
def test_headline(result, since, expected):
    assert headline(result, RunInfo(since)) == expected


def test_a_comment_stays_within_what_github_takes_and_counts_the_rest():
    many = 2000
    result = FULL._replace(
        findings=tuple(RENAMED._replace(name=f"--n{number}") for number in range(many)),
        skipped=(("a" * 900, "x"),) * many,
        notes=("b " * 300,) * many,
    )
    output = render_markdown(result, run=RunInfo("main", SURFACE * many, [], [(RENAMED, "")] * many))
    assert len(output) < 65_000
    assert f"{many - output.count('- **'):,} more findings not shown." in output
    assert f"{2 * many - output.count('| breaking |'):,} more changes not shown." in output


@pytest.mark.parametrize("render", [render_text, render_json, render_markdown])
def test_the_surface_does_not_show_the_default_of_a_secret(render):
    change = SurfaceChange("default", "DB_PASSWORD", "breaking", "swordfish -> marlin", Location("a.py", 1), ())
    output = render(Result(), run=RunInfo("HEAD", [change]))
    assert "DB_PASSWORD" in output
    assert "swordfish" not in output
