"""The lengths of the series, the two continued fractions and the uniform expansion.

A length that has a fitted formula is checked with the least whole number of terms above it. A
kernel rounds that up further, to a whole stride.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import floor, inf, sqrt

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real

BITS = {"single": 30, "full": 53}
# The uniform expansion is off the working ranges, and its exponent is within 2^-43.
UNIFORM_BITS = {"single": 30, "full": 46}
SERIES_SHAPES = [0.125, 0.2, 0.35, 0.6, 1.3, 2.5, 4.5, 8.5, 20.5, 31.5, 45.5, 110.5, 255.5]
LARGE_SHAPES = [256.5, 1024.5, 1e5 + 0.5, 1e11 + 0.5]
TINY_SHAPE = 1e-9
# How far x is from the seam, at which a ratio converges most slowly, as a fraction of the way to 0.
DISTANCES = [0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 0.99, 0.9999]

Case = tuple[tuple[float, ...], float]  # the arguments, and the kernel's formula for them


def fitted(file: str, function: str, count: int, grade: str) -> list[float]:
    """The first `count` constants of the function that depend on the grade."""
    pattern = rf"[TV] {function}\(" + r".*?by_grade<G>\(([\d.]+), ([\d.]+)\)" * count
    return figures(f"incomplete/{file}", pattern)[list(BITS).index(grade) :: 2]


def series(a: Real, x: Real, terms: int) -> Real:
    r = 1
    for n in range(terms, 0, -1):
        r = 1 + x * r / (a + n)
    return r / a


def legendre(a: Real, x: Real, terms: int) -> Real:
    r = 0
    for n in range(terms, 0, -1):
        r = 1 / (x - a + (2 * n - 1) + n * (a - n) * r)
    return r


def beta_fraction(a: Real, b: Real, x: Real, terms: int) -> Real:
    r, y = 0, 1 - x
    lambda_plus_1 = a * y - b * x + 1
    for m in reversed(range(terms)):
        s = (a + m) / (a + (2 * m + 1))
        e = (m + 1) * (b - (m + 1)) * x * r / (a + (2 * m + 1))
        r = 1 / (m + s * (lambda_plus_1 + m * (1 + y) + (a + b + m) * x * e / (1 + e)))
    return r


def small_shape_sum(a: Real, b: Real, x: Real, terms: int) -> Real:
    """With 1 added, since the error that counts is absolute."""
    r = 0
    for n in range(terms, 0, -1):
        r = (x - b * x / n) * (1 / (a + n) + r)
    return 1 + abs(r)


def uniform_reach(nu: float) -> float:
    """The greatest |lambda| at which the uniform expansion serves, or -inf."""
    return min(nu / 2, 16 * sqrt(nu)) if nu >= 32 else -inf


def series_cases(grade: str) -> Iterator[Case]:
    c = fitted("kernel_ratio.hpp", "series_ratio", 2, grade)
    for a in SERIES_SHAPES:
        for x in (max(a, 1) * (1 - distance) for distance in DISTANCES):
            yield (a, x), c[0] * sqrt(x) + c[1]


def legendre_cases(grade: str) -> Iterator[Case]:
    c = fitted("kernel_ratio.hpp", "legendre_ratio", 4, grade)
    for a in [TINY_SHAPE, *SERIES_SHAPES, *LARGE_SHAPES]:
        seam = a + uniform_reach(a) if a in LARGE_SHAPES else max(a, 1)
        for x in (seam / (1 - distance) for distance in DISTANCES):
            yield (a, x), (a * sqrt(x) * min(c[0], c[1] / (x - a + 1)) + c[2]) / x + c[3]


def seam_weight(a: float, b: float) -> float:
    return a + 1 if b > 32 else max(a, 1)


def beta_cases(grade: str) -> Iterator[Case]:
    c = fitted("kernel_ratio.hpp", "fraction_ratio", 8, grade)
    shapes = [TINY_SHAPE, *SERIES_SHAPES[::3], 2.5, 20.5, *LARGE_SHAPES[1:3]]
    for a, b in product(shapes, shapes):
        reach = uniform_reach(a * b / (a + b))
        seam = (a - reach) / (b + reach) if reach > 0 else seam_weight(a, b) / seam_weight(b, a)
        for odds in (seam * (1 - distance) for distance in DISTANCES):
            x, y = odds / (1 + odds), 1 / (1 + odds)
            distance, root = max(a * y - b * x, 0) + 1, sqrt(b * x)
            near_one = min(c[1] * sqrt(x / y / (distance + c[0] * b * x)), c[2] / (a * y) + c[3])
            yield (a, b, x), near_one + min(c[4] * root, c[5] * root / distance + c[6]) + c[7]


def small_shape_cases(grade: str) -> Iterator[Case]:
    c = fitted("kernel_small_shape.hpp", "small_shape_sum", 2, grade)
    for a, b in product([TINY_SHAPE, 0.125], [TINY_SHAPE, *SERIES_SHAPES[:-2], 1e9]):
        seam = 1 / (1 + seam_weight(b, a) / seam_weight(a, b))
        for x in (seam * (1 - distance) for distance in DISTANCES):
            yield (a, b, x), c[0] * x + c[1]


def uniform_error(a: float, b: float, distance: float, degree: int) -> Real:
    """Of the expansion of the lower tail at lambda = distance, against the continued fraction."""
    first, second, total = mp.mpf(a), mp.mpf(b), mp.mpf(a) + b
    w, d = mp.sqrt(1 / first + 1 / second), (first - second) / total
    v, square, g = [mp.one], [mp.one], [mp.one]
    for k in range(1, degree + 1):
        square.append((2 * d * v[-1] - ((1 - d * d) * square[-2] / 2 if k > 1 else 0)) / (k + 2))
        v.append((square[k] - mp.fdot(v[1:], v[:0:-1])) / 2)
        g.append(-mp.fdot(v[1:], g[::-1]))
    exponent = first * mp.log1p(-distance / first) + second * mp.log1p(distance / second)
    zeta = mp.sqrt(-2 * exponent)
    moments = [mp.ncdf(-zeta) / mp.npdf(zeta), mp.one]
    for k in range(2, degree + 1):
        moments.append(zeta ** (k - 1) + (k - 1) * moments[-2])
    ratio = sum(g[k] * w ** (k + 1) * moments[k] for k in range(degree + 1))
    return abs(ratio / beta_fraction(first, second, (first - distance) / total, 200) - 1)


def log_defect_error(terms: int) -> Real:
    """At t = -1/2, where it is greatest."""
    s, v = mp.mpf(-1) / 3, mp.mpf(2) / 3
    found = 2 * v * (1 - 2 * s * v * sum(s ** (2 * k) / (2 * k + 3) for k in range(terms)))
    return abs(found / (8 * (mp.ln2 - 0.5)) - 1)


def check_uniform() -> None:
    file = "incomplete/kernel_uniform.hpp"
    full, single = figures(file, r"uniform_degree = (\d+);.*?Grade::single \? (\d+)")
    pairs = [(32.001, 1e9), (1e9, 32.001), (64, 64), (40, 160), (160, 40), (1024, 1e9), (1e9, 1024)]
    points = [(a, b, uniform_reach(a * b / (a + b)) * s) for a, b in pairs for s in (1e-3, 0.5, 1)]
    for (grade, bits), degree in zip(UNIFORM_BITS.items(), (int(single), int(full)), strict=True):
        _, worst = max((uniform_error(*point, degree), point) for point in points)
        what = f"uniform expansion, {grade} grade, worst at {worst}"
        require(what, partial(uniform_error, *worst), degree, bits)
        (terms,) = fitted("kernel_uniform.hpp", "log_defect_over_square", 1, grade)
        # It multiplies an exponent of up to 2^8.
        require(f"log_defect, {grade} grade", log_defect_error, int(terms), bits + 7)


def truncation(ratio: Callable[..., Real], point: tuple[float, ...], terms: int) -> Real:
    """The relative error, against a ratio that is so much longer that its own does not count."""
    arguments = [mp.mpf(number) for number in point]
    return abs(ratio(*arguments, terms) / ratio(*arguments, 2 * terms + 8) - 1)


def check() -> None:
    methods: list[tuple[Callable[..., Real], Callable[[str], Iterator[Case]]]] = [
        (series, series_cases),
        (legendre, legendre_cases),
        (beta_fraction, beta_cases),
        (small_shape_sum, small_shape_cases),
    ]
    with mp.workprec(128):
        check_uniform()
        for ratio, cases in methods:
            for grade, bits in BITS.items():
                lengths = {point: floor(terms) + 1 for point, terms in cases(grade)}
                _, worst = max((truncation(ratio, *case), case[0]) for case in lengths.items())
                place = ", ".join(f"{number:.5g}" for number in worst)
                what = f"{ratio.__name__}, {grade} grade, worst at ({place})"
                require(what, partial(truncation, ratio, worst), lengths[worst], bits)
