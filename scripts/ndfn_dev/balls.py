"""References from Arb, whose ball arithmetic proves how many bits of a result are right."""

import math
from collections.abc import Callable
from typing import Any

import gmpy2
import numpy as np
from flint import acb, arb, ctx

from ndfn_dev.command import Array

GUARD_BITS = 24
EXACT_BITS = 4000
# Beyond 2 to this power, or its inverse, no double can tell a number from infinity or zero.
OUT_OF_REACH = 20_000
TINY, HUGE = arb((1, -OUT_OF_REACH)), arb((1, OUT_OF_REACH))


def ball_of(number: Any) -> Any:
    """The number as an exact ball. Python's integers stay as they are."""
    if isinstance(number, int):
        return number
    if isinstance(number, float):
        return arb(number)
    mantissa, exponent = number.as_mantissa_exp()
    return arb((int(mantissa), int(exponent)))


def exact_sum(*terms: Any) -> Any:
    """A sum without rounding. Arb recognises a pole or a polynomial only by an exact parameter."""
    with ctx.workprec(EXACT_BITS):
        return sum(terms, arb(0))


def is_pole(x: Any) -> bool:
    """Whether x is a pole of the gamma function."""
    return bool(x <= 0 and x.is_integer())


def settled(ball: Any, bits: int) -> Any:
    """The ball's value as an MPFR number, or None if fewer than `bits` of it are right."""
    if not ball.is_finite():
        return None
    if ball.abs_upper() < TINY:
        return gmpy2.mpfr(0)
    if ball.abs_lower() > HUGE:
        return gmpy2.inf(1 if ball > 0 else -1)
    if ball.rel_accuracy_bits() < bits:
        return None
    mantissa, exponent = ball.mid().man_exp()
    return gmpy2.mpfr(int(mantissa)) * gmpy2.exp2(int(exponent))


def from_arb(formula: Callable[..., Any], most_bits: int = 4096) -> Callable[..., Any]:
    """A reference from a formula on balls, run in more bits until enough are right.

    The formula may give a Python number where the result is exact, infinite or NaN, and None where
    it has no method. Of a complex ball the real part is taken.
    """

    def reference(*point: Any) -> Any:
        wanted = gmpy2.get_context().precision
        balls = [ball_of(number) for number in point]
        bits = wanted + GUARD_BITS
        while bits <= most_bits + 2 * wanted:
            ctx.prec = bits
            result = formula(*balls)
            if not isinstance(result, arb | acb):
                return None if result is None else gmpy2.mpfr(result)
            if (value := settled(result.real, wanted)) is not None:
                return value
            bits *= 2
        return None

    return reference


def differenced(formula: Callable[..., Any], index: int) -> Callable[..., Any]:
    """The derivative of a formula in one argument, as a formula. Its step is far under the distance
    from a double to any pole."""

    def on_balls(*point: Any) -> Any:
        at = point[index]
        step = arb(2) ** -100 * (min(1.0, abs(float(at))) or 2.0**-200)
        ctx.prec += 100
        right, left = (
            formula(*point[:index], exact_sum(at, offset), *point[index + 1 :])
            for offset in (step, -step)
        )
        if isinstance(right, float) and math.isnan(right):
            return right
        return (
            (right - left) / (2 * step)
            if isinstance(right, arb) and isinstance(left, arb)
            else None
        )

    return on_balls


def rough_sizes(formula: Callable[..., Any]) -> Callable[..., Array]:
    """An amplitude from a formula on balls. It is 0 where that gives too few digits."""

    def size(*point: float) -> float:
        ctx.prec = 100
        found = formula(*map(arb, point))
        return (
            float(abs(found))
            if isinstance(found, arb | acb) and abs(found).rel_accuracy_bits() > 4
            else 0
        )

    return lambda *arguments: np.array(list(map(size, *(a.tolist() for a in arguments))))
