"""The statistical distributions, as cases of the gamma, beta and F distributions."""

import math
from functools import partial
from typing import Any

import numpy as np
from flint import arb, ctx

from ndfn_dev.command import Array
from ndfn_dev.families.incomplete import (
    beta_variables,
    gamma_points,
    gamma_variables,
    ratios,
    seam_odds,
    shape_and_chance,
    shape_pairs,
    shapes,
    shapes_and_chance,
)
from ndfn_dev.sampling import beside, either_sign, log_uniform, mixed
from ndfn_dev.tails import (
    BETA,
    GAMMA,
    LAST,
    LOWER,
    RATIO,
    UPPER,
    VALUE,
    check_of,
    quantile,
    tail,
)


def scaled(result: Any, factor: Any) -> Any:
    return result * factor if isinstance(result, arb) else result


def chi_square(side: int, part: int, df: Any, x: Any) -> Any:
    return scaled(tail(GAMMA, side, part, df / 2, x / 2), 1 if part == VALUE else 0.5)


def chi_square_inverse(part: int, df: Any, p: Any) -> Any:
    return scaled(quantile(GAMMA, UPPER, part, df / 2, p), 1 if part >= 0 else 2)


def fisher(solve: Any, side: int, part: int, dfn: Any, dfd: Any, last: Any) -> Any:
    return scaled(solve(RATIO, side, part, dfn / 2, dfd / 2, last), 0.5 if part >= 0 else 1)


def student(part: int, df: Any, t: Any) -> Any:
    ctx.prec += 53
    half = scaled(fisher(tail, UPPER, 1 if part == 0 else part, arb(1), df, t * t), 0.5)
    if part == VALUE:
        return half if t < 0 or half is None else 1 - half
    return scaled(half, -2 * abs(t) if part == LAST else -t.sgn())


def student_inverse(part: int, df: Any, p: Any) -> Any:
    if p == 0.5 and df > 0:
        return None if part == LAST else 0
    sign, both_tails = (-1, 2 * p) if p < 0.5 else (1, 2 - 2 * p)
    square = fisher(quantile, UPPER, VALUE, arb(1), df, both_tails)
    if not isinstance(square, arb):
        return square
    if part == VALUE:
        return sign * square.sqrt()
    derivative = fisher(quantile, UPPER, 1 if part == 0 else part, arb(1), df, both_tails)
    return scaled(derivative, (-2 if part == LAST else sign) / (2 * square.sqrt()))


def poisson(side: int, part: int, k: int, m: Any) -> Any:
    return math.nan if k < 0 else tail(GAMMA, -side, part, arb(k + 1), m)


def binomial(side: int, part: int, k: int, n: int, p: Any) -> Any:
    if k > n or p < 0 or p > 1 or (k < 0 and side == LOWER):
        return math.nan
    if k < 0 or k == n:
        return int(part == VALUE and (k < 0 or side == LOWER))
    return tail(BETA, -side, part, arb(k + 1), arb(n - k), p)


def fisher_amplitude(index: int, dfn: Array, dfd: Array, last: Array, *, inverse: bool) -> Array:
    def size(*point: float) -> float:
        ctx.prec = 256
        a, b, x = map(arb, point)
        if inverse:
            found = fisher(quantile, LOWER, VALUE, a, b, x)
        else:
            found = scaled(fisher(tail, LOWER, LAST, a, b, x), x)
        d = (a, b)[index]
        found = scaled(found, (1 + min(a, b)).sqrt() / (d * (1 + d)))
        return float(found) if isinstance(found, arb) and found.rel_accuracy_bits() > 4 else 0

    return np.array(list(map(size, dfn.tolist(), dfd.tolist(), last.tolist())))


def fisher_check(solve: Any, side: int, last: str, elsewhere: Any) -> Any:
    amplitudes = {
        name: partial(fisher_amplitude, index, inverse=solve is quantile)
        for index, name in enumerate(("dfn", "dfd"))
    }
    formula = partial(fisher, solve, side)
    return check_of(formula, ("dfn", "dfd", last), elsewhere, derivative_amplitudes=amplitudes)


def chi_square_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """Doubled, so that they keep to the seams."""
    halves = gamma_points(rng, count, dtype)
    with np.errstate(over="ignore"):
        return [np.where(np.isfinite(2 * half), 2 * half, half) for half in halves]


def student_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    df = shapes(rng, count, dtype)
    squares = [np.minimum(np.abs(df) / 10, 256), np.minimum(np.abs(df), 1) / 4096]
    seams = [beside(rng, np.sqrt(square)) for square in squares]
    anywhere = ratios(rng, dtype, np.ones(count))
    sizes = mixed(
        rng, dtype, rng.uniform(0, 40, count), rng.uniform(0, 6, count), anywhere, anywhere, *seams
    )
    return [df, either_sign(rng, sizes).astype(dtype)]


def fisher_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    dfn, dfd = shape_pairs(rng, count, dtype)
    with np.errstate(all="ignore"):
        near = ratios(rng, dtype, dfn, dfd)
        seams = [odds * dfd / dfn for odds in seam_odds(rng, dfn / 2, dfd / 2)]
        return [
            dfn,
            dfd,
            mixed(rng, dtype, rng.uniform(0, 20, count), near, near, near / dfn, *seams),
        ]


def counts(rng: np.random.Generator, count: int) -> Array:
    sizes = [rng.uniform(-2, 70, count), *(log_uniform(rng, count, 1, 2.0**e) for e in (16, 52))]
    return mixed(rng, "float64", *sizes).astype(np.int64)


def poisson_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    k = counts(rng, count)
    return [k, gamma_variables(rng, dtype, np.abs(k) + 1.0)]


def binomial_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    is_few = rng.random(count) < 0.15
    k, failures = (
        np.where(is_few, rng.integers(0, 14, count), counts(rng, count)) for _ in range(2)
    )
    k = np.where(rng.random(count) < 0.1, 0, k)
    p = beta_variables(rng, dtype, np.abs(k) + 1.0, np.maximum(failures, 1.0))
    return [k, k + failures, p]


CHECKS = {
    "chdtr": check_of(partial(chi_square, LOWER), ("df", "x"), chi_square_points),
    "chdtrc": check_of(partial(chi_square, UPPER), ("df", "x"), chi_square_points),
    "chdtri": check_of(chi_square_inverse, ("df", "p"), shape_and_chance),
    "stdtr": check_of(student, ("df", "t"), student_points),
    "stdtrit": check_of(student_inverse, ("df", "p"), shape_and_chance),
    "fdtr": fisher_check(tail, LOWER, "x", fisher_points),
    "fdtrc": fisher_check(tail, UPPER, "x", fisher_points),
    "fdtri": fisher_check(quantile, LOWER, "p", shapes_and_chance(LOWER)),
    "pdtr": check_of(partial(poisson, LOWER), "m", poisson_points),
    "pdtrc": check_of(partial(poisson, UPPER), "m", poisson_points),
    "bdtr": check_of(partial(binomial, LOWER), "p", binomial_points),
    "bdtrc": check_of(partial(binomial, UPPER), "p", binomial_points),
}
