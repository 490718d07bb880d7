"""Gauss's and Tricomi's functions and the parabolic cylinder function, against Arb."""

from typing import Any

import numpy as np
from flint import arb, ctx
from numpy import inf, nan
from scipy import special

from ndfn_dev.balls import differenced, exact_sum, from_arb, is_pole, rough_sizes
from ndfn_dev.command import Array
from ndfn_dev.families.hypergeometric import decades, mixed_points, partial_sum, unsolved_by_saddles
from ndfn_dev.references import Check
from ndfn_dev.sampling import any_magnitude, beside, either_sign, log_uniform, mixed

MOST_BITS = 3000


def hyp2f1(a: Any, b: Any, c: Any, x: Any) -> Any:
    if x == 0 or a == 0 or b == 0:
        return arb(1)
    ends = [p for p in (a, b) if is_pole(p)]
    if is_pole(c) and not any(p >= c for p in ends):
        return nan
    must_end = is_pole(c) or (ends and x >= 1)
    if must_end or (c > 0 and 8 * abs(x) * (1 + abs(a)) * (1 + abs(b)) < c and x > -c / 4000):
        found = partial_sum(lambda k: (a + k) * (b + k) * x, c, 3000)
        if must_end or found is not None:
            return found
    excess = exact_sum(c, -a, -b)
    if x > 1:
        is_rational = excess.is_integer() and (
            is_pole(exact_sum(c, -a)) or is_pole(exact_sum(c, -b))
        )
        return (
            hyp2f1(exact_sum(c, -a), exact_sum(c, -b), c, x) * (1 - x) ** excess.unique_fmpz()
            if is_rational
            else nan
        )
    if x == 1 and excess <= 0:
        return inf if c.gamma() * a.rgamma() * b.rgamma() > 0 else -inf
    return x.hypgeom_2f1(a, b, c, ab=exact_sum(a, -b).is_integer(), abc=excess.is_integer())


def times(found: Any, factor: Any) -> Any:
    """A result that is no ball is infinite, NaN or unknown."""
    return (
        found * factor
        if isinstance(found, arb)
        else found
        if found is None
        else found * float(factor.sgn())
    )


def hyp2f1_derivative(a: Any, b: Any, c: Any, x: Any) -> Any:
    if is_pole(c) or a == 0 or b == 0 or x > 1:
        return None
    return times(hyp2f1(exact_sum(a, 1), exact_sum(b, 1), exact_sum(c, 1), x), a * b / c)


def hyp2f1_in_c(a: Any, b: Any, c: Any, x: Any) -> Any:
    return None if is_pole(c) else differenced(hyp2f1, 2)(a, b, c, x)


def hyperu(a: Any, b: Any, x: Any) -> Any:
    if x <= 0:
        return nan if x < 0 else None
    # Two series that cancel serve until the asymptotic one is precise enough.
    ctx.prec += int(1.5 * float(x)) if x < ctx.prec else 0
    return x.hypgeom_u(a, b)


def hyperu_derivative(a: Any, b: Any, x: Any) -> Any:
    return times(hyperu(exact_sum(a, 1), exact_sum(b, 1), x), -a)


def pbdv(v: Any, x: Any) -> Any:
    """DLMF 12.7.14, and for x < 0 the two series of 12.4.1."""
    with ctx.workprec(4000):
        z, a = x * x / 2, -v / 2
    scale = (-a * arb(2).log() - z / 2).exp()
    if x > 0 or (x < 0 and is_pole(2 * a)):
        return scale * hyperu(a, arb(0.5), z) * (-1 if x < 0 and not is_pole(a) else 1)
    odd = exact_sum(a, 0.5)
    return (
        scale
        * arb.pi().sqrt()
        * (
            z.hypgeom_1f1(a, 0.5) * odd.rgamma()
            - arb(2).sqrt() * x * z.hypgeom_1f1(odd, 1.5) * a.rgamma()
        )
    )


def pbdv_derivative(v: Any, x: Any) -> Any:
    return v * pbdv(exact_sum(v, -1), x) - x / 2 * pbdv(v, x)


def pbdv_amplitude(v: Array, x: Array) -> Array:
    v, x = v.astype(float), x.astype(float)
    return np.where(
        (v > 0) & (x * x < 4 * v + 2), np.exp(special.gammaln(v + 1) / 2) / (v + 1) ** 0.25 / 2, 0
    )


def pbdv_derivative_amplitude(v: Array, x: Array) -> Array:
    return np.asarray(
        np.fmax(
            pbdv_amplitude(v, x) * np.sqrt(v + 1),
            rough_sizes(lambda v, x: x / 2 * pbdv(v, x))(v, x),
        )
    )


def pbdv_unsolved(v: Array, x: Array, *, variable: str) -> Array:
    is_vast = np.abs(v) > (1e6 if variable == "v" else 1e12)
    return np.asarray(is_vast | (v > 5000) & (np.abs(x) < 1e-10))


