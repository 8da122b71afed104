PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo serve test lint migrations model english-model multilingual-model wheel-test

demo: $(VENV)/base-installed
	@$(BIN)/smallprint analyze examples/driftwood-terms.md

serve: export SMALLPRINT_HOME := $(CURDIR)/.demo
serve: $(VENV)/base-installed .demo/filled
	@$(BIN)/smallprint serve

.demo/filled: | $(VENV)/base-installed
	@$(BIN)/smallprint demo
	@echo 'Choose a password for the account "curator".'
	@$(BIN)/smallprint user add curator
	@touch $@

# Each of the two workers has one core, so more threads would only make them wait on each other.
test: export OMP_NUM_THREADS := 1
test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: $(VENV)/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

migrations: $(VENV)/dev-installed
	$(BIN)/django-admin makemigrations store web --no-header --settings smallprint.web.tooling
	$(BIN)/ruff format --quiet src/smallprint/*/migrations

model: english-model
	$(MAKE) multilingual-model

# A stopped run resumes from its folder in build/, which is removed once the model is packaged.
# The first stage goes on from a released encoder. With an empty START, it is fitted from the base.
english-model: START ?= tests/model/format-3
english-model: $(VENV)/dev-installed
	$(if $(CORPUS),,$(error Name the corpus folders: make model CORPUS="FOLDER ..."))
	$(BIN)/smallprint train $(CORPUS) $(if $(START),--start-from $(START)) --out build/model --package src/smallprint/data/model
	rm -r build/model
	$(BIN)/python benchmarks/commonness.py $(CORPUS)

multilingual-model: $(VENV)/dev-installed
	$(if $(CORPUS),,$(error Name the corpus folders: make $@ CORPUS="FOLDER ..."))
	$(BIN)/smallprint train $(CORPUS) --teacher src/smallprint/data/model --out build/$@ --package src/smallprint/data/$@
	rm -r build/$@

wheel-test: $(VENV)/dev-installed
	bash .ci/wheel-test $(BIN)/python

$(VENV)/created:
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/base-installed: pyproject.toml constraints.txt | $(VENV)/created
	$(INSTALL) -e .
	@touch $@

$(VENV)/dev-installed: pyproject.toml constraints.txt | $(VENV)/created
	$(INSTALL) -e '.[alerts,browser,dataset,distributed,postgres,train,wandb,dev]'
	@touch $@
