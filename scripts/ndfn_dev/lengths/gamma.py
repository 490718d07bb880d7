"""The lengths of Stirling's series, and the steps of digamma's recurrence before its series."""

from functools import partial

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real


def stirling_error(x: int, terms: int) -> Real:
    """The absolute error in log Gamma(x)."""
    series = mp.fsum(
        mp.bernoulli(k) / (k * (k - 1) * x ** (k - 1)) for k in range(2, 2 * terms + 1, 2)
    )
    return abs((x - 0.5) * mp.log(x) - x + mp.log(2 * mp.pi) / 2 + series - mp.loggamma(x))


def digamma_by_series(x: Real, steps: int) -> Real:
    y = x + steps
    series = mp.fsum(mp.bernoulli(k) / (k * y**k) for k in range(2, 13, 2))
    return mp.log(y) - 1 / (2 * y) - series - mp.fsum(1 / (x + k) for k in range(steps))


def difference_error(steps: int) -> Real:
    """The relative error in digamma(a) - digamma(a + b)."""

    def at(a: Real, b: Real) -> Real:
        found = digamma_by_series(a, steps) - digamma_by_series(a + b, steps)
        return abs(found / (mp.digamma(a) - mp.digamma(a + b)) - 1)

    sizes = [mp.mpf(size) for size in (1e-6, 0.1, 0.5, 1, 2, 4, 16, 1e6)]
    return max(at(a, b) for a in sizes for b in sizes)


def check() -> None:
    for x, terms, bits in (24, 4, 51), (32, 4, 55), (64, 4, 64), (4096, 1, 44):
        require(f"terms of Stirling's series at {x}", partial(stirling_error, x), terms, bits)
    (steps,) = figures("gamma/kernel_ratios.hpp", r"struct DigammaDifference.*?k < (\d+);")
    require("steps of digamma's recurrence", difference_error, int(steps), 55)
