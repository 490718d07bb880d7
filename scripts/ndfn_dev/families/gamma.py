"""The gamma function and its relatives, against Arb."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from flint import arb
from numpy import inf, nan
from scipy import special

from ndfn_dev.balls import exact_sum, from_arb, is_pole
from ndfn_dev.command import Array
from ndfn_dev.families.zeta import at_pole, hurwitz, is_odd, mirrored
from ndfn_dev.references import Check
from ndfn_dev.sampling import (
    Sampler,
    around,
    beside,
    bisected,
    either_sign,
    log_uniform,
    mixed,
    on_line,
    whole_line,
)

POLES = np.array([0, 1, 2, 3, 10, 33, 48, 128, 170, 171, 177, 184], float)
TURNS = bisected(special.digamma, -np.arange(1.0, 13) + 1e-9, -np.arange(0.0, 12) - 1e-9)
LOG_ZEROS = [
    bisected(special.gammaln, TURNS[2:], np.floor(TURNS[2:]) + side) for side in (1e-13, 1 - 1e-13)
]
DIGAMMA_ROOT = 1.4616321449683623
LOG_SEAMS = [2.0**-20, 0.5, 1, 1, 1.5, 2, 2, 2.5, 4, 10, 128, 4096, 2.0**1000]
RATIO_SEAMS = [2.0**-500, 2.0**-160, 0.0625, 0.75, 16, 32, 47, 64, 4096, 2.0**40, 2.0**160]
SATURATIONS = [35.04, 171.62, 178.4, 179, 190]
GAMMA_PLACES = [*POLES, *SATURATIONS, 0.5, 2.0**-1024, 2.0**-128, DIGAMMA_ROOT, *-TURNS[:4]]


def signed_at_zero(formula: Callable[..., Any], pole: float) -> Callable[..., Any]:
    """A reference that is `pole` at 0 and odd there, since a ball has no signed zero."""
    reference = from_arb(formula)
    return lambda x: reference(x) if x else math.copysign(1, x) * pole


def trigamma(x: Any) -> Any:
    return inf if x == 0 else nan if is_pole(x) else hurwitz(arb(2), x)


def gamma(x: Any) -> Any:
    return nan if is_pole(x) else x.gamma() if x < 1000 else inf


def gamma_derivative(x: Any) -> Any:
    return -inf if x == 0 else nan if is_pole(x) else x.gamma() * x.digamma()


def rgamma_derivative(x: Any) -> Any:
    if is_pole(x):
        return (-1 if is_odd(x) else 1) * mirrored(x).gamma()
    return -x.rgamma() * x.digamma()


def gammaln(x: Any) -> Any:
    return inf if is_pole(x) else x.lgamma() if x > 0 else abs(x.gamma()).log()


def digamma(x: Any) -> Any:
    return nan if is_pole(x) else x.digamma()


def gammasgn(x: Any) -> Any:
    return nan if is_pole(x) else 1 if x > 0 or x.gamma() > 0 else -1


def polygamma(n: int, x: Any) -> Any:
    if n < 0:
        return nan
    if x == 0:
        return None
    if n == 0:
        return digamma(x)
    s = arb(n + 1)
    return (1 if n % 2 else -1) * (at_pole(s, x) if is_pole(x) else hurwitz(s, x, s.gamma()))


def polygamma_derivative(n: int, x: Any) -> Any:
    return nan if n < 0 else None if is_pole(x) else polygamma(n + 1, x)


def poch(x: Any, m: Any) -> Any:
    end = exact_sum(x, m)
    if not is_pole(end):
        return 0 if is_pole(x) else end.gamma() * x.rgamma()
    if not is_pole(x):
        return nan
    return (-1 if is_odd(m) else 1) * poch(mirrored(end), m)


def poch_derivative(x: Any, m: Any) -> Any:
    end = exact_sum(x, m)
    if is_pole(end):
        return (1 if is_odd(m) else -1) * poch_derivative(mirrored(end), m) if is_pole(x) else nan
    if m == 0:
        return 0
    return (
        end.gamma() * rgamma_derivative(x)
        if is_pole(x)
        else poch(x, m) * (end.digamma() - x.digamma())
    )


def poch_m_derivative(x: Any, m: Any) -> Any:
    end = exact_sum(x, m)
    return nan if is_pole(end) else poch(x, m) * end.digamma()


def beta(a: Any, b: Any) -> Any:
    if a == 0 or b == 0:
        return None
    if is_pole(b):
        return nan if is_pole(a) else beta(b, a)
    total = exact_sum(a, b)
    if is_pole(a):
        return b.gamma() / poch(a, b) if is_pole(total) else nan
    return 0 if is_pole(total) else a.gamma() * b.gamma() * total.rgamma()


def betaln(a: Any, b: Any) -> Any:
    if a > 0 and b > 0:
        return 0 if a == 1 and b == 1 else a.lgamma() + b.lgamma() - exact_sum(a, b).lgamma()
    if a * b == -1 and abs(a) == 1:
        return 0
    value = beta(a, b)
    return abs(value).log() if isinstance(value, arb) else -inf if value == 0 else inf


def betaln_derivative(a: Any, b: Any) -> Any:
    total = exact_sum(a, b)
    return None if any(map(is_pole, (a, b, total))) else a.digamma() - total.digamma()


def beta_derivative(a: Any, b: Any) -> Any:
    if is_pole(a) or is_pole(b):
        return nan if isinstance(beta(a, b), float) else None
    total = exact_sum(a, b)
    if is_pole(total):
        return a.gamma() * b.gamma() * rgamma_derivative(total)
    return beta(a, b) * betaln_derivative(a, b)


def binom_with(rule: Callable[..., Any]) -> Callable[..., Any]:
    """From a rule on the three gamma functions' arguments."""

    def formula(n: Any, k: Any) -> Any:
        if not (n < 0 and n.is_integer()):
            return rule(exact_sum(n, 1), exact_sum(k, 1), exact_sum(n, -k, 1))
        if not k.is_integer():
            return nan
        if rule is binom_k_derivative or (rule is binom_derivative and k < 0):
            return None
        if n < k < 0:
            return 0
        # DLMF 1.2.6.
        count = k if k >= 0 else exact_sum(n, -k)
        sign = (-1) ** int(count.unique_fmpz() % 2 + (rule is binom_derivative))
        return sign * formula(exact_sum(count, -n, -1), count)

    return from_arb(formula)


