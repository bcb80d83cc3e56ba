PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
NODE_MODULES = $(if $(shell command -v npm),node_modules/.installed)

.PHONY: play quick test lint oldest platforms bench strength soak values puzzles screenshots messages clean

play: $(VENV)/.play
	@$(BIN)/jackhigh

quick: $(VENV)/.dev
	$(BIN)/pytest -q -n auto -m "not slow"

test: $(VENV)/.dev $(NODE_MODULES)
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

oldest: $(NODE_MODULES)
	.ci/oldest

platforms:
	.ci/platforms

bench: $(VENV)/.bench
	for script in tests/benchmarks/bench_*.py; do $(BIN)/python $$script || exit; done

strength: $(VENV)/.play
	$(BIN)/python tests/benchmarks/strength.py
	$(BIN)/python tests/benchmarks/hands.py
	$(BIN)/python tests/benchmarks/valuation.py
	$(BIN)/python tests/benchmarks/dead_ends.py
	$(BIN)/python tests/benchmarks/scorings.py

soak: $(VENV)/.play
	$(BIN)/python tests/soak/soak.py
	$(BIN)/python tests/soak/far_apart.py

values: $(VENV)/.play
	$(BIN)/python tests/values/fit_values.py

puzzles: $(VENV)/.play
	$(BIN)/python tests/values/mine_puzzles.py

screenshots: $(VENV)/.dev
	for script in tests/pictures/draw_*.py; do $(BIN)/python $$script || exit; done

messages: $(VENV)/.dev
	$(BIN)/python tests/update_messages.py

clean:
	find core plugins tui viewer3d tests docs -name __pycache__ -prune -exec rm -r {} +

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
