"""What only the quickest routes could get wrong: float32 lanes, direct stores and wide ranges."""

import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import command, contract
from support import assert_same_bits, result

FUNCTIONS = command.functions()
WITH_F32_REGION = [name for name, function in FUNCTIONS.items() if function.has_f32_region]
TINY = [(x, x) for x in (0.0, -0.0, 1e-45, -6.3e-40, 2e-38, 1e-31, -1e-20)]
WHOLE = [0, 1, 2, 3, 2**17 - 1, 2**17, 2**17 + 1]


def floats(name, *arguments):
    return command.evaluate(name, [np.asarray(a, np.float32) for a in arguments], "float32")[0]


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("erf", [(0, 0), (-0.0, -0.0), (4, 1), (-9, -1), (inf, 1), (nan, nan)]),
        ("erfc", [(0, 1), (-0.0, 1), (-5, 2), (-inf, 2), (11, 0), (inf, 0), (nan, nan)]),
        ("ndtr", [(0, 0.5), (6, 1), (inf, 1), (-15, 0), (-inf, 0), (nan, nan)]),
        ("erfcx", [(0, 1), (-10, inf), (-inf, inf), (inf, 0), (nan, nan)]),
        ("dawsn", TINY),
        ("erfinv", [(0, 0), (-0.0, -0.0), (1, inf), (2, nan)]),
        ("erfcinv", [(1, 0), (0, inf), (2, -inf)]),
        ("ndtri", [(0.5, 0), (0, -inf), (1, inf)]),
        ("expit", [(0, 0.5), (18, 1), (inf, 1), (-104, 0), (-inf, 0), (nan, nan)]),
        ("logit", [(0.5, 0), (0, -inf), (1, inf), (-0.25, nan), (1.25, nan)]),
        ("log_expit", [(-50, -50), (-3e38, -3e38), (-inf, -inf), (104, -0.0), (inf, -0.0)]),
        ("exp", [(0, 1), (-104, 0), (-inf, 0), (89, inf), (104, inf), (inf, inf), (nan, nan)]),
        ("exp2", [*((n, 2.0**n) for n in range(-149, 128)), (-150, 0), (150, inf)]),
        ("exp10", [*((n, 10.0**n) for n in range(11)), (-46, 0), (39, inf), (nan, nan)]),
        ("sin", [*TINY, (inf, nan)]),
        ("cos", [(0, 1), (-0.0, 1), (1e-20, 1), (inf, nan)]),
        ("tan", [*TINY, (inf, nan)]),
        ("sinpi", [(s * n, s * 0.0) for n in WHOLE for s in (1.0, -1.0)]),
        ("sinpi", [(n + 0.5, (-1) ** n) for n in WHOLE]),
        ("cospi", [(s * (n + 0.5), 0) for n in WHOLE for s in (1, -1)]),
        ("cospi", [(s * n, (-1) ** n) for n in WHOLE for s in (1, -1)]),
        ("expm1", [*TINY, (-18, -1), (-88, -1), (-inf, -1), (89, inf), (nan, nan)]),
        ("sinh", [*TINY, (90, inf), (-90, -inf), (-inf, -inf), (nan, nan)]),
        ("cosh", [(0, 1), (-90, inf), (inf, inf), (nan, nan)]),
        ("log1p", [*TINY, (-1, -inf), (-2, nan), (inf, inf)]),
        ("cbrt", [(0, 0), (-0.0, -0.0), *((n**3, n) for n in range(-255, 256)), (inf, inf)]),
        ("asin", [*TINY, (1, np.pi / 2), (1.5, nan)]),
        ("acos", [(0, np.pi / 2), (-0.0, np.pi / 2), (1, 0), (-1, np.pi), (-1.5, nan)]),
        ("acosh", [(1, 0), (0.5, nan), (inf, inf)]),
        ("atanh", [*TINY, (-1, -inf), (1.5, nan)]),
        ("log", [(1, 0), (0, -inf), (inf, inf), (-1, nan)]),
        ("log2", [(2.0**n, n) for n in range(-149, 128)]),
        ("log10", [(10.0**n, n) for n in range(11)]),
        ("tanh", [*TINY, (10, 1), (-inf, -1)]),
        ("rcbrt", [*((8.0**n, 0.5**n) for n in range(-49, 43)), (-0.0, -inf), (inf, 0)]),
        ("entr", [(0, 0), (-0.0, 0), (-1, -inf), (inf, -inf)]),
        ("atan", [*TINY, (1e30, np.pi / 2), (-inf, -np.pi / 2)]),
        ("asinh", TINY),
        ("sqrt", [(0, 0), (-0.0, -0.0), (9, 3), (inf, inf), (-1, nan)]),
        ("rsqrt", [(4.0**n, 0.5**n) for n in range(-70, 64)]),
        ("i0", [(0, 1), (-92, inf), (inf, inf)]),
        ("i0e", [(0, 1), (inf, 0)]),
        ("i1", [(0, 0), (-0.0, -0.0), (-92, -inf)]),
        ("i1e", [(0, 0), (-0.0, -0.0)]),
    ],
)
def test_exact_float32_results(name, cases):
    x, expected = np.array(cases, np.float32).T
    assert list(map(repr, floats(name, x))) == list(map(repr, expected))


