"""Short questions on scoring a classifier's predictions."""

import numpy as np
from sklearn.metrics import (
    accuracy_score,
    balanced_accuracy_score,
    brier_score_loss,
    cohen_kappa_score,
    confusion_matrix,
    f1_score,
    fbeta_score,
    log_loss,
    matthews_corrcoef,
    precision_recall_fscore_support,
    precision_score,
    recall_score,
    roc_auc_score,
)

from arraygym.suites.authoring import Code, task

from ..short_inputs import (
    LABEL_NAMES,
    awkward_label_pairs,
    awkward_scored_labels,
    label_pairs,
    scored_labels,
)


@task(category="metrics", difficulty=0, train_only=True)
class AccuracyOfLabels:
    knobs = {"wanted": ["accuracy", "count", "error"]}
    names = LABEL_NAMES

    def ask(wanted):
        what = {
            "accuracy": "accuracy",
            "count": "number of correct predictions",
            "error": "error rate (1 minus the accuracy)",
        }[wanted]
        return [
            f"""How do I get the {what} for the true labels `y_true` and the predictions `y_pred`
            with scikit-learn?""",
            f"""My classifier predicted `y_pred`, and the true labels are `y_true`. Compute the
            {what}.""",
        ]

    def example():
        return np.array([0, 1, 2, 2, 1, 2]), np.array([0, 2, 2, 1, 1, 2])

    def cases(rng):
        yield from label_pairs(rng, 3)

    def stress(rng):
        yield from awkward_label_pairs(rng, 4)

    def reference(y_true, y_pred, wanted):
        if wanted == "count":
            return accuracy_score(y_true, y_pred, normalize=False)
        return (
            accuracy_score(y_true, y_pred)
            if wanted == "accuracy"
            else 1 - accuracy_score(y_true, y_pred)
        )

    def also_by_comparing(y_true, y_pred, wanted):
        if wanted == "count":
            return np.sum(y_true == y_pred)
        return np.mean(y_true == y_pred) if wanted == "accuracy" else np.mean(y_true != y_pred)

    def mistake_counts_the_opposite(y_true, y_pred, wanted):
        if wanted == "count":
            return np.sum(y_true != y_pred)
        return np.mean(y_true != y_pred) if wanted == "accuracy" else np.mean(y_true == y_pred)


@task(category="metrics", difficulty=0, train_only=True)
class PrecisionOrRecall:
    knobs = {"recall": [False, True], "positive": [1, 0]}
    names = LABEL_NAMES

    def ask(recall, positive):
        what = "recall" if recall else "precision"
        return [
            f"""How do I get the {what} score of `y_pred` against `y_true` with scikit-learn? The
            positive class is {positive}.""",
            f"""Compute the {what} for class {positive}, from the true labels `y_true` and the
            predictions `y_pred`.""",
        ]

    def example():
        return np.array([1, 0, 1, 1, 0, 1]), np.array([1, 0, 0, 1, 1, 0])

    def cases(rng):
        yield from label_pairs(rng)

    def stress(rng):
        yield from awkward_label_pairs(rng)

    def reference(y_true, y_pred, recall, positive):
        if positive == 1:
            return (recall_score if recall else precision_score)(y_true, y_pred)
        return (recall_score if recall else precision_score)(y_true, y_pred, pos_label=0)

    def also_by_masking(y_true, y_pred, recall, positive):
        return (
            np.mean(y_pred[y_true == positive] == positive)
            if recall
            else np.mean(y_true[y_pred == positive] == positive)
        )

    def mistake_confuses_precision_and_recall(y_true, y_pred, recall, positive):
        return (precision_score if recall else recall_score)(y_true, y_pred, pos_label=positive)


@task(category="metrics", difficulty=0, train_only=True)
class FScoreOfLabels:
    knobs = {"beta": [1, 2, 0.5]}
    names = LABEL_NAMES

    def ask(beta):
        what = "F1 score" if beta == 1 else f"F-beta score with beta={beta}"
        return [
            f"""How do I get the {what} of the binary predictions `y_pred` against `y_true` in
            scikit-learn?""",
            f"""Compute the {what} for class 1, from the true labels `y_true` and the predictions
            `y_pred`.""",
        ]

    def example():
        return np.array([1, 0, 1, 1, 0, 1]), np.array([1, 0, 0, 1, 1, 0])

    def cases(rng):
        yield from label_pairs(rng)

    def stress(rng):
        yield from awkward_label_pairs(rng)

    def reference(y_true, y_pred, beta):
        return f1_score(y_true, y_pred) if beta == 1 else fbeta_score(y_true, y_pred, beta=beta)

    def also_from_counts(y_true, y_pred, beta):
        return (1 + beta**2) * (y_true @ y_pred) / (beta**2 * y_true.sum() + y_pred.sum())

    def mistake_averages_both_classes(y_true, y_pred, beta):
        return fbeta_score(y_true, y_pred, beta=beta, average="macro")


