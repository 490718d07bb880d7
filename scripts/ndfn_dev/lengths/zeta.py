"""The number of terms that power_sum adds before its Euler-Maclaurin corrections."""

from functools import partial

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real

BITS = {"single": 32, "full": 62}
# The error peaks near s = 3 q, and depends on little but s / q once both are large.
POINTS = [(2 ** (i / 2), 2 ** (j / 2)) for i in range(1, 17) for j in range(-2, 17)]


def power_sum(s: Real, q: Real, terms: int, corrections: int) -> Real:
    a = q + terms
    tail, factor = a / (s - 1) + 0.5, s / (2 * a)
    for k in range(2, 2 * corrections + 1, 2):
        tail += mp.bernoulli(k) * factor
        factor *= (s + k - 1) * (s + k) / ((k + 1) * (k + 2) * a * a)
    return mp.fsum((q + k) ** -s for k in range(terms)) + tail * a**-s


def error(corrections: int, point: tuple[float, float], terms: int) -> Real:
    s, q = map(mp.mpf, point)
    return abs(power_sum(s, q, terms, corrections) / power_sum(s, q, 30, 20) - 1)


def tail_error(corrections: int, margin: int) -> Real:
    """Of the corrections alone, at q = s + margin."""
    orders = [mp.mpf(s) for s in (1.01, 2, 4, 8, 16, 32, 64, 256, 4096, 1e6)]
    return max(
        abs(power_sum(s, s + margin, 0, corrections) / power_sum(s, s + margin, 30, 20) - 1)
        for s in orders
    )


def check() -> None:
    path, by_grade = "zeta/power_sum.hpp", r" = G == Grade::single \? (\d+) : (\d+);"
    all_terms = map(int, figures(path, "terms" + by_grade))
    all_corrections = map(int, figures(path, "corrections" + by_grade))
    for grade, terms, corrections in zip(BITS, all_terms, all_corrections, strict=True):
        s, q = max(POINTS, key=partial(error, corrections, terms=terms))
        what = f"{grade} terms, worst at s = {s:.3g}, q = {q:.3g}"
        require(what, partial(error, corrections, (s, q)), terms, BITS[grade])
    (margin,) = figures("zeta/kernel_scaled_sum.hpp", r"a < s \+ ([\d.]+)")
    require("margin of a bare tail", partial(tail_error, corrections), int(margin), 55)
