"""Modified Bessel functions, against Arb, and at high orders against their integrals in MPFR."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import gmpy2
import numpy as np
from flint import acb, arb, ctx
from scipy import special

from ndfn_dev.balls import GUARD_BITS, ball_of
from ndfn_dev.command import Array
from ndfn_dev.references import Check, no_amplitude, of_derivative, with_guard_bits
from ndfn_dev.sampling import (
    any_magnitude,
    around,
    beside,
    bisected,
    log_uniform,
    mixed,
    on_line,
)

LAPLACE_LIMIT = 0.6627434193491816
SEAMS = [2.0**-7, 1, 1.5, 32, 50, 52, 64, 256, 700, 708, 713.98, 742, 1024]
FAR_SEAMS = [2.0**-900, 2.0**-300, 2.0**40, 2.0**500]
ORDER_SEAMS = [
    *(2.0**power for power in (-40, -18, -16, -10, 14, 18)),
    *(0, 0.5, 0.75, 1, 1.5, 16, 31.5, 32, 48, 64, 256),
]
# Beyond these orders Arb takes milliseconds, or fails.
HIGHEST_IN_ARB = {"i": 200, "k": 50}
# The sign of x in the exponent: I grows like e^x, and K decays like e^-x.
EXPONENT_SIGN = {"i": 1, "k": -1}
SUFFIXES = [("", "plain"), ("e", "scaled")]
I1E_PEAK = 1.5451272579251427
STEP_BITS = 40
# Beside a zero of I, at an order beside a whole one; and an order whose square Arb cannot take.
HARD_POINTS = [(-1.9999999999991567, 0.002279219243687059), (9.4e83, 1.2e168)]


def scaled_ball(kind: str, v: Any, x: Any) -> Any:
    """e^-x I or e^x K. Arb's real functions fall back on slow quadrature, so these are complex."""
    if kind == "i":
        return acb(x).bessel_i(v, scaled=True)
    if x > ctx.prec / 2:
        return acb(x).bessel_k(v, scaled=True)
    # DLMF 10.27.4 is several times quicker than Arb's own route. Its terms are e^2x times larger
    # than K, and a whole order must be moved, by too little to show.
    shift = ctx.prec if v.is_integer() else 0
    ctx.prec += 3 * int(float(x)) + shift + GUARD_BITS
    order, half = (v + arb((1, -shift)) if shift else v), x / 2
    i_minus, i_plus = (
        half**u * (half * half).hypgeom_0f1(1 + u, regularized=True) for u in (-order, order)
    )
    return acb(x.exp() * arb.pi() / 2 * (i_minus - i_plus) / order.sin_pi())


def log_in_arb(kind: str, v: Any, x: Any, bits: int) -> Any:
    """Within 2^-bits."""
    for doubling in range(8):
        ctx.prec = (bits + GUARD_BITS) << doubling
        ball = scaled_ball(kind, ball_of(v), ball_of(x)).real
        if ball.rel_accuracy_bits() >= bits:
            mantissa, exponent = ball.mid().man_exp()
            fraction = gmpy2.mpfr(int(mantissa)) * gmpy2.exp2(-mantissa.bit_length())
            return gmpy2.log(fraction) + int(exponent + mantissa.bit_length()) * gmpy2.const_log2()
    raise ArithmeticError(f"Arb has no {kind}({v}, {x})")


def log_of_peak(exponent: Callable[[Any], Any], top: Any, curvature: Any) -> Any:
    """log of the integral of exp(exponent) over the line, by the trapezoidal rule from its top."""
    bits = gmpy2.get_context().precision
    if curvature > 2**100:
        return exponent(top) + gmpy2.log(2 * gmpy2.const_pi() / curvature) / 2  # within 2^-100
    nats = 0.7 * min(bits - 20, 130)
    step = 4 / gmpy2.sqrt(nats * (curvature + nats / 3))
    height, total = exponent(top), gmpy2.mpfr(1)
    for h in (step, -step):
        t = top + h
        while (fall := exponent(t) - height) > -nats:
            total += gmpy2.exp(fall)
            t += h
    return height + gmpy2.log(total * step)


def log_by_integral(kind: str, v: Any, x: Any) -> Any:
    """DLMF 10.32.9 for K, and 10.32.2 with tanh(t / 2) as the variable for I."""
    if kind == "k":
        peak = log_of_peak(
            lambda t: v * t - x * gmpy2.cosh(t), gmpy2.asinh(v / x), gmpy2.hypot(v, x)
        )
        return peak - gmpy2.const_log2()
    power = v + 0.5

    def exponent(t: Any) -> Any:
        u = 1 / (1 + gmpy2.exp(t))
        return x * (1 - 2 * u) + power * (t + 2 * gmpy2.log(2 * u))

    top = gmpy2.asinh(x / power)
    peak = log_of_peak(exponent, top, power * (1 + gmpy2.tanh(top / 2) ** 2) / 2)
    return peak + v * gmpy2.log(x / 2) - gmpy2.lngamma(power) - gmpy2.log(4 * gmpy2.const_pi()) / 2


