"""The error function and its relatives, against Arb."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from flint import acb, arb, ctx
from scipy import special

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import (
    Sampler,
    any_magnitude,
    around,
    beside,
    either_sign,
    log_uniform,
    mixed,
    on_line,
    whole_line,
)

# Seams, and where a result or a derivative leaves the normal numbers and then all of them.
ERF_PLACES = [
    1 / 64,
    2,
    4,
    6,
    7.5,
    9,
    9.2,
    10.05,
    12,
    16,
    20,
    26.55,
    26.63,
    26.7,
    27,
    27.2,
    27.5,
    30,
    32,
]
NORMAL_PLACES = [
    2,
    6,
    9,
    10,
    13,
    14.1,
    30,
    37.5,
    38.5,
    39,
    42.4,
    1e9,
    2.0**500,
    1.8961503816218e154,
]
DAWSON_PEAK = 0.9241388730045918


def root_pi() -> Any:
    return arb.pi().sqrt()


def erfcx(x: Any) -> Any:
    # DLMF 13.6.8 spares a large x the two exponentials.
    return (x * x).hypgeom_u(0.5, 0.5) / root_pi() if x > 100 else (x * x).exp() * x.erfc()


def dawsn(x: Any) -> Any:
    return x * (-x * x).hypgeom_1f1(1, 1.5)


def density(x: Any) -> Any:
    return (-x * x / 2).exp() / (2 * arb.pi()).sqrt()


def ndtr(x: Any) -> Any:
    return (-x / arb(2).sqrt()).erfc() / 2


def mills_ratio(x: Any) -> Any:
    """ndtr(x) / density(x)."""
    return (arb.pi() / 2).sqrt() * erfcx(-x / arb(2).sqrt())


def log_ndtr(x: Any) -> Any:
    if x > 0:
        return (-ndtr(-x)).log1p()
    return (erfcx(-x / arb(2).sqrt()) / 2).log() - x * x / 2


def erfinv(y: Any) -> Any:
    if abs(y) >= 1:
        return math.copysign(math.inf, y) if abs(y) == 1 else math.nan
    return y.erfinv()


def erfcinv(y: Any) -> Any:
    if y <= 0 or y >= 2:
        return math.inf if y == 0 else -math.inf if y == 2 else math.nan
    return y.erfcinv()


def ndtri(p: Any) -> Any:
    z = erfcinv(2 * p)
    return -z if isinstance(z, float) else -arb(2).sqrt() * z


def ndtri_exp(y: Any) -> Any:
    """An interval step of Newton's method encloses the root."""
    if y >= 0:
        return math.inf if y == 0 else math.nan
    if y > -2:
        return -ndtri(-y.expm1())
    x = arb(special.ndtri_exp(float(y))) if y > -1e10 else -(-2 * y).sqrt().mid()
    for _ in range(4):
        x = (x - (log_ndtr(x) - y) * mills_ratio(x)).mid()
    near = x * arb(1, 2.0**-40)
    root = x - (log_ndtr(x) - y) * mills_ratio(near)
    return root if near.contains(root) else arb.nan()


def owens_t(h: Any, a: Any) -> Any:
    """By quadrature. The integrand is cut off where it has fallen to the tolerance."""
    if a == 0 or abs(h) > 40:
        return 0
    bits = 72
    reach = math.sqrt(2 * bits * math.log(2)) / max(abs(float(h)), 1e-300)
    end = abs(a) if abs(a) < reach else arb(reach)
    exponent = -h * h / 2

    def integral(integrand: Callable[[Any], Any], upper: Any) -> Any:
        return acb.integral(
            lambda t, _: integrand(t), 0, upper, rel_tol=2.0**-bits, abs_tol=2.0**-bits
        ).real

    ctx.prec = max(ctx.prec, bits + 16)
    # Up to 1 in units of the end, so that the tolerance is relative. Beyond, in log(t).
    first = end if end < 1 else arb(1)
    square = first * first
    total = first * integral(lambda u: (exponent * square * u * u).exp() / (1 + square * u * u), 1)
    if end > 1:
        total += integral(
            lambda s: (exponent * (2 * s).exp()).exp() / (2 * s.cosh()),
            end.log() if end < 2.0**bits else arb(bits) * math.log(2),
        )
    return exponent.exp() * total / (2 * arb.pi()) * (1 if a > 0 else -1)


def inverse_derivative(
    inverse: Callable[[Any], Any], derivative: Callable[[Any], Any], sign: int
) -> Any:
    """From the derivative as a formula in the inverse's value."""

    def formula(y: Any) -> Any:
        z = inverse(y)
        return sign * abs(z) if isinstance(z, float) else sign * derivative(z)

    return from_arb(formula)


