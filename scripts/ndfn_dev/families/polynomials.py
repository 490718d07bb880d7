"""Orthogonal polynomials, against Arb, and at high degrees the three-term recurrence in MPFR."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import gmpy2
import numpy as np
from flint import arb
from scipy import special

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check, with_guard_bits
from ndfn_dev.sampling import any_magnitude, around, either_sign, log_uniform, mixed

BALL_LIMIT, RECURRENCE_LIMIT = 500, 100_000
ORDINARY_LIMIT = 1e6
# From here on Arb's series cancel so much that a recurrence is quicker.
HIGH_DEGREE = 200
Reference = Callable[..., Any]
Curve = Callable[..., Array]
Rng = np.random.Generator


def falling_binomials(top: Any, count: int) -> list[Any]:
    row = [arb(1)]
    for k in range(count):
        row.append(row[-1] * (top - k) / (k + 1))
    return row


def jacobi_ball(n: int, alpha: Any, beta: Any, x: Any) -> Any:
    if x < 0:
        return (-1) ** n * jacobi_ball(n, beta, alpha, -x)
    if x == 0 and alpha == beta and n % 2:
        return 0
    if alpha > -1 and beta > -1:
        return x.jacobi_p(n, alpha, beta)
    # DLMF 18.5.8 has no poles.
    first, second = falling_binomials(n + alpha, n), falling_binomials(n + beta, n)
    total, power = arb(0), arb(1)
    for k in range(n + 1):
        total = total * (x - 1) + first[k] * second[n - k] * power
        power *= x + 1
    return total / 2**n


def gegenbauer_ball(n: int, alpha: Any, x: Any) -> Any:
    """DLMF 18.5.10, by Horner's rule."""
    half = n // 2
    term = arb(alpha).rising(n - half) / (math.factorial(half) * (-1) ** half)
    total, square = term, 4 * x * x
    for k in range(half, 0, -1):
        term *= -square * (alpha + (n - k)) * k / ((n - 2 * k + 1) * (n - 2 * k + 2))
        total += term
    return total * 2 * x if n % 2 else total


def laguerre_ball(n: int, alpha: Any, x: Any) -> Any:
    if alpha > -1:
        return x.laguerre_l(n, alpha)
    total = arb(0)
    for k, binomial in enumerate(falling_binomials(n + alpha, n)):
        total = binomial - total * x / (n - k + 1)
    return total


def jacobi_recurrence(n: Any, a: Any, b: Any, x: Any) -> Any:
    previous, current = 1, ((a - b) + (a + b + 2) * x) / 2
    skew = (a - b) * (a + b)
    for k in range(1, int(n)):
        s = 2 * k + a + b
        numerator = (s + 1) * (s * (s + 2) * x + skew) * current - 2 * (k + a) * (k + b) * (
            s + 2
        ) * previous
        previous, current = current, numerator / (2 * (k + 1) * (s - k + 1) * s)
    return current


def gegenbauer_recurrence(n: Any, alpha: Any, x: Any) -> Any:
    previous, current = 0, gmpy2.mpfr(1)
    for k in range(int(n)):
        previous, current = (
            current,
            (2 * (k + alpha) * x * current - (k - 1 + 2 * alpha) * previous) / (k + 1),
        )
    return current


def laguerre_recurrence(n: Any, alpha: Any, x: Any) -> Any:
    previous, current = 0, gmpy2.mpfr(1)
    for k in range(int(n)):
        previous, current = (
            current,
            ((2 * k + 1 + alpha - x) * current - (k + alpha) * previous) / (k + 1),
        )
    return current


def by_degree(ball: Reference, recurrence: Reference, least: float) -> Reference:
    """The recurrence is stable where the parameters are over `least`."""
    low, high = from_arb(ball, 16384), with_guard_bits(192, recurrence)

    def reference(n: int, *rest: Any) -> Any:
        if n <= 0:
            return gmpy2.mpfr(n == 0)
        is_stable = all(least < parameter for parameter in rest[:-1])
        return (high if n >= HIGH_DEGREE and is_stable else low)(n, *rest)

    return reference


jacobi = by_degree(jacobi_ball, jacobi_recurrence, -1)
gegenbauer = by_degree(gegenbauer_ball, gegenbauer_recurrence, -0.5)
laguerre = by_degree(laguerre_ball, laguerre_recurrence, -1)


