import numpy as np
import pytest
from numpy import inf, nan
from numpy.testing import assert_allclose
from scipy import special

from support import assert_derivatives, assert_gives, values

# The arguments, and the lower tail.
GAMMA_LIMITS = [(2, 0, 0), (2, -0.0, 0), (2, inf, 1), (0, 1, 1), (0, inf, 1), (inf, 1e300, 0)]
GAMMA_LIMITS += [(inf, 0, 0), (0, 0, nan), (inf, inf, nan), (-1, 1, nan), (1, -1, nan)]
BETA_LIMITS = [(2, 3, 0, 0), (2, 3, 1, 1), (0, 3, 0, 0), (0, 3, 5e-324, 1), (2, 0, 0.5, 0)]
BETA_LIMITS += [(2, 0, 1, 1), (inf, 3, 0.5, 0), (2, inf, 5e-324, 1), (0, inf, 0.5, 1)]
BETA_LIMITS += [(0, 0, 0.5, nan), (inf, inf, 0.5, nan), (-1, 3, 0.5, nan), (2, 3, 1.5, nan)]
BETA_LIMITS += [(1e300, 1e300, 0.5, 0.5), (1e-300, 1e-300, 0.25, 0.5)]


@pytest.mark.parametrize(("name", "cases"), [("gammainc", GAMMA_LIMITS), ("betainc", BETA_LIMITS)])
def test_limits_of_both_tails(name, cases):
    *arguments, lower = np.transpose(cases)
    assert_gives(name, arguments, lower)
    assert_gives(name + "c", arguments, 1 - lower)


def test_limits_of_the_logarithms():
    *arguments, lower = np.transpose(GAMMA_LIMITS)
    with np.errstate(divide="ignore"):
        assert_gives("log_gammainc", arguments, np.log(lower), signed=False)
        assert_gives("log_gammaincc", arguments, np.log(1 - lower), signed=False)


def test_limits_of_the_inverses():
    cases = [(2, 0, 0), (2, 1, inf), (0, 0.5, 0), (inf, 0.5, inf), (1e-300, 0.5, 0)]
    a, p, x = np.transpose([*cases, (2, 1.5, nan), (-1, 0.5, nan)])
    assert_gives("gammaincinv", [a, p], x)
    assert_gives("gammainccinv", [a, 1 - p], x)
    cases = [(2, 3, 0, 0), (2, 3, 1, 1), (0, 3, 0.5, 0), (2, 0, 0.5, 1), (inf, 3, 0.5, 1)]
    cases += [(2, inf, 0.5, 0), (1e-300, 1e-300, 0.5, 0.5), (1e300, 1e300, 0.25, 0.5)]
    a, b, p, x = np.transpose([*cases, (0, 0, 0.5, nan), (2, 3, -1, nan)])
    assert_gives("betaincinv", [a, b, p], x)
    assert_gives("betainccinv", [a, b, 1 - p], x)


def test_derivatives_at_the_ends():
    assert_derivatives("gammainc", "x", [(0.5, 0, inf), (1, 0, 1), (2, 0, 0), (2, inf, 0)])
    assert_derivatives("gammainc", "a", [(2, 0, 0), (2, inf, 0), (0, 1, -special.exp1(1))])
    assert_derivatives("log_gammainc", "x", [(2, 0, inf), (2, inf, 0)])
    assert_derivatives("log_gammaincc", "x", [(1, 0, -1), (2, 1e300, -1), (2, inf, -1)])
    assert_derivatives("betainc", "x", [(0.5, 3, 0, inf), (1, 3, 0, 3), (2, 1, 1, 2), (2, 3, 1, 0)])
    assert_derivatives("gammaincinv", "p", [(0.5, 0, 0), (1, 0, 1), (2, 0, inf), (2, 1, inf)])
    assert_derivatives("betainccinv", "p", [(1, 4, 1, -0.25), (2, 3, 0, -inf)])


def test_a_huge_second_shape_gives_the_gamma_distribution():
    a, x = np.array([1e-200, 0.01, 3, 70, 2e4, 1e9]), np.array([1, 0.1, 40, 60, 2.01e4, 1e9])
    for beta, gamma in ("betainc", "gammainc"), ("betaincc", "gammaincc"):
        assert_allclose(values(beta, a, 2.0**900, x / 2.0**900), values(gamma, a, x), rtol=1e-13)
