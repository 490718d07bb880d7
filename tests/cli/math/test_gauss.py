"""The limits of hyp2f1, hyperu and pbdv, and their closed forms at extreme arguments."""

from fractions import Fraction

import numpy as np
import pytest
from numpy import inf, nan
from numpy.testing import assert_allclose

from support import assert_derivatives, assert_gives, values

LIMITS = {
    "hyp2f1": [(1, 2, 3, 0, 1), (0, 2, 3, 9, 1), (1, 2, inf, 0.5, 1), (1, 1, 3, 1, 2),
               (1, 2, 3, 1, inf), (-0.5, 3, 2, 1, -inf), (1, 2, 3.5, 2, nan), (1, 2, -3, 0.5, nan),
               (-1, 2, -4, 1, 1.5), (-2, 1, 1, 4, 9), (2, 1.5, 1.5, 3, 0.25), (1, 2, 3, -inf, 0),
               (-0.5, 2, 3, -inf, inf), (-1, 2, 3, inf, -inf), (-1, 2, 1, 0.5, 0),
               (-0.001, -0.0005, 1, -inf, -inf), (-0.001, -0.001, 1, -inf, -inf),
               (-1, 1e-305, 1, inf, -inf), (-2, 3, 1, inf, inf), (3, 2.5, 1.5, inf, 0),
               (-0.5, 2.5, 1.5, -inf, inf), (2.5, -0.5, -1.5, -inf, 0), (1, 2, 3.5, inf, nan),
               (-1e6, 1, 1, 2, 1), (-1500, 4500, 1, 1, inf), (-1500, 4, 1, 1, 0)],
    "hyperu": [(0, 2, 3, 1), (1, 0, 0, 1), (1, 1, 0, inf), (-0.5, 2, 0, -inf), (-1, 2, 0, -2),
               (1, 2, inf, 0), (-0.5, 2, inf, inf), (1, 2, -1, nan), (-1, 2, 2, 0),
               (-1, inf, 1, -inf), (-2, -inf, 1, inf)],
    "pbdv": [(0, 0, 1), (1, 0, 0), (2, 1, 0), (0.5, inf, 0), (2, -inf, 0), (-1, -inf, inf),
             (0.5, -inf, -inf)],
}  # fmt: skip


@pytest.mark.parametrize("name", LIMITS)
def test_limits(name):
    *arguments, expected = np.transpose(LIMITS[name])
    assert_gives(name, arguments, expected, ulps=2, signed=False)


def test_limits_of_derivatives():
    assert_derivatives("hyp2f1", "x", [(1, 2, 4, 0, 0.5), (0, 2, 3, 9, 0), (1, 1, 3, 1, inf)])
    assert_derivatives("hyp2f1", "a", [(1, 2, 3, 0, 0), (-1, 2, 3, 4, nan), (5, -1, 2, 4, -2)])
    assert_derivatives("hyperu", "x", [(1, 2, 0, -inf), (-1, 2, 0, 1), (1, 2, inf, 0)])
    assert_derivatives("pbdv", "x", [(1, 0, 1), (0, 0, 0), (1, inf, 0)])


def test_a_derivative_in_a_parameter_can_be_exactly_zero():
    assert_derivatives("hyperu", "a", [(-1, 3, 1, 0), (-3, -1, 1, 0), (0, 1, 1, 0)])
    assert_derivatives("hyperu", "b", [(-2, -0.5, 0, 0)])
    assert_derivatives("hyp2f1", "a", [(1, -2, 0.5, 1, 0), (3.5, -2, 3, 1, 0)])


@pytest.mark.parametrize("n", [3000, 5001, 1e9])
def test_a_long_polynomial_beyond_one(n):
    x = np.array([1, 1.01, 1.5, 2])
    wanted = (1 - (1 - x) ** (n + 1)) / ((n + 1) * x)
    found = values("hyp2f1", -n, 1, 2, x)
    assert_allclose(found[wanted != 0], wanted[wanted != 0], rtol=1e-13)


def test_beside_one_and_far_below_it():
    x = np.array([1 - 2.0**-53, 1 - 1e-9, -40, -1e9, -1e300])
    assert_allclose(values("hyp2f1", 1, 1, 2, x), -np.log1p(-x) / x, rtol=1e-13)
    root = np.sqrt(-x[2:])
    assert_allclose(values("hyp2f1", 0.5, 1, 1.5, x[2:]), np.arctan(root) / root, rtol=1e-13)


@pytest.mark.parametrize("x", [-1e6, -3, 0.95, 1 - 1e-12])
def test_a_parameter_one_ulp_from_a_whole_number_changes_little(x):
    beside = np.nextafter(3, [0, 4])
    assert_allclose(values("hyp2f1", 1, beside, 4, x), values("hyp2f1", 1, 3, 4, x).item(), 1e-13)
    z = abs(x) / 100
    assert_allclose(values("hyperu", 1.5, beside, z), values("hyperu", 1.5, 3, z).item(), 1e-13)


@pytest.mark.parametrize("degree", [30, 400, 1500])
@pytest.mark.parametrize("x", [0.3, 0.99, 1, 1.75])
def test_a_polynomial_that_cancels(degree, x):
    term = total = Fraction(1)
    for k in range(degree):
        term *= Fraction((k - degree) * (4 * k + 9), (4 * k + 14) * (k + 1)) * Fraction(x)
        total += term
    assert_allclose(values("hyp2f1", -degree, 2.25, 3.5, x), float(total), rtol=1e-13)


def test_huge_parameters():
    vast, x = np.array([1e20, 1e100]), np.array([[-30], [0.5], [200]])
    kummer = values("hyp1f1", 2.5, 1.25, x) + 0 * vast
    assert_allclose(values("hyp2f1", 2.5, vast, 1.25, x / vast), kummer, rtol=1e-12)
    x = np.array([0.01, 3, 500])
    for a in (1, 2.5):
        limit = x**a * values("hyperu", a, 0.5, x)
        assert_allclose(values("hyp2f1", a, a + 0.5, 1e18, -1e18 / x), limit, rtol=1e-12)
    assert_allclose(values("hyperu", 1, -1e20, x), 1e-20, rtol=1e-13)


def test_the_cylinder_functions_of_low_order():
    x = np.array([-37, -5, -0.01, 0.5, 12, 50])
    gauss = np.exp(-x * x / 4)
    assert_allclose(values("pbdv", 3, x), (x * x - 3) * x * gauss, rtol=1e-13)
    tail = np.exp(values("log_ndtr", -x) + x * x / 4) * np.sqrt(2 * np.pi)
    assert_allclose(values("pbdv", -1, x), tail, rtol=1e-12)
