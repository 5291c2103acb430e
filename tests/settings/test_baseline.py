import json

import pytest
from report.samples import DEAD_LINK, FULL, RENAMED
from repos import write

from docsdrift.model.errors import DriftError
from docsdrift.repo.trees import WorkTree
from docsdrift.report.json_format import render_json
from docsdrift.report.summary import RunInfo
from docsdrift.settings import load_options
from docsdrift.settings.baseline import baseline_on_disk

ID = "DD-1a2b3c4d"


def read(folder, content):
    write(folder, {"b.json": content})
    return baseline_on_disk(str(folder / "b.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])  # PowerShell's `>` writes the last two
def test_json_output_reads_back(tmp_path, encoding):
    output = render_json(FULL._replace(findings=(RENAMED,)), run=RunInfo(accepted=[(DEAD_LINK, "on purpose")]))
    assert read(tmp_path, output.encode(encoding)) == (
        (RENAMED._replace(replacements=()), ""),
        (DEAD_LINK, "on purpose"),
    )


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        pytest.param({"findings": []}, [], id="empty"),
        pytest.param({"findings": [{"id": ID}]}, [(ID, "")], id="an id is enough"),
        pytest.param({"findings": [{"id": ID, "doc": 1, "reason": [], "x": 1}], "y": 1}, [(ID, "")], id="odd fields"),
        pytest.param({"findings": [{"id": ID, "reason": "r"}, {"id": ID}]}, [(ID, "r")], id="twice"),
        pytest.param({"findings": [], "baseline_unmatched": [{"id": ID}]}, [], id="a refresh drops the unmatched"),
    ],
)
def test_a_file_edited_by_hand(tmp_path, report, expected):
    assert [(finding.id, reason) for finding, reason in read(tmp_path, json.dumps(report))] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty; `>` empties a file"),
        ("{", "is not valid JSON"),
        pytest.param("[" * 100_000, "is not valid JSON", id="deep"),
        ("[]", "is not the output of"),
        ('{"findings": {}}', '"findings" must be a list'),
        ('{"schema": "1", "findings": []}', '"schema" must be the number 1'),
        ('{"schema": 2}', "has schema 2, but this version reads 1; upgrade"),
        ('{"findings": [{"id": "DD-1"}]}', 'entry 1 has no "id"'),
        ('{"findings": [null]}', 'entry 1 has no "id"'),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    with pytest.raises(DriftError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("name", ["missing.json", ".", "a\0b", "secrets.json"])
def test_a_file_that_cannot_or_may_not_be_opened(tmp_path, name):
    write(tmp_path, {"secrets.json": '{"findings": []}'})
    with pytest.raises(DriftError, match="cannot be read"):
        baseline_on_disk(str(tmp_path / name))


def settings_naming(folder, path, **given):
    write(folder, {"b.json": '{"findings": []}', "repo/.docs-drift.toml": f"baseline = '{path}'"})
    return load_options(WorkTree(str(folder.resolve() / "repo"), None), given)


@pytest.mark.parametrize("path", ["../b.json", "..\\b.json", "/b.json", "C:/b.json", ".git/b.json"])
def test_a_repository_cannot_name_a_baseline_outside_itself(tmp_path, path):
    with pytest.raises(DriftError, match="baseline must be a path inside the repository"):
        settings_naming(tmp_path, path)


def test_a_missing_baseline_is_an_error_unless_the_caller_names_another(tmp_path):
    with pytest.raises(DriftError, match="baseline gone.json cannot be read: no such file"):
        settings_naming(tmp_path, "gone.json")
    assert settings_naming(tmp_path, "gone.json", baseline=str(tmp_path / "b.json")).has_baseline
