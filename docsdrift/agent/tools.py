"""The tools that the model can call. A bad argument gets an answer that says what is valid."""

from collections.abc import Callable, Mapping
from typing import Any

from ..model.errors import DriftError
from ..report.clean import PATH_LIMIT, clean
from ..report.explain import explain_json
from ..report.json_format import passage_json, result_json
from ..report.summary import MAX_NAMED, RunInfo, headline
from ..session.messages import IS_DATA, READ_PASSAGES, Json, short_json, short_lead_json
from . import schemas
from .settings import as_count, as_scan_setting, as_switch
from .workspace import Workspace


def scan(args: object, workspace: Workspace) -> Json:
    given = _arguments(args, schemas.SCAN)
    changed_only = as_switch("changed_only", given.get("changed_only", False))
    limit = min(as_count("max_findings", given.get("max_findings", schemas.DEFAULT_FINDINGS), 0), schemas.MOST_FINDINGS)
    settings: Json = {key: as_scan_setting(key, given[key]) for key in ("checks", "min_confidence") if key in given}
    result, run, tree = workspace.service.scan(workspace.request(_text(given, "path"), changed_only, **settings))
    report = result_json(result._replace(skipped=result.skipped[:MAX_NAMED], added=()), 0, RunInfo(run.since))
    return {
        "note": headline(result, run) + (f" {IS_DATA}" if result.findings or result.added or result.leads else ""),
        "repository": clean(tree.work.root, PATH_LIMIT),
        **report,
        "findings": [short_json(finding) for finding in result.findings[:limit]],
        "added": [short_json(entry) for entry in result.added[:limit]],
        "leads": [short_lead_json(lead) for lead in result.leads[:limit]],
        "files_skipped": len(result.skipped),
    }


def explain(args: object, workspace: Workspace) -> Json:
    given = _arguments(args, schemas.EXPLAIN)
    finding, tree = workspace.find(_text(given, "finding_id"), _text(given, "path"))
    return {"note": IS_DATA, "repository": clean(tree.work.root, PATH_LIMIT), **explain_json(finding, tree)}


def related(args: object, workspace: Workspace) -> Json:
    given = _arguments(args, schemas.RELATED)
    limit = min(as_count("max_passages", given.get("max_passages", schemas.DEFAULT_PASSAGES), 0), schemas.MOST_PASSAGES)
    tree, passages = workspace.service.related(workspace.request(_text(given, "path")), limit)
    return {
        "note": f"{READ_PASSAGES} {IS_DATA}" if passages else "No doc passage was found about the uncommitted change.",
        "repository": clean(tree.work.root, PATH_LIMIT),
        "related": [passage_json(passage) for passage in passages],
    }


def _arguments(args: object, schema: Mapping[str, Any]) -> dict[str, object]:
    """Those that were given. Models often send null or an empty value for one that they mean to leave out."""
    valid = schema["parameters"]["properties"]
    if not isinstance(args, Mapping):
        raise DriftError(f"the arguments must be an object; valid keys: {', '.join(valid)}")
    if unknown := [clean(str(key), 40) for key in args if key not in valid]:
        raise DriftError(f"unknown argument {unknown[0]!r}; valid: {', '.join(valid)}")
    return {key: value for key, value in args.items() if value not in (None, "", [])}


def _text(given: Mapping[str, object], key: str) -> str:
    value = given.get(key, "")
    if not isinstance(value, str):
        raise DriftError(f"{key} must be a string")
    return value


TOOLS: dict[str, Callable[[object, Workspace], Json]] = {"scan": scan, "explain": explain, "related": related}
