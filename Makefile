PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
DEMO_MODEL := HuggingFaceTB/SmolLM2-135M-Instruct

.PHONY: setup demo test

setup: .venv/installed

.venv/installed: pyproject.toml .python-version
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

# So small a model answers in a box only once it has seen examples.
demo: setup
	rm -rf runs/demo
	EVAL_ATLAS_DATA=sample $(BIN)/eval-atlas run --tasks poetav2_min --num_fewshot 2 --apply_chat_template \
		--model_args pretrained=$(DEMO_MODEL),dtype=float32 --gen_kwargs max_gen_toks=48 --output_path runs/demo
	@echo "npm is 0 for guessing and 100 for a perfect model. These few rows show only that everything works."
	@$(BIN)/eval-atlas report runs/demo --output runs/demo/report.html

# A hub timeout of weeks or more, as some proxies ask for, overflows in httpcore2 2.19.
test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict utils
	HF_HUB_ETAG_TIMEOUT=300 $(BIN)/pytest --numprocesses 2
