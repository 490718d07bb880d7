"""The lengths of the series and the continued fraction, each at its region's worst edge."""

from functools import cache, partial

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real

ORDERS = (*range(13), 16, 20, 21, 22, 50, 99)


@cache
def fraction(n: int, x: int, depth: int) -> Real:
    """E_n(x) from the even part of DLMF 8.19.17."""
    denominator = mp.mpf(x + n + 2 * depth)
    for k in reversed(range(depth)):
        denominator = x + n + 2 * k - (n + k) * (k + 1) / denominator
    return mp.exp(-x) / denominator


def fraction_error(x: int, depth: int) -> Real:
    return max(abs(fraction(n, x, depth) / fraction(n, x, 400) - 1) for n in ORDERS)


def short_fraction_error(least_x: int, least_n: int, depth: int) -> Real:
    """Along the two edges of ShortExpnFraction."""
    points = [(n, least_x) for n in (*ORDERS, 30, 40)] + [(least_n, x) for x in range(least_x)]
    return max(abs(fraction(n, x, depth) / fraction(n, x, 60) - 1) for n, x in points)


def series_error(terms: int) -> Real:
    """Of DLMF 8.19.8 at x = 1."""

    def series(n: int) -> Real:
        return (n == 0) + mp.fsum(
            (mp.digamma(n) if n == k else mp.one / (n - k)) * (-1) ** (k - 1) / mp.factorial(k - 1)
            for k in range(1, terms + 1)
        )

    return max(abs(series(n) / fraction(n, 1, 400) - 1) for n in ORDERS)


def auxiliary_error(v: float, y: Real, terms: int) -> Real:
    """The first term left out of F, whose value is near 1. That of G is smaller."""
    return mp.rf(v, 2 * terms) / y ** (2 * terms)


def check() -> None:
    depth, terms = figures("integrals/kernel_exponential.hpp", r"(\d+) / From\);.*i <= (\d+) ")
    for x in 1, 2:
        require(f"depth of expn's fraction at {x}", partial(fraction_error, x), int(depth) // x, 55)
    x, n, depth = map(
        int,
        figures(
            "integrals/kernel_exponential.hpp",
            r"struct ShortExpnFraction.*?x >= ([\d.]+).*?n >= ([\d.]+).*?x, (\d+)\)",
        ),
    )
    require("depth of the short fraction", partial(short_fraction_error, x, n), depth, 55)
    require("terms of expn's series", series_error, int(terms), 53)

    path = "integrals/kernel_oscillating.hpp"
    edge, terms = figures(path, r"struct LargeSici.*?>= ([\d.]+).*?inverse, (\d+)\)")
    require("terms for si and ci", partial(auxiliary_error, 1, mp.mpf(edge)), int(terms), 55)
    edge, terms = figures(path, r"struct LargeFresnel.*?>= ([\d.]+).*?inverse, (\d+)\)")
    y = mp.pi * edge**2 / 2
    require("terms for S and C", partial(auxiliary_error, 0.5, y), int(terms), 53)
