name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 5 * * 1" # upstream Hermes moves when this repository does not

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - name: Require a git with reftable, so that no test of it is skipped
        run: git init --quiet --ref-format=reftable "${{ runner.temp }}/reftable"
      - run: python tests/run.py
      - run: python tests/run.py tests/benchmarks

  all-checks: # these run the tests on Python 3.11.0 too
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the check of this project's own docs looks at history
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run

  upstream-hermes:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      DOCS_DRIFT_HERMES: ${{ github.workspace }}/venv/bin/hermes
    steps:
      # Side by side, because the validator scans everything below the plugin's folder.
      - uses: actions/checkout@v5
        with:
          path: docs-drift
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: NousResearch/hermes-agent
          path: hermes-agent
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: hermes-agent/.python-version
      - name: Install Hermes
        run: |
          python -m venv venv
          venv/bin/pip install --editable ./hermes-agent
      - name: Validate the plugin
        run: venv/bin/hermes plugins validate docs-drift
      - name: Run the demos
        working-directory: docs-drift
        run: |
          python demo/run_demo.py rename
          python demo/run_demo.py forget
          python demo/run_demo.py shell
          python demo/type_drift.py
