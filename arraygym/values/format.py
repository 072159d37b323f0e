"""Tags and bounds that the encoder and the decoder share."""

import struct

NONE, TRUE, FALSE, INT, FLOAT, COMPLEX, STR, BYTES = b"NTFifcsb"
LIST, TUPLE, SET, DICT, ARRAY, SCALAR, OBJECTS, COMPOSITE = b"lteDaxor"
ROWS, NESTED = b"wn"
"""A long list sent as one array: of NumPy values, or of Python numbers to any depth."""

SIZE = struct.Struct("<I")
DOUBLE = struct.Struct("<d")
TWO_DOUBLES = struct.Struct("<dd")

ITEM_BYTES = 64
"""What each Python object counts toward the size limit: about what it takes once decoded."""
MAX_INT_BYTES = 1024
MAX_DIMENSIONS = 32


class NotPlainData(Exception):
    """A value cannot be encoded or decoded, and the message says why."""


def too_large(limit: int) -> NotPlainData:
    return NotPlainData(f"the result is larger than the limit of {limit} bytes")


def too_deep(limit: int) -> NotPlainData:
    return NotPlainData(f"the result is nested deeper than the limit of {limit} levels")
