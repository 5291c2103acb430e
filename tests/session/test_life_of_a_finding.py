"""Every host gives a finding the same life: new, open, in doubt, resolved, suppressed or moved."""

from functools import partial

import pytest
from hermes.fake_hermes import PROJECT, README, RESOLVED, data, gist, new, replace
from repos import commit, git, make_repo, write
from session.hosts import InCommandHook, InHermes

LIBRARY = {
    "harbor/__init__.py": "class Boat:\n    def drop_anchor(self):\n        pass\n",
    "docs/boat.md": "# Boats\n\nCall `Boat.drop_anchor()` to stop.\n",
}
RENAME = ("cli.py", "--alpha", "--first")
RENAME_METHOD = ("harbor/__init__.py", "drop_anchor", "halt_now")
SUPPRESSED = {"still_open": 0, "suppressed": 1}


@pytest.fixture
def root(tmp_path):
    return make_repo(tmp_path, PROJECT | LIBRARY)


@pytest.fixture(params=[InHermes, InCommandHook])
def host(request, root, monkeypatch):
    return request.param(root, monkeypatch)


@pytest.fixture
def edit(host, root):
    return lambda path, old, new: host.change(partial(replace, root / path, old, new))


@pytest.fixture
def put(host, root):
    return lambda files: host.change(partial(write, root, files))


def test_a_finding_is_new_once_and_brings_one_reminder(host, edit):
    assert gist(edit(*RENAME)) == new("--alpha")
    assert edit("util.py", "* 2", "* 3") is None
    assert gist(host.finish()) == {"open": ["--alpha"]}
    assert host.finish() is None


@pytest.mark.parametrize(
    ("change", "fix"),
    [
        pytest.param(RENAME, ("README.md", "--alpha", "--first"), id="the doc is fixed"),
        pytest.param(RENAME, ("README.md", "| `--alpha` | `one` | the first |\n", ""), id="the line is removed"),
        pytest.param(RENAME, ("cli.py", "--first", "--alpha"), id="the edit is undone"),
        pytest.param(RENAME, ("cli.py", '"--first"', '"--alpha", "--first"'), id="the old name becomes an alias"),
        pytest.param(RENAME_METHOD, ("harbor/__init__.py", "halt_now", "drop_anchor"), id="a method is back"),
        pytest.param(("cli.py", "=5", "=7"), ("README.md", "`5`", "`7`"), id="a default is corrected"),
    ],
)
def test_a_line_that_is_true_again_or_gone_is_resolved(host, edit, change, fix):
    (finding,) = edit(*change)["new"]
    entry = edit(*fix)
    assert (gist(entry), entry["resolved"]) == (RESOLVED, [finding["id"]])
    assert host.finish() is None


def test_a_variable_whose_prefix_is_put_back_is_resolved(host, edit, put, root):
    settings = (
        "class Settings(BaseSettings):\n    model_config = SettingsConfigDict(env_prefix='TOOL_')\n    depth: int\n"
    )
    put({"harbor/knobs.py": settings, "docs/guide.md": "```sh\nexport TOOL_DEPTH=3\n```\n"})
    host.change(partial(commit, root))
    assert gist(edit("harbor/knobs.py", "TOOL_", "APP_"))["new"] == ["TOOL_DEPTH"]
    assert gist(edit("harbor/knobs.py", "APP_", "TOOL_"))["still_open"] == 0


def test_a_finding_that_comes_back_is_new_again(edit):
    edit(*RENAME)
    edit("cli.py", "--first", "--alpha")
    assert gist(edit(*RENAME)) == new("--alpha")


@pytest.mark.parametrize(
    ("change", "blur"),
    [
        pytest.param(RENAME, ("cli.py", "def main", 'GONE = ["--alpha"]\n\n\ndef main'), id="the name is in a list"),
        pytest.param(
            RENAME,
            ("cli.py", "    return 0", '    if "--alpha" in sys.argv:\n        return 2'),
            id="the code refuses the name",
        ),
        pytest.param(("cli.py", "=5", "=7"), ("cli.py", "=7", "=max(7, cores())"), id="the default is computed"),
    ],
)
def test_a_finding_that_is_put_in_doubt_stays_open_until_its_line_is_gone(host, edit, put, change, blur):
    (finding,) = edit(*change)["new"]
    entry = edit(*blur)
    assert (entry["still_open"], entry["in_doubt"], entry.get("resolved")) == (1, [finding["id"]], None)
    (reminded,) = data(host.finish())["open"]
    assert (reminded["id"], reminded["doc"]) == (finding["id"], finding["doc"])
    assert "can no longer be checked" in reminded["problem"]
    assert gist(put({"README.md": README.replace(finding["doc_quote"] + "\n", "")})) == RESOLVED


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"cli.py": 'def main(:\n    "--first"\n'}, id="the code cannot be parsed"),
        pytest.param({"cli.py": 'def main(:\n    if flag == "--alpha":\n'}, id="and has the old name"),
        pytest.param({"README.md": README + "\0\1" * 50}, id="the doc cannot be read"),
    ],
)
def test_a_file_that_cannot_be_read_resolves_nothing(edit, put, files):
    (finding,) = edit(*RENAME)["new"]
    assert finding["id"] not in (put(files) or {}).get("resolved", ())


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"README.md": README.replace("| Option", "<!-- docs-drift: skip -->\n\n| Option")}, id="comment"),
        pytest.param({".docs-drift.toml": 'ignore_names = ["--alpha"]'}, id="name"),
        pytest.param({".docs-drift.toml": 'ignore_paths = ["README.md"]'}, id="path"),
        pytest.param({".docs-drift.toml": 'checks = ["-cli-flag-undefined"]'}, id="check switched off"),
        pytest.param({".docs-drift.toml": 'checks = ["path-missing"]'}, id="another check chosen"),
    ],
)
def test_silencing_is_not_called_resolving(host, edit, put, files):
    edit(*RENAME)
    assert gist(put(files)) == SUPPRESSED
    assert host.finish() is None


