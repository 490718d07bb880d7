"""Every derivative rule of the function table."""

import itertools

import numpy as np
import pytest
from numpy import inf, nan, pi
from numpy.testing import assert_allclose

from ndfn_dev import command, slopes

FUNCTIONS = command.functions()
RULES = [
    pytest.param(function, index, id=f"{name}-{function.arguments[index].name}")
    for name, function in FUNCTIONS.items()
    for index in slopes.variables_of(function)
]


@pytest.mark.parametrize("dtype", command.PRECISIONS)
@pytest.mark.parametrize(("function", "index"), RULES)
def test_rule_agrees_with_differences_of_the_reference(function, index, dtype):
    count = 120 if function.family == "bessel" else 400  # Its references are slow.
    samples = slopes.sample(function, np.random.default_rng(6), count, dtype)
    arguments, by_target = slopes.errors_of(function, samples, index, dtype)
    assert len(arguments[0]) > 0.6 * count
    for simd, errors in by_target.items():
        shares = errors.share_of_loose_bound()
        assert shares.max() <= 1, (simd, [a[shares.argmax()] for a in arguments])


def test_jn_at_the_turning_point_of_high_orders():
    n = np.array([63, 64, 1011, 1019, 1020, 1020, 1023, 1024, 1020])
    x = n + [-0.5, 0, -0.8779115246629, 0.1441804166761, -0.6206040896045, 8, -8, 1, -2039.5]
    (judged, _), by_target = slopes.errors_of(FUNCTIONS["jn"], [n, x], 1, "float64")
    assert len(judged) == len(n)
    assert all(errors.share_of_loose_bound().max() <= 1 for errors in by_target.values())


@pytest.mark.parametrize(("function", "index"), RULES)
def test_rule_is_nan_wherever_the_function_is(function, index):
    sizes = np.array([0, 5e-324, 0.5, 1, 2, 3, 1e300, inf])
    points = itertools.product([nan, *sizes, *-sizes], repeat=len(function.arguments))
    arguments = list(np.transpose(list(points)))
    values, _ = command.evaluate(function.name, arguments, "float64")
    undefined = [a[np.isnan(values)] for a in arguments]
    defined = ~np.isnan(slopes.evaluate(function, undefined, index, "float64"))
    assert not defined.any(), [a[defined] for a in undefined]


# Removable singularities, poles, edges, infinities and stationary points: what differences miss.
LIMITS = {
    "j0 x": [(0, 0), (inf, 0)],
    "j1 x": [(0, 0.5), (inf, 0)],
    "y0 x": [(0, inf), (inf, 0)],
    "y1 x": [(0, inf), (-0.0, inf), (inf, 0)],
    "jn x": [(0, 0, 0), (1, 0, 0.5), (2, 0, 0), (5, inf, 0)],
    "yn x": [(0, 0, inf), (3, 0, inf), (3, inf, 0)],
    "sinpi x": [(0.5, 0), (1, -pi)],
    "cospi x": [(0, 0), (3, 0)],
    "asin x": [(-1, inf), (1, inf)],
    "acos x": [(-1, -inf), (1, -inf)],
    "atan x": [(-inf, 0), (inf, 0)],
    "atan2 y": [(0, -2, -0.5), (inf, 1, 0), (1, inf, 0), (0, 0, nan)],
    "tanh x": [(-inf, 0), (inf, 0)],
    "asinh x": [(inf, 0)],
    "acosh x": [(1, inf), (inf, 0)],
    "atanh x": [(-1, inf), (1, inf)],
    "log x": [(0, inf), (-0.0, inf), (inf, 0)],
    "log1p x": [(-1, inf), (inf, 0)],
    "logaddexp x": [(-inf, 1, 0), (1, -inf, 1), (inf, 1, 1)],
    "sqrt x": [(0, inf), (-0.0, inf), (inf, 0)],
    "rsqrt x": [(0, -inf), (inf, 0)],
    "cbrt x": [(0, inf), (-inf, 0)],
    "hypot x": [(0, 0, 0), (0, 2, 0), (-inf, 2, -1), (2, inf, 0)],
    "pow x": [
        (0, 0, 0),
        (0, 0.5, inf),
        (0, 1, 1),
        (0, 2, 0),
        (inf, 1, 1),
        (inf, 0.5, 0),
        (0.5, inf, 0),
    ],
    "pow y": [(0, 2, 0), (1, inf, 0), (inf, -1, 0), (0.5, inf, 0), (-2, 2, nan)],
    "expit x": [(-inf, 0), (inf, 0)],
    "log_expit x": [(-inf, 1), (inf, 0)],
    "logit p": [(0, inf), (-0.0, inf), (1, inf)],
    "exprel x": [(0, 0.5), (-inf, 0), (inf, inf)],
    "sinc x": [(0, 0), (inf, 0)],
    "entr p": [(0, inf), (inf, -inf)],
    "xlogy y": [(0, 0, 0), (0, -1, 0), (2, 0, inf)],
    "xlog1py y": [(0, -1, 0), (2, -1, inf)],
    "rel_entr x": [(0, 1, -inf), (1, 0, inf)],
    "rel_entr y": [(0, 0, 0), (0, 1, 0), (1, 0, -inf)],
    "kl_div x": [(2, 2, 0), (0, 1, -inf)],
    "kl_div y": [(2, 2, 0), (0, 0, 1), (2, inf, 1)],
    "boxcox x": [(2, 0, 0.5), (0, 0.5, inf), (0, 1, 1), (0, 2, 0)],
    "boxcox lmbda": [(2, 0, np.log(2) ** 2 / 2), (0, 2, 0.25), (1, 3, 0), (inf, -2, 0.25)],
    "inv_boxcox y": [
        (1, 0, np.e),
        (-2, 0.5, 0),
        (-1, 1, 1),
        (-0.5, 2, inf),
        (inf, 2, 0),
        (-inf, 0, 0),
    ],
    "inv_boxcox lmbda": [
        (2, 0, -2 * np.e**2),
        (0, 3, 0),
        (-2, 0.5, 0),
        (-1, 1, -1),
        (-0.5, 2, -inf),
    ],
    "huber delta": [(2, 2, 0), (0, -3, 3), (inf, 1, 0)],
    "huber r": [(2, 0, 0), (0, 3, 0), (2, -inf, -2)],
    "pseudo_huber delta": [(0, -3, 3), (0, 0, 0), (2, 0, 0), (inf, 1, 0), (1, inf, inf)],
    "pseudo_huber r": [(0, 0, 0), (2, 0, 0), (0, 3, 0), (inf, 3, 3), (2, -inf, -2)],
}


@pytest.mark.parametrize("rule", LIMITS)
def test_limits(rule):
    name, variable = rule.split()
    function = FUNCTIONS[name]
    index = [argument.name for argument in function.arguments].index(variable)
    *arguments, expected = np.transpose(np.array(LIMITS[rule], float))
    assert_allclose(slopes.evaluate(function, arguments, index, "float64"), expected, rtol=1e-14)
