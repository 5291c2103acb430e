import pytest
from repos import write

from docsdrift.model.errors import DriftError
from docsdrift.model.scan_options import ScanOptions
from docsdrift.repo.trees import WorkTree
from docsdrift.settings import load_options

OWN = ".docs-drift.toml"
HIGH = 'min_confidence = "high"\n'


def options_of(folder, files, **given):
    write(folder, files)
    return load_options(WorkTree(str(folder.resolve()), None), given).options


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        pytest.param({}, ScanOptions(), id="no file"),
        pytest.param({OWN: HIGH}, ScanOptions(min_confidence="high"), id="own file"),
        pytest.param(
            {OWN: HIGH.replace("\n", "\r\n").encode("utf-16")}, ScanOptions(min_confidence="high"), id="UTF-16"
        ),
        pytest.param({OWN: HIGH.encode("utf-8-sig")}, ScanOptions(min_confidence="high"), id="byte order mark"),
        pytest.param(
            {"pyproject.toml": f"[tool.docs-drift]\n{HIGH}"}, ScanOptions(min_confidence="high"), id="pyproject"
        ),
        pytest.param(
            {OWN: "", "pyproject.toml": f"[tool.docs-drift]\n{HIGH}"}, ScanOptions(), id="own file wins whole"
        ),
        pytest.param({"pyproject.toml": "dev = ['docs-drift'"}, ScanOptions(), id="broken pyproject with no table"),
        pytest.param({"pyproject.toml": "tool = 'docs-drift'"}, ScanOptions(), id="tool is no table"),
        pytest.param({f"sub/{OWN}": HIGH}, ScanOptions(), id="only at the root"),
        pytest.param(
            {OWN: 'checks = "all, -path-missing"'}, ScanOptions(("all", "-path-missing")), id="checks as text"
        ),
    ],
)
def test_where_settings_are_read(tmp_path, files, expected):
    assert options_of(tmp_path, files) == expected


def test_the_caller_wins_and_lists_add_up(tmp_path):
    text = f'{HIGH}checks = ["all"]\nignore_names = ["A", "B"]\nignore_paths = ["a/*"]\ncommands = ["x"]'
    given = {"checks": ["path-missing"], "min_confidence": "medium", "ignore_names": ["B", "C"], "ignore_paths": ["b"]}
    expected = ScanOptions(("path-missing",), "medium", ("A", "B", "C"), ("a/*", "b"), commands=("x",))
    assert options_of(tmp_path, {OWN: text}, **given) == expected


def test_an_empty_value_from_the_caller_is_not_a_choice(tmp_path):
    files = {OWN: f'{HIGH}checks = ["all"]'}
    assert options_of(tmp_path, files, checks=[], min_confidence=None, baseline="") == ScanOptions(("all",), "high")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ignore-names = []", "unknown setting 'ignore-names' (did you mean 'ignore_names'?)"),
        ("check = []", "unknown setting 'check' (did you mean 'checks'?)"),
        (
            "under = 'docs'",
            "unknown setting 'under' "
            "(the settings are checks, min_confidence, ignore_names, ignore_paths, include_paths, baseline, commands, "
            "report_leads, nudge_before_finish, report_added, review_prose)",
        ),
        ("min_confidence = ['high']", 'min_confidence must be "high" or "medium"'),
        ("ignore_names = 'A'\nbaseline = 1", "ignore_names must be a list of strings; baseline must be a path"),
        ("review_prose = 'yes'", "review_prose must be true or false"),
        ("commands = [1]", "commands must be a list of strings"),
        ("checks = false", "checks must be a list of strings"),
    ],
)
def test_every_bad_setting_is_named_with_its_file(tmp_path, text, message):
    with pytest.raises(DriftError) as caught:
        options_of(tmp_path, {OWN: text})
    assert str(caught.value) == f"{OWN}: {message}"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({OWN: "checks = ["}, f"{OWN} is not valid TOML"),
        ({OWN: "checks = " + "[" * 5000}, f"{OWN} is (nested too deeply|not valid TOML)"),
        ({OWN: "#" * (5 << 20)}, f"{OWN} cannot be read: larger than"),
        ({OWN: 'checks = ["path-mising"]'}, f"{OWN}: .*path-mising"),
        ({"pyproject.toml": "[tool.docs-drift]\nchecks = ["}, "pyproject.toml is not valid TOML"),
        ({"pyproject.toml": "[tool]\ndocs-drift = 1"}, "tool.docs-drift must be a table"),
        ({"pyproject.toml": "[tool.docs-drift]\nx = 1"}, r"pyproject.toml \[tool.docs-drift\]: unknown setting 'x'"),
    ],
)
def test_a_file_that_cannot_be_used_stops_the_run(tmp_path, files, message):
    with pytest.raises(DriftError, match=message):
        options_of(tmp_path, files)
