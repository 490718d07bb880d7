"""The lengths of the series and the two continued fractions, whose formulas are fitted.

Each is checked with the least whole number of terms above its formula. A kernel rounds that up
further, to a whole stride.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import floor, sqrt

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real

BITS = {"single": 30, "full": 53}
SHAPES = [0.125, 0.2, 0.35, 0.6, 1.3, 2.5, 4.5, 8.5, 20.5, 45.5, 110.5, 250.5, 511.5]
# How far x is from the seam, at which a ratio converges most slowly, as a fraction of the way to 0.
DISTANCES = [0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 0.99, 0.9999]

Case = tuple[tuple[float, ...], float]  # the arguments, and the kernel's formula for them


def fitted(file: str, function: str, count: int, grade: str) -> list[float]:
    """The first `count` constants of the function that depend on the grade."""
    pattern = rf"V {function}\(" + r".*?by_grade<G>\(([\d.]+), ([\d.]+)\)" * count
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


def series_cases(grade: str) -> Iterator[Case]:
    c = fitted("kernel_gamma.hpp", "series_ratio", 2, grade)
    for a in SHAPES:
        for x in (max(a, 1) * (1 - distance) for distance in DISTANCES):
            yield (a, x), c[0] * sqrt(x) + c[1]


def legendre_cases(grade: str) -> Iterator[Case]:
    c = fitted("kernel_gamma.hpp", "legendre_ratio", 3, grade)
    for a in SHAPES:
        for x in (max(a, 1) / (1 - distance) for distance in DISTANCES):
            yield (a, x), (c[0] * a * sqrt(x) + c[1]) / x + c[2]


def beta_cases(grade: str) -> Iterator[Case]:
    c = fitted("kernel_beta.hpp", "fraction_ratio", 3, grade)
    (most_terms,) = figures("incomplete/kernel_beta.hpp", r"most_terms = (\d+)")
    shapes = [*SHAPES[::2], 1000.5]
    for a, b in ((a, b) for a in shapes for b in shapes if a + b < 1024):
        for x in (a / (a + b) * (1 - distance) for distance in DISTANCES):
            y = 1 - x
            terms = c[0] * sqrt(x / (y * (a * y - b * x + 1))) + c[1] * sqrt(b * x) + c[2]
            if terms < most_terms:
                yield (a, b, x), terms


def truncation(ratio: Callable[..., Real], point: tuple[float, ...], terms: int) -> Real:
    """The relative error, against a ratio that is so much longer that its own does not count."""
    arguments = [mp.mpf(number) for number in point]
    return abs(ratio(*arguments, terms) / ratio(*arguments, 2 * terms + 8) - 1)


def check() -> None:
    methods: list[tuple[Callable[..., Real], Callable[[str], Iterator[Case]]]] = [
        (series, series_cases),
        (legendre, legendre_cases),
        (beta_fraction, beta_cases),
    ]
    with mp.workprec(100):
        for ratio, cases in methods:
            for grade, bits in BITS.items():
                lengths = {point: floor(terms) + 1 for point, terms in cases(grade)}
                _, worst = max((truncation(ratio, *case), case[0]) for case in lengths.items())
                place = ", ".join(f"{number:.5g}" for number in worst)
                what = f"{ratio.__name__}, {grade} grade, worst at ({place})"
                require(what, partial(truncation, ratio, worst), lengths[worst], bits)
