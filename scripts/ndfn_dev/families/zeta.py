"""The zeta functions, against Arb."""

import math
from typing import Any

import numpy as np
from flint import acb, acb_series, arb, ctx
from numpy import inf, nan

from ndfn_dev.balls import EXACT_BITS, exact_sum, from_arb, is_pole
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import (
    around,
    beside,
    log_uniform,
    mixed,
    mostly_positive,
    on_line,
    whole_line,
)

# From this s on, Arb's method is slower than the definition.
STEEP = 48


def mirrored(x: Any) -> Any:
    """1 - x, exactly."""
    with ctx.workprec(EXACT_BITS):
        return 1 - x


def is_odd(x: Any) -> bool:
    return bool(x.is_integer() and x.unique_fmpz() % 2)


def by_definition(s: Any, q: Any, logs: int) -> Any:
    """The sum of (-log(q + k))^logs (q + k)^-s for a steep s, with a bound on the rest."""
    total, a = arb(0), q
    while True:
        total += (-a.log()) ** logs * a**-s
        a = exact_sum(a, 1)
        rest = a**-s * (1 + a / (s - 1)) * (a.log() + 1)
        if rest.abs_upper() < total.abs_upper() / 2**ctx.prec:
            return total + arb(0, rest.abs_upper())


def hurwitz(s: Any, q: Any, scale: Any = 1) -> Any:
    """Times a scale, for s > 1 and any q but a pole."""
    if q < 0:
        if s < STEEP and q > -STEEP:
            return scale * acb(s).zeta(q).real
        fraction = exact_sum(q, -math.floor(float(q)))
        complement = mirrored(fraction)
        sign = -1 if is_odd(s) else 1
        beyond = hurwitz(s, mirrored(q), scale)
        if sign < 0 and fraction == complement:
            return beyond
        if arb(scale).log() - s * min(fraction, complement).log() > 1000:
            return inf if fraction < complement else sign * inf
        return hurwitz(s, fraction, scale) + sign * (hurwitz(s, complement, scale) - beyond)
    # The sum lies between its first term, and that term plus an integral.
    exponent = arb(scale).log() - s * q.log()
    if exponent > 1000 or exponent + (1 + q / (s - 1)).log() < -1000:
        return inf if exponent > 0 else 0
    return scale * (by_definition(s, q, 0) if s > STEEP and q < 4 * s else s.zeta(q))


def at_pole(s: Any, q: Any) -> float:
    return nan if q < 0 and is_odd(s) else inf


def hurwitz_zeta(s: Any, q: Any) -> Any:
    if s < 1 or (q < 0 and not s.is_integer()):
        return nan
    if s == 1:
        return inf
    # A ball has no signed zero.
    return None if q == 0 else at_pole(s, q) if is_pole(q) else hurwitz(s, q)


def derivative_in_order(s: Any, q: Any) -> Any:
    if s > 1 and (s - 1) * arb(2 if q == 1 else q).log() > 1000:
        return 0
    if s * q.log() < -1000:
        return inf
    if s > STEEP and q < 4 * s:
        return by_definition(s, q, 1)
    return acb_series([s, 1], prec=2).zeta(q)[1]


def hurwitz_order_derivative(s: Any, q: Any) -> Any:
    return nan if s < 1 or q < 0 else None if s == 1 or q == 0 else derivative_in_order(s, q)


def hurwitz_shift_derivative(s: Any, q: Any) -> Any:
    if s < 1 or (q < 0 and not s.is_integer()):
        return nan
    return None if s == 1 or is_pole(q) else -hurwitz(exact_sum(s, 1), q, s)


def zeta(s: Any) -> Any:
    if is_pole(s) and s < 0 and not is_odd(s):
        return 0
    return nan if s == 1 else 1 if s > 2000 else s.zeta()


def zeta_derivative(s: Any) -> Any:
    if s < -STEEP:
        # The derivative of DLMF 25.4.2.
        t, half = mirrored(s), s / 2
        value, derivative = (1, 0) if t > 2000 else (t.zeta(), derivative_in_order(t, arb(1)))
        rate = (2 * arb.pi()).log() - t.digamma() - derivative / value
        wave = rate * half.sin_pi() + arb.pi() / 2 * half.cos_pi()
        return 2 * (2 * arb.pi()) ** -t * t.gamma() * value * wave
    return nan if s == 1 else derivative_in_order(s, arb(1))


def orders_and_shifts(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With whole orders at negative shifts, and results that span the whole range."""
    real = mixed(
        rng,
        dtype,
        mostly_positive(rng, whole_line(rng, count, dtype, [1, 2, 128], 60)),
        1 + log_uniform(rng, count, 2.0**-52, 1),
        log_uniform(rng, count, 1, 2000),
    )
    whole = np.rint(log_uniform(rng, count, 2, 400)).astype(dtype)
    q = whole_line(rng, count, dtype, [0, 0.5, 0.5, 1, 1.5, 2, 7.5, 100.5], 50)
    spanning = np.exp2(rng.uniform(-1.1, 1.1, count) * np.finfo(dtype).maxexp / np.maximum(real, 2))
    seams = [around(rng, count, [0.0625, 1, 1, 64], dtype), beside(rng, real + 12.0)]
    decades = log_uniform(rng, count, 1e-8, 1e8)
    positive = mixed(rng, dtype, mostly_positive(rng, q), spanning, decades, *seams)
    is_whole = rng.random(count) < 0.4
    return [np.where(is_whole, whole, real), np.where(is_whole, q, positive)]


CHECKS = {
    "zeta": Check(
        from_arb(zeta),
        on_line([0, 0.5, 1, 1, 2, 4, 6, 20, 48, 48, 127, 170, 171, 258, 512, 1024], 300),
        derivatives={"s": from_arb(zeta_derivative)},
    ),
    "zetac": Check(
        from_arb(lambda x: hurwitz(x, arb(2)) if x > 1 else zeta(x) - 1),
        on_line([0, 0.5, 1, 1, 4, 16.4, 48, 64, 64, 1022, 1074, 1100], 1100),
        amplitude=lambda x: np.where(x < 0, 1.0, 0),
        derivatives={"x": from_arb(zeta_derivative)},
    ),
    "hurwitz_zeta": Check(
        from_arb(hurwitz_zeta),
        orders_and_shifts,
        derivatives={
            "s": from_arb(hurwitz_order_derivative),
            "q": from_arb(hurwitz_shift_derivative),
        },
    ),
}
