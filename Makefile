PYTHON ?= python3
EDITION ?= en
UPGRADE ?= --upgrade
BIN := .venv/bin
HOMEWORK := .venv-homework/bin/python -m tools.homework --language $(EDITION)
# The environment comes first on PATH, so that notebooks start its kernel and no other.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: lab test test-extra quick lowest lint notebooks site slides worksheet exam quizzes homework grade marking translations bench pins

# The test processes share the cores already. More threads in each would only wait for one another.
test test-extra quick lowest: export OMP_NUM_THREADS = 1
# The tests start Python some fifty times. With no saved bytecode, each start takes seconds longer.
test test-extra quick lowest: export PYTHONDONTWRITEBYTECODE =
UNIT := pytest -n 2 -m "not extra" --ignore tests/browser tests
# Three processes for two cores, as a browser test spends much of its time in waiting.
SHARED := -n 3 --dist loadgroup --no-loadscope-reorder

lab:  ## Install the course if need be, and open it
	@$(PYTHON) -m tools.lab

# The notebooks come first: the browser tests use the outputs of nbval's run.
test: .venv/.dev  ## Unit tests, the English notebooks' outputs, and the tests in Chromium
	$(BIN)/python -m pytest $(SHARED) -m "not extra" \
		-p tests.share_nbval --nbval --nbval-current-env notebooks/*.ipynb tests

test-extra: .venv/.dev .venv-homework/.ready  ## The rest: translations, nbgrader, Firefox and WebKit
	$(BIN)/pytest $(SHARED) -m extra tests

quick: .venv/.dev  ## The unit tests and the examples in help(): no browser, and no notebook runs
	$(BIN)/$(UNIT)

# The second install adds the test tools, and leaves alone what the first has chosen.
lowest: .venv/.dev  ## The unit tests, on the oldest libraries that pyproject.toml allows
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --clear --seed --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --python build/lowest --resolution lowest-direct -r pyproject.toml
	$(BIN)/uv pip install --python build/lowest -e ".[dev]"
	PATH="$(CURDIR)/build/lowest/bin:$$PATH" python -m $(UNIT)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/.dev  ## Rebuild the notebooks, or with ONLY=04 those whose path holds "04"
	$(BIN)/python -m tools.notebooks $(ONLY)

# DATA counts only if it is typed: many machines have a variable of that name.
site: .venv/.site  ## Write web pages, to site/ and site-teacher/. DATA=file puts your data in them
	$(BIN)/python -m tools.site $(if $(filter command,$(origin DATA)),--data "$(DATA)")

slides: .venv/.site  ## Open the slides, or with EDITION=zh the Chinese ones
	$(BIN)/python -m tools.site --slides $(EDITION)

worksheet: .venv/.dev  ## Print the worksheets to PDF, with the Chromium on PATH
	$(BIN)/python -m tools.site.worksheet

# A seed counts only if it is typed: one that other programs have left behind is no secret.
exam quizzes: OPTIONS = --language $(EDITION) $(if $(VARIANTS),--variants "$(VARIANTS)") \
	$(if $(CHAPTERS),--chapters "$(CHAPTERS)") $(if $(filter command,$(origin SEED)),--seed="$(SEED)")

exam: .venv/.dev  ## Write papers and keys to exam/. Maybe VARIANTS=4 SEED="your secret" CHAPTERS=1-5
	@$(BIN)/python -m tools.assessment exam $(OPTIONS)

quizzes: .venv/.dev  ## Write quizzes for Moodle and Canvas to quizzes/, with the same settings
	@$(BIN)/python -m tools.assessment quizzes $(OPTIONS)

homework: .venv-homework/.ready  ## Write the students' copies of the homework, to homework/
	$(HOMEWORK)

grade: .venv-homework/.ready  ## Mark homework: SUBMISSIONS=folder (or zip) NUMBER=1, and maybe ROSTER=ids.txt
	$(HOMEWORK) --grade $(if $(SUBMISSIONS),"$(SUBMISSIONS)") --number "$(NUMBER)" $(if $(ROSTER),--roster "$(ROSTER)")

marking: homework  ## Open nbgrader's Formgrader, to mark the written answers
	cd homework/$(EDITION) && PATH="$(CURDIR)/.venv-homework/bin:$$PATH" jupyter lab \
		--allow-root --LabApp.default_url=/formgrader --CourseDirectory.submitted_directory=marked

translations: .venv/.dev  ## Bring the .po files up to date with the English
	$(BIN)/python -m tools.translations

bench: .venv/.bench
	$(BIN)/python -m tools.bench
	$(BIN)/python -m tools.bench_explorer

pins: .venv/.dev  ## Pin the newest set of packages that suits every supported Python. UPGRADE= keeps the old pins
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --extra homework --universal $(UPGRADE) \
		--python-version 3.11 --fork-strategy fewest --no-annotate \
		--custom-compile-command "make pins" -q -o requirements.txt

.PRECIOUS: .venv/.%
.venv/.%: pyproject.toml requirements.txt
	@$(PYTHON) -m tools.install $*

# nbgrader adds its own JupyterLab extensions, so it has an environment of its own.
.venv-homework/.ready: pyproject.toml requirements.txt
	@$(PYTHON) -m tools.install homework --venv $(@D) --stamp $(@F)
