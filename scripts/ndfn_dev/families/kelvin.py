"""Kelvin's functions, as Arb's Bessel functions on the diagonal."""

from functools import partial
from typing import Any

import numpy as np
from flint import acb, arb, ctx

from ndfn_dev.balls import from_arb, rough_sizes
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import on_line

# The seams, where the results leave the range, and the first zeros.
PLACES = [0.25, 0.5, 1, 2, 24, 32, 950, 1010, 1050, 1100, 2.0**40, 2.0**-300]
PLACES += [2.8489178, 5.0262240, 1.7185430, 3.9146676, 6.0387108, 3.7726733, 2.6658398, 4.9318119]


def both(kind: str, order: int, x: Any) -> Any:
    """The complex function, or one of its first two derivatives."""
    if order == 2:
        return 1j * both(kind, 0, x) - both(kind, 1, x) / x
    ctx.prec += 2 * abs(int(float(x.log()))) + (int(2.5 * float(x)) if x < 150 else 0)
    turn = acb(0.25).exp_pi_i()
    value = (x * turn).bessel_i(order) if kind == "i" else (x * turn).bessel_k(order)
    return value if order == 0 else value * turn * (1 if kind == "i" else -1)


def component(kind: str, order: int, is_real: bool, x: Any) -> Any:
    if x == 0 or (x < 0 and kind == "k"):
        return None if x == 0 else np.nan
    value = both(kind, order, abs(x)) * (-1 if x < 0 and order == 1 else 1)
    return value.real if is_real else value.imag


def modulus(kind: str, order: int, x: Array) -> Array:
    def size(x: Any) -> Any:
        return both(kind, order, abs(x)) if 0.5 < abs(x) < 1200 else arb(0)

    return rough_sizes(size)(x)


CHECKS = {
    f"{stem}{letter}{'p' * order}": Check(
        from_arb(partial(component, kind, order, letter == "r")),
        on_line(PLACES, 100, positive=kind == "k"),
        partial(modulus, kind, order),
        {"x": partial(modulus, kind, order + 1)},
        derivatives={"x": from_arb(partial(component, kind, order + 1, letter == "r"))},
    )
    for kind, stem in {"i": "be", "k": "ke"}.items()
    for letter in "ri"
    for order in (0, 1)
}