def exact_sum(*terms: float) -> Any:
    return with_guard_bits(2200, lambda *numbers: sum(numbers))(*terms)


def jacobi_derivative(n: int, alpha: float, beta: float, x: float) -> Any:
    lower_degree = jacobi(n - 1, exact_sum(alpha, 1), exact_sum(beta, 1), x)
    factor = exact_sum(alpha, beta, n + 1) / 2
    return 0 if factor == 0 else None if lower_degree is None else factor * lower_degree


def gegenbauer_derivative(n: int, alpha: float, x: float) -> Any:
    lower_degree = gegenbauer(n - 1, exact_sum(alpha, 1), x)
    return 0 if alpha == 0 else None if lower_degree is None else 2 * lower_degree * alpha


def laguerre_derivative(n: int, alpha: float, x: float) -> Any:
    lower_degree = laguerre(n - 1, exact_sum(alpha, 1), x)
    return None if lower_degree is None else -lower_degree


def chebyt(n: int, x: Any) -> Any:
    return x.chebyshev_t(abs(n))


def chebyu(n: int, x: Any) -> Any:
    return 0 * x if n == -1 else x.chebyshev_u(n) if n >= 0 else -x.chebyshev_u(-n - 2)


def chebyu_derivative(n: int, x: Any) -> Any:
    if n in (0, -1, -2):
        return 0
    if abs(x) == 1:
        return (x if n % 2 == 0 else 1) * arb(n * (n + 1) * (n + 2)) / 3
    return ((n + 1) * chebyt(n + 1, x) - x * chebyu(n, x)) / (x * x - 1)


def legendre(n: int, x: Any) -> Any:
    n = max(n, -n - 1)
    if x < 0:
        return (-1) ** (n % 2) * legendre(n, -x)
    if x <= 1 or n < HIGH_DEGREE:
        return x.legendre_p(n)
    if n * x.acosh() > 800:
        return math.inf
    # The terms are positive, and each of those left out is under a quarter of the one before.
    total = term = arb(1)
    for k in range(n):
        term *= (x - 1) * ((n - k) * (n + k + 1)) / (2 * (k + 1) ** 2)
        total += term
        if term < total * 2.0**-200:
            break
    return total


def legendre_derivative(n: int, x: Any) -> Any:
    n = max(n, -n - 1)
    if abs(x) == 1:
        return (x if n % 2 == 0 else 1) * arb(n * (n + 1)) / 2
    if isinstance(value := legendre(n, x), float):
        return value * (1 if x > 0 else -1)
    return n * (x * value - legendre(n - 1, x)) / (x * x - 1)


def hermite(n: int, x: Any) -> Any:
    return math.nan if n < 0 else x.hermite_h(n)


def hermitenorm(n: int, x: Any) -> Any:
    return hermite(n, x / arb(2).sqrt()) / arb(2).sqrt() ** n


def hermite_derivative(polynomial: Reference, leading: int, n: int, x: Any) -> Any:
    """The polynomial's leading term is (leading x)^n, so `leading` is 2 for H and 1 for He."""
    return 0 if n == 0 else leading * n * polynomial(n - 1, x)


def lpmv(m: int, n: int, x: Any) -> Any:
    n = max(n, -n - 1)
    if m == 0:
        return legendre(n, x)
    if m < -n or abs(x) > 1:
        return math.nan
    if m > n or abs(x) == 1 or (x == 0 and (n + m) % 2):
        return 0
    return (-1) ** ((n + m) % 2) * (-x).legendre_p(n, m) if x < 0 else x.legendre_p(n, m)


def lpmv_derivative(m: int, n: int, x: Any) -> Any:
    """DLMF 14.10.4."""
    n = max(n, -n - 1)
    if m == 0:
        return legendre_derivative(n, x)
    if m < -n or abs(x) > 1:
        return math.nan
    if abs(x) == 1:
        return None
    return ((m - n - 1) * lpmv(m, n + 1, x) + (n + 1) * x * lpmv(m, n, x)) / (1 - x * x)


# Amplitudes are Sonin's sqrt(p^2 + c p'^2), which meets |p| at each peak and is monotonic between.
# It is taken as 0 at parameters and degrees where the relative error is small even so.


