"""The polynomials and their derivatives in Arb, and at high degrees by recurrence in MPFR."""

import math
from collections.abc import Callable
from typing import Any

import gmpy2
from flint import arb

from ndfn_dev.balls import from_arb
from ndfn_dev.references import with_guard_bits

RECURRENCE_LIMIT = 100_000
ORDINARY_LIMIT = 1e6
# From here on Arb's series cancel so much that a recurrence is quicker.
HIGH_DEGREE = 200
Reference = Callable[..., Any]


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
