"""The integrals at their limits, their poles and the edges of their domains."""

import numpy as np
import pytest
from numpy import inf, nan, pi

from ndfn_dev import command
from support import assert_derivatives, assert_gives

ENDS = [-inf, -0.0, 0, inf]
VALUES = {
    "exp1": ([*ENDS, -1], [nan, inf, inf, 0, nan]),
    "expi": (ENDS, [-0.0, -inf, -inf, inf]),
    "shi": (ENDS, [-inf, -0.0, 0, inf]),
    "chi": (ENDS, [inf, -inf, -inf, inf]),
    "si": (ENDS, [-pi / 2, -0.0, 0, pi / 2]),
    "ci": (ENDS, [0, -inf, -inf, 0]),
    "fresnel_s": (ENDS, [-0.5, -0.0, 0, 0.5]),
    "fresnel_c": (ENDS, [-0.5, -0.0, 0, 0.5]),
    "spence": ([*ENDS, 1, -1], [nan, pi**2 / 6, pi**2 / 6, -inf, 0, nan]),
}
DERIVATIVES = {
    "exp1": [(-1, nan), (-0.0, -inf), (inf, 0)],
    "expi": [(-inf, 0), (-0.0, -inf), (0, inf), (inf, inf)],
    "expn": [(0, 0, -inf), (2, 0, -inf), (3, 0, -1), (0, inf, 0), (-1, 0, -inf), (0.5, 1, nan)],
    "shi": [(-inf, inf), (0, 1), (inf, inf)],
    "chi": [(-inf, -inf), (-0.0, -inf), (0, inf), (inf, inf)],
    "si": [(-inf, 0), (0, 1), (inf, 0)],
    "ci": [(-0.0, -inf), (0, inf), (inf, 0)],
    "fresnel_s": [(0, 0), (2.0**53 - 1, 1), (1e300, 0), (inf, nan)],
    "fresnel_c": [(0, 1), (1e300, 1), (inf, nan)],
    "spence": [(-1, nan), (0, -inf), (1, -1), (inf, 0)],
}


@pytest.mark.parametrize("name", VALUES)
def test_special_values(name):
    x, expected = VALUES[name]
    assert_gives(name, [x], expected)


def test_expn_at_its_limits():
    n, x, expected = np.transpose(
        [
            (0, -0.0, inf),
            (1, 0, inf),
            (5, 0, 0.25),
            (3, inf, 0),
            (inf, 1, 0),
            (-1, 0, inf),
            (-4, inf, 0),
            (-1, -3, nan),
            (2.5, 3, nan),
            (2, -1, nan),
        ]
    )
    assert_gives("expn", [n, x], expected)


@pytest.mark.parametrize("name", DERIVATIVES)
def test_derivatives_at_the_limits(name):
    assert_derivatives(name, "x", DERIVATIVES[name])


def test_expn_at_a_negative_order_is_elementary():
    x = np.array([1e-50, 0.5, 3, 600])
    values, _ = command.evaluate("expn", [np.full(4, -2.0), x], "float64")
    np.testing.assert_allclose(values, np.exp(-x) * (x * x + 2 * x + 2) / x**3, rtol=1e-15)


def test_expn_keeps_its_recurrence_at_huge_orders():
    """n E_n+1(x) + x E_n(x) = exp(-x), by DLMF 8.19.12."""
    n, x = np.meshgrid(np.rint(np.geomspace(10, 1e280, 200)), [1e-300, 0.5, 1, 3, 50])
    n, x = n.ravel(), x.ravel()
    lower, upper = (command.evaluate("expn", [order, x], "float64")[0] for order in (n, n + 1))
    np.testing.assert_allclose(n * upper + x * lower, np.exp(-x), rtol=1e-14)
