# Publishes the course on GitHub Pages. Once, under Settings, Pages, choose GitHub Actions as the source.
name: site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      OLS_PYODIDE: ${{ github.workspace }}/../pyodide
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements.lock
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: make .venv/for-testing PYTHON=python
      - name: Fetch the whole of the pinned Pyodide
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(.venv/bin/python -c 'from autograder.release.site.pyodide import VERSION; print(VERSION)')
          gh release download "$version" --repo pyodide/pyodide --pattern "pyodide-$version.tar.bz2" --dir ..
          tar --extract --file "../pyodide-$version.tar.bz2" --directory ..
      - name: Run every cell and verdict in it, with pandas, matplotlib and SciPy
        run: .venv/bin/pytest tests/site/test_same_course.py
      - run: make site ARGS="--pyodide $OLS_PYODIDE"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
