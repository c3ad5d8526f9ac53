PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PACKAGES := api cli datasets models scoring vision

.PHONY: lint types

lint:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow setuptools' package-dir mapping, and would pass without checking anything.
types:
	mkdir -p build/typing/tilesight
	for p in $(PACKAGES); do ln -sfn ../../../$$p build/typing/tilesight/$$p; done
	$(BIN)/mypy -p tilesight
