"""The steps that `by-example` prompts list, by kind. Each makes an integer matrix of another.

A released id depends on these lists and on their order, so new steps need new families.
"""

TRAIN = {
    "turn": [
        "a.T",
        "a[::-1]",
        "a[:, ::-1]",
        "np.rot90(a)",
        "np.roll(a, 1, axis=0)",
        "np.roll(a, 1, axis=1)",
        "np.roll(a, -1, axis=0)",
        "np.roll(a, -1, axis=1)",
        "np.roll(a, 1)",
        "a.reshape(a.shape[::-1])",
    ],
    "resize": [
        "a[1:]",
        "a[:-1]",
        "a[:, 1:]",
        "a[:, :-1]",
        "a[::2]",
        "a[:, ::2]",
        "np.repeat(a, 2, axis=0)",
        "np.tile(a, (1, 2))",
        "np.vstack([a, a[:1]])",
        "np.hstack([a, a[:, :1]])",
        "np.vstack([a, a.sum(axis=0)])",
        "np.column_stack([a, a.max(axis=1)])",
    ],
    "each value": [
        "a + 1",
        "a - 3",
        "a * 2",
        "a * 3",
        "-a",
        "np.abs(a)",
        "a // 2",
        "a % 10",
        "np.maximum(a, 0)",
        "a - a.min()",
        "a.max() - a",
        "np.where(a % 2 == 0, a, -a)",
    ],
    "along a line": [
        "np.cumsum(a, axis=0)",
        "np.cumsum(a, axis=1)",
        "np.diff(a, axis=0)",
        "np.diff(a, axis=1)",
        "np.sort(a, axis=0)",
        "np.sort(a, axis=1)",
        "np.maximum.accumulate(a, axis=1)",
        "a - a[0]",
        "a - a.min(axis=1, keepdims=True)",
        "a + np.arange(a.shape[1])",
        "a[np.argsort(a[:, 0], kind='stable')]",
        "np.triu(a)",
    ],
}

HELD_OUT = {
    "turn": ["np.roll(a, 2, axis=1)", "np.vstack([a[::2], a[1::2]])"],
    "resize": ["np.delete(a, 1, axis=1)", "np.vstack([a.min(axis=0), a])"],
    "each value": ["np.where(a > 5, a - 5, a)", "a + a % 3"],
    "along a line": ["a[:, 1:] + a[:, :-1]", "np.minimum.accumulate(a, axis=0)"],
}
"""Each chain of a validation family has one of these, and no train prompt lists one."""
