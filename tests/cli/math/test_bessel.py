import numpy as np
import pytest
from mpmath import mp
from numpy import inf, nan
from numpy.testing import assert_array_equal

from ndfn_dev import command
from support import assert_derivatives, assert_gives, result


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
        return scale * j, -scale * y


@pytest.mark.parametrize("n", [300_000, 2**22, 10**7, 2**24 + 1, 2**31 - 1, 2**50])
def test_huge_orders_around_the_turning_point(n):
    x = [n + a * n ** (1 / 3) for a in (-60, -11.9, -7.9, -0.3, 0.3, 8, 11.9, 12.1, 300)]
    x += [2.5 * n, 1e2 * n]
    j, y = np.array([olver(n, value) for value in x], float).T
    amplitude = np.where(np.greater(x, n), np.hypot(j, y), 0)
    for name, expected in (("jn", j), ("yn", y)):
        (values, *_) = everywhere(name, [n] * len(x), x)
        assert np.all(np.abs(values - expected) <= 1e-12 * np.maximum(np.abs(expected), amplitude))


def test_the_stated_region_without_a_method_gives_nan():
    for name in ("jn", "yn"):
        assert np.isnan(everywhere(name, [1e30], [1e31])).all()


def test_real_orders_at_zero_infinity_and_negative_x():
    cases = [(0, 0, 1), (1e-300, 0, 0), (2.5, 0, 0), (-3, 0, 0), (-0.5, 0, inf), (-1.5, 0, -inf)]
    cases += [(2.5, inf, 0), (-2.5, inf, 0), (3, -inf, 0), (inf, 1, 0), (inf, inf, 0)]
    cases += [(2.5, -1, nan), (2.5, -inf, nan), (-inf, 1, nan), (-1e300, 1, 0), (-301.5, 1, -inf)]
    *arguments, expected = np.transpose(cases)
    assert_gives("jv", arguments, expected, signed=False)
    assert_gives("jv", [[1, 2, 3], [-0.0, -0.0, -1e-200]], [-0.0, 0, -0.0])

    cases = [(0, 0, -inf), (2.5, -0.0, -inf), (-1, 0, inf), (-0.5, 0, 0), (-0.25, 0, -inf)]
    cases += [(2.5, inf, 0), (inf, 1, -inf), (inf, inf, nan), (-inf, 1, nan), (2, -1, nan)]
    cases += [(-301.5, 1, 0), (-301, 1, inf), (40, 5e-324, -inf), (1e300, 1e299, -inf)]
    *arguments, expected = np.transpose(cases)
    assert_gives("yv", arguments, expected, signed=False)


def test_spherical_and_jinc_special_values():
    n = [0, 1, 1, 2, 2, 2, -1, 0.5, 1e300]
    x = [0, 0, -0.0, -0.0, inf, -inf, 1, 1, 1]
    assert_gives("spherical_jn", [n, x], [1, 0, -0.0, 0, 0, 0, nan, nan, 0])
    assert_gives("spherical_yn", [n, x], [-inf, -inf, -inf, inf, 0, -0.0, nan, nan, -inf])
    assert_gives("jinc", [[0, -0.0, 5e-324, inf, -inf]], [1, 1, 1, 0, 0], signed=False)


def test_a_derivative_may_be_finite_where_yn_overflows():
    arguments = [np.array([33554]), np.array([30935.44856610626])]
    assert command.evaluate("yn", arguments, "float64")[0] == -inf
    derivative, _ = command.evaluate("yn", arguments, "float64", variable="x")
    with mp.workdps(80):
        step = mp.mpf(2) ** -40
        at, above = (olver(33554, arguments[1][0] + h)[1] for h in (0, step))
        np.testing.assert_allclose(derivative, float((above - at) / step), rtol=1e-10)


@pytest.mark.parametrize("v", [2e-9, 0.03, 0.11])
def test_derivative_beside_its_zero_at_a_small_order(v):
    def derivative(x):
        return mp.besselj(v, x, derivative=1)

    with mp.workdps(50):
        zero = float(mp.findroot(derivative, (np.sqrt(2 * v), np.sqrt(2.1 * v))))
        x = zero * (1 + np.logspace(-15, -1.5, 40))
        expected = [float(derivative(value)) for value in x]
    values, _ = command.evaluate("jv", [np.full_like(x, v), x], "float64", variable="x")
    np.testing.assert_allclose(values, expected, rtol=1e-12)


def test_limits_of_derivatives():
    cases = [(0, 0, 0), (1, 0, 0.5), (-1, 0, -0.5), (1, -0.0, 0.5), (0.5, 0, inf), (1.5, 0, 0)]
    cases += [(-0.25, 0, -inf), (0, 1e-200, -5e-201), (2, 1e-200, 2.5e-201), (2.5, inf, 0)]
    assert_derivatives("jv", "x", cases)
    cases = [(0, 0, inf), (-1, 0, -inf), (-0.5, 0, inf), (-1.5, 0, 0), (1e30, 1, inf)]
    assert_derivatives("yv", "x", [*cases, (40, 5e-324, inf), (2, -1, nan)])
    assert_derivatives(
        "jv", "v", [(2, 0, 0), (0, 0, -inf), (2, inf, 0), (2, -1, nan), (-300, 1, -inf)]
    )
    assert_derivatives("yv", "v", [(2, 0, -inf), (0, 1e-300, -np.pi / 2), (300, 1, -inf)])
    cases = [(0, 0, 0), (1, 0, 1 / 3), (1, -0.0, 1 / 3), (2, 0, 0), (0, -3e-200, 1e-200)]
    assert_derivatives("spherical_jn", "x", [*cases, (3, inf, 0), (-1, 1, nan)])
    assert_derivatives("spherical_yn", "x", [(0, 0, inf), (1, -0.0, -inf), (1023, -1e-17, -inf)])
    assert_derivatives("jinc", "x", [(0, 0), (4e-200, -1e-200), (inf, 0)])


@pytest.mark.parametrize(
    "v", [2000.25, 2.0**22, 2.0**24 - 0.5, 2.0**40 + 0.75, 2.0**19, 2.0**50, 2.0**58]
)
def test_wronskian_at_large_orders(v):
    x = v + np.linspace(-20, 20, 81) * v ** (1 / 3)
    arguments = [np.full_like(x, v), x]
    (j, j_derivative), (y, y_derivative) = (
        [command.evaluate(name, arguments, "float64", variable=by)[0] for by in ("", "x")]
        for name in (("jn", "yn") if v == int(v) else ("jv", "yv"))
    )
    np.testing.assert_allclose(j * y_derivative - j_derivative * y, 2 / (np.pi * x), rtol=2e-13)


@pytest.mark.parametrize("v", [2**19 + 0.25, 2**22 - 0.25, 2**23 + 0.25, 2**40 + 0.25])
def test_huge_fractional_orders_and_their_derivatives(v):
    x = [v + a * v ** (1 / 3) for a in (-30, -5, 5, 30)]
    step = mp.mpf(2) ** -40
    with mp.workdps(80):
        at, above = (np.array([olver(v + h, value) for value in x]).T for h in (0, step))
        expected = {"": at, "v": (above - at) / step}
    for variable, both in expected.items():
        j, y = both.astype(float)
        for name, wanted in (("jv", j), ("yv", y)):
            values, _ = command.evaluate(
                name, [np.full(4, v), np.array(x)], "float64", variable=variable
            )
            size = np.where(np.greater(x, v), np.hypot(j, y), np.abs(wanted))
            assert np.all(np.abs(values - wanted) <= 1e-12 * size)
