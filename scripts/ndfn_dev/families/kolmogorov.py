"""Kolmogorov's distribution, from its two theta series in MPFR."""

from itertools import count
from typing import Any

import gmpy2
import numpy as np
from scipy import special

from ndfn_dev.families.incomplete import chances
from ndfn_dev.references import Check, with_guard_bits
from ndfn_dev.sampling import on_line


def theta(terms: Any) -> Any:
    total = next(terms)
    for term in terms:
        if total + term == total:
            break
        total += term
    return total


def upper(y: Any) -> Any:
    return 2 * theta((-1) ** (k + 1) * gmpy2.exp(-2 * (k * y) ** 2) for k in count(1))


def lower(y: Any) -> Any:
    pi = gmpy2.const_pi()
    return gmpy2.sqrt(2 * pi) / y * theta(gmpy2.exp(-((k * pi / y) ** 2) / 8) for k in count(1, 2))


def kolmogorov(y: Any) -> Any:
    return 1 if y <= 0 else 1 - lower(y) if y < 1 else upper(y)


def kolmogi(p: Any) -> Any:
    """By the secant method on the logarithm of the smaller tail."""
    if not 0 < p < 1:
        return np.inf if p == 0 else 0 if p == 1 else np.nan

    def miss(y: Any) -> Any:
        return gmpy2.log(upper(y) / p if p < 0.5 else lower(y) / (1 - p))

    y = gmpy2.mpfr(special.kolmogi(max(float(p), 1e-300)))
    previous, before = y * 1.0001, miss(y * 1.0001)
    while abs(y - previous) > gmpy2.exp2(16 - gmpy2.get_context().precision):
        now = miss(y)
        y, previous, before = y - now * (y - previous) / (now - before), y, now
    return y


CHECKS = {
    "kolmogorov": Check(
        with_guard_bits(32, kolmogorov),
        on_line([0.04, 0.125, 0.83, 4, 18.8, 19.3, 20], 20, positive=True),
    ),
    "kolmogi": Check(with_guard_bits(48, kolmogi), lambda *drawn: [chances(*drawn)]),
}
