"""How the classes of a target are balanced."""

import numpy as np
from sklearn.model_selection import train_test_split
from sklearn.utils.class_weight import compute_class_weight

from arraygym.suites.authoring import task

from ..choices import (
    SEEDS,
    split_by,
)
from .data import imbalanced


@task(category="metrics", difficulty=1, data=imbalanced)
class ClassBalance:
    knobs = {
        "part": ["all", "training", "test"],
        "measure": ["fraction", "percent", "weight"],
        "rare_first": [False, True],
        "with_counts": [True, False],
        "share": [0.3, 0.35, 0.4, 0.45, 0.5],
        "split_seed": SEEDS,
    }

    def ask(part, measure, rare_first, with_counts, share, split_seed):
        rows = "all of `y_imb`"
        if part != "all":
            rows = f"the {part} part of `y_imb` after {split_by(share, split_seed, False)}"
        value = {
            "fraction": "fraction of those rows",
            "percent": "percentage (0 to 100) of those rows",
            "weight": "weight under `class_weight='balanced'`, computed from those rows",
        }[measure]
        order = "class 1 before class 0" if rare_first else "class 0 before class 1"
        if with_counts:
            wanted = f"""a 2 by 2 array with one column per class, {order}. The first row holds each
            class's count, the second its {value}"""
        else:
            wanted = f"two numbers, {order}: each class's {value}"
        return [
            f"How unbalanced are the classes in {rows}? Give {wanted}.",
            f"""Before choosing a metric I want the actual class balance, which need not be the one
            that the generator was asked for. Look at {rows}, and report {wanted}.""",
        ]

    def reference(y_imb, part, measure, rare_first, with_counts, share, split_seed):
        if part == "all":
            counts = np.bincount(y_imb)
        else:
            y_train, y_test = train_test_split(y_imb, test_size=share, random_state=split_seed)
            counts = np.bincount(y_test if part == "test" else y_train)
        if rare_first:
            counts = counts[::-1]
        values = {
            "fraction": counts / counts.sum(),
            "percent": 100 * counts / counts.sum(),
            "weight": counts.sum() / (2 * counts),
        }[measure]
        return np.array([counts, values]) if with_counts else values

    def also_class_by_class(y_imb, part, measure, rare_first, with_counts, share, split_seed):
        if part == "all":
            labels = y_imb
        else:
            train, test = train_test_split(
                np.arange(len(y_imb)), test_size=share, random_state=split_seed
            )
            labels = y_imb[test if part == "test" else train]
        classes = [1, 0] if rare_first else [0, 1]
        if measure == "weight":
            values = compute_class_weight("balanced", classes=np.array([0, 1]), y=labels)[classes]
        else:
            values = [np.mean(labels == c) * (100 if measure == "percent" else 1) for c in classes]
        return [[np.sum(labels == c) for c in classes], values] if with_counts else values

    def mistake_trusts_the_weights_given_to_the_generator(
        y_imb, part, measure, rare_first, with_counts, share
    ):
        n = {"all": len(y_imb), "training": len(y_imb) * (1 - share), "test": len(y_imb) * share}[
            part
        ]
        nominal = np.array([0.1, 0.9] if rare_first else [0.9, 0.1])
        values = {"fraction": nominal, "percent": 100 * nominal, "weight": 0.5 / nominal}[measure]
        return np.array([np.round(n * nominal), values]) if with_counts else values

    def mistake_stratifies_the_split(
        y_imb, part, measure, rare_first, with_counts, share, split_seed
    ):
        if part == "all":
            return NotImplemented
        y_train, y_test = train_test_split(
            y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        counts = np.bincount(y_test if part == "test" else y_train)[:: -1 if rare_first else 1]
        found = counts / counts.sum()
        values = {"fraction": found, "percent": 100 * found, "weight": 0.5 / found}[measure]
        return np.array([counts, values]) if with_counts else values
