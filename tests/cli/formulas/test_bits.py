"""Bitwise and logical operators, and the other functions of whole numbers."""

import itertools
import operator

import netCDF4
import numpy as np
import pytest
from numpy import inf, nan
from numpy.testing import assert_array_equal

from ndfn_dev import command
from support import assert_derivatives, assert_gives, assert_same_bits, ndfn, result, run

F = np.arange(16, dtype="u1")
OPERANDS = {
    "f": F,
    "g": F[::-1].astype("i2") % 6,
    "m": F % 2,
    "n": F // 2 % 2,
    "valid": F % 3 > 0,
    "x": F / 4 - 1,
    "stored": F.astype("f4"),
    "bit": 4,
    "one": 1,
}


def line_for(text):
    words = "".join(c if c.isalpha() else " " for c in text).split()
    line = ["eval", text]
    for name, value in OPERANDS.items():
        if name in words:
            np.save(f"{name}.npy", value)
            line.append(f"{name}={value}" if np.isscalar(value) else f"{name}={name}.npy")
    return line


def in_numpy(text):
    wide = {k: v.astype(int) if k in ("f", "g", "stored") else v for k, v in OPERANDS.items()}
    return eval(text, wide)


@pytest.mark.parametrize(
    "text",
    [
        *("f & 4", "f | g", "f & bit", "f & g | 8", "f & 1 | g & 2", "f & -4", "(f + g) & 3"),
        *("f & ~4", "f & ~1", "~f & 4", "f & ~g", "f | ~4", "~f | 4", "f & ~(1 << 2)", "~bit & f"),
        *("~f & ~g & 7", "f << 2", "f >> 1 & 3", "1 << g", "f << 1 + 1", "-f >> 2", "f & 2**g"),
        *("(f & 4) == 0", "(f & 6) >> 1 == 3", "stored & 4", "f // 3", "-f // 3 * 2", "(~f) >> 1"),
    ],
)
def test_whole_numbers_are_as_in_numpy(text):
    assert_array_equal(result(*line_for(text)), in_numpy(text))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("f > 0 & f < 4", "(f > 0) & (f < 4)"),
        ("f == 2 | f == 5 & x > 0", "(f == 2) | (f == 5) & (x > 0)"),
        ("valid & f", "valid & (f != 0)"),
        ("valid & f == 4", "valid & (f == 4)"),
        ("x > 0 & g", "(x > 0) & (g != 0)"),
        ("m & f > 2", "(m != 0) & (f > 2)"),
        ("m & 0 < x < 1", "(m != 0) & (0 < x) & (x < 1)"),
        ("f == 3 & m", "(f == 3) & (m != 0)"),
        ("x > 0 & m & n", "(x > 0) & (m != 0) & (n != 0)"),
        ("x > 0 & one", "x > 0"),
        ("f > 2 | stored", "stored != 0"),
        ("stored & g", "(stored != 0) & (g != 0)"),
        ("stored | x", "(stored != 0) | (x != 0)"),
        ("m & f == 5", "(m != 0) & (f == 5)"),
        ("m & (f & 4) == 0", "(m != 0) & (f & 4 == 0)"),
        ("f and g", "(f != 0) & (g != 0)"),
        ("f or 4", "f >= 0"),
        ("not f", "f == 0"),
        ("x > 0 and f & 4", "(x > 0) & (f & 4 != 0)"),
        ("~m", "m == 0"),
        ("~valid", "~valid"),
        ("~m & ~n", "(m == 0) & (n == 0)"),
        ("m | ~n", "(m != 0) | (n == 0)"),
        ("~m & f == 4", "(m == 0) & (f == 4)"),
        ("~(f & 4)", "f & 4 == 0"),
        ("~x > 0", "x <= 0"),
    ],
)
def test_conditions_and_masks_are_logical(text, meaning):
    assert_same_bits(result(*line_for(text)), in_numpy(meaning))


def test_masks_of_0_and_1_keep_their_values():
    assert_array_equal(result(*line_for("m & ~n")), in_numpy("(m == 1) & (n == 0)"))


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("f & 4 == 0", "(f & 4) == 0"),
        ("f & 1 > 0", "(f & 1) > 0"),
        ("0 == f & 4", "0 == (f & 4)"),
        ("0 == f & one", "0 == (f & one)"),
        ("0 != 4 & f", "0 != (4 & f)"),
        ("1 & f == 0", "(1 & f) == 0"),
        ("f & bit != 0", "(f & bit) != 0"),
        ("f & g == g", "(f & g) == g"),
        ("0 == f & g", "0 == (f & g)"),
        ("f | 1 == f", "(f | 1) == f"),
        ("f == 2 | 1", "f == (2 | 1)"),
        ("f & ~4 == 0", "(f & ~4) == 0"),
        ("~f & 4 == 0", "(~f & 4) == 0"),
        ("f >> 2 & 1 == 1", "(f >> 2 & 1) == 1"),
        ("stored & 4 == 0", "(stored & 4) == 0"),
        ("one & 4 == 0", "(one & 4) == 0"),
        ("x > 0 & f & 1", "(f & 1)"),
        ("x > 0 & f & 4 == 0", "(f & 4) == 0"),
        ("not f & one", "not (f & one)"),
        ("(x > 0) & 4", "a condition and a number"),
        ("f & 0.5", "whole"),
        ("f | ~1", "bitwise_or(a, ~b)"),
        ("f & ~1 << 2", "~(a << b)"),
        ("(f > 1) ^ (f > 2)", "!="),
        ("valid^m", "!="),
        ("x > 1 ^ x > 2", "!="),
        ("f>1^f>2", "!="),
        ("(f & 6) ^ 4", "bitwise_xor"),
        ("f ^ (1 << g)", "bitwise_xor"),
        ("(f & ~(1 << 60)) == 0", "no exact float64"),
        ("f << 0.5", "whole number"),
    ],
)
def test_what_python_would_read_otherwise_is_refused(text, hint):
    done = run(*line_for(text))
    assert done.returncode == 2 and hint in done.stderr.decode().splitlines()[0], done.stderr


