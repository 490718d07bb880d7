"""The gamma, beta and F distributions on Arb's balls: tails, derivatives and inverses.

Arb's own series serve while the shapes are moderate. Beyond, and far out, they are too long,
and the tail is a Gauss-Legendre sum of the density. Its error, about 2^-70, is not in the ball.

A side is 1 for the lower tail and -1 for the upper. The density is in s, which is log(x / a) for
the gamma distribution, and log(b x / (a y)) for the others, with y = 1 - x.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import gmpy2
from flint import acb, arb, ctx
from scipy import special

from ndfn_dev.balls import from_arb
from ndfn_dev.references import Check

LOWER, UPPER = 1, -1
# A part is the index of the argument in which a derivative is taken, or one of these.
VALUE, LAST = -2, -1
LARGE_SHAPE, STEEP = 1000.3, 200.3
NODES, DROP = 40, 62
STEP_BITS = 45
FARTHEST = 5000

# Takes a part, and then the function's arguments.
Formula = Callable[..., Any]


@cache
def legendre_rule() -> list[tuple[Any, Any]]:
    """On (0, 1), as exact numbers."""
    roots = (arb.legendre_p_root(NODES, k, weight=True) for k in range(NODES))
    return [(((1 + x) / 2).mid(), (weight / 2).mid()) for x, weight in roots]


def positive_series(shapes: tuple[Any, ...], z: Any) -> Any:
    """1F1(1; a + 1; z), or 2F1(a + b, 1; a + 1; z) for z <= 1/2.

    Arb bounds the remainder. Left to choose its own method, it can take seconds.
    """
    a, *b = shapes
    if not z > 0:
        return arb.nan()
    mean = float(z * (a + b[0]) if b else z)
    per_bit = max(1 / 3, -0.7 / float(z.log()) if b else 0)
    terms = 2 * max(mean - float(a), 0) + 2 * math.sqrt(ctx.prec * mean) + ctx.prec * per_bit
    numerators = [a + b[0], 1] if b else [1]
    return acb(z).hypgeom(numerators, [a + 1], n=int(terms)).real


@dataclass(frozen=True)
class Point:
    """With one shape it is the gamma distribution's, and y is 1."""

    shapes: tuple[Any, ...]
    x: Any
    y: Any
    summed: int = 0  # the side that is computed; by default, the one away from the mode

    @cached_property
    def log_derivative(self) -> Any:
        """The derivative in s of the log of the density."""
        a, *b = self.shapes
        return a * self.y - (b[0] * self.x if b else self.x)

    @cached_property
    def side(self) -> int:
        return self.summed or (LOWER if self.log_derivative.mid() > 0 else UPPER)

    @cached_property
    def log_density(self) -> Any:
        a, *rest = self.shapes
        if not rest:
            return a * self.x.log() - self.x - a.lgamma()
        b = rest[0]
        return a * self.x.log() + b * self.y.log() + (a + b).lgamma() - a.lgamma() - b.lgamma()

    def integrated_ratio(self) -> Any:
        a, *b = self.shapes
        total = a + b[0] if b else None
        curvature = self.x * self.y * total if b else self.x
        fall = self.side * self.log_derivative
        reach = (2 * DROP / (fall + (fall * fall + 2 * DROP * curvature).sqrt())).mid()
        result = arb(0)
        for node, weight in legendre_rule():
            t = -self.side * reach * node
            rise = self.x * t.expm1()
            result += weight * (a * t - (total * rise.log1p() if b else rise)).exp()
        return reach * result

    def log_by_series(self) -> Any:
        """DLMF 8.5.1 or 8.17.8, on the side where it converges quickly. The bits that a complement
        cancels are added, and the point is made exact to suit them."""
        side = LOWER if len(self.shapes) == 1 or self.x < 0.5 else UPPER
        extra = 0 if side == self.side else 8 + int(1.5 * abs(float(self.log_density)))
        with ctx.extraprec(extra):
            shapes = tuple(shape.mid() for shape in self.shapes[::side])
            z = (self.x if side == LOWER else self.y).mid()
            ratio = positive_series(shapes, z) / shapes[0]
            log_mass = Point(shapes, z, 1 - z).log_density + ratio.log()
            return log_mass if side == self.side else (-log_mass.expm1()).log()

    @cached_property
    def log_summed(self) -> Any:
        a, *b = self.shapes
        if not b and a < LARGE_SHAPE and self.x > 3 * a + STEEP:
            return self.x.gamma_upper(a, regularized=1).log()
        if min(map(float, self.shapes)) > LARGE_SHAPE or abs(self.log_derivative) > STEEP:
            return self.log_density + self.integrated_ratio().log()
        return self.log_by_series()

    def log_mass(self, side: int) -> Any:
        return self.log_summed if side == self.side else (-self.log_summed.exp()).log1p()


@dataclass(frozen=True)
class Law:
    """A distribution, as maps from its variable to a Point and back, and d(variable)/ds."""

    point: Callable[[tuple[Any, ...], Any], Point]
    variable: Callable[[Point], Any]
    stretch: Callable[[Point], Any]
    end: float = math.inf

    def shape_derivative(self, point: Point, index: int, measure: Callable[[Point], Any]) -> Any:
        """By a central difference, with the variable fixed."""
        shape = point.shapes[index]
        step = (shape / (1 + shape.sqrt()) / 2**STEP_BITS).mid()

        def moved(change: Any) -> Any:
            shapes = (*point.shapes[:index], shape + change, *point.shapes[index + 1 :])
            base = self.point(shapes, self.variable(point)) if self is RATIO else point
            return measure(replace(base, shapes=shapes, summed=point.side))

        return (moved(step) - moved(-step)) / (2 * step)

    def lower_derivative(self, point: Point, index: int) -> Any:
        return point.side * self.shape_derivative(point, index, lambda p: p.log_summed.exp())


