"""The incomplete gamma and beta functions and their inverses."""

from functools import partial

import numpy as np

from ndfn_dev.command import Array
from ndfn_dev.sampling import (
    Sampler,
    any_magnitude,
    around,
    beside,
    either_sign,
    log_uniform,
    mixed,
)
from ndfn_dev.tails import BETA, GAMMA, LOWER, UPPER, check_of, quantile, tail

SHAPE_SEAMS = [2.0**-60, 2.0**-14, 0.0625, 0.125, 0.25, 0.5, 1, 2, 32, 64, 128, 256, 4096, 1e4]
SHAPE_SEAMS += [2.0**16, 1e8, 2.0**40]


def rarely_negative(rng: np.random.Generator, values: Array) -> Array:
    return np.where(rng.random(len(values)) < 0.01, -values, values)


def shapes(rng: np.random.Generator, count: int, dtype: str) -> Array:
    chosen = mixed(
        rng,
        dtype,
        log_uniform(rng, count, 2.0**-4, 2.0**7),
        log_uniform(rng, count, 2.0**-12, 2.0**12),
        rng.uniform(0, 70, count),
        rng.integers(1, 40, count) / 2,
        around(rng, count, SHAPE_SEAMS, dtype),
        log_uniform(rng, count, 2.0**-40, 2.0**40),
        log_uniform(rng, count, 2.0**5, 2.0**24),
        log_uniform(rng, count, 2.0**-14, 2.0**-1),
        mixed(
            rng,
            dtype,
            log_uniform(rng, count, 2.0**-120, 2.0**120),
            any_magnitude(rng, count, dtype),
        ),
    )
    return rarely_negative(rng, chosen)


