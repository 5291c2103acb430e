name: docs-drift
version: "0.2.0"
description: Tells the agent when its edits leave docs describing code that is gone.
license: MIT
requires_hermes: ">=0.19"
# The plugin needs only the standard library, so Hermes has no packages to manage for it.
python_runtime: external
provides_hooks:
  - pre_tool_call
  - transform_tool_result
  - pre_verify
  - pre_llm_call
  - subagent_stop
provides_middleware:
  - tool_execution
provides_tools:
  - docs_drift_scan
  - docs_drift_explain
  - docs_drift_related
config_schema:
  checks:
    type: list
    default: []
    description: Check ids, all, or +id and -id against the defaults. Empty is the defaults.
  min_confidence:
    type: str
    default: medium
    description: The lowest confidence that is reported, high or medium.
  report_after_edit:
    type: bool
    default: true
    description: Add a note to the result of an edit. False leaves only the reminder.
  nudge_before_finish:
    type: bool
    default: true
    description: Remind the agent once of drift that is open when it finishes.
  report_added:
    type: bool
    default: true
    description: List the new names that a list of their siblings lacks.
  report_leads:
    type: bool
    default: true
    description: List the doc lines that an edit casts doubt on.
  review_prose:
    type: bool
    default: false
    description: Add the doc passages about the changed code to the reminder.
  hook_time_budget_s:
    type: float
    default: 8
    description: The time limit of one hook call in seconds, at least 1.
  max_reported:
    type: int
    default: 8
    description: Findings listed in one message.
  ignore_names:
    type: list
    default: []
    description: Names that are never reported.
  ignore_paths:
    type: list
    default: []
    description: Globs of docs that are never reported on.
  include_paths:
    type: list
    default: []
    description: Globs of docs that are checked although they look like a changelog, a translation or the like.
