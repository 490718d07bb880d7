import numpy as np
import pytest
from mpmath import mp
from numpy import inf, nan
from numpy.testing import assert_array_equal

from ndfn_dev import command
from support import result


def everywhere(name, *arguments, dtype="float64"):
    arrays = [
        np.array(a, dtype if i == len(arguments) - 1 else float) for i, a in enumerate(arguments)
    ]
    return [command.evaluate(name, arrays, dtype, simd)[0] for simd in command.simd_targets()]


def test_yn_of_int32_and_float32_has_libdevice_special_values():
    cases = [(-1, 1, nan), (-(2**31), 1, nan), (-1, 0, nan), (2, -1, nan), (2, -inf, nan)]
    cases += [(2, nan, nan), (0, 0, -inf), (3, -0.0, -inf), (0, inf, 0), (7, inf, 0)]
    cases += [(15, 0.01, -inf), (40, 1, -inf), (200, 1, -inf), (2, 1e-45, -inf)]
    cases += [(1000, 6, -inf), (2**31 - 1, 1e9, -inf)]
    n, x, expected = np.transpose(cases)
    np.save("n.npy", n.astype(np.int32))
    np.save("x.npy", x.astype(np.float32))
    for simd in command.simd_targets():
        y = result("yn", "n.npy", "x.npy", "-q", env={"NDFN_SIMD": simd})
        assert y.dtype == np.float32
        assert_array_equal(y, expected)


@pytest.mark.parametrize("dtype", command.PRECISIONS)
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("j0", [1, 1, 0, 0, nan]),
        ("j1", [0, -0.0, 0, -0.0, nan]),
        ("y0", [-inf, -inf, 0, nan, nan]),
        ("y1", [-inf, -inf, 0, nan, nan]),
    ],
)
def test_special_values(name, expected, dtype):
    for values in everywhere(name, [0, -0.0, inf, -inf, nan], dtype=dtype):
        assert values.tobytes() == np.array(expected, dtype).tobytes()


def test_jn_special_values_and_orders_that_are_not_whole():
    n = [0, 1, 5, 5, 5, -1, 2.5, 2.5, nan, inf, 1e300]
    x = [0, 0, 0, inf, nan, 1, 1, 20, 1, 1, 1]
    for values in everywhere("jn", n, x):
        assert_array_equal(values, [1, 0, 0, 0, nan, nan, nan, nan, nan, nan, 0])


def olver(n, x):
    """J and Y from DLMF 10.20.4 and 10.20.5, with a relative error of order 1 / n^2."""
    with mp.workdps(80):
        n, z = mp.mpf(n), mp.mpf(x) / n
        root = mp.sqrt(abs(1 - z * z))
        sign = 1 if z < 1 else -1
        size = (1.5 * (mp.atanh(root) - root if z < 1 else root - mp.atan(root))) ** (mp.mpf(2) / 3)
        b = -5 / (48 * size**2) + (5 / (24 * root**3) - sign / (8 * root)) / mp.sqrt(size)
        t, scale = sign * size * mp.cbrt(n) ** 2, (4 * size / root**2) ** 0.25 / mp.cbrt(n)
        j, y = (f(t) + f(t, 1) * b / mp.cbrt(n) ** 4 for f in (mp.airyai, mp.airybi))
        return float(scale * j), float(-scale * y)


@pytest.mark.parametrize("n", [10**7, 2**24 + 1, 2**31 - 1, 2**50])
def test_huge_orders_around_the_turning_point(n):
    x = [n + a * n ** (1 / 3) for a in (-60, -11.9, -0.3, 0.3, 8, 11.9, 12.1, 300)] + [
        2.5 * n,
        1e2 * n,
    ]
    j, y = np.transpose([olver(n, value) for value in x])
    amplitude = np.where(np.greater(x, n), np.hypot(j, y), 0)
    for name, expected in (("jn", j), ("yn", y)):
        (values, *_) = everywhere(name, [n] * len(x), x)
        assert np.all(np.abs(values - expected) <= 1e-12 * np.maximum(np.abs(expected), amplitude))


def test_the_stated_region_without_a_method_gives_nan():
    for name in ("jn", "yn"):
        assert np.isnan(everywhere(name, [1e30], [1e31])).all()
