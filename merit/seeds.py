"""Random streams named by what they are for, so no draw depends on order or worker count."""

import hashlib
import random


def derive(*key: object) -> int:
    """A 53-bit seed (exact in any JSON reader) for a key such as (seed, template, index, purpose)."""
    digest = hashlib.blake2b("\x1f".join(map(str, key)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> 11


def stream(*key: object) -> random.Random:
    """The stream for a key. For arrays, use `numpy.random.default_rng(derive(...))`."""
    return random.Random(derive(*key))
