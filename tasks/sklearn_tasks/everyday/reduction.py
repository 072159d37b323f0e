"""Preprocessing that keeps fewer features: PCA and univariate selection."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest, chi2, f_classif
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler

from arraygym.suites.authoring import task

from ..choices import MAX_ABS, MIN_MAX, ROBUST, SEEDS, SHARES, STANDARD, split_by
from .data import balanced


@task(category="preprocessing", difficulty=1, data=balanced, decimals=4)
class PcaExplainedVariance:
    knobs = {
        "scaler": [STANDARD, None, MIN_MAX, ROBUST, MAX_ABS],
        "k": [3, 2, 4, 5, 6],
        "report": ["each", "running", "total", "left"],
        "percent": [False, True],
    }

    def ask(scaler, k, report, percent):
        prepared = f"after rescaling it with {scaler}" if scaler else "as it is, unscaled"
        unit = "percentage (0 to 100)" if percent else "fraction"
        wanted = {
            "each": f"that each of the {k} components explains, largest first",
            "running": f"explained cumulatively as the components are added, so {k} rising values",
            "total": f"that the {k} components explain together, as one number",
            "left": f"that the {k} components together leave unexplained, as one number",
        }[report]
        return [
            f"""Run a PCA with {k} components on all of `X_clf` {prepared}. Give the {unit} of the
            total variance {wanted}.""",
            f"""Would {k} principal components be enough to describe `X_clf`? Use every row, and
            take the matrix {prepared}. I need the {unit} of its overall variance {wanted}.""",
        ]

    def reference(X_clf, scaler, k, report, percent):
        pca = PCA(n_components=k).fit(scaler.fit_transform(X_clf) if scaler else X_clf)
        explained = pca.explained_variance_ratio_
        if percent:
            explained = 100 * explained
        return {
            "each": explained,
            "running": explained.cumsum(),
            "total": explained.sum(),
            "left": (100 if percent else 1) - explained.sum(),
        }[report]

    def also_from_the_covariance_matrix(X_clf, scaler, k, report, percent):
        covariance = np.cov(scaler.fit_transform(X_clf) if scaler else X_clf, rowvar=False)
        ratios = (
            np.linalg.eigvalsh(covariance)[::-1] / np.trace(covariance) * (100 if percent else 1)
        )
        return {
            "each": ratios[:k],
            "running": ratios.cumsum()[:k],
            "total": ratios[:k].sum(),
            "left": ratios[k:].sum(),
        }[report]

    def mistake_skips_the_scaling(X_clf, scaler, k, report, percent):
        if not scaler:
            return NotImplemented
        whole = 100 if percent else 1
        explained = whole * PCA(n_components=k).fit(X_clf).explained_variance_ratio_
        return {
            "each": explained,
            "running": explained.cumsum(),
            "total": explained.sum(),
            "left": whole - explained.sum(),
        }[report]

    def mistake_gives_variances_instead_of_ratios(X_clf, scaler, k, report, percent):
        whole = 100 if percent else 1
        pca = PCA(n_components=k).fit(scaler.fit_transform(X_clf) if scaler else X_clf)
        explained = whole * pca.explained_variance_
        return {
            "each": explained,
            "running": explained.cumsum(),
            "total": explained.sum(),
            "left": whole - explained.sum(),
        }[report]


@task(category="preprocessing", difficulty=2, data=balanced)
class PcaComponentsNeeded:
    knobs = {
        "goal": [0.9, 0.6, 0.7, 0.75, 0.8, 0.85],
        "scaler": [STANDARD, None, MIN_MAX, ROBUST],
        "report": ["kept", "lost", "last"],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(goal, scaler, report, share, split_seed):
        prepared = f"rescaled by {scaler} fitted on them" if scaler else "left unscaled"
        second = {
            "kept": "the fraction of the variance that they actually explain",
            "lost": "the fraction of the variance that they leave unexplained",
            "last": "the fraction of the variance explained by the last of them alone",
        }[report]
        return [
            f"""Split `X_clf`, `y_clf` with {split_by(share, split_seed)} and work on the training
            rows only, {prepared}. What is the smallest number of principal components that explains
            at least {goal:.0%} of their variance? Give two values: that number of components, then
            {second}.""",
            f"""I want to compress my training rows, {prepared}, with PCA, keeping as few components
            as I can while retaining {goal:.0%} of the variance or more. The rows are the training
            part of {split_by(share, split_seed)} on `X_clf`, `y_clf`; the test part plays no role.
            Report a pair: how many components are kept, and {second}.""",
        ]

    def reference(X_clf, y_clf, goal, scaler, report, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        pca = PCA(n_components=goal).fit(scaler.fit_transform(X_train) if scaler else X_train)
        ratios = pca.explained_variance_ratio_
        return [
            pca.n_components_,
            {"kept": ratios.sum(), "lost": 1 - ratios.sum(), "last": ratios[-1]}[report],
        ]

    def also_from_singular_values(X_clf, y_clf, goal, scaler, report, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        matrix = scaler.fit_transform(X_clf[train]) if scaler else X_clf[train]
        power = np.linalg.svd(matrix - matrix.mean(axis=0), compute_uv=False) ** 2
        n = 1 + np.sum(power.cumsum() < goal * power.sum())
        part = {"kept": power[:n].sum(), "lost": power[n:].sum(), "last": power[n - 1]}[report]
        return n, part / power.sum()

    def mistake_fits_on_all_rows(X_clf, goal, scaler, report):
        pca = PCA(n_components=goal).fit(scaler.fit_transform(X_clf) if scaler else X_clf)
        ratios = pca.explained_variance_ratio_
        return [
            pca.n_components_,
            {"kept": ratios.sum(), "lost": 1 - ratios.sum(), "last": ratios[-1]}[report],
        ]

    def mistake_takes_the_index_for_the_count(
        X_clf, y_clf, goal, scaler, report, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        pca = PCA().fit(scaler.fit_transform(X_train) if scaler else X_train)
        ratios = pca.explained_variance_ratio_
        n = np.argmax(ratios.cumsum() >= goal)
        kept = ratios[: n + 1].sum()
        return [n, {"kept": kept, "lost": 1 - kept, "last": ratios[n]}[report]]

    def lazy_counts_those_above_the_goal(X_clf, y_clf, goal, scaler, report, share, split_seed):
        rows = train_test_split(X_clf, test_size=share, stratify=y_clf, random_state=split_seed)[0]
        shares = PCA().fit(scaler.fit_transform(rows) if scaler else rows).explained_variance_ratio_
        n = 1 + np.sum(shares.cumsum() > goal)
        return n, {"kept": shares[:n].sum(), "lost": shares[n:].sum(), "last": shares[n - 1]}[
            report
        ]


@task(category="preprocessing", difficulty=2, data=balanced)
class SelectKBestScores:
    knobs = {
        "k": [3, 2, 4, 5],
        "anova": [True, False],
        "order": ["column", "best", "weakest"],
        "as_rows": [True, False],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(k, anova, order, as_rows, share, split_seed):
        score = "ANOVA F statistic" if anova else "chi-squared statistic"
        shift = (
            ""
            if anova
            else """That test needs non-negative values, so first min-max scale each feature of the
            training rows to [0, 1]."""
        )
        ordered = {
            "column": "by ascending column index",
            "best": "from the highest score to the lowest",
            "weakest": "from the lowest score to the highest",
        }[order]
        if as_rows:
            layout = f"shape ({k}, 2), each row holding a 0-based column index and its score"
        else:
            layout = f"shape (2, {k}), with the 0-based column indices above their scores"
        return [
            f"""Split `X_clf`, `y_clf` with {split_by(share, split_seed)}. Using the training rows
            only, select the {k} features with the highest {score} against the class. {shift} List
            the selected features {ordered}, in an array of {layout}.""",
            f"""Which {k} columns of `X_clf` does `SelectKBest` keep when it scores by the {score}?
            {shift} It may see only the training part of {split_by(share, split_seed)} on `X_clf`,
            `y_clf`. Answer with an array of {layout}, ordering the kept columns {ordered}.""",
        ]

    def reference(X_clf, y_clf, k, anova, order, as_rows, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        if not anova:
            X_train = MinMaxScaler().fit_transform(X_train)
        selector = SelectKBest(f_classif if anova else chi2, k=k).fit(X_train, y_train)
        kept = selector.get_support(indices=True)
        if order != "column":
            kept = kept[
                np.argsort(-selector.scores_[kept] if order == "best" else selector.scores_[kept])
            ]
        return (np.column_stack if as_rows else np.vstack)([kept, selector.scores_[kept]])

    def also_from_the_score_function(X_clf, y_clf, k, anova, order, as_rows, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        if anova:
            scores, _ = f_classif(X_clf[train], y_clf[train])
        else:
            shifted = X_clf[train] - X_clf[train].min(axis=0)
            scores, _ = chi2(shifted / shifted.max(axis=0), y_clf[train])
        top = np.argsort(scores)[-k:]
        kept = {"column": np.sort(top), "best": top[::-1], "weakest": top}[order]
        return [[i, scores[i]] for i in kept] if as_rows else [kept, scores[kept]]

    def mistake_selects_before_the_split(X_clf, y_clf, k, anova, order, as_rows):
        scores, _ = (
            f_classif(X_clf, y_clf) if anova else chi2(MinMaxScaler().fit_transform(X_clf), y_clf)
        )
        top = np.argsort(scores)[-k:]
        kept = {"column": np.sort(top), "best": top[::-1], "weakest": top}[order]
        return (np.column_stack if as_rows else np.vstack)([kept, scores[kept]])

    def mistake_ranks_by_the_highest_p_value(
        X_clf, y_clf, k, anova, order, as_rows, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        if not anova:
            X_train = MinMaxScaler().fit_transform(X_train)
        scores, p_values = (f_classif if anova else chi2)(X_train, y_train)
        top = np.argsort(p_values)[-k:]
        kept = {"column": np.sort(top), "best": top[::-1], "weakest": top}[order]
        return (np.column_stack if as_rows else np.vstack)([kept, scores[kept]])
