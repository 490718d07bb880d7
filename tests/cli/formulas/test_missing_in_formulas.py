"""Which elements a formula leaves missing, when it tests its operands or chooses among them."""

import json

import netCDF4
import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal

from support import assert_refused, ndfn, result

MISSING = -999
SHAPE = (70, 300)
RNG = np.random.default_rng(1)
STORED = {
    "a": RNG.choice([-2, 1, 3, nan, MISSING], SHAPE).astype("f4"),
    "b": RNG.choice([-1, 20, MISSING], SHAPE).astype("i2"),
    "row": RNG.choice([4, 9, MISSING], SHAPE[1]).astype("f8"),
}
NO_A, NO_B, NO_ROW = (values == MISSING for values in STORED.values())
A, B, ROW = (np.where(values == MISSING, nan, values) for values in STORED.values())
NAN_A = np.isnan(A)


@pytest.fixture(autouse=True)
def inputs(in_scratch_folder):
    with netCDF4.Dataset("in.nc", "w") as file:
        for name, length in zip("yx", SHAPE, strict=True):
            file.createDimension(name, length)
        for name, values in STORED.items():
            axes = ("y", "x")[-values.ndim :]
            file.createVariable(name, values.dtype, axes, fill_value=MISSING)[:] = values


def operands_of(*texts):
    words = "".join(c if c.isalpha() else " " for c in " ".join(map(str, texts))).split()
    return [f"{name}=in.nc:{name}" for name in STORED if name in words]


def counts_of(text, *options):
    """Of a run in many tiles and blocks, whose missing elements are stored as MISSING."""
    sizes = ["--memory", "256K", "--block", 192, "--threads", 2]
    line = ["eval", text, *operands_of(text, *options), *options, *sizes]
    return json.loads(ndfn(*line, "--attr", f"_FillValue={MISSING}", "--json", "--strict"))[
        "counts"
    ]


def assert_stored(name, values, missing):
    with netCDF4.Dataset("out.nc") as file:
        file.set_auto_mask(False)
        assert_array_equal(file[name][:], np.where(missing, MISSING, values))


