"""Seeded sequences of edits, made straight on a session. DOCS_DRIFT_SEEDS=100 tries more of them."""

import os
import random

import pytest
from repos import make_repo, write
from scans import since_head

from docsdrift.repo.deadline import NO_DEADLINE
from docsdrift.repo.trees import WorkTree
from docsdrift.session.preferences import Preferences
from docsdrift.session.registry import Registry

SEEDS = range(int(os.environ.get("DOCS_DRIFT_SEEDS", "6")))
PREFERENCES = Preferences(max_reported=1000)
START = {
    "pyproject.toml": '[project]\nname = "tool"\n\n[project.scripts]\ntool = "cli:main"\n',
    "cli.py": (
        "import argparse\nimport os\nfrom limits import SIZE\n\nparser = argparse.ArgumentParser()\n"
        'parser.add_argument("--alpha", default=SIZE)\nparser.add_argument("--beta", default=5)\n'
        'parser.add_argument("--gamma")\nos.environ.get("TOOL_HOME")\nos.environ.get("TOOL_MODE")\n'
    ),
    "limits.py": "SIZE = 10\n",
    "Makefile": "build:\n\ttrue\nlint:\n\ttrue\n",
    "package.json": '{"scripts": {"watch": "x", "serve": "y"}}\n',
    "README.md": (
        "# tool\n\n- `--alpha`: the size (default: `10`)\n- `--beta`: the count (default: `5`)\n- `--gamma`: a name\n\n"
        "Set `TOOL_HOME` and `TOOL_MODE`. See [usage](docs/guide.md#usage) and `docs/notes.md`.\n"
    ),
    "docs/guide.md": "# Guide\n\n## Usage\n\n```sh\ntool --alpha 3 --gamma x\nmake build\nnpm run watch\n```\n",
    "docs/notes.md": "Run `make lint`, then `npm run serve`. Back to the [guide](guide.md).\n",
}
SWAPS = [
    ("--alpha", "--first"),
    ("--beta", "--second"),
    ("--gamma", "--third"),
    ("TOOL_HOME", "TOOL_ROOT"),
    ("TOOL_MODE", "TOOL_STYLE"),
    ("10", "20"),
    ("5", "7"),
    ("build", "compile"),
    ("lint", "check"),
    ("watch", "follow"),
    ("Usage", "Running"),
    ("guide.md", "manual.md"),
]
MOVES = [("docs/guide.md", "docs/manual.md"), ("docs/notes.md", "notes.md"), ("limits.py", "lib/limits.py")]
EXTRA_LINES = {".py": ["# --alpha\n", 'OLD = "--beta"\n', 'print("TOOL_HOME")\n'], ".md": ["\n", "\nUse `tool --x`.\n"]}


def random_edit(chance, files):
    """New contents by path, with False for a deleted file. Every file stays parsable."""
    while True:
        path, kind = chance.choice(sorted(files)), chance.random()
        old, new = chance.sample(chance.choice(SWAPS if kind < 0.7 else MOVES), 2)
        if kind < 0.7 and old in files[path]:
            return {path: files[path].replace(old, new)}
        if 0.7 <= kind < 0.73 and old in files:
            return {new: files[old], old: False}
        if 0.73 <= kind < 0.74:
            return {path: False} if path in files.keys() - {"README.md", "cli.py"} else {path: START[path]}
        if kind > 0.95 and path[-3:] in EXTRA_LINES:
            return {path: files[path] + chance.choice(EXTRA_LINES[path[-3:]])}


class Player:
    """Keeps, from the entries alone, what the model believes to be open."""

    def __init__(self, tmp_path, seed):
        self.root, self.files, self.chance = make_repo(tmp_path, START), dict(START), random.Random(seed)
        self.session = Registry().open("session")
        self.drift, self.added = set(), set()

    def play(self, edit):
        """Returns the edit that undoes it."""
        undo = {path: self.files.get(path, False) for path in edit}
        if self.chance.random() < 0.3:
            self.session.before_command("call", str(self.root), [], "", NO_DEADLINE)
        else:
            self.session.before_edit("call", [str(self.root / path) for path in edit], "", NO_DEADLINE)
        write(self.root, edit)
        self.files = {path: text for path, text in {**self.files, **edit}.items() if text is not False}
        self.session.after_call("call", [], "", "", PREFERENCES, NO_DEADLINE)
        entry = self.session.news(PREFERENCES) or {}
        assert "not_checked" not in entry and "suppressed" not in entry
        for key, known in (("new", self.drift), ("added", self.added)):
            said = {one for finding in entry.get(key, ()) for one in (finding["id"], *finding.get("also_in", ()))}
            assert not said & known
            known |= said
            known -= {*entry.get("resolved", ()), *entry.get("moved", ())}
        assert not entry or entry["still_open"] == len(self.drift | self.added)
        return undo


@pytest.mark.parametrize("seed", SEEDS)
def test_all_that_a_fresh_scan_finds_is_open_and_the_rest_is_still_in_its_doc(tmp_path, seed):
    player = Player(tmp_path, seed)
    for _ in range(12):
        player.play(edit := random_edit(player.chance, player.files))
        work = WorkTree.around(str(player.root))
        fresh = since_head(work.root)
        fresh_ids = {finding.id for finding in fresh.findings}
        assert fresh_ids <= player.drift, edit
        for finding_id in player.drift - fresh_ids:  # put in doubt, or true only in between
            _, finding = player.session.find(finding_id)
            assert finding.doc_quote in player.files[finding.doc.path], edit


@pytest.mark.parametrize("seed", [100 + seed for seed in SEEDS])
def test_edits_and_their_undoing_leave_nothing_open(tmp_path, seed):
    player = Player(tmp_path, seed)
    steps = [(set(player.drift), player.play(random_edit(player.chance, player.files))) for _ in range(5)]
    for open_before, undo in reversed(steps):
        player.play(undo)
        assert player.drift == open_before
    assert (player.added, player.session.reminder(PREFERENCES, NO_DEADLINE)) == (set(), "")
