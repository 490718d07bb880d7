"""Reference derivatives, by differences of a function's reference in as many bits as they need."""

import math
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import gmpy2
import numpy as np

from ndfn_dev import command, contract
from ndfn_dev.command import Array, Function

# The step is this far below the argument, or below 1: far less than a double's distance to a pole.
STEP_BITS = 130
AGREED_BITS = 60
NEGLIGIBLE_EXPONENT = -1100
MOST_BITS = 10_000


def slope_at(reference: Callable[..., Any], point: Sequence[Any], index: int) -> Any:
    """NaN where the function is NaN, and None where its two one-sided differences disagree.

    That is at a pole, a kink or the domain's edge, and at a point that is exactly stationary.
    """
    x = point[index]
    exponent = math.frexp(x)[1] if x else -1074
    step_exponent = min(exponent, 0) - STEP_BITS
    bits = exponent - step_exponent + 2 * AGREED_BITS
    while bits < MOST_BITS:
        gmpy2.get_context().precision = bits
        step, negligible = gmpy2.exp2(step_exponent), gmpy2.exp2(NEGLIGIBLE_EXPONENT)
        below, at, above = values = [
            gmpy2.mpfr(reference(*point[:index], moved, *point[index + 1 :]))
            for moved in (x - step, x, x + step)
        ]
        if not all(map(gmpy2.is_finite, values)):
            return at if gmpy2.is_nan(at) else None
        slope = (above - below) / (2 * step)
        if x == 0 and at == 0 and abs(above - below) > gmpy2.sqrt(step):
            return None  # An odd jump or cusp, whose two sides agree.
        tolerance = max(abs(slope) / 2**AGREED_BITS, negligible)
        if abs(at) * gmpy2.exp2(4 - bits) / step <= tolerance:
            return slope if abs(above - 2 * at + below) / step <= tolerance else None
        bits *= 2
    return None


def reference_slopes(
    function: Function, arguments: Sequence[Array], index: int
) -> tuple[Array, Array]:
    """A mask of the points that have a reference, and those in the form of reference_values."""
    reference = contract.check_of(function).reference
    slopes = [slope_at(reference, point, index) for point in contract.points_of(arguments)]
    known = np.array([slope is not None for slope in slopes])
    return known, contract.in_two_rows(slope for slope in slopes if slope is not None)


def evaluate(
    function: Function, arguments: Sequence[Array], index: int, dtype: str, simd: str = ""
) -> Array:
    """ndfn's derivative in the argument of this index."""
    with tempfile.TemporaryDirectory() as folder:
        paths = command.save_arguments(Path(folder), arguments)
        result = Path(folder) / "slope.npy"
        options = ["--deriv", function.arguments[index].name, "--dtype", dtype, "-q"]
        command.output_of(function.name, *paths, *options, "-o", result, simd=simd)
        return np.asarray(np.load(result))


def variables_of(function: Function) -> list[int]:
    """The indices of the arguments that have a derivative."""
    return [index for index, argument in enumerate(function.arguments) if not argument.whole]


def sample(function: Function, rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """A quarter from the working range, and the rest from elsewhere."""
    inside = function.sample(rng, count // 4, dtype)
    beyond = contract.check_of(function).elsewhere(rng, count - count // 4, dtype)
    return [np.concatenate(parts) for parts in zip(inside, beyond, strict=True)]


def errors_of(
    function: Function, arguments: Sequence[Array], index: int, dtype: str
) -> tuple[list[Array], dict[str, contract.Errors]]:
    """The arguments that have a reference, and a rule's errors at them on each target."""
    known, reference = reference_slopes(function, arguments, index)
    judged = [a[known] for a in arguments]
    amplitude = contract.check_of(function).slope_amplitude(*judged)
    return judged, {
        simd: contract.errors_of(
            evaluate(function, judged, index, dtype, simd), reference, amplitude
        )
        for simd in command.simd_targets()
    }
