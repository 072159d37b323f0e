"""Plain data: the encoding in which results leave the sandbox, and how they are compared.

Every encoded value is one tag byte and a payload. Richer types are composites: a kind and a tuple
of plain parts. Bytes from a solution are hostile, so decoding checks every size before it
allocates, runs no code that the bytes name, and raises only `NotPlainData`.
"""

from .decode import decode
from .encode import encode
from .format import NotPlainData

__all__ = ["NotPlainData", "decode", "encode"]