def erf_derivative(x: Any) -> Any:
    return 2 / root_pi() * (-x * x).exp()


def up_to(end: float, seams: list[float]) -> Sampler:
    """Probabilities from 0 to `end`: both tails, the median, the seams, and a few outside."""

    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        small = log_uniform(rng, count, 2.0**-54, 1)
        places = [0, end / 2, end, *seams, *(end - seam for seam in seams)]
        choices = [
            small * end,
            (1 - small) * end,
            log_uniform(rng, count, float(np.finfo(dtype).smallest_subnormal), 1),
            either_sign(rng, any_magnitude(rng, count, dtype)),
            beside(rng, np.full(count, end / 2)),
            around(rng, count, places, dtype),
        ]
        return [mixed(rng, dtype, *choices)]

    return sampler


def signed_shares(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    (size,) = up_to(1, [2.0**-8])(rng, count, dtype)
    return [either_sign(rng, size).astype(dtype)]


def logarithms(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    places = [2.0**-7, 0.293, 0.5, math.log(2), math.log(2), 1, math.log(4), 1024, 2.0**30, 2.0**72]
    (y,) = on_line(places, 1100, positive=True)(rng, count, dtype)
    return [-y]


def owen_arguments(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    h = mixed(
        rng,
        dtype,
        whole_line(rng, count, dtype, [3, 4, 8.5, 30, 39], 39),
        rng.uniform(-10, 10, count),
    )
    with np.errstate(all="ignore"):
        seams = beside(rng, rng.choice([4, 6, 8, 8.5, 10], count) / h)
    a = whole_line(rng, count, dtype, [1, 2.0**100], 2)
    return [h, mixed(rng, dtype, a, a, seams, rng.uniform(-1.2, 1.2, count))]


def on_erf_line(formula: Callable[[Any], Any], derivative: Callable[[Any], Any]) -> Check:
    return Check(
        from_arb(formula), on_line(ERF_PLACES, 33), derivatives={"x": from_arb(derivative)}
    )


def on_normal_line(formula: Callable[[Any], Any], derivative: Callable[[Any], Any]) -> Check:
    return Check(
        from_arb(formula), on_line(NORMAL_PLACES, 45), derivatives={"x": from_arb(derivative)}
    )


def owen_in_h(h: Any, a: Any) -> Any:
    return -density(h) * (a * h / arb(2).sqrt()).erf() / 2


def owen_in_a(h: Any, a: Any) -> Any:
    return (-h * h * (1 + a * a) / 2).exp() / (2 * arb.pi() * (1 + a * a))


CHECKS = {
    "erf": on_erf_line(arb.erf, erf_derivative),
    "erfc": on_erf_line(arb.erfc, lambda x: -erf_derivative(x)),
    "erfcx": on_erf_line(erfcx, lambda x: 2 * x * erfcx(x) - 2 / root_pi()),
    "erfi": on_erf_line(arb.erfi, lambda x: 2 / root_pi() * (x * x).exp()),
    "dawsn": Check(
        from_arb(dawsn),
        on_line([*ERF_PLACES, DAWSON_PEAK, DAWSON_PEAK], 33),
        derivative_amplitudes={"x": lambda x: np.where(np.abs(x) < 2, 0.25, 0)},
        pinned=[(DAWSON_PEAK,)],
        derivatives={"x": from_arb(lambda x: 1 - 2 * x * dawsn(x))},
    ),
    "ndtr": on_normal_line(ndtr, density),
    "log_ndtr": on_normal_line(log_ndtr, lambda x: 1 / mills_ratio(x)),
    "owens_t": Check(
        from_arb(owens_t),
        owen_arguments,
        derivatives={"h": from_arb(owen_in_h), "a": from_arb(owen_in_a)},
    ),
    "erfinv": Check(
        from_arb(erfinv),
        signed_shares,
        derivatives={"x": inverse_derivative(erfinv, lambda z: 1 / erf_derivative(z), 1)},
    ),
    "erfcinv": Check(
        from_arb(erfcinv),
        up_to(2, [2.0**-1022, 2.0**-8, 0.5]),
        derivatives={"x": inverse_derivative(erfcinv, lambda z: 1 / erf_derivative(z), -1)},
    ),
    "ndtri": Check(
        from_arb(ndtri),
        up_to(1, [2.0**-1023, 2.0**-9, 0.25]),
        derivatives={"p": inverse_derivative(ndtri, lambda z: 1 / density(z), 1)},
    ),
    "ndtri_exp": Check(
        from_arb(ndtri_exp),
        logarithms,
        pinned=[(-math.log(2),)],
        derivatives={"y": inverse_derivative(ndtri_exp, mills_ratio, 1)},
    ),
}
