"""Where a model runs unless the user says. Stock `hf` asks too, so this needs torch alone."""

import torch


def best_device() -> str:
    accelerators = {"cuda": torch.cuda, "xpu": torch.xpu, "mps": torch.backends.mps}
    return next((name for name, module in accelerators.items() if module.is_available()), "cpu")
