# Every target first creates the environment in .conda/ if it is missing or out of date.
BIN := .conda/bin
READY := .conda/.installed
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda || echo "$${MAMBA_EXE:-$$CONDA_EXE}")
NB ?= $(wildcard notebooks/*.ipynb notebooks/templates/*.ipynb)

# Kernels and rpy2 find python and R on the PATH. Keep the user's own installations out of it.
export PATH := $(CURDIR)/$(BIN):$(PATH)
export PYTHONNOUSERSITE := 1
export JUPYTER_PREFER_ENV_PATH := 1
unexport R_HOME

.PHONY: book test lint installed lab execute handouts bench data clean

book: $(READY)
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going

# Two processes, each with one thread. A notebook's cells must stay together in one of them.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --nbval --nbval-current-env -n 2 --dist loadfile

test: lint
	$(PYTEST)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/actionlint .github/workflows/*.yml

installed: $(READY)
	tests/installed.sh

lab: $(READY)
	$(BIN)/jupyter lab notebooks

# All notebooks, or one: make execute NB=notebooks/01-stress-as-inference.ipynb
execute: $(READY)
	$(BIN)/jupyter nbconvert --to notebook --execute --inplace \
		--ExecutePreprocessor.record_timing=False $(NB)

# Student copies in _build/handouts. They are run in a scratch copy, which keeps that folder clean.
handouts: $(READY)
	rm -rf _build/handouts _build/handouts-check
	$(BIN)/python tools/handouts.py _build/handouts
	cp -R _build/handouts _build/handouts-check
	$(subst --nbval ,--nbval-lax ,$(PYTEST)) -q _build/handouts-check/*.ipynb

bench: $(READY)
	for script in tests/benchmarks/bench_*.py; do $(BIN)/python $$script || exit 1; done

# Needs Debian, since some sources are its packages, and lt-print from its lttoolbox-dev.
data: $(READY)
	$(BIN)/pip install --quiet --requirement data/recipes/requirements.txt
	for recipe in russian_stress russian_forms other_stress english_trials serbian_inflections \
			serbian_forms samples plural_items; do \
		$(BIN)/python data/recipes/$$recipe.py || exit 1; done

clean:
	rm -rf _build

.conda/.created: environment.yml
	$(if $(CONDA),,$(error Install micromamba, mamba or conda, then run make again))
	rm -rf .conda
	MAMBA_ALWAYS_YES=true CONDA_CHANNEL_PRIORITY=strict \
		"$(CONDA)" env create --prefix "$(CURDIR)/.conda" --file environment.yml
	touch $@

# Importing pyplot builds the font cache, whose notice would otherwise land in a chapter's output.
$(READY): .conda/.created pyproject.toml
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	$(BIN)/python -c "import matplotlib.pyplot"
	touch $@
