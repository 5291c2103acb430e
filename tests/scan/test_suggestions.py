"""What a finding offers in the place of the stale name."""

import pytest
from checks.samples import pyproject
from scans import play, table

from docsdrift.checks.near_misses import nearest

TOTAL = "def total(rows):\n    return sum(rows)\n"
TALLY = {"pyproject.toml": pyproject("tally"), "tally/__init__.py": "", "tally/core.py": TOTAL}


@table(
    "statement, new_path, module",
    ("renamed", "from tally.core import total", "tally/engine.py", "tally.engine"),
    ("into a package", "from tally.core import total", "tally/sums/core.py", "tally.sums.core"),
    ("imported whole", "import tally.core", "tally/engine.py", "tally.engine"),
)
def test_a_moved_python_module_is_named(tmp_path, statement, new_path, module):
    before = TALLY | {"README.md": f"```python\n{statement}\n```\n", "tally/sums/__init__.py": ""}
    (finding,) = play(tmp_path, "edit", before, {"tally/core.py": False, new_path: TOTAL}).findings
    assert finding.suggestion == f"The module moved. Replace tally.core with {module}."
    assert finding.code.path == new_path


def test_a_move_that_does_not_bring_the_name_along_is_not_offered(tmp_path):
    rest = "A = 1\nB = 2\nC = 3\nD = 4\n"
    before = TALLY | {"README.md": "```python\nfrom tally.core import total\n```\n", "tally/core.py": TOTAL + rest}
    (finding,) = play(tmp_path, "edit", before, {"tally/core.py": False, "tally/engine.py": rest}).findings
    assert "moved" not in finding.suggestion


@pytest.mark.parametrize(
    ("name", "meant", "other"),
    [
        ("FERRY_CACHE_BATCH_SIZE", "FERRY_BATCH_SIZE", "FERRY_CACHE_BATCH_TIMEOUT"),
        ("FERRY_DOWNLOAD_BATCH_SIZE", "FERRY_BATCH_SIZE", "FERRY_DOWNLOAD_BATCH_TIME"),
        ("FERRY_CACHE_BATCH_SIZ", "FERRY_CACHE_BATCH_SIZE", "FERRY_CACHE_BATCH"),
        ("--cache-batch-size", "--batch-size", "--cache-batch-time"),
    ],
)
def test_the_nearest_name_shares_the_most_words(name, meant, other):
    assert nearest(name, [meant, other]) == f"Did you mean {meant}?"
