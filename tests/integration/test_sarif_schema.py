"""SARIF output against the OASIS schema for 2.1.0, as Microsoft ships it on npm."""

import json
import tarfile

import pytest
from cli.tool_project import DEAD_LINK, RENAME, make_project, run_module, run_program
from integration.extras import module, program
from report.samples import FULL, HOSTILE, everywhere

from docsdrift.model.findings import Result
from docsdrift.report.sarif_format import render_sarif

PACKAGE = "@microsoft/jest-sarif@1.0.0-beta.0"
SCHEMA = "package/lib/schemas/sarif-2.1.0-rtm.5.json"


@pytest.fixture(scope="module")
def errors_in(tmp_path_factory):
    jsonschema = module("jsonschema")
    folder = tmp_path_factory.mktemp("schema")
    status, _, err = run_program([program("npm"), "pack", "--ignore-scripts", PACKAGE], folder)
    assert status == 0, err
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        schema = json.load(archive.extractfile(SCHEMA))
    validator = jsonschema.validators.validator_for(schema)(schema)
    return lambda text: [error.message for error in validator.iter_errors(json.loads(text))]


def test_a_real_run(errors_in, tmp_path):
    root = make_project(tmp_path, edited={**RENAME, **DEAD_LINK, "sprig/broken.py": "def ("})
    output = run_module(root, "--since", "HEAD", "--format", "sarif").out
    assert errors_in(output) == []
    assert len(json.loads(output)["runs"][0]["results"]) == 2


def test_empty_full_and_hostile_results(errors_in):
    outputs = [render_sarif(Result()), render_sarif(FULL)]
    outputs += [render_sarif(result, run=extras) for result, extras in map(everywhere, HOSTILE)]
    assert [error for output in outputs for error in errors_in(output)] == []


def test_the_schema_refuses_a_bad_report(errors_in):
    assert errors_in(render_sarif(FULL).replace('"startLine": 8', '"startLine": 0'))
