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


def second_derivative_at(
    reference: Callable[..., Any], point: Sequence[Any], first: int, second: int
) -> Any:
    """The second derivative in the arguments at these two indices, which may be the same.

    It is the mean of two differences, forward and backward in the first argument. It is NaN where
    the function is NaN, and None where those two disagree.
    """
    exponents = [math.frexp(point[i])[1] if point[i] else -1074 for i in (first, second)]
    step_exponents = [min(exponent, 0) - STEP_BITS for exponent in exponents]
    bits = max(*exponents, 0) + 2 * (STEP_BITS + AGREED_BITS)
    while bits < MOST_BITS:
        gmpy2.get_context().precision = bits
        steps = [gmpy2.exp2(exponent) for exponent in step_exponents]
        places = []
        for counts in [(0, 0), (0, 1), (1, 0), (1, 1), (-1, 0), (-1, 1)]:
            moved = list(point)
            for index, count, step in zip((first, second), counts, steps, strict=True):
                moved[index] = moved[index] + count * step
            places.append(tuple(moved))
        found = {place: reference(*place) for place in dict.fromkeys(places)}
        if any(value is None for value in found.values()):
            return None
        at, *values = [gmpy2.mpfr(found[place]) for place in places]
        if not all(map(gmpy2.is_finite, [at, *values])):
            return at if gmpy2.is_nan(at) else None
        area = steps[0] * steps[1]
        left, middle, right = values[4] - values[3], values[0] - at, values[2] - values[1]
        forward, backward = (right - middle) / area, (middle - left) / area
        mean = (forward + backward) / 2
        tolerance = max(abs(mean) / 2**AGREED_BITS, gmpy2.exp2(NEGLIGIBLE_EXPONENT))
        if max(abs(value) for value in values) * gmpy2.exp2(4 - bits) / area <= tolerance:
            return mean if abs(forward - backward) <= tolerance else None
        bits *= 2
    return None