def parameters(rng: np.random.Generator, count: int, reach: float) -> Array:
    """Of either sign, with some at and beside whole numbers and half-integers."""
    p = mixed(
        rng,
        "float64",
        rng.uniform(0, reach, count),
        either_sign(rng, rng.uniform(0, reach, count)),
        decades(rng, count, 1e-3, reach),
    )
    whole = np.copysign(np.ceil(np.abs(p)), p)
    return mixed(rng, "float64", p, p, p, p, whole, beside(rng, whole), whole + 0.5)


def gauss_variable(rng: np.random.Generator, count: int) -> Array:
    seams = beside(rng, rng.choice([-9, -1.5, -1, -0.3, 0.5, 0.6, 0.9], count))
    near_one = 1 - log_uniform(rng, count, 2.0**-53, 0.5)
    return mixed(
        rng,
        "float64",
        rng.uniform(-3, 1, count),
        near_one,
        -log_uniform(rng, count, 1e-3, 1e9),
        seams,
        decades(rng, count, 1e-9, 1),
    )


def gauss_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    def group(reach: float) -> list[Array]:
        return [*(parameters(rng, count, reach) for _ in "abc"), gauss_variable(rng, count)]

    def with_whole_difference() -> list[Array]:
        a, b, c, x = group(10)
        whole = rng.integers(-6, 7, count)
        moved = mixed(rng, dtype, a + whole, beside(rng, a + whole))
        is_left = x < 0
        return [
            a,
            np.where(is_left, moved, b),
            np.where(is_left, c, mixed(rng, dtype, moved + b, moved)),
            x,
        ]

    a, b, c, x = group(6)
    vast = log_uniform(rng, count, 1e3, 1e30)
    tiny = decades(rng, count, 1e-40, 1e-6)
    rare = mixed_points(
        rng,
        dtype,
        group(400),
        [a, b, c, -any_magnitude(rng, count, dtype)],
        [a, b, c, mixed(rng, dtype, 0 * x + 1, 1 + np.abs(x))],
        [tiny, b, c, x],
        [a, b, tiny, x],
        [either_sign(rng, vast), b, np.abs(c) + 1, decades(rng, count, 1e-3, 3) / vast],
        [a, b, vast, x],
        [a, b, decades(rng, count, 30, 1e3), -log_uniform(rng, count, 1, 1e4)],
        [-np.rint(log_uniform(rng, count, 10, 1000)), b, c, x],
    )
    return mixed_points(rng, dtype, group(6), group(6), group(40), with_whole_difference(), rare)


def tricomi_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    def group(reach: float) -> list[Array]:
        x = mixed(
            rng,
            "float64",
            log_uniform(rng, count, 1e-8, 1e4),
            rng.uniform(0, 4 * reach + 60, count),
        )
        return [parameters(rng, count, reach), parameters(rng, count, reach), x]

    a, b, x = group(10)
    large = log_uniform(rng, count, 30, 1000)
    rare = mixed_points(
        rng,
        dtype,
        group(300),
        [a, b, any_magnitude(rng, count, dtype)],
        [decades(rng, count, 1e-40, 1e-6), b, x],
        [a, decades(rng, count, 1e-40, 1e-6), x],
        [a, large, beside(rng, large)],
        [a, -log_uniform(rng, count, 100, 1e4), x],
        [a, b, -x],
    )
    return mixed_points(
        rng, dtype, group(6), group(40), [a, beside(rng, a + rng.integers(-9, 9, count)), x], rare
    )


def cylinder_points(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    def group(reach: float) -> list[Array]:
        v = parameters(rng, count, reach)
        turning = either_sign(rng, beside(rng, 2 * np.sqrt(np.abs(v) + 0.5)))
        return [
            v,
            mixed(
                rng, "float64", rng.uniform(-16, 16, count), decades(rng, count, 1e-3, 80), turning
            ),
        ]

    v, x = group(10)
    rare = mixed_points(
        rng,
        dtype,
        group(1000),
        [v, either_sign(rng, any_magnitude(rng, count, dtype))],
        [decades(rng, count, 1e-40, 1e-6), x],
    )
    return mixed_points(rng, dtype, group(6), group(30), group(250), rare)


def in_each(formula: Any, names: str, in_x: Any) -> dict[str, Any]:
    derivatives = {
        name: from_arb(differenced(formula, i), MOST_BITS) for i, name in enumerate(names)
    }
    return derivatives | {"x": from_arb(in_x, MOST_BITS)}


CHECKS = {
    "hyp2f1": Check(
        from_arb(hyp2f1, MOST_BITS),
        gauss_points,
        unsolved=unsolved_by_saddles,
        derivatives=in_each(hyp2f1, "abc", hyp2f1_derivative)
        | {"c": from_arb(hyp2f1_in_c, MOST_BITS)},
    ),
    "hyperu": Check(
        from_arb(hyperu, MOST_BITS),
        tricomi_points,
        unsolved=unsolved_by_saddles,
        derivatives=in_each(hyperu, "ab", hyperu_derivative),
    ),
    "pbdv": Check(
        from_arb(pbdv, MOST_BITS),
        cylinder_points,
        pbdv_amplitude,
        {"x": pbdv_derivative_amplitude},
        pbdv_unsolved,
        derivatives=in_each(pbdv, "v", pbdv_derivative),
    ),
}
