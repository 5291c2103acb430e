name: docs-drift
description: Reports doc lines that describe code that is gone, as annotations, a job summary and a pull request comment.
branding:
  icon: book-open
  color: blue

inputs:
  path:
    description: Report on the docs at or below this path.
    default: "."
  since:
    description: >-
      Report only drift that is new since this revision. "auto" is the base of a pull request or merge queue entry,
      and the whole repository on other events. An empty value is always the whole repository.
    default: auto
  checks:
    description: Comma-separated ids, "all", or +id and -id against the defaults.
    default: ""
  min-confidence:
    description: The lowest confidence that is reported, "high" or "medium".
    default: ""
  baseline:
    description: A file of accepted findings, in place of .docs-drift-baseline.json.
    default: ""
  surface:
    description: Add a table of what the change did to the public surface to the summary and the comment.
    default: "false"
  comment:
    description: Keep one comment on the pull request up to date. Needs write permission for pull requests.
    default: "false"
  report-only:
    description: Annotate findings as warnings and let the step pass.
    default: "false"
  github-token:
    description: Used for the comment only.
    default: ${{ github.token }}

outputs:
  findings:
    description: The number of findings.
    value: ${{ steps.check.outputs.findings }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ">=3.11"
        update-environment: false # later steps of the job keep their own Python
    - id: check
      shell: bash
      # Values reach the script as variables, so none of them can become shell code.
      env:
        DRIFT_PYTHON: ${{ steps.python.outputs.python-path }}
        DRIFT_PATH: ${{ inputs.path }}
        DRIFT_SINCE: ${{ inputs.since }}
        DRIFT_CHECKS: ${{ inputs.checks }}
        DRIFT_MIN_CONFIDENCE: ${{ inputs.min-confidence }}
        DRIFT_BASELINE: ${{ inputs.baseline }}
        DRIFT_SURFACE: ${{ inputs.surface }}
        DRIFT_COMMENT: ${{ inputs.comment }}
        DRIFT_REPORT_ONLY: ${{ inputs.report-only }}
        DRIFT_PULL_REQUEST: ${{ github.event.pull_request.number }}
        DRIFT_PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        DRIFT_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        GH_TOKEN: ${{ inputs.github-token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.github-token }}
      # In a container or on a self-hosted runner, this Python finds its libpython only through LD_LIBRARY_PATH,
      # which setup-python does not set when it leaves the environment alone.
      # -I keeps the checked repository off Python's import path.
      run: |
        if [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${DRIFT_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        "$DRIFT_PYTHON" -I "$GITHUB_ACTION_PATH/.github/action/check.py"
