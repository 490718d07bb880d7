"""Orthogonal polynomials: conventions, limits, and identities beyond any reference's reach."""

import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import command
from support import assert_derivatives, assert_gives

# The arguments, and then the value.
SPECIAL_VALUES = {
    "eval_legendre": [
        (20, 1, 1),
        (21, -1, -1),
        (1001, -1, -1),
        (2**40, 1, 1),
        (-3, 0.5, -0.125),
        (-1, inf, 1),
        (3, -inf, -inf),
        (10**7, -inf, inf),
        (10**7 + 1, -2, -inf),
        (10**7 + 1, 0, 0),
        (2.5, 0.5, nan),
        (-1e-30, 0.5, nan),
        (2**53, 0.5, nan),
    ],
    "eval_chebyt": [(-3, 0.5, -1), (3 * 2**40, 0.5, 1), (5, -inf, -inf), (0, inf, 1), (3, 2, 26)],
    "eval_chebyu": [
        (-1, inf, 0),
        (-3, 2, -4),
        (2, 0.5, 0),
        (2**20 - 1, -1, -(2**20)),
        (-1, nan, nan),
    ],
    "eval_hermite": [
        (-1, 0.5, nan),
        (3, -inf, -inf),
        (4, 0, 12),
        (1002, 0, -inf),
        (10**6, -inf, inf),
    ],
    "eval_hermitenorm": [(-1, 0.5, nan), (2, 1, 0), (0, inf, 1), (1001, 0, 0), (100_001, 1, nan)],
    "eval_laguerre": [(-2, 3, 0), (5000, 0, 1), (1, 1, 0), (3, inf, -inf), (3, -inf, inf)],
    "eval_genlaguerre": [
        (-1, 2, 3, 0),
        (2, 3, 0, 10),
        (2, -2, 3, 4.5),
        (400, -7, 0, 0),
        (3, -inf, 1, -inf),
        (1, inf, inf, nan),
        (501, -1e13, 1, nan),
    ],
    "eval_gegenbauer": [
        (0, 0, 0.5, 1),
        (3, 0, inf, 0),
        (-1, 2, 0.5, 0),
        (2, -1, inf, 1),
        (3, -2, inf, -inf),
        (5, -2, 0.25, 0),
        (2, inf, 0, -inf),
        (2000, -0.25, inf, -inf),
    ],
    "eval_jacobi": [
        (-1, 1, 2, 0.5, 0),
        (2, 3, 1, 1, 10),
        (3, 1, 2, -1, -10),
        (1, -1, -1, inf, 0),
        (1, 1, -3, inf, 2),
        (2, inf, 3, -1, 10),
        (3, 1, 2, -inf, -inf),
        (2001, 2, 2, 0, 0),
    ],
    "lpmv": [
        (3, 2, 0.5, 0),
        (-3, 2, 0.5, nan),
        (2, -3, 0.5, 2.25),
        (-2, 2, 0.5, 0.09375),
        (1, 5, -1, 0),
        (1, 2, 1.5, nan),
        (0, 3, 1.5, 6.1875),
        (0.5, 2, 0.5, nan),
        (200, 200, 0, inf),
    ],
}

DERIVATIVES = [
    ("eval_legendre", "x", [(0, inf, 0), (20, -1, -210), (-3, 2, 6), (1, inf, 1), (3, -inf, inf)]),
    ("eval_chebyt", "x", [(0, inf, 0), (20, 1, 400), (-2, 3, 12), (2, -inf, -inf)]),
    ("eval_chebyu", "x", [(-1, 2, 0), (-2, 2, 0), (-3, inf, -2), (3, 1, 20)]),
    ("eval_hermite", "x", [(0, inf, 0), (1, inf, 2), (-1, 1, nan), (100_001, 1, nan)]),
    ("eval_laguerre", "x", [(0, 1, 0), (-1, 1, 0), (7, 0, -7), (2, inf, inf)]),
    ("eval_genlaguerre", "alpha", [(0, 1, 1, 0), (1, 2, inf, 1), (2, -2, 0, -0.5)]),
    ("eval_gegenbauer", "alpha", [(4, 0, 0.5, -0.25), (2, 1, inf, inf)]),
    ("eval_gegenbauer", "x", [(3, 0, inf, 0), (3, 2.0**-1000, 2.0**600, 2.0**203)]),
    ("eval_jacobi", "beta", [(5, 1, 2, 1, 0), (1, 1, 2, 0, -0.5)]),
    ("lpmv", "x", [(1, 1, 1, inf), (1, 1, -1, -inf), (2, 2, 1, -6), (3, 4, 1, 0), (5, 4, 0, 0)]),
]

HUGE_DEGREES = np.repeat([100_001.0, 3e6, 1e9 + 1, 2.0**52], 8)
POINTS = np.tile([-0.9, 1e-20, 1e-5, 0.3, 0.75, 1 - 2e-6, 1 - 2.0**-40, 1 - 2.0**-52], 4)


def values_of(name, *arguments, variable=""):
    columns = np.broadcast_arrays(*(np.asarray(a, float) for a in arguments))
    return command.evaluate(name, columns, "float64", variable=variable)[0]


@pytest.mark.parametrize("name", SPECIAL_VALUES)
def test_special_values(name):
    *arguments, expected = zip(*SPECIAL_VALUES[name], strict=True)
    assert_gives(name, arguments, np.array(expected, float), signed=False)


@pytest.mark.parametrize(("name", "variable", "cases"), DERIVATIVES)
def test_derivatives(name, variable, cases):
    assert_derivatives(name, variable, cases)


def test_gegenbauer_meets_chebyshev_at_huge_degrees():
    n, x = np.append(HUGE_DEGREES, [1e9, 1e7 + 1]), np.append(POINTS, [1 + 2.0**-43, -1 - 1e-9])
    np.testing.assert_allclose(
        values_of("eval_gegenbauer", n, 1, x), values_of("eval_chebyu", n, x), rtol=1e-13
    )
    # C_n^(alpha) tends to 2 alpha T_n / n.
    tiny = values_of("eval_gegenbauer", n, 2.0**-80, x)
    np.testing.assert_allclose(tiny * n * 2.0**79, values_of("eval_chebyt", n, x), rtol=1e-13)


def test_jacobi_keeps_its_contiguous_relation_at_huge_degrees():
    """DLMF 18.9.3."""
    n, x, alpha, beta = HUGE_DEGREES, POINTS, 7.25, 0.5
    first = values_of("eval_jacobi", n, alpha, beta - 1, x)
    second = values_of("eval_jacobi", n, alpha - 1, beta, x)
    below = values_of("eval_jacobi", n - 1, alpha, beta, x)
    assert (np.abs(first - second - below) <= 1e-13 * (np.abs(first) + np.abs(second))).all()


def test_cancellation_at_any_parameters_leaves_a_number():
    """Each point lies among the zeros, where the terms cancel most."""
    sizes = [-1e300, -1e20, -2099.5, -450, 2e6, 1e20, 1e300]
    assert not np.isnan(values_of("eval_genlaguerre", 500, sizes, sizes)).any()
    assert not np.isnan(values_of("eval_jacobi", 499, sizes, sizes, 1e-310)).any()
