import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import command
from support import assert_derivatives, assert_gives


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("airy_ai", [0, 0, 0, 0, nan]),
        ("airy_aip", [nan, -0.0, -0.0, -0.0, nan]),
        ("airy_bi", [0, inf, inf, inf, nan]),
        ("airy_bip", [nan, inf, inf, inf, nan]),
    ],
)
def test_limits(name, expected):
    assert_gives(name, [[-inf, 109, 1e300, inf, nan]], expected)


def test_limits_of_second_derivatives():
    assert_derivatives("airy_aip", "x", [(0, 0), (1e300, 0), (inf, 0), (-inf, nan)])
    assert_derivatives("airy_bip", "x", [(0, 0), (1e300, inf), (inf, inf), (-inf, nan)])


def test_wronskian():
    x = np.concatenate([np.linspace(-40, 100, 1121), -np.logspace(1, 308, 60)])
    ai, aip, bi, bip = (
        command.evaluate(f"airy_{part}", [x], "float64")[0] for part in ("ai", "aip", "bi", "bip")
    )
    np.testing.assert_allclose(ai * bip - aip * bi, 1 / np.pi, rtol=1e-14)
