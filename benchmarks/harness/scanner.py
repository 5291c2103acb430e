"""Runs this checkout's command line, and keeps of its findings what may be published."""

import json
import subprocess
import sys
from pathlib import Path

from .clones import environment
from .command import ROOT

TIMEOUT_S = 120
_KEPT = ("id", "check", "name", "confidence", "evidence", "doc", "also_at_lines", "code")


def scan_command(root: Path, *options: str) -> list[str]:
    """To be run in ROOT: in the scanned repository, its own modules would be on the import path."""
    return [sys.executable, "-m", "docsdrift", str(root), "--json", *options]


def scan(root: Path, *options: str) -> list[dict] | None:
    """The findings, or None after a crash or a timeout."""
    report = report_of(root, *options)
    return None if report is None else report["findings"]


def report_of(root: Path, *options: str) -> dict | None:
    """The whole JSON report, or None after a crash or a timeout."""
    try:
        done = subprocess.run(
            scan_command(root, *options), cwd=ROOT, env=environment(), capture_output=True, timeout=TIMEOUT_S
        )
    except subprocess.TimeoutExpired:
        return None
    try:
        return json.loads(done.stdout)
    except ValueError:
        print(done.stderr.decode(errors="replace")[-2000:], file=sys.stderr)
        return None


def without_text(finding: dict) -> dict:
    """Names, paths and line numbers. Quotes, problems and suggestions hold the repository's text."""
    return {key: finding[key] for key in _KEPT}
