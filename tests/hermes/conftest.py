import logging
import subprocess

import pytest
from hermes.fake_hermes import PROJECT, Agent, Hermes
from repos import make_repo


@pytest.fixture
def root(tmp_path):
    return make_repo(tmp_path, PROJECT)


@pytest.fixture
def hermes(monkeypatch, root):
    return Hermes(monkeypatch, root)


@pytest.fixture
def agent(hermes):
    return Agent(hermes)


@pytest.fixture
def children(monkeypatch):
    """The command line of each child that is started from now on."""
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, command, *arguments, **options):
            started.append(command)
            super().__init__(command, *arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return started


@pytest.fixture(autouse=True)
def no_swallowed_crash(caplog):
    """The plugin hides its crashes from Hermes, so a test of silence would pass on one."""
    yield
    records = [record for record in caplog.get_records("call") if record.exc_info]
    unplanned = [logging.Formatter().format(record) for record in records if "planned" not in str(record.exc_info[1])]
    assert not unplanned, unplanned[0]
