"""Each row is one edit, with a doc that gives a lead and a like doc that must not."""

import pytest
from checks.samples import SPRIG, cli, fenced
from scans import diff_of, set_up, table

from docsdrift.leads import with_leads
from docsdrift.scan.change import scan_change


def scan(tmp_path, before, after, **options):
    diff = diff_of(set_up(tmp_path, "edit", before, after), **options)
    result = with_leads(diff, scan_change(diff))
    assert not result.skipped
    return result


def gist(result):
    return [f"{lead.doc} {lead.why.replace(' in this change', '')}" for lead in result.leads]


GO_MOD = "module example.org/tally\n\nrequire github.com/acme/colors v1.0.0\n"
OPTIONS = "const defaults = {\n  messageKey: 'msg',\n  safe: true,\n}\n"
ROWS = {
    "a name in a language with no reader": (
        {"A.kt": ('fun a() = conf["retry_budget"]\n', 'fun a() = conf["retry_limit"]\n')},
        "Set retry_budget to 3.",
        "retry_budget left the code (now retry_limit).",
        "retry_budget was removed in 2.0.",
    ),
    "a key, inside a sample": (
        {"x.js": (OPTIONS, OPTIONS.replace("messageKey", "msgKey"))},
        fenced("log({ messageKey: 'text' })", language="js"),
        "messageKey left the code (now msgKey).",
        fenced("- log({ messageKey: 'text' })", language="diff"),
    ),
    "a plain word that lives on as a local": (
        {"x.js": (OPTIONS, OPTIONS.replace("  safe: true,\n", "") + "use(safe)\n")},
        "## `safe` (Boolean)",
        "The definition of safe left the code.",
        "It is safe to call `safe` twice.",
    ),
    "a function with a plain name": (
        {"x.ex": ("def total(items) do\nend\n", "")},
        "Call `total()`.",
        "The definition of total left the code.",
        "The total is printed.",
    ),
    "an error code": (
        {"x.c": ('fail("NETFAIL042");\n', 'fail("NETLOST7");\n')},
        "The code is NETFAIL042.",
        "NETFAIL042 left the code (now NETLOST7).",
        "The code is NETFAIL0421.",
    ),
    "a type in a declaration file": (
        {"index.d.ts": ("export type RouteHint = string\n", "")},
        "It returns a RouteHint.",
        "RouteHint left the code.",
        "<!-- It returns a RouteHint. -->",
    ),
    "an address": (
        {"x.rb": ('get("https://api.example.org/v1")\n', 'get("https://api.example.org/v2")\n')},
        "It calls <https://api.example.org/v1>.",
        "The address api.example.org/v1 left the code.",
        "It calls <https://api.example.org/v10>.",
    ),
    "a file": (
        {"conf/base.ini": ("a = b\n", False)},
        fenced("cp conf/base.ini ~"),
        "conf/base.ini was deleted.",
        fenced("cp /etc/conf/base.ini ~"),
    ),
    "a service's settings": (
        {".travis.yml": ("language: c\n", False)},
        "![CI](https://travis-ci.org/acme/tally.svg)",
        ".travis.yml was deleted.",
        "It runs on [travis](https://travis-ci.org) too.",
    ),
    "a dependency": (
        {"go.mod": (GO_MOD, GO_MOD.replace("v1.0.0", "v1.0.0 // indirect"))},
        "See github.com/acme/colors.",
        "The dependency github.com/acme/colors left go.mod.",
        "It uses colors.",
    ),
    "a value beside its key": (
        {"x.swift": ("let maxRetries = 12\n", "let maxRetries = 20\n")},
        "## Max retries\n\nIt gives up after 12.",
        "maxRetries changed from 12 to 20.",
        "## Max retries\n\nIt waits.\n\n## Size\n\nAt most 12.",
    ),
    "an item of a list": (
        {"x.php": ("$markers = [\n  'pixi.toml',\n  'tox.ini',\n];\n", "$markers = [\n  'tox.ini',\n];\n")},
        "`markers` holds pixi.toml.",
        "pixi.toml left markers.",
        "Write a pixi.toml.",
    ),
    "the project's own version": (
        {"x.lua": ('version = "0.17.1"\n', 'version = "0.18.0"\n')},
        "Stay on the 0.17.* series.",
        "version changed from 0.17.1 to 0.18.0.",
        "This works since 0.17.",
    ),
    "another program's version": (
        {"ci.yml": ('zig: "0.11.1"\n', 'zig: "0.12.0"\n')},
        "We build with Zig 0.11.1.",
        "zig changed from 0.11.1 to 0.12.0.",
        "We build with Lua 0.11.1.",
    ),
    "a message": (
        {"X.java": ('say("keeps every snapshot of the last week");\n', 'say("keeps one snapshot a day");\n')},
        "It keeps every snapshot of the last week.",
        'The text "keeps every snapshot of the last" left the code.',
        "It keeps every snapshot.",
    ),
    "a short help text that grew": (
        {"X.java": ('help("Maximum number of workers");\n', 'help("Maximum number of workers (0 for all)");\n')},
        fenced("-w  Maximum number of workers"),
        'The text "maximum number of workers" was changed.',
        fenced("-w  Maximum number of workers (0 for all)"),
    ),
    "a deprecation": (
        {"x.py": ("def read_all():\n    pass\n", "@deprecated('no')\ndef read_all():\n    pass\n")},
        "Use read_all.",
        "read_all was marked as deprecated.",
        "Use read_all.\n\nIt is deprecated.",
    ),
}


