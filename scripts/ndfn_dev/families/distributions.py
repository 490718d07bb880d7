"""The statistical distributions, as cases of the gamma, beta and F distributions."""

import math
from functools import partial
from typing import Any

import numpy as np
from flint import arb, ctx

from ndfn_dev.command import Array
from ndfn_dev.families.incomplete import (
    beta_variables,
    chances,
    gamma_points,
    gamma_variables,
    ratios,
    seam_odds,
    shape_and_chance,
    shape_pairs,
    shapes,
    shapes_and_chance,
)
from ndfn_dev.sampling import Sampler, any_magnitude, beside, either_sign, log_uniform, mixed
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


log_tail = partial(tail, log=True)


def log_chi_square(part: int, df: Any, x: Any) -> Any:
    return scaled(log_tail(GAMMA, UPPER, part, df / 2, x / 2), 1 if part == VALUE else 0.5)


def log_student(part: int, df: Any, t: Any) -> Any:
    ctx.prec += 53
    both = fisher(
        log_tail, UPPER, 1 if part == 0 and t < 0 else part if t < 0 else VALUE, arb(1), df, t * t
    )
    if not isinstance(both, arb):
        return both
    if t < 0:
        return both - arb(2).log() if part == VALUE else both * (2 * t if part == LAST else 1)
    half = both.exp() / 2
    return (-half).log1p() if part == VALUE else scaled(student(part, df, t), 1 / (1 - half))


def gamma_rate(side: int, part: int, rate: Any, shape: Any, x: Any) -> Any:
    if rate < 0 or x < 0:
        return math.nan
    ctx.prec += 53
    found = tail(GAMMA, side, {0: LAST, 1: 0}.get(part, part), shape, rate * x)
    return scaled(found, {0: x, LAST: rate}.get(part, 1))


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


def negative_binomial(solve: Any, side: int, part: int, k: int, n: int, last: Any) -> Any:
    return math.nan if k < 0 or n < 1 else solve(BETA, side, part, arb(n), arb(k + 1), last)


def poisson_inverse(part: int, k: int, y: Any) -> Any:
    return math.nan if k < 0 else quantile(GAMMA, UPPER, part, arb(k + 1), y)


def binomial_inverse(part: int, k: int, n: int, y: Any) -> Any:
    return quantile(BETA, UPPER, part, arb(k + 1), arb(n - k), y) if 0 <= k < n else math.nan


def fisher_amplitude(index: int, dfn: Array, dfd: Array, last: Array, *, solve: Any) -> Array:
    def size(*point: float) -> float:
        ctx.prec = 256
        a, b, x = map(arb, point)
        if solve is quantile:
            found = fisher(quantile, LOWER, VALUE, a, b, x)
        else:
            found = scaled(fisher(solve, UPPER, LAST, a, b, x), -x)
        d = (a, b)[index]
        found = scaled(found, (1 + min(a, b)).sqrt() / (d * (1 + d)))
        return float(found) if isinstance(found, arb) and found.rel_accuracy_bits() > 4 else 0

    return np.array(list(map(size, dfn.tolist(), dfd.tolist(), last.tolist())))


def fisher_check(solve: Any, side: int, last: str, elsewhere: Any) -> Any:
    amplitudes = {
        name: partial(fisher_amplitude, index, solve=solve)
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


def negative_binomial_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    k, n = counts(rng, count), counts(rng, count)
    return [k, n, beta_variables(rng, dtype, np.maximum(n, 1.0), np.abs(k) + 1.0)]


def gamma_rate_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    shape, z = gamma_points(rng, count, dtype)
    rates = log_uniform(rng, count, 0.01, 100), log_uniform(rng, count, 2.0**-100, 2.0**100)
    rate = mixed(rng, dtype, *rates, rates[0], any_magnitude(rng, count, dtype))
    with np.errstate(all="ignore"):
        x = z / rate
    return [rate, shape, np.where(np.isfinite(x) & (x != 0), x, z)]


def with_chances(points: Sampler) -> Sampler:
    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        return [*points(rng, count, dtype)[:-1], chances(rng, count, dtype)]

    return sampler


CHECKS = {
    "chdtr": check_of(partial(chi_square, LOWER), ("df", "x"), chi_square_points),
    "chdtrc": check_of(partial(chi_square, UPPER), ("df", "x"), chi_square_points),
    "chdtri": check_of(chi_square_inverse, ("df", "p"), shape_and_chance),
    "stdtr": check_of(student, ("df", "t"), student_points),
    "stdtrit": check_of(student_inverse, ("df", "p"), shape_and_chance),
    "fdtr": fisher_check(tail, LOWER, "x", fisher_points),
    "fdtrc": fisher_check(tail, UPPER, "x", fisher_points),
    "fdtri": fisher_check(quantile, LOWER, "p", shapes_and_chance(LOWER)),
    "gdtr": check_of(partial(gamma_rate, LOWER), "abx", gamma_rate_points),
    "gdtrc": check_of(partial(gamma_rate, UPPER), "abx", gamma_rate_points),
    "log_chdtrc": check_of(log_chi_square, ("df", "x"), chi_square_points),
    "log_stdtr": check_of(log_student, ("df", "t"), student_points),
    "log_fdtrc": fisher_check(log_tail, UPPER, "x", fisher_points),
    "nbdtr": check_of(partial(negative_binomial, tail, LOWER), "p", negative_binomial_points),
    "nbdtrc": check_of(partial(negative_binomial, tail, UPPER), "p", negative_binomial_points),
    "nbdtri": check_of(
        partial(negative_binomial, quantile, LOWER), "y", with_chances(negative_binomial_points)
    ),
    "pdtri": check_of(poisson_inverse, "y", with_chances(poisson_points)),
    "bdtri": check_of(binomial_inverse, "y", with_chances(binomial_points)),
    "pdtr": check_of(partial(poisson, LOWER), "m", poisson_points),
    "pdtrc": check_of(partial(poisson, UPPER), "m", poisson_points),
    "bdtr": check_of(partial(binomial, LOWER), "p", binomial_points),
    "bdtrc": check_of(partial(binomial, UPPER), "p", binomial_points),
}
