PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
BIOME := @biomejs/biome@2.6.12
COMPILED := setup.py $(wildcard raggen/rules/*.py raggen/rules/fight/*.py)

.PHONY: run serve test lint samples bench

# ARGS holds options for `raggen adventure`.
run: $(VENV)/.run
	@$(BIN)/raggen adventure $(ARGS)

# The library is the folder `library`. ARGS holds options for `raggen serve`.
serve: $(VENV)/.run
	@$(BIN)/raggen serve library $(ARGS)

# Many tests start the command, which is slow without bytecode.
test: $(VENV)/.dev
	@$(BIN)/python -m compileall -q raggen
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict raggen
	$(BIN)/lint-imports
	npx --yes $(BIOME) ci --error-on-warnings

samples: $(VENV)/.dev
	$(BIN)/python samples/rebuild.py

bench: $(VENV)/.run
	$(BIN)/python bench/speed.py $(ARGS)
	$(BIN)/python bench/big_pack.py
	$(BIN)/python bench/web.py

# Set-up writes to standard error, so that `make run > page.txt` holds only the page.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "raggen needs Python 3.11 or later. Set PYTHON=...")'
	@$(PYTHON) -m venv $(VENV) >&2

$(VENV)/.run: pyproject.toml $(COMPILED) | $(BIN)/python
	@echo "Installing raggen into $(VENV)..." >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e . >&2
	@touch $@

$(VENV)/.dev: pyproject.toml $(COMPILED) | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]' >&2
	@touch $@ $(VENV)/.run
