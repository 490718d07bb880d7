"""The error function's family at its limits, its poles and the edges of its domains."""

import numpy as np
import pytest
from numpy import inf, nan, pi

from ndfn_dev import command
from support import assert_derivatives, assert_gives

ENDS = [-inf, -0.0, 0, inf]
VALUES = {
    "erf": (ENDS, [-1, -0.0, 0, 1]),
    "erfc": (ENDS, [2, 1, 1, 0]),
    "erfcx": ([*ENDS, -30], [inf, 1, 1, 0, inf]),
    "erfi": ([*ENDS, -30], [-inf, -0.0, 0, inf, -inf]),
    "dawsn": (ENDS, [-0.0, -0.0, 0, 0]),
    "ndtr": (ENDS, [0, 0.5, 0.5, 1]),
    "log_ndtr": ([-inf, 50, inf], [-inf, -0.0, -0.0]),
    "erfinv": ([*ENDS, -1, 1, 1.5], [nan, -0.0, 0, nan, -inf, inf, nan]),
    "erfcinv": ([*ENDS, 1, 2, 2.5], [nan, inf, inf, nan, 0, -inf, nan]),
    "ndtri": ([*ENDS, 0.5, 1, 1.5], [nan, -inf, -inf, nan, 0, inf, nan]),
    "ndtri_exp": ([*ENDS, 1], [-inf, inf, inf, nan, nan]),
}
DERIVATIVES = {
    ("erfcx", "x"): [(-inf, -inf), (0, -2 / np.sqrt(pi)), (inf, 0)],
    ("dawsn", "x"): [(-inf, 0), (0, 1), (inf, 0)],
    ("log_ndtr", "x"): [(-inf, inf), (-1.7e308, 1.7e308), (inf, 0)],
    ("erfinv", "x"): [(-1, inf), (1, inf), (2, nan)],
    ("erfcinv", "x"): [(0, -inf), (2, -inf), (-1, nan)],
    ("ndtri", "p"): [(-0.0, inf), (0.5, np.sqrt(2 * pi)), (1, inf), (2, nan)],
    ("ndtri_exp", "y"): [(-inf, 0), (0, inf), (1, nan)],
    ("owens_t", "h"): [(0, 1, 0), (inf, 0, 0), (1, inf, -np.exp(-0.5) / np.sqrt(8 * pi))],
    ("owens_t", "a"): [(0, 0, 0.5 / pi), (0, inf, 0), (inf, 0, 0)],
}


@pytest.mark.parametrize("name", VALUES)
def test_special_values(name):
    x, expected = VALUES[name]
    assert_gives(name, [x], expected)


def test_owens_t_at_its_limits():
    h, a, expected = np.transpose(
        [
            (1, 0, 0),
            (1, -0.0, -0.0),
            (inf, 0, 0),
            (-inf, -2, -0.0),
            (inf, inf, 0),
            (0, 1, 0.125),
            (0, -inf, -0.25),
        ]
    )
    assert_gives("owens_t", [h, a], expected, ulps=2)


@pytest.mark.parametrize(("name", "variable"), DERIVATIVES)
def test_derivatives_at_the_limits(name, variable):
    assert_derivatives(name, variable, DERIVATIVES[name, variable])


def test_ndtri_exp_undoes_log_ndtr_at_every_magnitude():
    x = np.concatenate([-np.geomspace(0.1, 1e154, 500), np.linspace(0.1, 37, 100)])
    logarithms, _ = command.evaluate("log_ndtr", [x], "float64")
    np.testing.assert_allclose(command.evaluate("ndtri_exp", [logarithms], "float64")[0], x, 1e-14)
