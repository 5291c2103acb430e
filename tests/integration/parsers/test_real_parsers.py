"""Holds the flag readers to the real libraries: a line that a program accepts must never be reported.

Programs, edits and command lines are generated from a seed. `pytest -s` prints what was found and missed, and
DOCS_DRIFT_SEED picks another seed.
"""

import os
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

import pytest
from checks.rows import strong_leads
from integration.parsers.command_lines import command_lines
from integration.parsers.compiled_sources import clap_source, cobra_source
from integration.parsers.javascript_sources import commander_source, yargs_source
from integration.parsers.programs import EDITS, before_and_after
from integration.parsers.python_sources import argparse_source, click_source, typer_source
from integration.parsers.runners import run_go, run_javascript, run_python, run_rust
from scans import play

SEED = os.environ.get("DOCS_DRIFT_SEED", "0")
ROUNDS = 2  # of all the edits
# The share of rejected lines that each kind of scan must report, so that silence cannot pass.
LEAST_FOUND = {"edit": 0.7, "full": 0.25}

PYTHON = {"pyproject.toml": '[project]\nname = "loom"\n[project.scripts]\nloom = "loom.cli:main"\n'}
JAVASCRIPT = {"package.json": '{"name": "loom", "bin": {"loom": "cli.js"}}'}
GO = {"go.mod": "module example.com/loom\n"}
RUST = {"Cargo.toml": '[package]\nname = "loom"\n'}


class Library(NamedTuple):
    manifest: dict
    path: str
    source: Callable
    run: Callable


LIBRARIES = {
    "argparse": Library(PYTHON, "loom/cli.py", argparse_source, partial(run_python, "argparse")),
    "click": Library(PYTHON, "loom/cli.py", click_source, partial(run_python, "click")),
    "typer": Library(PYTHON, "loom/cli.py", typer_source, partial(run_python, "typer")),
    "commander": Library(JAVASCRIPT, "cli.js", commander_source, partial(run_javascript, "commander")),
    "yargs": Library(JAVASCRIPT, "cli.js", yargs_source, partial(run_javascript, "yargs")),
    "cobra": Library(GO, "main.go", cobra_source, run_go),
    "clap": Library(RUST, "src/main.rs", clap_source, run_rust),
}


class Trial(NamedTuple):
    edit: str
    before: str  # the source
    after: str
    lines: list


def trials_for(name):
    for number, edit in enumerate(EDITS * ROUNDS):
        random = Random(f"{SEED} {name} {number}")
        before, after = before_and_after(random, edit)
        source = LIBRARIES[name].source
        yield Trial(edit.__name__, source(before), source(after), command_lines(random, before, after))


def reported_lines(folder, library, mode, trial, lines):
    """The lines with a finding, or with a lead that only falls short of one, as on a page that nothing links to.

    Each line has a page of its own, so that no doubt about a whole page can hide a false finding.
    """
    pages = {f"docs/page{number}.md": words for number, words in enumerate(lines)}
    docs = {path: f"```sh\nloom {' '.join(words)}\n```\n" for path, words in pages.items()}
    first = trial.before if mode == "edit" else trial.after
    result = play(folder, mode, library.manifest | docs | {library.path: first}, {library.path: trial.after})
    assert not result.is_incomplete and not result.skipped
    return {pages[entry.doc.path] for entry in (*result.findings, *strong_leads(result))}


def accepted_lines(folder, library, trials):
    """For each trial, the lines that are accepted before its edit, and those that are after it."""
    runs = [(source, trial.lines) for trial in trials for source in (trial.before, trial.after)]
    accepted = []
    for (_, lines), answers in zip(runs, library.run(folder, runs), strict=True):
        accepted.append({words for words, is_accepted in zip(lines, answers, strict=True) if is_accepted})
    return list(zip(accepted[::2], accepted[1::2], strict=True))


@pytest.mark.parametrize("name", LIBRARIES)
def test_findings_agree_with_the_library(name, tmp_path_factory):
    library, trials = LIBRARIES[name], list(trials_for(name))
    accepted = accepted_lines(tmp_path_factory.mktemp(name), library, trials)
    assert all(("--help",) in lines for pair in accepted for lines in pair), "a generated program does not run"
    for mode, least_found in LEAST_FOUND.items():
        tried = rejected = found = 0
        for trial, (worked, works) in zip(trials, accepted, strict=True):
            # An edit is judged on docs that were true before it.
            lines = worked if mode == "edit" else set(trial.lines)
            reported = reported_lines(tmp_path_factory.mktemp(mode), library, mode, trial, sorted(lines))
            false_findings = sorted(reported & works)
            assert not false_findings, f"{false_findings} work ({mode} scan, {trial.edit}):\n{trial.after}"
            tried += len(lines)
            rejected += len(lines - works)
            found += len(reported)
        print(f"\n{name}, {mode}: {tried} lines, {rejected} rejected, {found} of those reported")
        assert found >= least_found * rejected > 0
