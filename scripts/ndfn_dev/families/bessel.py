"""Bessel functions of whole and real order, their spherical forms and jinc, against Arb."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import gmpy2
import numpy as np
from flint import ctx
from scipy import special

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check, of_derivative, with_guard_bits
from ndfn_dev.sampling import (
    any_magnitude,
    around,
    beside,
    bisected,
    either_sign,
    log_uniform,
    mixed,
)

Reference = Callable[..., Any]

SEAMS = [2.0**-30, 2.0**-20, 2.0**-14, 1 / 16, 0.5, 1, 5, 8, 25, 32, 12**1.5, 44.6, 64, 2.0**44]
SEAMS += [2.0**-200, 2.0**200]
# The distances from the turning point at which Debye's expansions begin, and become shorter.
DEBYE_WIDTHS = [8, 20]
WHOLE_ORDERS = [*range(18), 22, 23, 24, 31, 32, 50, 63, 64, 100, 127, 128, 129, 160, 255, 400, 600]
WHOLE_ORDERS += [1023, 1100, 2500, 5000]
REAL_ORDERS = [0, 0.001, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.25, 3.7, 7.5, 9.9, 12.1, 15.6, 22.6, 31.4]
REAL_ORDERS += [50.2, 63.3, 64.5, 100.1, 127, 127.4, 255.9, 1023.2, 4999.7]
TURNING_POINTS = [
    (63, 62.5),
    (64, 64),
    (1011, 1010.1220884753371),
    (1019, 1019.1441804166761),
    (1020, 1019.3793959103955),
    (1020, 1028),
    (1023, 1015),
    (1024, 1025),
    (1020, -1019.5),
]
CYLINDERS = {"j": special.jv, "y": special.yv}


def on_balls(kind: str, v: Any, x: Any) -> Any:
    # Up to here Arb sums a power series, which cancels by 1.44 x bits.
    ctx.prec += int(1.5 * float(x)) if x < ctx.prec else 0
    return x.bessel_j(v) if kind == "j" else x.bessel_y(v)


BY_ARB = {kind: from_arb(partial(on_balls, kind)) for kind in "jy"}


def by_recurrence(kind: str, v: Any, x: Any) -> Any:
    step = 1 if v > 0 else -1
    order = v - int(v)
    current, following = BY_ARB[kind](order, x), BY_ARB[kind](order + step, x)
    t = 2 / x
    for _ in range(abs(int(v))):
        order += step
        current, following = following, order * t * following - current
    return current


def cylinder(kind: str, v: Any, x: Any) -> Any:
    if x < 0:
        mirrored = cylinder(kind, v, -x) if kind == "j" and v == int(v) else gmpy2.nan()
        return -mirrored if mirrored is not None and int(v) % 2 else mirrored
    size = abs(float(v))
    if not (40 < size < 8000 and size / 4 < x < size**2 / 16):
        return BY_ARB[kind](v, x)
    # Arb is slow here. The recurrence is an identity, and these bits cover its instability.
    alpha = math.acosh(max(size / float(x), 1))
    guard = 96 + int(3 * size * (alpha - math.tanh(alpha)))
    return with_guard_bits(guard, partial(by_recurrence, kind))(v, x)


def spherical(kind: str, n: Any, x: Any) -> Any:
    sign = -1 if x < 0 and (int(n) + (kind == "y")) % 2 else 1
    return sign * gmpy2.sqrt(gmpy2.const_pi() / (2 * abs(x))) * cylinder(kind, n + 0.5, abs(x))


def derivative_of(function: Reference) -> Reference:
    """DLMF 10.6.2 and 10.51.2, with bits for cancellation and for an exact sum of orders."""

    def formula(v: Any, x: Any) -> Any:
        with gmpy2.context(precision=2400):
            next_order = v + 1
        value, following = function(v, x), function(next_order, x)
        if value is None or following is None or gmpy2.is_infinite(value):
            return None
        return v / x * value - following

    return with_guard_bits(64, formula)


def modulus(hankel: Callable[..., Array], v: Array | float, x: Array) -> Array:
    """Beyond the turning point, but not under 1/2, where Y's pole swells it."""
    order, size = np.abs(v, dtype=np.float64), np.abs(x, dtype=np.float64)
    far = np.sqrt(2 / np.pi) / np.sqrt(size)
    found = np.where(size > 1e7, far, np.abs(hankel(order, np.minimum(size, 1e7))))
    return np.where(size > np.maximum(order, 0.5), found, 0)


