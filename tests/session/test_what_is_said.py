"""Every host says the same beside its findings: advice that fits, what limited a check, and no secret."""

import json
from functools import partial

import pytest
from hermes.fake_hermes import CLI, PROJECT, data
from repos import make_repo, write
from session.hosts import InCommandHook, InHermes

READS_A_PASSWORD = "import os\n\nword = os.environ.get('DB_PASSWORD', {})\n"
PASSWORD = {
    "store.py": READS_A_PASSWORD.format("'swordfish77'"),
    "docs/store.md": "# Store\n\n`DB_PASSWORD` is read at the start, and defaults to `swordfish77`.\n",
}
COMPUTED = {"store.py": READS_A_PASSWORD.format("generate()")}
CLASS = "class Boat:\n    def sail(self):\n        pass\n"
BOAT = {
    "harbor/__init__.py": CLASS + "\n    def drop_anchor(self):\n        pass\n",
    "docs/boat.md": "# Boats\n\nCall `Boat.drop_anchor()` to stop.\n",
}


@pytest.fixture(params=[InHermes, InCommandHook])
def start(request, tmp_path, monkeypatch):
    """Starts a session in a project with these further files. Gives its host, and a call that writes files."""

    def started(files):
        root = make_repo(tmp_path, PROJECT | files)
        host = request.param(root, monkeypatch)
        return host, lambda changed: host.change(partial(write, root, changed))

    return started


def test_a_secret_stays_masked_once_its_finding_is_in_doubt(start):
    host, put = start(PASSWORD)
    put({"store.py": READS_A_PASSWORD.format("'marlinspike9'")})
    assert put(COMPUTED)["in_doubt"]
    (finding,) = data(host.finish())["open"]
    assert finding["doc_quote"].endswith("defaults to `[masked]`.")


def test_a_line_of_the_session_that_can_no_longer_be_confirmed_is_a_lead_with_no_secret(start):
    _, put = start({})
    put(PASSWORD)
    entry = put(COMPUTED)
    assert [lead["doc"] for lead in entry["leads"]] == ["docs/store.md:3"]
    assert "swordfish77" not in json.dumps(entry)


@pytest.mark.parametrize(
    ("change", "may_come_back"),
    [
        pytest.param({"harbor/__init__.py": CLASS}, True, id="removed"),
        pytest.param(
            {"harbor/__init__.py": "class Boat:\n    def halt(self, at): ...\n    def sail(self): ...\n"},
            False,
            id="another name came",
        ),
        pytest.param({"docs/guide.md": "# Guide\n\nUse `tool --nonesuch`.\n"}, False, id="it never existed"),
    ],
)
def test_only_code_that_was_just_removed_may_be_about_to_come_back(start, change, may_come_back):
    _, put = start(BOAT)
    (finding,) = put(change)["new"]
    assert ("put the code back" in finding["suggestion"]) == may_come_back


def test_a_cap_that_a_scan_met_is_said_once(start):
    flags = {f"docs/page{number}.md": "# Page\n\nThe limit is HARBOR_LIMIT.\n" for number in range(53)}
    _, put = start(flags | {"limits.c": "#define HARBOR_LIMIT 3\n"})
    assert put({"limits.c": "\n"})["notes"] == ["only the best 50 of 53 leads are listed"]
    assert "notes" not in put({"limits.c": "\n\n", "cli.py": CLI.replace("--alpha", "--first")})


def test_a_mistyped_skip_comment_is_said_once(start):
    _, put = start({})
    page = "# Guide\n\n<!-- docs-drift: skip cli-flag-undefned -->\nUse `tool --nonesuch`.\n"
    (note,) = put({"docs/guide.md": page})["notes"]
    assert "cli-flag-undefned" in note
    assert "notes" not in put({"docs/guide.md": page + "\nMore.\n", "cli.py": CLI.replace("--alpha", "--first")})


def test_a_file_that_does_not_parse_is_named_with_its_line(start):
    _, put = start({"old.py": "import os\nprint 'hello'\n"})
    entry = put({"old.py": "import os\nprint 'bye'\n", "cli.py": CLI.replace("--alpha", "--first")})
    assert "old.py could not be parsed, as line 2" in entry["not_checked"]


def test_the_state_file_holds_no_secret_from_a_link(tmp_path, monkeypatch):
    root = make_repo(tmp_path, PROJECT)
    host = InCommandHook(root, monkeypatch)
    host.change(partial(write, root, {"docs/guide.md": "# Guide\n\nSee [this](../util.py?token=swordfish77).\n"}))
    (state,) = tmp_path.glob("**/docs-drift/*.json")
    assert "util.py" in state.read_text()
    assert "swordfish77" not in state.read_text()
    (finding,) = host.change((root / "util.py").unlink)["new"]
    assert finding["doc"] == "docs/guide.md:3"
    assert "swordfish77" not in state.read_text()