def test_a_stale_line_whose_page_moves_is_moved(host, edit, root):
    (finding,) = edit(*RENAME_METHOD)["new"]
    entry = host.change(partial(git, root, "mv", "docs/boat.md", "docs/ship.md"))
    assert (entry["moved"], entry["still_open"], entry.get("resolved")) == ([finding["id"]], 1, None)
    assert entry["new"][0]["doc"] == "docs/ship.md:3"


@pytest.mark.parametrize("page_stays", [True, False])
def test_a_stale_line_that_is_pasted_into_another_page_is_moved(host, edit, root, page_stays):
    (finding,) = edit(*RENAME_METHOD)["new"]
    page = root / "docs/boat.md"
    cut = partial(page.write_text, "# Boats\n") if page_stays else page.unlink
    entry = host.change(cut, partial(replace, root / "docs/guide.md", "Nothing yet.", finding["doc_quote"]))
    assert (entry.get("moved"), entry["still_open"], entry.get("resolved")) == ([finding["id"]], 1, None)
    assert [one["doc"] for one in data(host.finish())["open"]] == ["docs/guide.md:3"]
    assert gist(edit("docs/guide.md", "drop_anchor", "halt_now")) == RESOLVED


def test_a_fix_that_tells_of_the_old_name_on_another_page_is_resolved(edit, put):
    edit(*RENAME_METHOD)
    told = "# Guide\n\n`Boat.drop_anchor()` was renamed.\n"
    assert gist(put({"docs/boat.md": "Call `Boat.halt_now()` to stop.\n", "docs/guide.md": told})) == RESOLVED


def test_merging_its_own_branch_resolves_nothing(host, edit, root):
    host.change(partial(git, root, "switch", "--create", "work"))
    (finding,) = edit(*RENAME_METHOD)["new"]
    assert host.change(partial(commit, root)) is None
    host.change(partial(git, root, "switch", "-"), partial(git, root, "merge", "work"))
    assert [one["id"] for one in data(host.finish())["open"]] == [finding["id"]]


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_name_that_the_session_added_and_documented_is_watched(host, edit, put, root, is_committed):
    function = LIBRARY["harbor/__init__.py"] + "\n\ndef load_cargo(crate):\n    pass\n"
    put({"harbor/__init__.py": function, "docs/api.md": "# API\n\n```python\nfrom harbor import load_cargo\n```\n"})
    if is_committed:
        host.change(partial(commit, root))
    assert gist(edit("harbor/__init__.py", "load_cargo", "stow")) == new("harbor.load_cargo")
    assert gist(edit("cli.py", "TOOL_HOME", "TOOL_ROOT")) == new("TOOL_HOME", still_open=2)
    assert gist(edit("docs/api.md", "load_cargo", "stow")) == {"still_open": 1, "resolved": 1}


def test_a_line_that_the_session_corrected_is_watched(edit):
    edit(*RENAME_METHOD)
    assert gist(edit("docs/boat.md", "drop_anchor", "halt_now")) == RESOLVED
    assert [one["doc"] for one in edit("harbor/__init__.py", "halt_now", "moor_here")["new"]] == ["docs/boat.md:3"]


@pytest.mark.parametrize("undo", [("restore", "cli.py"), ("stash", "push", "cli.py")], ids=["restore", "stash"])
def test_code_that_git_puts_back_leaves_its_corrected_docs_stale(host, edit, root, undo):
    edit(*RENAME)
    edit("README.md", "--alpha", "--first")
    assert gist(host.change(partial(git, root, *undo))) == new("--first")


def test_an_added_flag_is_resolved_by_an_entry(edit):
    entry = edit("cli.py", "    arguments =", '    parser.add_argument("--delta")\n    arguments =')
    assert gist(entry) == {"still_open": 1, "added": ["--delta"]}
    assert gist(edit("README.md", "the third |", "the third |\n| `--delta` | | the fourth |")) == RESOLVED
