"""Each row is a doc, an edit that must give it no lead, and a like edit that must give one."""

import pytest
from checks.samples import fenced
from scans import diff_of, set_up

from docsdrift.leads import with_leads
from docsdrift.scan.change import scan_change


def told(folder, doc, edits):
    before = {path: old for path, (old, _) in edits.items() if old} | {"README.md": doc}
    diff = diff_of(set_up(folder, "edit", before, {path: new for path, (_, new) in edits.items()}))
    result = with_leads(diff, scan_change(diff))
    assert not result.skipped
    return [*result.findings, *result.leads]


FUNCTION = "def fetch_all():\n    pass\n"
SHIM = 'def __getattr__(name):\n    if name == "fetch_all":\n        return _fetch\n'
FLAG = 'import { program } from "commander"\nprogram.option("--base-dir <dir>", "where")\n'
WORKFLOW = "on:\n  push:\n  workflow_dispatch:\n"
ACTION = "name: Tally\ninputs:\n  %s:\n    description: Who\nruns:\n  using: node20\n  main: x.js\n"
DOCSTRING = 'def copy():\n    """Copy.\n\n    %s\n    """\n'
COMMAND = 'import click\n\n@click.command()\n@click.option("--day")\n'
OTHER = COMMAND + "def main(day):\n    pass\n"
SENTENCE = "Copies the notes of one whole day"
COUNTED = 'printf("%d notes were copied to the shelf");\n'
GET = "class Kiln {\n  void f() { get(%s); }\n}\n"
ROWS = {
    "a shim that the change wrote": (
        "See fetch_all.",
        {"tally/x.py": (FUNCTION, SHIM)},
        {"tally/x.py": (FUNCTION, 'fail("fetch_all is no more")\n')},
    ),
    "a script that was ported": (
        "```text\ncompare \\\n  --base-dir here\n```\n",
        {"x.js": (FLAG, False), "x.nu": ("", "def main [\n  --base-dir: string\n] {}\n")},
        {"x.js": (FLAG, False), "x.nu": ("run --base-dir a\n", "run --base-dir b\n")},
    ),
    "a new line, and not a leftover that moved": (
        "See fetch_all.",
        {"tally/x.py": (FUNCTION, ""), "tally/y.py": ("a = 1\n", "a = 1\n" + SHIM)},
        {"tally/x.py": (FUNCTION + 'run("fetch_all")\n', ""), "tally/y.py": ("a = 1\n", 'a = 1\nrun("fetch_all")\n')},
    ),
    "a trigger of a workflow": (
        "Start yours with `workflow_dispatch` and `SHELF_REGION`.",
        {".github/workflows/ci.yml": (WORKFLOW, "on:\n  push:\n")},
        {".github/workflows/ci.yml": (WORKFLOW + "env:\n  SHELF_REGION: a\n", WORKFLOW)},
    ),
    "an input in another letter case": (
        "Pass `userName`.",
        {"action.yml": (ACTION % "userName", ACTION % "username")},
        {"action.yml": (ACTION % "userName", ACTION % "login")},
    ),
    "a docstring that is no help text": (
        SENTENCE + ".",
        {"x.py": (OTHER + DOCSTRING % SENTENCE, OTHER + DOCSTRING % "Quickly")},
        {"x.py": (COMMAND + DOCSTRING % SENTENCE, COMMAND + DOCSTRING % "Quickly")},
    ),
    "a message that another file still fills in": (
        fenced("3 notes were copied to the shelf"),
        {"x.c": (COUNTED, ""), "y.c": (COUNTED, COUNTED)},
        {"x.c": (COUNTED, "")},
    ),
    "a constant in the string's place, and not beside its successor": (
        "Set `max_rows`.",
        {"Kiln.java": (GET % '"max_rows"', GET % "Keys.MAX_ROWS")},
        {"Kiln.java": (GET % '"max_rows"', GET % '"row_limit", DEFAULT_MAX_ROWS')},
    ),
}


@pytest.mark.parametrize("title", ROWS)
def test_an_idle_lead_and_its_twin(tmp_path, title):
    doc, harmless, harmful = ROWS[title]
    assert told(tmp_path / "harmless", doc, harmless) == []
    assert told(tmp_path / "harmful", doc, harmful)


CART = "public class Cart {\n  public static Cart start() {}\n%s}\n"


@pytest.mark.parametrize(
    ("sample", "is_told"),
    [
        ("var file = open(path);\nfile.close();", False),
        ("var mine = new Cart();\nmine.close();", True),
        ("var mine = start();\nmine.close();", True),
        ("c.close();", True),
    ],
)
def test_a_plain_method_counts_on_what_may_be_its_owner(tmp_path, sample, is_told):
    edits = {"Cart.java": (CART % "  public void close() {}\n", CART % "")}
    assert bool(told(tmp_path, f"Fill a `Cart`.\n\n```java\n{sample}\n```\n", edits)) == is_told