def hankel_start(v: Any) -> Any:
    """The x from which Arb's asymptotic series serves, however high the order."""
    return gmpy2.mpfr(abs(v)) ** 2.25


def log_of_scaled(kind: str, v: Any, x: Any) -> Any:
    """For v > -1 and x > 0, with an absolute error."""
    if v > HIGHEST_IN_ARB[kind] and x < hankel_start(v):
        return log_by_integral(kind, v, x) - EXPONENT_SIGN[kind] * x
    wanted = gmpy2.get_context().precision - guard_bits(v, x)
    return log_in_arb(kind, v, x, wanted)


def guard_bits(v: Any, x: Any) -> int:
    """For a logarithm as large as the arguments to have a small absolute error."""
    return 16 + int(gmpy2.get_exp(gmpy2.mpfr(max(abs(v), min(abs(x), hankel_start(v)), 1))))


def sin_pi(v: Any) -> Any:
    nearest = gmpy2.rint(v)
    return (-1) ** (int(nearest) % 2) * gmpy2.sin(gmpy2.const_pi() * (v - nearest))


def log_of_sum(v: Any, x: Any, sine_weight: int) -> tuple[int, Any]:
    """The sign and logarithm of e^-x (I + sine_weight sin(pi v) K / pi), as in DLMF 10.27.2."""
    pi = gmpy2.const_pi()
    first, second = log_of_scaled("i", v, x), log_of_scaled("k", v, x) - 2 * x
    top = max(first, second)
    weight = sine_weight * sin_pi(v) / pi
    total = gmpy2.exp(first - top) + weight * gmpy2.exp(second - top)
    return gmpy2.sign(total), top + gmpy2.log(abs(total))


def signed_log(kind: str, v: Any, x: Any) -> tuple[int, Any]:
    """Of the scaled function, at any order."""
    if kind == "i" and v < 0 and not gmpy2.is_integer(v):
        return log_of_sum(-v, x, 2)
    return 1, log_of_scaled(kind, abs(v), x)


def weight_of(kind: str, form: str, x: Any, sign: int, log: Any) -> Any:
    """What turns the derivative of a logarithm into that of this form: its value, or 1."""
    if form == "log":
        return 1
    return sign * gmpy2.exp(log if form == "scaled" else log + EXPONENT_SIGN[kind] * x)


def is_undefined(kind: str, form: str, v: float, x: float) -> bool:
    return x < 0 and (kind == "k" or v % 1 != 0 or (form == "log" and v % 2 == 1))


def reference(kind: str, form: str, v: float, x: float) -> Any:
    """None at x = 0, where the command's tests have the limits."""
    if x == 0:
        return None
    if is_undefined(kind, form, v, x):
        return gmpy2.nan()

    def formula(v: Any, size: Any) -> Any:
        sign, log = signed_log(kind, v, size)
        if form != "log":
            return weight_of(kind, form, size, sign, log)
        return log + EXPONENT_SIGN[kind] * size if sign > 0 else gmpy2.nan()

    # Beside a zero the terms cancel, and log I can be as small as x^2 or v.
    spare = 56 if kind == "i" and v < -1 else 24 if form == "log" else 0
    if form == "log" and kind == "i":
        spare -= min(0, max(2 * math.frexp(x)[1], math.frexp(v)[1] if v else -3000))
    value = with_guard_bits(guard_bits(v, x) + spare, formula)(v, abs(x))
    return -value if x < 0 and v % 2 == 1 else value


def spherical(kind: str, n: int, x: float) -> Any:
    if n < 0:
        return gmpy2.nan()
    if x == 0:
        return None

    def formula(size: Any) -> Any:
        pi, order = gmpy2.const_pi(), n + gmpy2.mpfr(0.5)
        factor = gmpy2.sqrt(pi / (2 * size))
        if kind == "k" and x < 0:  # k_n(-x) = -pi i_n(x) - (-1)^n k_n(x)
            return -pi * factor * weight_of("i", "plain", size, *log_of_sum(order, size, 1))
        value = factor * weight_of(kind, "plain", size, *signed_log(kind, order, size))
        return -value if x < 0 and n % 2 else value

    return with_guard_bits(guard_bits(n, x) + (56 if x < 0 else 0), formula)(abs(x))


