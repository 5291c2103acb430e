"""A doubt is about one name and is never silence, a cap leaves a note, and our own reports are not code."""

import pytest
from checks.samples import fenced
from repos import commit, make_repo, write
from scans import diff_of, full_scan, lines, set_up, table

from docsdrift.leads import edits, with_leads
from docsdrift.repo import graph, history
from docsdrift.repo.git import Git
from docsdrift.repo.queries import commit_of
from docsdrift.report.json_format import render_json
from docsdrift.report.markdown_format import render_markdown
from docsdrift.report.sarif_format import render_sarif
from docsdrift.report.text_format import render_text
from docsdrift.scan.change import scan_change

PROJECT = {"pyproject.toml": '[project]\nname = "ferry"\n\n[project.scripts]\nferry = "ferry.cli:main"\n'}
BOAT = "class Boat:\n    def drop_anchor(self):\n        pass\n\n    def sail(self, top_speed=1):\n        pass\n"
WITHOUT_ANCHOR = BOAT.replace("drop_anchor", "halt")
CLIENT = "export function connect(options) {\n  return dial(options.retryLimit)\n}\n"
TUG = 'import argparse\nparser = argparse.ArgumentParser(prog="tug")\nparser.add_argument("--fast")\n'
COMPUTED = 'dynamic = ["version"]'


def manifest(line):
    return {"pyproject.toml": f'[project]\nname = "ferry"\n{line}\n'}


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
    ("a local of that name", {"ferry/log.py": "def log(text):\n    drop_anchor = text\n"}),
    ("an example's own function", {"examples/toy.py": "def drop_anchor():\n    pass\n"}),
    ("a star import beside the class", {"ferry/boat.py": "from tides import *\n" + WITHOUT_ANCHOR}),
)
def test_an_unrelated_line_hides_no_lost_method(tmp_path, after):
    before = {"ferry/boat.py": BOAT, "README.md": "Call `Boat.drop_anchor()`.\n"}
    result = scan(tmp_path, before, {"ferry/boat.py": WITHOUT_ANCHOR} | after)
    assert lines(result) == ["README.md:1 symbol-missing Boat.drop_anchor"]


@table(
    "client, is_a_finding",
    ("by another function", CLIENT.replace("options.retryLimit", "") + "function b(o) { c({...options}) }\n", True),
    ("by the code below it", CLIENT.replace("options.retryLimit", "") + "start({...options})\n", True),
    ("by its own function", CLIENT.replace("options.retryLimit", "{...options}"), False),
)
def test_an_option_is_in_doubt_only_if_its_owner_passes_all_on(tmp_path, client, is_a_finding):
    before = {"client.js": CLIENT, "README.md": fenced("connect({ retryLimit: 3 })", language="js")}
    result = scan(tmp_path, before, {"client.js": client})
    assert (len(result.findings), len(result.leads)) == ((1, 0) if is_a_finding else (0, 1))


@pytest.mark.parametrize("path, findings", [("examples/toy.py", 1), ("ferry/rest.py", 0)])
def test_only_the_products_catch_all_puts_a_lost_route_in_doubt(tmp_path, path, findings):
    def app(route):
        return f'from flask import Flask\napp = Flask("a")\n@app.get("{route}")\ndef answer(): pass\n'

    before = {"ferry/api.py": app("/v1/notes"), "README.md": "Call `GET /v1/notes`.\n"}
    result = scan(tmp_path, before, {"ferry/api.py": "", path: app("/<path:rest>")})
    assert (len(result.findings), len(result.withheld)) == (findings, 1 - findings)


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


@table(
    "line, before, after",
    ("the program is renamed", "tug --fast", {"a.py": TUG}, {"a.py": TUG.replace("tug", "barge")}),
    ("the version is computed", "pip install ferry==1.2.0", manifest('version = "1.2.0"'), manifest(COMPUTED)),
)
def test_a_line_that_is_no_longer_ours_is_counted_and_becomes_a_lead(tmp_path, line, before, after):
    result = scan(tmp_path, before | {"README.md": fenced(line)}, after)
    assert [one.reason for one in result.withheld] == ["no longer tied to the project"]
    assert [str(lead.doc) for lead in result.leads] == ["README.md:2"]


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
    assert (len(result.leads), result.leads_cut, result.notes) == (50, 3, ("only the best 50 of 53 leads are listed",))


def test_a_huge_deletion_leaves_a_note_and_hides_no_other_files_lead(tmp_path, monkeypatch):
    monkeypatch.setattr(edits, "MAX_LINES", 10)
    before = {"a.ex": "run()\n" * 11, "b.ex": 'get("retry_budget")\n', "README.md": "Set retry_budget.\n"}
    result = scan(tmp_path, before, {"a.ex": "", "b.ex": "get()\n"})
    assert [lead.name for lead in result.leads] == ["retry_budget"]
    assert result.notes == ("the change removes over 10 lines, so some files gave no leads",)


