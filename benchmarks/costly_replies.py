"""Replies that are cheap to write and dear to read, and results that are dear to compare."""

import random


def nested_finally(depth: int) -> str:
    """The compiler copies a `finally` block for each way out, and so doubles at each level."""
    pads = [" " * level for level in range(depth)]
    return "".join(f"{pad}try: pass\n{pad}finally:\n" for pad in pads) + " " * depth + "result = a"


def megabyte(text: str) -> str:
    return text * (1_000_000 // len(text))


COSTLY = {
    "nested finally": f"```python\n{nested_finally(19)}\n```",
    "bare fences": megabyte("```\nx=\n"),
    "code tags": megabyte("<code>x</code>"),
    "inline code": megabyte("`x=1` "),
    "newlines": megabyte("\n"),
    "valid blocks": megabyte("```python\nresult = [" + "1," * 20_000 + "]\n```\n"),
    "one long string among numbers": "result = [np.ma.array('a' * 10**5)] + [0] * 2000",
    "a long string in each case": "result = [np.ma.array('a' * 10**6)] + [0] * 10**4",
}

_PIECES = [
    *["```", "```python", "~~~", "<code>", "</code>", "<think>", "</think>", "`", "> ", ">>> "],
    *["\n", "\n", "\n", " ", "    ", "\t", "\\\n", "#", "'", '"""', "f'{", "\0", "é", "<|end|>"],
    *["result = ", "scores", "x", "1", "9" * 99, "=", "+", "**", "-", ".", ",", ":", ";", "not "],
    *["(", ")", "[", "]", "{", "}", "lambda: ", "x = x\n", "result = x\n", "print(x)\n", "f(x)\n"],
    *["def f(x):\n ", "if x:\n ", "for x in x:\n ", "try: x\nfinally:\n ", "assert x\n"],
]
_LEAVES = ["0", "''", "'a' * 10**5", "None", "np.zeros(10**4)", "np.ma.array('a' * 10**4)", "[]"]
_LEAVES += ["np.empty((10**4, 0))", "2**8000", "np.datetime64(1, 'D')", "np.array([b'a' * 9999])"]
_WRAPPERS = ["[{}] * {n}", "[{}] + [0] * {n}", "({},) * {n}", "dict.fromkeys(range({n}), {})"]
_WRAPPERS += ["np.array([{}, None] * {n}, object)", "[[{}] * 2] * 4", "[{}, [0] * {n}]"]


def degenerate(rng: random.Random) -> tuple[str, str]:
    """A random reply that repeats itself, or whose result does, and a name for it."""
    if rng.random() < 0.4:
        value = rng.choice(_LEAVES)
        for _ in range(rng.randint(1, 3)):
            value = rng.choice(_WRAPPERS).format(value, n=rng.choice([2, 4, 100, 2000, 10**5]))
        return value, f"result = {value}"
    head, unit, tail = ("".join(rng.choices(_PIECES, k=rng.randint(1, 5))) for _ in range(3))
    times = rng.choice([2000, 15_000, 90_000, 900_000]) // len(unit)
    fence = rng.choice(["", "```python\n", "```python\nresult = "])
    return repr((fence + head, unit, times, tail)), fence + head + unit * times + tail
