"""The sample check and language of docs/architecture.md work as printed, in a copy of the package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from repos import git, git_environment, make_repo, write

ROOT = Path(__file__).resolve().parents[1]
END_OF_REGISTRY = "\n)\nCHECKS = "
PROJECT = {"README.md": "Send `SIGHUP` to reload.\n", "app.py": "signal.signal(signal.SIGHUP, reload)\n"}
RENAMED = {"app.py": "signal.signal(signal.SIGUSR1, reload)\n"}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The package and its tests, with the page's samples typed in."""
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    # The text inside each ```python fence.
    module, entry, test, row = re.findall(r"(?ms)^```python\n(.*?)^```$", page)
    (cases,) = re.findall(r"(?ms)^```toml\n(.*?)^```$", page)
    languages = (ROOT / "docsdrift/text/languages.py").read_text("utf-8")
    registry = (ROOT / "docsdrift/checks/__init__.py").read_text("utf-8")
    assert registry.count(END_OF_REGISTRY) == 1

    copy = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "docsdrift", copy / "docsdrift", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "tests", copy / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    typed_in = {
        "docsdrift/checks/signals/__init__.py": "",
        "docsdrift/checks/signals/signal_unhandled.py": module,
        "docsdrift/checks/__init__.py": registry.replace(END_OF_REGISTRY, f"\n{entry},{END_OF_REGISTRY}"),
        "tests/checks/test_signal_unhandled.py": test,
        "docsdrift/text/languages.py": languages.replace("\nLANGUAGES = (", f"\nLANGUAGES = ({row},"),
        "tests/cases/solidity.toml": cases,
    }
    write(copy, typed_in)
    return copy


def run_module(checkout, *arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=checkout, env=git_environment(), capture_output=True, encoding="utf-8")


def report_on(checkout, root, scan):
    done = run_module(checkout, "docsdrift", root, "--json", *scan)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("file", ["test_signal_unhandled.py", "test_every_rule.py"])
def test_the_printed_rows_pass_and_are_all_that_the_suite_demands(checkout, tmp_path, file):
    """pytest also fails when no test is selected."""
    done = run_module(checkout, "pytest", f"tests/checks/{file}", "-k", "signal", "--basetemp", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("scan", [(), ("--since", "HEAD")], ids=["full scan", "since HEAD"])
def test_a_rename_is_reported_and_its_patch_mends_the_doc(checkout, tmp_path, scan):
    root = make_repo(tmp_path, PROJECT)
    write(root, RENAMED)
    assert [finding["check"] for finding in report_on(checkout, root, scan)["findings"]] == ["signal-unhandled"]

    write(tmp_path, {"fix.patch": run_module(checkout, "docsdrift", root, "--diff", *scan).stdout})
    git(root, "apply", tmp_path / "fix.patch")
    assert (root / "README.md").read_text() == "Send `SIGUSR1` to reload.\n"
    assert report_on(checkout, root, scan)["findings"] == []


def test_the_printed_language_needs_only_its_row_and_its_cases(checkout, tmp_path):
    files = ("tests/test_cases.py", "tests/properties/test_readers.py")
    done = run_module(checkout, "pytest", *files, "-k", "solidity", "--basetemp", tmp_path)
    assert "2 passed" in done.stdout, done.stdout + done.stderr
