"""The elliptic family's limits, poles and domains."""

import numpy as np
import pytest
from numpy import inf, nan, pi

from ndfn_dev import command
from support import assert_derivatives, assert_gives

CASES = {
    "ellipk": [(0, pi / 2), (1, inf), (-inf, 0), (2, nan), (inf, nan)],
    "ellipe": [(0, pi / 2), (1, 1), (-inf, inf), (2, nan)],
    "ellipkm1": [(0, inf), (-0.0, inf), (1, pi / 2), (inf, 0), (-1, nan)],
    "ellipkinc": [
        *[(0, 5, 0), (-0.0, 0.5, -0.0), (5, 0, 5), (2, 1, inf), (-2, 1, -inf), (-inf, 0.5, -inf)],
        *[(1, -inf, 0), (1, 2, nan), (3, 2, nan), (inf, 2, nan), (inf, -inf, nan)],
    ],
    "ellipeinc": [(-0.0, 3, -0.0), (5, 0, 5), (inf, 1, inf), (-1, -inf, -inf), (1, 2, nan)],
    "ellipj_sn": [(0, 2, 0), (-0.0, 0.5, -0.0), (-inf, 1, -1), (inf, 0.5, nan), (1, inf, nan)],
    "ellipj_cn": [(0, -3, 1), (inf, 1, 0), (2, 0, np.cos(2)), (inf, 0, nan)],
    "ellipj_dn": [(0, 3, 1), (-inf, 1, 0), (1e30, 0, 1), (1, -inf, nan)],
    "elliprc": [(4, 4, 0.5), (0, 1, pi / 2), (1, 0, inf), (0, -1, 0), (inf, 1, 0), (-1, 1, nan)],
    "elliprf": [(4, 4, 4, 0.5), (0, 1, 0, inf), (1, inf, 0, 0), (0, 0, inf, nan), (1, -1, 1, nan)],
    "elliprd": [(4, 4, 4, 0.125), (0, 0, 1, inf), (1, 1, 0, inf), (inf, 1, 1, 0), (1, 1, -1, nan)],
    "elliprg": [(4, 4, 4, 2), (0, 16, 0, 2), (0, 0, 0, 0), (1, inf, 1, inf), (-1, 1, 1, nan)],
    "elliprj": [
        *[(4, 4, 4, 4, 0.125), (1, 1, 1, 0, inf), (0, 0, 1, 1, inf), (0, 1, 0, -1, -inf)],
        *[(1, 1, 1, -inf, 0), (1, 1, -1, 1, nan)],
    ],
}


@pytest.mark.parametrize("name", CASES)
def test_special_values(name):
    *arguments, expected = np.transpose(CASES[name])
    assert_gives(name, arguments, expected, ulps=1)


@pytest.mark.parametrize(
    ("name", "variable", "cases"),
    [
        ("ellipk", "m", [(0, pi / 8), (1, inf), (-inf, 0), (2, nan)]),
        ("ellipe", "m", [(0, -pi / 8), (1, -inf), (-inf, 0)]),
        ("ellipkinc", "m", [(pi, 0, pi / 4), (0, 1, 0), (2, 1, inf), (1e-20, 3, 1e-60 / 6)]),
        ("ellipeinc", "m", [(pi, 0, -pi / 4), (1, 1, (np.sin(1) - np.arctanh(np.sin(1))) / 2)]),
        ("ellipj_sn", "m", [(pi, 0, pi / 4), (inf, 1, -0.25), (1e-20, 3, -1e-60 / 6)]),
        ("ellipj_dn", "m", [(1, 0, -(np.sin(1) ** 2) / 2), (1e-20, 3, -0.5e-40), (0, 1, 0)]),
        ("elliprc", "y", [(1, 1, -1 / 3), (1, 0, -inf), (1, -0.0, inf)]),
        ("elliprg", "x", [(4, 0, 0, 0.125), (0, 1, 1, pi / 8), (0, 0, 1, inf)]),
        ("elliprj", "x", [(1, 1, 1, 1, -0.3), (0, 1, 1, 1, -inf), (0, 1, 1, -1, inf)]),
        ("elliprj", "p", [(1, 1, 1, 1, -0.6), (1, 1, 1, inf, 0)]),
    ],
)
def test_limits_of_derivatives(name, variable, cases):
    assert_derivatives(name, variable, cases)


def test_the_sine_keeps_its_phase_at_any_argument():
    u = np.array([1e6, 1e22, 1e155, -1.7e308])
    values, _ = command.evaluate("ellipj_sn", [u, 0 * u], "float64")
    np.testing.assert_allclose(values, np.sin(u), rtol=1e-15)
