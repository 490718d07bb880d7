"""How each orthogonal polynomial is checked."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.families.polynomials.amplitudes import (
    gegenbauer_derivative_peak,
    gegenbauer_pair,
    hermite_pair,
    jacobi_derivative_peak,
    jacobi_pair,
    laguerre_derivative_peak,
    laguerre_pair,
    lpmv_derivative_peak,
    lpmv_peak,
    peak,
    unreflected,
)
from ndfn_dev.families.polynomials.sampling import (
    for_gegenbauer,
    for_hermite,
    for_jacobi,
    for_laguerre,
    for_lpmv,
    on_interval,
)
from ndfn_dev.families.polynomials.values import (
    ORDINARY_LIMIT,
    RECURRENCE_LIMIT,
    Reference,
    chebyt,
    chebyu,
    chebyu_derivative,
    gegenbauer,
    gegenbauer_derivative,
    hermite,
    hermite_derivative,
    hermitenorm,
    jacobi,
    jacobi_derivative,
    laguerre,
    laguerre_derivative,
    legendre,
    legendre_derivative,
    lpmv,
    lpmv_derivative,
)
from ndfn_dev.references import Check

BALL_LIMIT = 500


def past_limits(least: float, limit: int, n: Array, *rest: Array, variable: str) -> Array:
    unusual = np.any([(a <= least) | (a > ORDINARY_LIMIT) for a in rest[:-1]], axis=0)
    no_expansion = variable in ("alpha", "beta")
    return np.asarray((unusual & (n > limit)) | (no_expansion & (n > RECURRENCE_LIMIT)))


def at_alpha(alpha: float, curve: Reference) -> Reference:
    return lambda n, x: curve(n, alpha, x)


def of_arb(
    value: Reference, derivative: Reference, *rest: Any, pinned: Sequence[Any] = ()
) -> Check:
    sampler, amplitude, derivative_amplitude = rest
    return Check(
        from_arb(value, 8192),
        sampler,
        amplitude,
        {"x": derivative_amplitude},
        pinned=pinned,
        derivatives={"x": from_arb(derivative, 8192)},
    )


def hermite_check(polynomial: Reference, leading: int) -> Check:
    size = partial(peak, partial(hermite_pair, leading))
    return of_arb(
        polynomial,
        partial(hermite_derivative, polynomial, leading),
        partial(for_hermite, leading),
        size,
        lambda n, x: leading * n * size(n - 1, x),
    )


CHECKS = {
    "eval_legendre": of_arb(
        legendre,
        legendre_derivative,
        partial(on_interval, 0.5),
        lambda n, x: peak(gegenbauer_pair, unreflected(n, 1), 0.5, x),
        lambda n, x: gegenbauer_derivative_peak(unreflected(n, 1), 0.5, x),
        pinned=[(100_000, 0.3), (100_001, 0.3), (100_001, 1e-30), (10**9, 1 - 2.0**-45)],
    ),
    "eval_chebyt": of_arb(
        chebyt,
        lambda n, x: n * chebyu(n - 1, x),
        partial(on_interval, 0),
        lambda _, x: 1.0 * (np.abs(x) <= 1),
        lambda n, x: np.abs(n) * peak(gegenbauer_pair, np.abs(n) - 1, 1, x),
    ),
    "eval_chebyu": of_arb(
        chebyu,
        chebyu_derivative,
        partial(on_interval, 1),
        lambda n, x: peak(gegenbauer_pair, unreflected(n, 2), 1, x),
        lambda n, x: gegenbauer_derivative_peak(unreflected(n, 2), 1, x),
    ),
    "eval_hermite": hermite_check(hermite, 2),
    "eval_hermitenorm": hermite_check(hermitenorm, 1),
    "eval_laguerre": Check(
        at_alpha(0, laguerre),
        partial(for_laguerre, general=False),
        at_alpha(0, partial(peak, laguerre_pair)),
        {"x": at_alpha(0, laguerre_derivative_peak)},
        pinned=[(1, 1), (100_000, 1e-3), (100_000, 150)],
        derivatives={"x": at_alpha(0, laguerre_derivative)},
    ),
    "eval_genlaguerre": Check(
        laguerre,
        partial(for_laguerre, general=True),
        partial(peak, laguerre_pair),
        {"x": laguerre_derivative_peak},
        partial(past_limits, -1, BALL_LIMIT),
        [
            (100, 100, 100),
            (20_000, -0.75, 3),
            (2, 1e20, 1e20),
            (500, -20.5, 60),
            (278, 3178150232064, 3178160979968),
            (3, -1e9, -1e9 + 5000),
        ],
        {"x": laguerre_derivative},
    ),
    "eval_gegenbauer": Check(
        gegenbauer,
        for_gegenbauer,
        partial(peak, gegenbauer_pair),
        {"x": gegenbauer_derivative_peak},
        partial(past_limits, -0.5, 2 * BALL_LIMIT),
        [
            (5, 0, 0.3),
            (14, -10, -1.9563723942163183e27),
            (1000, -7.25, 0.9),
            (100_001, -0.25, 0.4),
            (100_002, 50, 0.99999),
        ],
        {"x": gegenbauer_derivative},
    ),
    "eval_jacobi": Check(
        jacobi,
        for_jacobi,
        partial(peak, jacobi_pair),
        {"x": jacobi_derivative_peak},
        partial(past_limits, -1, BALL_LIMIT),
        [
            (2001, 3, 3, 1e-30),
            (40, 9.5e112, 9.5e112, -2.6e-275),
            (11, -1.9e296, -1.9e296, -1e-191),
            (23, -0.9999999999961389, -0.9999999999961389, 1.00147313385191),
            (7, 3e9, 1e9, -0.49999),
            (2001, 1e-25, 0, 1e-28),
            (501, 7997.643287530355, 7997.643287530355, 1.8376083969033877e-208),
            (500, -1, -1, 0.1),
            (26, -9.999999701976776, -10.000000000001137, 0.9999999403953552),
            (34, -12, -14.999999999999893, 1.0000000000000018),
            (100_001, 9.5, 0.3, -0.6),
            (20_000, 1.5, -0.25, 0.7),
        ],
        {"x": jacobi_derivative},
    ),
    "lpmv": of_arb(lpmv, lpmv_derivative, for_lpmv, lpmv_peak, lpmv_derivative_peak),
}
