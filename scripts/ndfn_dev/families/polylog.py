"""The polylogarithm and the Fermi-Dirac integral, against Arb."""

from typing import Any

import numpy as np
from flint import acb, arb, ctx

from ndfn_dev.balls import differenced, exact_sum, from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import any_magnitude, beside, either_sign, log_uniform, mixed


def any_order(s: Any, x: Any) -> Any:
    if x in (0, 1):
        return x if x == 0 else s.zeta() if s > 1 else np.inf
    if abs(x) < 2.0**-10:
        terms = 2 + int(1.5 * ctx.prec / -float(abs(x).log()))
        return sum(x**k * arb(k) ** -s for k in range(1, terms + 1)) + arb(
            0, (abs(x) ** (terms + 1) * 4 * terms**2).abs_upper()
        )
    return acb(x).polylog(s).real


def polylog(s: Any, x: Any) -> Any:
    return np.nan if s <= 0 or x > 1 else any_order(s, x)


def polylog_derivative(s: Any, x: Any) -> Any:
    return (
        np.nan
        if s <= 0 or x > 1
        else None
        if x == 0
        else any_order(exact_sum(s, -1), x) / (x if x < 1 else 1)
    )


def fermi_dirac(j: Any, x: Any, lowered: int = 0) -> Any:
    if j <= -1 or x < -3000:
        return np.nan if j <= -1 else 0
    return -any_order(exact_sum(j, 1 - lowered), -x.exp())


def orders(rng: np.random.Generator, count: int) -> Array:
    s = mixed(
        rng,
        "float64",
        rng.uniform(0, 8, count),
        log_uniform(rng, count, 1e-3, 100),
        log_uniform(rng, count, 1e-12, 30),
    )
    return mixed(rng, "float64", s, s, s, s, np.ceil(s), beside(rng, np.ceil(s)), np.rint(s) + 0.5)


def logarithms(rng: np.random.Generator, count: int, s: Array) -> Array:
    seams = [0 * s + 44, 2 * s, s, 0.69 * s, 0 * s - 0.6, 0 * s + np.log(32), 0 * s + 510]
    seam = beside(rng, np.choose(rng.integers(len(seams), size=count), seams))
    return mixed(
        rng,
        "float64",
        rng.uniform(-5, 70, count),
        either_sign(rng, log_uniform(rng, count, 1e-6, 1000)),
        seam,
    )


def polylog_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    s = orders(rng, count)
    with np.errstate(over="ignore"):
        negative = -np.exp(logarithms(rng, count, s))
    x = mixed(
        rng,
        dtype,
        rng.uniform(-1, 1.02, count),
        negative,
        negative,
        1 - log_uniform(rng, count, 2.0**-55, 1),
        -any_magnitude(rng, count, dtype),
    )
    return [s.astype(dtype), x]


def fermi_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    s = orders(rng, count)
    x = logarithms(rng, count, s)
    return [(s - 1).astype(dtype), mixed(rng, dtype, x, x, x, x, log_uniform(rng, count, 100, 1e8))]


CHECKS = {
    "polylog": Check(
        from_arb(polylog),
        polylog_points,
        unsolved=lambda s, x, variable: np.asarray((variable == "s") & (s > 100) & (x < -1)),
        derivatives={"s": from_arb(differenced(polylog, 0)), "x": from_arb(polylog_derivative)},
    ),
    "fermi_dirac": Check(
        from_arb(fermi_dirac),
        fermi_points,
        unsolved=lambda j, x, variable: np.asarray((variable == "j") & (j > 100) & (x > 0)),
        derivatives={
            "j": from_arb(differenced(fermi_dirac, 0)),
            "x": from_arb(lambda j, x: fermi_dirac(j, x, 1)),
        },
    ),
}
