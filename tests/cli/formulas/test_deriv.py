"""deriv in formulas, alone and through reductions, against differences in high precision."""

import mpmath
import numpy as np
import pytest

from support import assert_points_at, assert_same_bits, ndfn, result, save_nc

X = [[0.5, 1.25, 2.0], [1.5, 0.75, 3.0]]
A = [0.25, 1.0, 1.75]
exp = np.vectorize(mpmath.exp)
log = np.vectorize(mpmath.log)


def variance(x, axis=None):
    return ((x - x.mean(axis, keepdims=True)) ** 2).mean(axis)


# Of a matrix x, a row a and a number k. Each gives one number.
FORMULAS = {
    "sum(exp(k*a*x))": lambda x, a, k: exp(k * a * x).sum(),
    "mean(log(x + a)*k, where=x > 1)": lambda x, a, k: (log(x + a) * k)[np.array(X) > 1].mean(),
    "mean(x*k, weights=a + x)": lambda x, a, k: (x * k * (a + x)).sum() / (a + x).sum(),
    "logsumexp(k*x*a)": lambda x, a, k: mpmath.log(exp(k * x * a).sum()),
    "sum(logsumexp(k*x*a, axis=1)**2)": lambda x, a, k: (log(exp(k * x * a).sum(1)) ** 2).sum(),
    "std(x*a + k*x*x)": lambda x, a, k: mpmath.sqrt(variance(x * a + k * x * x)),
    "sum(var(x*a*k, axis=1)**2)": lambda x, a, k: (variance(x * a * k, 1) ** 2).sum(),
    "sum(exp(x*a/mean(x*a + k)))": lambda x, a, k: exp(x * a / (x * a + k).mean()).sum(),
    "amax(x*a*k)*amin(x + a*a)": lambda x, a, k: (x * a * k).max() * (x + a * a).min(),
}


def differences(function, variable, order):
    with mpmath.workdps(50):
        operands = {"x": X, "a": A, "k": 0.625}
        operands = {name: np.vectorize(mpmath.mpf)(v) for name, v in operands.items()}

        def at(index, step):
            moved = np.array(operands[variable], object)
            moved[index] += step
            return function(**(operands | {variable: moved}))

        shape = np.shape(operands[variable])
        found = [mpmath.diff(lambda h, i=i: at(i, h), 0, order) for i in np.ndindex(shape)]
        return np.array(found, float).reshape(shape)


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("variable", "xak")
def test_derivatives_pass_through_reductions(formula, variable):
    operands = [f"x={X}", f"a={A}", "k=0.625", "-q"]
    for order in (1, 2):
        got = result("eval", f"deriv({formula}, {variable}, {order})", *operands)
        wanted = differences(FORMULAS[formula], variable, order)
        np.testing.assert_allclose(got, wanted, rtol=1e-12, atol=1e-14)
        assert got.shape == wanted.shape


@pytest.mark.parametrize("variable", "xak")
def test_a_gradient_through_three_reductions(variable):
    def function(x, a, k):
        return ((a * exp(x * k * (x * a).sum(1, keepdims=True) / 9)).mean(0) ** 2).sum()

    formula = f"deriv(sum(mean(a*exp(x*k*sum(x*a, axis=1)/9), axis=0)**2), {variable})"
    got = result("eval", formula, f"x={X}", f"a={A}", "k=0.625", "-q")
    np.testing.assert_allclose(got, differences(function, variable, 1), rtol=1e-12)


def test_mixed_derivatives_and_the_option():
    line = ["a=2", "b=3"]
    assert ndfn("eval", "deriv(deriv(a*a*b*b, a), b)", *line) == b"24\n"
    assert ndfn("eval", "deriv(a*a*b*b, a)", *line, "--deriv", "b") == b"24\n"
    assert ndfn("eval", "deriv(trapezoid(a*x*b, x), a)", *line, "x:=[0,1,2]") == b"6\n"
    assert ndfn("eval", "deriv(cumsum(a*x*b), a)", *line, "x=[1,2]") == b"3 9\n"


def test_a_hessian_and_its_product_with_a_vector():
    line = [f"x:i,j={X}", f"b:j={A}"]
    weights = np.exp(np.dot(X, A))
    hessian = (np.transpose(X) * weights) @ X
    product = "deriv(sum(v*deriv(sum(exp(sum(x*b, j))), b)), b)"
    np.testing.assert_allclose(result("eval", product, *line, "v:j=[1,2,0]"), hessian @ [1, 2, 0])
    whole = "deriv(deriv(sum(exp(sum(x*b, j) + sum(y*c, k))), b), c)"
    np.testing.assert_allclose(result("eval", whole, *line, f"y:i,k={X}", "c:k=[0,0,0]"), hessian)


def test_the_backward_pass_of_a_formula_that_reduces():
    line = ["eval", "x - mean(x)", "x=[1,2,3,4]", "--deriv", "x"]
    assert ndfn(*line) == b"0.75 0.75 0.75 0.75\n"
    assert ndfn(*line, "--upstream", "[4,0,0,0]") == b"3 -1 -1 -1\n"


def test_a_gradient_has_the_bits_of_the_backward_pass():
    line = ["k=0.3", "x=linspace(0,9,10001)"]
    assert_same_bits(
        result("eval", "deriv(sum(j0(k*x)), k)", *line),
        result("eval", "j0(k*x)", *line, "--deriv", "k", "--upstream", 1),
    )


def test_a_derivative_skips_the_terms_that_its_sum_does():
    save_nc("t.nc", t=("y x", [[1.0, -9], [3, -9]], {"_FillValue": -9.0}))
    line = ["k=2", "--from", "t.nc"]
    assert (
        ndfn("eval", "deriv(sum(k + t, y), k), deriv(mean(k*t, y), k)", *line) == b"2 2\nnan nan\n"
    )
    assert ndfn("eval", "deriv(sum(k*t*t), t)", *line) == b"4 0\n12 0\n"
    assert ndfn("eval", "deriv(k + t, k)", *line) == b"1 nan\n1 nan\n"


@pytest.mark.parametrize(
    ("formula", "marked", "message"),
    [
        ("deriv(jn(k, x), k)", "jn", "jn has no derivative in n, a whole number"),
        ("deriv(jv(k, x), k, 2)", "jv", "jv has no second derivative in v"),
        ("deriv(prod(k*x), k)", "prod", "prod has no derivative"),
        ("deriv(cumsum(k*x), x)", "cumsum", "cumsum has no derivative in an operand that varies"),
        ("deriv(trapezoid(k*x, x), x)", "trapezoid", "trapezoid has no derivative in its axis"),
        ("deriv(k*x, x, 3)", "3", "the order of a derivative is 1 or 2"),
        ("deriv(deriv(k*x, x, 2), k)", "deriv(deriv", "there are only first and second"),
        ("deriv(x > k, x)", "deriv", "a condition has no derivative"),
        ("k*deriv(x, k)", "k)", "the first argument is not computed from 'k'"),
        ("u = k*x; deriv(u*u, u)", "u)", "'u' is not the name of an operand, but of a step"),
        ("deriv(k*x)", "deriv", "write deriv(f, x)"),
    ],
)
def test_mistakes(formula, marked, message):
    assert_points_at(formula, marked, message, "k=2", "x=[1,2,3]")
