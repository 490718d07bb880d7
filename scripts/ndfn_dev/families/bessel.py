"""Bessel functions of whole order, against MPFR."""

from collections.abc import Callable
from functools import partial
from typing import Any

import gmpy2
import numpy as np
from scipy import special

from ndfn_dev.command import Array
from ndfn_dev.references import Check, with_guard_bits
from ndfn_dev.sampling import any_magnitude, around, either_sign, log_uniform

SEAMS = [2.0**-14, 1 / 16, 1, 5, 32, 64, 90, 2.0**26]
TURNING_POINTS = [
    (63, 62.5),
    (64, 64),
    (1011, 1010.1220884753371),
    (1019, 1019.1441804166761),
    (1020, 1019.3793959103955),
    (1020, 1028),
    (1023, 1015),
    (1024, 1025),
    (1020, -1019.5),
]
ZEROS: dict[str, Callable[[int, int], Array]] = {"j": special.jn_zeros, "y": special.yn_zeros}


def mpfr_bessel(kind: str, n: int, x: float) -> Any:
    function = gmpy2.jn if kind == "j" else gmpy2.yn
    # gmpy2 2.1 takes the order last, and 2.3 first.
    return function(x, n) if gmpy2.version().startswith("2.1") else function(n, x)


def by_recurrence(kind: str, n: int, x: Any) -> Any:
    current, following = mpfr_bessel(kind, 0, x), mpfr_bessel(kind, 1, x)
    for k in range(1, n):
        current, following = following, 2 * k * following / x - current
    return following if x != 0 else mpfr_bessel(kind, 0, x)


def reference(kind: str, n: int, x: float) -> Any:
    if n < 40 or (kind == "j" and abs(x) <= n):
        return mpfr_bessel(kind, n, x)
    # MPFR takes seconds over a high order. The recurrence is an identity, and stable here.
    return with_guard_bits(64, partial(by_recurrence, kind, n))(x)


def amplitude(n: Array | int, x: Array) -> Array:
    """sqrt(J^2 + Y^2) beyond the turning point, but not under 1/2, where Y's pole swells it."""
    size = np.abs(x.astype(np.float64))
    with np.errstate(all="ignore"):
        modulus = np.where(size > 1e7, np.sqrt(2 / np.pi / size), np.abs(special.hankel1(n, size)))
    return np.where(size > np.maximum(n, 0.5), modulus, 0)


def slope_amplitude(n: Array | int, x: Array) -> Array:
    """The same for the derivatives. That of J has no zero before the turning point either."""
    size = np.abs(x.astype(np.float64))
    with np.errstate(all="ignore"):
        modulus = np.where(size > 1e7, np.sqrt(2 / np.pi / size), np.abs(special.h1vp(n, size)))
    return np.where(size > np.maximum(n, 0.5), modulus, 0)


def arguments_at(kind: str, n: int, rng: np.random.Generator, count: int, dtype: str) -> Array:
    share = -(-count // 6)
    x = np.concatenate(
        [
            any_magnitude(rng, share, dtype),
            # MPFR takes long over J between 10 n and n^2.
            log_uniform(rng, share, 1e-3, 1e9) if n < 40 else rng.uniform(0, 3 * n, share),
            rng.uniform(0, 2 * n + 100, share),
            np.abs(n + rng.normal(0, 3 * np.cbrt(n + 1), share)),
            around(rng, share, [*SEAMS, max(n, 1)], dtype),
            around(rng, share, ZEROS[kind](n, 30), dtype),
        ]
    )
    x = rng.permutation(x)[:count]
    return np.asarray(either_sign(rng, x) if kind == "j" else x, dtype)


def any_order(kind: str, rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    orders = [*range(18), 24, 31, 32, 50, 100, 255, 256, 600, 1023, 1024, 1100]
    share = -(-count // len(orders))
    x = np.concatenate([arguments_at(kind, n, rng, share, dtype) for n in orders])
    shuffled = rng.permutation(len(x))
    return [np.repeat(orders, share).astype(np.int32)[shuffled], x[shuffled]]


def at_order(kind: str, n: int) -> Check:
    return Check(
        partial(reference, kind, n),
        lambda rng, count, dtype: [arguments_at(kind, n, rng, count, dtype)],
        partial(amplitude, n),
        {"x": partial(slope_amplitude, n)},
    )


CHECKS = {f"{kind}{n}": at_order(kind, n) for kind in "jy" for n in (0, 1)} | {
    f"{kind}n": Check(
        partial(reference, kind),
        partial(any_order, kind),
        amplitude,
        {"x": slope_amplitude},
        pinned=TURNING_POINTS if kind == "j" else (),
    )
    for kind in "jy"
}
