PYTHON ?= python3
TORCH ?= torch==2.13.0
BIN := .venv/bin
DEMO := EVAL_ATLAS_DATA=sample $(BIN)/eval-atlas run --model_args pretrained=HuggingFaceTB/SmolLM2-135M-Instruct,dtype=float32

.PHONY: setup demo test

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -c "import torch" 2>/dev/null || $(BIN)/pip install --quiet "$(TORCH)"
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

demo: setup
	rm -rf runs/demo
	$(DEMO) --tasks poetav2_min,sailcompass_xcopa_id,sailcompass_indonli_id --num_fewshot 3 \
		--apply_chat_template --gen_kwargs max_gen_toks=32 --output_path runs/demo
	$(BIN)/eval-atlas npm runs/demo
	$(BIN)/eval-atlas report runs/demo --output runs/demo/report.html

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict utils
	$(BIN)/pytest --numprocesses 2
