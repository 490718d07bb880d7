"""The confluent hypergeometric functions, against Arb."""

from collections.abc import Callable
from typing import Any

import numpy as np
from flint import arb, ctx
from numpy import nan

from ndfn_dev.balls import exact_sum, from_arb, is_pole
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import any_magnitude, beside, either_sign, log_uniform, mixed

MOST_BITS = 6000
Formula = Callable[..., Any]


def partial_sum(numerator: Formula, b: Any, most_terms: int) -> Any:
    """The defining series, where it ends, or dies out long before any pole."""
    total = term = arb(1)
    negligible = arb(2) ** -ctx.prec
    for k in range(most_terms):
        if (factor := numerator(k)) == 0:
            return total
        term *= factor / ((b + k) * (k + 1))
        total += term
        if k > 4 and abs(term) < negligible and abs(factor) < abs(b + k) * k / 4:
            return total + arb(0, negligible)
    return None


def hyp0f1(b: Any, x: Any) -> Any:
    if x == 0:
        return arb(1)
    if is_pole(b):
        return None if b == 0 else nan
    if b < -2000 and abs(x) < 300 * abs(b):
        return partial_sum(lambda _: x, b, 1000 + ctx.prec)
    return x.hypgeom_0f1(b)


def hyp1f1(a: Any, b: Any, x: Any) -> Any:
    if x == 0 or a == 0:
        return arb(1)
    if is_pole(b) and not (is_pole(a) and a >= b):
        return None if b == 0 else nan
    if is_pole(b):
        return partial_sum(lambda k: (a + k) * x, b, 5000)
    if b < -2000 and abs(x) * (1 + abs(a) / 500) < abs(b) / 5:
        return partial_sum(lambda k: (a + k) * x, b, 2000)
    # In these Arb can take minutes.
    if (b > 1e5 or (a == 1 and b > 50)) and abs(x) < b * 4:
        is_short = abs(a * x) < b * 1000 and (abs(x) < 1000 or abs(x) < b / 8)
        return partial_sum(lambda k: (a + k) * x, b, 5000) if is_short else None
    if b < -1e5 and abs(b) / 4 < abs(x) < abs(b) * 4:
        return None
    return x.hypgeom_1f1(a, b)


def hyp0f1_derivative(b: Any, x: Any) -> Any:
    shifted = None if is_pole(b) else hyp0f1(exact_sum(b, 1), x)
    return None if shifted is None else shifted / b


def hyp1f1_derivative(a: Any, b: Any, x: Any) -> Any:
    shifted = None if is_pole(b) else hyp1f1(exact_sum(a, 1), exact_sum(b, 1), x)
    return None if shifted is None else shifted * a / b


def in_parameter(formula: Formula, index: int) -> Formula:
    """A central difference, with a step far under the distance to any pole."""

    def on_balls(*point: Any) -> Any:
        if is_pole(point[-2]):
            return None
        at = point[index]
        step = arb(2) ** -100 * (min(1.0, abs(float(at))) or 2.0**-1074)
        right, left = (
            formula(*point[:index], exact_sum(at, offset), *point[index + 1 :])
            for offset in (step, -step)
        )
        return None if right is None or left is None else (right - left) / (2 * step)

    return from_arb(on_balls, MOST_BITS)


def sizes(rng: np.random.Generator, count: int, dtype: str) -> Array:
    """Of either sign, and mostly under a few thousand."""
    choices = [
        rng.uniform(0, 30, count),
        rng.uniform(0, 300, count),
        log_uniform(rng, count, 2.0**-10, 2.0**11),
        log_uniform(rng, count, 2.0**-60, 2.0**24),
        any_magnitude(rng, count, dtype),
    ]
    chosen = np.choose(rng.choice(5, count, p=[0.3, 0.15, 0.3, 0.15, 0.1]), choices)
    return either_sign(rng, chosen).astype(dtype)


def parameters(rng: np.random.Generator, count: int, dtype: str) -> Array:
    """With some at and beside whole numbers."""
    p = sizes(rng, count, dtype)
    whole = np.copysign(np.ceil(np.abs(p)), p)
    return mixed(rng, dtype, p, p, p, p, p, whole, beside(rng, whole), np.rint(p) + 0.5)


def decades(rng: np.random.Generator, count: int, low: float, high: float) -> Array:
    return either_sign(rng, log_uniform(rng, count, low, high))


def mixed_points(rng: np.random.Generator, dtype: str, *groups: list[Array]) -> list[Array]:
    """Each point from one of the groups, or from the first where it is too large for the type."""
    choice = rng.integers(len(groups), size=len(groups[0][0]))
    with np.errstate(all="ignore"):
        points = np.array([np.choose(choice, axis) for axis in zip(*groups, strict=True)], dtype)
    return list(np.where(np.isfinite(points).all(axis=0), points, np.array(groups[0], dtype)))


def any_limit_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With x where the function is like exp(x / b), and where it turns."""
    b, x = parameters(rng, count, dtype), sizes(rng, count, dtype)
    with np.errstate(over="ignore"):
        turning = either_sign(rng, b * (b * rng.uniform(0, 0.6, count)))
        return [
            b,
            mixed(rng, dtype, x, x, x * np.abs(x), b * rng.uniform(-1100, 1100, count), turning),
        ]


def any_kummer_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With b - a beside whole numbers, and x beside b."""
    a, b, x = parameters(rng, count, dtype), parameters(rng, count, dtype), sizes(rng, count, dtype)
    b = mixed(rng, dtype, b, b, b, b, b, b, b, beside(rng, a + rng.integers(-9, 9, count)))
    return [a, b, mixed(rng, dtype, x, x, x, x, x, x, x, either_sign(rng, beside(rng, b)))]


