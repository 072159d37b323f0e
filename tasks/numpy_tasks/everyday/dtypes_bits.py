"""Bits and bytes."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="dtypes", difficulty=2, whole_arrays=True)
class RegisterBitField:
    knobs = {
        "first": [4, 0, 2, 7],
        "width": [6, 3, 5, 9],
        "coding": ["twos", "unsigned", "magnitude"],
        "from_low": [True, False],
    }
    semantic = {"coding": "magnitude"}
    names = {"words": ["registers", "packets", "raw"]}
    names_type = {"as integers": "integer", "an integer array": "integer"}

    def ask(first, width, coding, from_low):
        bits = f"bits {first} to {first + width - 1} inclusive"
        end = "least" if from_low else "most"
        number = {
            "twos": f"a {width}-bit two's complement number",
            "unsigned": f"an unsigned {width}-bit number",
            "magnitude": "a sign-and-magnitude number (its most significant bit is 1 for negative, "
            "and the others give the size)",
        }[coding]
        return [
            f"""`words` is a uint16 array read from a sensor's status register. The data sheet calls
            the {end} significant bit of a word bit 0, and says that {bits} hold the temperature as
            {number}, with its bits in the same order of significance as in the word. How do I get
            the temperatures as integers?""",
            f"""Each uint16 in `words` packs several fields of a radio message. Counting from 0 at
            the {end} significant end, I need to cut out {bits}, without reversing them, and read
            them as {number}. The answer is an integer array with one value per message.""",
        ]

    def example():
        words = np.array([80, 1008, 33279, 512, 64527], dtype=np.uint16)
        return words

    def cases(rng):
        for count in [5, 60, 1, 17]:
            yield rng.integers(0, 65536, count).astype(np.uint16)
        single = 2 ** rng.permutation(16)
        yield np.concatenate([single, 65535 - single, [0, 65535]]).astype(np.uint16)

    def stress(rng, first, width, from_low):
        shift, half = first if from_low else 16 - first - width, 2 ** (width - 1)
        fields = np.array([0, 1, half - 1, half, half + 1, 2 * half - 2, 2 * half - 1]) << shift
        outside = 65535 - ((2 * half - 1) << shift)
        for noise in [0, 65535, rng.integers(0, 65536, len(fields))]:
            yield (fields | (noise & outside)).astype(np.uint16)

    def reference(words, first, width, coding, from_low):
        field = words.astype(np.int64)
        if first if from_low else 16 - first - width:
            field = field >> (first if from_low else 16 - first - width)
        field = field & (2**width - 1)
        return {
            "twos": np.where(field >= 2 ** (width - 1), field - 2**width, field),
            "unsigned": field,
            "magnitude": np.where(field >= 2 ** (width - 1), 2 ** (width - 1) - field, field),
        }[coding]

    def also_with_unpackbits(words, first, width, coding, from_low):
        bits = np.unpackbits(words.astype(">u2").view(np.uint8)).reshape(-1, 16).astype(int)
        field = (
            bits[:, 16 - first - width : 16 - first] if from_low else bits[:, first : first + width]
        )
        top, rest = field[:, 0], field[:, 1:] @ 2 ** np.arange(width - 1)[::-1]
        return {
            "twos": rest - top * 2 ** (width - 1),
            "unsigned": rest + top * 2 ** (width - 1),
            "magnitude": rest * (1 - 2 * top),
        }[coding]

    def mistake_ignores_the_sign(words, first, width, coding, from_low):
        if coding == "unsigned":
            return NotImplemented
        return (words >> (first if from_low else 16 - first - width)) & (2**width - 1)

    def mistake_counts_bits_from_the_other_end(words, first, width, coding, from_low):
        if 2 * first + width == 16:
            return NotImplemented
        field = (words.astype(np.int64) >> (16 - first - width if from_low else first)) & (
            2**width - 1
        )
        return {
            "twos": np.where(field >= 2 ** (width - 1), field - 2**width, field),
            "unsigned": field,
            "magnitude": np.where(field >= 2 ** (width - 1), 2 ** (width - 1) - field, field),
        }[coding]

    def mistake_leaves_out_the_top_bit(words, first, width, from_low):
        return (words >> (first if from_low else 16 - first - width)) & (2 ** (width - 1) - 1)


@task(category="dtypes", difficulty=3, function="decode_frames")
class DecodeInterleavedSamples:
    knobs = {
        "size": [3, 2, 5],
        "order": ["little", "big"],
        "signed": [True, False],
        "channels": [2, 3],
        "by_channel": [True, False],
    }
    semantic = {"order": "big"}
    names = {"raw": ["payload", "buffer", "stream"]}
    names_type = {"an integer array": "integer", "as integers": "integer"}

    def ask(size, order, signed, channels, by_channel):
        kind = "signed (two's complement)" if signed else "unsigned"
        shape = f"({channels}, frames)" if by_channel else f"(frames, {channels})"
        end = "least" if order == "little" else "most"
        return [
            f"""`raw` is a uint8 array of audio data. It is a series of frames, each with one sample
            for each of {channels} channels in turn, and a sample is a {8 * size}-bit {kind}
            {order}-endian integer. There is at least one full frame, but the recording may break
            off within the last, which must then be dropped. Decode it into an integer array of
            shape {shape}.""",
            f"""A seismometer sends the bytes in `raw` (dtype uint8). Every {size * channels} bytes
            make a frame of {channels} consecutive {kind} readings, {size} bytes each with the
            {end} significant byte first. I want the readings as integers, in an array of shape
            {shape}. There is at least one full frame. Ignore any bytes after the last full one.""",
        ]

    def example():
        raw = np.array([1, 0, 0, 255, 255, 255, 0, 1, 0, 0, 0, 128, 5, 0, 0, 2, 1, 0, 9], np.uint8)
        return raw

    def cases(rng, size, channels):
        for frames, spare in [(2, 1), (20, 0), (1, 0), (7, size), (3, size * channels - 1)]:
            yield rng.integers(0, 256, frames * (size * channels) + spare).astype(np.uint8)
        yield rng.choice([0, 127, 128, 255], 12 * size * channels).astype(np.uint8)
        lowest = [128] + [0] * (size - 1)
        yield np.array((lowest + lowest[::-1]) * channels, dtype=np.uint8)

    def stress(rng, size, order, channels):
        def encoded(samples, spare):
            data = b"".join(int(sample).to_bytes(size, order) for sample in samples)
            return np.array([*data, *spare], dtype=np.uint8)

        half = 2 ** (8 * size - 1)
        ends = [0, 1, 255, 256, half - 1, half, half + 1, 2 * half - 2, 2 * half - 1]
        yield encoded(rng.permutation(np.repeat(ends, channels)), [255])
        yield encoded([half + 1] * channels, [128] * (size * channels - 1))
        # Silence at either end is data, not padding.
        yield encoded([0] * channels + [half - 1] * channels + [0] * channels, [])
        yield encoded(rng.integers(0, 2 * half, 70 * channels), [0] * size)

    def reference(raw, size, order, signed, channels, by_channel):
        whole = raw[: len(raw) - len(raw) % (size * channels)]
        weights = 256 ** np.arange(size, dtype=np.int64)
        samples = whole.reshape(-1, channels, size) @ (
            weights if order == "little" else weights[::-1]
        )
        if signed:
            samples[samples >= 2 ** (8 * size - 1)] -= 2 ** (8 * size)
        return samples.T if by_channel else samples

    def also_with_from_bytes(raw, size, order, signed, channels, by_channel):
        frames = []
        for start in range(0, len(raw) - size * channels + 1, size * channels):
            pieces = [raw[start + size * c :][:size].tobytes() for c in range(channels)]
            frames.append([int.from_bytes(piece, order, signed=signed) for piece in pieces])
        return np.transpose(frames) if by_channel else frames

    def mistake_skips_the_sign_extension(raw, size, order, signed, channels, by_channel):
        if not signed:
            return NotImplemented
        whole = raw[: len(raw) - len(raw) % (size * channels)]
        weights = 256 ** np.arange(size, dtype=np.int64)
        samples = whole.reshape(-1, channels, size) @ (
            weights if order == "little" else weights[::-1]
        )
        return samples.T if by_channel else samples

    def mistake_takes_the_channels_for_separate_blocks(
        raw, size, order, signed, channels, by_channel
    ):
        whole = raw[: len(raw) - len(raw) % (size * channels)]
        weights = 256 ** np.arange(size, dtype=np.int64)
        samples = whole.reshape(channels, -1, size) @ (
            weights if order == "little" else weights[::-1]
        )
        if signed:
            samples[samples >= 2 ** (8 * size - 1)] -= 2 ** (8 * size)
        return samples if by_channel else samples.T


@task(category="dtypes", difficulty=3, whole_arrays=True)
class DecodeVarintStream:
    knobs = {
        "low_first": [True, False],
        "flag_on_top": [True, False],
        "set_means_more": [True, False],
        "coding": ["unsigned", "zigzag", "twos"],
        "deltas": [False, True],
    }
    semantic = {"low_first": False}
    names = {"stream": ["encoded", "payload", "blob"]}
    names_type = {"an integer array": "integer", "packs integers": "integer"}

    def ask(low_first, flag_on_top, set_means_more, coding, deltas):
        flag, data = ("highest", "low") if flag_on_top else ("lowest", "high")
        more, stop = (1, 0) if set_means_more else (0, 1)
        end = "least" if low_first else "most"
        sign = {
            "unsigned": "The numbers are unsigned.",
            "zigzag": "The assembled values are zigzag-coded: 0, 1, 2, 3, 4, ... stand for 0, -1, "
            "1, -2, 2, ...",
            "twos": "A number of k bytes is read as a two's complement integer of 7k bits.",
        }[coding]
        wanted = "the running totals of the decoded numbers" if deltas else "the decoded numbers"
        return [
            f"""The uint8 array `stream` holds one or more complete variable-length integers, of one
            to five bytes each. A byte's {flag} bit is {more} if the number goes on in the next
            byte, and {stop} if it ends here. The {data} seven bits carry the data, {end}
            significant group first. {sign} I want {wanted} as an integer array.""",
            f"""A search index packs integers into the bytes of `stream` (uint8, not empty). Each is
            written as up to five base-128 digits, starting with the {end} significant, with one
            digit in the {data} seven bits of each byte. The {flag} bit is {stop} on the final byte
            of a number and {more} on all others, and no number is cut off. {sign} How do I get
            {wanted}, in order?""",
        ]

    def example():
        stream = np.array([5, 172, 2, 127, 129, 128, 1, 0], dtype=np.uint8)
        return stream

    def cases(rng, flag_on_top, set_means_more):
        batches = [rng.permutation([1, 1, 2, 2, 3]), rng.integers(1, 6, 40), [5], [1] * 7]
        for lengths in [*batches, rng.integers(1, 4, 25), [2, 5, 1, 4]]:
            digits = rng.integers(0, 128, sum(lengths))
            if len(lengths) == 25:
                digits = rng.choice([0, 1, 63, 64, 127], len(digits))
            flags = np.full(len(digits), 1 if set_means_more else 0)
            flags[np.cumsum(lengths) - 1] ^= 1
            yield (128 * flags + digits if flag_on_top else 2 * digits + flags).astype(np.uint8)

    def stress(rng, low_first, flag_on_top, set_means_more):
        def encoded(numbers):
            """Each number is a list of digits, the most significant first."""
            digits = np.concatenate([number[::-1] if low_first else number for number in numbers])
            flags = np.full(len(digits), 1 if set_means_more else 0)
            flags[np.cumsum([len(number) for number in numbers]) - 1] ^= 1
            return (128 * flags + digits if flag_on_top else 2 * digits + flags).astype(np.uint8)

        # For each length: the least, the greatest, and those on both sides of the sign bit.
        ends = [(1, 0), (63, 127), (64, 0), (64, 1), (127, 127)]
        yield encoded([[top] + [rest] * more for more in range(5) for top, rest in ends])
        yield encoded([[0]])
        yield encoded([[0], [127] * 5, [0], [0]])
        yield encoded([[63, 127, 127, 127, 126]] * 12)
        yield encoded(rng.integers(0, 128, (270, 1)).tolist())

    def reference(stream, low_first, flag_on_top, set_means_more, coding, deltas):
        data = stream.astype(np.int64)
        flags, digits = (data >> 7, data & 127) if flag_on_top else (data & 1, data >> 1)
        ends = np.flatnonzero(flags == (0 if set_means_more else 1))
        lengths = np.diff(ends, prepend=-1)
        starts = ends - lengths + 1
        if low_first:
            place = np.arange(len(data)) - np.repeat(starts, lengths)
        else:
            place = np.repeat(ends, lengths) - np.arange(len(data))
        numbers = np.add.reduceat(digits << (7 * place), starts)
        if coding == "zigzag":
            numbers = (numbers >> 1) ^ -(numbers & 1)
        elif coding == "twos":
            numbers = np.where(2 * numbers >= 128**lengths, numbers - 128**lengths, numbers)
        return numbers.cumsum() if deltas else numbers

    def also_with_a_membership_matrix(
        stream, low_first, flag_on_top, set_means_more, coding, deltas
    ):
        if flag_on_top:
            flags, digits = np.divmod(stream.astype(np.int64), 128)
        else:
            digits, flags = np.divmod(stream.astype(np.int64), 2)
        final = 1 - flags if set_means_more else flags
        member = np.arange(final.sum())[:, None] == final.cumsum() - final
        seen = member.cumsum(axis=1)
        numbers = (member * 128 ** (seen - member if low_first else seen[:, -1:] - seen)) @ digits
        if coding == "zigzag":
            numbers = np.where(numbers % 2, -(numbers + 1) // 2, numbers // 2)
        elif coding == "twos":
            half = 128 ** seen[:, -1] // 2
            numbers = (numbers + half) % (2 * half) - half
        return np.add.accumulate(numbers) if deltas else numbers

    def mistake_shifts_by_eight_bits_per_byte(
        stream, low_first, flag_on_top, set_means_more, coding, deltas
    ):
        data = stream.astype(np.int64)
        flags, digits = (data >> 7, data & 127) if flag_on_top else (data & 1, data >> 1)
        ends = np.flatnonzero(flags == (0 if set_means_more else 1))
        lengths = np.diff(ends, prepend=-1)
        starts = ends - lengths + 1
        place = np.abs(np.arange(len(data)) - np.repeat(starts if low_first else ends, lengths))
        numbers = np.add.reduceat(digits << (8 * place), starts)
        if coding == "zigzag":
            numbers = (numbers >> 1) ^ -(numbers & 1)
        elif coding == "twos":
            numbers = np.where(2 * numbers >= 128**lengths, numbers - 128**lengths, numbers)
        return numbers.cumsum() if deltas else numbers