amplitude = partial(modulus, special.hankel1)
derivative_amplitude = partial(modulus, special.h1vp)


def with_reflection(
    kind: str, hankel: Callable[..., Array], of_j: Callable[..., Array], v: Array, x: Array
) -> Array:
    """Before the turning point, a negative order has a zero where its two terms cancel."""
    order, size = np.abs(v, dtype=np.float64), np.abs(x, dtype=np.float64)
    cosine, sine = special.cosdg(180 * order), special.sindg(180 * order)
    j, y = of_j(order, size), hankel(order, size).imag
    terms = (cosine * j, sine * y) if kind == "j" else (sine * j, cosine * y)
    beyond = modulus(hankel, v, x)
    return np.where((v < 0) & (beyond == 0), np.minimum(*np.abs(terms)), beyond)


def order_derivative_amplitude(v: Array, x: Array) -> Array:
    """The phase falls by acos(v / x) for each unit of the order."""
    return np.asarray(amplitude(v, x) * np.arccos(v / np.abs(x, dtype=np.float64)))


def spherical_amplitude(size_of: Callable[..., Array], n: Array, x: Array) -> Array:
    return np.asarray(size_of(n + 0.5, x) * np.sqrt(np.pi / 2 / np.abs(x, dtype=np.float64)))


def spherical_h1vp(v: Array, x: Array) -> Array:
    return np.asarray(special.h1vp(v, x) - special.hankel1(v, x) / (2 * x))


def jinc_amplitude(order: int, x: Array) -> Array:
    size = np.abs(x, dtype=np.float64)
    return np.where(size > 2, 2 * amplitude(order, x) / size, 0)


def phase_is_lost(v: Array, x: Array, **_: str) -> Array:
    order, size = np.abs(v, dtype=np.float64), np.abs(x, dtype=np.float64)
    return np.asarray((order < size) & (size / order < order / 2.0**60))


def derivative_is_unsolved(v: Array, x: Array, *, variable: str) -> Array:
    is_vast = (np.abs(v) >= 2.0**63) & (x > np.abs(v) / 2)
    return np.asarray(phase_is_lost(v, x) | is_vast & (variable == "v"))


def spherical_is_unsolved(n: Array, x: Array, **_: str) -> Array:
    order = n + 0.5
    return np.asarray(phase_is_lost(order, x) | ((order >= 2.0**63) & (np.abs(x) > order / 2)))


@cache
def zeros_of(kind: str, v: float) -> Array:
    """The first thirty or so zeros of J or Y."""
    grid = np.arange(abs(v) / 2 + 0.01, abs(v) + 100, 0.5)
    signs = np.sign(CYLINDERS[kind](v, grid))
    low = grid[:-1][signs[:-1] * signs[1:] < 0]
    return bisected(partial(CYLINDERS[kind], v), low, low + 0.5)


def debye_seams(order: float) -> list[float]:
    """The x at which |x - order|^3 = width^3 max(x, order)."""
    seams = []
    for width in DEBYE_WIDTHS:
        above = order + 1.0
        for _ in range(40):
            above = order + width * np.cbrt(above)
        seams += [above, order - width * np.cbrt(order)]
    return [x for x in seams if x > 0]


def range_ends(order: float) -> list[float]:
    """Roughly the x at which J is 2^-bits: where results overflow, and where kernels assume so."""
    size = max(order, 2)
    return [0.74 * size * 2 ** (-bits / size) for bits in (128, 1024, 1075, 1150, 1300)]


def arguments_at(kind: str, v: float, rng: np.random.Generator, count: int, dtype: str) -> Array:
    size = abs(v)
    seams = SEAMS if dtype == "float64" else SEAMS[:-2]
    x = mixed(
        rng,
        dtype,
        any_magnitude(rng, count, dtype),
        log_uniform(rng, count, 1e-3, 1e9),
        rng.uniform(0, 2 * size + 100, count),
        np.abs(size + rng.normal(0, 6 * np.cbrt(size + 1), count)),
        around(rng, count, [*seams, max(size, 1)], dtype),
        around(rng, count, zeros_of(kind, v), dtype),
        around(rng, count, debye_seams(size), dtype),
        np.maximum(beside(rng, rng.choice(range_ends(size), count)), np.finfo(dtype).tiny),
        log_uniform(rng, count, 1e-30, 1e30),
    )
    return np.asarray(x)


