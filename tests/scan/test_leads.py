"""Each row is one edit, with a doc that gives a lead and a like doc that must not."""

import pytest
from checks.samples import SPRIG, cli, fenced
from scans import diff_of, set_up, table

from docsdrift.leads import with_leads
from docsdrift.model.errors import OutOfTime
from docsdrift.report.json_format import lead_json
from docsdrift.scan.change import scan_change


def scan(tmp_path, before, after, **options):
    diff = diff_of(set_up(tmp_path, "edit", before, after), **options)
    result = with_leads(diff, scan_change(diff))
    assert not result.skipped
    return result


def gist(result):
    return [f"{lead.doc} {lead.why.replace(' in this change', '')}" for lead in result.leads]


GO_MOD = "module example.org/tally\n\nrequire github.com/acme/colors v1.0.0\n"
JAVA = "class Cart {\n%s\n}\n"
COMMANDER = 'import { program } from "commander"\nprogram.option("%s", "where")\n'
NEWS = 'news("New - Started from a backup, and more")\n'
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
        fenced("log({ messageKey: 'text' })", language="elm"),
        "The key messageKey left the code (now msgKey).",
        fenced("- log({ messageKey: 'text' })", language="diff"),
    ),
    "a plain word that lives on as a local": (
        {"x.js": (OPTIONS, OPTIONS.replace("  safe: true,\n", "") + "use(safe)\n")},
        "## `safe` (Boolean)",
        "The key safe left the code.",
        "It is safe to call `safe` twice.",
    ),
    "a function with a plain name": (
        {"x.rb": ("def total(items)\nend\n", "")},
        "Call `fetch().total()`.",
        "The function total left the code.",
        "The total is printed.",
    ),
    "a flag of one word": (
        {"x.ex": ('parse("--swift")\n', 'parse("--rapid")\n')},
        "Pass --swift.",
        "--swift left the code (now --rapid).",
        "It is swift.",
    ),
    "a dotted key whose last word lives on": (
        {"x.lua": ('get("hull.use_paint")\nuse_paint()\n', 'get("hull.painted")\nuse_paint()\n')},
        "Set hull.use_paint.",
        "hull.use_paint left the code (now hull.painted).",
        "Set deck.use_paint.",
    ),
    "an address of an API": (
        {"x.ex": ('serve("/v1/tide")\n', 'serve("/v2/tide")\n')},
        "Ask /v1/tide for it.",
        "/v1/tide left the code (now /v2/tide).",
        "Ask /v1/tides for it.",
    ),
    "a name that a script still has": (
        {"x.lua": ('run("moor_boat")\n', 'run("dock_boat")\n'), "scripts/a.sh": ("moor_boat\n",) * 2},
        "Call moor_boat.",
        "moor_boat left the code (now dock_boat), but scripts/a.sh:1 still has it.",
        "Call dock_boat.",
    ),
    "a method, beside a key of that name": (
        {"x.rb": ("def restart\nend\n", "")},
        fenced("restart()", language="elm"),
        "The function restart left the code.",
        fenced("restart: always", language="yaml"),
    ),
    "a dependency whose name is English": (
        {"package.json": ('{"name": "a", "dependencies": {"which": "1"}}', '{"name": "a"}')},
        "It calls `which`.",
        "The dependency which left package.json.",
        "See https://example.org, which has more.",
    ),
    "a line of a help text": (
        {"x.py": ('say("""\n  Copies the notes of one day\n""")\n', 'say("""\n  Copies all\n""")\n')},
        fenced("Copies the notes of one day"),
        'The text "Copies the notes of one day" left the code.',
        "It copies the notes of one day.",
    ),
    "a short form of a flag": (
        {"x.js": (COMMANDER % "-p, --path <dir>", COMMANDER % "--path <dir>")},
        "- `-p, --path <dir>`: where",
        "The flag --path lost its short form -p.",
        "Run mkdir -p.\n\n- `--path <dir>`: where",
    ),
    "a message that a list of changes mentions": (
        {"x.rb": (NEWS + 'say("Started from a backup")\n', NEWS)},
        fenced("Started from a backup"),
        'The text "Started from a backup" left the code.',
        "Started from a backup, it is quick.",
    ),
    "a preset, which is known by its file": (
        {"presets/night-owl.yml": ("a: 1\n", False)},
        "Pick `night-owl`.",
        "presets/night-owl.yml was deleted.",
        "It suits a night-owl.",
    ),
    "a product that a message named": (
        {"x.rb": ('say("Open it in TreeViewer")\n', "")},
        "Call `TreeViewer`.",
        "TreeViewer left the code.",
        "Install TreeViewer.",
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
        "The type RouteHint left the code.",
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
        "Copy conf/base.ini to your home.",
        "conf/base.ini was deleted.",
        "Copy /etc/conf/base.ini to your home.",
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
        "`markers` holds tox.ini.",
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
    "a version that left a matrix": (
        {"ci.yml": ("go: ['1.14', '1.15']\n", "go: ['1.15', '1.16']\n")},
        "It is tested from Go 1.14 on.",
        "go changed from 1.14, 1.15 to 1.15, 1.16.",
        "It is tested from Go 1.15 on.",
    ),
    "a pre-release": (
        {"x.lua": ('version = "2.0.0-rc1"\n', 'version = "2.0.0"\n')},
        "Get 2.0.0-rc1.",
        "version changed from 2.0.0-rc1 to 2.0.0.",
        "Get 2.0.0.",
    ),
    "a runtime's whole number": (
        {"pom.xml": ("<maven.compiler.release>7</a>\n", "<maven.compiler.release>8</a>\n")},
        "The oldest one: Java 7",
        "release changed from 7 to 8.",
        "It has 7 parts, in Java.",
    ),
    "a message": (
        {"X.java": ('say("keeps every snapshot of the last week");\n', 'say("keeps one snapshot a day");\n')},
        "It keeps every snapshot of the last week.",
        'The text "keeps every snapshot of the last week" left the code.',
        "It keeps every snapshot.",
    ),
    "a short help text that grew": (
        {"X.java": ('help("Maximum number of workers");\n', 'help("Maximum number of workers (0 for all)");\n')},
        fenced("-w  Maximum number of workers"),
        'The text "Maximum number of workers" left the code.',
        fenced("-w  Maximum number of workers (0 for all)"),
    ),
    "a method behind its type": (
        {"X.java": (JAVA % "public int fetchAll(int a) { return useAll(a); }", JAVA % "")},
        "Call fetchAll.",
        "The function fetchAll left the code.",
        "Call useAll.",
    ),
    "a property": (
        {
            "X.cs": (
                "public " + JAVA % "public int MaxRows { get; set; }\nprivate int row_count = 1;",
                "public " + JAVA % "",
            )
        },
        "Set MaxRows.",
        "The field MaxRows left the code.",
        "Set row_count.",
    ),
    "a constant behind its type": (
        {"X.java": (JAVA % "static final int MAX_ROWS = Other.MIN_ROWS;", JAVA % "")},
        "See MAX_ROWS.",
        "The field MAX_ROWS left the code.",
        "See MIN_ROWS.",
    ),
    "a macro": (
        {"x.h": ("#define MAX_ROWS MIN_ROWS\n", "")},
        "See MAX_ROWS.",
        "The constant MAX_ROWS left the code.",
        "See MIN_ROWS.",
    ),
    "a parameter on a line of its own": (
        {"x.py": ("def get(\n    max_hops=1,\n):\n    send(\n        keep_alive=1,\n    )\n", "def get(): pass\n")},
        "Pass max_hops.",
        "The parameter max_hops left the code.",
        "Pass keep_alive.",
    ),
    "a member of an enum": (
        {"x.rs": ("enum Fault {\n    TooSlow,\n    TooBig,\n}\n", "enum Fault {\n    TooBig,\n}\n")},
        "It gives TooSlow.",
        "The field TooSlow left the code.",
        "It gives TooBig.",
    ),
    "an IP address": (
        {"x.lua": ('listen_host = "127.0.0.1"\n', 'listen_host = "0.0.0.0"\n')},
        "`listen_host` is 127.0.0.1.",
        "listen_host changed from 127.0.0.1 to 0.0.0.0.",
        "The host is 127.0.0.1.",
    ),
    "a fraction": (
        {"x.lua": ("retry_delay = 0.5\n", "retry_delay = 1.5\n")},
        "## retry_delay\n\nIt is 0.5.",
        "retry_delay changed from 0.5 to 1.5.",
        "The animation has a delay of 0.5.",
    ),
    "a whole number": (
        {"x.lua": ("max_rows = 25\n", "max_rows = 30\n")},
        "max_rows is 25, or less.",
        "max_rows changed from 25 to 30.",
        "On 2024-05-25 at 10:25, max_rows was set to 25,000.",
    ),
    "an unquoted value": (
        {"x.yml": ("log_level: info\n", "log_level: warn\n")},
        "`log_level` is `info`.",
        "log_level changed from info to warn.",
        "For more info, ask.",
    ),
    "a value that is not ASCII": (
        {"x.lua": ('menu_title = "Über"\n', 'menu_title = "Info"\n')},
        "menu_title is Über.",
        "menu_title changed from Über to Info.",
        "menu_title is Übermorgen.",
    ),
    "a message that is not ASCII": (
        {"x.py": ('say("Хранит все снимки за последнюю неделю")\n', "pass\n")},
        "Хранит все снимки за последнюю неделю.",
        'The text "Хранит все снимки за последнюю неделю" left the code.',
        "Хранит все снимки.",
    ),
    "an address with a user": (
        {"x.rb": ('get("https://ann:pw@db.example.org")\n', "")},
        "Open <https://db.example.org>.",
        "The address db.example.org left the code.",
        "Open <https://ann:pw@example.com>.",
    ),
    "a setting that is also a variable": (
        {"x.lua": ('get("max_upload_size")\n', "")},
        "Export APP_MAX_UPLOAD_SIZE.",
        "max_upload_size left the code.",
        "Export APP_MAX_UPLOAD_SIZE_MB.",
    ),
    "a site that moved": (
        {"a.toml": ('docs = "https://old.example.org/tally"\n', 'docs = "https://new.example.org/tally"\n')},
        "See <https://old.example.org/tally/api.html>.",
        "The address old.example.org/tally left the code.",
        "See <https://old.example.org/tally-web/api.html>.",
    ),
    "a folder": (
        {"skills/long-goal/run.sh": ("true\n", False)},
        "The skills are cron and long-goal.",
        "The folder skills/long-goal was deleted.",
        "The skill is cron.",
    ),
    "a file at the top": (
        {"tox.ini": ("a = b\n", False)},
        "The versions are in tox.ini.",
        "tox.ini was deleted.",
        "The versions are in your/tox.ini.",
    ),
    "a dotted module": (
        {"src/ferry/knots.py": ("pass\n", False)},
        "Set the logger ferry.knots to debug.",
        "src/ferry/knots.py was deleted.",
        "Set the logger ferry.knotsmith to debug.",
    ),
    "a word that was a whole string": (
        {"x.lua": ('run("nextls")\n', 'run("expert")\n')},
        "Try `nextls --version`.",
        "nextls left the code (now expert).",
        "Try `the nextls way`.",
    ),
}


