"""A later edit is scanned only for what its files bear on. The shortcut must not change what the agent hears."""

import pytest
from hermes.fake_hermes import RESOLVED, gist, new, replace
from repos import commit, git, write

from docsdrift.lists import lacking
from docsdrift.model import sizes
from docsdrift.project import diff
from docsdrift.scan import change


@pytest.fixture
def judged(monkeypatch):
    """The names of the claims that a scan of a change takes up from now on."""
    names, real = [], change._with_earlier_selves

    def taken_up(*arguments):
        pairs = list(real(*arguments))
        names.extend(claim.name for claim, _ in pairs)
        return pairs

    monkeypatch.setattr(change, "_with_earlier_selves", taken_up)
    return names


def start_with(root, files):
    write(root, files)
    commit(root)


def test_a_claim_that_an_edit_of_another_file_left_true_is_judged_again_only_at_the_end(agent, root, judged):
    start_with(root, {"util.py": 'import os\n\nos.environ.get("TOOL_COLOR")\n', "docs/guide.md": "Set `TOOL_COLOR`.\n"})
    agent.patch("cli.py", 'default="one"', 'default="one", help="by default, one"')
    assert "--alpha" in judged
    del judged[:]
    assert gist(agent.patch("util.py", "TOOL_COLOR", "TOOL_PALETTE")) == new("TOOL_COLOR")
    assert "--alpha" not in judged
    assert gist(agent.finish())["open"] == ["TOOL_COLOR"]
    assert "--alpha" in judged


def test_a_finding_stays_open_through_an_edit_of_something_else(agent):
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.patch("cli.py", "TOOL_HOME", "TOOL_FOLDER")) == new("TOOL_HOME", still_open=2)
    assert gist(agent.patch("README.md", "--alpha", "--first")) == {"still_open": 1, "resolved": 1}


def test_undoing_the_fix_of_a_stale_line_opens_it_again(agent):
    agent.patch("README.md", "# tool", "# The tool")  # so that the page never returns to what it was
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED
    assert gist(agent.patch("README.md", "--first", "--alpha")) == new("--alpha")


def test_a_withheld_line_is_reported_once_a_later_edit_ends_the_doubt(agent, root):
    start_with(root, {"docs/guide.md": "```sh\ntool --gamma\n```\n", "README.md": "# tool\n"})
    assert "new" not in (agent.patch("cli.py", "--gamma", "--gamma-ray") or {})  # argparse takes it as an abbreviation
    assert gist(agent.patch("cli.py", "--gamma-ray", "--delta"))["new"] == ["--gamma"]


FUNCTION = "def fetch_rows(query, max_rows=10):\n    pass\n"
LIBRARY = {
    "pyproject.toml": '[project]\nname = "tally"\n',
    "tally/__init__.py": FUNCTION + "\n\ndef other_thing():\n    pass\n",
    "README.md": '# tally\n\n```python\nfrom tally import fetch_rows\nfetch_rows("a", max_rows=3)\n```\n',
}


def test_a_function_that_is_written_anew_without_a_parameter_is_no_all_clear(agent, root):
    start_with(root, LIBRARY)
    agent.patch("tally/__init__.py", FUNCTION, "")
    anew = FUNCTION.replace("max_rows", "row_limit")
    said = gist(agent.patch("tally/__init__.py", "def other_thing", anew + "\n\ndef other_thing"))
    assert (said["new"], said["still_open"]) == (["tally.fetch_rows(max_rows=)"], 1)


def test_a_page_that_is_written_anew_without_a_heading_is_no_all_clear(agent, root):
    start_with(root, {"README.md": "See [this](docs/guide.md#first-run).\n", "docs/guide.md": "## First run\n"})
    agent.run((root / "docs/guide.md").unlink)
    said = gist(agent.write("docs/guide.md", "## Getting started\n"))
    assert (said["new"], said["still_open"]) == (["docs/guide.md#first-run"], 1)


