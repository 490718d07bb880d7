"""The Airy functions, against Arb."""

from functools import partial
from typing import Any

import numpy as np
from scipy import special

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import around, log_uniform, mixed, whole_line

# The seams, and where results leave the ranges of float32 and float64.
PLACES = [11, 12, 24, 26.2, 28.5, 100, 103.9, 104.4, 107.4, 110, 2.0**35, 2.0**38]
OUT_OF_RANGE = 1000


def airy(kind: int, order: int, x: Any) -> Any:
    """Ai or Bi, differentiated `order` times, which is at most twice."""
    bounded = x.min(OUT_OF_RANGE)
    value = (bounded.airy_bi if kind else bounded.airy_ai)(derivative=order % 2)
    return x * value if order == 2 else value


def amplitude(order: int, x: Array) -> Array:
    t = -x.astype(np.float64)
    odd = order % 2
    values = special.airy(-np.clip(t, 0, 100))
    far = t ** (0.25 if odd else -0.25) / np.sqrt(np.pi)
    modulus = np.where(t > 100, far, np.hypot(values[odd], values[2 + odd]))
    return np.where(t > 0, modulus * t ** (order // 2), 0)


def arguments(
    kind: int, order: int, rng: np.random.Generator, count: int, dtype: str
) -> list[Array]:
    zeros = (special.bi_zeros if kind else special.ai_zeros)(300)[order]
    x = mixed(
        rng,
        dtype,
        whole_line(rng, count, dtype, PLACES, 30),
        whole_line(rng, count, dtype, PLACES, 120),
        -log_uniform(rng, count, 1, 2.0**45),
        around(rng, count, np.concatenate([zeros, *[zeros[:30]] * 10]), dtype),
    )
    return [x]


def check(kind: int, order: int) -> Check:
    return Check(
        from_arb(partial(airy, kind, order)),
        partial(arguments, kind, order),
        partial(amplitude, order),
        {"x": partial(amplitude, order + 1)},
        derivatives={"x": from_arb(partial(airy, kind, order + 1))},
    )


CHECKS = {
    "airy_ai": check(0, 0),
    "airy_aip": check(0, 1),
    "airy_bi": check(1, 0),
    "airy_bip": check(1, 1),
}
