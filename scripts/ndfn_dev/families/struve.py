"""Struve's functions, from Arb's hypergeometric series."""

from functools import partial
from typing import Any

import numpy as np
from flint import arb, ctx

from ndfn_dev.balls import exact_sum, from_arb, rough_sizes
from ndfn_dev.command import Array
from ndfn_dev.families.gauss import in_each, parameters
from ndfn_dev.families.hypergeometric import decades, mixed_points
from ndfn_dev.references import Check
from ndfn_dev.sampling import any_magnitude, beside, log_uniform, mixed


def far_out(sign: int, v: Any, x: Any) -> Any:
    """DLMF 11.6.1 and 11.6.2, whose terms fall quickly where x^2 is far over the order."""
    term = total = arb(1)
    k = 0
    while abs(term) > arb(2) ** -ctx.prec:
        term *= sign * (2 * k + 1) * (2 * k + 1 - 2 * v) / (x * x)
        total += term
        k += 1
    rest = (
        (total + arb(0, 2 * term.abs_upper()))
        * (x / 2) ** (v - 1)
        * exact_sum(v, 0.5).rgamma()
        / arb.pi().sqrt()
    )
    ctx.prec += int(1.5 * float(x.log()))
    return x.bessel_y(v) + rest if sign < 0 else x.bessel_i(abs(v)) - rest


def struve(sign: int, v: Any, x: Any) -> Any:
    if x <= 0:
        if x == 0 or not v.is_integer():
            return None if x == 0 else np.nan
        return struve(sign, v, -x) * (1 if v.unique_fmpz() % 2 else -1)
    if x > 1000 + 2 * ctx.prec and x > 4 * abs(v):
        return far_out(sign, v, x)
    ctx.prec += int(1.5 * float(x)) if sign < 0 or v < 0 else 0
    return (x / 2) ** exact_sum(v, 1) * (sign * x * x / 4).hypgeom(
        [1], [1.5, exact_sum(v, 1.5)], regularized=True
    )


def derivative(sign: int, v: Any, x: Any) -> Any:
    value = struve(sign, v, x)
    return struve(sign, exact_sum(v, -1), x) - v / x * value if isinstance(value, arb) else value


def amplitude(sign: int, v: Array, x: Array) -> Array:
    return np.where(
        (sign < 0) & (np.abs(x) > np.maximum(np.abs(v), 1)), np.sqrt(2 / np.pi / np.abs(x)), 0
    )


def derivative_amplitude(sign: int, v: Array, x: Array) -> Array:
    return np.asarray(
        np.fmax(amplitude(sign, v, x), np.abs(v / x) * rough_sizes(partial(struve, sign))(v, x))
    )


def points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    def group(reach: float) -> list[Array]:
        v = parameters(rng, count, reach)
        size = np.abs(v)
        seams = np.array(
            [
                0 * v + 38,
                np.sqrt(12 * size + 36),
                np.sqrt(155 * size),
                size,
                size + 8 * np.cbrt(size),
            ]
        )
        seam = beside(rng, np.choose(rng.integers(len(seams), size=count), seams))
        return [
            v,
            mixed(
                rng,
                "float64",
                rng.uniform(0, 100, count),
                log_uniform(rng, count, 1e-6, 2000),
                seam,
            ),
        ]

    v, x = group(10)
    # The power series of L cancels here, and its sum stays in range only where x is near 2 |v| / 3.
    low = -log_uniform(rng, count, 100, 3000)
    rare = mixed_points(
        rng,
        dtype,
        group(1000),
        [low, -low * rng.uniform(0.5, 0.85, count)],
        [low, np.sqrt(140 * (30 - low)) * rng.uniform(0.9, 1.1, count)],
        [v, any_magnitude(rng, count, dtype)],
        [v, log_uniform(rng, count, 600, 1e9)],
        [np.rint(v), -x],
        [decades(rng, count, 1e-40, 1e-6), x],
        [beside(rng, -np.abs(np.rint(v)) - 0.5), x],
    )
    return mixed_points(rng, dtype, group(6), group(30), group(200), rare)


CHECKS = {
    name: Check(
        from_arb(partial(struve, sign)),
        points,
        partial(amplitude, sign),
        {"x": partial(derivative_amplitude, sign)},
        lambda v, _, variable: np.asarray(np.abs(v) > 1e18),
        derivatives=in_each(partial(struve, sign), "v", partial(derivative, sign)),
    )
    for name, sign in {"struve": -1, "modstruve": 1}.items()
}
