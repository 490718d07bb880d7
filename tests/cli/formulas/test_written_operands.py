"""Operands that are written out: lists, formulas of numbers, and generators."""

from pathlib import Path

import mpmath
import numpy as np
import pytest
from scipy import special

from support import assert_refused, npy_bytes, result


def values(operand):
    return result("eval", "x", f"x={operand}")


@pytest.mark.parametrize(
    ("operand", "wanted"),
    [
        ("[1, -2.5, 2*pi, nan, -inf,]", [1, -2.5, 2 * np.pi, np.nan, -np.inf]),
        ("[[1, 2], [max(3, 0), 4]][::-1, 0]", [3, 1]),
        ("[[], []]", np.zeros((2, 0))),
        ("2*pi/0.5", 4 * np.pi),
        ("-1/3", -1 / 3),
        ("geomspace(1, 1000, 4)", [1, 10, 100, 1000]),
        ("geomspace(-8, -1, num=3, endpoint=False)", [-8, -4, -2]),
        ("logspace(0, 3, 4, base=2)", [1, 2, 4, 8]),
        ("roots_legendre(1)", [[0], [2]]),
        ("jn_zeros(0, 0)", []),
    ],
)
def test_exact_values(operand, wanted):
    np.testing.assert_array_equal(values(operand), np.array(wanted, float), strict=True)


def test_numpy_spaces_values_alike():
    np.testing.assert_allclose(values("logspace(-3, 2)"), np.logspace(-3, 2), rtol=3e-16)
    np.testing.assert_allclose(values("geomspace(3, 7e9, 99)"), np.geomspace(3, 7e9, 99), 1e-14)


@pytest.mark.parametrize("order", [0, 1, 2.5, 40, 300])
def test_zeros_of_j(order):
    zeros = values(f"jn_zeros({order}, 300)")
    for k in (0, 1, 299) if order < 100 else ():
        assert abs(zeros[k] - mpmath.besseljzero(order, k + 1)) <= np.spacing(zeros[k])
    if order == int(order):
        np.testing.assert_allclose(zeros, special.jn_zeros(order, 300), rtol=1e-13)


@pytest.mark.parametrize("count", [2, 5, 64, 501])
def test_the_gauss_legendre_rule(count):
    nodes, weights = values(f"roots_legendre({count})")
    np.testing.assert_allclose(nodes, special.roots_legendre(count)[0], atol=1e-14)
    with mpmath.workdps(40):
        for i in (0, count // 3, count - 1):
            x = mpmath.findroot(lambda t: mpmath.legendre(count, t), (nodes[i], nodes[i] + 1e-14))
            weight = 2 * (1 - x * x) / (count * mpmath.legendre(count - 1, x)) ** 2
            assert abs(nodes[i] - x) <= 1.2e-16 and abs(weights[i] / weight - 1) <= 3e-16


def test_a_file_of_that_name_wins():
    for name in ("[1]", "pi", "2*3", "arange(3)"):
        Path(name).write_bytes(npy_bytes(np.array(7.0)))
        assert values(name) == 7


@pytest.mark.parametrize(
    ("operand", "message"),
    [
        ("[[1,2],[3]]", "rows differ in length or depth"),
        ("[1,[2]]", "rows differ in length or depth"),
        ("[1,,2]", "empty item"),
        ("[1,2", "bracket is not closed"),
        ("[" * 40 + "]" * 40, "nested only 32 deep"),
        ("2*k", "cannot use the name 'k'"),
        ("linspace(0,1,3)*2", "do arithmetic in the formula"),
        ("2020-01-05", "no such file"),
        ("runs/*.npy", "no such file"),
        ("geomspace(-1,1)", "one sign"),
        ("jn_zeros(-1,3)", "the order must be from 0"),
        ("roots_legendre(1e9)", "more than 20000 values"),
    ],
)
def test_mistakes(operand, message):
    assert_refused(["eval", "x", f"x={operand}"], message)
