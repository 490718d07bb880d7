"""Arguments beyond the working ranges: high degrees, unusual parameters, zeros and seams."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ndfn_dev.command import Array
from ndfn_dev.families.polynomials.amplitudes import (
    gegenbauer_pair,
    hermite_pair,
    jacobi_pair,
    laguerre_pair,
    lpmv_pair,
)
from ndfn_dev.families.polynomials.values import ORDINARY_LIMIT
from ndfn_dev.sampling import any_magnitude, around, either_sign, log_uniform, mixed

Rng = np.random.Generator


def degrees(rng: Rng, count: int, highest: float, share: float) -> Array:
    """Mostly low, a few negative, and this share high or at a seam."""
    n = np.where(
        rng.random(count) < 0.8, rng.integers(-3, 25, count), log_uniform(rng, count, 20, 130)
    )
    seams = rng.choice([63, 64, 127, 128, 499, 500, 501, 502, 1000, 1001, 6000, 6001], count)
    high = np.where(rng.random(count) < 0.8, log_uniform(rng, count, 130, highest), seams)
    return np.where(rng.random(count) < share, high, n).astype(np.int64)


def parameters(rng: Rng, count: int, dtype: str) -> Array:
    return mixed(
        rng,
        dtype,
        rng.uniform(-1, 6, count),
        rng.uniform(-1, 50, count),
        rng.uniform(-30, 0, count),
        rng.integers(-24, 8, count) / 2,
        either_sign(rng, log_uniform(rng, count, 1e-7, 1e8)),
        np.where(
            rng.random(count) < 0.3,
            either_sign(rng, any_magnitude(rng, count, dtype)),
            around(rng, count, [-3, -2, -1.5, -1, -0.5, 2.0**-20, 256, ORDINARY_LIMIT], dtype),
        ),
    )


def points(rng: Rng, dtype: str, pair: Callable[[Array], Any], among_zeros: Array) -> Array:
    """Of all sizes, among the zeros, beside one by Newton's method, and at the seams."""
    count, zero = len(among_zeros), among_zeros
    with np.errstate(all="ignore"):
        for _ in range(8):
            value, derivative, _c = pair(zero)
            zero = zero - value / derivative
        beside_zero = zero * (1 + either_sign(rng, log_uniform(rng, count, 2.0**-60, 2.0**-18)))
    sizes = mixed(
        rng,
        dtype,
        log_uniform(rng, count, 2.0**-60, 2.0**12),
        any_magnitude(rng, count, dtype),
        1 + either_sign(rng, log_uniform(rng, count, 2.0**-53, 1)),
        around(rng, count, [0, 0.5, 0.5**0.5, 1], dtype),
    )
    return mixed(rng, dtype, among_zeros, beside_zero, *[either_sign(rng, sizes)] * 2)


def low_degree(n: Array) -> Array:
    return np.clip(n, 1, 130)


def on_interval(alpha: float, rng: Rng, count: int, dtype: str) -> list[Array]:
    n = degrees(rng, count, 2.0**53 - 1, 0.2)
    middling = rng.random(count) < 0.02
    n = np.where(middling, log_uniform(rng, count, 1000, 3e5).astype(np.int64), n)
    n = np.where(rng.random(count) < 0.15, log_uniform(rng, count, 100, 6000).astype(np.int64), n)
    exponent = np.full(count, alpha - 0.5)
    pair = partial(jacobi_pair, low_degree(n), exponent, exponent)
    x = points(rng, dtype, pair, rng.uniform(-1, 1, count))
    # Stieltjes' expansion begins 24 radians of phase from an end.
    beside_end = either_sign(rng, np.cos(rng.uniform(16, 32, count) / np.maximum(n, 32)))
    x = np.where((n > 100) & (rng.random(count) < 0.2), beside_end, x).astype(dtype)
    return [np.where(rng.random(count) < 0.2, -n, n), x]


def for_hermite(leading: int, rng: Rng, count: int, dtype: str) -> list[Array]:
    n = degrees(rng, count, 5000, 0.1)
    among_zeros = rng.uniform(-2.2, 2.2, count) * np.sqrt(np.abs(n) / leading + 1)
    return [n, points(rng, dtype, partial(hermite_pair, leading, low_degree(n)), among_zeros)]


def for_laguerre(rng: Rng, count: int, dtype: str, *, general: bool) -> list[Array]:
    n = degrees(rng, count, 5000, 0.06)
    alpha = parameters(rng, count, dtype).astype(float) if general else np.zeros(count)
    size = np.minimum(np.abs(alpha), 1e30)
    among_zeros = (np.sqrt(size + np.abs(n)) + rng.uniform(-1, 1, count) * np.sqrt(np.abs(n))) ** 2
    x = points(rng, dtype, partial(laguerre_pair, low_degree(n), alpha), among_zeros)
    return [n, alpha.astype(dtype), x] if general else [n, x]


def for_gegenbauer(rng: Rng, count: int, dtype: str) -> list[Array]:
    n, alpha = degrees(rng, count, 5000, 0.06), parameters(rng, count, dtype)
    pair = partial(gegenbauer_pair, low_degree(n), alpha.astype(float))
    x = points(rng, dtype, pair, rng.uniform(-1, 1, count))
    # Taylor's series ends at a phase of 0.35.
    waves = np.sqrt(np.maximum(n, 1) * (np.abs(n) + 16 + 2 * np.minimum(np.abs(alpha), 1e30)))
    about_zero = rng.uniform(-0.5, 0.5, count) / waves
    x = np.where((n > 60) & (rng.random(count) < 0.3), about_zero, x)
    # The series beside an end serves a negative alpha, up to n^2 (1 - |x|) = 1000.
    gap = either_sign(rng, log_uniform(rng, count, 0.01, 1500)) / np.maximum(n, 40) ** 2
    is_beside_end = (alpha < -1) & (n > 10) & (rng.random(count) < 0.4)
    return [n, alpha, np.where(is_beside_end, either_sign(rng, 1 - gap), x).astype(dtype)]


def for_jacobi(rng: Rng, count: int, dtype: str) -> list[Array]:
    n, alpha = degrees(rng, count, 5000, 0.04), parameters(rng, count, dtype)
    beta = mixed(rng, dtype, *[parameters(rng, count, dtype)] * 4, alpha, -alpha)
    pair = partial(jacobi_pair, low_degree(n), alpha.astype(float), beta.astype(float))
    return [n, alpha, beta, points(rng, dtype, pair, rng.uniform(-1, 1, count))]


def for_lpmv(rng: Rng, count: int, dtype: str) -> list[Array]:
    n = degrees(rng, count, 3000, 0.04)
    any_order = rng.uniform(-1.1, 1.1, count) * (np.abs(n) + 1)
    m = np.where(rng.random(count) < 0.5, rng.integers(-3, 6, count), any_order).astype(np.int64)
    x = points(rng, dtype, partial(lpmv_pair, m, low_degree(n)), rng.uniform(-1, 1, count))
    return [m, np.where(rng.random(count) < 0.1, -n, n), x]
