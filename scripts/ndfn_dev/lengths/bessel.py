"""The depths of the downward recurrences, and the lengths of the tables and of Debye's sums."""

from collections.abc import Callable
from functools import cache, partial
from math import floor, sqrt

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
    large = [(n, n * f) for n in (10, 12, 16, 24, 32, 64, 127) for f in (0.25, 0.9, 0.999)]
    for name, points in ("x < 8", small), ("x < n", large):
        for mu in -0.5, 0, 0.5:
            _, n, x = max((miller_error(n, mu, x, start_of(n, x, grade)), n, x) for n, x in points)
            what = f"{grade} start for {name}, mu = {mu}, worst at n = {n}, x = {x:g}"
            require(what, partial(miller_error, n, mu, x), start_of(n, x, grade), bits)


def check_neumann_start() -> None:
    (limit,) = figures("bessel/kernel_turning.hpp", r"neumann_limit = (\d+);")
    for mu in -0.5, 0, 0.5:
        points = [i / 8 for i in range(64, 8 * int(limit))]
        _, x = max((miller_error(0, mu, x, start_of(0, x, "full")), x) for x in points)
        what = f"start for x < {limit:g}, mu = {mu}, worst at x = {x:g}"
        require(what, partial(miller_error, 0, mu, x), start_of(0, x, "full"), 52)


def ratio_error(x: float, depth: int) -> Real:
    """Of J_(x + 1)(x) / J_x(x) (DLMF 10.10.1). At higher orders the fraction converges sooner."""

    def ratio(steps: int) -> Real:
        value = mp.zero
        for k in range(steps, 0, -1):
            value = 1 / (2 * (mp.mpf(x) + k) / x - value)
        return value

    return abs(ratio(depth) / ratio(2 * depth + 30) - 1)


def check_ratio_depth(width: float) -> None:
    (extra,) = figures("bessel/kernel_turning.hpp", r"floor\(turning_width\(x\)\) \+ (\d+)")
    # The worst x is the last before the depth grows.
    points = [((k - 1e-3) / width) ** 3 for k in (*range(1, 40), 100, 1300)]
    depths = {x: floor(width * x ** (1 / 3)) + int(extra) for x in points}
    _, x = max((ratio_error(x, depth), x) for x, depth in depths.items())
    require(f"depth of J's ratio, worst at x = {x:g}", partial(ratio_error, x), depths[x], 52)


@cache
def debye_polynomial(k: int) -> dict[int, Real]:
    """The coefficients of U_k by their powers (DLMF 10.41.9)."""
    if k == 0:
        return {0: mp.one}
    u = dict.fromkeys(range(k, 3 * k + 1, 2), mp.zero)
    for m, c in debye_polynomial(k - 1).items():
        u[m + 1] += c * (mp.mpf(m) / 2 + mp.one / (8 * (m + 1)))
        u[m + 3] -= c * (mp.mpf(m) / 2 + mp.mpf(5) / (8 * (m + 3)))
    return u


def debye_term(nu: Real, x: Real, k: int) -> Real:
    """The size of term k, with U_k or V_k."""
    s = mp.sqrt(nu * nu - x * x)
    terms = {m: c * (nu / s) ** (m - k) / s**k for m, c in debye_polynomial(k).items()}
    of_v = mp.fsum(term * (1 + 2 * m) / (1 - 2 * m) for m, term in terms.items())
    return max(abs(mp.fsum(terms.values())), abs(of_v))


def check_debye(prefix: str) -> None:
    pattern = rf" {prefix}debye_width = (\d+);.* {prefix}debye_length = (\d+);"
    width, length = figures("bessel/kernel_debye.hpp", pattern)
    highs = [mp.mpf(width) ** 1.5 * 2 ** (i / 8) for i in range(144)]
    seam = [(high, high - width * mp.cbrt(high)) for high in highs]

    def left_out(k: int) -> Real:
        return max(debye_term(*point, k) for pair in seam for point in (pair, pair[::-1]))

    require(f"Debye's terms at width {width:g}", left_out, int(length), 47)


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
    check_neumann_start()
    check_ratio_depth(*figures("bessel/kernel_debye.hpp", r" debye_width = (\d+);"))
    check_debye("")
    check_debye("short_")
    by_grade = r"tabled_terms = G == Grade::single \? (\d+) : (\d+);"
    single, full = map(int, figures("bessel/kernel_tabled.hpp", by_grade))
    for n, low in (15, 1 / 16), (0, 32):
        tail = chebyshev_tail(n, low)
        require(f"single terms of order {n} at x = {low}", tail, single, 30)
        require(f"full terms of order {n} at x = {low}", tail, full, 63)
