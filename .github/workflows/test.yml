name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"] # The oldest that the course supports, and the newest there is.
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Lint and test
        if: runner.os == 'Linux'
        run: make test PYTHON=python
      - name: Test, but for the browser
        if: runner.os != 'Linux'
        run: |
          python -m pip install --constraint requirements.lock --editable '.[test]'
          python -m pytest --numprocesses auto --dist loadfile -m "not slow" --ignore tests/browser --ignore tests/site

  grading:
    name: A lesson is graded confined (${{ matrix.means }})
    strategy:
      fail-fast: false
      matrix:
        include:
          - { means: Landlock, system: ubuntu-latest, options: "" }
          - { means: container, system: ubuntu-latest, options: --container }
          - { means: Seatbelt, system: macos-latest, options: "" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    env:
      LESSON: 02-dot-products
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: python -m pip install --constraint requirements.lock .
      - name: The master, handed in, passes every check
        working-directory: ${{ runner.temp }}
        run: |
          ols-teach init class
          cd class
          ols-teach release "$LESSON"
          mkdir -p "submitted/model/$LESSON"
          cp "source/$LESSON/$LESSON.ipynb" "submitted/model/$LESSON"
          ols-teach grade "$LESSON" ${{ matrix.options }}
          jq --exit-status '.confined and (.tests | length > 0 and all(.score == .max_score))' "autograded/model/$LESSON/result.json"
