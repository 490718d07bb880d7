"""The exact functions of CUDA's libdevice, against the C library and NumPy."""

import itertools

import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import command
from support import assert_derivatives, assert_gives, assert_same_bits, in_c, ndfn, result

SIZES = [
    0,
    5e-324,
    2.0**-1022,
    0.5 - 2.0**-54,
    0.5,
    1,
    1.5,
    2.5,
    3,
    2.0**52 - 0.5,
    2.0**52 + 1,
    1.7976931348623157e308,
    inf,
]
VALUES = np.array([nan, *SIZES, *np.negative(SIZES)])


def assert_exactly(name, arguments, expected):
    for simd in command.simd_targets():
        values, _ = command.evaluate(name, arguments, "float64", simd)
        assert (np.isnan(values) == np.isnan(expected)).all()
        assert_same_bits(values[~np.isnan(values)], expected[~np.isnan(values)])


@pytest.mark.parametrize("name", ["round", "nearbyint", "logb"])
def test_one_argument_as_in_c(name):
    assert_exactly(name, [VALUES], in_c(name, [VALUES]))


@pytest.mark.parametrize("name", ["nextafter", "remainder", "fdim"])
def test_two_arguments_as_in_c(name):
    rng = np.random.default_rng(1)
    y = rng.normal(size=2000)
    near_ties = np.transpose([y * (rng.integers(-(2**40), 2**40, 2000) / 2), y])
    pairs = np.concatenate([list(itertools.product(VALUES, repeat=2)), near_ties]).T
    assert_exactly(name, pairs, in_c(name, pairs))


@pytest.mark.parametrize("name", ["ldexp", "scalbn"])
def test_scaling_by_powers_of_two(name):
    x, n = np.meshgrid(
        VALUES, [-(2**31), -2100, -1074, -1023, -1022, -1, 0, 5, 1022, 1023, 2097, 2**31 - 1]
    )
    with np.errstate(all="ignore"):
        assert_exactly(name, [x, n], np.ldexp(x, n))
    assert_gives(name, [[1, 1, 1], [0.5, nan, 1e300]], [nan, nan, inf])


def test_far_scaling_rounds_once():
    rng = np.random.default_rng(1)
    exponents = rng.integers(0, 1023, 2000)
    x = np.ldexp(rng.uniform(-2, 2, 2000), exponents)
    n = rng.integers(-1080, -1015, 2000) - exponents
    with np.errstate(under="ignore"):
        assert_exactly("ldexp", [x, n], np.ldexp(x, n))


def test_far_shifts():
    x, n = [0, 1, -1, -5, 1], [5000, 1023, 1024, 65, 1e300]
    assert_gives("left_shift", [x, n], [0, 2.0**1023, -inf, -5 * 2.0**65, inf])
    assert_gives("right_shift", [x, n], [0, 0, -1, -1, 0])


def test_meanings_that_are_libdevice_s_own():
    assert_gives("saturate", [[nan, -0.0, -inf, 0.25, 1.5]], [0, 0, 0, 0.25, 1])
    assert_gives("rcbrt", [[0, -0.0, -8, inf, -inf]], [inf, -inf, -0.5, 0, -0.0])
    assert_gives("rhypot", [[0, inf, 3, nan], [0, nan, 4, 1]], [inf, 0, 0.2, nan], ulps=1)
    assert_gives("norm3d", [[2, nan, 0], [3, -inf, 0], [-6, 1, -0.0]], [7, inf, 0])
    assert_gives("rnorm4d", [[1, nan, 0]] * 3 + [[1, inf, 0]], [0.5, 0, inf])
    np.save("x.npy", [0, nan, -inf, 5e-324, -8])
    exponents = result("ilogb", "x.npy", "--dtype", "int32")
    assert exponents.tolist() == [-(2**31), -(2**31), 2**31 - 1, -1074, 3]
    np.save("x.npy", VALUES[1:])
    assert_same_bits(result("signbit", "x.npy"), np.signbit(VALUES[1:]))


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_nextafter_steps_in_the_result_s_type(dtype):
    info = np.finfo(dtype)
    sizes = np.array([0, info.smallest_subnormal, info.tiny, 0.1, 1, info.max, inf], dtype)
    x, y = np.meshgrid(*[np.concatenate([sizes, -sizes])] * 2)
    np.savez("pairs.npz", x=x, y=y)
    options = ["--dtype", dtype] if dtype == "float16" else []
    ours = result("eval", "1*nextafter(x, y)", "x=pairs.npz:x", "y=pairs.npz:y", "-q", *options)
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(ours, np.nextafter(x, y), strict=True)


def test_nextafter_of_numbers():
    assert ndfn("nextafter", 1, 2) == b"1.0000000000000002\n"
    assert ndfn("nextafter", 0.1, 2, "--dtype", "float32") == b"0.10000001\n"


def test_derivatives():
    assert_derivatives("ldexp", "x", [(3, 4, 16), (3, -1074, 5e-324), (nan, 1, nan)])
    assert_derivatives("remainder", "y", [(7, 2, -4), (5, 2, -2), (1, 0, nan)])
    assert_derivatives("fdim", "y", [(3, 2, -1), (2, 3, 0)])
    assert_derivatives("saturate", "x", [(-1, 0), (0.5, 1), (2, 0)])
    assert_derivatives(
        "norm3d",
        "z",
        [(2, 3, -6, -6 / 7), (0, 0, 0, 0), (1, 1, inf, 1), (1.7e308,) * 3 + (3**-0.5,)],
    )
    assert_derivatives("rhypot", "x", [(3, 4, -3 / 125), (inf, 1, 0)])
