"""Points of the complex plane: at all sizes and angles, and packed along axes, marks and seams."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ndfn_dev.command import Array

Generator = np.random.Generator
Points = Callable[[Generator, int], list[Array]]


def joined(re: Array | float, im: Array | float) -> Array:
    """Unlike re + 1j * im, it keeps signed zeros."""
    z = np.empty(np.broadcast(re, im).shape, complex)
    z.real[...], z.imag[...] = re, im
    return z


def signs(rng: Generator, count: int) -> Array:
    return np.asarray(rng.choice([-1.0, 1.0], count))


def decades(rng: Generator, count: int, low: float, high: float | Array) -> Array:
    return np.asarray(10 ** rng.uniform(low, high, count))


def around(rng: Generator, radius: Array) -> Array:
    return np.asarray(radius * np.exp(1j * rng.uniform(-np.pi, np.pi, len(radius))))


def one_of(rng: Generator, *choices: Array) -> Array:
    return np.asarray(np.choose(rng.integers(len(choices), size=len(choices[0])), choices))


def offsets(rng: Generator, count: int) -> Array:
    """Zeros of both signs, and small numbers."""
    sizes = (np.zeros(count), decades(rng, count, -18, 0), decades(rng, count, -320, 0))
    return np.asarray(signs(rng, count) * one_of(rng, *sizes))


def plane(
    rng: Generator, count: int, marks: Sequence[complex] = (), radii: Sequence[float] = ()
) -> Array:
    """`marks` are zeros, poles and branch points. On `radii`, a kernel changes its method."""
    sizes = one_of(rng, rng.uniform(0, 50, count), decades(rng, count, -2, 1.7))
    far = one_of(rng, decades(rng, count, -8, 8), decades(rng, count, 1.7, 3.5))
    line = signs(rng, count) * one_of(rng, sizes, sizes, far)
    off = offsets(rng, count)
    near = np.asarray(rng.choice(np.array([0, *marks], complex), count))
    # Series give way to continued fractions where |z| + x = 4, for z or for a turn of it.
    height = rng.uniform(-20, 20, count)
    parabola = joined(2 - height**2 / 8, height) * rng.choice([1, 1j, -1, -1j], count)
    return one_of(
        rng,
        around(rng, sizes),
        around(rng, sizes),
        around(rng, far),
        one_of(rng, around(rng, far), around(rng, decades(rng, count, -320, 308))),
        joined(line, off),
        one_of(rng, joined(off, line), joined(line, line * signs(rng, count) + off)),
        joined(near.real + offsets(rng, count), np.where(near.imag, near.imag + off, off)),
        one_of(rng, around(rng, rng.choice([1.0, *radii], count)), parabola) * (1 + off / 100),
    )


def of_one(marks: Sequence[complex] = (), radii: Sequence[float] = ()) -> Points:
    return lambda rng, count: [plane(rng, count, marks, radii)]


def of_two(rng: Generator, count: int) -> list[Array]:
    """A quarter of the products and of the quotients have a part that cancels."""
    z = plane(rng, count, [1, -1, 1j])
    twin = one_of(rng, z, z.conj(), 1j * z, 1j * z.conj()) * rng.uniform(-1, 1, count)
    return [z, one_of(rng, plane(rng, count), twin)]


def of_power(rng: Generator, count: int) -> list[Array]:
    whole = rng.integers(-40, 41, count) + 0j
    real = one_of(rng, rng.uniform(-4, 4, count), rng.integers(-8, 9, count) / 4) + 0j
    exponent = one_of(rng, whole, real, around(rng, decades(rng, count, -3, 3)))
    return [plane(rng, count, [1, -1, 1j, 1 + 1j]), exponent]


def along_curve(curve: Callable[[Array], Any]) -> Points:
    """A quarter lie where the real part of the result vanishes, which is at x = curve(y)."""

    def points(rng: Generator, count: int) -> list[Array]:
        y = signs(rng, count) * one_of(rng, rng.uniform(0, 1, count), decades(rng, count, -40, 0))
        z = plane(rng, count, [-1, -2, 2j * np.pi], [40])
        return [one_of(rng, z, z, z, joined(curve(y), y))]

    return points


def orders(rng: Generator, count: int) -> Array:
    whole = rng.integers(0, 51, count).astype(float)
    sizes = one_of(
        rng,
        rng.uniform(0, 50, count),
        rng.uniform(0, 5, count),
        one_of(rng, whole, whole % 4, whole + 0.5),
        one_of(rng, whole % 8 + offsets(rng, count), decades(rng, count, 1.7, 3)),
    )
    return np.asarray(sizes * rng.choice([1, 1, -1], count))


def of_bessel(*, whole: bool = False, real: bool = False) -> Points:
    """A sixth lie around the turning points, which are the order times a power of i."""

    def points(rng: Generator, count: int) -> list[Array]:
        v = np.rint(np.abs(orders(rng, count))) if whole else orders(rng, count)
        z = plane(rng, count, [2.404825557695773, 3.8317059702075125, np.pi], [2, 4, 24])
        width = 12 * np.cbrt(np.abs(v) + 1) * rng.uniform(0, 1, count)
        turning = (v + around(rng, width)) * rng.choice([1, 1j, -1, -1j], count)
        z = np.where(rng.integers(6, size=count) == 0, turning, z)
        return [v, z.real if real else z]

    return points


def of_zeta(rng: Generator, count: int) -> list[Array]:
    marks = [1, -2, -4, -0.25, 20, 0.5 + 14.134725141734693j, 0.5 - 21.022039638771556j]
    z = plane(rng, count, marks)
    z = joined(z.real, np.where(np.abs(z.imag) > 1e5, np.fmod(z.imag, 1e3), z.imag))
    sigma = one_of(rng, np.full(count, 0.5), rng.uniform(-25, 25, count))
    # Arb takes long at the greatest heights, so they are few.
    high = joined(sigma, decades(rng, count, 1, 5 + 2 * (rng.uniform(size=count) < 0.02)))
    return [np.where(rng.integers(12, size=count) == 0, high, z)]


def of_lambert(rng: Generator, count: int) -> list[Array]:
    branch = one_of(
        rng,
        np.zeros(count),
        signs(rng, count),
        np.rint(signs(rng, count) * decades(rng, count, 0, 1) ** rng.choice([1, 1, 12], count)),
    )
    point = -1 / np.e
    z = plane(rng, count, [point, point, -1], [2.0**-7])
    return [one_of(rng, z, z, point + around(rng, decades(rng, count, -6, 0.3))), branch]


def of_harmonic(rng: Generator, count: int) -> list[Array]:
    n = np.rint(one_of(rng, rng.uniform(0, 60, count), decades(rng, count, 0, 2)))
    n = np.where(rng.integers(50, size=count) == 0, np.rint(decades(rng, count, 2, 4)), n)
    m = np.rint(n * signs(rng, count) * rng.uniform(0, 1, count) ** rng.choice([1, 4], count))
    marks = np.asarray(rng.choice([0, np.pi / 2, np.pi], count)) + offsets(rng, count)
    theta = one_of(rng, rng.uniform(0, np.pi, count), rng.uniform(-7, 7, count), marks)
    return [n, m, theta, rng.uniform(-7, 7, count)]
