"""What the audits of PyTorch's problems share."""

import torch

TENSOR_ASKED = "a tensor is asked for, and the values alone do not tell it from a list or an array"


def values_of(result, dtype=None):
    """For a probe. It fails unless the result is a tensor, and of `dtype` if that is given."""
    if not torch.is_tensor(result):
        raise TypeError(f"a {type(result).__name__}, expected a tensor")
    if dtype is not None and result.dtype != dtype:
        raise TypeError(f"dtype {result.dtype}, expected {dtype}")
    return result.detach().to_dense().numpy()


def floats(rng, *shape):
    return torch.from_numpy(rng.normal(size=shape)).float()


def integers(rng, *shape):
    return torch.from_numpy(rng.integers(-99, 100, shape))
