import math

import numpy as np
import pytest
from mpmath import mp
from scipy import special

from support import assert_refused, assert_same_bits, ndfn, npy_bytes, result, run


def test_known_derivatives():
    x = "linspace(0,60,5000)"
    assert_same_bits(result("yn", 0, x, "--deriv", "x", "-q"), -result("y1", x, "-q"))
    assert ndfn("j1", 0, "--deriv", "x") == b"0.5\n"
    assert result("sinc", 0, "--deriv", "x") == 0


@pytest.mark.parametrize(
    "text",
    [
        "(2*j1(k*r)/(k*r))**2",
        "yn(3, k*r) - k/r",
        "r**k + k**3 - (k*r)**4",
        "exp(-k*r)*sin(k/r) / (1 + hypot(k, r))",
        "fma(k, k, r) * fmod(7*r, k) + (5*k) % r + (-r) % k",
        "abs(k - r) + copysign(k, r - 2) + floor(k)*k + sign(r)",
        "min(k, r)*max(k*k, r) + clip(k, r, 2.5) + clip(r, k/2, k)",
    ],
)
@pytest.mark.parametrize("name", ["k", "r"])
def test_the_chain_rule_agrees_with_high_precision_differences(text, name):
    functions = {name: getattr(mp, name) for name in ["exp", "sin", "hypot", "floor", "sign"]}
    functions |= {
        "j1": lambda x: mp.besselj(1, x),
        "yn": mp.bessely,
        "fma": lambda x, y, z: x * y + z,
        "fmod": lambda x, y: x % y,
        "copysign": lambda x, y: abs(x) * mp.sign(y),
        "clip": lambda x, low, high: min(max(x, low), high),
    }
    points = np.random.default_rng(2).uniform(0.5, 4, (2, 12))
    np.save("p.npy", points)
    ours = result("eval", text, "k=p.npy[0]", "r=p.npy[1]", "--deriv", name)
    for derivative, k, r in zip(ours, *points, strict=True):
        at = {"k": mp.mpf(k), "r": mp.mpf(r)}
        exact = mp.diff(lambda v, at=at: eval(text, functions, at | {name: v}), at[name])
        assert derivative == pytest.approx(float(exact), rel=1e-12, abs=1e-14)


@pytest.mark.parametrize(
    ("text", "derivatives"),
    [
        ("where(x > 0, sqrt(x), 0)", [0, 0, 0.5]),
        ("where(x <= 0, 2*x, x*log(x))", [2, 2, 1]),
        ("sqrt(where(x > 0, x, 0))", [0, 0, 0.5]),
        ("sqrt(max(0, x)) + x", [1, 1, 1.5]),
        ("sqrt(clip(x, 0.5, 4) - 0.5)**0", [0, 0, 0]),
        ("yn(floor(x) + 1, 2)", [0, 0, 0]),
    ],
)
def test_what_is_passed_over_does_not_harm_the_derivative(text, derivatives):
    assert result("eval", text, "x=arange(-1,2)", "--deriv", "x").tolist() == derivatives


def test_a_quotient_s_derivative_does_not_underflow_early():
    derivative = result("eval", "1/(1 + exp(-x))", "x=-400", "--deriv", "x")
    assert derivative / math.exp(-400) == pytest.approx(1, rel=1e-14)


def test_a_derivative_that_does_not_exist_is_never_zero():
    assert_refused(["yn", 2, 1.5, "--deriv", "n"], "no derivative in n", "whole")
    assert_refused(["eval", "x > 1", "x=2", "--deriv", "x"], "condition")
    assert_refused(["j0", 1, "--deriv", "xx"], "'xx'", "'x'")
    assert_refused(["eval", "t = x; t", "x=1", "--deriv", "t"], "step")
    assert_refused(["eval", "x", "x=1", "w=1", "--where", "w", "--deriv", "w"], "not computed from")
    assert_refused(["j0", 1, "--upstream", 1], "--deriv")
    done = run("eval", "x + jn(2*x, 1)", "x=1", "--deriv", "x")
    assert done.returncode == 2 and done.stderr.endswith(b"\n        ^~~~~~~~~~\n")
    assert np.isnan(result("eval", "cbrt(x**3)", "x=0", "--deriv", "x", "-q"))


def test_a_derivative_has_the_result_s_shape_and_type():
    np.save("x.npy", np.ones((2, 3), "f4"))
    assert_same_bits(
        result("eval", "x + 3*b", "x=x.npy", "b=1", "--deriv", "b"), np.full((2, 3), 3, "f4")
    )


@pytest.mark.parametrize("own", [(), (1,), (700,), (9, 1), (5, 1, 700), (5, 9, 1), (5, 9, 700)])
def test_a_gradient_has_its_operand_s_shape_and_the_same_bits_however_it_is_run(own):
    rng = np.random.default_rng(3)
    shape = (5, 9, 700)
    k, r = rng.uniform(1, 2, own), rng.uniform(0, 9, shape)
    upstream = rng.normal(size=shape) * 10.0 ** rng.integers(-12, 12, shape)
    for name, values in {"k": k, "r": r, "g": upstream, "rf": np.asfortranarray(r)}.items():
        np.save(f"{name}.npy", values)
    line = ["eval", "yn(2, k*r)", "k=k.npy", "--where", "r > 1", "--deriv", "k"]
    derivatives = result(*line, "r=r.npy", "--fill", 0)
    np.testing.assert_allclose(
        derivatives, np.where(r > 1, r * special.yvp(2, k * r), 0), atol=1e-12
    )
    terms = upstream * derivatives
    owner = np.broadcast_to(np.arange(k.size).reshape(own), shape).ravel()
    groups = terms.ravel()[np.argsort(owner)].reshape(k.size, -1)
    exact = np.array([math.fsum(group) for group in groups]).reshape(own)

    gradient = result(*line, "r=r.npy", "--upstream", "g.npy", "--threads", 1)
    assert gradient.shape == own
    np.testing.assert_allclose(gradient, exact, rtol=2.3e-16)
    for options in (
        ["r=r.npy", "--threads", 7, "--memory", "256K", "--block", 33],
        ["r=rf.npy", "--threads", 3, "--order", "F"],
        ["r=-", "--threads", 2],
    ):
        again = result(*line, *options, "--upstream", "g.npy", input=npy_bytes(r))
        assert_same_bits(again, gradient)


def test_a_large_gradient_goes_to_a_file_or_a_pipe_in_little_memory():
    line = [
        "eval",
        "a*b",
        "a=arange(3e5)",
        "b=arange(3)[:,None]",
        "--deriv",
        "a",
        "--upstream",
        "a",
    ]
    ndfn(*line, "--memory", "1M", "-o", "g.npy")
    assert_same_bits(np.load("g.npy"), 3 * np.arange(3e5))
    assert_same_bits(result(*line, "--memory", "1M"), np.load("g.npy"))


def test_sums_that_are_empty_or_not_finite():
    line = ["eval", "a*b", "a=arange(2)", "--deriv", "a", "--upstream"]
    assert ndfn(*line, 1, "b=arange(0)[:,None]") == b"0 0\n"
    assert ndfn(*line, "nan", "b=arange(3)[:,None]", "--where", 0) == b"0 0\n"
    assert ndfn(*line, "inf", "b=arange(-1,2,2)[:,None]") == b"nan nan\n"
    done = run(*line, 1e308, "b=linspace(1,1,3)[:,None]", "--strict")
    assert (done.returncode, done.stdout) == (1, b"inf inf\n") and b"2 infinite" in done.stderr
