"""Ways to spread test arguments over a function's domain."""

from collections.abc import Callable, Sequence

import numpy as np

from ndfn_dev.command import Array

Sampler = Callable[[np.random.Generator, int, str], list[Array]]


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


def whole_line(
    rng: np.random.Generator, count: int, dtype: str, places: Sequence[float] | Array, reach: float
) -> Array:
    """Of either sign: all magnitudes, the middling ones, evenly up to `reach`, and the places."""
    quarter = -(-count // 4)
    finite = [place for place in places if place < float(np.finfo(dtype).max) / 2]
    sizes = [
        any_magnitude(rng, quarter, dtype),
        log_uniform(rng, quarter, 2.0**-60, 2.0**10),
        rng.uniform(0, reach, quarter),
        around(rng, quarter, finite, dtype),
    ]
    return either_sign(rng, rng.permutation(np.concatenate(sizes))[:count]).astype(dtype)


def mostly_positive(rng: np.random.Generator, values: Array) -> Array:
    """A few negative values are enough where they lie outside the domain."""
    return np.where(rng.random(len(values)) < 0.9, np.abs(values), values)


def on_line(places: Sequence[float] | Array, reach: float, *, positive: bool = False) -> Sampler:
    """The sampler of a function of one argument."""

    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        x = whole_line(rng, count, dtype, places, reach)
        return [mostly_positive(rng, x) if positive else x]

    return sampler


def mixed(rng: np.random.Generator, dtype: str, *choices: Array) -> Array:
    """Each element from one of the choices, or from the first where that choice is not finite."""
    with np.errstate(all="ignore"):
        chosen = np.choose(rng.integers(len(choices), size=len(choices[0])), choices).astype(dtype)
    return np.where(np.isfinite(chosen), chosen, choices[0].astype(dtype))


def beside(rng: np.random.Generator, values: Array) -> Array:
    """Each value, moved by a relative amount from under an ULP up to a half."""
    with np.errstate(all="ignore"):
        return np.asarray(
            values * (1 + either_sign(rng, log_uniform(rng, len(values), 2.0**-56, 0.5)))
        )


def bisected(function: Callable[[Array], Array], low: Array, high: Array) -> Array:
    """Where a function changes sign between each pair of bounds, or some point if it does not.

    The two bounds have one sign. They are split at their geometric mean, so that 64 steps find
    every bit of a root of any size.
    """
    with np.errstate(all="ignore"):
        starts_negative = function(low) < 0
        for _ in range(64):
            middle = np.copysign(np.sqrt(low * high), low)
            is_left = (function(middle) < 0) == starts_negative
            low, high = np.where(is_left, middle, low), np.where(is_left, high, middle)
    return low
