import json
import os

import pytest
from cli.tool_project import DEAD, DEAD_LINK, FILES, RENAME, RENAMED, brief, run_module
from repos import git, write

from docsdrift import __version__
from docsdrift.checks import LISTED

BOTH = {**RENAME, **DEAD_LINK}


@pytest.mark.parametrize("shape", ["text", "json", "sarif", "github", "markdown"])
def test_the_exit_status_is_the_same_in_every_format(project, drift, shape):
    root = project()
    assert drift("--format", shape).status == 0
    write(root, RENAME)
    status, out, err = drift("--format", shape)
    assert (status, "--output-dir" in out, err) == (1, True, "")
    assert drift("--format", shape, "--exit-zero").status == 0
    assert drift("--format", shape, "--max-findings", 0).status == 1


def test_findings_that_fail_nothing_are_annotated_as_warnings(project, drift):
    project(edited=RENAME)
    assert drift("--format", "github").out.startswith("::error file=README.md,line=4,")
    assert drift("--format", "github", "--exit-zero").out.startswith("::warning file=README.md,line=4,")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], [RENAMED, DEAD]),
        (["--checks", "path-missing"], [DEAD]),
        (["--checks", "-path-missing"], [RENAMED]),
        (["--checks=-path-missing", "--checks=-cli-flag-undefined"], []),
        (["docs"], [DEAD]),
        (["docs/"], [DEAD]),
        (["README.md"], [RENAMED]),
        (["sprig"], []),
    ],
)
@pytest.mark.parametrize("scope", [[], ["--since", "HEAD"]])
def test_what_is_reported(project, report, scope, arguments, expected):
    project(edited=BOTH)
    assert brief(report(*scope, *arguments)["findings"]) == expected


def test_paths_start_at_the_root_wherever_it_is_run(project, report, monkeypatch):
    root = project(edited=BOTH)
    monkeypatch.chdir(root / "docs")
    assert brief(report()["findings"]) == [DEAD]
    monkeypatch.chdir(root.parent)
    assert brief(report(root)["findings"]) == [RENAMED, DEAD]


