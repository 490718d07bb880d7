"""Derivatives whose usual formula cancels, judged by plain relative error."""

import numpy as np
import pytest

from ndfn_dev import command


@pytest.mark.parametrize(
    ("name", "variable", "point", "expected"),
    [
        ("log_iv", "v", (-0.9999999999999999, 26.6), 0.038321351866334),
        ("iv", "v", (-0.9999999999999999, 1), 1.8679731079492),
        ("iv", "x", (0.5, 1e-310), 3.989422804014333e154),
        ("ive", "x", (0.9, 2e-309), 3.716577297376283e30),
        ("fdtr", "dfn", (3, 2, 1e19), -1e-38 / 9),
        ("fdtrc", "dfn", (3e7, 2, 1e19), 1e-52 / 9),
        ("fdtr", "dfd", (2, 3, 1e-15), 1e-30 / 9),
        ("fdtri", "dfd", (2, 3, 1e-19), -1e-38 / 9),
        # Gamma(1/2) Gamma(k + 1/2) cos(pi k) / (pi Gamma(k + 1)) goes as 1 / sqrt(pi k).
        ("binom", "k", (-0.5, 1e17), -0.5 / np.sqrt(np.pi) * 1e17**-1.5),
    ],
)
def test_in_float64(name, variable, point, expected):
    derivative, _ = command.evaluate(name, np.array([point], float).T, "float64", variable=variable)
    np.testing.assert_allclose(derivative, expected, rtol=1e-12)


@pytest.mark.parametrize(("name", "orders"), [("j1", []), ("jn", [1]), ("jv", [1])])
def test_float32_beside_a_zero(name, orders):
    point = np.array([[*orders, 1.8411837816238403]]).T
    derivative, _ = command.evaluate(name, point, "float32", variable="x")
    np.testing.assert_array_max_ulp(derivative, np.float32([-1.16166925e-10]), 1)
