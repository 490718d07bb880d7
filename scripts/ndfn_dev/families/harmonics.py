"""The spherical Legendre function, against its recurrence in Arb."""

from typing import Any

import numpy as np
from flint import acb, arb
from numpy import nan

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.plane.points import of_harmonic
from ndfn_dev.plane.truths import spherical_legendre
from ndfn_dev.references import Check


def value(n: int, m: int, theta: Any) -> Any:
    return nan if n < 0 else spherical_legendre(acb(n), acb(m), acb(theta))


def derivative(n: int, m: int, theta: Any) -> Any:
    """DLMF 14.10.5, in the degree, where ndfn's rule is in the order."""
    if n < 0 or theta == 0:
        return nan if n < 0 else None
    if abs(m) > n or n == 0:
        return 0
    lower = (arb(2 * n + 1) * (n * n - m * m) / (2 * n - 1)).sqrt() * value(n - 1, m, theta)
    return (n * theta.cos() * value(n, m, theta) - lower) / theta.sin()


@np.errstate(all="ignore")
def amplitude(n: Array, m: Array, theta: Array, order: int = 0) -> Array:
    """That of the WKB approximation, which is held back at the turning point."""
    sine = np.abs(np.sin(theta))
    squared = (n + 0.5) ** 2 - (m / sine) ** 2
    wavenumber = np.sqrt(squared + (np.abs(m) + 1) ** (4 / 3) / sine**2)
    size = np.sqrt((n + 0.5) / (sine * wavenumber)) / np.pi
    oscillates = (n + 0.5) * sine > np.maximum(np.abs(m), 1)
    return np.where(oscillates, size * (n + 0.5) ** order / 4**order, 0)


CHECKS = {
    "sph_legendre_p": Check(
        from_arb(value),
        lambda rng, count, dtype: [a.astype(dtype) for a in of_harmonic(rng, count)[:3]],
        amplitude,
        {"theta": lambda n, m, theta: amplitude(n, m, theta, 1)},
        derivatives={"theta": from_arb(derivative)},
    )
}
