"""One sample of one thing: a git command, a whole scan, another tool, or a scenario of the probe."""

import json
import os
import posixpath
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from . import probe
from .clones import environment, refresh_index
from .command import ROOT
from .scanner import scan_command
from .trees import Tree, planted_names

Sample = dict[str, float]
TIMEOUT_S = 600


class BadSample(Exception):
    """What was timed failed or gave a wrong answer, so its time means nothing."""


def timed(command: list[str], cwd: Path, allowed: tuple[int, ...] = (0,)) -> tuple[Sample, bytes]:
    """Wall time, the peak resident memory of the largest process where the system tells, and the output."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": errors}
        variables = environment()
        started = perf_counter()
        with subprocess.Popen(command, cwd=cwd, env=variables, **streams) as child:
            watchdog = threading.Timer(TIMEOUT_S, child.kill)
            watchdog.start()
            try:
                sample = _wait(child) | {"seconds": perf_counter() - started}
            finally:
                watchdog.cancel()
        output.seek(0)
        errors.seek(0)
        if child.returncode not in allowed:
            raise BadSample(f"exit status {child.returncode}: {errors.read().decode(errors='replace').strip()[-500:]}")
        return sample, output.read()


def _wait(child: subprocess.Popen) -> Sample:
    if not hasattr(os, "wait4"):
        child.wait()
        return {}
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return {"peak_mb": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6}


def medians(take: Callable[[], Sample], runs: int) -> Sample:
    """Of each figure. Child processes are the exception: one in any run counts."""
    samples = [take() for _ in range(runs)]
    return {key: (max if key == "children" else statistics.median)(s[key] for s in samples) for key in samples[0]}


def growth(small: Callable[[], Sample], large: Callable[[], Sample], runs: int) -> Sample:
    """The figures of two sizes, measured in turn, and how many times the time and memory the large one takes."""
    sides = {"small": small, "large": large}
    found = medians(lambda: {f"{side}_{key}": one for side in sides for key, one in sides[side]().items()}, runs)
    found["x_time"] = found["large_seconds"] / found["small_seconds"]
    if "small_peak_mb" in found:
        found["x_memory"] = found["large_peak_mb"] / found["small_peak_mb"]
    return found


def git_seconds(tree: Tree, subcommand: str) -> float:
    refresh_index(tree.root)
    command = ["git", "status"] if subcommand == "status" else ["git", "grep", "-lIF", "-e", tree.flag]
    return medians(lambda: timed(command, tree.root)[0], 3)["seconds"]


@contextmanager
def restoring(tree: Tree) -> Iterator[Path]:
    path = tree.root / tree.file
    original = path.read_bytes()
    try:
        yield path
    finally:
        path.write_bytes(original)
        refresh_index(tree.root)


def in_plugin(tree: Tree, scenario: str, checkout: Path = ROOT) -> Sample:
    arguments = [scenario, str(checkout), str(tree.root), tree.file, tree.flag, tree.statement]
    command = [sys.executable, "-I", probe.__file__, *arguments]
    with restoring(tree):
        return json.loads(timed(command, ROOT)[1])


def scan_with_report(root: Path, *options: str, checkout: Path = ROOT) -> tuple[Sample, dict]:
    sample, output = timed(scan_command(root, "--exit-zero", *options), checkout)
    return sample, json.loads(output)


def whole_scan(root: Path, *options: str, must_report: str = "", checkout: Path = ROOT) -> Sample:
    sample, report = scan_with_report(root, *options, checkout=checkout)
    names = [finding["name"] for finding in report["findings"]]
    if must_report and must_report not in names:
        raise BadSample(f"{must_report} was not reported")
    return sample | {"findings": len(names)}


def scan_of_faults(root: Path, faults: int) -> Sample:
    """A full scan of a generated tree. It must report each planted fault, and nothing else."""
    sample, report = scan_with_report(root)
    certain, unproved = planted_names(faults)
    findings = [posixpath.basename(finding["name"]) for finding in report["findings"]]
    leads = [lead["name"] for lead in report["leads"]]
    if sorted(findings) != sorted(certain):
        raise BadSample(f"the {len(findings)} findings are not the {len(certain)} that were planted")
    if not set(leads) <= unproved or len(set(leads)) + report["more_leads"] != len(unproved):
        raise BadSample(f"the {len(leads) + report['more_leads']} leads are not the {len(unproved)} that were planted")
    return sample


def scan_of_no_change(tree: Tree) -> Sample:
    """With the time that Python takes to start and do nothing."""
    start = medians(lambda: timed([sys.executable, "-c", "pass"], ROOT)[0], 3)
    return whole_scan(tree.root, "--since", "HEAD") | {"python_seconds": start["seconds"]}


def scan_after_rename(tree: Tree) -> Sample:
    with restoring(tree) as path:
        path.write_bytes(probe.renamed(path.read_bytes().decode(), tree.flag).encode())
        return whole_scan(tree.root, "--since", "HEAD", must_report=tree.flag)
