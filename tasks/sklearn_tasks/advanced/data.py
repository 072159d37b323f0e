"""Data sets with groups, time stamps, gaps, weights and categories."""

import numpy as np
from sklearn.datasets import make_classification


def noisy_wide(rows=120, seed=20260806):
    rng = np.random.default_rng(seed)
    X_wide = rng.normal(size=(rows, 30))
    y_wide = X_wide[:, :4] @ [3.0, -2.5, 2.0, -1.5] + rng.normal(scale=4.0, size=rows)
    return X_wide, y_wide


def repeated_visits(rows=200, seed=20260806):
    rng = np.random.default_rng(seed)
    patient = rng.integers(0, 30, size=rows)
    X_visit = (rng.normal(size=(30, 4))[patient] + rng.normal(size=(rows, 4)) / 3) * [1, 5, 20, 2]
    y_visit = X_visit @ [2.0, -0.5, 0.1, 0.0] + rng.normal(scale=2.0, size=30)[patient]
    y_visit += rng.normal(size=rows)
    return X_visit, y_visit, patient


def unordered_log(rows=220, seed=20260806):
    rng = np.random.default_rng(seed)
    stamp = rng.choice(5000, size=rows, replace=False)
    X_log = rng.normal(size=(rows, 4)) * [1, 10, 3, 0.5]
    y_log = X_log @ [2.0, 0.3, -1.0, 0.0] + stamp / 1000 + rng.normal(size=rows)
    return X_log, y_log, stamp


def with_gaps(rows=220, seed=20260806):
    X_gaps, y_gaps = make_classification(
        n_samples=rows, n_features=6, n_informative=4, n_redundant=0, shift=3.0, random_state=seed
    )
    rng = np.random.default_rng(seed)
    X_gaps[rng.random(X_gaps.shape) < 0.1 + 0.1 * y_gaps[:, None]] = np.nan
    return X_gaps, y_gaps


def listings(rows=180, seed=20260806):
    rng = np.random.default_rng(seed)
    X_num = rng.normal(size=(rows, 4)) * [30, 2, 10, 1] + [90, 8, 40, 0]
    codes = np.column_stack([rng.integers(0, 3, rows), rng.geometric(0.4, rows).clip(max=10)])
    y_price = X_num @ [0.2, 1.5, -0.3, 0.0] + rng.normal(scale=4.0, size=11)[codes].sum(axis=1)
    y_price += rng.normal(scale=2.0, size=rows)
    return X_num, y_price, codes


def rare_events(rows=600, seed=20260806):
    X_rare, y_rare = make_classification(
        n_samples=rows,
        n_features=6,
        n_informative=4,
        n_redundant=0,
        weights=[0.85, 0.15],
        flip_y=0.04,
        random_state=seed,
    )
    return X_rare, y_rare


def uneven_scales(rows=200, seed=20260806):
    X_raw, y_raw = make_classification(
        n_samples=rows, n_features=10, n_informative=4, n_redundant=0, flip_y=0.1, random_state=seed
    )
    X_raw *= np.geomspace(0.1, 50, 10)
    return X_raw, y_raw


def survey(rows=240, seed=20260806):
    X_survey, y_survey = make_classification(
        n_samples=rows, n_features=5, n_redundant=0, weights=[0.75], flip_y=0.1, random_state=seed
    )
    weight = np.random.default_rng(seed).uniform(0.2, 2.0, rows) * (1 + (X_survey[:, 0] > 0))
    return X_survey, y_survey, weight


def curved(rows=200, seed=20260806):
    rng = np.random.default_rng(seed)
    X_curve = rng.uniform(-2, 2, size=(rows, 4))
    y_curve = X_curve @ [1.5, -1.0, 0.5, 0.0] + X_curve[:, 0] ** 2 + rng.normal(size=rows)
    return X_curve, y_curve


def skewed_costs(rows=200, seed=20260806):
    rng = np.random.default_rng(seed)
    X_claim = rng.normal(size=(rows, 4))
    y_claim = np.exp(2 + X_claim @ [0.6, -0.4, 0.3, 0.0] + rng.normal(scale=0.5, size=rows))
    return X_claim, y_claim
