"""The confluent hypergeometric functions' limits and poles, and identities at extreme arguments."""

import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import command
from support import assert_derivatives, assert_gives, values

CASES = {
    "hyp0f1": [
        *[(2, 0, 1), (-3, 0, 1), (inf, 5, 1), (0, 1, inf), (-0.0, 1, -inf), (0, -1, -inf)],
        *[(-2, 1, nan), (1, inf, inf), (-0.5, inf, -inf), (1, -inf, 0), (0.5, -inf, nan)],
        *[(1e4, -1e8, 0), (1e4, 1e8, inf), (-10000.5, -1e7 - 1024, inf)],
    ],
    "hyp1f1": [
        *[
            (2, 3, 0, 1),
            (0, -3, 5, 1),
            (2, inf, 5, 1),
            (-1, 2, 2, 0),
            (-2, -2, 2, 5),
            (-1, -4, 2, 1.5),
        ],
        *[(1, 0, 1, inf), (1, -0.0, 1, -inf), (1, -2, 1, nan), (-3, -2, 1, nan), (1, 2, inf, inf)],
        *[(-0.5, 2, inf, -inf), (-3, 2, inf, -inf), (-3, 2, -inf, inf), (1, 2, -inf, 0)],
        *[(inf, 1, 1, inf), (-inf, 1, 1, 0), (1e9, 1e10, -1e9, 0), (1e30, 1, 1, inf)],
    ],
}


@pytest.mark.parametrize("name", CASES)
def test_special_values(name):
    *arguments, expected = np.transpose(CASES[name])
    assert_gives(name, arguments, expected, signed=False)


@pytest.mark.parametrize(
    ("name", "variable", "cases"),
    [
        ("hyp0f1", "x", [(4, 0, 0.25), (inf, 1, 0), (-1, 1, nan), (2, -inf, 0)]),
        ("hyp0f1", "b", [(4, 0, 0), (0, 1, -inf), (-1, 1, nan), (2, 1e-30, -0.25e-30)]),
        ("hyp1f1", "x", [(3, 4, 0, 0.75), (0, 2, 9, 0), (-1, -4, 2, 0.25), (1, -2, 1, nan)]),
        ("hyp1f1", "a", [(3, 4, 0, 0), (0, 2, 1e-30, 0.5e-30), (-1, -4, 2, nan)]),
        ("hyp1f1", "b", [(0, 4, 7, 0), (-1, -4, 2, 0.125), (1, inf, 1, 0)]),
    ],
)
def test_limits_of_derivatives(name, variable, cases):
    assert_derivatives(name, variable, cases)


def test_the_phase_is_kept_at_any_argument():
    root = 2.0 ** np.array([20, 60, 200, 500]) * 3
    np.testing.assert_allclose(values("hyp0f1", 0.5, -(root**2)), np.cos(2 * root), rtol=1e-12)


def test_huge_parameters_give_the_exponential():
    b, x = np.array([1e30, 1e300, 1e300]), np.array([-512, 512, -0.5])
    np.testing.assert_allclose(values("hyp0f1", b, b * x), np.exp(x), rtol=1e-12)
    np.testing.assert_allclose(values("hyp1f1", b, b, x), np.exp(x), rtol=1e-12)


def test_a_huge_numerator_gives_the_limit_function():
    x = np.array([-1e8, -3e4, -7, 90])
    scale = 2.0**200
    np.testing.assert_allclose(
        values("hyp1f1", scale, 2.5, x / scale), values("hyp0f1", 2.5, x), rtol=1e-12
    )


def test_a_derivative_overflows_later_than_the_function_at_a_huge_b():
    b, x = np.array([2.0**1000]), np.array([1100 * 2.0**1000])
    derivatives, _ = command.evaluate("hyp0f1", [b, x], "float64", variable="x")
    np.testing.assert_allclose(derivatives, np.exp(550) / b * np.exp(550), rtol=1e-12)