@pytest.mark.parametrize(
    ("text", "values", "missing"),
    [
        ("where(isnan(a), 0, a)", np.nan_to_num(A), False),
        ("where(ismissing(a), 0, a)", np.where(NO_A, 0, A), False),
        ("ismissing(a) + 2*ismissing(b)", NO_A + 2 * NO_B, False),
        ("where(isfinite(a), a, b)", np.where(NAN_A, B, A), NAN_A & NO_B),
        ("where(isnan(a) | a < 0, 0, a)", np.where(A >= 0, A, 0), False),
        ("u = 2*a; where(isnan(u) | u < 0, 0, u)", np.where(A >= 0, 2 * A, 0), False),
        ("where(b > 0, 1, where(isnan(b), 2, 0))", (B > 0) + 2 * NO_B, False),
        ("isnan(a) + a", A, NO_A),
        ("isnan(a) + b", NAN_A + B, NO_B),
        ("where(b > 0, 1, 0)", B > 0, NO_B),
        ("where(b > 0, a, 5)", np.where(B > 0, A, 5), NO_B | (B > 0) & NO_A),
        ("b > 0 | a > 0", (B > 0) | (A > 0), NO_A | NO_B),
        ("coalesce(a, b)", np.where(NAN_A, B, A), NAN_A & NO_B),
        ("coalesce(b, a)", np.where(NO_B, A, B), NO_A & NO_B),
        ("coalesce(a, coalesce(b, 7))", np.where(NAN_A, np.where(NO_B, 7, B), A), False),
        ("coalesce(b > 0, 7)", np.where(NO_B, 7, B > 0), False),
        ("coalesce(a, 0) + (a > 0)", np.nan_to_num(A) + (A > 0), NO_A),
        ("ismissing(a + b)", NO_A | NO_B, False),
        ("isnan(where(b > 0, 1, 0))", NO_B, False),
        ("b * coalesce(sqrt(row), 1)", B * np.where(NO_ROW, 1, ROW**0.5), NO_B),
        ("b + ismissing(row)", B + NO_ROW, NO_B),
        ("where(b > 0, sqrt(row), 0)", np.where(B > 0, ROW**0.5, 0), NO_B | (B > 0) & NO_ROW),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_missing_only_where_it_is_used(text, values, missing):
    counts = counts_of(text, "-o", "out.nc:y", "--dtype", "f8")
    assert_stored("y", values, missing)
    assert (counts["missing"], counts["masked"]) == (np.sum(missing), 0)


def test_a_long_formula():
    text = " + ".join(f"where(b > {i - 9}, row, 0)" for i in range(40))
    counts_of(text, "-o", "out.nc:y")
    assert_stored("y", ROW * np.where(B > 0, 29, 8), NO_B | NO_ROW)


@pytest.mark.parametrize("masked", [False, True])
def test_each_output_has_its_own_missing_elements(masked):
    kept = np.broadcast_to(np.arange(SHAPE[1]) % 3 > 0, SHAPE) if masked else np.ones(SHAPE, bool)
    np.save("kept.npy", kept)
    options = ["--where", "kept.npy", "--fill", 5] if masked else []
    outputs = [word for name in "pqr" for word in ("-o", f"{name}=out.nc:{name}")]
    counts = counts_of("p = b; q = a > 0; r = b * row", *outputs, "--dtype", "i2", *options)
    expected = {"p": (B, NO_B), "q": (A > 0, NO_A), "r": (B * ROW, NO_B | NO_ROW)}
    for name, (values, missing) in expected.items():
        assert_stored(name, np.where(kept, values, 5), missing)
    assert counts["missing"] == sum(missing.sum() for _, missing in expected.values())
    assert counts["masked"] == sum((~kept & ~missing).sum() for _, missing in expected.values())


@pytest.mark.parametrize(
    ("text", "mask", "values", "missing"),
    [
        ("2*b", "isfinite(b)", np.where(NO_B, 5, 2 * B), False),
        ("2*b", "b > 0", np.where(B > 0, 2 * B, 5), NO_B),
        ("b > 0", "isnan(b) | b > 0", np.where(B > 0, 1, 5), NO_B),
        ("b", "ismissing(a)", np.where(NO_A, B, 5), NO_B),
        ("coalesce(b, 0)", "a > 0", np.where(A > 0, np.nan_to_num(B), 5), NO_A),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_masks(text, mask, values, missing):
    counts = counts_of(text, "--where", mask, "--fill", 5, "-o", "out.nc:y", "--dtype", "i2")
    assert_stored("y", values, missing)
    assert (counts["missing"], counts["masked"]) == (
        np.sum(missing),
        (~missing & (values == 5)).sum(),
    )


def test_an_integer_result_needs_no_fill_once_nothing_is_missing():
    assert_array_equal(result("coalesce", "in.nc:b", 0, "--dtype", "i2"), np.nan_to_num(B))
    assert_array_equal(result("ismissing", "in.nc:a"), NO_A)
    assert_array_equal(result("isnan", "in.nc:a"), NAN_A)
    assert not result("ismissing", "in.nc:a", "--raw").any()
    assert_refused(["coalesce", "in.nc:b", "in.nc:row", "--dtype", "i2", "-o", "y.npy"], "--fill")


def test_derivatives():
    line = ["eval", "where(isnan(a), k*k*b, k*a)", *operands_of("a b"), "k=3", "--deriv"]
    derivatives = np.where(NAN_A, 6 * B, A)
    assert_array_equal(result(*line, "k"), derivatives)
    assert_array_equal(result(*line, "a"), np.where(NAN_A, np.where(NO_B, nan, 0), 3))
    gradient = result(*line, "k", "--upstream", "in.nc:row", "--dtype", "f8")
    assert_allclose(gradient, np.nansum(derivatives * ROW), rtol=1e-15)
