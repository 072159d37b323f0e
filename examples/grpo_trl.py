"""GRPO with TRL on variants of the NumPy tasks. The sizes suit a trial on a CPU.

pip install ./slim trl datasets && python examples/grpo_trl.py
"""

import torch
from trl import GRPOConfig, GRPOTrainer

from arraygym.integrations.trl import Reward, dataset

reward = Reward()
problems = dataset("numpy-tasks", split="train", limit=1000, difficulties=[1])
trainer = GRPOTrainer(
    model="HuggingFaceTB/SmolLM2-135M-Instruct",
    reward_funcs=reward,
    train_dataset=reward.preparing(problems),
    args=GRPOConfig(
        output_dir="outputs/grpo",
        max_steps=3,
        per_device_train_batch_size=4,
        num_generations=4,
        max_completion_length=64,
        bf16=torch.cuda.is_available(),
        logging_steps=1,
        report_to="none",
    ),
)
trainer.train()
