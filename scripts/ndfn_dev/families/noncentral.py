"""The noncentral distributions, against the sums of mixtures.py."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import gmpy2
import numpy as np
from flint import arb, ctx
from scipy import special

from ndfn_dev import mixtures
from ndfn_dev.balls import from_arb, rough_sizes
from ndfn_dev.command import Array
from ndfn_dev.families.incomplete import chances
from ndfn_dev.mixtures import Masses
from ndfn_dev.references import Check
from ndfn_dev.sampling import either_sign, log_uniform, mixed
from ndfn_dev.tails import LOWER, UPPER

STEP_BITS = 40


@dataclass(frozen=True)
class Law:
    """Its arguments are the degrees of freedom, the noncentrality, and the variable."""

    masses: Callable[..., Masses]
    names: str
    guess: Callable[..., Any] | None = None

    @property
    def is_signed(self) -> bool:
        return self.masses is mixtures.student

    def is_outside(self, *point: Any) -> bool:
        *freedoms, nc, x = point
        return any(df <= 0 for df in freedoms) or (not self.is_signed and (nc < 0 or x < 0))

    def derivative(self, index: int, *point: Any) -> Any:
        """Of the lower tail."""
        if index >= len(point) - 2:
            found = self.masses(*point)
            return found.density if index == len(point) - 1 else found.in_nc
        step = (point[index] / (1 + point[index].sqrt()) / 2**STEP_BITS).mid()
        ctx.prec += STEP_BITS + 20
        up, down = (
            self.masses(*point[:index], point[index] + move, *point[index + 1 :])
            for move in (step, -step)
        )
        return up.side * (up.tail - down.on(up.side)) / (2 * step)

    def root(self, *point: Any) -> Any:
        """By Newton's method on the logarithm of the smaller tail, from SciPy's value."""
        *parameters, p = point
        assert self.guess
        side, mass = (LOWER, p) if p < 0.5 else (UPPER, 1 - p)
        x = arb(float(self.guess(*map(float, point))))
        negligible = 2.0 ** -(38 if gmpy2.get_context().precision < 128 else 100)
        for _ in range(12):
            if not x.is_finite() or x == 0:
                return None
            found = self.masses(*parameters, x)
            miss = side * (found.on(side) / mass).log()
            step = -miss * found.on(side) / (found.density * x)
            if not step.is_finite():
                return step
            if abs(step) < negligible and abs(miss) < negligible:
                return x * (1 + step)
            if not step.rad() < abs(step.mid()) / 16:
                return arb.nan()
            x = (
                x * (1 + step if abs(step) < 0.1 or abs(x) < 1 and self.is_signed else step.exp())
            ).mid()
        return None


def tail(law: Law, side: int, index: int | None, *point: Any) -> Any:
    if law.is_outside(*point):
        return math.nan
    if point[-1] == 0:
        return None
    return law.masses(*point).on(side) if index is None else side * law.derivative(index, *point)


def quantile(law: Law, index: int | None, *point: Any) -> Any:
    *parameters, p = point
    if law.is_outside(*parameters, 1) or p < 0 or p > 1:
        return math.nan
    x = law.root(*point) if 0 < p < 1 else None
    if x is None or index is None or not x.is_finite():
        return x
    if x.rel_accuracy_bits() < gmpy2.get_context().precision + 8:
        return arb.nan()
    at = (*parameters, x.mid())
    return (1 if index == len(parameters) else -law.derivative(index, *at)) / law.masses(
        *at
    ).density


def in_order(formula: Callable[..., Any], *, variable_first: bool) -> Callable[..., Any]:
    """With bits for the terms of the densities, which cancel."""

    def ordered(*given: Any) -> Any:
        point = (*given[1:], given[0]) if variable_first else given
        ctx.prec += 16 + math.frexp(max(1, *(abs(float(x)) for x in point[:-1])))[1]
        try:
            return formula(*point)
        except (mixtures.TooLongError, OverflowError):
            return None

    return ordered


def freedoms(rng: np.random.Generator, count: int) -> Array:
    usual = log_uniform(rng, count, 0.3, 300)
    return mixed(
        rng, "float64", usual, usual, usual, np.ceil(usual), log_uniform(rng, count, 1e-6, 1e7)
    )


def noncentralities(rng: np.random.Generator, count: int) -> Array:
    """A few are at the seam of the two sums, and reach a million."""
    choices = [
        log_uniform(rng, count, 0.1, 300),
        log_uniform(rng, count, 1e-30, 1),
        np.zeros(count),
        log_uniform(rng, count, 300, 3000),
        log_uniform(rng, count, 3000, 1e6),
    ]
    return np.choose(rng.choice(5, count, p=[0.7, 0.12, 0.03, 0.14, 0.01]), choices)


def deviates(rng: np.random.Generator, count: int) -> Array:
    return mixed(rng, "float64", rng.normal(0, 2, count), rng.uniform(-40, 40, count))


def near(rng: np.random.Generator, mean: Array, variance: Array) -> Array:
    """In the bulk and far into both tails, and at all sizes under the mean."""
    spread = np.minimum(np.sqrt(variance) / mean, 3) * deviates(rng, len(mean))
    cubed = mean * np.abs(1 + spread / 3) ** 3
    return mixed(rng, "float64", cubed, cubed, cubed, mean * log_uniform(rng, len(mean), 1e-37, 2))


def chi_square_points(rng: np.random.Generator, count: int) -> list[Array]:
    df, nc = freedoms(rng, count), noncentralities(rng, count)
    return [df, nc, near(rng, df + nc, 2 * df + 4 * nc)]


def marcum_points(rng: np.random.Generator, count: int) -> list[Array]:
    df, nc, x = chi_square_points(rng, count)
    return [df / 2, np.sqrt(nc), np.sqrt(x)]


def fisher_points(rng: np.random.Generator, count: int) -> list[Array]:
    dfn, dfd, nc = freedoms(rng, count), freedoms(rng, count), noncentralities(rng, count)
    f = near(rng, dfn + nc, 2 * dfn + 4 * nc + 2 * (dfn + nc) ** 2 / dfd) / dfn
    return [dfn, dfd, nc, mixed(rng, "float64", f, f, f, f, log_uniform(rng, count, 1, 1e30))]


def student_points(rng: np.random.Generator, count: int) -> list[Array]:
    df, nc = freedoms(rng, count), either_sign(rng, np.sqrt(noncentralities(rng, count)))
    t = nc + deviates(rng, count) * np.sqrt(1 + nc * nc / (2 * df + 1))
    return [
        df,
        nc,
        mixed(rng, "float64", t, t, t, either_sign(rng, log_uniform(rng, count, 1e-30, 1e30))),
    ]


def check_of(
    law: Law, side: int | None, points: Callable[..., list[Array]], *, variable_first: bool = False
) -> Check:
    """It is the quantile if there is no side."""
    names = [*law.names.split()[:-1], law.names.split()[-1] if side else "p"]
    formula = partial(tail, law, side) if side else partial(quantile, law)
    ordered = partial(in_order, variable_first=variable_first)

    def elsewhere(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        *parameters, x = points(rng, count)
        if not side:
            # SciPy can find the root to start from.
            x = np.maximum(
                np.abs(chances(rng, count, dtype)), log_uniform(rng, count, 1e-60, 1e-10)
            )
            parameters[:-1] = [np.where(df < 0.1, 1 + df, df) for df in parameters[:-1]]
        drawn = [x, *parameters] if variable_first else [*parameters, x]
        return [values.astype(dtype) for values in drawn]

    def spread(index: int, *point: Any) -> Any:
        p = tail(law, LOWER, None, *point) if side else point[-1]
        rate = 1 if side else quantile(law, len(point) - 1, *point)
        return (
            p * (1 - p) * rate / (1 + point[index]) ** 2
            if isinstance(p, arb) and isinstance(rate, arb | int)
            else None
        )

    def unsolved(*given: Array, variable: str) -> Array:
        *dfs, nc, _ = np.array((*given[1:], given[0]) if variable_first else given, float)
        least, most = np.min(dfs, axis=0), np.max(dfs, axis=0)
        size = nc * nc if law.masses in (mixtures.student, mixtures.marcum) else nc
        mask = size > 1e18
        if variable in names[:-2]:
            mask |= (least < 1e-3) | (most > 1000) | (size > 1e8)
        if not side:
            mask |= (least < 1e-15) | (most > 1e18) | bool(variable) & (np.fmax(most, nc) > 1e11)
        return np.asarray(mask)

    changes_sign = law.masses in (mixtures.student, mixtures.fisher)
    return Check(
        from_arb(ordered(partial(formula, None))),
        elsewhere,
        lambda *_: float(law.is_signed and not side),
        {
            name: rough_sizes(ordered(partial(spread, i)))
            for i, name in enumerate(names[:-2])
            if changes_sign
        },
        unsolved,
        derivatives={name: from_arb(ordered(partial(formula, i))) for i, name in enumerate(names)},
    )


CHI_SQUARE = Law(mixtures.chi_square, "df nc x", lambda df, nc, p: special.chndtrix(p, df, nc))
STUDENT = Law(mixtures.student, "df nc t", special.nctdtrit)
FISHER = Law(mixtures.fisher, "dfn dfd nc f", special.ncfdtri)

CHECKS = {
    "chndtr": check_of(CHI_SQUARE, LOWER, chi_square_points, variable_first=True),
    "chndtrc": check_of(CHI_SQUARE, UPPER, chi_square_points, variable_first=True),
    "chndtrix": check_of(CHI_SQUARE, None, chi_square_points, variable_first=True),
    "marcum_q": check_of(Law(mixtures.marcum, "m a b"), UPPER, marcum_points),
    "nctdtr": check_of(STUDENT, LOWER, student_points),
    "nctdtrit": check_of(STUDENT, None, student_points),
    "ncfdtr": check_of(FISHER, LOWER, fisher_points),
    "ncfdtri": check_of(FISHER, None, fisher_points),
}
