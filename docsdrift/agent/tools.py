"""The tools that the model can call. A bad argument gets an answer that says what is valid."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from ..model.errors import DriftError
from ..report.clean import PATH_LIMIT, SENTENCE_LIMIT, clean
from ..report.explain import explain_json
from ..report.json_format import passage_json, result_json
from ..report.sections import NO_SECTION, section_json, sections_shown
from ..report.summary import MAX_NAMED, RunInfo, headline, plural
from ..service import Request, Service
from ..session.messages import IS_DATA, READ_PASSAGES, Json, short_json, short_lead_json
from . import schemas
from .settings import as_count, as_scan_setting, as_switch
from .workspace import Workspace

_READ_LEADS = (
    "The lines under `leads`, best first, are not proved wrong: read each against the code before you edit it."
)
_READ_SECTIONS = (
    "Read each part of the page under `sections` against the code at its places. A member whose `doc_line` is null is "
    "not in that list. Report a statement only if you can cite the code line that contradicts it."
)
_NAMES_IN_ONE_ANSWER = 150


def scan(args: object, workspace: Workspace) -> Json:
    given = _arguments(args, schemas.SCAN)
    changed_only = as_switch("changed_only", given.get("changed_only", False))
    limit = min(as_count("max_findings", given.get("max_findings", schemas.DEFAULT_FINDINGS), 0), schemas.MOST_FINDINGS)
    settings: Json = {key: as_scan_setting(key, given[key]) for key in ("checks", "min_confidence") if key in given}
    result, run, tree = workspace.service.scan(workspace.request([_text(given, "path")], changed_only, **settings))
    report = result_json(result._replace(skipped=result.skipped[:MAX_NAMED], added=()), 0, RunInfo(run.since))
    sentences = [headline(result, run)]
    if result.leads and not changed_only:
        sentences.append(_READ_LEADS)
    if result.findings or result.added or result.leads:
        sentences.append(IS_DATA)
    return {
        "note": " ".join(sentences),
        "repository": clean(tree.work.root, PATH_LIMIT),
        **report,
        "findings": [short_json(finding) for finding in result.findings[:limit]],
        "added": [short_json(entry) for entry in result.added[:limit]],
        "leads": [{"id": lead.id} | short_lead_json(lead) for lead in result.leads[:limit]],
        "more_leads": len(result.leads[limit:]) + result.leads_cut,
        "files_skipped": len(result.skipped),
    }


def explain(args: object, workspace: Workspace) -> Json:
    given = _arguments(args, schemas.EXPLAIN)
    entry, tree = workspace.find(_text(given, "finding_id"), _text(given, "path"))
    return {"note": IS_DATA, "repository": clean(tree.work.root, PATH_LIMIT), **explain_json(entry, tree)}


def related(args: object, workspace: Workspace) -> Json:
    given = _arguments(args, schemas.RELATED)
    limit = min(as_count("max_passages", given.get("max_passages", schemas.DEFAULT_PASSAGES), 0), schemas.MOST_PASSAGES)
    from_line = as_count("from_line", given.get("from_line", 0), 0)
    request = workspace.request([_text(given, "path")])
    if os.path.isfile(request.paths[0]):
        return _related_to_a_page(request, workspace.service, limit, from_line)
    if from_line > 1:
        raise DriftError("from_line is a line of one doc: give that doc as `path`")
    tree, passages = workspace.service.related(request, limit)
    return {
        "note": f"{READ_PASSAGES} {IS_DATA}" if passages else "No doc passage was found about the uncommitted change.",
        "repository": clean(tree.work.root, PATH_LIMIT),
        "related": [passage_json(passage) for passage in passages],
    }


def _related_to_a_page(request: Request, service: Service, limit: int, from_line: int) -> Json:
    """The code that the page's sections speak of, and its passages about the uncommitted change if there is one."""
    tree, page = service.code_of_pages(request)
    passages = service.related(request, limit)[1] if tree.work.git else ()
    sections = [section for section in page.sections if section.end_line >= from_line]
    shown = sections_shown(sections, _NAMES_IN_ONE_ANSWER)
    sentences = [READ_PASSAGES] if passages else []
    if sections:
        sentences.append(_READ_SECTIONS)
    else:
        sentences.append("No further section names anything of the code." if page.sections else NO_SECTION)
    if rest := sections[len(shown) :]:
        sentences.append(
            f"For the other {plural(len(rest), 'section')}, call again with `from_line` {rest[0].doc.line}."
        )
    if page.notes:
        sentences.append("Something limited this search: see `notes`.")
    return {
        "note": " ".join([*sentences, IS_DATA]),
        "repository": clean(tree.work.root, PATH_LIMIT),
        "related": [passage_json(passage) for passage in passages],
        "sections": [section_json(section) for section in shown],
        "more_sections": len(rest),
        "notes": [clean(note, SENTENCE_LIMIT) for note in page.notes],
    }


def _arguments(args: object, schema: Mapping[str, Any]) -> dict[str, object]:
    """The arguments that were given. Models often send null or an empty value for one that they mean to leave out."""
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
