import gc

import pytest

from docsdrift.cli import main
from docsdrift.model.garbage import collected_rarely


@pytest.fixture(autouse=True)
def own_threshold():
    usual = gc.get_threshold()
    yield
    gc.set_threshold(*usual)


def test_the_hosts_setting_is_back_after_a_scan_that_fails():
    gc.set_threshold(500, 9, 8)
    before = gc.get_threshold()
    with pytest.raises(KeyError), collected_rarely():
        assert gc.get_threshold()[0] > 500
        raise KeyError
    assert gc.get_threshold() == before


def test_it_is_back_after_two_scans_that_overlap():
    gc.set_threshold(500)
    first, second = collected_rarely(), collected_rarely()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold()[0] == 500


def test_a_host_that_has_switched_collection_off_keeps_it_off():
    gc.set_threshold(0)
    with collected_rarely():
        assert gc.get_threshold()[0] == 0


def test_a_program_that_calls_main_keeps_its_setting(tmp_path, monkeypatch):
    (tmp_path / "README.md").write_text("# tool\n")
    monkeypatch.setattr("sys.argv", ["docs-drift", str(tmp_path)])
    gc.set_threshold(500)
    assert main() == 0
    assert gc.get_threshold()[0] == 500
