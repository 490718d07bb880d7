"""Infinities, NaN, signed zeros and exact results of the elementary and information families."""

import itertools

import numpy as np
import pytest
from numpy import inf, nan
from scipy import special

from ndfn_dev import command
from support import assert_gives, in_c

FUNCTIONS = command.functions()
NOT_IN_C17 = {
    "sinpi",
    "cospi",
    "rsqrt",
    "logaddexp",
    "rcbrt",
    "rhypot",
    "norm3d",
    "norm4d",
    "rnorm3d",
    "rnorm4d",
    "sindg",
    "cosdg",
    "tandg",
    "cosm1",
    "powm1",
}
SIZES = [0, 0.5, 1, 2, 3, inf]
EXTREMES = [5e-324, 1e-300, 2.0**51 + 1, 2.0**53, 1e300]


def names_in(family):
    return {name for name, function in FUNCTIONS.items() if function.family == family}


def grid(name, sizes):
    values = [nan, *sizes, *(-float(size) for size in sizes)]
    return list(
        np.transpose(list(itertools.product(values, repeat=len(FUNCTIONS[name].arguments))))
    )


@pytest.mark.parametrize("name", sorted(names_in("elementary") - NOT_IN_C17))
def test_special_values_are_those_of_the_c_library(name):
    arguments = grid(name, SIZES + EXTREMES)
    assert_gives(name, arguments, in_c(name, arguments), ulps=4)


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("sinpi", [(0, 0), (-0.0, -0.0), (1, 0), (-1, -0.0), (2, 0), (-2, -0.0), (1e300, 0)]),
        ("sinpi", [(0.5, 1), (1.5, -1), (2.0**51 + 0.5, 1), (-(2.0**52) - 1, -0.0), (inf, nan)]),
        (
            "cospi",
            [(0, 1), (0.5, 0), (-0.5, 0), (1.5, 0), (-1, -1), (2.0**52 + 1, -1), (-inf, nan)],
        ),
        ("rsqrt", [(0, inf), (-0.0, -inf), (4, 0.5), (inf, 0), (-1, nan), (-inf, nan), (nan, nan)]),
        ("logaddexp", [(-inf, -inf, -inf), (inf, inf, inf), (inf, -inf, inf), (-inf, 3, 3)]),
        ("logaddexp", [(3, inf, inf), (nan, inf, nan), (1, nan, nan), (1e308, -1e308, 1e308)]),
        ("exp2", [(n, 2.0**n) for n in range(-1074, 1024)]),
        ("log2", [(2.0**n, n) for n in range(-1074, 1024)]),
        ("exp10", [(n, float(f"1e{n}")) for n in range(-22, 23)]),
        ("log10", [(float(f"1e{n}"), n) for n in range(-307, 309)]),
        ("cbrt", [(n**3, n) for n in range(-1000, 1000)]),
        ("hypot", [(3 * s, -4 * s, 5 * s) for s in (1, 7, 2.0**-1070, 2.0**1020)]),
        ("pow", [(b, n, b**n) for b in range(-300, 300) for n in range(54) if abs(b**n) < 2**53]),
        (
            "pow",
            [(n * n, 0.5, n) for n in range(1000)] + [(2, n, 2.0**n) for n in range(-1074, 1024)],
        ),
        ("pow", [(x, 1, x) for x in np.random.default_rng(1).integers(1, 2**24, 1000) / 2**20]),
        ("pow", [(s * inf, -(2.0**n), 0) for s in (1, -1) for n in range(1, 100)]),
        ("sinc", [(0, 1), (-0.0, 1), (1, 0), (-3, 0), (1e308, 0), (inf, 0), (-inf, 0), (nan, nan)]),
        ("sindg", [(0, 0), (-0.0, -0.0), (30, 0.5), (90, 1), (180, 0), (-180, -0.0), (inf, nan)]),
        ("sindg", [(360 * 2.0**40 + 150, 0.5), (45 * 2.0**1000, 0)]),
        ("cosdg", [(0, 1), (60, 0.5), (90, 0), (-270, 0), (180, -1), (45 * 2.0**1000, 1)]),
        ("tandg", [(0, 0), (45, 1), (135, -1), (-225, -1), (90, nan), (-270, nan), (inf, nan)]),
        ("cosm1", [(2.0**-40, -(2.0**-81)), (np.pi, -2), (inf, nan)]),
        (
            "powm1",
            [(2, 3, 7), (-2, 3, -9), (-2, 0.5, nan), (0, 2, -1), (0, -2, inf), (inf, -1, -1)],
        ),
        ("softplus", [(-inf, 0), (-800, 0), (800, 800), (inf, inf)]),
        ("expit", [(0, 0.5), (-inf, 0), (inf, 1)]),
        ("exprel", [(0, 1), (5e-324, 1), (-inf, 0), (inf, inf)]),
    ],
)
def test_exact_results(name, cases):
    *arguments, expected = np.transpose(np.array(cases, float))
    assert_gives(name, arguments, expected)