def point_of_ratio(shapes: tuple[Any, ...], f: Any) -> Point:
    a, *b = shapes
    if not b:
        return Point(shapes, a * f, arb(1))
    return Point(shapes, a * f / (a * f + b[0]), b[0] / (a * f + b[0]))


def ratio_of(point: Point) -> Any:
    return point.shapes[1] * point.x / (point.shapes[0] * point.y)


GAMMA = Law(lambda shapes, x: Point(shapes, x, arb(1)), lambda p: p.x, lambda p: p.x)
BETA = Law(lambda shapes, x: Point(shapes, x, 1 - x), lambda p: p.x, lambda p: p.x * p.y, 1)
RATIO = Law(point_of_ratio, ratio_of, ratio_of)


def is_inside(shapes: Sequence[Any], x: Any, end: float) -> bool:
    return all(shape > 0 for shape in shapes) and x > 0 and (end == math.inf or x < end)


def beyond_inside(shapes: Sequence[Any], x: Any, end: float) -> float | None:
    """NaN outside the domain. Its edges are left to the tests of special values."""
    return math.nan if any(number < 0 for number in (*shapes, x)) or x > end else None


def add_bits(part: int, shapes: Sequence[Any]) -> None:
    """For the terms of the density, which cancel, and for a difference."""
    ctx.prec += math.frexp(max(1, *map(float, shapes)))[1] + (STEP_BITS + 16 if part >= 0 else 0)


def tail(law: Law, side: int, part: int, *arguments: Any, log: bool = False) -> Any:
    *shapes, x = arguments
    if not is_inside(shapes, x, law.end):
        return beyond_inside(shapes, x, law.end)
    add_bits(part, shapes)
    point = law.point(tuple(shapes), x)
    if part == VALUE:
        return point.log_mass(side) if log else point.log_mass(side).exp()
    if part == LAST:
        exponent = point.log_density - (point.log_mass(side) if log else 0)
        return side * exponent.exp() / law.stretch(point)
    if log:
        return law.shape_derivative(point, part, lambda p: p.log_mass(side))
    return side * law.lower_derivative(point, part)


def guess(side: int, shapes: Sequence[float], p: float) -> float:
    """Of s, which depends little on a shape that is far the larger."""
    if min(shapes) > 1e7:
        return side * float(special.ndtri(p)) * math.sqrt(sum(1 / shape for shape in shapes))
    if min(shapes) < 1e-4:
        return 0
    a, *b = (min(shape, 1e8) for shape in shapes)
    if not b:
        x = float((special.gammaincinv if side == LOWER else special.gammainccinv)(a, p))
        return math.log(x) - math.log(a) if 0 < x < math.inf else 0
    x = float((special.betaincinv if side == LOWER else special.betainccinv)(a, b[0], p))
    return math.log(x / (1 - x)) + math.log(b[0] / a) if 0 < x < 1 else 0


def root(side: int, shapes: tuple[Any, ...], p: Any) -> Any:
    """The s at which Newton's step on the log of the tail is negligible, held within FARTHEST."""
    if p > 0.5:
        side, p = -side, 1 - p
    s = arb(guess(side, [float(shape) for shape in shapes], float(p)))
    low, high, previous = arb(-FARTHEST - 1), arb(FARTHEST + 1), math.inf
    # A difference of two roots, which asks for more bits, is only as accurate as the last step.
    negligible = 2.0 ** -(36 if gmpy2.get_context().precision < 128 else 60)
    for count in range(100):
        point = point_of_ratio(shapes, s.exp())
        miss = side * (point.log_mass(side) - p.log())
        hazard = (point.log_density - point.log_mass(side)).exp()
        step = -miss / hazard
        sharpness = 1 + hazard + abs(point.log_derivative) + min(shapes).sqrt()
        if abs(step) * sharpness < negligible:
            return s + step
        if not (miss > 0 or miss < 0):
            return arb.nan()
        low, high = (s, high) if miss < 0 else (low, s)
        if low >= FARTHEST or high <= -FARTHEST:
            return s
        following = max(arb(-FARTHEST), min((s + step).mid(), arb(FARTHEST)))
        stride = abs(float(following - s))
        creeps = count > 2 and stride > max(0.25, previous / 2)
        s = following if low < following < high and not creeps else ((low + high) / 2).mid()
        previous = stride
    return None


def quantile(law: Law, side: int, part: int, *arguments: Any) -> Any:
    *shapes, p = arguments
    if not is_inside(shapes, p, 1):
        return beyond_inside(shapes, p, 1)
    add_bits(part, shapes)
    s = root(side, tuple(shapes), p)
    if s is None or not s.is_finite():
        return s
    # A difference needs an exact place.
    if part >= 0 and not s.rad() * (1 + min(shapes).sqrt()) < 2.0**-70:
        return arb.nan()
    point = point_of_ratio(tuple(shapes), (s.mid() if part >= 0 else s).exp())
    if part == VALUE:
        return law.variable(point)
    rate = side if part == LAST else -law.lower_derivative(point, part)
    return rate * law.stretch(point) / point.log_density.exp()


def check_of(formula: Formula, names: Sequence[str], elsewhere: Any, **more: Any) -> Check:
    """`names` are the arguments that have a derivative, of which the last is the variable."""
    parts = [*range(len(names) - 1), LAST]
    derivatives = {
        n: from_arb(partial(formula, part)) for n, part in zip(names, parts, strict=True)
    }
    return Check(from_arb(partial(formula, VALUE)), elsewhere, derivatives=derivatives, **more)