def test_float32_powers_are_exact_where_they_can_be():
    cases = [(x, y, x**y) for x in range(-4096, 4097) for y in range(17) if abs(x**y) <= 2**24]
    cases += [(x * x, y / 2, x**y) for x in range(1, 256) for y in (1, 3)]
    cases += [
        (s * 2.0**n, y, (s * 2.0**n) ** y)
        for n in range(-7, 8)
        for y in (-16, -15)
        for s in (1, -1)
    ]
    x, y, expected = np.array(cases).T
    assert np.array_equal(floats("pow", x, y), expected)


def test_float32_hypot_is_exact_on_right_triangles():
    m, n = np.random.default_rng(4).integers(1, 2896, (2, 20_000))
    unit = 2.0 ** (np.arange(m.size) % 200 - 100)
    assert np.array_equal(
        floats("hypot", (m * m - n * n) * unit, 2 * m * n * unit), (m * m + n * n) * unit
    )


@pytest.mark.parametrize("name", WITH_F32_REGION)
def test_float32_is_within_an_ulp_at_every_size(name):
    rng = np.random.default_rng(8)
    signs = rng.choice([-1, 1], (len(FUNCTIONS[name].arguments), 40_000))
    sizes = np.where(rng.random(signs.shape) < 0.5, 10, 149) * rng.uniform(-1, 0.85, signs.shape)
    arguments = list((signs * 2**sizes).astype(np.float32))
    full, _ = command.evaluate(name, arguments, "float64")
    for simd in command.simd_targets():
        single, _ = command.evaluate(name, arguments, "float32", simd)
        ulps = contract.errors_of(single, np.array([full, np.zeros_like(full)])).ulps
        assert ulps.max() <= 1, (simd, [a[ulps.argmax()] for a in arguments])


def test_xlog1py_at_the_edges_of_its_narrow_region():
    weights = [2.0**-64, 2.0**64, 1.9444790, 0]
    places = [-1 + 2.0**-24, -(2.0**-36), 2.0**-36, -0.0079808, 2.0**-24, 2.0**24, 2.0**125]
    around = np.array([[1 - 2.0**-24], [1], [1 + 2.0**-23]])
    grids = np.meshgrid(around * weights, np.maximum(around * places, places[0]))
    x, y = (grid.ravel().astype(np.float32) for grid in grids)
    true = x * np.log1p(y.astype(float))
    errors = contract.errors_of(floats("xlog1py", x, y), np.array([true, np.zeros_like(true)]))
    assert errors.ulps.max() <= 1


@pytest.mark.parametrize("name", ["erfc", "logit", "xlogy", "xlog1py", "yn"])
def test_bits_do_not_depend_on_how_the_operands_are_stored(name):
    rng = np.random.default_rng(9)
    *others, x = FUNCTIONS[name].sample(rng, 5000, "float32")
    first = [a[0].item() for a in others]
    expected = floats(name, *(np.full(x.shape, a) for a in first), x)
    # Every other element is no float32 number.
    np.save("mixed.npy", np.stack([x, x * (1 + np.full(x.shape, 1e-9))], axis=1))
    np.save("x.npy", x)
    np.save("mask.npy", mask := rng.random(x.shape) < 0.7)
    mixed = result(name, *first, "mixed.npy", "--dtype", "float32")
    assert mixed[:, 0].tobytes() == expected.tobytes()
    assert result(name, *first, "x.npy", "--block", 100).tobytes() == expected.tobytes()
    masked = result(name, *first, "x.npy", "--where", "mask.npy", "--fill", 7)
    assert masked.tobytes() == np.where(mask, expected, np.float32(7)).tobytes()


@pytest.mark.parametrize("dtype", command.PRECISIONS)
@pytest.mark.parametrize("name", ["j0", "gamma", "erfcx", "log_ndtr", "yn", "kv", "xlog1py"])
def test_bits_do_not_depend_on_a_region_s_share_of_the_block(name, dtype):
    rng = np.random.default_rng(3)
    function = FUNCTIONS[name]
    # The share of wide arguments rises from block to block.
    is_wide = rng.random(count := 60_001) < np.linspace(0, 1, count)
    wide, usual = (f.sample(rng, count, dtype) for f in (function.widened(), function))
    arguments = [np.where(is_wide, a, b) for a, b in zip(wide, usual, strict=True)]
    order = np.argsort(arguments[-1])
    mixed, _ = command.evaluate(name, arguments, dtype)
    grouped, _ = command.evaluate(name, [a[order] for a in arguments], dtype)
    assert_same_bits(mixed[order], grouped)


@pytest.mark.parametrize("shape", [(3,), (5, 1, 3), (7, 1), (5, 7, 1)])
def test_a_short_last_axis(shape):
    n = np.arange(np.prod(shape), dtype=np.int32).reshape(shape)
    np.save("n.npy", n)
    np.save("x.npy", x := np.random.default_rng(1).random((11, 5, 7, 3)))
    assert np.array_equal(result("eval", "n + x", "n=n.npy", "x=x.npy"), n + x)


@pytest.mark.parametrize(
    "name",
    [
        "gamma",
        "rgamma",
        "exp1",
        "expi",
        "shi",
        "chi",
        "erfcx",
        "erfi",
        "ndtri_exp",
        "wrightomega",
        "eval_hermite",
        "expit",
    ],
)
def test_kernels_cover_ten_times_the_range(name):
    arguments = FUNCTIONS[name].widened().sample(np.random.default_rng(2), 5000, "float64")
    assert command.evaluate(name, arguments, "float64")[1] <= 25
