PYTHON ?= python3
BIN := .venv/bin
# The tests flush many thousands of moves, so their folders are in memory where that may hold programs.
MEMORY := $(shell awk '$$2 == "/dev/shm" && !/noexec/ { print "TMPDIR=" $$2; exit }' /proc/mounts 2>/dev/null)

.PHONY: play test lint format bench soak kernel vm webkit

play: .venv/.play
	$(BIN)/companion play --web --rig reference --simulated

test: lint
	@# Otherwise, under PYTHONDONTWRITEBYTECODE, each process that a test starts compiles the companion again.
	@$(BIN)/python -m compileall -q companion hw firmware_bridge
	$(MEMORY) $(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.dev .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/python tests/tools/typecheck.py

bench: .venv/.dev .venv/.tools
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.learning
	$(BIN)/python -m benchmarks.hints
	$(BIN)/python -m benchmarks.children
	$(BIN)/python -m benchmarks.follower
	COMPANION_CONFIG_DIR=docs/example $(BIN)/python -m benchmarks.dice snakes-and-ladders
	$(BIN)/python -m benchmarks.fifth_game
	$(BIN)/python -m benchmarks.words
	$(BIN)/python -m benchmarks.sound

soak: .venv/.dev .venv/.tools
	$(BIN)/python -m benchmarks.soak

webkit: .venv/.dev
	tests/tools/webkit
	$(BIN)/pytest -q tests/web/in_webkit.py

kernel: .venv/.dev
	$(BIN)/python -B -m benchmarks.kernel

vm: .venv/.play
	$(BIN)/python -B -m benchmarks.vm $(VM)

format: .venv/.dev .venv/.tools
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIN)/biome check --write

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@ .venv/.play

.venv/.tools: $(wildcard tests/tools/*) | $(BIN)/python
	@for script in tests/tools/*.sh; do PATH="$(CURDIR)/$(BIN):$$PATH" sh "$$script" || exit; done
	@touch $@
