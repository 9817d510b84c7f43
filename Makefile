PYTHON ?= python3
BIN := .venv/bin
.PHONY: run practice test lint docs bench

run: .venv/.practice
	@exec $(BIN)/rollcage

practice: .venv/.practice
	@exec $(BIN)/rollcage practice

test: .venv/.dev
	$(BIN)/pytest -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -B -m benchmarks

docs: .venv/.dev
	$(BIN)/python docs/generate.py

# .venv/.practice and .venv/.dev record that the extra of that name is installed.
.venv/.%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Rollcage needs Python 3.11 or newer: make PYTHON=python3.11")'
	@echo "Setting up .venv, which takes a minute the first time."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
