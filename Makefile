PYTHON ?= python3
BIN := .venv/bin
COLAB := .venv-colab
NEWEST := .venv-newest

define CHECK_PYTHON
import platform, sys
if sys.version_info < (3, 11):
    sys.exit(
        "crawllab needs Python 3.11 or newer, but $(PYTHON) is " + platform.python_version() + ".\n"
        "Install a newer Python, and give its name. For example: make lab PYTHON=python3.13"
    )
endef
export CHECK_PYTHON

.PHONY: lab site test test-all test-colab test-newest lint lessons worksheets bench

lab: .venv/course
	$(BIN)/crawllab lab course

# A file's tests stay together, to share its fixtures. The files keep their order, so the short
# ones at the end even out the two workers.
SUITE = $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder --tb=short \
	--doctest-modules --ignore=crawllab/publishing --nbval --nbval-current-env \
	tests $(wildcard notebooks/*.ipynb) crawllab

test: .venv/dev
	$(SUITE) -m "not slow"

# What `make test` leaves out: the rest of each sweep, the longest scenarios, and the site.
test-all: site
	$(SUITE) -m slow
	$(BIN)/pytest -n 2 --tb=short tests/publishing/site/test_site.py

# The tests run here, and start their kernels in the environment that has Colab's versions.
test-colab: .venv/dev $(COLAB)/ready
	COLAB_PYTHON=$(abspath $(COLAB))/bin/python $(BIN)/pytest --tb=short tests/colab/test_*.py

# `watch` reads bytecode, which changes with each Python. The published site runs the newest.
test-newest: $(NEWEST)/ready
	$(NEWEST)/bin/python -m pytest -n 2 --tb=short -m "not slow" tests/watching tests/exercises

# The JavaScript linter needs Node.js.
lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings crawllab/view/static crawllab/classroom crawllab/publishing/*.js

site: .venv/dev
	$(BIN)/crawllab publish build/site

lessons: .venv/dev
	$(BIN)/python scripts/run_lessons.py

worksheets: .venv/course
	rm -f notebooks/exercises/*.ipynb
	for master in notebooks/solutions/*.ipynb; do \
		$(BIN)/crawllab assign $$master --out notebooks/exercises || exit; done

bench: site
	for each in tests/benchmarks/*.py; do echo "== $$each"; PYTHONPATH=tests $(BIN)/python $$each || exit; done

# venv keeps the interpreter of an earlier attempt, unless the links to it are removed.
.venv/course: pyproject.toml
	@$(PYTHON) -c "$$CHECK_PYTHON"
	@[ "$$($(BIN)/python -V 2>&1)" = "$$($(PYTHON) -V)" ] || rm -f $(BIN)/python*
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: .venv/course
	$(BIN)/python -m pip install --quiet --editable ".[dev,scrapy,publish]"
	touch $@

# As in Colab, the pinned versions come first, and crawllab is installed with no constraints.
$(COLAB)/ready: pyproject.toml tests/colab/pins.txt | .venv/course
	$(BIN)/python -m venv --clear $(COLAB)
	$(COLAB)/bin/python -m pip install --quiet --no-compile --requirement tests/colab/pins.txt
	$(COLAB)/bin/python -m pip install --quiet --no-compile --editable .
	touch $@

$(NEWEST)/ready: pyproject.toml
	rm -rf $(NEWEST)
	micromamba create --yes --quiet --prefix $(abspath $(NEWEST)) --channel conda-forge python=3.14 pip
	$(NEWEST)/bin/python -m pip install --quiet --no-compile --editable ".[dev,scrapy]"
	touch $@
