PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint bench bench-opponent docs pins

demo: .venv/requirements.stamp
	$(BIN)/python bot.py demo $(ARGS)

run: .venv/requirements.stamp
	$(BIN)/python bot.py

test: .venv/requirements-dev.stamp
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: .venv/requirements-dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/requirements-dev.stamp
	$(BIN)/python -m bench.kow_odds
	$(BIN)/python -m bench.terrain_picture
	$(BIN)/python -m bench.table
	$(BIN)/python -m bench.games
	$(BIN)/python -m bench.replay
	$(BIN)/python -m bench.steering
	$(BIN)/python -m bench.crowds
	$(BIN)/python -m bench.stalls
	$(BIN)/python -m bench.goes
	$(BIN)/python -m bench.over_a_socket

bench-opponent: .venv/requirements-dev.stamp
	$(BIN)/python -m bench.veteran
	$(BIN)/python -m bench.scenarios

docs: .venv/requirements.stamp
	$(BIN)/python -m tools.reference

# Needs uv. Run it after changing the dependencies in pyproject.toml.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) pyproject.toml --extra demo -o requirements.txt
	$(COMPILE) pyproject.toml --extra demo --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: %.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