def at_orders(
    kind: str, orders: list[float], rng: np.random.Generator, count: int, dtype: str
) -> list[Array]:
    each = -(-count // len(orders))
    x = np.concatenate([arguments_at(kind, v, rng, each, dtype) for v in orders])
    chosen = rng.permutation(len(x))[:count]
    return [np.repeat(orders, each)[chosen], x[chosen]]


def whole_orders(
    kind: str, shift: float, rng: np.random.Generator, count: int, dtype: str
) -> list[Array]:
    """The shift is 1/2 for the spherical functions."""
    v, x = at_orders(kind, [n + shift for n in WHOLE_ORDERS], rng, count, dtype)
    return [v.astype(np.int32), either_sign(rng, x) if kind == "j" or shift else x]


def real_orders(kind: str, rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    orders = [float(np.dtype(dtype).type(sign * v)) for v in REAL_ORDERS for sign in (1, -1)]
    listed, x = at_orders(kind, orders, rng, count, dtype)
    tiny = np.minimum(any_magnitude(rng, count, dtype) ** 0.1, 1)
    # Arb reaches a huge order only where x is over its square.
    huge = np.sqrt(x, dtype=np.float64) * log_uniform(rng, count, 1e-3, 1)
    others = mixed(rng, "float64", rng.uniform(0, 30, count), tiny, huge)
    v = mixed(rng, dtype, listed, listed, beside(rng, listed), either_sign(rng, others))
    return [v, np.where(rng.random(count) < 0.03, -x, x)]


def one_argument(
    kind: str, n: int, rng: np.random.Generator, count: int, dtype: str
) -> list[Array]:
    x = arguments_at(kind, n, rng, count, dtype)
    return [either_sign(rng, x) if kind == "j" else x]


def checks_of(kind: str) -> dict[str, Check]:
    value = partial(cylinder, kind)
    derivative = derivative_of(value)
    of_sphere = with_guard_bits(8, partial(spherical, kind))
    return {
        f"{kind}{n}": Check(
            partial(value, n),
            partial(one_argument, kind, n),
            partial(amplitude, n),
            {"x": partial(derivative_amplitude, n)},
            derivatives={"x": partial(derivative, n)},
        )
        for n in (0, 1)
    } | {
        f"{kind}n": Check(
            value,
            partial(whole_orders, kind, 0),
            amplitude,
            {"x": derivative_amplitude},
            unsolved=phase_is_lost,
            pinned=TURNING_POINTS if kind == "j" else (),
            derivatives={"x": derivative},
        ),
        f"{kind}v": Check(
            value,
            partial(real_orders, kind),
            partial(with_reflection, kind, special.hankel1, special.jv),
            {
                "v": order_derivative_amplitude,
                "x": partial(with_reflection, kind, special.h1vp, special.jvp),
            },
            unsolved=phase_is_lost,
            derivatives={"x": derivative},
        ),
        f"spherical_{kind}n": Check(
            of_sphere,
            partial(whole_orders, kind, 0.5),
            partial(spherical_amplitude, amplitude),
            {"x": partial(spherical_amplitude, partial(modulus, spherical_h1vp))},
            unsolved=spherical_is_unsolved,
            derivatives={"x": derivative_of(of_sphere)},
        ),
    }


CHECKS = {
    **checks_of("j"),
    **checks_of("y"),
    "jinc": Check(
        from_arb(lambda x: (-x * x / 4).hypgeom_0f1(2) if abs(x) < 1 else 2 * x.bessel_j(1) / x),
        partial(one_argument, "j", 1),
        partial(jinc_amplitude, 1),
        {"x": partial(jinc_amplitude, 2)},
        derivatives={"x": with_guard_bits(8, lambda x: -2 * cylinder("j", 2, x) / x)},
    ),
}
CHECKS |= {"jve": CHECKS["jv"], "yve": CHECKS["yv"]}
CHECKS |= {
    f"{kind}vp": replace(
        of_derivative(
            CHECKS[f"{kind}v"], dict.fromkeys("vx", CHECKS[f"{kind}v"].derivative_amplitudes["x"])
        ),
        unsolved=derivative_is_unsolved,
    )
    for kind in "jy"
}
