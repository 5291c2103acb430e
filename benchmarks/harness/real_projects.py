"""The speed rows on real repositories: full scans, and their own commits, each scanned and as an agent's edit.

Each is measured for this checkout and, in turn with it, for the checkout given with --beside.
"""

import json
import math
import statistics
import sys
from functools import partial
from pathlib import Path

from .clones import check_out, git
from .command import ROOT
from .timing import Sample, medians, scan_with_report, timed, whole_scan

REPOSITORIES = (
    "HKUDS/nanobot",
    "steveyegge/beads",
    "vitejs/vite",
    "pdm-project/pdm",
    "binwiederhier/ntfy",
    "encode/uvicorn",
)
TIMED_COMMITS = 20
WARMING_COMMITS = 3  # come before them, and are not counted
_SEARCH = ["git", "grep", "-lIF", "-e", "--timeout-keep-alive"]


def full_scans(roots: list[Path], beside: Path | None, runs: int) -> Sample:
    each = {root.name: medians(partial(_scan_sample, root, beside), runs) for root in roots}
    figures = {f"{name}_{key}": value for name, sample in each.items() for key, value in sample.items()}
    samples = each.values()
    figures["x_git_grep"] = statistics.geometric_mean(one["seconds"] / one["git_seconds"] for one in samples)
    if peaks := [one["peak_mb"] for one in samples if "peak_mb" in one]:
        figures["peak_mb"] = max(peaks)
    if beside:
        ratios = [one["seconds"] / one["beside_seconds"] for one in samples]
        figures |= {"x_beside": statistics.geometric_mean(ratios), "worst_x_beside": max(ratios)}
    return figures


def _scan_sample(root: Path, beside: Path | None) -> Sample:
    search, _ = timed(_SEARCH, root, allowed=(0, 1))  # 1 says that no file has the text
    sample, _ = scan_with_report(root)
    sample["git_seconds"] = search["seconds"]
    if beside:
        sample["beside_seconds"] = whole_scan(root, checkout=beside)["seconds"]
    return sample


def scanned_commits(roots: list[Path], beside: Path | None) -> Sample:
    """Geometric means of `--since HEAD^`. The commits are the samples, so each is scanned once by each checkout."""
    each = {root.name: _scans_of_commits(root, beside) for root in roots}
    scans = [scan for of_one in each.values() for scan in of_one]
    figures = {"commits": len(scans), "seconds": _mean("seconds", scans)}
    figures["findings"] = sum(scan["findings"] for scan in scans)
    if beside:
        figures["beside_seconds"] = _mean("beside_seconds", scans)
        figures["beside_findings"] = sum(scan["beside_findings"] for scan in scans)
        figures |= {f"{name}_x_beside": _mean("x_beside", of_one) for name, of_one in each.items()}
        figures["x_beside"] = _mean("x_beside", scans)
    return figures


def _scans_of_commits(root: Path, beside: Path | None) -> list[Sample]:
    """One sample for each commit. `root` is left at the last, where it stood before."""
    scans = []
    for commit in _last_commits(root)[1 + WARMING_COMMITS :]:
        check_out(root, commit)
        scan = whole_scan(root, "--since", "HEAD^")
        if beside:
            other = whole_scan(root, "--since", "HEAD^", checkout=beside)
            scan |= {f"beside_{key}": value for key, value in other.items()}
            scan["x_beside"] = scan["seconds"] / other["seconds"]
        scans.append(scan)
    return scans


def _mean(key: str, samples: list[Sample]) -> float:
    return statistics.geometric_mean(sample[key] for sample in samples)


def replayed_commits(roots: list[Path], beside: Path | None) -> Sample:
    """The calls of all repositories together are the samples, so each commit is replayed once."""
    ours, theirs = [], []
    for root in roots:
        commits = _last_commits(root)
        ours += _timed_calls(ROOT, root, commits)
        if beside:
            theirs += _timed_calls(beside, root, commits)
    figures = {"calls": len(ours), **_summary(ours)}
    if beside:
        other = _summary(theirs)
        figures |= {f"beside_{key}": value for key, value in other.items()}
        figures["median_x_beside"] = figures["median_seconds"] / other["median_seconds"]
        figures["p95_x_beside"] = figures["p95_seconds"] / other["p95_seconds"]
    return figures


def _last_commits(root: Path) -> list[str]:
    """Oldest first, with the one that the session starts from. A merge counts as one commit."""
    count = 1 + WARMING_COMMITS + TIMED_COMMITS
    return git(root, "rev-list", "--first-parent", "--reverse", f"--max-count={count}", "HEAD").split()


def _timed_calls(checkout: Path, root: Path, commits: list[str]) -> list[dict]:
    command = [sys.executable, "-m", "harness.commit_probe", str(checkout), str(root), *commits]
    return json.loads(timed(command, ROOT / "benchmarks")[1])[WARMING_COMMITS:]


def _summary(calls: list[dict]) -> Sample:
    seconds = sorted(call["seconds"] for call in calls)
    return {
        "median_seconds": statistics.median(seconds),
        "p95_seconds": seconds[math.ceil(0.95 * len(seconds)) - 1],
        "not_checked": sum(bool(call["not_checked"]) for call in calls),
        "findings": sum(call["findings"] for call in calls),
    }
