"""The polynomials and constants of the elementary functions. Every error is relative."""

from collections.abc import Callable

from mpmath import mp

from ndfn_dev.fits import Constant, Digits
from ndfn_dev.remez import Fit, Real

# Rounding in a range reduction can leave its result a little outside the nominal interval.
MARGIN = mp.mpf("1.0001")
HALF_LN2 = mp.ln2 / 2 * MARGIN
LOG_INTERVAL = (0, (3 - 2 * mp.sqrt(2)) ** 2 * MARGIN)
SINGLE, FULL = 2.0**-30, 2.0**-56
LOG_SINGLE, LOG_FULL = 2.0**-36, 2.0**-57


def odd_fit(
    name: str, f: Callable[[Real], Real], limit: Real, single: float = SINGLE, full: float = FULL
) -> Fit:
    return Fit(
        f"{name}_series",
        f"{name.split('_')[-1]}(r) = r + r z p(z), with z = r^2; the error is relative",
        lambda z: (f(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
        (0, limit**2),
        single,
        full,
        weight=lambda z: z * mp.sqrt(z) / f(mp.sqrt(z)),
    )


def exp_fit(name: str, result: Callable[[Real], Real], single: float) -> Fit:
    return Fit(
        f"{name}_series",
        f"exp(r) = 1 + r + r^2 p(r); the error is relative to {name}(r)",
        lambda r: (mp.expm1(r) - r) / r**2,
        (-HALF_LN2, HALF_LN2),
        single,
        FULL,
        weight=lambda r: r**2 / abs(result(r)),
    )


def atanh_excess(z: Real) -> Real:
    return (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 2) / z


def log_fit(name: str, interval: tuple[Real, Real], single: float) -> Fit:
    meaning = "log((1 + s) / (1 - s)) = 2 s + s z p(z), with z = s^2; the error is relative"
    return Fit(name, meaning, atanh_excess, interval, single, LOG_FULL, weight=lambda z: z / 2)


FITS = [
    log_fit("log_series", LOG_INTERVAL, single=LOG_FULL),
    Fit(
        "log1p_series",
        "log(1 + f) = f + f^2 p(f), for the single grade alone; the error is relative",
        lambda f: (mp.log1p(f) - f) / f**2,
        (mp.sqrt(0.5) * (2 - MARGIN) - 1, mp.sqrt(2) * MARGIN - 1),
        LOG_SINGLE,
        LOG_SINGLE,
        weight=lambda f: f**2 / abs(mp.log1p(f)),
    ),
    Fit(
        "long_log_series",
        "log((1 + s) / (1 - s)) = 2 s + s z (2/3 + z p(z)), with z = s^2; the error is relative",
        lambda z: (atanh_excess(z) - mp.mpf(2) / 3) / z,
        LOG_INTERVAL,
        2.0**-65,
        2.0**-65,
        weight=lambda z: z**2 / 2,
    ),
    exp_fit("exp", mp.exp, 2.0**-28),
    exp_fit("expm1", mp.expm1, SINGLE),
    Fit(
        "exp2_series",
        "2^r = 1 + r p(r); the error is relative",
        lambda r: (2**r - 1) / r,
        (-0.5, 0.5),
        2.0**-28,
        FULL,
        weight=lambda r: abs(r) / 2**r,
    ),
    odd_fit("sinh", mp.sinh, HALF_LN2),
    Fit(
        "cosh_series",
        "cosh(r) = 1 + z p(z), with z = r^2",
        lambda z: (mp.cosh(mp.sqrt(z)) - 1) / z,
        (0, HALF_LN2**2),
        SINGLE,
        FULL / 2,
        weight=lambda z: z,
    ),
    odd_fit("sin", mp.sin, mp.pi / 4 * MARGIN, 2.0**-28),
    odd_fit("half_turn_sin", mp.sin, mp.pi / 2 * MARGIN, full=SINGLE),
    Fit(
        "cos_series",
        "cos(r) = 1 - z/2 + z^2 p(z), with z = r^2; the error is relative",
        lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2,
        (0, (mp.pi / 4 * MARGIN) ** 2),
        SINGLE,
        FULL,
        weight=lambda z: z**2 / mp.cos(mp.sqrt(z)),
    ),
    odd_fit("atan", mp.atan, mp.mpf(0.5), 2.0**-28),
    odd_fit("asin", mp.asin, mp.mpf(0.5), 2.0**-28),
    Fit(
        "inverse_cbrt",
        "m^(-1/3) = p(m), as a first guess; the error is relative",
        lambda m: 1 / mp.cbrt(m),
        (1, 2),
        2.0**-16,
        2.0**-16,
        weight=mp.cbrt,
    ),
]

CONSTANTS = [
    Constant(
        "ln2", "log(2). Any exponent of a double times the high part is exact.", +mp.ln2, (42,)
    ),
    Constant("f32_ln2", "log(2), likewise for a float.", +mp.ln2, (16,)),
    Constant("lg2", "log10(2), likewise.", mp.log10(2), (42,)),
    Constant("ln10", "log(10).", +mp.ln10),
    Constant("log2e", "1 / log(2).", 1 / mp.ln2),
    Constant("log10e", "1 / log(10).", 1 / mp.ln10),
    Constant("two_thirds", "2 / 3.", mp.mpf(2) / 3),
    Constant("cbrt2", "The cube root of 2.", mp.cbrt(2)),
    Constant("pi", "pi. The high part ends in three zero bits.", +mp.pi),
    Constant("f32_pi", "pi, with two parts that are floats.", +mp.pi, (24, 24)),
    Constant(
        "right_angle",
        "pi / 2. A whole number under 2^20 times either of the first two parts is exact.",
        mp.pi / 2,
        (33, 33),
    ),
    Digits("two_over_pi_digits", "2 / pi, enough to reduce any double.", lambda: 2 / mp.pi, 19),
]
