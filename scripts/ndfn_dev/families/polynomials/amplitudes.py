"""The sizes against which errors are judged among the zeros.

They are Sonin's sqrt(p^2 + c p'^2), which meets |p| at each peak and is monotonic between. It is
taken as 0 at parameters and degrees where the relative error is small even so.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from ndfn_dev.command import Array
from ndfn_dev.families.polynomials.values import ORDINARY_LIMIT, RECURRENCE_LIMIT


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


def laguerre_derivative_peak(n: Array, alpha: Array | float, x: Array) -> Array:
    return peak(laguerre_pair, n - 1, alpha + 1, x)
