"""What a change writes into a doc is held to the code: a finding, a lead, or nothing."""

import pytest
from scans import diff_of, full_scan, set_up

from docsdrift.leads import may_give_leads, with_leads
from docsdrift.scan.change import scan_change
from docsdrift.scan.gate import may_affect_docs
from docsdrift.scan.written import NEVER_THERE

CLI = """import argparse

def main():
    parser = argparse.ArgumentParser(prog="sprig")
    parser.add_argument("--shade", choices=["light", "dark"])
    parser.add_argument("--trusted-hosts")
    commands = parser.add_subparsers()
    commands.add_parser("plant")
    commands.add_parser("water")
    commands.add_parser("prune")
    parser.parse_args()
"""
BED = """from pydantic import BaseModel

class Bed:
    def dig_over(self):
        pass

class SoilConfig(BaseModel):
    grain_size: int = 4
    acid_level: int = 7
    drain_rate: int = 2
    worm_count: int = 9
"""
README = "# Sprig\n\n```sh\nsprig --shade dark\nsprig plant\nsprig water\nsprig prune\n```\n\n"
PROJECT = {
    "pyproject.toml": '[project]\nname = "sprig"\nversion = "1"\n[project.scripts]\nsprig = "sprig.cli:main"\n',
    "sprig/__init__.py": "from sprig.bed import Bed, SoilConfig\n",
    "sprig/cli.py": CLI,
    "sprig/bed.py": BED,
    "sprig/paths.py": 'import os\n\ndef setting(key):\n    return os.getenv("SPRIG_" + key)\n\nsetting("SEED_BOX")\n',
    "README.md": README,
}
SOIL = '```json\n{\n"grainSize": 1,\n"acidLevel": 2,\n"drainRate": 3,\n"%s": 4\n}\n```'


def python(code):
    return f"```python\nfrom sprig import Bed, SoilConfig\n{code}\n```"


def writing(tmp_path, text, before=(), **options):
    files = PROJECT | dict(before)
    return diff_of(set_up(tmp_path, "edit", files, {"README.md": f"{files['README.md']}{text}\n"}), **options)


def scan(tmp_path, text, before=(), **options):
    diff = writing(tmp_path, text, before, **options)
    return with_leads(diff, scan_change(diff))


@pytest.mark.parametrize(
    ("text", "check", "advice"),
    [
        ("Run `sprig harvest`.", "cli-command-undefined", NEVER_THERE),
        ("Run `sprig --turbo plant`.", "cli-flag-undefined", NEVER_THERE),
        ("Run `sprig --shade-of plant`.", "cli-flag-undefined", "Did you mean --shade?"),
        ("Run `sprig --shade neon plant`.", "value-undefined", NEVER_THERE),
        ("```python\nfrom sprig import Greenhouse\n```", "symbol-missing", NEVER_THERE),
        (python("Bed().dig_overs()"), "symbol-missing", "Did you mean dig_over?"),
        (python("bed = Bed()\nbed.flood()"), "symbol-missing", "It has: dig_over."),
        ("To add a crop, run `sprig harvest`:\n\n```sh\nsprig harvest\n```", "cli-command-undefined", NEVER_THERE),
        ("- [ ] Read [more](#more).", "anchor-missing", NEVER_THERE),
        ("See [more](#more).", "anchor-missing", NEVER_THERE),
    ],
)
def test_a_name_that_a_closed_family_lacks_is_a_finding(tmp_path, text, check, advice):
    result = scan(tmp_path, text)
    assert [(one.check, one.evidence) for one in result.findings] == [(check, "edit")]
    assert result.findings[0].suggestion.startswith(advice)
    assert result.leads == ()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("The `sprig harvest` command picks all.", "sprig has no subcommand harvest"),
        ("```text\nsprig started on port 80\n```", "line may be output"),
        ("Pass `--trusted-hostnames` to skip that.", "the code has --trusted-hosts"),
        ("```sh\nexport SPRIG_FROST_GUARD=1\n```", "Nothing reads the environment variable SPRIG_FROST_GUARD"),
        ("The loop is in `sprig/beds.py`.", "the code has sprig/bed.py"),
        (python("SoilConfig.from_garden()"), "nothing called from_garden"),
        ("| Key | Default |\n| --- | --- |\n| `worm_count` | `12` |", "The default of worm_count is 9, not 12"),
        (SOIL % "wormCounts", "among names from SoilConfig, and is none of them; the code has worm_count"),
        ("- `grain_size`: a\n- `acid_level`: b\n- `drain_rate`: c\n- `frost_line`: d", "frost_line stands among"),
    ],
)
def test_a_name_of_ours_with_weak_proof_is_a_lead(tmp_path, text, why):
    result = scan(tmp_path, text)
    assert result.findings == ()
    assert [why in lead.why for lead in result.leads] == [True], result.leads
    assert result.leads[0].code.path.startswith("sprig")


