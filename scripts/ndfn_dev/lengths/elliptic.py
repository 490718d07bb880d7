"""The series of K and E beside m = 1, those of Carlson's integrals, and the count of means."""

from functools import partial
from itertools import product

from mpmath import mp

from ndfn_dev.lengths import figures, quoted, require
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


def mean_series_error(spread: Real, degree: int) -> Real:
    """Of DLMF 19.19.7 for R_F and R_J, with each argument at either end of its range."""
    worst = mp.zero
    for weights, a in [((1, 1, 1), 0.5), ((1, 1, 1, 2), 1.5)]:
        c = mp.mpf(sum(weights)) / 2
        for corner in product([1, 1 + spread], repeat=len(weights)):
            mean = mp.fdot(weights, corner) / sum(weights)
            offsets = [1 - x / mean for x in corner]
            powers = [mp.fdot(weights, [d**k for d in offsets]) / 2 for k in range(degree + 4)]
            t = [mp.one]
            for n in range(1, degree + 4):
                t.append(sum(powers[k] * t[n - k] for k in range(1, n + 1)) / n)
            tail = sum(mp.rf(a, n) / mp.rf(c, n) * t[n] for n in range(degree + 1, degree + 4))
            worst = max(worst, abs(tail))
    return worst


def difference_of_means(m: Real, steps: int) -> Real:
    """At the start of the last step."""
    a, b = mp.one, mp.sqrt(1 - m)
    for _ in range(steps - 1):
        a, b = (a + b) / 2, mp.sqrt(a * b)
    return abs(a - b) / a


def check() -> None:
    (exponent,) = figures("elliptic/kernel_complete.hpp", r"octave_grid\((-\d+),")
    require("terms in p and log(p)", partial(error, mp.mpf(2) ** exponent), 4, 57)
    spreads = quoted("elliptic/kernel_duplication.hpp", r"Grade::single \? (\S+) : (\S+);")
    for spread, bits in zip(map(float.fromhex, spreads), (30, 54), strict=True):
        require("series about the mean", partial(mean_series_error, mp.mpf(spread)), 7, bits)
    (steps,) = figures("elliptic/kernel_landen.hpp", r"landen_steps = (\d+)")
    (size,) = figures("elliptic/kernel_incomplete.hpp", r"greatest_parameter = 0x1p(\d+)")
    require("Landen's steps", partial(difference_of_means, -(mp.mpf(2) ** size)), int(steps), 27)
