PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest

define linters
$(1)/ruff check .
$(1)/ruff format --check .
$(1)/mypy
$(1)/lint-imports
endef

.PHONY: bench demo docs play test test-lowest lint

# The tests and the docs expect plain text from a pipe.
unexport FORCE_COLOR

play: .venv/.installed
	@$(BIN)/genesys-journal serve

demo: .venv/.installed
	@$(BIN)/genesys-journal demo

test: .venv/.installed-dev
	$(BIN)/pytest -n auto

# The linters and the tests on the oldest version of each dependency that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python scripts/lowest_versions.py > $(LOWEST)/pins.txt
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]" --constraint $(LOWEST)/pins.txt
	$(call linters,$(LOWEST)/bin)
	$(LOWEST)/bin/pytest -n auto

bench: .venv/.installed-dev
	$(BIN)/python benchmarks/lines.py
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/imports.py
	$(BIN)/python benchmarks/pages.py
	$(BIN)/python benchmarks/viewer.py
	$(BIN)/python benchmarks/keystrokes.py

docs: .venv/.installed
	$(BIN)/python scripts/make_docs.py
	$(BIN)/python scripts/console_blocks.py

lint: .venv/.installed-dev
	$(call linters,$(BIN))

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/.installed
