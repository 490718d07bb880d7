"""The elliptic integrals and Jacobi's functions, against Arb."""

from collections.abc import Callable
from typing import Any

import gmpy2
import numpy as np
from flint import acb, arb, ctx
from numpy import inf, nan
from scipy import special

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check, with_guard_bits
from ndfn_dev.sampling import (
    Sampler,
    any_magnitude,
    beside,
    either_sign,
    log_uniform,
    mixed,
    on_line,
    whole_line,
)

MOST_BITS = 8192
Formula = Callable[..., Any]


def rf(x: Any, y: Any, z: Any) -> Any:
    return acb.elliptic_rf(x, y, z).real


def rd(x: Any, y: Any, z: Any) -> Any:
    return acb.elliptic_rd(x, y, z).real


def rc(x: Any, y: Any) -> Any:
    if y > x:
        return (x / y).sqrt().acos() / (y - x).sqrt()
    if x == y:
        return 1 / x.sqrt()
    return ((x.sqrt() + (x - y).sqrt()) / abs(y).sqrt()).log() / (x - y).sqrt()


def rj(x: Any, y: Any, z: Any, p: Any) -> Any:
    """Arb is slow for p < 0, so a change of parameter about the largest argument moves it."""
    if p > 0:
        return acb.elliptic_rj(x, y, z, p).real
    x, y, z = sorted([x, y, z], key=float)
    q = (z * (x + y - p) - x * y) / (z - p)
    pole = rc(x * y / z, p * q / z) if x > 0 else 0
    return ((q - z) * rj(x, y, z, q) - 3 * rf(x, y, z) + 3 * pole) / (z - p)


def rj_derivative(x: Any, y: Any, z: Any, p: Any) -> Any:
    """In x, by partial fractions."""
    return None if x in (0, p) else (rj(x, y, z, p) - rd(y, z, x)) / (2 * (p - x))


def rj_p_derivative(x: Any, y: Any, z: Any, p: Any) -> Any:
    """By Euler's relation for a homogeneous function."""
    if p in (x, y, z):
        return None
    whole = rj(x, y, z, p)
    turns = [(x, y, z), (y, z, x), (z, x, y)]
    others = sum(a * (whole - rd(b, c, a)) / (p - a) for a, b, c in turns if a > 0)
    return -(3 * whole + others) / (2 * p)


def rd_z_derivative(x: Any, y: Any, z: Any) -> Any:
    if z in (x, y):
        return None
    others = sum(a * rj_derivative(a, b, z, z) for a, b in [(x, y), (y, x)] if a > 0)
    return -(1.5 * rd(x, y, z) + others) / z


def rg_derivative(x: Any, y: Any, z: Any) -> Any:
    return (3 * rf(x, y, z) - (x * rd(y, z, x) if x > 0 else 0)) / 12


def carlson(formula: Formula, order: tuple[int, ...] = (0, 1, 2, 3)) -> Formula:
    """The tests of the command cover the limits at two zeros and at a last argument of 0."""

    def on_balls(*point: Any) -> Any:
        if any(a < 0 for a in point[: 1 if len(point) == 2 else 3]):
            return nan
        if point[-1] == 0 or sum(a == 0 for a in point) > 1:
            return None
        return formula(*(point[i] for i in order[: len(point)]))

    return from_arb(on_balls, MOST_BITS)


def symmetric_derivatives(formula: Formula) -> dict[str, Formula]:
    orders = {"x": (0, 1, 2, 3), "y": (1, 2, 0, 3), "z": (2, 0, 1, 3)}
    return {name: carlson(formula, order) for name, order in orders.items()}


def complete_first(p: Any) -> Any:
    return nan if p < 0 else inf if p == 0 else arb.pi() / (2 * p.sqrt().agm(1))


def complete_second(m: Any) -> Any:
    return nan if m > 1 else 1 if m == 1 else acb(m).elliptic_e()


