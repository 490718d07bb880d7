"""Exponential, trigonometric and Fresnel integrals and Spence's function, against Arb."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from flint import acb, arb
from scipy import optimize, special

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import Sampler, around, log_uniform, mixed, on_line, whole_line
from ndfn_dev.tails import GAMMA, UPPER, VALUE, tail

EXPI_ZERO, CHI_ZERO = 0.3725074107813666, 0.5238225713898644
# Seams, and where a result or a derivative leaves the normal numbers and then all of them.
PLACES = [
    2.0**-7,
    0.25,
    0.5,
    1,
    2,
    32,
    40,
    50,
    83,
    93.2,
    99,
    700,
    708,
    716.3,
    717,
    738,
    740,
    750,
    2.0**66,
]
SICI_SEAMS = [2.0**-7, 4, 64, 2.0**20, 2.0**50, 2.0**60, 2.0**66]
FRESNEL_SEAMS = [2.0**-341, 1e-9, 0.25, math.sqrt(8 / math.pi), 10, 2.0**26, 2.0**53, 1e18, 2.0**60]


def with_pole(formula: Callable[[Any], Any], value: float) -> Callable[..., Any]:
    return from_arb(lambda x: value if x == 0 else formula(x))


def expn(n: int, x: Any) -> Any:
    if x < 0:
        return math.nan
    if n < 0 < x:
        return (
            tail(GAMMA, UPPER, VALUE, arb(1 - n), x, log=True)
            + arb(1 - n).lgamma()
            + (n - 1) * x.log()
        ).exp()
    if x == 0:
        return 1 / arb(n - 1) if n > 1 else math.inf
    return x.expint(n) if n < 200 else (-x).exp() * scaled_expn(n, x)


def scaled_expn(n: int, x: Any) -> Any:
    """The integral of exp(-x t) / (1 + t)^n from 0 to inf, by quadrature in u = (x + n) t."""
    scale = x + n

    def integrand(u: Any, _: bool) -> Any:
        return (-x * u / scale - n * (u / scale).log1p()).exp()

    # For n >= 200, the rest is under 2^-100.
    return (acb.integral(integrand, 0, 100).real + arb(0, 2.0**-100)) / scale


def expn_derivative(n: int, x: Any) -> Any:
    return -expn(n - 1, x)


def expn_arguments(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    huge = rng.random(count) < 0.03
    n = np.where(huge, log_uniform(rng, count, 200, 2**31 - 1), log_uniform(rng, count, 1, 200) - 1)
    n = np.where(rng.random(count) < 0.1, rng.choice([-1, 99, 100, 101, 150], count), n)
    (x,) = on_line(PLACES, 60, positive=True)(rng, count, dtype)
    x = mixed(rng, dtype, x, x, log_uniform(rng, count, 0.5, 5))
    # At a large negative order, the result is finite only beside x = -n / e.
    is_negative = rng.random(count) < 0.25
    finite = np.abs(n + rng.uniform(-700, 700, count)) / np.e
    x = np.where(is_negative, mixed(rng, dtype, x, finite, n * rng.uniform(0.5, 1.5, count)), x)
    return [np.where(is_negative, -n, n).astype(np.int32), x]


def ci_zeros() -> list[float]:
    def ci(x: float) -> float:
        return float(special.sici(x)[1])

    turns = [*range(1, 30), 100, 1000, 30_000, 300_000, 400_000, 3_000_000]
    brackets = [(0.5, 1.0), *((k * math.pi - 1, k * math.pi + 1) for k in turns)]
    return [optimize.brentq(ci, *bracket, xtol=1e-16) for bracket in brackets]


def waves(seams: list[float], zeros: Callable[[], list[float] | Array], reach: float) -> Sampler:
    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        line = whole_line(rng, count, dtype, seams, reach)
        far = log_uniform(rng, count, 10, 2.0**62)
        return [mixed(rng, dtype, line, line, far, around(rng, count, zeros(), dtype))]

    return sampler


def fresnel(formula: Callable[[Any], Any], wave: Callable[[Any], Any]) -> Check:
    return Check(
        from_arb(formula),
        waves(FRESNEL_SEAMS, lambda: np.asarray(np.sqrt(np.arange(1, 200))), 30),
        derivative_amplitudes={"x": lambda x: np.where(np.abs(x) > 0.5, 1, 0)},
        derivatives={"x": from_arb(lambda x: wave(x * x / 2))},
    )


def spence(x: Any) -> Any:
    return math.nan if x < 0 else acb(1 - x).polylog(2) if x > 0.5 else small_spence(x)


def small_spence(x: Any) -> Any:
    """DLMF 25.12.6 spares Arb the bits of 1 - x."""
    at_zero = arb.pi() ** 2 / 6
    return at_zero if x == 0 else at_zero - x.log() * (-x).log1p() - acb(x).polylog(2)


def spence_derivative(x: Any) -> Any:
    if x <= 0:
        return -math.inf if x == 0 else math.nan
    return -1 if x == 1 else x.log() / (1 - x)


def over_x(numerator: Callable[[Any], Any]) -> dict[str, Callable[..., Any]]:
    return {"x": from_arb(lambda x: None if x == 0 else numerator(x) / x)}


CHECKS = {
    "exp1": Check(
        from_arb(lambda x: expn(1, x)),
        on_line(PLACES, 760, positive=True),
        derivatives={"x": from_arb(lambda x: expn_derivative(1, x))},
    ),
    "expi": Check(
        with_pole(arb.ei, -math.inf),
        on_line([*PLACES, *[EXPI_ZERO] * 6], 100),
        pinned=[(EXPI_ZERO,)],
        derivatives=over_x(arb.exp),
    ),
    "expn": Check(from_arb(expn), expn_arguments, derivatives={"x": from_arb(expn_derivative)}),
    "shi": Check(from_arb(arb.shi), on_line(PLACES, 100), derivatives=over_x(arb.sinh)),
    "chi": Check(
        with_pole(lambda x: abs(x).chi(), -math.inf),
        on_line([*PLACES, *[CHI_ZERO] * 6], 100),
        pinned=[(CHI_ZERO,)],
        derivatives=over_x(arb.cosh),
    ),
    "si": Check(
        from_arb(arb.si),
        waves(SICI_SEAMS, lambda: np.pi * np.arange(1, 30), 200),
        derivatives=over_x(arb.sin),
    ),
    "ci": Check(
        with_pole(lambda x: abs(x).ci(), -math.inf),
        waves(SICI_SEAMS, ci_zeros, 200),
        lambda x: np.where(np.abs(x) > 0.5, 1 / np.abs(x), 0),
        derivatives=over_x(arb.cos),
    ),
    "fresnel_s": fresnel(arb.fresnel_s, arb.sin_pi),
    "fresnel_c": fresnel(arb.fresnel_c, arb.cos_pi),
    "spence": Check(
        from_arb(spence),
        on_line([2.0**-7, 0.5, 1, 1, 2, 256], 300, positive=True),
        derivatives={"x": from_arb(spence_derivative)},
    ),
}
