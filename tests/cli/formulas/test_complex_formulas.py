"""Complex values in formulas: types, masks, missing values, reductions and derivatives."""

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from support import assert_points_at, assert_refused, ndfn, result, run

RNG = np.random.default_rng(19)
Z, W = RNG.normal(size=(2, 30, 70)) + 1j * RNG.normal(size=(2, 30, 70))
X = RNG.uniform(0.5, 3, 70)


@pytest.fixture(autouse=True)
def operands(in_scratch_folder):
    np.savez("a.npz", z=Z, w=W, x=X, s=Z.astype("c8"), f=X.astype("f4"))


def evaluated(formula, *options):
    return result("eval", formula, "--from", "a.npz", *options)


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("sqrt -1+0j", "0+1j"),
        ("sqrt -1-0j", "0-1j"),
        ("sqrt -inf-0j", "0-infj"),
        ("eval sqrt(1-z) z=[5+0j,5-0j]", "0+2j 0+2j"),
        ("eval sqrt(z**n) z=-4+0j n=[-1,1,-3]", "0-0.5j 0+2j 0-0.125j"),
        ("eval z**n z=-inf+0j n=[1,0.5,-1]", "-inf+0j 0+infj -0-0j"),
        ("eval conj(2j)", "0-2j"),
        ("eval 1.5+2j", "1.5+2j"),
        ("eval 2.5e-3j*2", "0+0.005j"),
        ("eval 1j**n n=[0,1,2,3,-1]", "1+0j 0+1j -1+0j 0-1j 0-1j"),
        ("eval z z=[1j,2,3-1j]", "0+1j 2+0j 3-1j"),
        ("eval abs(z),angle(1j)/pi,real(z),imag(z),conj(z) z=3+4j", "5 0.5 3 4 3-4j"),
        ("eval real(x),imag(x),conj(x),angle(x)/pi x=-2", "-2 0 -2 1"),
        ("eval complex(2,y) y=inf", "2+infj"),
        ("eval sign(3-4j)", "0.6-0.8j"),
        ("eval zeta(2,1)==hurwitz_zeta(2,1)", "1"),
        ("eval z==1+2j,z!=1,isnan(z),isfinite(z) z=1+2j", "1 1 0 1"),
    ],
)
def test_printed(line, printed):
    assert ndfn(*line.split()).decode().strip() == printed


@pytest.mark.parametrize("name", ["arcsinh", "arctan", "sqrt", "log", "arccosh"])
def test_an_imaginary_argument_is_on_the_side_that_it_prints(name):
    found = result("eval", f"{name}(1j*x)", "x=[2,-2]")
    assert_allclose(found, getattr(np, name)(result("eval", "1j*x", "x=[2,-2]")), rtol=1e-15)


def test_comparisons_with_complex64():
    np.save("s.npy", np.array([0.1 + 0.2j, -1], "c8"))
    formula = "s == 0.1+0.2j, s == w, real(s) == 0.1, angle(s) == pi"
    assert ndfn("eval", formula, "s=s.npy", "w=0.1+0.2j") == b"1 1 1 0\n0 0 0 1\n"


def test_an_array_with_the_shape_of_declared_axes_is_warned_of():
    line = ["eval", "z*exp(1j*x*y)", "y:=arange(2)", "x:=arange(3)", "-o", "-"]
    assert b"give it as z:y,x=a.npz:z[:2,:3]" in run(*line, "z=a.npz:z[:2,:3]").stderr
    ndfn(*line, "z:y,x=a.npz:z[:2,:3]")


def test_an_operand_written_with_i():
    assert b"ends in j" in run("exp", "1+2i").stderr


def test_real_arguments_give_a_real_result():
    assert run("sqrt", -1).stdout == b"nan\n"


@pytest.mark.parametrize(
    ("formula", "dtype"),
    [
        ("z", "c16"),
        ("s", "c8"),
        ("s * f + 1j", "c8"),
        ("s * x", "c16"),
        ("f * 1j", "c8"),
        ("abs(s)", "f4"),
        ("real(z)", "f8"),
        ("hankel1(0, f)", "c8"),
        ("wofz(x)", "c16"),
        ("s == s", "?"),
    ],
)
def test_types(formula, dtype):
    assert evaluated(formula).dtype == dtype


def test_complex64_is_rounded_once():
    wide = Z.astype("c8").astype(complex)
    assert_allclose(evaluated("(s + 1e4) * s - 1e4 * s"), wide * wide, rtol=1.3e-7)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("(z - x) / (w + 2j) * x", (Z - X) / (W + 2j) * X),
        ("x / z - z / x + 1j / z - z / 2j", X / Z - Z / X + 1j / Z - Z / 2j),
        ("-z**2 + z**-3 + x**z + z**w", -(Z**2) + Z**-3 + X**Z + Z**W),
        ("exp(1j * x) * conj(z)", np.exp(1j * X) * Z.conj()),
        ("where(real(z) > 0, z, x)", np.where(Z.real > 0, Z, X)),
        ("jv(x, z) + wofz(w)", special.jv(X, Z) + special.wofz(W)),
        ("sum(z * x, axis=0)", (Z * X).sum(0)),
        ("sum(z, where=x > 1)", Z[:, X > 1].sum()),
        ("mean(z, axis=1, weights=x)", np.average(Z, 1, X)),
        ("var(z, axis=0)", Z.var(0)),
        ("std(z)", Z.std()),
        ("prod(z, axis=0)", Z.prod(0)),
        ("cumsum(z, axis=1)", Z.cumsum(1)),
    ],
)
def test_against_numpy(formula, expected):
    assert_allclose(evaluated(formula), expected, rtol=1e-12)


