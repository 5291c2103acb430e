"""A doubt is about one name and is never silence, a cap leaves a note, and our own reports are not code."""

import pytest
from checks.samples import fenced
from repos import commit, make_repo, write
from scans import diff_of, full_scan, lines, set_up, table

from docsdrift.leads import edits, with_leads
from docsdrift.report.json_format import render_json
from docsdrift.report.markdown_format import render_markdown
from docsdrift.report.sarif_format import render_sarif
from docsdrift.report.text_format import render_text
from docsdrift.scan.change import scan_change

PROJECT = {"pyproject.toml": '[project]\nname = "ferry"\n\n[project.scripts]\nferry = "ferry.cli:main"\n'}
BOAT = "class Boat:\n    def drop_anchor(self):\n        pass\n\n    def sail(self, top_speed=1):\n        pass\n"
WITHOUT_ANCHOR = BOAT.replace("drop_anchor", "halt")
CLIENT = "export function connect(options) {\n  return dial(options.retryLimit)\n}\n"


def scan(tmp_path, before, after):
    diff = diff_of(set_up(tmp_path, "edit", PROJECT | before, after))
    return with_leads(diff, scan_change(diff))


def parser(*arguments):
    added = "".join(f"parser.add_argument({one})\n" for one in arguments)
    return f'import argparse\nparser = argparse.ArgumentParser(prog="ferry")\n{added}'


@table(
    "after",
    ("in another file", {"ferry/log.py": "def log(text, **kwargs):\n    print(text)\n"}),
    ("in another language", {"web/b.jsx": "export const B = ({label, ...rest}) => label\n"}),
    ("in the same file", {"ferry/boat.py": WITHOUT_ANCHOR + "\ndef log(text, **kwargs):\n    print(text)\n"}),
    ("a star import beside the class", {"ferry/boat.py": "from tides import *\n" + WITHOUT_ANCHOR}),
)
def test_an_unrelated_line_hides_no_lost_method(tmp_path, after):
    before = {"ferry/boat.py": BOAT, "README.md": "Call `Boat.drop_anchor()`.\n"}
    result = scan(tmp_path, before, {"ferry/boat.py": WITHOUT_ANCHOR} | after)
    assert lines(result) == ["README.md:1 symbol-missing Boat.drop_anchor"]


@table(
    "client, is_a_finding",
    ("by another function", CLIENT.replace("options.retryLimit", "") + "function b(o) { c({...options}) }\n", True),
    ("by its own function", CLIENT.replace("options.retryLimit", "{...options}"), False),
)
def test_an_option_is_in_doubt_only_if_its_owner_passes_all_on(tmp_path, client, is_a_finding):
    before = {"client.js": CLIENT, "README.md": fenced("connect({ retryLimit: 3 })", language="js")}
    result = scan(tmp_path, before, {"client.js": client})
    assert (len(result.findings), len(result.leads)) == ((1, 0) if is_a_finding else (0, 1))


def test_a_doubted_line_is_counted_and_becomes_a_lead(tmp_path):
    before = {"ferry/cli.py": parser('"--log-file"', '"--quiet"'), "README.md": fenced("ferry --log-file a")}
    after = {"ferry/cli.py": parser('"--quiet"'), "ferry/table.py": 'OPTIONS = ["log-file"]\n'}
    result = scan(tmp_path, before, after)
    assert (result.findings, [one.reason for one in result.withheld]) == ((), ["definition may have moved"])
    assert [str(lead.doc) for lead in result.leads] == ["README.md:2"]


def test_a_line_that_can_no_longer_be_verified_is_counted_and_becomes_a_lead(tmp_path):
    table_of_options = "| Option | Default |\n| --- | --- |\n| `--jobs` | `3` |\n"
    before = {"ferry/cli.py": parser('"--jobs", default=3'), "README.md": table_of_options}
    result = scan(tmp_path, before, {"ferry/cli.py": parser('"--jobs", default=cores()')})
    assert [one.reason for one in result.withheld] == ["default is not a static value"]
    (lead,) = result.leads
    assert (str(lead.doc), lead.code.path) == ("README.md:3", "ferry/cli.py")
    assert "default is not a static value" in lead.why


