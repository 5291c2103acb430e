"""The ledger by itself, and a scan that has nothing but a stored ledger to go by."""

import json

import pytest
from hermes.fake_hermes import PROJECT, replace
from repos import commit, make_repo

from docsdrift.model.scan_options import ScanOptions
from docsdrift.project.cache import Cache
from docsdrift.project.diff import Diff
from docsdrift.project.store import FileStore
from docsdrift.repo.trees import WorkTree, commit_tree
from docsdrift.session.ledger import Entry, Ledger, News, Observed, from_json, reconcile, to_json
from docsdrift.session.open_findings import rescan

ENTRY = Entry("DD-1", "cli-flag-undefined", "--alpha", "README.md", 5, "cli.py", "digest")


def test_a_finding_of_which_a_scan_says_nothing_stays_open():
    ledger = Ledger((ENTRY,))
    assert reconcile(ledger, Observed()) == (ledger, News())


def test_a_doubt_is_news_once():
    doubted = Observed((ENTRY._replace(is_in_doubt=True),))
    ledger, news = reconcile(Ledger((ENTRY,)), doubted)
    assert (news, reconcile(ledger, doubted)[1]) == (News(in_doubt=("DD-1",)), News())


@pytest.mark.parametrize("stored", [None, [], {}, {"open": [{}], "watched": []}, {"open": [], "watched": [3]}])
def test_what_is_no_ledger_is_refused(stored):
    with pytest.raises((TypeError, LookupError)):
        from_json(stored)


def scanned(root, stored):
    """The ledger's next stored form, the news, and the findings."""
    work = WorkTree.around(str(root))
    diff = Diff(commit_tree(work, "HEAD"), work, FileStore(work, ScanOptions(), Cache()))
    ledger = from_json(json.loads(stored))
    found = rescan(diff, True, ledger, watches=True)
    ledger, news = reconcile(ledger, found.observed)
    return json.dumps(to_json(ledger)), news, found.open


def test_a_stored_ledger_holds_no_text_and_outlives_the_base(tmp_path):
    root = make_repo(tmp_path, PROJECT)
    replace(root / "cli.py", '"one"', '"hunter"')
    stored, first, _ = scanned(root, json.dumps(to_json(Ledger())))
    assert len(first.new) == 1
    assert "hunter" not in stored and "the first" not in stored

    commit(root)  # the diff is empty from here on
    stored, news, (finding,) = scanned(root, stored)
    assert (news, finding.id, str(finding.doc)) == (News(), first.new[0], "README.md:5")

    replace(root / "README.md", "`one`", "`hunter`")
    stored, news, _ = scanned(root, stored)
    assert news == News(resolved=first.new)
    assert "hunter" not in stored
