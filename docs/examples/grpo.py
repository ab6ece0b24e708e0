"""One GRPO step on FlawedFictions: python docs/examples/grpo.py MODEL OUTPUT_DIR (needs `trl`)."""

import sys

import torch
from trl import GRPOConfig, GRPOTrainer

import eval_atlas

model, output_dir = sys.argv[1:]
trainer = GRPOTrainer(
    model=model,
    train_dataset=eval_atlas.load("flawedfictions", split="train"),
    reward_funcs=eval_atlas.reward_function("flawedfictions", binary_format_reward_weight=0.2),
    args=GRPOConfig(
        output_dir=output_dir,
        max_steps=1,
        per_device_train_batch_size=4,
        num_generations=4,
        max_completion_length=32,
        logging_steps=1,
        use_cpu=not torch.cuda.is_available(),
        bf16=False,
        report_to="none",
    ),
)
trainer.train()
print("mean reward:", trainer.state.log_history[0]["rewards/flawedfictions_reward/mean"])