@pytest.mark.parametrize(
    "text",
    [
        "Run `git harvest --turbo`.",
        "Pass `--turbo` to skip that.",
        "Run `sprig --your-option plant`.",
        "A `sprig harvest` would help.",
        "Create `sprig/weeds.py`.",
        "- [ ] `sprig harvest`",
        "In a future release:\n\n```sh\nsprig harvest\n```",
        "## Ideas\n\n```sh\nsprig --shade neon plant\n```",
        "```console\n$ sprig harvest\nerror: invalid choice: 'harvest'\n```",
        "```sh\nsprig command --help\nsprig --shade value plant\n```",
        "Create `sprig/pond.py`, then:\n\n```python\nfrom sprig.pond import Pond\n```",
        'Add `commands.add_parser("hello")`, and try it:\n\n```sh\nsprig hello\n```',
        python("Bed.flood = lambda self: 1\nBed().flood()"),
        "The loop is in `src/weeds.py`.",
        "```sh\nexport SPRIG_SEED_BOX=1\n```",
        python("bed = Bed()") + "\n\nKeep it in `bed.pem`.",
        SOIL % "wormCount",
        "```\nimport sprig from 'sprig'\n```",
        "```yaml\n- with:\n    sieve_id: 1\n- with:\n    grain_size: 1\n    acid_level: 2\n    drain_rate: 3\n```",
        "```yaml\ngrain_size: 1\nmesh_width: 2\nsieve_speed: 3\nbelt_length: 4\n```",
    ],
)
def test_what_is_true_or_not_ours_is_quiet(tmp_path, text):
    result = scan(tmp_path, text)
    assert (result.findings, result.leads) == ((), ())


@pytest.mark.parametrize("text", ["Run `sprig harvest`.", "The loop is in `sprig/beds.py`.", SOIL % "wormCounts"])
def test_a_page_that_was_already_wrong_about_a_name_is_not_told_again(tmp_path, text):
    result = scan(
        tmp_path, text.replace("Run", "Then run").replace("loop", "rest"), {"README.md": f"{README}{text}\n\n"}
    )
    assert (result.findings, result.leads) == ((), ())


def test_a_check_that_is_off_gives_no_lead(tmp_path):
    result = scan(tmp_path, "The loop is in `sprig/beds.py`.", checks=("-path-ref-missing",))
    assert (result.findings, result.leads) == ((), ())


def test_a_full_scan_says_nothing_of_such_lines(tmp_path):
    files = PROJECT | {"README.md": README + "Run `sprig harvest`. The loop is in `sprig/beds.py`.\n"}
    result = full_scan(set_up(tmp_path, "full", files, {}))
    assert (result.findings, result.leads) == ((), ())


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Run `sprig harvest`.", True),
        ("The loop is in `sprig/beds.py`.", True),
        ("Call `Bed.flood()`.", True),
        ("- `grain_size`: a\n- `frost_line`: d", True),
        ("## Why\n\nPlants need `water`, and light.\n\n- **Fast**: it is.\n- **Small**: that too.", False),
    ],
)
def test_the_hooks_scan_a_doc_edit_only_if_it_writes_a_claim(tmp_path, text, passes):
    diff = writing(tmp_path, text)
    assert (may_affect_docs(diff, False, dict) or may_give_leads(diff, dict)) == passes


def test_a_printed_sentence_is_no_command(tmp_path):
    printed = scan(tmp_path / "printed", "```text\nsprig has no --turbo.\n```")
    assert (printed.findings, printed.leads) == ((), ())
    assert [one.name for one in scan(tmp_path / "typed", "```text\nsprig --turbo plant .\n```").findings] == ["--turbo"]
