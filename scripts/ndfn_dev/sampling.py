"""Ways to spread test arguments over a function's domain."""

from collections.abc import Sequence

import numpy as np

from ndfn_dev.command import Array


def log_uniform(rng: np.random.Generator, count: int, low: float, high: float) -> Array:
    return np.asarray(np.exp2(rng.uniform(np.log2(low), np.log2(high), count)))


def any_magnitude(rng: np.random.Generator, count: int, dtype: str) -> Array:
    """Positive numbers from the least subnormal to the largest finite one."""
    info = np.finfo(dtype)
    return log_uniform(rng, count, float(info.smallest_subnormal), float(info.max) / 1.001)


def around(
    rng: np.random.Generator, count: int, places: Sequence[float] | Array, dtype: str
) -> Array:
    """At and beside these places: from 0 to a million representable numbers away."""
    centres = rng.choice(np.asarray(places), count).astype(dtype)
    steps = np.floor(log_uniform(rng, count, 0.25, 1e6)) * rng.choice([-1, 1], count)
    return np.asarray(centres + steps * np.spacing(centres))


def either_sign(rng: np.random.Generator, values: Array) -> Array:
    return np.asarray(values * rng.choice([-1, 1], len(values)))