def incomplete(formula: Formula) -> Formula:
    """The formula takes phi, m, and the root of 1 - m sin(phi)^2."""

    def on_balls(phi: Any, m: Any) -> Any:
        square = 1 - m * phi.sin() ** 2
        if m > 1 and (square < 0 or abs(phi) > arb.pi() / 2):
            return nan
        return formula(phi, m, square.sqrt()) if square > 0 else arb.nan()

    return from_arb(on_balls, MOST_BITS)


def first_kind(phi: Any, m: Any, _: Any) -> Any:
    if m == 1:
        return phi.sin().atanh() if abs(phi) < arb.pi() / 2 else inf if phi > 0 else -inf
    return acb.elliptic_f(phi, m).real


def second_kind(phi: Any, m: Any, _: Any) -> Any:
    if m == 1:
        turns = (phi / arb.pi() + 0.5).floor()
        return 2 * turns + (phi - turns * arb.pi()).sin()
    return acb.elliptic_e_inc(phi, m).real


def first_kind_m_derivative(phi: Any, m: Any, delta: Any) -> Any:
    if m in (0, 1):
        return None
    difference = second_kind(phi, m, delta) - (1 - m) * first_kind(phi, m, delta)
    return (difference / m - phi.sin() * phi.cos() / delta) / (2 * (1 - m))


def second_kind_m_derivative(phi: Any, m: Any, delta: Any) -> Any:
    if m in (0, 1):
        return None
    return (second_kind(phi, m, delta) - first_kind(phi, m, delta)) / (2 * m)


def jacobi(u: Any, m: Any) -> tuple[Any, Any, Any]:
    """sn, cn and dn, as quotients of theta functions (DLMF 22.2.4 to 22.2.6)."""
    if m == 0 or u == 0:
        return u.sin(), u.cos(), arb(1)
    if m == 1:
        return u.tanh(), u.sech(), u.sech()
    if m > 1:
        sn, cn, dn = jacobi(u * m.sqrt(), 1 / m)
        return sn / m.sqrt(), dn, cn
    if m < 0:
        stretch = (1 - m).sqrt()
        sn, cn, dn = by_theta(u * stretch, -m / (1 - m), 1 / (1 - m))
        return sn / (dn * stretch), cn / dn, 1 / dn
    return by_theta(u, m, 1 - m)


def by_theta(u: Any, m: Any, p: Any) -> tuple[Any, Any, Any]:
    mean = p.sqrt().agm(1)
    z = u * mean / arb.pi()
    if not z.rad() < 2.0**-40:
        return arb.nan(), arb.nan(), arb.nan()
    z -= 2 * (z / 2 + 0.5).mid().floor()
    thetas = acb(z).modular_theta(acb(0, mean / m.sqrt().agm(1)))
    first, second, third, fourth = (theta.real for theta in thetas)
    return (
        first / fourth / m.root(4),
        second / fourth * (p / m).root(4),
        third / fourth * p.root(4),
    )


def of_jacobi(formula: Formula) -> Formula:
    return from_arb(lambda u, m: formula(*jacobi(u, m), m), MOST_BITS)


def jacobi_m_derivative(index: int) -> Formula:
    """A central difference, with a step that moves the phase by under 2^-48."""

    def on_balls(u: Any, m: Any) -> Any:
        if m in (0, 1):
            return None
        step = min(abs(m), abs(1 - m), key=float) / (1 + abs(u) * (1 + abs(m)).sqrt()) / 2**48
        step = step.mid()
        if not abs(m) < step * arb(2) ** (ctx.prec - 64):
            return arb.nan()
        return (jacobi(u, m + step)[index] - jacobi(u, m - step)[index]) / (2 * step)

    return from_arb(on_balls, MOST_BITS)


