"""Reference derivatives, by differences of a function's reference in as many bits as they need."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import gmpy2

# The step is this far below the argument, or below 1: far less than a double's distance to a pole.
STEP_BITS = 130
AGREED_BITS = 60
NEGLIGIBLE_EXPONENT = -1100
MOST_BITS = 10_000


def derivative_at(reference: Callable[..., Any], point: Sequence[Any], index: int) -> Any:
    """The derivative in the argument at `index`, by a central difference.

    It is NaN where the function is NaN. It is None where the two one-sided differences disagree,
    as they do at a pole, a kink, the domain's edge, and a point that is exactly stationary.
    """
    x = point[index]
    exponent = math.frexp(x)[1] if x else -1074
    step_exponent = min(exponent, 0) - STEP_BITS
    bits = exponent - step_exponent + 2 * AGREED_BITS
    while bits < MOST_BITS:
        gmpy2.get_context().precision = bits
        step, negligible = gmpy2.exp2(step_exponent), gmpy2.exp2(NEGLIGIBLE_EXPONENT)
        found = [
            reference(*point[:index], moved, *point[index + 1 :])
            for moved in (x - step, x, x + step)
        ]
        if any(value is None for value in found):
            return None
        left, at, right = values = [gmpy2.mpfr(value) for value in found]
        if not all(map(gmpy2.is_finite, values)):
            return at if gmpy2.is_nan(at) else None
        derivative = (right - left) / (2 * step)
        if x == 0 and at == 0 and abs(right - left) > gmpy2.sqrt(step):
            return None  # An odd jump or cusp, whose two sides agree.
        tolerance = max(abs(derivative) / 2**AGREED_BITS, negligible)
        if abs(at) * gmpy2.exp2(4 - bits) / step <= tolerance:
            return derivative if abs(right - 2 * at + left) / step <= tolerance else None
        bits *= 2
    return None
