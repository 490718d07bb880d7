"""The number of terms in the expansions of the Airy functions, at the table's right edge."""

from functools import partial

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real


def error(x: Real, terms: int) -> Real:
    """The largest relative error of Ai, Bi and their derivatives (DLMF 9.7.5 to 9.7.8)."""
    zeta = 2 * x**1.5 / 3
    errors = []
    for derivative in 0, 1:
        c = [mp.one]
        for k in range(1, terms):
            c.append(c[-1] * ((6 * k - 3) ** 2 - (16 if derivative else 4)) / (72 * k))
        amplitude = x ** (0.25 if derivative else -0.25) / mp.sqrt(mp.pi)
        for function, z, factor in (mp.airyai, -zeta, 0.5), (mp.airybi, zeta, 1):
            found = factor * amplitude * mp.exp(z) * mp.polyval(c[::-1], 1 / z)
            errors.append(abs(abs(found / function(x, derivative)) - 1))
    return max(errors)


def check() -> None:
    edge, half = figures("airy/kernel_airy.hpp", r"table_end = (\d+);.*series_part<\d+, (\d+)>")
    require("even and odd terms together", partial(error, mp.mpf(edge)), 2 * int(half), 54)
