"""Masks made from lengths, and the filling of what lengths or a mask mark."""

import numpy as np
import torch

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, floats, values_of

LONG_ASKED = "a LongTensor is asked for, and the values alone do not tell it from another type"
TEN_SENTENCES = "The batch always has 10 sentences, and the other two sizes of `a` vary."


def sentence_lengths(rng):
    yield torch.tensor([1])
    yield torch.full((3,), int(rng.integers(2, 9)))
    for count in [1, 2, 4, 5, 7, 9]:
        yield torch.from_numpy(rng.integers(1, 13, count))


@audit(951, 952, 954, reason=LONG_ASKED)
class MaskFromLengths:
    """A LongTensor of one or more positive lengths, in any order."""

    def cases(rng):
        yield from sentence_lengths(rng)

    def probe(result):
        return values_of(result, torch.int64)

    def also_by_padding(lens):
        rows = [torch.ones(n).long() for n in lens]
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)


@audit(953, reason=LONG_ASKED)
class MaskFromLengthsAtTheRight:
    """A LongTensor of one or more positive lengths, in any order."""

    def cases(rng):
        yield from sentence_lengths(rng)

    def probe(result):
        return values_of(result, torch.int64)

    def also_by_padding(lens):
        rows = [torch.ones(n).long() for n in lens]
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).fliplr()


def batches_with_lengths(rng):
    """Each has a sentence of no words and one of the full length."""
    for words, width in [(1, 2), (3, 1), (4, 4), (5, 3), (7, 2), (10, 10), (12, 3), (6, 2)]:
        lengths = rng.permutation([0, words, *rng.integers(0, words + 1, 8)])
        yield floats(rng, 10, words, width), torch.from_numpy(lengths)


@audit(960, reason=TENSOR_ASKED, note=TEN_SENTENCES)
class ZerosAfterTheLength:
    """Ten sentences of float vectors, and for each an integer from 0 to the full length."""

    def cases(rng):
        yield from batches_with_lengths(rng)

    def probe(result):
        return values_of(result)

    def also_with_a_mask(a, lengths):
        a[torch.arange(a.shape[1]) >= lengths[:, None]] = 0
        return a


@audit(961, reason=TENSOR_ASKED, note=TEN_SENTENCES)
class ConstantAfterTheLength:
    """Ten sentences of float vectors, and for each an integer from 0 to the full length."""

    def cases(rng):
        yield from batches_with_lengths(rng)

    def probe(result):
        return values_of(result)

    def also_with_a_mask(a, lengths):
        a[torch.arange(a.shape[1]) >= lengths[:, None]] = 2333
        return a


@audit(962, reason=TENSOR_ASKED, note=TEN_SENTENCES)
class ZerosBeforeTheLength:
    """Ten sentences of float vectors, and for each an integer from 0 to the full length."""

    def cases(rng):
        yield from batches_with_lengths(rng)

    def probe(result):
        return values_of(result)

    def also_with_a_mask(a, lengths):
        a[torch.arange(a.shape[1]) < lengths[:, None]] = 0
        return a


@audit(963, reason=TENSOR_ASKED, note=TEN_SENTENCES)
class ConstantBeforeTheLength:
    """Ten sentences of float vectors, and for each an integer from 0 to the full length."""

    def cases(rng):
        yield from batches_with_lengths(rng)

    def probe(result):
        return values_of(result)

    def also_with_a_mask(a, lengths):
        a[torch.arange(a.shape[1]) < lengths[:, None]] = 2333
        return a


def masked_spectrograms(rng):
    for frames, ones, bands in [
        (1, 1, 3),
        (3, 0, 2),
        (4, 4, 3),
        (4, 2, 4),
        (5, 1, 1),
        (6, 5, 2),
        (9, 4, 3),
        (12, 6, 5),
    ]:
        mask = torch.from_numpy((rng.permutation(frames) < ones).astype(np.int32))[None]
        yield mask, floats(rng, 1, frames, bands), floats(rng, 1, frames, bands)


MASK_OF_INTEGERS = "`mask` holds integers, and the sizes other than the leading 1 vary."


@audit(988, reason=TENSOR_ASKED, note=MASK_OF_INTEGERS)
class CopyWhereTheMaskIsOne:
    """An integer mask of shape (1, n), and two float tensors of shape (1, n, m)."""

    def cases(rng):
        yield from masked_spectrograms(rng)

    def probe(result):
        return values_of(result)

    def also_by_choosing(mask, clean_input_spectrogram, output):
        return torch.where(mask[..., None] == 1, clean_input_spectrogram, output)

    def mistake_zeroes_the_rest(mask, clean_input_spectrogram):
        return mask[..., None] * clean_input_spectrogram


@audit(989, reason=TENSOR_ASKED, note=MASK_OF_INTEGERS)
class CopyWhereTheMaskIsZero:
    """An integer mask of shape (1, n), and two float tensors of shape (1, n, m)."""

    def cases(rng):
        yield from masked_spectrograms(rng)

    def probe(result):
        return values_of(result)

    def also_by_choosing(mask, clean_input_spectrogram, output):
        return torch.where(mask[..., None] == 0, clean_input_spectrogram, output)
