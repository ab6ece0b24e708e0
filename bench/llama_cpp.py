"""Time generation on `hf-prefix` and on llama.cpp's server, with the same float32 weights.

EVAL_ATLAS_DATA=MIRROR python bench/llama_cpp.py    (llama-server must be on the PATH)
"""

import tempfile
from functools import partial
from pathlib import Path

import torch
from gguf_export import export
from llama_server import serving
from lm_eval.models.openai_completions import LocalCompletionsAPI
from measuring import measure, print_header, print_row, requests_of

from eval_atlas.engine.backend import PrefixSharingLM

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SLOTS = (4, 16)
WINDOW = 4096


def main() -> None:
    ours = PrefixSharingLM(MODEL, dtype="float32", device="cpu")
    work = {
        "sailcompass_flores_id_en": requests_of("sailcompass_flores_id_en", 32, ours),
        "sailcompass_tydiqa_id": requests_of("sailcompass_tydiqa_id", 32, ours),
        "poetav2_min": requests_of("poetav2_min", 4, ours, chat=True, budget=128),
    }
    timings: dict[str, list[tuple[float, int, list[str]]]] = {name: [] for name in work}
    with tempfile.TemporaryDirectory() as folder:
        weights = export(MODEL, Path(folder, "model.gguf"))
        for slots in SLOTS:
            flags = ("--parallel", slots, "--ctx-size", slots * WINDOW, "--threads", torch.get_num_threads())
            with serving(weights, *map(str, flags)) as address:
                server = LocalCompletionsAPI(
                    f"{address}/v1/completions", "huggingface", model=MODEL, num_concurrent=slots, max_length=WINDOW
                )
                for name, requests in work.items():
                    timed = measure(partial(server.generate_until, requests))
                    timings[name].append((timed.seconds, slots, timed.result))

    print_header(("Generation", "hf-prefix against llama.cpp", "Its best slots", "Same text"))
    for name, requests in work.items():
        seconds, slots, replies = min(timings[name])
        timed = measure(partial(ours.generate_until, requests, disable_tqdm=True))
        same = sum(map(str.__eq__, timed.result, replies))
        print_row(name, f"{seconds / timed.seconds:.1f}×", slots, f"{same} of {len(requests)}")


if __name__ == "__main__":
    main()