@pytest.mark.parametrize(
    "text",
    ["f^2", "f ^ 4", "f^g", "2^g", "(-1)^f", "x ^ 2", "f ^ 0.5", "0 < x ^ 2 < 1", "0 < x^g < 1"],
)
def test_a_caret_that_is_clearly_a_power(text):
    assert_same_bits(result(*line_for(text)), result(*line_for(text.replace("^", "**"))))


def test_flags_with_a_fill_value_in_masks_and_in_generated_operands():
    with netCDF4.Dataset("in.nc", "w") as file:
        file.createDimension("i", 4)
        file.createVariable("q", "i2", "i", fill_value=-1)[:] = [5, 2, -1, 6]
    assert_array_equal(result("eval", "q & g", "q=in.nc:q", "g=in.nc:q[::-1]"), [4, nan, nan, 4])
    line = ["eval", "q", "q=in.nc:q", "--fill", 0, "--where"]
    assert_array_equal(result(*line, "q & 4"), [5, 0, nan, 6])
    assert b"(q & 4) == 0" in run(*line, "q & 4 == 0").stderr
    assert ndfn("eval", "i & 1", "i=arange(1|2)") == b"0 1 0\n"


def assert_on_every_target(name, arguments, expected):
    for simd in command.simd_targets():
        values, _ = command.evaluate(name, arguments, "float64", simd)
        assert_array_equal(values, expected)
        assert_array_equal(*(np.signbit(a[~np.isnan(a)]) for a in (values, np.asarray(expected))))


def exactly(integer):
    return float(integer) if float(integer) == integer else nan


SIZES = [0, 1, 5, 255, 2**31, 2**51 - 1, 2**51, 2**53 - 1, 2**53 + 2, 2**63, 2**64 - 2**11]
WHOLE = [*SIZES, *(-size for size in SIZES)]


@pytest.mark.parametrize("name", ["and", "or", "xor"])
def test_bitwise_functions_are_exact_or_nan(name):
    drawn = np.random.default_rng(1).integers(-(2**52), 2**52, (500, 2)).tolist()
    pairs = [*itertools.product(WHOLE, repeat=2), *drawn]
    expected = [exactly(getattr(operator, f"__{name}__")(*pair)) for pair in pairs]
    assert_on_every_target(f"bitwise_{name}", np.array(pairs, float).T, expected)
    assert_gives(f"bitwise_{name}", [[0.5, 1, nan, inf], [1, -2.5, 1, 1]], [nan] * 4)


@pytest.mark.parametrize("side", ["left", "right"])
def test_shifts_are_exact(side):
    pairs = list(itertools.product(WHOLE, [0, 1, 7, 52, 64, 65, 900]))
    expected = [float(x << n if side == "left" else x >> n) for x, n in pairs]
    assert_on_every_target(f"{side}_shift", np.array(pairs, float).T, expected)
    assert_gives(f"{side}_shift", [[0.5, 1, 1, inf, -0.0], [1, -1, 0.5, 1, 1]], [nan] * 4 + [0])
    assert_gives("right_shift", [[-5, 5], [1e9, 1e9]], [-1, 0])


@pytest.mark.parametrize("name", ["floor_divide", "mod", "radians", "degrees"])
def test_division_and_angles_have_numpy_s_bits(name):
    rng = np.random.default_rng(1)
    sizes = np.array([0, 5e-324, 1e-200, 0.1, 1, 3, 90, np.pi, 2.0**52 + 1, 1e300, inf])
    y = rng.normal(size=3000)
    near_multiples = np.transpose(
        [y * np.rint(rng.normal(size=3000) * np.logspace(0, 18, 3000)), y]
    )
    pairs = np.concatenate(
        [list(itertools.product([nan, *sizes, *-sizes], repeat=2)), near_multiples]
    )
    function = getattr(np, name)
    with np.errstate(all="ignore"):
        assert_on_every_target(name, pairs.T[: function.nin], function(*pairs.T[: function.nin]))


def test_the_quotient_of_integers_is_exact_or_nan():
    assert ndfn("eval", "1 // 0.1") == b"9\n"
    x = [2**60, -(2**60), 3 * 2**60, 2**53 - 1, -7]
    np.save("x.npy", x)
    for y in (3, -1000):
        expected = [exactly(each // y) for each in x]
        assert_array_equal(result("eval", f"x // {y}", "x=x.npy", "-q"), expected)


def test_derivatives():
    assert_derivatives("mod", "y", [(7, 2, -3), (-7, 2, 4), (1, 0, nan)])
    assert_derivatives("floor_divide", "x", [(7, 2, 0)])
    assert_derivatives("radians", "x", [(30, np.radians(1)), (nan, nan)])
    assert_derivatives("degrees", "x", [(2, np.degrees(1))])
    assert_derivatives("coalesce", "a", [(2, 3, 1), (nan, 3, 0)])
    assert_derivatives("coalesce", "b", [(2, nan, 0), (nan, 3, 1)])
    assert_array_equal(result(*line_for("(f & 6) * x"), "--deriv", "x"), F & 6)
    assert b"no derivative" in run(*line_for("f & 6"), "--deriv", "f").stderr
