"""The number of terms in the series of K and E beside m = 1, at the table's edge."""

from functools import partial

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real


def error(p: Real, terms: int) -> Real:
    """The larger relative error of DLMF 19.12.1 and 19.12.2, up to the power p^(terms - 1)."""
    first, second = mp.zero, mp.one
    for k in range(terms):
        term = (mp.rf(0.5, k) / mp.factorial(k)) ** 2 * p**k
        logarithm = mp.digamma(k + 1) - mp.digamma(k + 0.5) - mp.log(p) / 2
        first += term * logarithm
        if k + 1 < terms:
            a, b = mp.mpf(2 * k + 1), 2 * k + 2
            second += term * p * a / b * (logarithm - 1 / (a * b))
    return max(abs(first / mp.ellipk(1 - p) - 1), abs(second / mp.ellipe(1 - p) - 1))


def check() -> None:
    (exponent,) = figures("elliptic/kernel_complete.hpp", r"octave_grid\((-\d+),")
    require("terms in p and log(p)", partial(error, mp.mpf(2) ** exponent), 4, 57)
