"""These tests need real Hermes. Without it they are skipped, except in CI, where a skip would hide a break."""

import os

import pytest

from demo.harness.hermes import find_hermes
from demo.harness.project import DemoError


@pytest.fixture(scope="session")
def hermes_executable():
    try:
        return find_hermes()
    except DemoError as error:
        problem = str(error)
    if os.environ.get("CI") or os.environ.get("DOCS_DRIFT_HERMES"):
        pytest.fail(problem, pytrace=False)
    pytest.skip(problem)
