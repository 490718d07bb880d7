"""Where a second derivative changes method, and where it has none."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ndfn_dev import references
from ndfn_dev.command import Array, Function
from ndfn_dev.sampling import beside, either_sign
from ndfn_dev.second_samples import Pair

# The sizes of an argument at which the rules change method, by family.
SEAMS: dict[str, list[float]] = {
    "airy": [100, 104, 110],
    "bessel": [1e-60, 1e-9, 2**-15, 0.125, 0.5, 1, 2, 256],
    "distributions": [1e-60, 1e-30, 1, 2, 4, 128, 2000, 1e4, 2e4, 2**21],
    "elementary": [1e-100, 1e-60, 1e-30, 1, 2, 1e30, 1e60, 1e154],
    "elliptic": [1e-30, 1 / 128, 127 / 128, 1, 129 / 128, 1e9, 1e30],
    "erf": [6.5, 16, 27, 30, 38, 454],
    "gamma": [2**-20, 1 / 64, 1 / 16, 0.125, 0.25, 0.5, 0.75, 1, 2, 160, 256],
    "hypergeometric": [1e-30, 0.125, 1, 2, 100],
    "incomplete": [1e-60, 2**-31, 1, 2, 12, 64, 512, 1e4, 2**20],
    "information": [1e-150, 1e-60, 1e-9, 0.125, 0.25, 1, 715, 1e150],
    "integrals": [1e-154, 255 / 256, 1, 257 / 256, 715, 740],
    "kelvin": [1e-30, 0.25, 1, 2, 24, 32, 950],
    "lambert": [1e-154, 0.2707, 0.3033, 0.3347, 0.3678, 1e154],
    "modified_bessel": [1e-60, 1e-9, 2**-15, 2**-10, 2**-8, 2**-6, 0.125, 0.5, 1, 24, 700],
    "noncentral": [1e-6, 1, 2, 4, 30, 800],
    "polynomials": [1e-30, 0.5, 0.999, 1, 1e4],
    "struve": [1e-30, 0.5, 1, 1.5, 6, 38, 256],
    "zeta": [0.5, 1, 2, 256],
}


def around_seams(function: Function, rng: np.random.Generator, count: int) -> list[Array]:
    """Points of the working range, each with one or more arguments moved beside a seam."""
    arguments = function.sample(rng, count, "float64")
    real = [function.index(name) for name in function.variables]
    chosen = rng.choice(real, count)
    for index in real:
        sizes = beside(rng, rng.choice(SEAMS[function.family], count))
        moved = np.where(rng.random(count) < 0.5, sizes, either_sign(rng, sizes))
        is_moved = (chosen == index) | (rng.random(count) < 0.25)
        arguments[index] = np.where(is_moved, moved, arguments[index])
    return arguments


def beside_pole_on_axis(a: Array, b: Array) -> Array:
    return np.asarray((np.abs(b) < 2**-20) & (a < -0.5) & (np.abs(a - np.rint(a)) < 2**-17))


def far_below_zero(v: Array, x: Array) -> Array:
    return np.asarray((v < -(2**20)) & (np.abs(x) <= -2 * v))


# The regions that docs/accuracy.md lists, by function: for every pair, and for mixed pairs.
UNSOLVED: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["iv", "ive", "log_iv"], far_below_zero),
    **dict.fromkeys(["jvp", "yvp"], lambda v, x: (np.abs(v) > 1e6) & (abs(abs(x / v) - 1) < 0.01)),
}
UNSOLVED_MIXED: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(
        ["jv", "yv", "jve", "yve"], lambda v, x: (np.abs(v) >= 2**63) & (x > np.abs(v) / 2)
    ),
    **dict.fromkeys(["betaincinv", "betainccinv"], lambda a, b, _: np.minimum(a, b) > 2**40),
    "fdtri": lambda dfn, dfd, _: np.minimum(dfn, dfd) > 2**41,
    "beta": lambda a, b: beside_pole_on_axis(a, b) | beside_pole_on_axis(b, a),
    # Where both gammas have poles, poch has a value but is not continuous in m.
    "poch": lambda x, m: (x <= 0) & (x % 1 == 0) & (m % 1 == 0) & (m <= -x),
    "ellipj_sn": lambda u, m: (np.abs(1 - m) < 2**-30) & (m != 1) & (np.abs(u) > 6),
}


def unsolved(function: Function, pair: Pair, arguments: list[Array]) -> Array:
    """Where NaN is allowed: in those regions, and wherever it is for a first derivative."""
    mask = np.zeros(len(arguments[0]), bool)
    with np.errstate(all="ignore"):
        if of_first := references.checks()[function.name].unsolved:
            mask |= of_first(*arguments, variable=pair[0]) | of_first(*arguments, variable=pair[1])
        for regions in [UNSOLVED, UNSOLVED_MIXED] if pair[0] != pair[1] else [UNSOLVED]:
            if function.name in regions:
                mask |= regions[function.name](*arguments)
    return mask
