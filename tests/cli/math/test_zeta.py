"""The zeta functions' poles, limits and exact values."""

import numpy as np
from numpy import inf, nan, pi

from support import assert_derivatives, assert_gives, values


def test_riemann_values():
    cases = [
        (0, -0.5),
        (-1, -1 / 12),
        (-2, 0),
        (-1e30, 0),
        (1, nan),
        (60, 1),
        (inf, 1),
        (-inf, nan),
    ]
    s, expected = np.transpose(cases)
    assert_gives("zeta", [s], expected)


def test_riemann_derivatives():
    assert_derivatives("zeta", "s", [(0, -np.log(2 * pi) / 2), (1, nan), (inf, 0), (-1e30, inf)])


def test_hurwitz_values():
    poles = [(1, 2, inf), (2.5, 0, inf), (2, -1, inf), (3, -0.0, -inf), (3, -1, nan)]
    outside = [(0.5, 2, nan), (2.5, -0.5, nan), (2, -inf, nan)]
    limits = [(2, inf, 0), (inf, 0.5, inf), (inf, 1, 1), (inf, 2, 0), (1e30, 1, 1)]
    s, q, expected = np.transpose(poles + outside + limits)
    assert_gives("hurwitz_zeta", [s, q], expected)


def test_hurwitz_derivatives():
    assert_derivatives(
        "hurwitz_zeta", "s", [(1, 2, -inf), (2, -0.5, nan), (2, inf, 0), (inf, 1, 0)]
    )
    cases = [(3, 1, -(pi**4) / 30), (1, 1, -(pi**2) / 6), (3, -1, nan), (2, 0, -inf), (inf, 2, 0)]
    assert_derivatives("hurwitz_zeta", "q", cases)


def test_limits_of_zetac():
    cases = [(0, -1.5), (-2, -1), (1, nan), (inf, 0), (-inf, nan), (1000, 2.0**-1000)]
    x, expected = np.transpose(cases)
    assert_gives("zetac", [x], expected)


def test_limits_of_the_polylogarithm_and_the_fermi_dirac_integral():
    cases = [(2, 0, 0), (2, 1, pi**2 / 6), (1, 1, inf), (0.5, 1, inf), (2, -inf, -inf)]
    s, x, expected = np.transpose([*cases, (inf, 0.25, 0.25), (0, 0.5, nan), (2, 1.5, nan)])
    assert_gives("polylog", [s, x], expected, ulps=1)
    j, x, expected = np.transpose([(1, -inf, 0), (1, inf, inf), (-1, 0, nan), (inf, 0, 1)])
    assert_gives("fermi_dirac", [j, x], expected)
    assert_derivatives("polylog", "x", [(2, 0, 1), (2, 1, inf), (3, 1, pi**2 / 6), (2, -inf, 0)])


def test_the_polylogarithm_and_the_fermi_dirac_integral_at_low_orders():
    x = np.array([-1e300, -1e9, -3, -1e-200, 0.7, 1 - 2.0**-53])
    np.testing.assert_allclose(values("polylog", 1, x), -np.log1p(-x), rtol=1e-13)
    x = np.array([0.01, 3, 45, 700, 1e100])
    both = values("fermi_dirac", 1, x) + values("fermi_dirac", 1, -x)
    np.testing.assert_allclose(both, x * x / 2 + pi**2 / 6, rtol=1e-13)
