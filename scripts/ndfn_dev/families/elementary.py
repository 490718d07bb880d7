"""The elementary functions, against MPFR."""

from fractions import Fraction
from functools import cache, partial
from typing import Any

import gmpy2
import numpy as np

from ndfn_dev.command import Array
from ndfn_dev.references import Check, with_guard_bits
from ndfn_dev.sampling import (
    beside,
    either_sign,
    log_uniform,
    mixed,
    mostly_positive,
    on_line,
    whole_line,
)

LN2 = np.log(2)
# In powers of 2: where each precision overflows, turns subnormal and reaches zero.
RANGE_ENDS = np.array([126, 128, 149, 150, 1022, 1024, 1074, 1075])
EXP_PLACES = [
    0,
    *(LN2 * np.arange(0.5, 60, 0.5)),
    40,
    87,
    105,
    708,
    750,
    *(LN2 * RANGE_ENDS),
    LN2 * 129,
    LN2 * 1025,
]
LOG_PLACES = [0, 1, 1, 1, 2, 10, 0.5**0.5, 2**0.5, 31 / 32, 17 / 16, 2.0**-1022, 2.0**-1050]
LOG1P_PLACES = [0, 1, 2.0**-53, 1 - 0.5**0.5, 2**0.5 - 1, 2.0**53]
HALF_TURN_PLACES = [*np.arange(0, 101, 0.25), *np.exp2([22, 23, 24, 50, 51, 52, 53])]
UNIT_PLACES = [0, 0.5, 1, 2.0**-53]


@cache
def near_right_angles(dtype: str) -> list[float]:
    """For each exponent e, an m 2^e that is very near a multiple of pi / 2.

    The m is the denominator of the best fraction for 2^e 2 / pi that the precision can hold.
    """
    info = np.finfo(dtype)
    gmpy2.get_context().precision = 1400
    two_over_pi = Fraction(*map(int, (2 / gmpy2.const_pi()).as_integer_ratio()))
    angles = []
    for e in range(-info.nmant, info.maxexp - info.nmant - 2):
        fraction = (two_over_pi * Fraction(2) ** e % 1).limit_denominator(2 ** (info.nmant + 1))
        angles.append(fraction.denominator * 2.0**e)
    return angles


