"""GRPO with TRL on a curriculum of two suites. The sizes suit a trial on a CPU.

pip install ./slim trl datasets && python examples/grpo_trl.py
"""

import torch
from trl import GRPOConfig, GRPOTrainer

import arraygym
from arraygym.integrations.trl import Feed

feed = Feed(arraygym.Curriculum({"numpy-tasks": 2, "sklearn-tasks": 1}))
trainer = GRPOTrainer(
    model="HuggingFaceTB/SmolLM2-135M-Instruct",
    reward_funcs=feed,
    train_dataset=feed.dataset(),
    callbacks=[feed],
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
