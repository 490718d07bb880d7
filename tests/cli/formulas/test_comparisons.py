"""A number beside a float32 or float16 operand is compared in the operand's type."""

import operator

import netCDF4
import numpy as np
import pytest
from numpy import inf, nan, pi
from numpy.testing import assert_array_equal

from support import assert_same_bits, result

SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
NUMBERS = {"0.1": 0.1, "-0.1": -0.1, "1/3": 1 / 3, "pi": pi, "-9999.9": -9999.9, "1e-50": 1e-50}
TYPES = [np.float16, np.float32, np.float64]


def save_neighbours(dtype):
    near = np.array([*NUMBERS.values(), 0.3], dtype)
    x = np.concatenate([near, *(np.nextafter(near, dtype(end)) for end in (-inf, inf))])
    np.save("x.npy", x := np.append(x, dtype([nan, inf, -inf])))
    return x


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("sign", SIGNS)
def test_numbers_on_either_side(sign, dtype):
    x, compare = save_neighbours(dtype), SIGNS[sign]
    for text, number in NUMBERS.items():
        assert_array_equal(result("eval", f"x {sign} {text}", "x=x.npy"), compare(x, dtype(number)))
        given = result("eval", f"k {sign} x", "x=x.npy", f"k={number!r}")
        assert_array_equal(given, compare(dtype(number), x))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 <= x <= 0.3", lambda x, a, b: (a <= x) & (x <= b)),
        ("y = x; y == 0.1", lambda x, a, b: x == a),
        ("abs(x) <= 0.1", lambda x, a, b: abs(x) <= a),
        ("-x == 0.1", lambda x, a, b: -x == a),
        ("max(x, 0.1) > 0.1", lambda x, a, b: np.maximum(x, a) > a),
        ("max(x, 0.1) >= 0.1", lambda x, a, b: np.maximum(x, a) >= a),
        ("min(x, 0.3) == x", lambda x, a, b: np.minimum(x, b) == x),
        ("abs(clip(x, 0.1, 0.3)) == 0.3", lambda x, a, b: np.clip(x, a, b) == b),
        ("where(x > 0, x, 0.1) == 0.1", lambda x, a, b: np.where(x > 0, x, a) == a),
        ("coalesce(x, 0.3) == 0.3", lambda x, a, b: np.where(np.isnan(x), b, x) == b),
    ],
)
def test_operations_that_keep_the_type(text, expected, dtype):
    x = save_neighbours(dtype)
    assert_array_equal(result("eval", text, "x=x.npy"), expected(x, dtype(0.1), dtype(0.3)))


def test_arithmetic_and_arrays_stay_float64():
    x = save_neighbours(np.float32).astype(float)
    np.save("k.npy", 0.1)
    assert_array_equal(result("eval", "1*x == 0.1", "x=x.npy"), x == 0.1)
    assert_array_equal(result("eval", "x == k", "x=x.npy", "k=k.npy"), x == 0.1)
    assert_array_equal(result("eval", "max(x, k) <= 0.1", "x=x.npy", "k=k.npy"), x <= 0.1)
    text = "m = max(x, 0.1); where(m == 0.1, m - 0.1, 7)"
    expected = np.where(x <= np.float32(0.1), np.maximum(x, 0.1) - 0.1, 7)
    assert_same_bits(result("eval", text, "x=x.npy", "--dtype", "f8"), expected)


@pytest.mark.parametrize(("dtype", "beyond"), [("f2", 65520), ("f4", 1e39)])
def test_a_number_beyond_the_type_is_no_infinity(dtype, beyond):
    np.save("x.npy", x := np.array([np.finfo(dtype).max, inf, -inf], dtype))
    for sign, compare in SIGNS.items():
        expected = compare(x.astype(float), beyond)
        assert_array_equal(result("eval", f"x {sign} {beyond}", "x=x.npy"), expected)


def test_masks_derivatives_and_netcdf_variables():
    with netCDF4.Dataset("in.nc", "w") as file:
        file.createDimension("i", 3)
        file.createVariable("v", "f4", "i", fill_value=-1)[:] = [0.5, -9999.9, -1]
    masked = result("eval", "2*v", "v=in.nc:v", "--where", "v != -9999.9", "--fill", 7)
    assert_array_equal(masked, [1, 7, nan])
    line = ["eval", "where(v == k, k, 0)", "v=in.nc:v", "k=-9999.9", "--deriv", "k"]
    assert_array_equal(result(*line), [0, 1, nan])
