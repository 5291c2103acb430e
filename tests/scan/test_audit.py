"""The two tiers of a full scan, and the order of its leads."""

import pytest
from checks.samples import SPRIG
from repos import commit, make_repo, write
from scans import audit_of, lines

from docsdrift.leads import OUT_OF_TIME, audit
from docsdrift.model.errors import OutOfTime
from docsdrift.model.findings import Strength, finding_id

CODE = {"src/boat.py": "pass\n", "src/quay.py": "pass\n"}


def after_a_removal(tmp_path, docs, **options):
    """A full scan after a commit that deleted src/quay.py."""
    root = make_repo(tmp_path, CODE | docs)
    write(root, {"src/quay.py": False})
    commit(root)
    return audit_of(root, **options)


def places(result):
    return [f"{lead.doc} {lead.name}" for lead in result.leads]


def test_a_check_that_is_on_only_for_edits_gives_a_lead(tmp_path):
    result = after_a_removal(tmp_path, {"README.md": "See `src/quay.py`.\n"})
    assert (lines(result), places(result)) == ([], ["README.md:1 src/quay.py"])
    assert (result.leads[0].strength, "It was removed in" in result.leads[0].why) == (Strength.PROVED, True)


def test_it_gives_a_finding_once_it_is_turned_on(tmp_path):
    result = after_a_removal(tmp_path, {"README.md": "See `src/quay.py`.\n"}, checks=("+path-ref-missing",))
    assert (lines(result), places(result)) == (["README.md:1 path-ref-missing src/quay.py"], [])


def test_uncommitted_work_gives_such_a_lead_too(tmp_path):
    root = make_repo(tmp_path, CODE | {"README.md": "See `src/quay.py`.\n"})
    write(root, {"src/quay.py": False})
    assert places(audit_of(root)) == ["README.md:1 src/quay.py"]


def test_a_line_with_a_finding_gets_no_lead(tmp_path):
    result = after_a_removal(tmp_path, {"README.md": "See `src/quay.py` and [this](gone.md).\n"})
    assert (lines(result), places(result)) == (["README.md:1 path-missing gone.md"], [])


def test_a_dead_link_in_the_record_of_a_task_is_only_a_lead(tmp_path):
    steps = "# Horn\n\n- [x] Read [the plan](gone.md)\n- [x] Build it\n- [x] Test it\n"
    result = after_a_removal(tmp_path, {"README.md": "# Ferry\n", "work/horn.md": steps})
    assert (lines(result), places(result)) == ([], ["work/horn.md:3 work/gone.md"])


def test_front_pages_come_first_and_a_repeated_name_last(tmp_path):
    docs = {
        "README.md": "See [a](docs/dev/a.md), [b](docs/dev/b.md) and [c](docs/dev/c.md).\n",
        "AGENTS.md": "See `src/boat.py`.\n\nSee `src/oar.py`.\n",
        "docs/dev/a.md": "See `src/boat.py`.\n\nSee `src/sail.py`.\n",
        "docs/dev/b.md": "See `src/quay.py`.\n\nAnd `src/quay.py` again.\n",
        "docs/dev/c.md": "See `src/quay.py`.\n",
    }
    result = after_a_removal(tmp_path, docs)
    assert places(result) == [
        "AGENTS.md:3 src/oar.py",
        "docs/dev/b.md:1 src/quay.py",
        "docs/dev/a.md:3 src/sail.py",
        "docs/dev/c.md:1 src/quay.py",
    ]
    assert result.leads[1].also_at_lines == (3,)


@pytest.mark.parametrize(
    ("comment", "options"),
    [
        ("", {"report_leads": False}),
        ("", {"checks": ("-path-ref-missing",)}),
        ("", {"ignore_names": ("src/quay.py",)}),
        ("", {"ignore_paths": ("README.md",)}),
        ("", {"baseline": frozenset({finding_id("lead", "src/quay.py", "README.md")})}),
        ("", {"baseline": frozenset({finding_id("path-ref-missing", "src/quay.py", "README.md")})}),
        ("<!-- docs-drift: skip -->", {}),
        ("<!-- docs-drift: skip lead -->", {}),
        ("<!-- docs-drift: skip path-ref-missing -->", {}),
    ],
)
def test_a_lead_can_be_silenced(tmp_path, comment, options):
    assert after_a_removal(tmp_path, {"README.md": f"See `src/quay.py`. {comment}\n"}, **options).leads == ()


def test_findings_outlive_a_search_for_leads_that_runs_out_of_time(tmp_path, monkeypatch):
    def too_slow(project):
        raise OutOfTime

    monkeypatch.setattr(audit, "scan_for_leads", too_slow)
    result = after_a_removal(tmp_path, {"README.md": "See [this](gone.md).\n"})
    assert (lines(result), result.notes) == (["README.md:1 path-missing gone.md"], (OUT_OF_TIME,))


def test_one_page_does_not_crowd_out_the_others(tmp_path):
    many = "".join(f"See `src/oar{number}.py`.\n\n" for number in range(4))
    docs = {"docs/dev/a.md": many + "See `src/boat.py`.\n", "docs/dev/b.md": "See `src/boat.py` and `src/sail.py`.\n"}
    result = after_a_removal(tmp_path, docs)
    assert [lead.name for lead in result.leads[2:]] == ["src/oar2.py", "src/sail.py", "src/oar3.py"]


@pytest.mark.parametrize(
    ("rest", "options"),
    [
        ("`src/oar.py`", {"ignore_names": ("src/oar.py",)}),
        ("[this](gone.md)", {"ignore_names": ("gone.md",)}),
        ("[this](gone.md) <!-- docs-drift: skip path-missing -->", {}),
    ],
)
def test_a_silenced_name_does_not_hide_another_on_its_line(tmp_path, rest, options):
    result = after_a_removal(tmp_path, {"README.md": f"See `src/quay.py` and {rest}\n"}, **options)
    assert (lines(result), places(result)) == ([], ["README.md:1 src/quay.py"])


def test_nor_does_a_silenced_lead_that_is_stronger(tmp_path):
    page = {"AGENTS.md": "See `src/boat.py`, `src/quay.py` and `src/oar.py`.\n"}
    assert places(after_a_removal(tmp_path, page, ignore_names=("src/quay.py",))) == ["AGENTS.md:1 src/oar.py"]


def test_a_finding_below_the_minimum_confidence_is_a_lead(tmp_path):
    root = make_repo(tmp_path, SPRIG | {"README.md": "Run `sprig --turbo`.\n"})
    assert [finding.confidence for finding in audit_of(root).findings] == ["medium"]
    result = audit_of(root, min_confidence="high")
    assert (lines(result), places(result)) == ([], ["README.md:1 --turbo"])
