"""The limits and domains of Lambert's W and Wright's omega."""

from numpy import e, inf, nan

from support import assert_derivatives, assert_gives


def test_principal_branch():
    assert_gives("lambertw", [[0, -0.0, inf, -1 / e, -1, -inf]], [0, -0.0, inf, nan, nan, nan])
    assert_derivatives("lambertw", "x", [(0, 1), (5e-324, 1), (e, 0.5 / e), (inf, 0), (-1, nan)])


def test_lower_branch():
    assert_gives("lambertw_m1", [[0, -0.0, 1, inf, -1 / e, -inf]], [-inf, -inf, *[nan] * 4])
    assert_derivatives("lambertw_m1", "x", [(0, -inf), (-2 / e**2, -(e**2)), (1, nan), (-1, nan)])


def test_omega():
    assert_gives("wrightomega", [[1, -inf, -1e30, 1e30, inf]], [1, 0, 0, 1e30, inf])
    assert_derivatives("wrightomega", "x", [(1, 0.5), (-inf, 0), (inf, 1)])
