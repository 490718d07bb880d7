"""The depth of the downward recurrence, and the number of terms in the tables of J and Y."""

from collections.abc import Callable
from functools import cache, partial
from math import sqrt

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real

# For each grade, a and b in downward_start's depth a sqrt(x) + b.
DEPTHS = {
    grade: figures(
        "bessel/kernel_whole_order.hpp", mark + r" mul_add\(root_x, ([\d.]+), ([\d.]+)\)"
    )
    for grade, mark in (("single", ":"), ("full", r"\?"))
}
NODES = 20


@cache
def miller(n: int, mu: float, x: float, start: int) -> tuple[Real, Real]:
    """J_(mu + n)(x) and Neumann's sum for Y, each up to a factor that is free of `start`."""
    m, t = mp.mpf(mu), 2 / mp.mpf(x)
    j = {start + 1: mp.zero, start: mp.one}
    for k in range(start, 0, -1):
        j[k - 1] = (m + k) * t * j[k] - j[k + 1]
    of_j = of_y = mp.zero
    for k in range(start // 2, 0, -1):
        term, h_ratio = (m + 2 * k) * j[2 * k], (m + k) / (k + 1)
        of_j = term + h_ratio * of_j
        of_y = term + h_ratio * (2 * m + k) / (m - k - 1) * of_y
    return j.get(n, mp.zero) / (j[0] + of_j), of_y / (j[0] + of_j)


def start_of(n: int, x: float, grade: str) -> int:
    a, b = DEPTHS[grade]
    return 2 * round((max(n, x) + a * sqrt(x) + b) / 2)


def miller_error(n: int, mu: float, x: float, start: int) -> Real:
    """It is relative where J has no zeros, and otherwise absolute."""
    j, y = miller(n, mu, x, start)
    true_j, true_y = miller(n, mu, x, start_of(n, x, "full") + 30)
    if x < n + mu:
        return abs(j / true_j - 1)
    factor = (mp.mpf(x) / 2) ** mu / mp.gamma(1 + mu)
    return factor * max(abs(j - true_j), abs(y - true_y))


def check_depth(grade: str, bits: int) -> None:
    # The error jumps with each step of the start, so the points are dense.
    small = [(n, i / 8) for n in (0, 1, 2, 4, 8) for i in range(1, 64, 2)]
    large = [(n, n * f) for n in (10, 12, 16, 24, 32, 64, 128, 1023) for f in (0.25, 0.9, 0.999)]
    for name, points in ("x < 8", small), ("x < n", large):
        for mu in -0.5, 0, 0.5:
            _, n, x = max((miller_error(n, mu, x, start_of(n, x, grade)), n, x) for n, x in points)
            what = f"{grade} start for {name}, mu = {mu}, worst at n = {n}, x = {x:g}"
            require(what, partial(miller_error, n, mu, x), start_of(n, x, grade), bits)


def chebyshev_tail(n: int, low: float) -> Callable[[int], Real]:
    """What a Chebyshev series of J_n + i Y_n leaves out in an octave's first interval."""
    radius = mp.mpf(low) / 64
    angles = [mp.pi * (i + 0.5) / NODES for i in range(NODES)]
    values = [mp.hankel1(n, low + radius * (1 + mp.cos(a))) for a in angles]
    sizes = [abs(mp.fdot(values, [mp.cos(k * a) for a in angles])) for k in range(NODES)]
    return lambda terms: 2 / NODES * mp.fsum(sizes[terms:]) / min(abs(value) for value in values)


def check() -> None:
    check_depth("single", 30)
    check_depth("full", 56)
    by_grade = r"tabled_terms = G == Grade::single \? (\d+) : (\d+);"
    single, full = map(int, figures("bessel/kernel_tabled.hpp", by_grade))
    for n, low in (15, 1 / 16), (0, 32):
        tail = chebyshev_tail(n, low)
        require(f"single terms of order {n} at x = {low}", tail, single, 30)
        require(f"full terms of order {n} at x = {low}", tail, full, 63)