def test_what_was_removed_while_the_manifest_was_away_is_reported_when_it_is_back(agent, root):
    manifest = '{"name": "@acme/tally", "main": "src/index.ts"}'
    sample = '```js\nconst { total } = require("@acme/tally")\n```\n'
    source = "export function total() {}\nexport const mean = 1\n"
    start_with(root, {"package.json": manifest, "src/index.ts": source, "docs/guide.md": sample})
    agent.run((root / "package.json").unlink)
    agent.patch("src/index.ts", "export function total() {}\n", "")
    assert gist(agent.write("package.json", manifest))["new"] == ["@acme/tally.total"]


def test_a_stale_line_that_the_user_moves_to_another_page_is_not_resolved(agent, root):
    sample = "```sh\ntool --alpha x\n```\n"
    start_with(root, {"README.md": "# tool\n", "docs/guide.md": sample})
    agent.patch("cli.py", "--alpha", "--first")
    git(root, "mv", "docs/guide.md", "docs/usage.md")
    said = gist(agent.patch("cli.py", '"--gamma", action="store_true"', '"--gamma"'))
    assert said == {"still_open": 1, "new": ["--alpha"], "moved": 1}


def test_a_fix_that_the_user_takes_back_is_open_again_in_the_next_turn(agent, root):
    start_with(root, {"README.md": "Set `TOOL_HOME`.\n", "docs/guide.md": "```sh\ntool --alpha x\n```\n"})
    start_with(root, {"util.py": 'import os\n\nos.environ.get("TOOL_COLOR")\n', "docs/color.md": "Set `TOOL_COLOR`.\n"})
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.patch("docs/guide.md", "--alpha", "--first")) == RESOLVED
    git(root, "checkout", "docs/guide.md")
    agent.next_turn()
    assert gist(agent.patch("util.py", "TOOL_COLOR", "TOOL_PALETTE")) == new("--alpha", "TOOL_COLOR")


def test_what_the_shortcut_missed_is_said_at_the_next_turn_if_there_was_no_reminder(agent, root):
    start_with(root, {"util.py": 'import os\n\nos.environ.get("TOOL_COLOR")\n', "docs/guide.md": "Set `TOOL_COLOR`.\n"})
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED
    git(root, "checkout", "README.md")  # by the user, in the middle of the turn
    assert agent.patch("util.py", '"TOOL_COLOR"', '"TOOL_COLOR", "red"') is None
    assert gist(agent.next_turn())["open"] == ["--alpha"]


@pytest.mark.parametrize(
    ("old", "passing", "line"),
    [
        ("def main\n", 'run("find_or_create_by")\ndef main\n', "In your app, call `find_or_create_by` first."),
        ("RETRY_LIMIT = 3\n", "RETRY_LIMIT = 5\n", "In CI, use `RETRY_LIMIT` = 5."),
    ],
)
def test_undoing_an_edit_gives_no_lead_on_what_only_that_edit_wrote(agent, root, old, passing, line):
    start_with(root, {"run.rb": "RETRY_LIMIT = 3\ndef main\nend\n", "docs/guide.md": line + "\n"})
    agent.patch("cli.py", "--alpha", "--first")
    agent.patch("run.rb", old, passing)
    assert agent.patch("run.rb", passing, old) is None


def test_a_stashed_edit_gives_its_lead_when_it_is_back(agent, root):
    start_with(root, {"run.rb": 'run("purge_stale_entries")\n', "docs/guide.md": "Call `purge_stale_entries`.\n"})

    def rename():
        replace(root / "run.rb", "purge_stale_entries", "drop_old")

    assert agent.run(rename, lambda: git(root, "stash"), command="sed -i s/a/b/ run.rb && git stash") is None
    said = gist(agent.run(lambda: git(root, "stash", "pop"), command="git stash pop"))
    assert said["leads"] == ["purge_stale_entries"]