# Limits at which SciPy gives NaN or a wrong infinity, in some version.
LIMITS = {
    "rel_entr": [(2, inf, -inf), (inf, 2, inf), (inf, inf, nan), (0, inf, 0), (-inf, 2, inf)],
    "kl_div": [(2, inf, inf), (inf, 2, inf), (inf, inf, nan), (0, inf, inf), (2, -inf, inf)],
    "boxcox": [
        (1, inf, 0),
        (2, inf, inf),
        (2, -inf, 0),
        (0.5, -inf, -inf),
        (inf, -2, 0.5),
        (inf, 0, inf),
    ],
    "inv_boxcox": [
        (0, inf, 1),
        (2, inf, 1),
        (-2, inf, nan),
        (inf, 2, inf),
        (-inf, -2, 0),
        (-inf, 0, 0),
    ],
    "boxcox1p": [(0, inf, 0), (1, -inf, 0), (inf, -2, 0.5), (inf, 0, inf), (-1, 2, -0.5)],
    "inv_boxcox1p": [(0, inf, 0), (2, inf, 0), (inf, 2, inf), (-inf, 0, -1), (-0.5, 2, -1)],
    "huber": [(0, inf, 0), (inf, 3, 4.5), (2, -inf, inf), (inf, inf, inf), (-inf, 2, inf)],
    "pseudo_huber": [(0, inf, 0), (inf, 3, 4.5), (2, -inf, inf), (inf, inf, inf), (-1, inf, inf)],
}


@pytest.mark.parametrize("name", LIMITS)
def test_limits(name):
    *arguments, expected = np.transpose(LIMITS[name])
    assert_gives(name, arguments, expected, signed=False)


@pytest.mark.parametrize("name", sorted(names_in("information") & set(dir(special)) - {"sinc"}))
def test_special_cases_are_those_of_scipy(name):
    arguments = grid(name, SIZES[:-1] if name in LIMITS else SIZES)
    expected = np.where(np.isnan(arguments).any(axis=0), nan, getattr(special, name)(*arguments))
    assert_gives(name, arguments, expected, ulps=32, signed=False)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        *(
            (name, [[0, -3, 1e-300, 1e22, -1.7e308]])
            for name in ("sin", "cos", "tan", "sinc", "cbrt")
        ),
        *((name, [[0, -800, 709.5, 1e300, -inf]]) for name in ("exp", "expm1", "cosh", "expit")),
        *((name, [[0, 1e-300, 1]]) for name in ("log", "sqrt", "logit", "entr")),
        *(
            (name, [[0, 0, 1e-300, 1e300], [0, 2, 1e300, 0]])
            for name in ("hypot", "atan2", "xlogy", "kl_div")
        ),
        ("pow", [[-2, -2, 0, 0, 1e300, 1e-300], [3, -4, 2, 0, 2, 2]]),
    ],
)
def test_ordinary_values_beyond_the_working_range_stay_in_the_kernels(name, arguments):
    for dtype in command.PRECISIONS:
        assert command.evaluate(name, [np.array(a, float) for a in arguments], dtype)[1] == 0