def parameters(rng: np.random.Generator, count: int, dtype: str) -> Array:
    near_one = 1 + either_sign(rng, log_uniform(rng, count, 2.0**-54, 1))
    anywhere = whole_line(rng, count, dtype, [0, 1, 2, 1 - 2.0**-14, 2.0**14 - 1], 4)
    in_kernels = either_sign(rng, log_uniform(rng, count, 2.0**-40, 2.0**40))
    at_their_end = either_sign(rng, log_uniform(rng, count, 2.0**100, 2.0**145))
    if dtype == "float64":
        in_kernels = np.where(rng.random(count) < 0.2, at_their_end, in_kernels)
    return mixed(rng, dtype, anywhere, anywhere, in_kernels, near_one, rng.random(count))


def endpoints(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With phi beside right angles, and beside the edge of the domain for m > 1."""
    m = parameters(rng, count, dtype)
    phi = whole_line(rng, count, dtype, [*(np.pi / 2 * np.arange(9)), 1024, 1001 * np.pi / 2], 60)
    with np.errstate(all="ignore"):
        edge = np.arctan(1 / np.sqrt(m.astype(float) - 1))
    many_turns = either_sign(rng, log_uniform(rng, count, 1, 2.0**42))
    right_angles = np.rint(many_turns) * (np.pi / 2)
    at_edge = np.where(m > 1, beside(rng, edge), right_angles)
    inside = np.where(m > 1, edge * rng.random(count), many_turns)
    return [mixed(rng, dtype, phi, phi, at_edge, inside), m]


def phases(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With u beside multiples of the quarter period."""
    m = parameters(rng, count, dtype)
    u = whole_line(rng, count, dtype, [0, 2.0**17, 710], 60)
    m64 = m.astype(float)
    with np.errstate(all="ignore"):
        quarter = np.pi / 2 / special.agm(np.sqrt(np.maximum(m64, 1)), np.sqrt(np.abs(1 - m64)))
        multiples = quarter * np.floor(log_uniform(rng, count, 1, 2.0**24))
        few = quarter * rng.uniform(-9, 9, count)
        many = either_sign(rng, quarter * log_uniform(rng, count, 2.0**-20, 2.0**42))
        near_zeros = quarter * rng.integers(1, 42, count)
        near_zeros *= 1 + either_sign(rng, log_uniform(rng, count, 2.0**-26, 2.0**-7))
        pulses = rng.uniform(-9, 9, count)
        return [mixed(rng, dtype, u, u, beside(rng, multiples), few, many, near_zeros, pulses), m]


def symmetric(arity: int, *, principal: bool = False) -> Sampler:
    """Of all sizes, nearly equal, and a few that are 0 or negative."""

    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        scale, kind = any_magnitude(rng, count, dtype), rng.integers(6, size=count)
        arguments = []
        for _ in range(arity):
            with np.errstate(over="ignore"):
                choices = [
                    any_magnitude(rng, count, dtype),
                    log_uniform(rng, count, 2.0**-40, 2.0**40),
                    log_uniform(rng, count, 2.0**-20, 2.0**20),
                    np.minimum(log_uniform(rng, count, 2.0**-155, 2.0**155), np.finfo(dtype).max),
                    log_uniform(rng, count, 0.01, 100),
                    beside(rng, scale),
                ]
            sign = rng.choice([1, 0, -1], count, p=[0.97, 0.02, 0.01])
            arguments.append(mixed(rng, dtype, scale, *[np.choose(kind, choices) * sign] * 30))
        if principal:
            arguments[-1] = either_sign(rng, arguments[-1]).astype(dtype)
        return arguments

    return sampler


def in_complement(formula: Formula) -> Formula:
    return from_arb(lambda p: nan if p < 0 else None if p == 0 else formula(p))


def in_parameter(formula: Formula) -> Formula:
    return from_arb(lambda m: nan if m > 1 else None if m == 1 else formula(1 - m))


def jacobi_check(index: int, derivative: Formula) -> Check:
    return Check(
        of_jacobi(lambda *values: values[index]),
        phases,
        amplitude=lambda *_: 1.0 if index < 2 else 0.0,
        pinned=[
            (50, 0.99999999994),
            (1e308, 1e308),
            (1e308, -1e308),
            (1e22, 0.5),
            (1e-5, 7),
            (5.570015609082917, 0.9999999995839606),
        ],
        derivatives={"u": of_jacobi(derivative), "m": jacobi_m_derivative(index)},
    )


COMPLETE_PARAMETERS = on_line([0, 0.5, 1, 1, 1 - 2.0**-14, 2.0**14 - 1, 2.0**1018], 2)
EDGES = [(2.0**-100, 2.0**200), (np.pi / 6, 4), (np.pi / 2, 1), (np.pi, 0.5)]


def agm(a: Any, b: Any) -> Any:
    return np.nan if a * b < 0 else gmpy2.copy_sign(gmpy2.agm(abs(a), abs(b)), a + b)


def means(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    a, b = (whole_line(rng, count, dtype, [1, 2.0**-500, 2.0**500], 100) for _ in "ab")
    return [a, mixed(rng, dtype, b, np.copysign(b, a), np.copysign(b, a), beside(rng, a))]


CHECKS = {
    "agm": Check(with_guard_bits(8, agm), means),
    "ellipk": Check(
        from_arb(lambda m: complete_first(1 - m)),
        COMPLETE_PARAMETERS,
        derivatives={"m": in_parameter(lambda p: rd(0, 1, p) / 6)},
    ),
    "ellipe": Check(
        from_arb(complete_second),
        COMPLETE_PARAMETERS,
        derivatives={"m": in_parameter(lambda p: -rd(0, p, 1) / 6)},
    ),
    "ellipkm1": Check(
        from_arb(complete_first),
        on_line([0, 2.0**-1018, 2.0**-14, 1, 2.0**14, 2.0**1018], 2, positive=True),
        derivatives={"p": in_complement(lambda p: -rd(0, 1, p) / 6)},
    ),
    "ellipkinc": Check(
        incomplete(first_kind),
        endpoints,
        pinned=EDGES,
        derivatives={
            "phi": incomplete(lambda *at: 1 / at[2]),
            "m": incomplete(first_kind_m_derivative),
        },
    ),
    "ellipeinc": Check(
        incomplete(second_kind),
        endpoints,
        pinned=EDGES,
        derivatives={
            "phi": incomplete(lambda *at: at[2]),
            "m": incomplete(second_kind_m_derivative),
        },
    ),
    "ellipj_sn": jacobi_check(0, lambda _sn, cn, dn, _m: cn * dn),
    "ellipj_cn": jacobi_check(1, lambda sn, _cn, dn, _m: -sn * dn),
    "ellipj_dn": jacobi_check(2, lambda sn, cn, _dn, m: -m * sn * cn),
    "elliprc": Check(
        carlson(lambda x, y: rc(x, y) if x > 0 or y > 0 else 0), symmetric(2, principal=True)
    ),
    "elliprf": Check(
        carlson(rf),
        symmetric(3),
        derivatives=symmetric_derivatives(lambda x, y, z: -rd(y, z, x) / 6 if x > 0 else -inf),
    ),
    "elliprd": Check(
        carlson(rd),
        symmetric(3),
        derivatives={
            "x": carlson(lambda x, y, z: rj_derivative(x, y, z, z)),
            "y": carlson(lambda x, y, z: rj_derivative(y, x, z, z)),
            "z": carlson(rd_z_derivative),
        },
    ),
    "elliprg": Check(
        carlson(acb.elliptic_rg), symmetric(3), derivatives=symmetric_derivatives(rg_derivative)
    ),
    "elliprj": Check(
        carlson(rj),
        symmetric(4, principal=True),
        pinned=[(1, 4, 10.0**power, -2) for power in (3, 10, 15, 17, 30, 200)],
        derivatives=symmetric_derivatives(rj_derivative) | {"p": carlson(rj_p_derivative)},
    ),
}
