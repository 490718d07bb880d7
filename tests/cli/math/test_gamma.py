"""The gamma family's poles, limits and exact values."""

import math

import numpy as np
import pytest
from numpy import euler_gamma, inf, nan, pi

from ndfn_dev import command
from support import assert_derivatives, assert_gives

# Each case is the arguments, and then the value.
VALUES = {
    "gamma": [(0, inf), (-0.0, -inf), (-1, nan), (-100, nan), (-inf, nan), (inf, inf), (200, inf),
              (-200.5, -0.0), (-2001.5, 0), *((n + 1, math.factorial(n)) for n in range(22))],
    "rgamma": [(0, 0), (-0.0, -0.0), (-1, 0), (-2, 0), (-101, 0), (-1e30, 0), (-inf, nan), (inf, 0),
               (1, 1), (3, 0.5), (-200.5, -inf)],
    "gammaln": [(1, 0), (2, 0), (0, inf), (-0.0, inf), (-3, inf), (-1e30, inf), (-inf, inf),
                (inf, inf)],
    "gammasgn": [(0, 1), (-0.0, -1), (-1e-40, -1), (-1.5, 1), (-2, nan), (-inf, nan), (inf, 1)],
    "digamma": [(0, -inf), (-0.0, inf), (-1, nan), (-1e30, nan), (-inf, nan), (inf, inf)],
    "polygamma": [(1, 0, inf), (1, -2, inf), (2, 0, -inf), (2, -0.0, inf), (2, -2, nan),
                  (0, 0, -inf), (1, inf, 0), (2, inf, -0.0), (1, -inf, nan), (-1, 1, nan),
                  (1.5, 1, nan), (1e30, 1, -inf), (1e30, 1e30, -0.0)],
    "beta": [(1, 1, 1), (0, 2, inf), (2, -0.0, -inf), (0, 0, inf), (0, -0.0, nan), (0, -1, nan),
             (-1, 0.5, nan), (-2, 3, nan), (-2, 1, -0.5), (2, -2, 0.5), (-0.5, -0.5, 0),
             (inf, 1, 0), (inf, inf, 0), (-0.5, inf, -inf), (-inf, 0.5, nan), (-inf, 1, -0.0)],
    "betaln": [(1, 1, 0), (-1, 1, 0), (0, 1, inf), (-1, 0.5, inf), (-1, -1, inf),
               (-0.5, -0.5, -inf), (inf, 1, -inf), (inf, -0.5, inf), (-inf, 0.5, nan)],
    "poch": [(0, 0, 1), (inf, 0, 1), (-2, 1, -2), (-2, 3, 0), (-2, 0.5, 0), (-1, -1, -0.5),
             (1, -1, nan), (0.5, -1.5, nan), (0.5, 2, 0.75), (1, 20, math.factorial(20)),
             (inf, 0.5, inf), (inf, -1, 0), (-inf, 3, -inf), (-inf, 0.5, nan), (-0.5, inf, -inf),
             (2, -inf, nan), (1e30, 1, 1e30)],
    "binom": [(2, 3, 0), (2, -1, 0), (2.5, -1, 0), (0.5, 1.5, 0), (0.5, 2, -0.125), (-2, 0.5, nan),
              (-2, 1, -2), (-1, 7, -1), (-3, 2, 6), (-3, -1, 0), (-3, -3, 1), (-3, -4, -3),
              (2, inf, 0), (-1.5, inf, nan), (inf, 0, 1), (inf, 2, inf), (inf, -1.5, -0.0),
              (1e30, 1, 1e30), (1e30, 1e30, 1)],
    "factorial": [(0, 1), (-0.0, 1), (-0.5, 0), (-3, 0), (-inf, 0), (171, inf), (inf, inf)],
    "comb": [(2, 3, 0), (2, -1, 0), (-2, 1, 0), (2.5, 3, 0), (0, 0, 1), (2.5, 1, 2.5),
             (inf, 2, inf)],
}  # fmt: skip

DERIVATIVES = {
    ("gamma", "x"): [(0, -inf), (-0.0, -inf), (1, -euler_gamma), (-1, nan), (inf, inf)],
    ("rgamma", "x"): [(0, 1), (5e-324, 1), (-1, -1), (-4, 24), (inf, 0)],
    ("digamma", "x"): [(0, inf), (1, pi**2 / 6), (-1, nan), (inf, 0)],
    ("polygamma", "x"): [(0, 1, pi**2 / 6), (2, -1, nan), (-1, 1, nan), (1e30, 1, inf)],
    ("beta", "a"): [(0, 2, -inf), (-2, 1, -0.25), (1, -2, nan), (0.5, -0.5, -2 * pi), (inf, 1, 0)],
    ("betaln", "a"): [(1e300, 2, -2e-300), (-2, 1, 0.5), (inf, 1, 0), (1, inf, -inf)],
    ("poch", "x"): [(0, 3, 2), (-2, 2, -3), (3, 0, 0), (1e300, 1, 1), (inf, 1, 1), (-inf, 2, -inf)],
    ("poch", "m"): [(1, 0, -euler_gamma), (-1, 2.5, 0), (-2, 1, nan)],
    ("binom", "n"): [(0, 1, 1), (1, 2, 0.5), (5, 0, 0), (5, -1, 0), (inf, 1, 1)],
    ("binom", "k"): [(4, 2, 0), (4, -1, 0.2), (4, 5, -0.2)],
}  # fmt: skip


@pytest.mark.parametrize("name", VALUES)
def test_special_values(name):
    *arguments, expected = np.transpose(np.array(VALUES[name], float))
    assert_gives(name, arguments, expected)


@pytest.mark.parametrize(("name", "variable"), DERIVATIVES)
def test_special_derivatives(name, variable):
    assert_derivatives(name, variable, DERIVATIVES[name, variable])


def test_beta_is_infinite_at_zero_beside_a_subnormal_argument():
    values, _ = command.evaluate("beta", [np.array([-0.0]), np.array([5e-324])], "float64")
    assert values.tolist() == [-inf]


def test_whole_factorials_are_correctly_rounded():
    values, _ = command.evaluate("factorial", [np.arange(171.0)], "float64")
    assert values.tolist() == [float(math.factorial(n)) for n in range(171)]


@pytest.mark.parametrize("name", ["binom", "comb"])
def test_whole_binomials_are_exact(name):
    pairs = [(n, k) for n in [*range(70), 1000] for k in range(n + 1) if math.comb(n, k) < 2**53]
    values, _ = command.evaluate(name, np.transpose(np.array(pairs, float)), "float64")
    assert values.tolist() == [math.comb(*pair) for pair in pairs]
