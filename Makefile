PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PACKAGES := api base cli datasets imaging models scoring vision web
LINKS := $(PACKAGES:%=build/typing/tilesight/%)
# PyMahjongGB, the oracle in these tests, needs a C++ compiler.
ORACLE_TESTS := $(shell grep -lE '^from (MahjongGB|\.oracle) ' tests/scoring/test_*.py)
QUICK_TESTS := tests/scoring $(ORACLE_TESTS:%=--ignore=%) \
	tests/base tests/imaging tests/test_*.py tests/api/test_calls.py tests/api/test_hands.py \
	$(foreach name,annotate batch main rules score,tests/cli/test_$(name).py)

.PHONY: demo quick test site lint types install-check lowest-versions

demo: $(VENV)/.installed
	@echo "Scoring examples/mahjong.jpg, a rendered picture:"
	@$(BIN)/tilesight score examples/mahjong.jpg --seat east --round east --self-drawn

quick: $(VENV)/.installed-quick
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	TILESIGHT_TEST_DATA= $(BIN)/pytest --quiet --numprocesses=auto --maxprocesses=4 --dist=loadfile $(QUICK_TESTS)

test: $(VENV)/.installed-all node_modules
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile

site: $(VENV)/.installed
	$(BIN)/python web/site/build.py

lint: $(VENV)/.installed-all node_modules $(LINKS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONPATH=build/typing $(BIN)/lint-imports --no-cache
	npm run --silent lint

types: $(VENV)/.installed-all node_modules $(LINKS)
	$(BIN)/mypy -p tilesight
	npm run --silent types

install-check: $(VENV)/.installed
	bash .ci/install-check $(abspath $(BIN))

lowest-versions: $(VENV)/.installed-all
	bash .ci/lowest-versions $(abspath $(BIN))

# mypy cannot follow setuptools' package-dir mapping, and would pass without checking anything.
$(LINKS):
	mkdir -p $(@D)
	ln -sfn ../../../$(@F) $@

node_modules: package.json
	npm install --silent --no-audit --no-fund
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tilesight needs Python 3.11 or later" or 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e .
	touch $@

$(VENV)/.installed-quick: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e '.[quick]'
	touch $(VENV)/.installed $@

$(VENV)/.installed-all: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e '.[train,test,lint]'
	touch $(VENV)/.installed $(VENV)/.installed-quick $@