@task(category="metrics", difficulty=0, train_only=True)
class ScoreOverSeveralClasses:
    knobs = {
        "score": [
            Code(
                "f1_score", say="F1 score", imports="from sklearn.metrics import f1_score", place=2
            ),
            Code(
                "precision_score",
                say="precision",
                imports="from sklearn.metrics import precision_score",
                place=0,
            ),
            Code(
                "recall_score",
                say="recall",
                imports="from sklearn.metrics import recall_score",
                place=1,
            ),
        ],
        "average": ["macro", "weighted", None],
    }
    names = LABEL_NAMES

    def ask(score, average):
        what = (
            f"{average}-average {score}" if average else f"{score} of each class (in label order)"
        )
        return [
            f"""I have true labels `y_true` and predictions `y_pred`, of several classes. How do I
            get the {what} with scikit-learn?""",
            f"""Compare the multiclass predictions `y_pred` with the true labels `y_true`. Use
            scikit-learn to compute the {what}.""",
        ]

    def example():
        return np.array([0, 1, 2, 2, 1, 2]), np.array([0, 2, 2, 1, 1, 2])

    def cases(rng):
        yield from label_pairs(rng, 3)

    def stress(rng):
        yield from awkward_label_pairs(rng, 4)

    def reference(y_true, y_pred, score, average):
        return score(y_true, y_pred, average=average)

    def also_from_all_scores(y_true, y_pred, score, average):
        return precision_recall_fscore_support(y_true, y_pred, average=average)[score.place]

    def mistake_averages_in_another_way(y_true, y_pred, score, average):
        return score(y_true, y_pred, average="weighted" if average == "macro" else "macro")


@task(category="metrics", difficulty=0, train_only=True)
class ConfusionMatrixOfLabels:
    knobs = {"normalize": [None, "true", "all"]}
    names = LABEL_NAMES

    def ask(normalize):
        scaled = {
            None: "",
            "true": " Normalize it so that each row sums to 1.",
            "all": " Normalize it so that the whole matrix sums to 1.",
        }[normalize]
        return [
            f"""How do I get scikit-learn's confusion matrix for the true labels `y_true` and the
            predictions `y_pred`?{scaled}""",
            f"""Compute the confusion matrix of `y_true` (rows) and `y_pred` (columns) with
            scikit-learn.{scaled}""",
        ]

    def example():
        return np.array([0, 1, 2, 2, 1, 2]), np.array([0, 2, 2, 1, 1, 2])

    def cases(rng):
        yield from label_pairs(rng, 3)

    def stress(rng):
        yield from awkward_label_pairs(rng, 4)

    def reference(y_true, y_pred, normalize):
        if normalize:
            return confusion_matrix(y_true, y_pred, normalize=normalize)
        return confusion_matrix(y_true, y_pred)

    def also_by_counting(y_true, y_pred, normalize):
        labels = sorted(set(y_true))
        counts = np.array([[np.sum(y_pred[y_true == i] == j) for j in labels] for i in labels])
        if normalize == "true":
            return counts / counts.sum(axis=1, keepdims=True)
        return counts / len(y_true) if normalize else counts

    def mistake_swaps_truth_and_prediction(y_true, y_pred, normalize):
        return confusion_matrix(y_pred, y_true, normalize=normalize)