def angles(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    seams = [2.0**17, 2.0**20, 2.0**30] * 8
    spread = whole_line(rng, count, dtype, [*(np.pi / 4 * np.arange(128)), *seams], 2.0**21)
    large = log_uniform(rng, count, 2.0**15, 2.0**31)
    rests = either_sign(rng, log_uniform(rng, count, 2.0**-25, 2.0**-15))
    hardest = near_right_angles(dtype)
    return [
        mixed(
            rng,
            dtype,
            spread,
            spread,
            spread,
            either_sign(rng, large),
            np.rint(large) * (np.pi / 2) + rests,
            rng.choice(hardest, count),
            rng.choice(hardest[:32], count),
        )
    ]


def plane(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """Independent coordinates, and those whose ratio is beside a seam of atan2."""
    x, y = (whole_line(rng, count, dtype, [0, 1, 2.0**-480, 2.0**500, 8e307], 20) for _ in "xy")
    return [
        x,
        mixed(
            rng,
            dtype,
            y,
            beside(rng, x * rng.choice([-1, 0.125, 0.5, 0.875, 1], count)),
            2.0 * x.clip(-1e30, 1e30),
        ),
    ]


def vectors(size: int, rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """Coordinates that are independent, or of the first one's size."""
    first, *others = (
        whole_line(rng, count, dtype, [0, 1, 2.0**-480, 2.0**500, 8e307], 20) for _ in range(size)
    )
    return [first, *(mixed(rng, dtype, x, beside(rng, first), beside(rng, -first)) for x in others)]


def length(*vector: Any) -> Any:
    return gmpy2.sqrt(sum(x * x for x in vector))


def log_probabilities(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With pairs whose exponentials add up to nearly 1."""
    x, y = (whole_line(rng, count, dtype, [0, LN2, 708], 800) for _ in "xy")
    with np.errstate(all="ignore"):
        complement = np.log(-np.expm1(x.astype(np.float64)))
    return [x, mixed(rng, dtype, y, beside(rng, x), complement, beside(rng, complement))]


def powers(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With exponents that are whole, and that spread the result over the whole range."""
    x = whole_line(rng, count, dtype, LOG_PLACES, 20)
    y = whole_line(rng, count, dtype, [0, 0.5, 1, 2, 3, 2.0**51, 2.0**53], 40)
    with np.errstate(all="ignore"):
        spanning = rng.uniform(-1.1, 1.1, count) * np.finfo(dtype).maxexp / np.log2(np.abs(x))
    y = mixed(rng, dtype, y, np.rint(y), spanning, np.rint(spanning))
    return [np.where(y == np.rint(y), x, mostly_positive(rng, x)), y]


def sinpi(x: Any) -> Any:
    return x * 0 if gmpy2.is_integer(x) else gmpy2.sin(gmpy2.const_pi() * gmpy2.fmod(x, 2))


def cospi(x: Any) -> Any:
    within_turn = gmpy2.fmod(x, 2)
    return (
        gmpy2.mpfr(0)
        if abs(within_turn) in (0.5, 1.5)
        else gmpy2.cos(gmpy2.const_pi() * within_turn)
    )


def logaddexp(x: Any, y: Any) -> Any:
    return max(x, y) + gmpy2.log1p(gmpy2.exp(-abs(x - y)))


SAMPLERS = {
    ("sin", "cos", "tan"): angles,
    ("asin", "acos", "atanh"): on_line(UNIT_PLACES, 1),
    ("atan",): on_line([0, 0.5, 1, 2, 127, 2.0**30, 2.0**512], 4),
    ("atan2", "hypot"): plane,
    ("exp", "expm1", "sinh", "cosh", "tanh"): on_line(EXP_PLACES, 760),
    ("exp2",): on_line([*np.arange(0, 20, 0.5), *RANGE_ENDS, 125, 152, 1021, 1080], 1100),
    ("exp10",): on_line([*range(24), 37, 46, *(np.log10(2) * RANGE_ENDS)], 330),
    ("asinh",): on_line([0, 2.0**-53, 2.0**-16, 0.125**0.5, 1, 254, 2.0**30, 2.0**60], 4),
    ("acosh",): on_line([1, 1, 1.125**0.5, 2.0**30], 4, positive=True),
    ("log", "log2", "log10", "sqrt"): on_line(LOG_PLACES, 4, positive=True),
    ("log1p",): on_line(LOG1P_PLACES, 1),
    ("cbrt",): on_line([0, 0.5, 1, 2, 4, 27, 2.0**-1022], 64),
}


def degrees(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    places = [*range(0, 735, 15), 2.0**46, 90 * 2.0**20, 90 * (2.0**40 + 1)]
    return [whole_line(rng, count, dtype, places, 1e4)]


def half_turns(x: Any) -> Any:
    return gmpy2.fmod(x, 360) / 180


def tandg(x: Any) -> Any:
    cosine = cospi(half_turns(x))
    return sinpi(half_turns(x)) / cosine if cosine else np.nan


def powm1(x: Any, y: Any) -> Any:
    power = x**y
    return gmpy2.expm1(y * gmpy2.log(abs(x))) if 0.5 < power < 2 and x != 0 else power - 1


CHECKS = {
    name: Check(getattr(gmpy2, name), sampler)
    for names, sampler in SAMPLERS.items()
    for name in names
} | {
    "sinpi": Check(with_guard_bits(64, sinpi), on_line(HALF_TURN_PLACES, 1e6)),
    "cospi": Check(with_guard_bits(64, cospi), on_line(HALF_TURN_PLACES, 1e6)),
    # MPFR's own gives inf at -0, where C gives -inf.
    "rsqrt": Check(lambda x: 1 / gmpy2.sqrt(x), on_line(LOG_PLACES, 4, positive=True)),
    "rcbrt": Check(with_guard_bits(8, lambda x: 1 / gmpy2.cbrt(x)), SAMPLERS["cbrt",]),
    **{f"norm{n}d": Check(with_guard_bits(8, length), partial(vectors, n)) for n in (3, 4)},
    **{
        name: Check(with_guard_bits(8, lambda *v: 1 / length(*v)), partial(vectors, n))
        for name, n in {"rhypot": 2, "rnorm3d": 3, "rnorm4d": 4}.items()
    },
    "logaddexp": Check(with_guard_bits(64, logaddexp), log_probabilities, lambda *_: 1.0),
    "sindg": Check(with_guard_bits(128, lambda x: sinpi(half_turns(x))), degrees),
    "cosdg": Check(with_guard_bits(128, lambda x: cospi(half_turns(x))), degrees),
    "tandg": Check(with_guard_bits(128, tandg), degrees),
    "cosm1": Check(with_guard_bits(64, lambda x: -2 * gmpy2.sin(x / 2) ** 2), angles),
    "powm1": Check(with_guard_bits(64, powm1), powers),
    "pow": Check(with_guard_bits(0, pow), powers),
}