def test_a_word_on_very_many_lines_is_summed_up(tmp_path):
    docs = {"a.md": "Use `stacked`.\n\n" * 30, "b.md": "Use `stacked`.\n\n" * 15}
    result = scan(tmp_path, docs | {"x.ex": 'pick("stacked")\n'}, {"x.ex": ""})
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


@pytest.mark.parametrize("most, is_noted", [(1, True), (2, False)])
def test_history_says_when_the_removal_may_be_older_than_it_reads(tmp_path, monkeypatch, most, is_noted):
    monkeypatch.setattr(history, "MAX_COMMITS", most)
    files = {"ferry/cli.py": parser('"--log-file"', '"--quiet"'), "README.md": fenced("ferry --log-file a")}
    root = make_repo(tmp_path, PROJECT | files)
    for arguments in (['"--quiet"'], ['"--quiet"', '"--jobs"']):
        write(root, {"ferry/cli.py": parser(*arguments)})
        commit(root)
    assert any("commits to the code were read" in note for note in full_scan(root).notes) == is_noted


def test_history_is_read_for_every_file_that_defines_a_pages_flags(tmp_path):
    parts = range(8)
    page = "".join(f"The `--gone{n}-mode` option goes with `--keep{n}-mode`.\n\n" for n in parts)
    files = {f"ferry/part{n}.py": parser(f'"--keep{n}-mode"', f'"--gone{n}-mode"') for n in parts}
    root = make_repo(tmp_path, PROJECT | files | {"README.md": page})
    for n in parts:
        write(root, {f"ferry/part{n}.py": parser(f'"--keep{n}-mode"')})
        commit(root)
    assert len(full_scan(root).findings) == 8


def test_a_search_for_commits_takes_in_any_number_of_paths(tmp_path):
    root = make_repo(tmp_path, {"z/last.py": "pass\n"})
    git = Git(str(root))
    paths = [*(f"a/{number}.py" for number in range(150)), "z/last.py"]
    (found,) = graph.search(git, [commit_of(git, "HEAD")], [], paths, 10)
    assert "z/last.py" in found.paths


def test_a_file_is_followed_among_many_new_ones(tmp_path):
    others = {f"a{number}.md": f"Page {number}.\n" for number in range(30)}
    root = make_repo(tmp_path, {"old.md": "One.\nTwo.\nThree.\n"})
    (root / "old.md").unlink()
    write(root, others | {"z.md": "One.\nTwo.\nThree.\nFour.\n"})
    assert diff_of(root).moved == {"old.md": "z.md"}


def test_a_change_with_too_many_deletions_to_compare_says_so(tmp_path):
    pages = {f"a{number}.md": f"Page {number}.\n" for number in range(30)}
    root = make_repo(tmp_path, pages | {"README.md": "See [the first](a0.md).\n"})
    for path in pages:
        (root / path).unlink()
    write(root, {"z.md": "New.\n"})
    result = scan_change(diff_of(root))
    assert any("may count as deleted" in note for note in result.notes)


def test_a_constant_that_too_many_files_name_leaves_a_note(tmp_path):
    users = {f"ferry/a{number}.py": "print(JOBS)\n" for number in range(45)}
    cli = "from .z import JOBS\n" + parser('"--jobs", default=JOBS')
    files = {"ferry/cli.py": cli, "ferry/z.py": "JOBS = 3\n", "README.md": "`--jobs` defaults to 3.\n"}
    result = scan(tmp_path, users | files, {"ferry/z.py": "JOBS = 4\n"})
    assert "a default's constant was looked for in only 40 of the files that name it" in result.notes


def test_data_that_only_looks_like_a_findings_id_is_still_read(tmp_path):
    data = 'order: "DD-20240115"\nretry_budget: 3\n'
    before = {"config.yaml": data, "README.md": "Set retry_budget.\n"}
    result = scan(tmp_path, before, {"config.yaml": data.replace("retry_budget: 3\n", "")})
    assert [lead.name for lead in result.leads] == ["retry_budget"]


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
    parser = 'import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument("--home")\n'
    docs = {"README.md": fenced("ferry --long-gone"), "docs/a.md": "See [the plan](plan.md).\n"}
    root = make_repo(tmp_path, PROJECT | docs | {"ferry/cli.py": parser})
    first = full_scan(root)
    assert len(first.findings) == 2
    write(root, {name: render(first).encode(encoding)})
    commit(root)
    assert full_scan(root).findings == first.findings


def test_a_name_that_the_change_keeps_by_a_shim_gives_no_lead(tmp_path):
    shim = '    def __getattr__(self, name):\n        if name == "drop_anchor":\n            return self.halt\n'
    before = {"ferry/boat.py": BOAT, "README.md": "Call `Boat.drop_anchor()`.\n"}
    result = scan(tmp_path, before, {"ferry/boat.py": WITHOUT_ANCHOR + shim})
    assert (result.findings, result.leads) == ((), ())
    assert [one.doubt for one in result.withheld] == ["name_is_still_used"]
