"""What holds for the findings of every acceptance case that has some."""

import random
import re
from urllib.parse import unquote

import pytest
from repos import commit, make_repo, write
from scans import full_scan, since_head
from test_cases import CASES

from docsdrift.docs.formats import format_of
from docsdrift.model.names import fold


def is_on(row, finding):
    """A default stands as its value, a missing mention nowhere, and any other name at least as its last word."""
    if finding.check == "default-mismatch":
        return finding.problem.rpartition(", not ")[2].removesuffix(".") in row
    word = re.findall(r"\w+", re.sub(r"\{\w+\}|\.md$", "", finding.name))[-1]
    return finding.check.endswith("-undocumented") or fold(word) in fold(unquote(row))


@pytest.mark.parametrize("case", [case for case in CASES if case.get("expect")], ids=lambda case: case["id"])
def test_each_line_holds_what_is_said_of_it_and_ids_stay_when_lines_move(case, tmp_path):
    root = make_repo(tmp_path, case["before"])
    write(root, case.get("after", {}))
    if case["mode"] == "history":
        commit(root)

    def scan():
        findings = (since_head if case["mode"] == "edit" else full_scan)(
            root, checks=(case.get("checks", ""),)
        ).findings
        for finding in findings:
            rows = (root / finding.doc.path).read_text("utf-8").split("\n")
            assert finding.doc_quote.removeprefix("...") in rows[finding.doc.line - 1]
            assert all(is_on(rows[line - 1], finding) for line in (finding.doc.line, *finding.also_at_lines)), finding
        return {finding.id: finding.doc for finding in findings}

    before = scan()
    shift = random.Random(case["id"]).randint(1, 9)
    docs = {doc.path for doc in before.values() if format_of(doc.path)}
    texts = {path: (root / path).read_text("utf-8-sig") for path in docs}
    moved = {path: "\n" * shift + text for path, text in texts.items() if not text.startswith("---")}  # front matter
    write(root, moved)
    assert before
    assert scan() == {id: doc._replace(line=doc.line + shift * (doc.path in moved)) for id, doc in before.items()}