def shape_pairs(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """Some are of like size, however extreme."""
    a, b = shapes(rng, count, dtype), shapes(rng, count, dtype)
    with np.errstate(over="ignore"):
        return [a, mixed(rng, dtype, b, b, a * log_uniform(rng, count, 0.01, 100), beside(rng, a))]


def ratios(rng: np.random.Generator, dtype: str, *given: Array) -> Array:
    """Of a variable to its mode: within the bulk, out to underflow, and anywhere."""
    count = len(given[0])
    with np.errstate(all="ignore"):
        width = 1 / np.sqrt(np.abs(np.array(given, float)).min(axis=0))
        return mixed(
            rng,
            "float64",
            log_uniform(rng, count, 2.0**-12, 2.0**12),
            np.exp(rng.normal(0, 1.5, count) * np.minimum(width, 3)),
            np.exp(rng.uniform(-40, 40, count) * np.minimum(width, 3)),
            beside(rng, np.ones(count)),
            any_magnitude(rng, count, dtype),
        )


def seam_distances(rng: np.random.Generator, nu: Array) -> Array:
    """Of a variable from the mean, as lambda: where the uniform expansion ends, and where a tail
    or its complement rounds to its limit. The variance is nu."""
    deviations = rng.choice([16, 16, 76**0.5, 1492**0.5], len(nu))
    return either_sign(rng, beside(rng, np.minimum(nu / 2, deviations * np.sqrt(nu))))


def gamma_variables(rng: np.random.Generator, dtype: str, a: Array) -> Array:
    count = len(a)
    with np.errstate(all="ignore"):
        return mixed(
            rng,
            dtype,
            log_uniform(rng, count, 2.0**-8, 2.0**11),
            a * ratios(rng, dtype, a),
            a * ratios(rng, dtype, a),
            beside(rng, np.choose(rng.integers(4, size=count), [1, 2, 0.9 * a, 1.1 * a])),
            a - seam_distances(rng, a.astype(float)),
            beside(rng, rng.choice([2.0**-900, 2048, 2.0**100], count)),
            rarely_negative(rng, any_magnitude(rng, count, dtype)),
        )


def chances(rng: np.random.Generator, count: int, dtype: str) -> Array:
    step = float(np.finfo(dtype).eps)
    chosen = mixed(
        rng,
        dtype,
        rng.random(count),
        log_uniform(rng, count, 2.0**-60, 1),
        log_uniform(rng, count, float(np.finfo(dtype).smallest_subnormal), 1),
        1 - log_uniform(rng, count, step, 1),
        beside(rng, np.full(count, 0.5)),
    )
    return rarely_negative(rng, chosen)


def inside_unit(rng: np.random.Generator, dtype: str, *choices: Array) -> Array:
    chosen = mixed(rng, dtype, *choices)
    return np.where((chosen == 0) | (chosen == 1), choices[0].astype(dtype), chosen)


def seam_odds(rng: np.random.Generator, a: Array, b: Array) -> list[Array]:
    """The x / y where the kernel changes tails, and where it changes methods at large shapes."""
    a, b = a.astype(float), b.astype(float)
    weights = [np.where(other > 32, own + 1, np.maximum(own, 1)) for own, other in [(a, b), (b, a)]]
    distance = seam_distances(rng, 1 / (1 / a + 1 / b))
    return [beside(rng, weights[0] / weights[1]), (a - distance) / (b + distance)]


def beta_variables(rng: np.random.Generator, dtype: str, a: Array, b: Array) -> Array:
    count = len(a)
    with np.errstate(all="ignore"):
        near = [1 / (1 + b.astype(float) / a / ratios(rng, dtype, a, b)) for _ in range(2)]
        seams = np.where(
            a < b, beside(rng, 2 / b.astype(float)), 1 - beside(rng, 2 / a.astype(float))
        )
        others = [odds / (1 + odds) for odds in seam_odds(rng, a, b)]
    anywhere = chances(rng, count, dtype)
    return inside_unit(rng, dtype, anywhere, *near, *np.clip([seams, *others], 0, 1))


def gamma_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    a = shapes(rng, count, dtype)
    return [a, gamma_variables(rng, dtype, a)]


def beta_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    a, b = shape_pairs(rng, count, dtype)
    return [a, b, beta_variables(rng, dtype, a, b)]


def shape_and_chance(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """At a tiny shape, the roots that do not underflow are where the upper tail is as tiny."""
    a, p = shapes(rng, count, dtype), chances(rng, count, dtype)
    mass = np.clip(a, 0, 1) * log_uniform(rng, count, 2.0**-12, 2.0**10)
    mass = np.where(rng.random(count) < 0.5, mass, 1 - mass).clip(0, 1)
    return [a, inside_unit(rng, dtype, p, p, mass)]


def shapes_and_chance(side: int) -> Sampler:
    """At two tiny shapes, the tail is flat at the share that the other end holds."""

    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        a, b = shape_pairs(rng, count, dtype)
        p = chances(rng, count, dtype)
        with np.errstate(all="ignore"):
            level = 1 / (1 + (a.astype(float) / b) ** side)
            flat = level * (1 + np.minimum(a, b) * rng.normal(0, 30, count))
        return [a, b, inside_unit(rng, dtype, p, p, flat.clip(0, 1))]

    return sampler


CHECKS = {
    "gammainc": check_of(partial(tail, GAMMA, LOWER), "ax", gamma_points),
    "gammaincc": check_of(partial(tail, GAMMA, UPPER), "ax", gamma_points),
    "log_gammainc": check_of(partial(tail, GAMMA, LOWER, log=True), "ax", gamma_points),
    "log_gammaincc": check_of(partial(tail, GAMMA, UPPER, log=True), "ax", gamma_points),
    "gammaincinv": check_of(partial(quantile, GAMMA, LOWER), "ap", shape_and_chance),
    "gammainccinv": check_of(partial(quantile, GAMMA, UPPER), "ap", shape_and_chance),
    "betainc": check_of(partial(tail, BETA, LOWER), "abx", beta_points),
    "betaincc": check_of(partial(tail, BETA, UPPER), "abx", beta_points),
    "log_betainc": check_of(partial(tail, BETA, LOWER, log=True), "abx", beta_points),
    "log_betaincc": check_of(partial(tail, BETA, UPPER, log=True), "abx", beta_points),
    "betaincinv": check_of(partial(quantile, BETA, LOWER), "abp", shapes_and_chance(LOWER)),
    "betainccinv": check_of(partial(quantile, BETA, UPPER), "abp", shapes_and_chance(UPPER)),
}
