"""Answer requests with lm-eval's `vllm` backend and time them. `against_vllm.py` runs this in vLLM's environment."""

import json
import sys
import time

from lm_eval.api.instance import Instance
from lm_eval.models.vllm_causallms import VLLM


def main() -> None:
    """Each line of input is a job, and gets a line of seconds and results on the descriptor given."""
    backend = VLLM(**json.loads(sys.argv[1]), batch_size="auto", max_model_len=4096)
    with open(int(sys.argv[2]), "w") as answers:
        for kind, asked in map(json.loads, sys.stdin):
            requests = [Instance(kind, {}, tuple(arguments), 0) for arguments in asked]
            backend.model.reset_prefix_cache()
            start = time.perf_counter()
            result = getattr(backend, kind)(requests, disable_tqdm=True)
            print(json.dumps([time.perf_counter() - start, result]), file=answers, flush=True)


if __name__ == "__main__":
    main()
