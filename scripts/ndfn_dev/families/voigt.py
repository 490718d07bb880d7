"""The Voigt profile, against Arb."""

from collections.abc import Callable
from typing import Any

import numpy as np
from flint import acb, arb
from numpy import inf, nan

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.plane.truths import UNIT, wofz
from ndfn_dev.references import Check
from ndfn_dev.sampling import (
    any_magnitude,
    beside,
    either_sign,
    log_uniform,
    mixed,
    mostly_positive,
)


def line_shape(order: int, x: Any, sigma: Any, gamma: Any) -> Any:
    """A derivative of the function of x + i gamma whose real part is the profile."""
    z = acb(x, gamma)
    if sigma == 0:
        return UNIT / arb.pi() * arb.fac_ui(order) / z / (-z) ** order
    terms = [-UNIT / arb.pi(), wofz(z / (sigma * arb(2).sqrt())) / (sigma * (2 * arb.pi()).sqrt())]
    for k in range(order):
        terms.append(-(z * terms[-1] + max(k, 1) * terms[-2]) / sigma**2)
    return terms[-1]


def on_domain(formula: Callable[..., Any], at_spike: float = nan) -> Callable[..., Any]:
    def value(x: Any, sigma: Any, gamma: Any) -> Any:
        if sigma < 0 or gamma < 0:
            return nan
        return at_spike if x == 0 and sigma == 0 and gamma == 0 else formula(x, sigma, gamma)

    return from_arb(value)


def widths(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    def size() -> Array:
        ordinary = (log_uniform(rng, count, 1e-4, 1e3) for _ in range(3))
        return mixed(
            rng,
            dtype,
            *ordinary,
            log_uniform(rng, count, 1e-30, 1),
            any_magnitude(rng, count, dtype),
            np.zeros(count),
        )

    sigma, gamma = size(), size()
    with np.errstate(over="ignore"):
        seam = sigma * beside(rng, rng.choice([128**0.5, 38, 64, 2**6.5, 0.125 * 2**0.5], count))
        x = mixed(rng, dtype, size(), seam, sigma * rng.uniform(0, 40, count))
    return [
        either_sign(rng, x).astype(dtype),
        sigma,
        mostly_positive(rng, either_sign(rng, gamma)).astype(dtype),
    ]


def in_core(power: int) -> Callable[..., Array]:
    """The amplitude of the derivative in gamma, or with the power 1 of that in sigma."""

    def amplitude(x: Array, sigma: Array, gamma: Array) -> Array:
        with np.errstate(all="ignore"):
            radius = np.abs(x) + sigma + gamma
            size = (sigma / radius) ** power / (np.pi * radius**2)
            return np.where((np.abs(x) < 4 * (sigma + gamma)) & np.isfinite(size), size, 0)

    return amplitude


CHECKS = {
    "voigt_profile": Check(
        on_domain(lambda *point: line_shape(0, *point), inf),
        widths,
        derivative_amplitudes={"sigma": in_core(1), "gamma": in_core(0)},
        derivatives={
            "x": on_domain(lambda *point: line_shape(1, *point)),
            "sigma": on_domain(lambda x, sigma, gamma: sigma * line_shape(2, x, sigma, gamma)),
            "gamma": on_domain(lambda *point: UNIT * line_shape(1, *point)),
        },
    )
}