def limit_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """Most of them are in the kernel's regions and along their seams."""
    anywhere = any_limit_points(rng, count, dtype)
    b = mixed(rng, dtype, decades(rng, count, 1, 2e3), decades(rng, count, 1e-3, 2e5)).astype(float)
    b = np.where(rng.random(count) < 0.2, beside(rng, np.rint(b) + (np.abs(b) < 1)), b)
    seams = np.array([0 * b + 100, 0 * b + 256, 0 * b + 500, 8 * b, 22 * b, 1000 * b])
    seams = np.vstack([seams, b * b / np.array([[4.5], [5], [8], [16]])])
    seam = either_sign(rng, beside(rng, np.choose(rng.integers(len(seams), size=count), seams)))
    spread = [b, decades(rng, count, 10, 1e8)]
    tiny = [b, (1 + np.abs(b)) * decades(rng, count, 2.0**-24, 2.0**-18)]
    # Beside a zero of J, by the first terms of McMahon's expansion (DLMF 10.21.19).
    low = rng.uniform(-6, 8, count)
    angle = np.pi * (np.floor(log_uniform(rng, count, 8, 3000)) + low / 2 - 0.75)
    root = angle - (4 * (low - 1) ** 2 - 1) / (8 * angle) + decades(rng, count, 1e-7, 0.1)
    zeros = [low, -root * root / 4]
    return mixed_points(rng, dtype, anywhere, anywhere, anywhere, spread, [b, seam], tiny, zeros)


def wave_points(rng: np.random.Generator, count: int) -> list[Array]:
    """Where M oscillates at a large x, with some beside the turning point in b."""
    a, x = -log_uniform(rng, count, 3, 2000), log_uniform(rng, count, 10, 1500)
    a = mixed(rng, "float64", a, a, a, np.rint(a), beside(rng, np.rint(a)))
    turning = (x + 2 * np.sqrt(-a * x)) * rng.uniform(0.8, 1.05, count)
    b = decades(rng, count, 1e-4, 300)
    b = mixed(rng, "float64", b, b, b, turning, beside(rng, np.rint(b) + (np.abs(b) < 1)))
    # Beside a polynomial, on the way to a negative b, the recurrence's errors swell and shrink.
    swells = rng.random(count) < 0.2
    a = np.where(swells, beside(rng, -rng.integers(10, 60, count).astype(float)), a)
    b = np.where(swells, 0.5 - rng.integers(60, 600, count), b)
    x = np.where(swells, rng.uniform(30, 150, count), x)
    is_transformed = rng.random(count) < 0.5
    return [np.where(is_transformed, b - a, a), b, np.where(is_transformed, -x, x)]


def kummer_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """Most of them are in the kernel's regions and along their seams."""
    anywhere = any_kummer_points(rng, count, dtype)
    a, b = decades(rng, count, 1e-3, 100), decades(rng, count, 1e-2, 100)
    a = np.where(rng.random(count) < 0.2, beside(rng, np.rint(a)), a)
    large = decades(rng, count, 16, 1e5)
    far = decades(rng, count, 30, 3000)
    return mixed_points(
        rng,
        dtype,
        anywhere,
        any_kummer_points(rng, count, dtype),
        [a, b, far],
        wave_points(rng, count),
        [a, large, large * decades(rng, count, 0.01, 8)],
        [large, b, decades(rng, count, 50, 1e6) / large],
        [
            a,
            b,
            np.where(rng.random(count) < 0.5, beside(rng, b - a - 37), decades(rng, count, 2, 70)),
        ],
    )


def limit_unsolved(b: Array, x: Array, *, variable: str) -> Array:
    return np.asarray((b < -2500) & (np.abs(x) / 300 > np.abs(b)))


def unsolved_by_saddles(*arguments: Array, variable: str) -> Array:
    sizes = np.abs(np.array(arguments, float))
    is_extreme = ((sizes > 1e30) | (sizes < 1e-30) & (sizes > 0)).any(axis=0)
    is_unusual = ((sizes[:-1] > 500) | (sizes[:-1] < 1e-6)).any(axis=0)
    return np.asarray(is_extreme | (variable not in ("", "x")) & is_unusual)


CHECKS = {
    "hyp0f1": Check(
        from_arb(hyp0f1, MOST_BITS),
        limit_points,
        unsolved=limit_unsolved,
        pinned=[
            (-1807.9846433956172, -691604.3926371095),
            (5.180140539573561, -5647099.7740240665),
        ],
        derivatives={"b": in_parameter(hyp0f1, 0), "x": from_arb(hyp0f1_derivative, MOST_BITS)},
    ),
    "hyp1f1": Check(
        from_arb(hyp1f1, MOST_BITS),
        kummer_points,
        unsolved=unsolved_by_saddles,
        pinned=[
            *[
                (-1, -19, -4.25),
                (1e30, -0.036, 14),
                (-1, 2, 2),
                (-1e5, 1, 50),
                (24023.5, 28.25, -49),
                (-1e30, 0.5, 1),
            ],
            *[
                (-900.5, 700.25, 950),
                (900.5, -700.25, -950),
                (1.5, 1e10, -9e9),
                (1e-30, -2.5, -1e9),
                (-18.340607298082038, -18.340607470268566, 198.09514321597703),
                (-189, 22, 950),
                (-55.869, 2, 150),
                (-155.5, -186.5, -83),
                (-265.5, -293.5, -76),
                (-50.000000000000036, -546.3745809620053, 102.17645829166085),
            ],
        ],
        derivatives={
            "a": in_parameter(hyp1f1, 0),
            "b": in_parameter(hyp1f1, 1),
            "x": from_arb(hyp1f1_derivative, MOST_BITS),
        },
    ),
}
