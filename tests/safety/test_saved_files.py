"""Files as people really save them give the same findings as clean ones."""

import json
import unicodedata
from urllib.parse import quote

import pytest
from cli.tool_project import CLI, FILES, README, RENAME, RENAMED, brief, make_project, run_module
from repos import commit, git, make_repo, write
from safety.rig import found, report, run

BEFORE = {
    **FILES,
    "README.md": README + "\nRun `npm run build`, `npm run lint`, `make docs` and `make all` in the [café](café.md).\n",
    "café.md": "# Café\n",
    "sprig/cli.py": CLI + "# café\n",
    "package.json": '{\n  "name": "sprig",\n  "author": "Zoé",\n  "scripts": {"build": "a", "lint": "b"}\n}\n',
    "Makefile": "# café\nall: \\\n  docs\n\ttrue\ndocs:\n\ttrue\n",
    ".docs-drift.toml": '# café\nignore_names = ["SPRIG_HOME"]\n',
}
AFTER = {
    "sprig/cli.py": BEFORE["sprig/cli.py"].replace("output-dir", "out").replace("=5", "=7").replace("_HOME", "_ROOT"),
    "package.json": BEFORE["package.json"].replace("build", "bundle"),
    "Makefile": BEFORE["Makefile"].replace("docs", "site"),
    "docs/guide.md": False,
}
EXPECTED = [
    RENAMED,
    ("default-mismatch", "--retries", "README.md:7"),
    ("make-target-missing", "docs", "README.md:11"),
    ("npm-script-missing", "build", "README.md:11"),
    ("path-missing", "docs/guide.md", "README.md:9"),
]
WAYS = {
    "clean": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 3).encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no-break spaces": lambda text: text.replace("npm run ", "npm\xa0run\xa0").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("save", WAYS.values(), ids=WAYS)
def test_every_file_saved_this_way(tmp_path, save):
    root = make_repo(tmp_path, {name: save(text) for name, text in BEFORE.items()})
    assert (found(root), report(root)["skipped"]) == ([], [])
    write(root, {name: text and save(text) for name, text in AFTER.items()})
    assert found(root, "--since", "HEAD") == EXPECTED
    commit(root)
    assert found(root) == EXPECTED


@pytest.mark.parametrize("save", WAYS.values(), ids=WAYS)
def test_saving_again_in_another_way_is_no_change(tmp_path, save):
    root = make_repo(tmp_path, {name: text for name, text in (BEFORE | AFTER).items() if text})
    assert found(root)
    write(root, {name: save(text) for name, text in (BEFORE | AFTER).items() if text})
    assert found(root, "--since", "HEAD") == []


def test_a_checkout_that_git_gave_crlf(tmp_path):
    git(tmp_path, "clone", "--quiet", "--config=core.autocrlf=true", make_repo(tmp_path, BEFORE), "clone")
    root = tmp_path / "clone"
    assert b"\r\n" in (root / "README.md").read_bytes()
    write(root, {name: text and WAYS["CRLF"](text) for name, text in AFTER.items()})
    assert found(root, "--since", "HEAD") == EXPECTED


def test_one_stray_byte_does_not_garble_the_other_links(tmp_path):
    assert found(make_project(tmp_path, {"a.md": "[a](café.md)\n".encode() + b"\x92\n", "café.md": ""})) == []


@pytest.mark.parametrize(
    "name", ["GUIDE.MD", "a folder/my guide.md", "手引き.md", "é.md", "e\u0301.md", "-a.md", "#1.md"]
)
def test_a_doc_of_any_name_is_checked_and_can_be_linked(tmp_path, name):
    link = quote(unicodedata.normalize("NFC", name))
    root = make_project(tmp_path, {name: "Run `sprig --output-dir a`.\n", "README.md": f"[a]({link})\n"}, RENAME)
    assert found(root, "--since", "HEAD") == [("cli-flag-undefined", "--output-dir", f"{name}:1")] or (
        found(root, "--since", "HEAD")[0][2] == unicodedata.normalize("NFC", f"{name}:1")  # git on macOS composes
    )
    assert len(found(root)) == 1


@pytest.mark.parametrize("attributes", ["", "* -diff\n"], ids=["lines shown", "lines hidden"])
@pytest.mark.parametrize("name", ["cut and paste/the cli.py", "größe/cli.py", "CLI.PY"])
def test_history_is_read_for_source_of_any_name(tmp_path, name, attributes):
    files = {name: CLI, "README.md": README, "docs/guide.md": "", ".gitattributes": attributes}
    root = make_repo(tmp_path / "a földer", files)
    write(root, {name: RENAME["sprig/cli.py"]})
    commit(root)
    assert [(one["name"], one["evidence"]) for one in report(root)["findings"]] == [("--output-dir", "history")]


@pytest.mark.parametrize("mode", [(), ("--no-git",), ("--since", "HEAD")], ids=" ".join)
def test_names_are_utf8_in_any_locale(tmp_path, mode):
    root = make_project(tmp_path, {"für.env": ""}, {"größe/a.md": "[a](é.md) [b](gone.md)\n", "größe/é.md": ""})
    done = run_module(root, "--json", *mode, LC_ALL="C", PYTHONUTF8=0, PYTHONCOERCECLOCALE=0)
    assert brief(json.loads(done.out)["findings"]) == [("path-missing", "größe/gone.md", "größe/a.md:1")]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("shape", ["text", "json", "sarif", "github", "markdown"])
def test_letters_beyond_ascii_give_the_same_report(tmp_path, encoding, shape):
    """They stand in a flag, a default, a link, a heading and the settings, so they reach each reader and output."""
    files = {
        "sprig/cli.py": CLI.replace("--verbose", "--größe").replace("type=int, default=5", 'default="é"'),
        "README.md": "# Café\n\n`sprig --größe` is “new”: [a](né.md), [b](#café), [c](#thé).\n\n"
        "`--retries` (default: `é`)\n",
        "où.md": "[a](gone.md)\n",
        ".docs-drift.toml": 'ignore_paths = ["où.md"]\n',
    }
    reports = []
    for saved_as in ("utf-8", encoding):
        root = make_project(tmp_path / saved_as, {name: text.encode(saved_as) for name, text in files.items()})
        write(root, {"sprig/cli.py": files["sprig/cli.py"].replace('"é"', '"è"').encode(saved_as)})
        links = [finding["id"] for finding in report(root)["findings"] if finding["name"] == "né.md"]
        reports.append((run(root, "--checks=all", f"--format={shape}"), run(root, "--explain", *links)))
    assert reports[0] == reports[1]
    assert [done.status for done in reports[0]] == [1, 0]