def comb_with(rule: Callable[..., Any]) -> Callable[..., Any]:
    reference = binom_with(rule)
    return lambda n, k: reference(n, k) if 0 <= k <= n else 0


def binom(whole: Any, part: Any, rest: Any) -> Any:
    return 0 if is_pole(part) or is_pole(rest) else whole.gamma() * part.rgamma() * rest.rgamma()


def binom_derivative(_whole: Any, part: Any, rest: Any) -> Any:
    return 0 if is_pole(part) else part.rgamma() * poch_derivative(rest, exact_sum(part, -1))


def binom_k_derivative(whole: Any, part: Any, rest: Any) -> Any:
    if part == rest:
        return 0
    return whole.gamma() * (
        rgamma_derivative(part) * rest.rgamma() - part.rgamma() * rgamma_derivative(rest)
    )


def one_where_negative(x: Array) -> Array:
    return np.asarray(x < 0, float)


def size_where_negative(function: Callable[[Array], Array]) -> Callable[[Array], Array]:
    return lambda x: np.where(x < 0, np.abs(function(x)), 0)


def decades(rng: np.random.Generator, count: int) -> Array:
    return either_sign(rng, log_uniform(rng, count, 1e-8, 1e8))


def on_line_and_decades(places: list[float]) -> Sampler:
    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        x = whole_line(rng, count, dtype, places, 200)
        return [mixed(rng, dtype, x, x, x, decades(rng, count))]

    return sampler


