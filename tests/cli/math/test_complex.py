"""The complex functions: stored samples, hard cases, special values and the sides of cuts."""

import cmath
import csv
import itertools

import numpy as np
import pytest
from numpy import inf, nan

from ndfn_dev import ROOT, command
from ndfn_dev.plane import samples
from ndfn_dev.plane.cases import CASES
from ndfn_dev.plane.points import joined

HARD_CASES = list(
    csv.DictReader(
        (ROOT / "tests/data/hard-cases-complex.tsv").read_text().splitlines(), delimiter="\t"
    )
)
SIZES = np.array([0, 5e-324, 0.5, 1, 2, 800, 1e300, inf])
PARTS = [nan, *SIZES, *-SIZES]
EXTREMES = joined(*np.transpose(list(itertools.product(PARTS, PARTS))))


def values(formula, dtype="complex128", simd="", **operands):
    operands = {name: np.atleast_1d(value) for name, value in operands.items()}
    return samples.evaluate(formula, operands, dtype, simd)[0]


@pytest.mark.parametrize("name", CASES)
def test_stored_sample(name):
    for quantity in (*samples.VALUES, *CASES[name].derivatives):
        sample = samples.stored(name, quantity)
        fused = set()
        for simd in command.simd_targets():
            results, _ = sample.evaluate(simd)
            shares = sample.shares(results)
            assert shares.max() <= 1, (quantity, simd, sample.rows[:, shares.argmax()].tolist())
            if simd != "baseline":
                fused.add(results.tobytes())
        assert len(fused) <= 1, quantity


def test_every_complex_function_has_a_case():
    exact = "where coalesce abs sign ismissing isnan isinf isfinite real imag conj angle complex"
    listed = command.catalogue()["functions"]
    wanted = {f["name"] for f in listed if f["takes_complex"] or f["complex_result"]}
    assert wanted - CASES.keys() == set(exact.split())


def test_the_measure_catches_wrong_results():
    rows = np.array([np.ones(4), np.full(4, 1 + 1e-20j), np.zeros(4), np.zeros(4)], complex)
    results = np.array([1 + 1e-20j, 1, 1 + 1e-12j, nan])
    shares = {
        name: samples.Sample(name, "complex128", rows).shares(results) for name in ("exp", "erf")
    }
    assert (shares["exp"] > 1).tolist() == [False, True, True, True]
    assert (shares["erf"] > 1).tolist() == [False, False, True, True]


@pytest.mark.parametrize("row", HARD_CASES, ids=lambda row: f"{row['function']}({row['args']})")
def test_hard_case(row):
    arguments = [complex(text) if "j" in text else float(text) for text in row["args"].split(",")]
    names = "abcd"[: len(arguments)]
    formula = "a/b" if row["function"] == "divide" else f"{row['function']}({','.join(names)})"
    expected = complex(row["expected"])
    for simd in command.simd_targets():
        [found] = values(formula, simd=simd, **dict(zip(names, arguments, strict=True)))
        assert abs(found - expected) <= 1e-13 * abs(expected), (simd, found)
        # Each part that is not 0 is right on its own, however small it is beside the other.
        for got, want in ((found.real, expected.real), (found.imag, expected.imag)):
            assert want == 0 or abs(got - want) <= 1e-12 * abs(want), (simd, found)


def assert_same_parts(found, expected, z, signed):
    for got, want in ((found.real, expected.real), (found.imag, expected.imag)):
        got, want = (np.where(signed, part, np.abs(part)) for part in (got, want))
        with np.errstate(invalid="ignore"):
            is_near = (got == want) | (np.abs(got - want) <= 8 * np.spacing(np.abs(want)))
        right = is_near & (np.signbit(got) == np.signbit(want))
        wrong = ~(right | np.isnan(got) & np.isnan(want))
        assert not wrong.any(), list(zip(z[wrong], found[wrong], expected[wrong], strict=True))


@pytest.mark.parametrize(
    "name",
    ["exp", "log", "sqrt", "sin", "cos", "tan", "sinh", "cosh", "tanh"]
    + ["arcsin", "arccos", "arctan", "arcsinh", "arccosh", "arctanh"],
)
def test_special_values_are_those_of_annex_g(name):
    """NumPy calls the C library. Where a part of the argument is not finite, C may leave a sign
    open, and then the result has a NaN, or the argument has two such parts."""
    with np.errstate(all="ignore"):
        expected = getattr(np, name)(EXTREMES)
    is_open = np.isnan(expected) | ~(np.isfinite(EXTREMES.real) | np.isfinite(EXTREMES.imag))
    for simd in command.simd_targets():
        assert_same_parts(values(f"{name}(z)", simd=simd, z=EXTREMES), expected, EXTREMES, ~is_open)


def test_an_infinity_survives_products_and_quotients():
    a = np.array([complex(inf, nan), complex(inf, inf), complex(nan, -inf)])
    assert np.isinf(values("a*b", a=a, b=2 + 1j)).all()
    assert np.isinf(values("a/b", a=a, b=2 + 1j)).all()
    assert (values("b/a", a=a, b=2 + 1j) == 0).all()
    assert np.isinf(values("a/b", a=1 + 1j, b=0j)).all()


