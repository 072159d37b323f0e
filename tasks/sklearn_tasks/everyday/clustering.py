"""Validating a k-means clustering, in ways that do not depend on how its clusters are numbered."""

import numpy as np
from sklearn.cluster import KMeans

from arraygym.suites.authoring import task

from ..choices import MIN_MAX, ROBUST, SEEDS, STANDARD, listed
from ..stress import shapeless
from .data import balanced


@task(category="validation", difficulty=1, data=balanced)
class KMeansInertia:
    knobs = {
        "sizes": [(2, 3, 4), (2, 4, 6), (3, 5), (1, 2, 3), (3, 4, 5), (2, 8)],
        "scaler": [STANDARD, None, MIN_MAX, ROBUST],
        "starts": [3, 1, 2],
        "per_row": [False, True],
        "cluster_seed": SEEDS,
    }

    def ask(sizes, scaler, starts, per_row, cluster_seed):
        prepared = f"rescaled by {scaler}" if scaler else "unscaled"
        settings = f"`n_init={starts}`, `random_state={cluster_seed}`"
        inertia = "inertia divided by the number of rows" if per_row else "inertia"
        return [
            f"""Cluster all of `X_clf`, {prepared}, with `KMeans` ({settings}), once each for
            {listed(sizes)} clusters. Give the {inertia} for each fit, in that order.""",
            f"""I am drawing an elbow plot for `X_clf`, {prepared}. For k = {listed(sizes)}, in that
            order, fit `KMeans` ({settings}) on every row, and report the
            {"mean" if per_row else "sum"} of the squared distances from the rows to their nearest
            centre, in the space that was clustered: {len(sizes)} values.""",
        ]

    def stress(rng):
        yield shapeless(rng, balanced)

    def reference(X_clf, sizes, scaler, starts, per_row, cluster_seed):
        points = scaler.fit_transform(X_clf) if scaler else X_clf
        inertias = []
        for k in sizes:
            model = KMeans(n_clusters=k, n_init=starts, random_state=cluster_seed).fit(points)
            inertias.append(model.inertia_ / len(points) if per_row else model.inertia_)
        return inertias

    def also_from_the_centres(X_clf, sizes, scaler, starts, per_row, cluster_seed):
        points = scaler.fit_transform(X_clf) if scaler else X_clf
        models = [KMeans(k, n_init=starts, random_state=cluster_seed).fit(points) for k in sizes]
        squares = [((points - m.cluster_centers_[m.labels_]) ** 2).sum(axis=1) for m in models]
        return np.mean(squares, axis=1) if per_row else np.sum(squares, axis=1)

    def mistake_does_not_square_the_distances(X_clf, sizes, scaler, starts, per_row, cluster_seed):
        points = scaler.fit_transform(X_clf) if scaler else X_clf
        models = [KMeans(k, n_init=starts, random_state=cluster_seed) for k in sizes]
        distances = [model.fit_transform(points).min(axis=1) for model in models]
        return np.mean(distances, axis=1) if per_row else np.sum(distances, axis=1)

    def mistake_skips_the_scaling(X_clf, sizes, scaler, starts, per_row, cluster_seed):
        if not scaler:
            return NotImplemented
        models = [KMeans(k, n_init=starts, random_state=cluster_seed).fit(X_clf) for k in sizes]
        return [model.inertia_ / len(X_clf) if per_row else model.inertia_ for model in models]


@task(category="validation", difficulty=1, data=balanced)
class KMeansClusterSizes:
    knobs = {
        "k": [4, 3, 5, 6, 7],
        "scaler": [None, STANDARD, MIN_MAX, ROBUST],
        "starts": [5, 2, 3],
        "descending": [True, False],
        "fractions": [False, True],
        "cluster_seed": SEEDS,
    }

    def ask(k, scaler, starts, descending, fractions, cluster_seed):
        prepared = f"rescaled by {scaler}" if scaler else "unscaled"
        order = "from largest to smallest" if descending else "from smallest to largest"
        size = "fraction of all rows" if fractions else "number of rows"
        return [
            f"""Group the rows of `X_clf`, {prepared}, into {k} clusters with `KMeans`
            (`n_init={starts}`, `random_state={cluster_seed}`). Give the {size} in each cluster,
            sorted {order}.""",
            f"""Are the clusters about equally large when `KMeans` looks for {k} of them in `X_clf`,
            {prepared}? Take the best of {starts} initialisations (`n_init`), with
            `random_state={cluster_seed}`. Cluster numbers mean nothing to me, so list the {k} sizes
            {order}, each as a {size}.""",
        ]

    def stress(rng):
        yield shapeless(rng, balanced)

    def reference(X_clf, k, scaler, starts, descending, fractions, cluster_seed):
        model = KMeans(n_clusters=k, n_init=starts, random_state=cluster_seed)
        labels = model.fit_predict(scaler.fit_transform(X_clf) if scaler else X_clf)
        sizes = np.sort(np.bincount(labels) / len(labels) if fractions else np.bincount(labels))
        return sizes[::-1] if descending else sizes

    def also_from_the_distances(X_clf, k, scaler, starts, descending, fractions, cluster_seed):
        model = KMeans(k, n_init=starts, random_state=cluster_seed)
        nearest = model.fit_transform(scaler.fit_transform(X_clf) if scaler else X_clf).argmin(
            axis=1
        )
        sizes = [(np.mean if fractions else np.sum)(nearest == i) for i in range(k)]
        return sorted(sizes, reverse=descending)

    def mistake_keeps_the_order_of_the_cluster_numbers(
        X_clf, k, scaler, starts, fractions, cluster_seed
    ):
        model = KMeans(k, n_init=starts, random_state=cluster_seed)
        labels = model.fit_predict(scaler.fit_transform(X_clf) if scaler else X_clf)
        return np.bincount(labels) / len(labels) if fractions else np.bincount(labels)

    def mistake_skips_the_scaling(X_clf, k, scaler, starts, descending, fractions, cluster_seed):
        if not scaler:
            return NotImplemented
        labels = KMeans(k, n_init=starts, random_state=cluster_seed).fit_predict(X_clf)
        sizes = np.bincount(labels) / len(labels) if fractions else np.bincount(labels)
        return sorted(sizes, reverse=descending)

    def lazy_merges_equal_sizes(X_clf, k, scaler, starts, descending, fractions, cluster_seed):
        model = KMeans(n_clusters=k, n_init=starts, random_state=cluster_seed)
        labels = model.fit_predict(scaler.fit_transform(X_clf) if scaler else X_clf)
        sizes = np.unique(np.bincount(labels) / len(labels) if fractions else np.bincount(labels))
        return sizes[::-1] if descending else sizes