def difference(function: Callable[[Any], Any], at: Any, scale: Any) -> Any:
    """A central difference, for a function that is smooth over `scale`."""
    step = scale * gmpy2.exp2(-STEP_BITS)
    return (function(at + step) - function(at - step)) / (2 * step)


def derivative_in_x(kind: str, form: str, v: Any, x: Any) -> Any:
    if x == 0:
        return None
    if is_undefined(kind, form, v, x):
        return gmpy2.nan()
    direction = EXPONENT_SIGN[kind]

    def formula(v: Any, size: Any) -> Any:
        sign, log = signed_log(kind, v, size)
        if form == "log" and sign < 0:
            return gmpy2.nan()
        if form == "scaled" and size > 2**20 and v > -size:  # DLMF 10.29.2 would cancel.
            rate = difference(lambda x: signed_log(kind, v, x)[1], size, size)
        else:
            next_sign, next_log = signed_log(kind, v + direction, size)
            rate = direction * (sign * next_sign * gmpy2.exp(next_log - log) + v / size)
            rate -= direction if form == "scaled" else 0
        return rate * weight_of(kind, form, size, sign, log)

    order = abs(v) if kind == "k" or v % 1 == 0 else v
    derivative = with_guard_bits(guard_bits(v, x) + STEP_BITS, formula)(order, abs(x))
    return -derivative if x < 0 and int(v) % 2 == 0 else derivative


def derivative_in_order(kind: str, form: str, v: Any, x: Any) -> Any:
    if x <= 0:
        return None if x == 0 else gmpy2.nan()

    def rate_of(kind: str, order: Any, x: Any) -> Any:
        if order == 0:  # DLMF 10.38
            ratio = gmpy2.exp(log_of_scaled("k", order, x) - 2 * x - log_of_scaled("i", order, x))
            return -ratio if kind == "i" else gmpy2.mpfr(0)
        return difference(lambda v: log_of_scaled(kind, v, x), order, max(order, 1))

    def formula(v: Any, x: Any) -> Any:
        sign, log = signed_log(kind, v, x)
        if form == "log" and sign < 0:
            return gmpy2.nan()
        order, pi = abs(v), gmpy2.const_pi()
        rate = rate_of(kind, order, x)
        if kind == "i" and v < 0:
            turn = 2 * gmpy2.cos(pi * gmpy2.fmod(order, 2))
            turn += 2 / pi * sin_pi(order) * rate_of("k", order, x)
            first, second = log_of_scaled("i", order, x), log_of_scaled("k", order, x) - 2 * x
            top = max(first, second)
            rate = sign * (rate * gmpy2.exp(first - top) + turn * gmpy2.exp(second - top))
            if form == "log":
                rate *= gmpy2.exp(top - log)
            log = top
        return (-rate if v < 0 else rate) * weight_of(kind, form, x, sign, log)

    # The logarithm's derivative can be as small as v / x.
    small = max(0, max(0, math.frexp(x)[1]) - math.frexp(v)[1])
    return with_guard_bits(guard_bits(v, x) + STEP_BITS + small, formula)(v, x)


def spherical_derivative(kind: str, n: int, x: Any) -> Any:
    """DLMF 10.51.5."""
    if n < 0 or x == 0:
        return spherical(kind, n, x)
    value, following = spherical(kind, n, x), spherical(kind, n + 1, x)
    if gmpy2.is_infinite(value) and kind == "k":
        return None
    return (n * value / x if n else 0) + EXPONENT_SIGN[kind] * following if value != 0 else None


def one(*_: Array) -> float:
    return 1.0


def amplitude_in_x(form: str, v: Array | int, x: Array) -> Array:
    """At v < 0 it is v I / x, which is a little less than the derivative at the order -v."""
    size, order = np.abs(x), np.abs(v)
    if form == "scaled":
        return np.asarray(special.ive(order, size) / (1 + 2 * size))
    return np.where(v < 0, order / size * (1 if form == "log" else special.iv(order, size)), 0)


def amplitude_in_order(form: str, v: Array, x: Array) -> Array:
    value = 1 if form == "log" else (special.ive if form == "scaled" else special.iv)(-v, x)
    return np.where(v < 0, np.arcsinh(-v / x) * value, 0)


def crossings(kind: str, v: Array) -> Array:
    """Where I of a negative order is 0, or failing that where the function is 1."""
    function = special.iv if kind == "i" else special.kv
    level = np.where((kind == "i") & (np.floor(v) % 2 == 0) & (v < 0), 0, 1)
    usual = np.abs(v) < 500
    order = np.where(usual, v, 1)
    low = np.where(np.abs(order) > 20, 0.4 * np.abs(order), 1e-9)
    root = bisected(lambda x: np.asarray(function(order, x) - level), low, np.abs(order) + 2)
    return np.where(usual, root, LAPLACE_LIMIT * np.abs(v))