def test_a_real_factor_stays_real():
    z = np.array([complex(inf, 1), complex(-1, -0.0)])
    assert values("2*z", z=z).tobytes() == joined(2 * z.real, 2 * z.imag).tobytes()
    assert values("z + 1", z=z).tobytes() == joined(z.real + 1, z.imag).tobytes()
    assert values("1j*x", x=inf).tolist() == [complex(0, inf)]


def operands_at(name, z):
    """The case's variable is z, and its other arguments are ordinary."""
    case = CASES[name]
    others = {"v": 2.0 if name.startswith("spherical") else 1.25, "w": 1.5 + 0j, "k": 0.0}
    return {argument: z if argument == "z" else others[argument] for argument in case.names}


OF_COMPLEX_Z = [name for name in CASES if not name.startswith(("real_", "sph_harm"))]
# They are each other's mirror images, and wofz is its own in the imaginary axis.
ASYMMETRIC = {"hankel1", "hankel2", "hankel1e", "hankel2e", "wofz"}


@pytest.mark.parametrize("name", OF_COMPLEX_Z)
def test_extremes_are_settled_alike_in_both_types(name):
    z = EXTREMES[~np.isin(np.abs(EXTREMES.view(float)), [5e-324, 1e300]).reshape(-1, 2).any(axis=1)]
    formula = CASES[name].formula
    double, single = (values(formula, dtype, **operands_at(name, z)) for dtype in samples.VALUES)
    assert (np.isnan(double) == np.isnan(single)).all()
    has_nan = np.isnan(EXTREMES) & ~np.isinf(EXTREMES)
    assert np.isnan(values(formula, **operands_at(name, EXTREMES))[has_nan]).all()


@pytest.mark.parametrize("name", [name for name in OF_COMPLEX_Z if name not in ASYMMETRIC])
def test_the_sign_of_zero_picks_the_side_of_a_cut(name):
    x = np.array([-25.25, -9.5, -2.25, -0.75, -0.125, 0.125, 0.75, 2.25, 9.5, 25.25])
    above, below, near = (
        values(CASES[name].formula, **operands_at(name, joined(x, np.full_like(x, y))))
        for y in (0.0, -0.0, 1e-30)
    )
    np.testing.assert_allclose(below, above.conj(), rtol=2e-13)
    np.testing.assert_allclose(above, near, rtol=2e-13, atol=1e-25)


@pytest.mark.parametrize("name", [name for name in OF_COMPLEX_Z if name not in ASYMMETRIC])
def test_a_complex_form_agrees_with_the_real_function(name):
    x = np.array([0.125, 0.75, 2.25, 9.5, 20.25, -0.25, -2.25])
    formula = CASES[name].formula.replace(", k)", ")")
    operands = {key: np.real(a) for key, a in operands_at(name, x).items() if key != "k"}
    real = values(formula, "float64", **operands)
    found = values(formula, **operands | {"z": x + 0j})
    # Where the real function is only the real part, its complex form has a cut.
    is_shared = np.isfinite(real) & ~((x < 0) & (name in ("ci", "chi", "expi")))
    assert is_shared.sum() >= 3
    np.testing.assert_allclose(found[is_shared], real[is_shared], rtol=2e-13)


def test_a_hankel_function_of_a_real_argument_has_the_parts_jv_and_yv():
    v, x = np.meshgrid([0, 0.5, 1, 7.25, 40], [1e-9, 0.3, 5, 45, 3e4])
    j, y = (values(f"{name}(v, x)", "float64", v=v, x=x) for name in ("jv", "yv"))
    for name, sign in (("hankel1", 1), ("hankel2", -1)):
        found = values(f"{name}(v, x)", v=v, x=x)
        np.testing.assert_allclose([found.real, sign * found.imag], [j, y], rtol=1e-13)


def test_the_real_part_of_wofz_is_right_on_its_own():
    """For y = 0 it is exp(-x^2), and in a far wing y / (sqrt(pi) x^2) (1 + 3 / (2 x^2))."""
    x = np.array([1, 5, 9, 20.0])
    np.testing.assert_allclose(values("wofz(x)", x=x).real, np.exp(-x * x), rtol=1e-13)
    x, y = np.meshgrid([1e5, 1e9], [1e-200, 1e-9, 1e-3])
    wing = y / np.sqrt(np.pi) / x**2 * (1 + 1.5 / x**2)
    np.testing.assert_allclose(values("wofz(z)", z=joined(x, y)).real, wing, rtol=1e-13)


@pytest.mark.parametrize("k", [-1000, -2, -1, 0, 1, 3])
def test_lambertw_is_on_the_branch_that_was_asked_for(k):
    """Corless and others: w + log w = log z + 2 pi i k."""
    z = np.array([cmath.rect(size, angle) for size in (0.01, 0.37, 9) for angle in (-3.1, 1, 3.1)])
    w = values("lambertw(z, k)", z=z, k=float(k))
    np.testing.assert_allclose(w + np.log(w), np.log(z) + 2j * np.pi * k, rtol=1e-13)
