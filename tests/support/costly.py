"""Replies that are cheap to write and dear to read, and results that are dear to compare."""


def nested_finally(depth):
    """The compiler copies a `finally` block for each way out, and so doubles at each level."""
    pads = [" " * level for level in range(depth)]
    return "".join(f"{pad}try: pass\n{pad}finally:\n" for pad in pads) + " " * depth + "result = a"


def megabyte(text):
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
