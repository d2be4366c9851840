PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: learn site test trials wine release benchmarks lock

learn: .venv/for-learning
	$(BIN)/ols-learn $(ARGS)

site: .venv/for-learning
	$(BIN)/python -m autograder.release.site $(ARGS)

test: .venv/for-testing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m compileall -q course autograder
	$(BIN)/pytest --numprocesses auto --dist loadfile -m "not slow" $(ARGS)

trials: .venv/for-testing
	$(BIN)/pytest --numprocesses auto --dist loadfile -m slow $(ARGS)

wine: .venv/for-testing
	$(BIN)/python -m tests.wine $(ARGS)

release: .venv/for-learning
	$(BIN)/python -m diagrams
	$(BIN)/python -m autograder.release

benchmarks: .venv/for-testing
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv. Run it after changing the dependencies in pyproject.toml; ARGS=--upgrade moves every pin.
# `uv run` takes constraints only from pyproject.toml, so the pins are copied there.
lock:
	uv pip compile pyproject.toml --no-config --extra test --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock $(ARGS)
	awk '/^]/ { old = 0 } !old; /^constraint-dependencies = / { old = 1; \
		while ((getline pin < "requirements.lock") > 0) print "    \"" pin "\"," }' pyproject.toml > pyproject.new
	mv pyproject.new pyproject.toml

.venv/for-learning: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit("The course needs Python 3.11 or later. Name one with: make PYTHON=python3.13" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/for-testing: .venv/for-learning
	$(INSTALL) '.[test]'
	touch $@
