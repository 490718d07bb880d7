"""Every function and derivative, at every combination of the values that break things."""

import itertools

import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import command

SIZES = np.array([0, 5e-324, 0.5, 1, 2, 3, 1e300, inf])
# Fewer for four arguments, which have the most combinations.
FEW_SIZES = np.array([0, 5e-324, 1, 1e300, inf])
# As in C, these have a value even though an argument is NaN.
IGNORE_NAN = {"hypot", "pow", "powm1", "rhypot", "norm3d", "rnorm3d", "norm4d", "rnorm4d"}
# Here the value has no method, though it is defined and a derivative has one.
UNSOLVED = {
    "hyp2f1": [[1, 1, 5e-324, -5e-324], [1, 1, -5e-324, 5e-324]],
    "hyperu": [[-1e300, -1e300, 5e-324]],
}


@pytest.mark.parametrize(
    "function", command.functions().values(), ids=lambda f: f"{f.family}.{f.name}"
)
def test_nan_passes_on_to_values_and_from_them_to_derivatives(function):
    arity = len(function.arguments)
    sizes = SIZES if arity < 4 else FEW_SIZES
    arguments = np.transpose(list(itertools.product([nan, *sizes, *-sizes], repeat=arity)))
    values, single = (
        command.evaluate(function.name, arguments, t)[0] for t in ("float64", "float32")
    )
    differ = np.isnan(values) != np.isnan(single)
    assert not differ.any(), arguments.T[differ].tolist()
    if function.name not in IGNORE_NAN:
        dropped = np.isnan(arguments).any(axis=0) & ~np.isnan(values)
        assert not dropped.any(), arguments.T[dropped].tolist()
    for variable in function.variables:
        derivatives, _ = command.evaluate(function.name, arguments, "float64", variable=variable)
        defined = arguments.T[np.isnan(values) & ~np.isnan(derivatives)].tolist()
        assert [p for p in defined if p not in UNSOLVED.get(function.name, [])] == [], variable