def orders_and_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With the halves, where even orders cancel, and the x at which a high order is in range."""
    small, large = rng.integers(-1, 17, count), np.rint(log_uniform(rng, count, 1, 2e9))
    n = np.choose(rng.integers(3, size=count), [small, rng.integers(1, 200, count), large])
    x = whole_line(rng, count, dtype, [0, 0.5, 0.5, 1, 1.5, 7.5, 30.5, 2.0**-60, 2.0**60], 60)
    n = np.where(rng.random(count) < 0.05, rng.choice([0, 14, 15, 23, 24, 65535, 65536], count), n)
    reach = rng.uniform(-1.1, 1.1, count) * np.log(float(np.finfo(dtype).max))
    spanning = np.exp((special.gammaln(n + 2) + reach) / (n + 3))
    return [n.astype(np.int64), mixed(rng, dtype, x, x, spanning, decades(rng, count))]


def pairs(sign: int) -> Sampler:
    """With first + sign * second at and beside the poles and seams, and arguments alike in size."""

    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        def one() -> Array:
            return mixed(
                rng,
                dtype,
                whole_line(rng, count, dtype, [*POLES, *RATIO_SEAMS], 200),
                log_uniform(rng, count, 0.01, 1e4),
                -log_uniform(rng, count, 0.01, 1e3),
                decades(rng, count),
                rng.integers(-40, 140, count) / rng.choice([1, 2], count),
            )

        first = one()
        total = around(rng, count, [*-POLES[:5], -0.75, 1, 10, 47, 48], dtype)
        return [first, mixed(rng, dtype, one(), one(), sign * (total - first), beside(rng, first))]

    return sampler


def pairs_and_zero_curve(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    a, b = pairs(1)(rng, count, dtype)
    large = np.exp(log_uniform(rng, count, 0.01, 80)).astype(dtype)
    small = bisected(
        lambda x: np.asarray(special.betaln(x, large.astype(float))),
        np.full(count, 1e-3),
        np.ones(count),
    )
    on_curve = rng.random(count) < 0.2
    return [np.where(on_curve, small.astype(dtype), a), np.where(on_curve, large, b)]


def in_both(derivative: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {"a": from_arb(derivative), "b": from_arb(lambda a, b: derivative(b, a))}


CHECKS = {
    "gamma": Check(
        signed_at_zero(gamma, inf),
        on_line(GAMMA_PLACES, 200),
        derivative_amplitudes={"x": size_where_negative(special.gamma)},
        pinned=[(-171.3,), (-176.9,), (-183.00000000001,), (-188.00000000000003,)],
        derivatives={"x": from_arb(gamma_derivative)},
    ),
    "rgamma": Check(
        from_arb(lambda x: x.rgamma() if x < 1000 else 0),
        on_line(GAMMA_PLACES, 200),
        derivative_amplitudes={"x": size_where_negative(special.rgamma)},
        derivatives={"x": from_arb(rgamma_derivative)},
    ),
    "loggamma": Check(
        from_arb(lambda x: nan if x < 0 else gammaln(x)),
        on_line([0, 1, 2, DIGAMMA_ROOT], 200, positive=True),
        derivatives={"x": lambda x: nan if x < 0 else signed_at_zero(digamma, -inf)(x)},
    ),
    "gammaln": Check(
        from_arb(gammaln),
        on_line_and_decades(
            [0, *LOG_SEAMS * 2, *-np.concatenate(LOG_ZEROS), DIGAMMA_ROOT, *-TURNS]
        ),
        amplitude=one_where_negative,
        derivative_amplitudes={"x": one_where_negative},
        derivatives={"x": signed_at_zero(digamma, -inf)},
    ),
    "gammasgn": Check(
        signed_at_zero(gammasgn, 1),
        on_line([*POLES, 2.0**23, 2.0**52], 200),
        derivatives={"x": from_arb(lambda x: nan if x < 0 and is_pole(x) else 0)},
    ),
    "digamma": Check(
        signed_at_zero(digamma, -inf),
        on_line_and_decades([0, *LOG_SEAMS, *[DIGAMMA_ROOT] * 6, *-TURNS]),
        amplitude=one_where_negative,
        derivatives={"x": from_arb(trigamma)},
    ),
    "polygamma": Check(
        from_arb(polygamma),
        orders_and_points,
        amplitude=lambda n, x: np.where(n == 0, one_where_negative(x), 0),
        unsolved=lambda n, _x, **_: n > 2**60,
        pinned=[(616, -1.4999999999999996), (2e9, 735758890.5)],
        derivatives={"x": from_arb(polygamma_derivative)},
    ),
    "beta": Check(from_arb(beta), pairs(1), derivatives=in_both(beta_derivative)),
    "betaln": Check(
        from_arb(betaln),
        pairs_and_zero_curve,
        amplitude=lambda *_: 1.0,
        derivatives=in_both(betaln_derivative),
    ),
    "poch": Check(
        from_arb(poch),
        pairs(1),
        pinned=[(5.520201248442764e-11, -12)],
        derivatives={"x": from_arb(poch_derivative), "m": from_arb(poch_m_derivative)},
    ),
    "factorial": Check(
        from_arb(lambda n: 0 if n < 0 else inf if n > 200 else exact_sum(n, 1).gamma()),
        on_line([*range(172), 170.62, 0.4616321449683623], 180, positive=True),
        derivative_amplitudes={"n": lambda n: np.where(np.abs(n) < 1, 0.88, 0)},
    ),
    "comb": Check(
        comb_with(binom),
        pairs(-1),
        derivatives={"n": comb_with(binom_derivative), "k": comb_with(binom_k_derivative)},
    ),
    "binom": Check(
        binom_with(binom),
        pairs(-1),
        derivatives={"n": binom_with(binom_derivative), "k": binom_with(binom_k_derivative)},
    ),
}
