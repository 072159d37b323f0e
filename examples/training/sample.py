"""Let a local Hugging Face model reply to exported tasks. `arraygym grade` reads what it writes.

    arraygym export numpy-tasks --split validation --out tasks.jsonl
    python examples/training/sample.py HuggingFaceTB/SmolLM2-135M-Instruct tasks.jsonl answers.jsonl

The answers appear only once they are complete.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed

GPU = torch.cuda.is_available()
# cuDNN plans anew for every length, which made generation on a GPU several times slower.
torch.backends.cuda.enable_cudnn_sdp(False)


def sample(
    name: str, tasks: Path, out: Path, *, samples: int, temperature: float, max_tokens: int
) -> None:
    set_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(name, dtype="bfloat16" if GPU else "float32")
    model = model.to("cuda" if GPU else "cpu").eval()
    prompts = []
    for row in map(json.loads, tasks.read_text(encoding="utf-8").splitlines()):
        chat = [{"role": "user", "content": row["prompt"]}]
        encoded = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_dict=True)
        prompts += [(row["task_id"], encoded["input_ids"])] * samples
    drawn = {"temperature": temperature, "top_k": 0} if temperature else {}
    settings = {"temperature": temperature, "max_tokens": max_tokens}
    partial = out.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        for batch in tqdm(list(_batches(prompts, max_tokens)), desc=out.stem):
            padded = tokenizer.pad({"input_ids": [ids for _, ids in batch]}, return_tensors="pt")
            made = model.generate(
                **padded.to(model.device),
                max_new_tokens=max_tokens,
                do_sample=bool(drawn),
                use_cache=True,
                **drawn,
            )
            replies = made[:, padded["input_ids"].shape[1] :].tolist()
            for (task_id, _), ids in zip(batch, replies, strict=True):
                answer = {
                    "task_id": task_id,
                    "completion": tokenizer.decode(ids, skip_special_tokens=True),
                    "finish_reason": "stop" if tokenizer.eos_token_id in ids else "length",
                }
                file.write(json.dumps(answer | {"model": name, "sampling": settings}) + "\n")
    partial.replace(out)


def _batches(prompts: list[tuple[str, Any]], max_tokens: int) -> Iterator[list[tuple[str, Any]]]:
    """Prompts of like length go together, so that little of a batch is padding."""
    most_tokens = 300_000 if GPU else 16_000
    ordered = sorted(prompts, key=lambda prompt: -len(prompt[1]))
    while ordered:
        size = max(1, most_tokens // (len(ordered[0][1]) + max_tokens))
        yield ordered[:size]
        ordered = ordered[size:]


def main() -> None:
    parser = argparse.ArgumentParser(description="Let a local model reply to exported tasks.")
    parser.add_argument("model", help="a name on the Hugging Face Hub, or a folder")
    parser.add_argument("tasks", type=Path, help="a file from `arraygym export`")
    parser.add_argument("out", type=Path)
    parser.add_argument("--samples", type=int, default=1, help="replies a task")
    parser.add_argument("--temperature", type=float, default=0.2)
    parser.add_argument("--max-tokens", type=int, default=256)
    options = vars(parser.parse_args())
    sample(options.pop("model"), **options)


if __name__ == "__main__":
    main()
