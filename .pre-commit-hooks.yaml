# Both hooks always run and take no file names: deleting a file is drift too, and the stale doc is not in the commit.
- id: docs-drift
  name: docs-drift
  description: Reports doc lines that the staged changes make false.
  entry: docs-drift --staged
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: docs-drift-all
  name: docs-drift (whole repository)
  description: Reports all doc lines that describe code that is gone, old ones too.
  entry: docs-drift
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
