"""Variables, data sets, strings, saved models and the version."""

import shutil

import numpy as np
import tensorflow as tf

from arraygym.suites.ds1000.audit import audit

SAME_VARIABLE = {
    "reason": "the checker accepts a new variable in place of the changed one, and rejects "
    "the variable that `assign` returns",
    "after": "result = [test_input, x]",
    "required_names": [],
}


@audit(666, **SAME_VARIABLE)
class SetToOne:
    """No input: the variable that starts at 0 must itself change."""

    def also_by_adding(x):
        x.assign_add(1)
        return x

    def mistake_makes_a_new_variable(x):
        return tf.Variable(1)


@audit(667, **SAME_VARIABLE)
class SetToALargeNumber:
    """No input: the variable that starts at 0 must itself change."""

    def also_by_adding(x):
        x.assign_add(114514)
        return x

    def mistake_makes_a_new_variable(x):
        return tf.Variable(114514)


@audit(
    673,
    674,
    reason="plain Python passes, although the question is about a `Dataset` pipeline",
    required_names=["Dataset"],
)
class SeveralSamplesFromOne:
    """Three integers in any order, as the question's own code reads nine results."""

    def cases(rng):
        yield [int(rng.integers(1, 50))] * 3
        for _ in range(7):
            yield rng.integers(-20, 100, 3).tolist()

    def also_in_one_batch(input):
        samples = tf.data.Dataset.from_tensor_slices(input).map(lambda i: i + tf.range(3))
        with tf.compat.v1.Session() as session:
            return session.run(samples.unbatch().batch(9).get_single_element()).tolist()


@audit(696, 697, reason="a list is asked for, which the values alone do not show", container="list")
class BytesToText:
    """A list of one or more texts in UTF-8, of any script and length."""

    def cases(rng):
        words = ["كتاب", "مدينة", "tree", "Größe", "水と火", "дом", " two words ", "", "🙂"]
        for count in [1, 2, 3, 4, 5, 6, 12]:
            yield [str(word).encode() for word in rng.choice(words, count)]
        yield [str(word).encode() for word in rng.permutation(words)]

    def also_through_a_tensor(x):
        return [item.decode() for item in tf.constant(x).numpy()]


@audit(
    706,
    reason="the checker only looks for file names, so empty files pass and `model.export` does not",
    note='Save `model` as a SavedModel in "export/1". Keras 3 is installed.',
    answer=["model"],
    after="result = model",
    required_names=[],
    cpu_factor=3,
)
class SaveTheModel:
    """No input: the folder must hold a SavedModel that loads, with the weights of `model`."""

    def probe(result):
        try:
            tf.saved_model.load("export/1")
            checkpoint = tf.train.load_checkpoint("export/1/variables/variables")
            saved = list(map(checkpoint.get_tensor, checkpoint.get_variable_to_shape_map()))
        finally:
            # The next solution in this process must not find the folder.
            shutil.rmtree("export", ignore_errors=True)
        kept = [w for w in result.get_weights() if any(np.array_equal(w, each) for each in saved)]
        return {"shapes of the saved weights": [weights.shape for weights in kept]}

    def also_by_exporting(model):
        model.export("export/1")
        return model

    def mistake_saves_an_empty_module(model):
        tf.saved_model.save(tf.Module(), "export/1")
        return model


@audit(710)
class InstalledVersion:
    """No input: the version of the TensorFlow that runs the code."""

    def also_by_the_usual_attribute():
        return tf.__version__
