import numpy as np
import pytest
from numpy import inf, nan
from numpy.testing import assert_allclose
from scipy import special

from support import assert_derivatives, assert_gives, values

# The arguments, and the lower tail.
LIMITS = {
    "chdtr": [(3, 0, 0), (3, inf, 1), (0, 1, 1), (inf, 1, 0), (0, 0, nan), (3, -1, nan)],
    "fdtr": [(3, 4, 0, 0), (3, 4, inf, 1), (inf, inf, 2, 1), (0, 4, 1, nan), (3, 4, -1, nan)],
    "pdtr": [(3, 0, 1), (3, inf, 0), (-1, 1, nan), (2.5, 1, nan), (3, -1, nan)],
    "gdtr": [(2, 3, 0, 0), (2, 3, inf, 1), (0, 3, 1, 0), (2, 0, 1, 1), (-1, 3, -1, nan)],
    "nbdtr": [(2, 5, 0, 0), (2, 5, 1, 1), (2.5, 5, 0.5, nan), (2, 0, 0.5, nan)],
    "bdtr": [(2, 5, 0, 1), (2, 5, 1, 0), (5, 5, 1, 1), (6, 5, 0.5, nan), (2, 5.5, 0.5, nan)],
}


@pytest.mark.parametrize("name", LIMITS)
def test_limits_of_both_tails(name):
    *arguments, lower = np.transpose(LIMITS[name])
    assert_gives(name, arguments, lower)
    assert_gives(name + "c", arguments, 1 - lower)


def test_a_negative_number_of_successes_follows_scipy():
    assert_gives("bdtr", [[-1], [5], [0.5]], [nan])
    assert_gives("bdtrc", [[-1], [5], [0.5]], [1])


def test_student_and_its_inverse_at_the_ends_and_the_middle():
    cases = [(df, t, p) for df in (1e-300, 3, inf) for t, p in [(-inf, 0), (0, 0.5), (inf, 1)]]
    df, t, p = np.transpose(cases)
    assert_gives("stdtr", [df, t], p)
    assert_gives("stdtrit", [df, p], t)


def test_limits_of_the_other_inverses():
    assert_gives("chdtri", [[3, 3, 0, 3], [0, 1, 0.5, 2]], [inf, 0, 0, nan])
    assert_gives("fdtri", [[3, 3, inf, 0], [4, 4, inf, 4], [0, 1, 0.25, 0.5]], [0, inf, 1, nan])


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("pdtri", [(3, 0, inf), (3, 1, 0), (-1, 0.5, nan), (3, 2, nan)]),
        ("bdtri", [(2, 5, 0, 1), (2, 5, 1, 0), (5, 5, 0.5, nan), (2, 5, -1, nan)]),
        ("nbdtri", [(2, 5, 0, 0), (2, 5, 1, 1), (2, 0, 0.5, nan)]),
        ("kolmogorov", [(-inf, 1), (0, 1), (0.01, 1), (30, 0), (inf, 0)]),
        ("kolmogi", [(0, inf), (1, 0), (2, nan), (-1, nan)]),
        ("log_stdtr", [(3, -inf, -inf), (3, inf, 0), (0, 1, nan)]),
        ("log_chdtrc", [(3, 0, 0), (3, inf, -inf), (2, 2.0**100, -(2.0**99)), (3, -1, nan)]),
        ("log_fdtrc", [(3, 4, 0, 0), (3, 4, inf, -inf), (2, inf, 4096, -4096), (3, 4, -1, nan)]),
        ("log_betainc", [(3, 4, 0, -inf), (3, 4, 1, 0), (3, 4, 2, nan)]),
        ("log_betaincc", [(3, 4, 0, 0), (3, 4, 1, -inf), (3, 4, -1, nan)]),
    ],
)
def test_limits_of_inverses_and_log_tails(name, cases):
    *arguments, expected = np.transpose(cases)
    assert_gives(name, arguments, expected, signed=False)


def test_log_tails_follow_their_closed_forms_where_the_tails_underflow():
    x = np.array([1e3, 1e40, 1e300])
    assert_allclose(values("log_stdtr", 2, -1e6 * x), -np.log(2) - 2 * np.log(1e6 * x), rtol=1e-15)
    assert_allclose(values("log_fdtrc", 2, 6000, x), -3000 * np.log1p(x / 3000), rtol=1e-15)
    assert_allclose(values("log_betainc", 5000, 1, 1 / x), 5000 * np.log(1 / x), rtol=1e-15)


def test_infinite_degrees_of_freedom():
    assert_gives("stdtr", [[inf], [-1]], special.ndtr([-1]), ulps=4)
    assert_gives("stdtrit", [[inf], [0.125]], special.ndtri([0.125]), ulps=4)
    assert_gives("fdtrc", [[2, inf], [inf, 2], [3, 4]], [np.exp(-3), -np.expm1(-0.25)], ulps=2)


@pytest.mark.parametrize("df", [1, 7, 90, 500])
def test_one_infinite_degree_of_freedom_gives_the_chi_square_distribution(df):
    p = np.array([1e-200, 1e-9, 0.01, 0.4, 0.9, 1 - 1e-9])
    x = values("chdtri", df, p)
    assert_allclose(values("fdtrc", df, inf, x / df), p, rtol=1e-12)
    assert_allclose(values("fdtr", inf, df, df / x), p, rtol=1e-12)
    assert_allclose(values("fdtri", inf, df, p), df / x, rtol=1e-13)


def test_a_count_too_large_to_add_one_to():
    # The median of the Poisson distribution is 2/3 of a step from its mean.
    k = 2.0**70
    assert_gives("pdtr", [[k], [k]], [0.5 + 2 / 3 / np.sqrt(2 * np.pi * k)], ulps=2)
    assert_gives("bdtr", [[k], [2 * k], [0.5]], [0.5 + 0.5 / np.sqrt(np.pi * k)], ulps=2)


def test_derivatives_at_the_ends_and_the_middle():
    assert_derivatives("chdtr", "x", [(1, 0, inf), (2, 0, 0.5), (3, 0, 0), (3, inf, 0)])
    assert_derivatives(
        "stdtr", "t", [(1, 0, 1 / np.pi), (inf, 0, (2 * np.pi) ** -0.5), (3, -inf, 0)]
    )
    assert_derivatives("stdtr", "df", [(3, 0, 0), (3, inf, 0), (inf, 1, 0)])
    assert_derivatives("stdtrit", "p", [(1, 0.5, np.pi), (3, 0, inf), (3, 1, inf)])
    assert_derivatives("fdtr", "x", [(1, 4, 0, inf), (2, 4, 0, 1), (3, 4, 0, 0), (3, 4, inf, 0)])
    assert_derivatives("pdtr", "m", [(0, 0, -1), (1, 0, 0), (1, inf, 0)])
    assert_derivatives("bdtr", "p", [(0, 5, 0, -5), (4, 5, 1, -5), (5, 5, 0.5, 0)])