def rough_jacobi(n: Array, alpha: Array, beta: Array, x: Array) -> Array:
    a, b = np.where(x < 0, beta, alpha), np.where(x < 0, alpha, beta)
    return np.asarray(np.where(x < 0, -1.0, 1.0) ** n * special.eval_jacobi(n, a, b, np.abs(x)))


def in_reach(n: Array) -> Array:
    """The degree as SciPy's recurrences want it, or 0."""
    return np.where((n > 0) & (n <= RECURRENCE_LIMIT), n, 0).astype(np.int64)


def jacobi_pair(n: Array, a: Array, b: Array, x: Array) -> tuple[Array, Array, Array]:
    """The value, the derivative and Sonin's c."""
    derivative = (n + a + b + 1) / 2 * rough_jacobi(n - 1, a + 1, b + 1, x)
    c = np.where(np.minimum(a, b) > -1, (1 - x * x) / (n * (n + a + b + 1)), np.nan)
    return rough_jacobi(n, a, b, x), derivative, c


def gegenbauer_pair(n: Array, a: Array, x: Array) -> tuple[Array, Array, Array]:
    value, derivative, c = jacobi_pair(n, a - 0.5, a - 0.5, x)
    logs = special.gammaln([n + 2 * a, a + 0.5, 2 * a, n + a + 0.5])
    size = np.exp(logs[0] + logs[1] - logs[2] - logs[3])
    return size * value, size * derivative, np.where(a <= ORDINARY_LIMIT, c, np.nan)


def laguerre_pair(n: Array, a: Array, x: Array) -> tuple[Array, Array, Array]:
    return special.eval_genlaguerre(n, a, x), -special.eval_genlaguerre(n - 1, a + 1, x), x / n


def hermite_pair(leading: int, n: Array, x: Array) -> tuple[Array, Array, Array]:
    curve = special.eval_hermite if leading == 2 else special.eval_hermitenorm
    return curve(n, x), leading * n * curve(np.maximum(n - 1, 0), x), 1 / (leading * n)


def peak(pair: Callable[..., Any], n: Array, *rest: Array | float) -> Array:
    value, derivative, c = pair(in_reach(n), *(np.broadcast_to(a, n.shape) for a in rest))
    return np.where((c >= 0) & (in_reach(n) > 0), np.hypot(value, derivative * np.sqrt(c)), 0)


def gegenbauer_derivative_peak(n: Array, alpha: Array | float, x: Array) -> Array:
    return np.asarray(2 * np.abs(alpha) * peak(gegenbauer_pair, n - 1, alpha + 1, x))


def jacobi_derivative_peak(n: Array, a: Array, b: Array, x: Array) -> Array:
    return np.asarray(np.abs(n + a + b + 1) / 2 * peak(jacobi_pair, n - 1, a + 1, b + 1, x))


def unreflected(n: Array, shift: int) -> Array:
    return np.asarray(np.maximum(n, -n - shift))


def lpmv_pair(m: Array, n: Array, x: Array) -> tuple[Array, Array, Array]:
    """Of the polynomial factor."""
    return gegenbauer_pair(in_reach(unreflected(n, 1) - np.abs(m)), np.abs(m) + 0.5, x)


def lpmv_peak(m: Array, n: Array, x: Array) -> Array:
    order, n = np.abs(m), unreflected(n, 1)
    log_factor = special.gammaln(order + 0.5) + special.xlogy(order / 2, 4 * (1 - x) * (1 + x))
    log_factor += (m < 0) * (special.gammaln(n - order + 1) - special.gammaln(n + order + 1))
    return np.asarray(
        np.exp(log_factor) / np.sqrt(np.pi) * peak(gegenbauer_pair, n - order, order + 0.5, x)
    )


def lpmv_derivative_peak(m: Array, n: Array, x: Array) -> Array:
    """The value's, times the local wave number."""
    square, degree = (1 - x) * (1 + x), unreflected(n, 1) + 0.5
    waves = np.sqrt(np.maximum(degree**2 - m * m / square, 1) / square)
    return np.where(
        m == 0, gegenbauer_derivative_peak(unreflected(n, 1), 0.5, x), lpmv_peak(m, n, x) * waves
    )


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


def laguerre_derivative_peak(n: Array, alpha: Array | float, x: Array) -> Array:
    return peak(laguerre_pair, n - 1, alpha + 1, x)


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