def test_a_lead_stays_when_the_finding_for_its_name_is_fixed(tmp_path):
    derived = "#[derive(Parser)]\nstruct Cli {\n    #[arg(long)]\n    landing_dir: String,\n}\n"
    before = {"src/main.rs": derived, "docs/a.md": fenced('args = "--landing-dir"', language="elm")}
    result = scan(tmp_path, before, {"src/main.rs": derived.replace("landing_dir", "dest")})
    assert result.findings == ()
    assert [str(lead.doc) for lead in result.leads] == ["docs/a.md:2"]
    assert result.leads[0].why.startswith("The flag --landing-dir left the code")


def test_leads_past_the_cap_are_counted(tmp_path):
    docs = {f"docs/p{number}.md": "Set retry_budget.\n" for number in range(53)}
    result = scan(tmp_path, docs | {"a.ex": 'get("retry_budget")\n'}, {"a.ex": "get()\n"})
    assert (len(result.leads), result.notes) == (50, ("only the best 50 of 53 leads are listed",))


def test_a_huge_deletion_leaves_a_note_and_hides_no_other_files_lead(tmp_path, monkeypatch):
    monkeypatch.setattr(edits, "MAX_LINES", 10)
    before = {"a.ex": "run()\n" * 11, "b.ex": 'get("retry_budget")\n', "README.md": "Set retry_budget.\n"}
    result = scan(tmp_path, before, {"a.ex": "", "b.ex": "get()\n"})
    assert [lead.name for lead in result.leads] == ["retry_budget"]
    assert result.notes == ("the change removes over 10 lines, so some files gave no leads",)


def test_a_word_on_very_many_lines_is_summed_up(tmp_path):
    docs = {"a.md": "Call `total()`.\n\n" * 30, "b.md": "Call `total()`.\n\n" * 15}
    result = scan(tmp_path, docs | {"x.ex": "def total(items) do\nend\n"}, {"x.ex": ""})
    (lead,) = result.leads
    assert lead.doc.path == "a.md"
    assert "45 doc lines" in lead.why


def test_history_says_when_it_stops_short(tmp_path):
    names = [f"--old{number}-mode" for number in range(6)]
    files = {"ferry/copy.py": f"run({['rsync', *names]})\n", "README.md": fenced(*(f"ferry {one}" for one in names))}
    arguments = [f'"{name}", help="thing {number}"' for number, name in enumerate(names)]
    root = make_repo(tmp_path, PROJECT | files | {"ferry/cli.py": parser(*arguments)})
    for number in range(6):
        arguments[number] = arguments[number].replace("old", "new")
        write(root, {"ferry/cli.py": parser(*arguments)})
        commit(root)
    assert "only 4 commits were tried as renames, so older drift may go unproved" in full_scan(root).notes


@pytest.mark.parametrize(
    "name, render",
    [
        ("drift.json", render_json),
        ("baseline", render_json),
        ("drift.sarif", render_sarif),
        ("drift.log", render_text),
        ("drift.md", render_markdown),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_saved_report_changes_no_result(tmp_path, name, render, encoding):
    reads = 'import os\nos.getenv("FERRY_HOME")\nos.getenv("FERRY_PORT")\n'
    docs = {"README.md": fenced("export FERRY_GONE=1"), "docs/a.md": "See [the plan](plan.md).\n"}
    root = make_repo(tmp_path, PROJECT | docs | {"ferry/cli.py": reads})
    first = full_scan(root)
    assert len(first.findings) == 2
    write(root, {name: render(first).encode(encoding)})
    commit(root)
    assert full_scan(root).findings == first.findings
