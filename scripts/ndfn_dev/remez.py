"""Weighted minimax polynomials by the Remez exchange on a Chebyshev grid."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from mpmath import mp

Real = Any  # mpmath has no type annotations
mp.prec = 200
GRID_POINTS = 400
MAX_TERMS = 40
MAX_EXCHANGES = 12


@dataclass(frozen=True)
class Fit:
    """A function to approximate, with the error allowed to each grade of kernel."""

    name: str
    meaning: str
    function: Callable[[Real], Real]
    interval: tuple[Real, Real]
    single: float
    full: float
    # What an error in the polynomial is multiplied by on its way to the kernel's result.
    weight: Callable[[Real], Real] = lambda _: 1


@dataclass(frozen=True)
class GridPoint:
    x: Real
    y: Real
    weight: Real

    def error(self, coefficients: list[Real]) -> Real:
        value = mp.zero
        for coefficient in reversed(coefficients):
            value = value * self.x + coefficient
        return (value - self.y) * self.weight


@dataclass(frozen=True)
class Polynomial:
    coefficients: list[float]  # constant term first
    error: float  # weighted, after rounding the coefficients


def sample(fit: Fit) -> list[GridPoint]:
    """The grid leaves out the ends, where a fitted quotient may be 0/0."""
    low, high = map(mp.mpf, fit.interval)
    angles = (mp.pi * (i + 0.5) / GRID_POINTS for i in range(GRID_POINTS))
    points = ((low + high) / 2 - (high - low) / 2 * mp.cos(angle) for angle in angles)
    return [GridPoint(x, fit.function(x), fit.weight(x)) for x in points]


def level(nodes: list[GridPoint]) -> list[Real]:
    """The polynomial whose error at the nodes alternates with equal size."""
    terms = len(nodes) - 1
    rows = [
        [node.x**k for k in range(terms)] + [(-1) ** i / node.weight]
        for i, node in enumerate(nodes)
    ]
    solution = mp.lu_solve(mp.matrix(rows), mp.matrix([node.y for node in nodes]))
    return [solution[k] for k in range(terms)]


def minimax(grid: list[GridPoint], terms: int) -> tuple[list[Real], Real]:
    nodes = [grid[(2 * i + 1) * len(grid) // (2 * terms + 2)] for i in range(terms + 1)]
    for _ in range(MAX_EXCHANGES):
        coefficients = level(nodes)
        errors = [(point.error(coefficients), point) for point in grid]
        runs = groupby(errors, key=lambda pair: bool(pair[0] > 0))
        peaks = [max(run, key=lambda pair: float(abs(pair[0]))) for _, run in runs]
        while len(peaks) > terms + 1:
            peaks.pop(0 if abs(peaks[0][0]) < abs(peaks[-1][0]) else -1)
        sizes = [abs(error) for error, _ in peaks]
        if len(peaks) <= terms or max(sizes) < 1.02 * min(sizes):
            break
        nodes = [point for _, point in peaks]
    return coefficients, max(abs(error) for error, _ in errors)


def shortest(grid: list[GridPoint], tolerance: float, least_terms: int = 1) -> Polynomial:
    """The polynomial of fewest terms that is within the tolerance before rounding."""
    for terms in range(least_terms, MAX_TERMS):
        exact, error = minimax(grid, terms)
        if error <= tolerance:
            rounded = [float(coefficient) for coefficient in exact]
            return Polynomial(rounded, float(max(abs(point.error(rounded)) for point in grid)))
    raise ValueError(f"no polynomial of under {MAX_TERMS} terms is within {tolerance:.1e}")
