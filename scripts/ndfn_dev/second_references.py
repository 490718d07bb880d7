"""The true values of second derivatives, and their amplitudes beside a zero."""

import hashlib
from collections.abc import Sequence
from typing import Any

import gmpy2
import numpy as np

from ndfn_dev import command, derivatives, references
from ndfn_dev.command import Array, Function
from ndfn_dev.second_samples import Pair

# A zero is near if it lies within 1/16 of an argument. These factors look for one.
DISTANCES = np.exp2(np.arange(-52, -3.9, 0.5))
FACTORS = np.concatenate([1 - DISTANCES[::-1], [1], 1 + DISTANCES])
# Zeros that are closer together than this may count as one.
CLUSTER = 2.0**-12
# The largest first argument that is checked. Beyond it, a difference's step can be a whole number
# of Fresnel's periods, and Arb can take hours over a Legendre polynomial in so many bits.
REACH = {"fresnel_s": 2.0**100, "fresnel_c": 2.0**100, "eval_legendre": 1e6}
# Beyond this size, the references of quantiles are right only as infinities.
SATURATED = 2**2200


def value_at(function: Function, pair: Pair, point: Sequence[Any]) -> Any:
    """A difference of a first derivative's closed form, or else a second one of the function."""
    check = references.checks()[function.name]
    inner, outer = sorted(map(function.index, pair), key=lambda i: function.arguments[i].parameter)
    # A difference across 0 cannot tell a kink or a fractional power from a smooth function.
    if point[inner] == 0 or point[outer] == 0:
        return None
    if abs(point[0]) > REACH.get(function.name, np.inf):
        return None
    name = function.arguments[inner].name
    if name not in check.derivatives:
        return derivatives.second_derivative_at(check.reference, point, inner, outer)

    def unless_saturated(*moved: Any) -> Any:
        value = check.derivatives[name](*moved)
        return None if value is None or abs(value) > SATURATED else value

    # Beside a pole, or where it is saturated, a reference can be very slow in more bits.
    gmpy2.get_context().precision = references.REFERENCE_BITS
    if unless_saturated(*point) is None:
        return None
    return derivatives.derivative_at(unless_saturated, point, outer)


def values_at(function: Function, pair: Pair, arguments: Sequence[Array]) -> tuple[Array, Array]:
    """The nearest float64 to each true value, and whether that is known. Both are cached."""
    digest = hashlib.sha256(b"".join(a.tobytes() for a in arguments)).hexdigest()
    path = references.CACHE / f"{function.name}-{'-'.join(pair)}-{digest[:24]}.npy"
    if not path.exists():
        columns = zip(function.arguments, arguments, strict=True)
        points = zip(
            *([int(v) if a.whole else v for v in c.tolist()] for a, c in columns), strict=True
        )
        values = references.in_three_rows(value_at(function, pair, point) for point in points)
        references.CACHE.mkdir(parents=True, exist_ok=True)
        np.save(path, values)
    nearest, _, known = np.load(path)
    return nearest, known != 0


def peaks_about_nearest_zero(values: Array, least_distance: float) -> list[int]:
    """The places of the largest values on the two sides of the nearest change of sign."""
    is_apart = np.abs(FACTORS - 1) >= least_distance
    places = np.flatnonzero(np.isfinite(values) & (values != 0) & is_apart)
    starts = 1 + np.flatnonzero(np.diff(np.sign(values[places])))
    if len(starts) == 0:
        return []
    lobes = np.split(places, starts)
    nearest = int(np.argmin(np.abs(places[starts] + places[starts - 1] - (len(values) - 1))))
    return [int(lobe[np.argmax(np.abs(values[lobe]))]) for lobe in lobes[nearest : nearest + 2]]


def amplitude_at(function: Function, pair: Pair, point: Array) -> float:
    """The lesser of the two peaks about a nearby zero, along any argument; or 0 if none is near.

    ndfn's own values only say where to look. The peaks' signs and sizes are the true ones.
    """
    amplitude = 0.0
    for name in function.variables:
        index = function.index(name)
        line = np.repeat(point[:, None], len(FACTORS), axis=1)
        # As for its value, a Jacobi polynomial's zero beside x = 0 counts like its others.
        is_middle = (function.name, name) == ("eval_jacobi", "x") and abs(point[index]) < 2**-20
        with np.errstate(over="ignore"):
            line[index] += (FACTORS - 1) * (1 if is_middle else point[index])
        values, _ = command.evaluate_second(function, pair, list(line))
        for least_distance in (0, CLUSTER):
            if peaks := peaks_about_nearest_zero(values, least_distance):
                truth, known = values_at(function, pair, list(line[:, peaks]))
                if known.all() and np.isfinite(truth).all() and np.prod(np.sign(truth)) < 0:
                    amplitude = max(amplitude, np.abs(truth).min())
    return amplitude
