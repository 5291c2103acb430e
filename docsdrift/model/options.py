"""What a scan is asked to do."""

from typing import NamedTuple

from .findings import Confidence


class Options(NamedTuple):
    checks: tuple[str, ...] = ()  # ids, "all", "+id" and "-id"; empty for the defaults
    min_confidence: Confidence = "medium"
    ignore_names: tuple[str, ...] = ()
    ignore_paths: tuple[str, ...] = ()  # globs of docs
    commands: tuple[str, ...] = ()  # further names of the project's own program
    baseline: frozenset[str] = frozenset()  # ids of accepted findings
    under: str = ""  # report only on this doc, or on the docs below this folder
