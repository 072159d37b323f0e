"""Deleting and inserting a pipeline's steps, and reading what one step gives."""

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from arraygym.suites.ds1000.audit import audit

from .samples import classified, sentences

ONLY_COUNTED = "the checker only counts the steps, and its second case has none of the shown names"
FIRST_NAMES = ["reduce_dim", "poly", "svm"]
SECOND_NAMES = ["reduce_poly", "dim_svm", "sVm_233"]
THIRD_NAMES = ["reduce_dIm", "pOly", "svdm"]


def named(estimators, names):
    """The first two and the last get the example's names, by which an answer may find them."""
    further = [f"further_{i}" for i in range(len(estimators) - 3)]
    return list(zip([*names[:2], *further, names[2]], estimators, strict=True))


def pipelines(rng, names, lengths=(3, 4, 5, 3)):
    for length in lengths * 2:
        pool = [
            PCA(int(rng.integers(2, 6))),
            PolynomialFeatures(int(rng.integers(3, 6))),
            StandardScaler(with_mean=False),
            PCA(whiten=True),
        ]
        chosen = [pool[i] for i in rng.permutation(4)[: length - 1]]
        yield named([*chosen, SVC(C=int(rng.integers(2, 50)))], names)


def described(pipeline):
    """A step that is switched off counts as deleted."""
    steps = [pair for pair in pipeline.steps if pair[1] not in (None, "passthrough")]
    return [[name, repr(clone(step))] for name, step in steps]


def can_run(pipeline):
    inner = [step for _, step in pipeline.steps[:-1] if step not in (None, "passthrough")]
    return all(hasattr(step, "transform") for step in inner)


def lacks_one(shorter, longer):
    return any(shorter == longer[:i] + longer[i + 1 :] for i in range(len(longer)))


def has_lost_a_step(steps, clf):
    assert lacks_one(steps, described(clf)), "not the given steps without one of them"
    return True


def has_gained_a_step(steps, runs, clf):
    assert lacks_one(described(clf), steps), "not the given steps with one more"
    assert len(dict(steps)) == len(steps), "two steps have one name"
    assert runs, "a step before the last is no transformer"
    return True


@audit(831, reason=ONLY_COUNTED, after="result = clf", free_shape=True)
class AnyStepDeleted:
    """Three to five steps of any settings, among them the example's three names."""

    def published(test_input):
        return named([step for _, step in test_input], FIRST_NAMES)

    def cases(rng):
        yield from pipelines(rng, FIRST_NAMES)

    def probe(result):
        return described(result)

    def checker(result, expected, clf):
        return has_lost_a_step(result, clf)

    def also_by_a_slice(clf):
        return clf[1:]


@audit(832, reason="the checker only counts the steps", after="result = clf", free_shape=True)
class AnyStepDeletedUnderOtherNames:
    """Three to five steps of any settings, among them the example's three names."""

    def cases(rng):
        yield from pipelines(rng, SECOND_NAMES)

    def probe(result):
        return described(result)

    def checker(result, expected, clf):
        return has_lost_a_step(result, clf)

    def also_by_a_slice(clf):
        return clf[1:]


@audit(
    833,
    reason="the checker reads the pipeline as text, and its second case lacks the shown names",
    after="result = clf",
)
class SecondStepDeleted:
    """Three to five steps of any settings. The first two and the last have the example's names."""

    def published(test_input):
        return named([step for _, step in test_input], THIRD_NAMES)

    def cases(rng):
        yield from pipelines(rng, THIRD_NAMES)

    def probe(result):
        return described(result)

    def also_as_a_new_pipeline(clf):
        return Pipeline(clf.steps[:1] + clf.steps[2:])


@audit(
    834,
    reason="the checker only counts the steps, and the reference gives two of them one name",
    after="result = clf",
    free_shape=True,
)
class AnyStepInserted:
    """Three to five steps of any settings, among them the example's three names."""

    def published(test_input):
        return named([step for _, step in test_input], FIRST_NAMES)

    def cases(rng):
        yield from pipelines(rng, FIRST_NAMES)

    def probe(result):
        return described(result), can_run(result)

    def checker(result, expected, clf):
        return has_gained_a_step(*result, clf)

    def reference(clf):
        clf.steps.insert(1, ("scale", StandardScaler()))
        return clf

    def also_as_a_new_pipeline(clf):
        return Pipeline([("scale", StandardScaler()), *clf.steps])

    def mistake_uses_a_name_twice(clf):
        return Pipeline([("reduce_dim", PCA()), *clf.steps])

    def mistake_adds_a_step_behind_the_classifier(clf):
        return Pipeline([*clf.steps, ("scale", StandardScaler())])


@audit(835, reason="the checker only counts the steps", after="result = clf", free_shape=True)
class AnyStepInsertedUnderOtherNames:
    """Three to five steps of any settings, among them the example's three names."""

    def cases(rng):
        yield from pipelines(rng, SECOND_NAMES)

    def probe(result):
        return described(result), can_run(result)

    def checker(result, expected, clf):
        return has_gained_a_step(*result, clf)

    def also_as_a_new_pipeline(clf):
        return Pipeline([("scale", StandardScaler()), *clf.steps])


@audit(836, reason="the checker reads one pipeline as text", after="result = clf")
class StepInsertedBeforeTheLast:
    """Three steps of any settings, with the example's names."""

    def cases(rng):
        yield from pipelines(rng, THIRD_NAMES, lengths=(3, 3, 3, 3))

    def probe(result):
        return described(result)

    def also_by_name(clf):
        at = list(clf.named_steps).index("svdm")
        return Pipeline([*clf.steps[:at], ("t1919810", PCA()), *clf.steps[at:]])


@audit(846, 847)
class OutputOfTheVectorizer:
    """A frame whose one column `test` holds three or more texts."""

    def cases(rng):
        for rows in [3, 4, 5, 6] * 2:
            yield pd.DataFrame({"test": sentences(rng, rows, pool=5)})

    def also_by_a_slice(pipe, data):
        return pipe[:-1].fit_transform(data["test"])


@audit(848)
class OutputOfTheSelector:
    """Three to six numeric features of any scale, and a target of two or three classes."""

    def cases(rng):
        for features in [3, 4, 5, 6] * 2:
            data, target = classified(rng, 12, features, classes=2 + features % 2)
            yield data * rng.integers(1, 4, features), target

    def also_by_the_scores(pipe, data, target):
        scores = pipe.fit(data, target)["select"].scores_
        return data[:, np.sort(np.argsort(scores)[-2:])]