def shelf(name, *members):
    """A class with these methods, and a page that lists them."""
    code = f"class {name}:\n" + "".join(f"    def {member}(self):\n        pass\n" for member in members)
    page = f"# {name}\n\n" + "".join(f"- `{member}`: does it\n" for member in members)
    return code, page


MAST = ("raise_sail", "lower_sail", "trim_sail", "reef_sail")
HULL = ("pump_bilge", "seal_hatch", "paint_keel", "drop_anchor")


@pytest.fixture
def compared(monkeypatch):
    """The owner of each family that is held against a doc from now on, with that doc."""
    pairs, real = [], lacking.possible_listings

    def listings(family, doc, project):
        pairs.append((family.owner, doc.path))
        return real(family, doc, project)

    monkeypatch.setattr(lacking, "possible_listings", listings)
    return pairs


def test_a_family_that_grew_earlier_is_not_held_against_the_docs_at_each_later_edit(agent, root, compared):
    hull, page = shelf("Hull", *HULL)
    start_with(root, {"mast.py": shelf("Mast", *MAST)[0], "hull.py": hull, "docs/hull.md": page})
    agent.write("mast.py", shelf("Mast", *MAST, "stow_sail")[0])
    agent.patch("cli.py", "--alpha", "--first")
    assert ("Mast", "docs/hull.md") in compared
    del compared[:]
    assert gist(agent.write("hull.py", shelf("Hull", *HULL, "sound_depth")[0]))["added"] == ["sound_depth"]
    assert {owner for owner, _ in compared} == {"Hull"}


def test_a_list_that_a_later_edit_writes_is_held_against_a_family_that_grew_earlier(agent, root):
    mast, page = shelf("Mast", *MAST)
    start_with(root, {"mast.py": mast})
    agent.write("mast.py", shelf("Mast", *MAST, "stow_sail")[0])
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.write("docs/mast.md", page))["added"] == ["stow_sail"]


def test_two_versions_of_a_file_are_compared_once_for_all_later_scans(agent, monkeypatch):
    agent.patch("cli.py", "--alpha", "--first")
    agent.patch("README.md", "the second", "the next")
    agent.finish()
    comparisons = []
    monkeypatch.setattr(diff, "_only_in_one", lambda had, has: comparisons.append(had) or ([], []))
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED
    assert not [one for had in comparisons for one in had if one.name == "--alpha"]


SAILS = "def fold_sails(mast):\n    return mast\n\n\ndef trim_sails(mast):\n    return mast\n"
BALLAST = f"\n\ndef busy(a):\n    return [{'a, ' * 500}]\n"
SAILING = (
    "Call `fold_sails()` and `trim_sails()`.\n\n```python\nfrom sloop import fold_sails\nfold_sails(mast=1)\n```\n"
)
SLOOP = {"pyproject.toml": '[project]\nname = "sloop"\n', "docs/sails.md": SAILING}


def test_a_file_that_grows_too_large_to_be_read_loses_no_name_and_ends_no_finding(agent, root, monkeypatch):
    monkeypatch.setattr(sizes, "MAX_SIZE_READ_WHOLE", 500)
    start_with(root, {"sloop/__init__.py": SAILS, **SLOOP})
    renamed = SAILS.replace("fold_sails", "furl_sails")
    before = agent.write("sloop/__init__.py", renamed)
    after = agent.write("sloop/__init__.py", renamed + BALLAST)
    assert "read only in part" in after["not_checked"]
    assert after["still_open"] == before["still_open"] > 0
    assert "new" not in after and "leads" not in after


def test_an_edit_of_a_file_that_was_too_large_to_be_read_is_not_passed_in_silence(agent, root, monkeypatch):
    monkeypatch.setattr(sizes, "MAX_SIZE_READ_WHOLE", 500)
    start_with(root, {"sloop/__init__.py": SAILS + BALLAST, **SLOOP})
    said = agent.write("sloop/__init__.py", SAILS.replace("fold_sails", "furl_sails"))
    assert said["not_checked"] == "sloop/__init__.py: its earlier version is unknown"
