"""The speed map: each function's domain, cut into cells of one decade in each argument."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import prod
from typing import Literal

import numpy as np

from ndfn_dev import command
from ndfn_dev.command import Argument, Array, Function
from ndfn_dev.sampling import log_uniform

MOST_CELLS = 300
HIGHEST_ORDER = 5000
# A cell is in the domain if none of this many of its points gives NaN.
DOMAIN_POINTS = 4
# Their squares have the sizes of the other noncentralities.
ROOTS_OF_NONCENTRALITY = {("marcum_q", "a"), ("nctdtr", "nc"), ("nctdtrit", "nc")}
FARTHEST_TAIL, NEAREST_TAIL = 1e-50, 1e-3


@dataclass(frozen=True)
class Band:
    """Numbers of one sign, whose sizes lie between two limits."""

    sign: int
    low: float
    high: float
    whole: bool = False

    def __str__(self) -> str:
        first, last = sorted((self.sign * self.low, self.sign * self.high))
        return f"{first:g}..{last:g}" if self.whole else f"{first:g}:{last:g}"

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        if self.whole:
            return np.asarray(np.floor(rng.uniform(self.low, self.high + 1, count)) * self.sign)
        return log_uniform(rng, count, self.low, self.high) * self.sign


# Where a distribution's variable lies.
Part = Literal["bulk", "lower tail", "upper tail"]
PARTS: tuple[Part, ...] = ("bulk", "lower tail", "upper tail")
Cell = tuple[Band | Part, ...]

SIZES = [Band(1, 10.0**k, 10.0 ** (k + 1)) for k in range(-8, 8)]
COUNTS = [Band(1, 10**k, 10 ** (k + 1) - 1, whole=True) for k in range(8)]


def bands_of(function: Function, argument: Argument) -> list[Band]:
    if argument.whole and function.family == "distributions":
        return COUNTS
    if argument.whole:
        highest = Band(1, 1000, HIGHEST_ORDER, whole=True)
        bands = [Band(1, 0, 9, whole=True), *COUNTS[1:3], highest]
    elif argument.name == "v":
        bands = [*(band for band in SIZES if band.high <= 1000), Band(1, 1000, HIGHEST_ORDER)]
    elif (function.name, argument.name) in ROOTS_OF_NONCENTRALITY:
        bands = [band for band in SIZES if band.high <= 1e4]
    else:
        bands = SIZES
    if function.name in DISTRIBUTIONS and not function.name.startswith("nctdtr"):
        return bands
    return [*bands, *(Band(-1, b.low or 1, b.high, b.whole) for b in bands)]


def computed(name: str, *arguments: Array) -> Array:
    return command.evaluate(name, arguments, "float64")[0]


# Takes the shapes, a probability, and whether that is the upper tail's. It gives the variable.
Quantile = Callable[..., Array]


def gamma_quantile(a: Array, p: Array, upper: Array) -> Array:
    return np.where(upper, computed("gammainccinv", a, p), computed("gammaincinv", a, p))


def chi_square_quantile(df: Array, p: Array, upper: Array) -> Array:
    return 2 * gamma_quantile(df / 2, p, upper)


def beta_quantile(a: Array, b: Array, p: Array, upper: Array) -> Array:
    return np.where(upper, computed("betainccinv", a, b, p), computed("betaincinv", a, b, p))


def t_quantile(df: Array, p: Array, upper: Array) -> Array:
    return np.asarray(np.where(upper, -1, 1) * computed("stdtrit", df, p))


def f_quantile(dfn: Array, dfd: Array, p: Array, upper: Array) -> Array:
    with np.errstate(all="ignore"):
        return np.where(upper, 1 / computed("fdtri", dfd, dfn, p), computed("fdtri", dfn, dfd, p))


def count_quantile(mean: Array, success: Array | float, p: Array, upper: Array) -> Array:
    """Of a binomial count, or a Poisson one if a success has no chance, by Cornish and Fisher."""
    z = np.where(upper, -1, 1) * computed("ndtri", p)
    skew = (1 - 2 * success) * (z * z - 1) / 6
    return np.asarray(np.maximum(np.rint(mean + z * np.sqrt(mean * (1 - success)) + skew), 0))


def poisson_quantile(m: Array, p: Array, upper: Array) -> Array:
    return count_quantile(m, 0, p, upper)


def binomial_quantile(n: Array, success: Array, p: Array, upper: Array) -> Array:
    return np.asarray(np.minimum(count_quantile(n * success, success, p, upper), n))


def negative_binomial_quantile(k: Array, n: Array, p: Array, upper: Array) -> Array:
    """The chance of success at which k lies so far out."""
    return beta_quantile(n, k + 1, p, upper)


def gamma_rate_quantile(rate: Array, shape: Array, p: Array, upper: Array) -> Array:
    return gamma_quantile(shape, p, upper) / rate


def noncentral_chi_square_quantile(df: Array, nc: Array, p: Array, upper: Array) -> Array:
    return computed("chndtrix", probability(p, upper), df, nc)


def marcum_quantile(m: Array, a: Array, p: Array, upper: Array) -> Array:
    return np.sqrt(noncentral_chi_square_quantile(2 * m, a * a, p, upper))


def noncentral_t_quantile(df: Array, nc: Array, p: Array, upper: Array) -> Array:
    sign = np.where(upper, -1, 1)
    return np.asarray(sign * computed("nctdtrit", df, sign * nc, p))


def noncentral_f_quantile(dfn: Array, dfd: Array, nc: Array, p: Array, upper: Array) -> Array:
    return computed("ncfdtri", dfn, dfd, nc, probability(p, upper))


def probability(*arguments: Array) -> Array:
    """The argument of an inverse. Its upper tail ends where a float64 does."""
    *_, p, upper = arguments
    return np.where(upper, 1 - NEAREST_TAIL * (p / NEAREST_TAIL) ** 0.25, p)


# Functions, the name of their variable, and how to draw that.
QUANTILES: list[tuple[str, str, Quantile]] = [
    ("gammainc gammaincc log_gammainc log_gammaincc", "x", gamma_quantile),
    ("gdtr gdtrc", "x", gamma_rate_quantile),
    ("chdtr chdtrc log_chdtrc", "x", chi_square_quantile),
    ("betainc betaincc log_betainc log_betaincc", "x", beta_quantile),
    ("stdtr log_stdtr", "t", t_quantile),
    ("fdtr fdtrc log_fdtrc", "x", f_quantile),
    ("pdtr pdtrc", "k", poisson_quantile),
    ("bdtr bdtrc", "k", binomial_quantile),
    ("nbdtr nbdtrc", "p", negative_binomial_quantile),
    ("chndtr chndtrc", "x", noncentral_chi_square_quantile),
    ("marcum_q", "b", marcum_quantile),
    ("nctdtr", "t", noncentral_t_quantile),
    ("ncfdtr", "f", noncentral_f_quantile),
    ("chndtrix nctdtrit ncfdtri kolmogi", "p", probability),
    ("pdtri bdtri nbdtri", "y", probability),
    ("gammaincinv gammainccinv betaincinv betainccinv chdtri stdtrit fdtri", "p", probability),
]
DISTRIBUTIONS = {name: (x, quantile) for names, x, quantile in QUANTILES for name in names.split()}


def generator_for(function: Function) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(function.name.encode()))


def label_of(function: Function, cell: Cell) -> str:
    return ", ".join(f"{a.name} {b}" for a, b in zip(function.arguments, cell, strict=True))


def draw(function: Function, cells: Sequence[Cell], count: int) -> list[Array]:
    """Each argument as float64, with a row of `count` points for each cell."""
    rng = generator_for(function)

    def column(band: Band | Part) -> Array:
        if isinstance(band, Band):
            return band.draw(rng, count)
        if band == "bulk":
            return rng.uniform(0, 1, count)
        return log_uniform(rng, count, FARTHEST_TAIL, NEAREST_TAIL)

    arguments = [np.array([column(band) for band in bands]) for bands in zip(*cells, strict=True)]
    if function.name not in DISTRIBUTIONS:
        return arguments
    variable, quantile = DISTRIBUTIONS[function.name]
    index = function.index(variable)
    drawn = np.array([cell[index] in PARTS for cell in cells])
    if drawn.any():
        upper = np.array([[cell[index] == "upper tail"] for cell in cells])
        shapes = [a[drawn] for i, a in enumerate(arguments) if i != index]
        with np.errstate(invalid="ignore"):
            arguments[index][drawn] = quantile(*shapes, arguments[index][drawn], upper[drawn])
    return arguments


def stored(function: Function, arguments: Sequence[Array], dtype: str) -> list[Array]:
    """The arguments as users store them: whole ones as int32, and the others in this type."""
    with np.errstate(all="ignore"):
        return [
            values.astype(np.int32 if argument.whole else dtype)
            for argument, values in zip(function.arguments, arguments, strict=True)
        ]


def in_domain(function: Function, axes: Sequence[Sequence[Band | Part]]) -> Iterator[Cell]:
    """The cells of this grid that lie in the domain, in a seeded order."""
    shape = [len(axis) for axis in axes]
    order = generator_for(function).permutation(prod(shape))
    for first in range(0, len(order), MOST_CELLS):
        places = zip(*np.unravel_index(order[first : first + MOST_CELLS], shape), strict=True)
        cells = [tuple(axis[i] for axis, i in zip(axes, place, strict=True)) for place in places]
        values = computed(function.name, *draw(function, cells, DOMAIN_POINTS))
        yield from (c for c, row in zip(cells, values, strict=True) if not np.isnan(row).any())


def cells_of(function: Function, most: int = MOST_CELLS) -> list[Cell]:
    """All cells, or a seeded sample. In two thirds of a distribution's, the variable follows it."""
    axes: list[Sequence[Band | Part]] = [bands_of(function, a) for a in function.arguments]
    drawn = []
    if function.name in DISTRIBUTIONS:
        index = function.index(DISTRIBUTIONS[function.name][0])
        with_parts = [PARTS if i == index else axis for i, axis in enumerate(axes)]
        drawn = list(islice(in_domain(function, with_parts), most * 2 // 3))
    return [*drawn, *islice(in_domain(function, axes), most - len(drawn))]


def with_special_values(function: Function, count: int) -> Iterator[tuple[str, list[Array]]]:
    """Arguments on the working range, but for one that has a special value throughout.

    That is NaN, a zero or an infinity, or a number outside the domain if there is one.
    """
    clean = [a.astype(float) for a in function.sample(generator_for(function), count, "float64")]

    def replaced(index: int, value: float) -> list[Array]:
        return [np.full(count, value) if i == index else a for i, a in enumerate(clean)]

    for index, argument in enumerate(function.arguments):
        outside = (
            value
            for value in (-3.0, 3.0)
            if np.isnan(computed(function.name, *(a[:64] for a in replaced(index, value)))).all()
        )
        for value in [np.nan, 0.0, np.inf, -np.inf, *islice(outside, 1)]:
            if np.isfinite(value) or not argument.whole:
                yield f"{argument.name} = {value:g}", replaced(index, value)
