"""The limits of Struve's and Kelvin's functions, and their closed forms."""

import numpy as np
import pytest
from numpy import inf, nan, pi
from numpy.testing import assert_allclose

from support import assert_derivatives, assert_gives, result, values

LIMITS = {
    "struve": [(0, 0, 0), (-1, 0, 2 / pi), (-1.5, 0, 0), (-1.25, 0, inf), (-2, 0, -inf),
               (0, inf, 0), (1, inf, 2 / pi), (2, inf, inf), (0.5, -1, nan), (-2, -0.0, inf)],
    "modstruve": [(0, 0, 0), (-1, 0, 2 / pi), (0, inf, inf), (0, -inf, -inf), (0.5, -1, nan)],
    "ber": [(0, 1), (inf, nan)],
    "bei": [(0, 0), (-inf, nan)],
    "ker": [(0, inf), (inf, 0), (-1, nan)],
    "kei": [(0, -pi / 4), (inf, 0), (-1, nan)],
    "berp": [(0, 0)],
    "beip": [(0, 0)],
    "kerp": [(0, -inf), (inf, 0)],
    "keip": [(0, 0), (inf, 0)],
}  # fmt: skip


@pytest.mark.parametrize("name", LIMITS)
def test_limits(name):
    *arguments, expected = np.transpose(LIMITS[name])
    assert_gives(name, arguments, expected, ulps=1, signed=False)


def test_limits_of_derivatives():
    assert_derivatives("struve", "x", [(0, 0, 2 / pi), (1, 0, 0), (-0.5, 0, inf), (0, inf, 0)])
    assert_derivatives("struve", "x", [(-3, 0, -inf), (-3, -0.0, inf)])
    assert_derivatives("beip", "x", [(0, 0.5)])
    assert_derivatives("keip", "x", [(0, inf), (inf, 0)])


def test_struve_at_half_an_order():
    x = np.array([1e-200, 0.1, 9, 40, 700])
    scale = np.sqrt(2 / pi / x)
    assert_allclose(values("struve", 0.5, x), 2 * scale * np.sin(x / 2) * np.sin(x / 2), 1e-13)
    assert_allclose(values("modstruve", -0.5, x), scale * np.sinh(x), 1e-13)


@pytest.mark.parametrize(("names", "bessel"), [("ber bei", "iv"), ("ker kei", "kv")])
@pytest.mark.parametrize("x", [0.3, 7, 25, 300])
def test_kelvin_is_a_complex_bessel_function(names, bessel, x):
    real, imaginary = (values(name, x) for name in names.split())
    wanted = result("eval", f"{bessel}(0, x * exp(0.25j*pi))", f"x={x}")
    assert_allclose(real + 1j * imaginary, wanted, rtol=1e-12)