@pytest.mark.parametrize("title", ROWS)
def test_a_lead_and_its_twin(tmp_path, title):
    edits, stale, why, fine = ROWS[title]
    before = {path: old for path, (old, _) in edits.items()} | {"stale.md": stale, "fine.md": fine}
    result = scan(tmp_path, before, {path: new for path, (_, new) in edits.items()})
    assert [(lead.doc.path, lead.why.replace(" in this change", "")) for lead in result.leads] == [("stale.md", why)]
    assert not result.findings


RENAME = {"x.lua": "local function fetch_all()\nend\n"}, {"x.lua": "local function get_all()\nend\n"}
DOC = "Call fetch_all.\n"


@table(
    "before, after, options",
    ("it is still in another file", {"y.lua": "function fetch_all()\nend\n"}, {}, {}),
    ("the change wrote the line", {"README.md": "Hello.\n"}, {"README.md": DOC}, {}),
    ("a changelog", {"README.md": "", "CHANGELOG.md": DOC}, {}, {}),
    ("a skip comment", {"README.md": f"<!-- docs-drift: off -->\n{DOC}"}, {}, {}),
    ("an ignored name", {}, {}, {"ignore_names": ("fetch_*",)}),
    ("an ignored doc", {}, {}, {"ignore_paths": ("README.md",)}),
    ("another folder was asked for", {"docs/a.md": ""}, {}, {"under": "docs"}),
    ("the setting", {}, {}, {"report_leads": False}),
)
def test_what_takes_a_lead_away(tmp_path, before, after, options):
    old, new = RENAME[0] | {"README.md": DOC}, RENAME[1]
    assert len(scan(tmp_path / "with", old, new).leads) == 1
    assert gist(scan(tmp_path / "without", old | before, new | after, **options)) == []


@table(
    "old, new, doc",
    ("a local", "def f():\n    row_count = 1\n", "def f():\n    pass\n", "See row_count."),
    ("another package's name", "x = np.linAlg(1)\n", "x = 1\n", "See linAlg."),
    ("code inside a string", 'x = f"{a.to_fixed()}"\n', "x = 1\n", "See to_fixed."),
    ("a reworded comment", "# one two three four five six\n", "# one two three\n", "One two three four five six."),
)
def test_what_is_not_the_projects_own_gives_no_lead(tmp_path, old, new, doc):
    assert gist(scan(tmp_path, {"x.py": old, "README.md": doc}, {"x.py": new})) == []


def test_a_line_with_a_finding_gets_no_lead_and_a_further_line_does(tmp_path):
    doc = "Set the environment variable `SPRIG_API_TOKEN`.\n\n" + "\n![a](https://example.org/SPRIG_API_TOKEN/a.png)"
    result = scan(tmp_path, SPRIG | {"README.md": doc}, cli("SPRIG_API_TOKEN", "SPRIG_KEY"))
    assert [(str(one.doc), one.also_at_lines) for one in result.findings] == [("README.md:1", ())]
    assert [(str(one.doc), one.also_at_lines) for one in result.leads] == [("README.md:4", ())]