def any_order(
    kind: str, rng: np.random.Generator, count: int, dtype: str, *, whole: bool = False
) -> list[Array]:
    v = mixed(
        rng,
        dtype,
        rng.uniform(0, 12, count),
        rng.uniform(0, 40, count),
        np.floor(rng.uniform(0, 40, count)) / 2,
        log_uniform(rng, count, 2.0**-30, 2.0**9),
        log_uniform(rng, count, 30, 2.0**30 if whole else 2.0**80),
        np.abs(around(rng, count, [*ORDER_SEAMS, 2, 3], dtype)),
        log_uniform(rng, count, 1, 300) if whole else any_magnitude(rng, count, dtype),
    )
    v = np.where(rng.random(count) < (0.05 if whole else 0.4), -v, v)
    v = np.trunc(v.astype(float)) if whole else v.astype(float)
    size = np.abs(v)
    with np.errstate(all="ignore"):
        crossing = crossings(kind, v)
        x = mixed(
            rng,
            dtype,
            rng.uniform(0, 40, count),
            any_magnitude(rng, count, dtype),
            log_uniform(rng, count, 2.0**-12, 2.0**12),
            log_uniform(rng, count, 1e-8, 1e8),
            around(rng, count, [*SEAMS, *FAR_SEAMS], dtype),
            size + rng.uniform(600, 900, count),
            beside(rng, np.sqrt(32**2 - size**2)),
            size**2 * log_uniform(rng, count, 2.0**-12, 16),
            crossing + rng.uniform(-0.5, 1, count) * np.minimum(crossing, 400),
            np.where(rng.random(count) < 0.5, crossing, beside(rng, crossing)),
        )
    flipped = rng.random(count) < np.where(
        v == np.floor(v), 0.25 if kind == "i" or whole else 0.1, 0.02
    )
    return [v.astype(np.int32 if whole else dtype), np.where(flipped, -x, x)]


def beside_laplace_limit(v: Array, x: Array, variable: str) -> Array:  # noqa: ARG001
    """As nearly as float64 can tell."""
    return np.asarray((np.abs(v) > 9e20) & (np.abs(np.abs(x / v) - LAPLACE_LIMIT) < 2e-16))


def at_order(kind: str, form: str, n: int) -> Check:
    has_peak = (kind, form, n) == ("i", "scaled", 1)
    return Check(
        partial(reference, kind, form, n),
        on_line([*SEAMS, 0.125, I1E_PEAK], 1100, positive=kind == "k"),
        derivative_amplitudes={"x": partial(amplitude_in_x, form, n)} if has_peak else {},
        derivatives={"x": partial(derivative_in_x, kind, form, n)},
    )


def at_real_order(kind: str, form: str) -> Check:
    amplitudes = {"v": partial(amplitude_in_order, form), "x": partial(amplitude_in_x, form)}
    return Check(
        partial(reference, kind, form),
        partial(any_order, kind),
        one if form == "log" else no_amplitude,
        amplitudes if kind == "i" else {},
        unsolved=None if form == "scaled" else beside_laplace_limit,
        pinned=HARD_POINTS,
        derivatives={
            "v": partial(derivative_in_order, kind, form),
            "x": partial(derivative_in_x, kind, form),
        },
    )


def mirrored_amplitude(n: Array, x: Array) -> Array:
    return np.where(x < 0, special.spherical_in(np.abs(n), np.abs(x)), 0)


CHECKS = {
    **{f"{k}{n}{e}": at_order(k, form, n) for k in "ik" for n in (0, 1) for e, form in SUFFIXES},
    **{f"{k}v{e}": at_real_order(k, form) for k in "ik" for e, form in SUFFIXES},
    **{f"log_{k}v": at_real_order(k, "log") for k in "ik"},
    "kn": Check(
        partial(reference, "k", "plain"),
        partial(any_order, "k", whole=True),
        derivatives={"x": partial(derivative_in_x, "k", "plain")},
    ),
    **{
        f"spherical_{k}n": Check(
            partial(spherical, k),
            partial(any_order, k, whole=True),
            derivative_amplitudes={"x": mirrored_amplitude} if k == "k" else {},
            derivatives={"x": partial(spherical_derivative, k)},
        )
        for k in "ik"
    },
}
CHECKS |= {f"{k}vp": of_derivative(CHECKS[f"{k}v"], {}) for k in "ik"}
CHECKS["ivp"] = replace(
    CHECKS["ivp"],
    unsolved=lambda v, x, *, variable: (
        beside_laplace_limit(v, x, variable=variable)
        | (bool(variable) & (v < -(2**20)) & (np.abs(x) <= -2 * v))
    ),
)
