"""The noncentral distributions' limits, and their identities at extreme arguments."""

import numpy as np
import pytest
from numpy import inf, nan
from numpy.testing import assert_allclose
from scipy import special

from support import assert_derivatives, assert_gives, values

LIMITS = {
    "chndtr": [(0, 3, 1, 0), (inf, 3, 1, 1), (5, inf, 1, 0), (5, 3, inf, 0), (-1, 3, 1, nan),
               (5, 0, 1, nan), (5, 3, -1, nan), (1e4, 1, 1e5, 0)],
    "chndtrc": [(0, 3, 1, 1), (inf, 3, 1, 0), (5, inf, 1, 1), (5, 3, inf, 1), (-1, 3, 1, nan)],
    "marcum_q": [(1, 2, 0, 1), (1, 2, inf, 0), (1, inf, 2, 1), (0, 1, 1, nan), (1, -1, 1, nan)],
    "nctdtr": [(3, 1, -inf, 0), (3, 1, inf, 1), (3, 0, 0, 0.5), (3, inf, 1, 0), (3, -inf, 1, 1),
               (0, 1, 1, nan)],
    "ncfdtr": [(3, 4, 1, 0, 0), (3, 4, 1, inf, 1), (3, 4, inf, 1, 0), (3, 4, 1, -1, nan),
               (0, 4, 1, 1, nan)],
    "chndtrix": [(0, 3, 1, 0), (1, 3, 1, inf), (2, 3, 1, nan), (0.5, 3, inf, inf)],
    "nctdtrit": [(3, 1, 0, -inf), (3, 1, 1, inf), (3, 0, 0.5, 0), (3, 1, -1, nan)],
    "ncfdtri": [(3, 4, 1, 0, 0), (3, 4, 1, 1, inf), (3, 4, -1, 0.5, nan)],
}  # fmt: skip
CHANCES = np.array([1e-250, 1e-12, 0.03, 0.5, 0.9])


@pytest.mark.parametrize("name", LIMITS)
def test_limits(name):
    *arguments, expected = np.transpose(LIMITS[name])
    assert_gives(name, arguments, expected, signed=False)


def test_limits_of_derivatives():
    assert_derivatives("chndtr", "x", [(0, 1, 2, inf), (0, 2, 2, np.exp(-1) / 2), (0, 3, 2, 0)])
    assert_derivatives("chndtr", "nc", [(0, 3, 2, 0), (inf, 3, 2, 0)])
    assert_derivatives("nctdtr", "df", [(3, 1, 0, 0), (3, 1, inf, 0)])
    assert_derivatives("nctdtr", "nc", [(3, 0, 0, -((2 * np.pi) ** -0.5))])
    assert_derivatives("nctdtrit", "p", [(3, 1, 0, inf), (1, 0, 0.5, np.pi)])


def test_no_noncentrality_gives_the_central_distributions():
    df, x = np.array([[0.01], [1], [7.5], [3000]]), np.array([1e-3, 0.9, 1.1, 1.4])
    assert_allclose(values("chndtr", x * df, df, 0), values("chdtr", df, x * df), rtol=1e-12)
    assert_allclose(values("nctdtr", df, 0, -20 * x), values("stdtr", df, -20 * x), rtol=1e-12)
    assert_allclose(values("ncfdtr", df, 9, 0, x), values("fdtr", df, 9, x), rtol=1e-12)


@pytest.mark.parametrize("root", [3, 40, 1000, 2.0**22])
def test_one_degree_of_freedom_is_a_squared_normal_in_both_far_tails(root):
    z = np.array([0.25, 2, 30, 36.5])
    assert_allclose(values("chndtrc", (root + z) ** 2, 1, root**2),
                    values("ndtr", -z) + values("ndtr", -z - 2 * root), rtol=1e-12)  # fmt: skip
    z = z[z < root]
    assert_allclose(values("chndtr", (root - z) ** 2, 1, root**2),
                    values("ndtr", -z) - values("ndtr", z - 2 * root), rtol=1e-12)  # fmt: skip


def test_marcum_q_on_its_diagonal():
    a = np.array([0.1, 5, 300, 1e6])
    assert_allclose(values("marcum_q", 1, a, a), (1 + special.i0e(a * a)) / 2, rtol=1e-13)


def test_infinite_degrees_of_freedom():
    t = np.array([-30, -1, 2, 6])
    assert_allclose(values("nctdtr", inf, 2, t), values("ndtr", t - 2), rtol=1e-13)
    f = np.array([0.01, 1, 8])
    assert_allclose(values("ncfdtr", 4, inf, 3, f), values("chndtr", 4 * f, 4, 3), rtol=1e-13)


@pytest.mark.parametrize("nc", [0, 2, 900, 1e6])
def test_the_quantiles_invert_the_tails(nc):
    p = CHANCES
    assert_allclose(values("chndtr", values("chndtrix", p, 5, nc), 5, nc), p, rtol=1e-11)
    assert_allclose(values("ncfdtr", 5, 9, nc, values("ncfdtri", 5, 9, nc, p)), p, rtol=1e-11)
    shift = np.sqrt(nc)
    assert_allclose(values("nctdtr", 9, shift, values("nctdtrit", 9, shift, p)), p, rtol=1e-11)
