PYTHON ?= python3
SCRIPTS = $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN = .venv/$(SCRIPTS)
# The programs that tests/real drives.
REAL = .venv/real
CONDA_PROGRAMS = act=0.2.87 gitea=1.25.5 lefthook=2.1.4 powershell=7.6.6
NPM_PROGRAMS = @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 husky@9.1.7 prettier@3.10.3
PYPI_PROGRAMS = prek==0.6.2 uv==0.14.0

.PHONY: test test-real demo docs bench

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
ifeq ($(OS),Windows_NT) # where coverage cannot follow forks, and the tests that need POSIX are skipped
	$(BIN)/python -m pytest --numprocesses auto
else
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest --numprocesses auto
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report
endif

# As root on Linux, since it makes a network namespace and changes users. It needs micromamba and npm.
test-real: .venv/dev $(REAL)/installed
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile tests/real

demo: .venv/installed
	@$(BIN)/python examples/demo.py

docs: .venv/installed
	$(BIN)/learning-lint explain --format markdown > docs/rules.md

# Its own environment, installed as users install it: an editable install starts more slowly.
bench:
	$(if $(CORPUS),,$(error give a corpus, as in `make bench CORPUS=path`))
	$(PYTHON) -m venv .venv/bench
	.venv/bench/bin/python -m pip install --quiet '.[bench]'
	.venv/bench/bin/python -m benchmarks.speed $(CORPUS)
	.venv/bench/bin/python -m benchmarks.recall $(CORPUS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@

$(REAL)/installed: Makefile action/requirements.txt | .venv/installed
	@for needed in micromamba npm; do command -v $$needed >/dev/null || { echo "make test-real needs $$needed on PATH"; exit 1; }; done
	rm -rf $(REAL)
	micromamba create --quiet --yes --no-deps --prefix "$(CURDIR)/$(REAL)" --channel conda-forge $(CONDA_PROGRAMS)
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix $(REAL) $(NPM_PROGRAMS)
	$(BIN)/python -m pip install --quiet --target $(REAL)/pypi $(PYPI_PROGRAMS)
	$(BIN)/python -m pip download --quiet --no-deps --only-binary :all: --dest $(REAL)/wheels --requirement action/requirements.txt flit_core
	@touch $@