@task(category="metrics", difficulty=0, train_only=True)
class BalancedAccuracyOfLabels:
    names = LABEL_NAMES

    def ask():
        return [
            """How do I get the balanced accuracy score of `y_pred` against `y_true` with
            scikit-learn?""",
            """My classes differ in size. Use scikit-learn to compute the balanced accuracy of the
            predictions `y_pred`, given the true labels `y_true`.""",
        ]

    def example():
        return np.array([0, 1, 2, 2, 1, 2]), np.array([0, 2, 2, 1, 1, 2])

    def cases(rng):
        yield from label_pairs(rng, 3)

    def stress(rng):
        yield from awkward_label_pairs(rng, 4)

    def reference(y_true, y_pred):
        return balanced_accuracy_score(y_true, y_pred)

    def also_as_mean_recall(y_true, y_pred):
        return np.mean([np.mean(y_pred[y_true == label] == label) for label in set(y_true)])

    def mistake_gives_plain_accuracy(y_true, y_pred):
        return np.mean(y_true == y_pred)


@task(category="metrics", difficulty=0, train_only=True)
class AgreementBeyondChance:
    knobs = {"kappa": [True, False]}
    names = LABEL_NAMES

    def ask(kappa):
        what = "Cohen's kappa score" if kappa else "the Matthews correlation coefficient"
        return [
            f"How do I get {what} between `y_true` and `y_pred` with scikit-learn?",
            f"""Use scikit-learn to compute {what} for the labels `y_true` and the predictions
            `y_pred`.""",
        ]

    def example():
        return np.array([1, 0, 1, 1, 0, 1]), np.array([1, 0, 0, 1, 1, 0])

    def cases(rng):
        yield from label_pairs(rng)

    def stress(rng):
        yield from awkward_label_pairs(rng)

    def reference(y_true, y_pred, kappa):
        return (cohen_kappa_score if kappa else matthews_corrcoef)(y_true, y_pred)

    def also_by_the_definition(y_true, y_pred, kappa):
        if kappa:
            return 1 - np.mean(y_true != y_pred) / np.mean(y_true[:, None] != y_pred)
        return np.corrcoef(y_true, y_pred)[0, 1]

    def mistake_gives_plain_accuracy(y_true, y_pred):
        return np.mean(y_true == y_pred)


@task(category="metrics", difficulty=0, train_only=True)
class AreaUnderTheRocCurve:
    names = {"y_true": ["y_test", "labels"], "y_prob": ["probs", "y_score"]}

    def ask():
        return [
            """How do I get the ROC AUC score for the labels `y_true` and the predicted
            probabilities `y_prob` with scikit-learn?""",
            """`y_prob` holds the predicted probability of class 1. Use scikit-learn to compute
            the area under the ROC curve against `y_true`.""",
        ]

    def example():
        return np.array([1, 0, 1, 0, 1]), np.array([0.9, 0.6, 0.4, 0.2, 0.7])

    def cases(rng):
        yield from scored_labels(rng)

    def stress(rng):
        yield from awkward_scored_labels(rng)

    def reference(y_true, y_prob):
        return roc_auc_score(y_true, y_prob)

    def also_by_comparing_pairs(y_true, y_prob):
        return (1 + np.sign(y_prob[y_true == 1, None] - y_prob[y_true == 0]).mean()) / 2

    def mistake_scores_hard_labels(y_true, y_prob):
        return roc_auc_score(y_true, y_prob > 0.5)


@task(category="metrics", difficulty=0, train_only=True)
class LossOfProbabilities:
    knobs = {"brier": [False, True]}
    names = {"y_true": ["y_test", "labels"], "y_prob": ["probs", "y_score"]}

    def ask(brier):
        what = "Brier score loss" if brier else "log loss"
        return [
            f"""How do I get the {what} for the labels `y_true` and the predicted probabilities
            `y_prob` with scikit-learn?""",
            f"""`y_prob` holds the predicted probability of class 1. Use scikit-learn to compute
            the {what} against `y_true`.""",
        ]

    def example():
        return np.array([1, 0, 1, 0, 1]), np.array([0.9, 0.6, 0.4, 0.2, 0.7])

    def cases(rng):
        yield from scored_labels(rng)

    def stress(rng):
        yield from awkward_scored_labels(rng)

    def reference(y_true, y_prob, brier):
        return (brier_score_loss if brier else log_loss)(y_true, y_prob)

    def also_by_the_definition(y_true, y_prob, brier):
        if brier:
            return np.mean((y_prob - y_true) ** 2)
        return -np.log(np.where(y_true, y_prob, 1 - y_prob)).mean()

    def mistake_takes_the_other_class(y_true, y_prob, brier):
        return (brier_score_loss if brier else log_loss)(y_true, 1 - y_prob)