def test_max_findings_shortens_the_list_and_not_the_total(project, report, drift):
    project(edited=BOTH)
    shortened = report("--max-findings", 1)
    assert (len(shortened["findings"]), shortened["total"]) == (1, 2)
    assert "1 more finding not shown." in drift("--max-findings", 1).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "no such file or folder: nowhere"),
        (["a\n::error::b\x1b[2J"], "no such file or folder: a : :error::b"),
        ([""], "no such file or folder"),
        ([".git"], "git's own folder"),
        (["README.md", "nowhere"], "no such file or folder: nowhere"),
        (["README.md", "pyproject.toml"], "pyproject.toml is not a doc"),
        (["README.md", "--json", "docs", "--exit"], "unrecognized arguments: --exit"),
        (["--since", "HEAD..main"], "is a range"),
        (["pyproject.toml"], "is not a doc"),
        (["--since", "nope"], "'nope' is not a commit"),
        (["--since", "nope..."], "'nope' is not a commit"),
        (["--since", "HEAD:README.md"], "is not a commit"),
        (["--since=--output=x"], "is not a revision"),
        (["--since", ""], "--since was given an empty value"),
        (["--since", "HEAD", "--staged"], "not allowed with"),
        (["--since", "HEAD", "--no-git"], "not allowed with"),
        (["--checks", "path-mising"], "path-mising"),
        (["--min-confidence", "low"], "invalid choice"),
        (["--max-findings", "-1"], "not a whole number"),
        (["--format", "xml"], "invalid choice"),
        (["--json", "--diff"], "not allowed with"),
        (["--baseline", "gone.json"], "baseline gone.json cannot be read"),
        (["--baseline", "README.md"], "not valid JSON"),
        (["--surface"], "add --since REV or --staged"),
        (["--surface", "--staged", "--format", "sarif"], "text, json and markdown reports only"),
        (["--explain", "x"], "is not a finding's id"),
        (["--explain", "DD-00000000"], "no finding DD-00000000"),
        (["--list-checks", "--diff"], "prints text or json only"),
        (["--exit"], "unrecognized arguments"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(project, drift, arguments, cause):
    project()
    status, out, err = drift("--exit-zero", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("docs-drift: ")
    assert cause in err
    assert "internal error" not in err


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [(KeyError("x"), 2, "docs-drift: internal error, please report it: "), (KeyboardInterrupt(), 130, "interrupted")],
)
def test_a_crash_is_never_taken_for_findings(drift, monkeypatch, error, status, message):
    def fail(*_):
        raise error

    monkeypatch.setattr("docsdrift.service.Service.scan", fail)
    run = drift()
    assert (run.status, run.out, run.err.count("\n"), message in run.err) == (status, "", 1, True)


def test_version_help_and_the_list_of_checks(drift):
    assert drift("--version") == (0, f"docs-drift {__version__}\n", "")
    assert "Exit status" in drift("--help").out
    assert [line.split()[0] for line in drift("--list-checks").out.splitlines()] == list(LISTED)
    assert [check["id"] for check in json.loads(drift("--list-checks", "--json").out)["checks"]] == list(LISTED)


@pytest.mark.parametrize("edit", [RENAME, {"docs/guide.md": False, "README.md": "See `docs/guide.md`.\n"}])
def test_an_id_pasted_alone_is_explained(project, report, drift, edit):
    project({"README.md": edit.get("README.md", FILES["README.md"])}, edit)
    (finding,) = report("--since", "HEAD")["findings"]
    status, out, _ = drift("--explain", finding["id"])
    assert (status, out.split("\n")[0]) == (0, f"{finding['doc']}: {finding['check']} {finding['name']}")
    explained = json.loads(drift("--explain", finding["id"][3:].upper(), "--json").out)
    assert explained["id"] == finding["id"]
    assert finding["doc_quote"] in [line["text"] for line in explained["doc_context"]]


def test_without_git_it_walks_the_folder_and_says_so(tmp_path, drift, report):
    write(tmp_path, {**FILES, **DEAD_LINK})
    walked = report(tmp_path, "--no-git")
    assert brief(walked["findings"]) == [DEAD]
    assert ["no earlier state" in note for note in walked["notes"]] == [True]
    assert report(tmp_path) == walked
    assert drift(tmp_path, "--since", "HEAD").status == 2


def test_a_machine_without_git(project):
    root = project(DEAD_LINK)
    status, out, _ = run_module(root, PATH="")
    assert (status, "no earlier state" in out) == (1, True)
    status, _, err = run_module(root, "--staged", PATH="")
    assert (status, "git was not found" in err) == (2, True)


def test_running_it_as_a_module_imports_nothing_from_the_project(project):
    root = project({f"{name}.py": "raise SystemExit(99)\n" for name in ("json", "argparse", "subprocess", "ast")})
    assert run_module(root, "--json").status == 0


def test_the_changed_default_of_a_secret_is_shown_nowhere(project, drift, report):
    code = 'import os\n\nFALLBACK = "swordfish"\nos.environ.get("SPRIG_PASSWORD", FALLBACK)\n'
    doc = "| Variable | Meaning | Default |\n| - | - | - |\n| `SPRIG_PASSWORD` | for the database | `swordfish` |\n"
    project({"sprig/db.py": code, "db.md": doc}, {"sprig/db.py": code.replace("swordfish", "marlinspike")})
    (finding,) = report("--since", "HEAD")["findings"]
    shapes = [["--format", shape] for shape in ("text", "json", "sarif", "github", "markdown")]
    for arguments in (*shapes, ["--diff"], ["--surface"], ["--explain", finding["id"]]):
        output = "".join(drift("--since", "HEAD", *arguments)[1:])
        assert [word in output for word in ("SPRIG_PASSWORD", "swordfish", "marlinspike")] == [True, False, False]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file")
@pytest.mark.parametrize("shape", ["text", "json", "sarif", "github", "markdown"])
@pytest.mark.parametrize("scope", [[], ["--since", "HEAD"], ["--staged"]])
def test_a_file_name_is_data(project, drift, shape, scope):
    root = project(edited={"a\n::notice::b\x1b[2J\u202e.md": "[a](gone.md)\n"})
    git(root, "add", "--all")
    status, out, err = drift("--format", shape, *scope)
    assert (status, err, "gone.md" in out, "\n::notice" in out) == (1, "", True, False)
    assert out.replace("\n", "").isprintable()
