# The unit and notebook tests on three systems. The browser tests are in .ci/run.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  OMP_NUM_THREADS: 1

jobs:
  pinned:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      BIN: ${{ matrix.os == 'windows-latest' && 'Scripts' || 'bin' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install as a learner does
        run: |
          python -m tools.install dev
          python -m tools.install homework --venv .venv-homework --stamp .ready
          echo "$GITHUB_WORKSPACE/.venv/$BIN" >> "$GITHUB_PATH"
      - name: Unit tests
        run: python -m pytest -n 2 -m "not extra" --ignore tests/browser tests
      - name: Notebooks
        if: ${{ !cancelled() }}
        run: python -m pytest -n 2 --dist loadscope --nbval --nbval-current-env notebooks/*.ipynb
      - name: Translations and nbgrader, as in make test-extra
        if: ${{ !cancelled() }}
        run: python -m pytest -n 2 --dist loadscope -m extra --ignore tests/browser tests

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make lowest
