"""The zeta functions' poles, limits and exact values."""

import numpy as np
from numpy import inf, nan, pi

from support import assert_derivatives, assert_gives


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
