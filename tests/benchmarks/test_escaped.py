"""Escaped drift is scored at its cause and before its mend. Additions are drawn by text, and scored at their list."""

import importlib
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from repos import commit, write

ROOT = Path(__file__).resolve().parents[2]
LABEL = {"repo": "acme/tool", "doc": "README.md", "line": 6, "label": "stale", "kind": "flag", "name": "--dry-run"}
MISSING = LABEL | {"label": "missing", "name": "dryRun"}
IN_A_LIST = MISSING | {"first_line": 3, "last_line": 7}
OTHER_ENTRY = {"doc": "README.md:5", "name": "--other"}


@pytest.fixture
def benchmark_module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module


def test_a_line_is_scored_at_its_cause_and_before_its_mend(project):
    cause = project.change("cli.py", "--dry-run", "--pretend")
    project.change("README.md", "# tool\n", "# tool\n\n")
    mend = project.change("README.md", "--dry-run", "--pretend")
    write(project.root, {"README.md": "# tool\n"})  # the next commit corrects the doc too
    both = project.change("cli.py", "--quiet", "--silent")
    escaped = LABEL | {"commit": cause, "fixed_in": mend, "fixed_doc": "README.md", "fixed_line": 7}
    labels = [
        escaped,
        escaped | {"label": "born-false", "doc": "docs/guide.md", "line": 1, "fixed_line": 15},
        LABEL | {"commit": both, "line": 8},
    ]
    write(project.evidence, {"escaped.jsonl": "\n".join(map(json.dumps, labels))})
    done = project.run("escaped")
    outcomes = [(line["outcome"], line["later"]) for line in done.result["lines"]]
    assert (done.status, outcomes) == (0, [("finding", "named"), ("nothing", "nothing"), ("finding", "not tried")])
    assert done.result["by_label"]["stale"] == {
        "lines": 2,
        "found": 2,
        "told": 2,
        "reached": 2,
        "later": 1,
        "crashes": 0,
    }


@pytest.mark.parametrize(
    ("label", "report", "outcome"),
    [
        (IN_A_LIST, {"added": [{"doc": "README.md:7", "name": "--dry-run"}]}, "added"),
        (IN_A_LIST, {"added": [{"doc": "README.md:8", "name": "--dry-run"}]}, "nothing"),
        (IN_A_LIST, {"added": [{"doc": "README.md:1", "also_at_lines": [3], "name": "Job.dry_run"}]}, "added"),
        (IN_A_LIST, {"added": [{"doc": "guide.md:7", "name": "--dry-run"}]}, "nothing"),
        (IN_A_LIST, {"added": [{"doc": "README.md:7", "name": ""}]}, "nothing"),
        (IN_A_LIST, {"added": [OTHER_ENTRY] * 5 + [{"doc": "README.md:7", "name": "--dry-run"}]}, "nothing"),
        (IN_A_LIST, {"findings": [{"doc": "README.md:6"}]}, "nothing"),
        (MISSING, {"added": [{"doc": "README.md:80", "name": "--dry-run"}]}, "added"),
        (LABEL, {"added": [{"doc": "README.md:6", "name": "--dry-run"}]}, "nothing"),
        (LABEL, {"leads": [{"doc": "README.md:6"}]}, "lead"),
        (LABEL, {"leads": [OTHER_ENTRY] * 5 + [{"doc": "README.md:6"}]}, "nothing"),
        (LABEL, {"related": [{"doc": "README.md:2", "end_line": 9}]}, "passage"),
    ],
)
def test_what_tells_of_a_label(benchmark_module, label, report, outcome):
    assert benchmark_module("escaped").outcome_in({"findings": [], "leads": []} | report, label) == outcome


def test_a_crash_fails_the_run(project):
    write(project.root, {".docs-drift.toml": "unknown = 1\n"})
    project.store("escaped.jsonl", LABEL | {"commit": commit(project.root)})
    done = project.run("escaped")
    assert (done.status, done.result["summary"]["crashes"]) == (1, 1)


def test_a_list_without_its_end_is_named(project):
    project.store("escaped.jsonl", MISSING | {"commit": "HEAD", "first_line": 3})
    done = project.run("escaped")
    assert (done.status, 'escaped.jsonl:1 needs "last_line"' in done.said) == (2, True)


def test_an_addition_is_drawn_with_its_place_in_the_old_doc(project):
    readme = (project.root / "README.md").read_text("utf-8").replace("# tool\n", "# tool\n\nMore lines.\n")
    write(project.root, {"README.md": readme.replace("| `--quiet`", "| `--colour` | | private words |\n| `--quiet`")})
    added = project.change("cli.py", "    arguments =", '    parser.add_argument("--colour")\n    arguments =')
    project.store("repositories.json", {"other": {project.name: added}})
    project.store("misread_additions.json", {})
    label = project.run("draw_additions").result
    place = {"commit": added, "name": "--colour", "doc": "README.md", "first_line": 3, "line": 7, "last_line": 7}
    assert {key: label[key] for key in place} == place


@pytest.mark.parametrize(
    ("text", "lists"),
    [
        ("Text\n- `one`\n  - `inner`\n- `two`: a\n  b\n+- `new`\n- `three`\n\nText", [(2, 6, 6)]),
        ("# Top\n## one\n## two\n### inner\n## three\ntext\n+## new\n# Next", [(2, 7, 6)]),
        ("```yaml\nouter:\n+  new: 1\n  one: 1\n  two: 2\n  three: 3\nnext: 4\n```", [(3, 3, 5)]),
        ("- `one`\n- `two`\n+- `new`", []),
        ("- `one`\n- `two`\n- `three`\n+- `old`", []),
        ("- `one`\n- `two`\n- `three`\n+- new ideas are welcome", []),
    ],
    ids=["bullets", "headings", "keys", "too short", "not new in the code", "prose"],
)
def test_the_list_of_an_added_entry(benchmark_module, text, lists):
    diff = [row if row.startswith("+") else f" {row}" for row in text.split("\n")]
    found = benchmark_module("draw_additions").added_entries(diff, {"new"})
    assert [(entry["first_line"], entry["line"], entry["last_line"]) for entry, _ in found] == lists


def test_the_stored_additions_are_many_spread_and_quote_only_a_name():
    labels = [json.loads(row) for row in (ROOT / "evidence/additions.jsonl").read_text("utf-8").splitlines()]
    assert len({label["commit"] for label in labels}) >= 100
    assert max(Counter(label["repo"] for label in labels).values()) <= 6
    assert all(re.fullmatch(r"\S{1,60}", label["name"]) for label in labels)
