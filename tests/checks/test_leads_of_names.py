"""The leads that the checks of names, versions and routes give in a full scan with the default settings."""

import pytest
from checks.samples import fenced
from scans import set_up

from docsdrift.model.scan_options import ScanOptions
from docsdrift.project.cache import Cache
from docsdrift.project.project import Project
from docsdrift.project.store import FileStore
from docsdrift.repo.trees import WorkTree
from docsdrift.scan.full import scan_for_leads


def manifest(limit=">=3.10"):
    return {"pyproject.toml": f'[project]\nname = "ferry-kit"\nversion = "1.2.0"\nrequires-python = "{limit}"\n'}


BOATS = """\
class Boat:
    def __init__(self, crew, flag): ...
    def sail_home(self): ...
@checked
def moor(rope): ...
class RaftMaker: ...
class RaftLoader: ...
"""
SETTINGS = "class Settings(BaseModel):\n    dock_fee: int\n    ca_files: list\n    tide_gap: int\n    wind_cap: int\n"
TOOLS = "".join(f"@mcp.tool\ndef {name}(): ...\n" for name in ("find_boat", "add_boat", "moor_boat"))
ROUTES = "from flask import Flask\napp = Flask('a')\n" + "".join(
    f"@app.get('/{name}')\ndef {name}(): ...\n" for name in ("boats", "docks", "tides")
)
FERRY = manifest() | {
    "ferry/__init__.py": "",
    "ferry/boats.py": BOATS,
    "ferry/settings.py": SETTINGS,
    "ferry/run.py": "def run():\n    skip_tolls = True\n    parser.add_argument('--ca-file')\n",
    "ferry/cli.py": "parser.add_argument('--pace', choices=['slow', 'brisk'])\n",
    "ferry/server.py": TOOLS,
    "ferry/web.py": ROUTES,
}
KEYS = ("dock_fee: 1", "tide_gap: 2", "wind_cap: 3", "oar_count: 4")
OUR_KEYS = "Set `dock_fee` and `tide_gap` in the config file.\n\n"


def python(*rows):
    return fenced("from ferry.boats import Boat", *rows, language="python")


def scanned(root):
    work = WorkTree.around(str(root))
    project = Project(work, FileStore(work, ScanOptions(), Cache(), reads_all_options=True))
    return project, [lead.why for lead in scan_for_leads(project).in_doubt]


@pytest.mark.parametrize(
    ("page", "why"),
    [
        (python("Boat(mast=2)"), "Boat takes no argument mast. It takes: crew, flag."),
        (python("Boat(dock_fee=2)"), "Boat takes no argument dock_fee"),
        (python("from ferry.boats import moor", "moor(ropes=2)"), "moor takes no argument ropes; the code has rope"),
        (python("Boat.sail_hom()"), "Boat has no sail_hom. Did you mean sail_home?"),
        (fenced("from ferry import Boat", language="python"), "Boat is defined in ferry/boats.py."),
        ("Use `RaftMaker` or `RaftLoaders`.", "RaftMaker, but nothing called RaftLoaders; the code has RaftLoader"),
        (fenced(*KEYS, language="yaml"), "Nothing reads the key oar_count. Other keys of Settings: ca_files."),
        ("The key is `ca_file`.", "Nothing reads the key ca_file; the code has ca_files"),
        (OUR_KEYS + "Set the `skip_tolls` option in the config file.", "Nothing reads the key skip_tolls"),
        ("Run `ferry-kit --pace quick`.", "quick is no value of --pace, which takes slow, brisk."),
        ("- `find_boat`: a\n- `add_boat`: b\n- `sink_it`: c\n", "Tools that this list lacks: moor_boat."),
        (fenced("GET /boats", "GET /docks", "GET /tides", "POST /tides/sweep"), "No route serves POST /tides/sweep."),
        (fenced("pip install ferry"), "This project is published as ferry-kit."),
        (fenced('dependencies = ["oars", "ferry>=1"]', language="toml"), "This project is published as ferry-kit."),
    ],
)
def test_a_lead_says_what_the_code_has(page, why, tmp_path):
    _, leads = scanned(set_up(tmp_path, "full", FERRY | {"README.md": page}, {}))
    assert len(leads) == 1 and why in leads[0], leads


@pytest.mark.parametrize(
    "page",
    [
        "::: ferry.boats\n",
        python("boat = Boat(crew=2)") + "\nThe key is in `boat.pem`.\n",
        "Use `RaftMaker` or `MyRaft`.",
        "Use `RaftMaker` or `TugMaker`.\n\n" + fenced("class TugMaker: ...", language="python"),
        fenced("apiVersion: v1", "kind: Pod", "spec:", *(f"  {key}" for key in KEYS), language="yaml"),
        fenced("{", '"$schema": "a",', '"dock_fee": 1, "tide_gap": 2, "wind_cap": 3', "}", language="json"),
        "Set the `skip_tolls` option in the config file.",
        OUR_KEYS + "Set the `skip_tolls` option in the config file of Harbourmaster.",
        fenced("pip install ferry-kit kit oars"),
    ],
)
def test_no_lead_for_what_is_right_or_anothers(page, tmp_path):
    assert scanned(set_up(tmp_path, "full", FERRY | {"README.md": page}, {}))[1] == []


def test_a_refused_version_is_a_lead_once_its_limit_was_lifted(tmp_path):
    before = manifest(">=3.10,<3.14") | {"README.md": "Python 3.14 is not yet supported.\n"}
    _, leads = scanned(set_up(tmp_path, "history", before, manifest()))
    assert len(leads) == 1 and "no limit that keeps out 3.14" in leads[0], leads


def test_code_is_not_parsed_for_names_that_it_plainly_has(tmp_path):
    page = python("Boat(crew=2).sail_home()", "Boat.sail_home()") + "\n" + fenced(*KEYS[:3], language="yaml")
    project, leads = scanned(set_up(tmp_path, "full", FERRY | {"README.md": page}, {}))
    parsed = [file.path for file in project.files("code") if "members" in file._readings]
    assert (leads, parsed) == ([], ["ferry/server.py"])
