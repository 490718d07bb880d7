"""Limits, poles and symmetries of the modified Bessel functions, and identities at high orders."""

import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import command
from support import assert_derivatives, assert_gives

LAPLACE_LIMIT = 0.6627434193491816
ENDS = [0.0, -0.0, inf, -inf]


def assert_cases(name, cases):
    *arguments, expected = np.transpose(np.array(cases, float))
    assert_gives(name, arguments, expected)


def values(name, *arguments, variable=""):
    return command.evaluate(name, arguments, "float64", variable=variable)[0]


@pytest.mark.parametrize(
    ("name", "expected", "derivatives"),
    [
        ("i0", [1, 1, inf, inf], [0, 0, inf, -inf]),
        ("i1", ENDS, [0.5, 0.5, inf, inf]),
        ("i0e", [1, 1, 0, 0], [0, 0, 0, 0]),
        ("i1e", [0.0, -0.0, 0.0, -0.0], [0.5, 0.5, 0, 0]),
        *((name, [inf, inf, 0, nan], [-inf, -inf, 0, nan]) for name in ("k0", "k1", "k0e", "k1e")),
    ],
)
def test_orders_0_and_1_at_the_ends(name, expected, derivatives):
    assert_gives(name, [ENDS], expected)
    assert_derivatives(name, "x", list(zip(ENDS, derivatives, strict=True)))


@pytest.mark.parametrize(("name", "far"), [("iv", inf), ("ive", 0.0)])
def test_first_kind_at_its_limits(name, far):
    at_zero = [
        (0, 0, 1),
        (1e-30, 0, 0),
        (3, -0.0, -0.0),
        (-2, 0, 0),
        (-0.5, 0, inf),
        (-1.5, 0, -inf),
    ]
    at_infinity = [(2.5, inf, far), (-2.5, inf, far), (3, -inf, -far), (inf, 1, 0)]
    outside = [(0.5, -1, nan), (0.5, -inf, nan), (-inf, 1, nan)]
    assert_cases(name, at_zero + at_infinity + outside)
    in_x = [(0, 0, 0), (0.5, 0, inf), (1, 0, 0.5), (-1, 0, 0.5), (1.5, 0, 0), (-0.5, 0, -inf)]
    assert_derivatives(name, "x", [*in_x, (2, inf, far), (2, -inf, -far)])
    in_v = [(0, 0, -inf), (1, 0, 0), (-1, 0, inf), (-2, 0, -inf), (1, inf, -far), (2, -1, nan)]
    assert_derivatives(name, "v", in_v)


@pytest.mark.parametrize("name", ["kv", "kve", "log_kv"])
def test_second_kind_at_its_limits(name):
    far, derivative = (-inf, -1) if name == "log_kv" else (0, 0)
    poles = [(0, 0, inf), (-1.5, -0.0, inf), (inf, 1, inf), (-inf, 1, inf)]
    assert_cases(name, [*poles, (2, inf, far), (2, -1, nan), (inf, inf, nan)])
    assert_derivatives(name, "x", [(0, 0, -inf), (2, -0.0, -inf), (2, inf, derivative)])
    assert_derivatives(name, "v", [(0, 1, 0), (0, 0, 0), (-2, 0, -inf), (2, inf, 0)])


def test_log_iv_at_its_limits_and_where_iv_is_negative():
    limits = [
        (0, 0, 0),
        (2, 0, -inf),
        (-0.5, 0, inf),
        (2, inf, inf),
        (2, -inf, inf),
        (inf, 1, -inf),
    ]
    assert_cases("log_iv", [*limits, (-1.5, 0.5, nan), (1, -1, nan), (0.5, -1, nan)])
    assert_derivatives("log_iv", "x", [(0, 0, 0), (2, 0, inf), (2, inf, 1), (-1.5, 0.5, nan)])


def test_log_iv_keeps_its_digits_beside_the_origin():
    assert_gives("log_iv", [[0], [2.0**-40]], [2.0**-82], ulps=1)


def test_whole_orders_at_their_limits():
    assert_cases("kn", [(0, 0, inf), (3, inf, 0), (1, -1, nan), (1.5, 1, nan), (200, 1, inf)])
    assert_derivatives("kn", "x", [(0, 0, -inf), (2, -0.0, -inf), (2, inf, 0), (1.5, 1, nan)])
    outside = [(-1, 1, nan), (0.5, 1, nan)]
    regular = [(0, 0, 1), (1, -0.0, -0.0), (2, 0, 0), (2, -inf, inf), (3, -inf, -inf)]
    assert_cases("spherical_in", regular + outside)
    assert_derivatives("spherical_in", "x", [(0, 0, 0), (1, 0, 1 / 3), (2, 0, 0), *outside])
    singular = [(0, 0, inf), (0, -0.0, -inf), (1, -0.0, inf), (1, inf, 0), (1, -inf, -inf)]
    assert_cases("spherical_kn", [*singular, *outside])
    assert_derivatives(
        "spherical_kn", "x", [(0, 0, -inf), (0, -0.0, -inf), (1, -inf, inf), *outside]
    )


def test_wronskian_where_the_exponents_cancel():
    """I K' - I' K = -1 / x (DLMF 10.28.2), at orders whose functions are within range."""
    v = np.logspace(2, 17, 46)
    x = LAPLACE_LIMIT * v
    wronskian = values("iv", v, x) * values("kv", v, x, variable="x")
    wronskian -= values("iv", v, x, variable="x") * values("kv", v, x)
    np.testing.assert_allclose(wronskian * x, -1, rtol=1e-12)