@pytest.mark.parametrize("title", ROWS)
def test_a_lead_and_its_twin(tmp_path, title):
    edits, stale, why, fine = ROWS[title]
    before = {path: old for path, (old, _) in edits.items()} | {"stale.md": stale, "fine.md": fine}
    result = scan(tmp_path, before, {path: new for path, (_, new) in edits.items()})
    assert [(lead.doc.path, lead.why.replace(" in this change", "")) for lead in result.leads] == [("stale.md", why)]
    assert not result.findings


RENAME = {"x.lua": "function fetch_all()\nend\n"}, {"x.lua": "function get_all()\nend\n"}
DOC = "Call fetch_all.\n"


@table(
    "before, after, options",
    ("it is still in another file", {"y.lua": "function fetch_all()\nend\n"}, {}, {}),
    ("the change wrote the line", {"README.md": "Hello.\n"}, {"README.md": DOC}, {}),
    ("a changelog", {"README.md": "", "CHANGELOG.md": DOC}, {}, {}),
    ("a skip comment", {"README.md": f"<!-- docs-drift: off -->\n{DOC}"}, {}, {}),
    ("an ignored name", {}, {}, {"ignore_names": ("fetch_*",)}),
    ("an ignored doc", {}, {}, {"ignore_paths": ("README.md",)}),
    ("another folder was asked for", {"docs/a.md": ""}, {}, {"under": ("docs",)}),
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


PRICES = "".join(f"model{number}:\n  output: {number}\n" for number in range(20))
HELP = 'flag("a", "keeps the rate low")\n', 'flag("behind-proxy", "trusts the header")\n', 'flag("c")\n'
WITH_A_DEPENDENCY = '{"name": "tally", "dependencies": {"fs-tree": "1"}}'


@table(
    "before, after, doc",
    ("a figure in a table", {"x.yml": PRICES}, {"x.yml": PRICES.replace(": 15", ": 14")}, "`output` is 15."),
    (
        "an address that a helper script stops naming",
        {"scripts/x.rb": 'puts "https://example.org/shop"\n'},
        {"scripts/x.rb": ""},
        "See <https://example.org/shop>.",
    ),
    (
        "a namesake of a dependency",
        {"package.json": WITH_A_DEPENDENCY, "x.rs": "macro_rules! fs_tree {}\n"},
        {"package.json": '{"name": "tally"}'},
        "Use `fs_tree!`.",
    ),
    (
        "a line that moved",
        {"X.java": "".join(HELP)},
        {"X.java": HELP[1] + HELP[2] + HELP[0]},
        "keeps the rate low --behind-proxy trusts",
    ),
    (
        "a subscript, which is no list",
        {"x.ts": "a = u['bodyType'] == 'json' ? 1 :\n  u['bodyType'] == 'text' ? 2 : 3\n"},
        {"x.ts": "a = u['bodyType'] == 'json' ? 1\n  : u['bodyType'] == 'text' ? 2 : 3\n"},
        "Set `bodyType` to `text`.",
    ),
    (
        "the parts of two names, which are no sentence",
        {"x.js": "f('APP_NOT_FOUND', 'APP_TOO_BIG')\n", "y.js": "f('APP_NOT_FOUND')\n"},
        {"x.js": "f('APP_TOO_BIG')\n"},
        "Codes: APP_NOT_FOUND, APP_TOO_BIG",
    ),
)
def test_a_change_that_leaves_the_doc_true_gives_no_lead(tmp_path, before, after, doc):
    assert gist(scan(tmp_path, before | {"README.md": doc}, after)) == []


def test_a_name_counts_on_any_number_of_lines(tmp_path):
    (lead,) = scan(tmp_path, RENAME[0] | {"README.md": DOC * 60}, RENAME[1]).leads
    assert len(lead.also_at_lines) == 59


def test_two_values_of_one_key_are_two_leads(tmp_path):
    before = {"a.lua": 'icon = "ant"\n', "b.lua": 'icon = "bee"\n', "README.md": "`icon` is ant.\n\n`icon` is bee.\n"}
    result = scan(tmp_path, before, {"a.lua": 'icon = "cat"\n', "b.lua": 'icon = "dog"\n'})
    assert gist(result) == ["README.md:1 icon changed from ant to cat.", "README.md:3 icon changed from bee to dog."]


@table(
    "code, doc",
    ("a value that looks like a name", 'password = "horse_{}7"\n', "`password` is horse_old7."),
    ("an item of a list", 'token = ["horse{}7", "horse{}8"]\n', "`token` takes horseold7 or horseold8."),
)
def test_a_changed_secret_is_masked_in_every_lead(tmp_path, code, doc):
    before = {"x.lua": code.replace("{}", "old"), "a.md": doc, "b.md": "Log in with horse_old7."}
    leads = scan(tmp_path, before, {"x.lua": code.replace("{}", "new")}).leads
    assert leads
    assert "horse" not in str([lead_json(lead) for lead in leads])


def test_findings_are_kept_if_the_time_runs_out_in_the_leads(tmp_path, monkeypatch):
    def run_out():
        raise OutOfTime("the time budget ran out")

    before = SPRIG | {"README.md": "Set the environment variable `SPRIG_API_TOKEN`."}
    diff = diff_of(set_up(tmp_path, "edit", before, cli("SPRIG_API_TOKEN", "SPRIG_KEY")))
    result = scan_change(diff)
    monkeypatch.setattr(diff.after.store.work.deadline, "check", run_out)
    result = with_leads(diff, result)
    assert len(result.findings) == 1
    assert "The time ran out" in result.notes[-1]


def test_a_pin_that_is_held_on_purpose_gets_no_lead(tmp_path):
    manifest = '[project]\nname = "ferry"\nversion = "1.4.0"\n'
    readme = "# Ferry\n\nTo install a specific version:\n\n```sh\npip install ferry==1.4.0\n```\n"
    before = {"pyproject.toml": manifest, "README.md": readme, "docs/box.md": "The box is labelled 1.4.0.\n"}
    result = scan(tmp_path, before, {"pyproject.toml": manifest.replace("1.4.0", "2.0.0")})
    assert not result.findings
    assert [lead.doc.path for lead in result.leads] == ["docs/box.md"]


def test_a_note_says_that_an_edit_was_too_long_for_all_its_values(tmp_path):
    before, after = ({"x.lua": "".join(f"key{row} = {value}\n" for row in range(600))} for value in (1, 2))
    result = scan(tmp_path, before | {"README.md": "Hello."}, after)
    assert any("some of its values gave no leads" in note for note in result.notes)
