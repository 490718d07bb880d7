"""The noncentral distributions on Arb's balls, as sums over every term of their Poisson mixtures.

The terms that are left out are negligible, but not in the balls. A distribution takes its
parameters and its variable, and gives `Masses`.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from flint import arb, ctx

from ndfn_dev.tails import LOWER, UPPER, Point

# No tail is needed under e to this power, and no sum of more terms is tried.
FAINTEST = -2400
MOST_TERMS = 100_000


class Masses(NamedTuple):
    side: int
    tail: Any
    density: Any
    in_nc: Any  # the lower tail's derivative

    def on(self, side: int) -> Any:
        return self.tail if side == self.side else 1 - self.tail


class TooLongError(Exception):
    pass


def mixture(
    side: int,
    shapes: tuple[Any, ...],
    place: Any,
    mean: Any,
    offset: float = 0,
    *,
    exact: bool = False,
) -> Masses:
    """The density is in log(place), and the last derivative in the mean. For an `exact` sum, all
    the working bits of each term are right, from the first on."""
    a, *b = shapes
    x, y = (place / (place + b[0]), b[0] / (place + b[0])) if b else (place, arb(1))
    rise, growth = (x * (a + b[0]), x) if b else (place, arb(0))
    linear = a - mean * growth
    peak = float(((linear * linear + 4 * mean * rise).sqrt() - linear).mid()) / 2
    peak = max(peak, 0)
    middle = (min if side == LOWER else max)(peak, float(mean))
    bits = ctx.prec if exact else 150
    width = math.sqrt(1.4 * bits * middle) + bits / 3
    first, last = (
        0 if exact else max(0, int(min(middle, peak) - width)),
        int(max(middle, peak) + width),
    )
    if last - first > MOST_TERMS:
        raise TooLongError
    start = last if side == LOWER else first
    point = Point((a + start, *b), x, y, UPPER if exact else 0)
    tail = (point.log_by_series() if exact else point.log_mass(side)).exp()
    step = point.log_density.exp() / (a + start)
    if mean == 0:
        return (
            Masses(side, arb(0), arb(0), arb(0))
            if offset
            else at_central(side, Point(shapes, x, y))
        )
    weight = ((start + offset) * mean.log() - mean - arb(start + offset + 1).lgamma()).exp()
    total = density = in_mean = arb(0)
    for j in range(last, first - 1, -1) if side == LOWER else range(first, last + 1):
        total += weight * tail
        part = weight * step
        in_mean -= part
        density += part * (a + j)
        if side == UPPER:
            tail += step
            step *= (rise + growth * j) / (a + (j + 1))
            weight *= mean / (j + offset + 1)
        elif j > first:
            step *= (a + j) / (rise + growth * (j - 1))
            tail += step
            weight *= (j + offset) / mean
    return Masses(side, total, density, in_mean)


def at_central(side: int, point: Point) -> Masses:
    density = point.log_density.exp()
    return Masses(side, point.log_mass(side).exp(), density, -density / point.shapes[0])


def smaller_side(guess: int, on_side: Callable[[int], Masses]) -> Masses:
    found = on_side(guess)
    return on_side(-guess) if found.tail > 0.99 else found


def on_half_line(
    shapes: tuple[Any, ...], place: Any, mean: Any, x_rate: Any, mean_rate: Any
) -> Masses:
    side = LOWER if place < shapes[0] + mean else UPPER
    side, tail, density, in_mean = smaller_side(side, lambda s: mixture(s, shapes, place, mean))
    return Masses(side, tail, density * x_rate, in_mean * mean_rate)


def chi_square(df: Any, nc: Any, x: Any) -> Masses:
    return on_half_line((df / 2,), x / 2, nc / 2, 1 / x, 0.5)


def marcum(m: Any, a: Any, b: Any) -> Masses:
    return on_half_line((m,), b * b / 2, a * a / 2, 2 / b, a)


def fisher(dfn: Any, dfd: Any, nc: Any, f: Any) -> Masses:
    return on_half_line((dfn / 2, dfd / 2), dfn * f / 2, nc / 2, 1 / f, 0.5)


def student(df: Any, nc: Any, t: Any) -> Masses:
    """Where t and nc differ in sign the two mixtures cancel, which more bits make up for."""
    if t < 0:
        side, tail, density, in_nc = student(df, -nc, -t)
        return Masses(-side, tail, density, in_nc)
    is_against = nc < 0
    if is_against and nc * nc > -2 * FAINTEST:
        return Masses(UPPER, arb(0), arb(0), arb(0))
    mean, place, sign = nc * nc / 2, t * t / 2, -1 if is_against else 1
    if is_against:
        ctx.prec += int(2 * float(mean) + 3 * float(-nc * min(t, (df + 1).sqrt())))

    def on_side(side: int) -> Masses:
        whole = mixture(side, (arb(0.5), df / 2), place, mean, exact=is_against)
        half = mixture(side, (arb(1), df / 2), place, mean, 0.5, exact=is_against)
        below_zero = (nc / arb(2).sqrt()).erfc() / 2 if side == LOWER else 0
        at_zero = (-mean - df / 2 * (t * t / df).log1p()).exp() / (2 * arb.pi()).sqrt()
        return Masses(
            side,
            below_zero + (whole.tail + sign * half.tail) / 2,
            (whole.density + sign * half.density) / t,
            nc / 2 * (whole.in_nc + sign * half.in_nc) - at_zero,
        )

    return smaller_side(LOWER if t < nc else UPPER, on_side)
