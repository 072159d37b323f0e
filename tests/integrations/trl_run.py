"""Real GRPO steps with a tiny random model, in one process or several: `trl_run.py FOLDER CASE...`.

Such a model solves nothing, so some of its replies are replaced by the reference before grading.
Each process writes what it generated for, and its curriculum's last state.
"""

import json
import os
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast, set_seed
from trl import GRPOConfig, GRPOTrainer

import arraygym
from arraygym.integrations.trl import Feed, dataset

GRADER = arraygym.Grader(workers=1)
WORDS = ["<unk>", "<end>", "good", "bad"]


class Helped(Feed):
    """At level 0, a reply that starts with "good" is right."""

    def __call__(self, *, completions, task_id, difficulty, completion_ids, **batch):
        self.asked.append([task_id, completion_ids])
        replies = [
            self.curriculum.task(name).reference if level == 0 and ids[0] == 2 else "result = None"
            for name, level, ids in zip(task_id, difficulty, completion_ids, strict=True)
        ]
        return super().__call__(completions=replies, task_id=task_id, **batch)


def tiny():
    words = Tokenizer(models.WordLevel({word: i for i, word in enumerate(WORDS)}, "<unk>"))
    words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, eos_token="<end>")
    tokenizer.chat_template = "{% for m in messages %}{{ m.content[:40] }} <end> {% endfor %}"
    set_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = LlamaConfig(vocab_size=4, num_hidden_layers=1, eos_token_id=1, **sizes)
    return {"model": LlamaForCausalLM(config), "processing_class": tokenizer}


def run(folder, name, resume=None, evaluate=False, **options):
    feed = Helped(arraygym.Curriculum("numpy-tasks", seed=1, difficulties=[0, 1]), GRADER)
    feed.asked = []
    config = GRPOConfig(
        output_dir=str(folder / name),
        max_steps=5,
        save_steps=1,
        logging_steps=1,
        num_generations=4,
        max_completion_length=3,
        use_cpu=True,
        bf16=False,
        gradient_checkpointing=False,
        disable_tqdm=True,
        report_to="none",
        eval_strategy="steps" if evaluate else "no",
        **options,
    )
    trainer = GRPOTrainer(
        **tiny(),
        args=config,
        reward_funcs=feed,
        train_dataset=feed.dataset(),
        callbacks=[feed],
        eval_dataset=dataset("numpy-tasks", limit=2, grader=GRADER) if evaluate else None,
    )
    trainer.train(resume_from_checkpoint=resume and str(folder / resume))
    found = {
        "asked": feed.asked,
        "state": feed.curriculum.state_dict(),
        "log": trainer.state.log_history,
    }
    (folder / f"{name}-{os.environ.get('RANK', 0)}.json").write_text(json.dumps(found))
    trainer.accelerator.wait_for_everyone()


if __name__ == "__main__":
    if "RANK" in os.environ:
        # They meet through a file, since the usual store would listen on every interface.
        place = {"rank": int(os.environ["RANK"]), "world_size": int(os.environ["WORLD_SIZE"])}
        torch.distributed.init_process_group("gloo", f"file://{sys.argv[1]}/store", **place)
    for case in sys.argv[2:]:
        run(Path(sys.argv[1]), **json.loads(case))