def test_trapezoid():
    found = result("eval", "trapezoid(exp(1j*t), t)", "t:=linspace(0,1,101)")
    terms = np.exp(1j * np.linspace(0, 1, 101))
    assert_allclose(found, (terms[1:] + terms[:-1]).sum() / 200, rtol=1e-14)


def test_results_do_not_depend_on_threads_or_blocks():
    np.save("long.npy", np.tile(Z.ravel(), 100))
    line = ["eval", "kv(1.5, z) - mean(z*z)", "z=long.npy", "-o", "-"]
    assert ndfn(*line, "--threads", 1) == ndfn(*line, "--threads", 3, "--block", 96)


@pytest.mark.parametrize(
    ("fill", "expected"), [([], np.nan), (["--fill", "a.npz:w"], W), (["--fill", 2], 2)]
)
def test_masks(fill, expected):
    found = evaluated("exp(z)", "--where", "abs(z) < 1", *fill)
    assert_allclose(found, np.where(abs(Z) < 1, np.exp(Z), expected), rtol=1e-15)


def test_missing_values():
    z = np.array([1 + 2j, -9 - 9j, -9 + 1j, 3j])
    with h5py.File("m.h5", "w") as file:
        file.create_dataset("z", data=z).attrs["_FillValue"] = -9 - 9j
        file.create_dataset("x", data=[1, 1, 1, -9.0]).attrs["_FillValue"] = -9.0

    def of(formula):
        return result("eval", formula, "--from", "m.h5")

    assert of("ismissing(z * x)").tolist() == [False, True, False, True]
    assert_array_equal(of("coalesce(z * x, 7j)"), [1 + 2j, 7j, -9 + 1j, 7j])
    assert (of("sum(z * x)"), of("count(z)")) == (-8 + 3j, 3)
    assert result("eval", "sum(y)", "y=m.h5:/z['i']") == 6
    assert result("eval", "sum(y)", "y=m.h5:/z['i']", "--raw") == -3
    ndfn("eval", "2*z", "--from", "m.h5", "-o", "twice.h5")
    assert b"missing  1" in ndfn("stats", "twice.h5")


def test_new_nan_is_reported():
    done = run("eval", "z/z", "z=[1j,0j]", "--strict")
    assert done.returncode != 0
    assert b"1 NaN" in done.stderr


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("deriv(z * exp(z * w), z)", (1 + Z * W) * np.exp(Z * W)),
        ("deriv(z**3 / w, z, 2)", 6 * Z / W),
        ("deriv(z * conj(w) * abs(w), z)", W.conj() * abs(W)),
        ("deriv(hankel1(1, x * z), x)", Z * special.h1vp(1, X * Z)),
        ("deriv(abs(z + x), x)", (Z + X).real / abs(Z + X)),
        ("deriv(angle(z + x), x)", (1 / (Z + X)).imag),
        ("deriv(conj(z * x) + real(w * x) + imag(w * x), x)", Z.conj() + W.real + W.imag),
        ("deriv(abs(z * x)**2, x, 2)", 2 * abs(Z) ** 2),
    ],
)
def test_derivatives(formula, expected):
    assert_allclose(evaluated(formula), expected, rtol=1e-12)


@pytest.mark.parametrize("name", ["jv", "kv", "hankel2"])
def test_a_mixed_derivative_in_either_order(name):
    first, second = (
        result("eval", f"deriv(deriv({name}(v, z), {a}), {b})", "v=[0,0.3,-2,7.5]", "z=1+2j")
        for a, b in ("vz", "zv")
    )
    assert_allclose(first, second, rtol=1e-9, atol=1e-14)


@pytest.mark.parametrize(
    ("formula", "name", "upstream", "expected"),
    [
        ("z * z", "z", "a.npz:w", (2 * Z).conj() * W),
        ("conj(z)", "z", "a.npz:w", W.conj()),
        ("abs(z)**2", "z", 1, 2 * Z),
        ("imag(z)", "z", 3, np.full(Z.shape, 3j)),
        ("z * x", "x", "a.npz:w", (Z.conj() * W).real.sum(0)),
    ],
)
def test_the_backward_pass_has_pytorchs_convention(formula, name, upstream, expected):
    found = evaluated(formula, "--deriv", name, "--upstream", upstream)
    assert found.dtype == expected.dtype
    assert_allclose(found, expected, rtol=1e-13)


@pytest.mark.parametrize(
    ("formula", "marked", "message"),
    [
        ("z < 1", "<", "complex values have no order; take a part, as with real() or abs()"),
        ("max(z, 1)", "max", "no order"),
        ("j0(z)", "j0", "j0 has no complex form; write jv(0, z)"),
        ("ellipk(z)", "ellipk", "ellipk has no complex form; take a part"),
        ("z.real", "z.real", "write real(z)"),
        ("gammaln(z)", "gammaln", "loggamma"),
        ("z // 2", "//", "no complex form"),
        ("jv(z, 1)", "jv", "jv takes no complex v"),
        ("where(z, 1, 2)", "where", "no complex condition"),
        ("amax(z)", "amax", "amax takes no complex terms"),
        ("mean(z, weights=z)", "mean", "weights"),
        ("deriv(abs(z), z)", "abs", "not holomorphic"),
        ("deriv(z * conj(z), z)", "conj", "not holomorphic"),
        ("z + 2i", "2i", "ends in j"),
    ],
)
def test_mistakes_in_formulas(formula, marked, message):
    assert_points_at(formula, marked, message, "z=a.npz:z")


@pytest.mark.parametrize(
    "line",
    ["exp 1j --dtype f8", "exp 1j --dtype i4", "exp 1 --where 1j", "exp 1 --where 0 --fill 1j"],
)
def test_a_complex_value_is_never_cut_to_a_real_one(line):
    assert_refused([*line.split(), "-o", "y.npy"], "real()", "abs()")
