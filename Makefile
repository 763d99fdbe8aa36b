PYTHON ?= python3
BIN := .venv/bin

.PHONY: bench demo docs test lint

demo: .venv/.installed
	@$(BIN)/genesys-journal demo

test: .venv/.installed-dev
	$(BIN)/pytest -n auto

bench: .venv/.installed-dev
	$(BIN)/python benchmarks/lines.py
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/safety.py
	$(BIN)/python benchmarks/imports.py
	$(BIN)/python benchmarks/pages.py
	$(BIN)/python benchmarks/viewer.py
	$(BIN)/python benchmarks/keystrokes.py

docs: .venv/.installed
	$(BIN)/python scripts/make_docs.py
	$(BIN)/python scripts/console_blocks.py

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/.installed
