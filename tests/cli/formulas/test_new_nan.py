"""The warning about new NaNs and infinities names the call that gave the first."""

import numpy as np
import pytest

from support import npy_bytes, run


def warning_of(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0
    (line,) = done.stderr.decode().splitlines()
    return line


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("log -1", "1 NaN and 0 infinite results: log(-1) is nan"),
        ("jn -2 arange(1,3)", "index (0): jn(-2, 1) is nan (jv takes negative orders)"),
        ("yn arange(1,-2,-1) 3", "yn(-1, 3) is nan (yv takes negative orders)"),
        ("yn 1 -3", "yn(1, -3) is nan"),
        ("jn linspace(0,1,3) 3", "jn(0.5, 3) is nan (jv takes fractional orders)"),
        ("eval 1+exp(sqrt(2-x)) x=arange(5)", ": sqrt(-1) is nan"),
        ("eval sin(x)/x x=arange(2)", ": 0 / 0 is nan"),
        ("eval x*log(x) x=arange(2)", ": 0 * -inf is nan"),
        ("eval x+log(k) x=arange(2) k=-0.1", ": log(-0.1) is nan"),
        ("eval x*acos(y) x=arange(9) y=arange(3)[:,None]", "(2, 0): acos(2) is nan"),
        ("eval where(x>0,log(x),asin(x)) x=-2", "asin(-2) is nan"),
        ("eval 2*sqrt(x) x=0 --deriv x", "the derivative of sqrt(0) is inf"),
        ("sqrt 0 --deriv x --dtype f4", "the derivative of sqrt(0) is inf"),
        ("eval 2*log(x) x=-1 --deriv x", ": log(-1) is nan"),
        ("eval 10*x x=1e+38 --dtype f4", "1e+39 is too large for the result's type"),
        (
            "log arange(1,-2,-1)",
            "log(0) is -inf; the first NaN is at index (2): log(-1) is nan",
        ),
    ],
)
def test_the_call_is_named(line, ending):
    assert warning_of(*line.split()).replace(",)", ")").endswith(ending)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("threads", [1, 3])
def test_the_first_is_the_same_from_a_pipe_and_on_any_threads(threads, order):
    x = -np.random.default_rng(1).uniform(1, 2, (400, 500)).astype("f4")
    x[:150], x[150, :450], x[150, 450] = 1, 1, -0.3
    options = ["--threads", threads, "--memory", "256K", "-o", "y.npy"]
    line = warning_of("log", "-", *options, input=npy_bytes(np.asarray(x, order=order)))
    assert line.endswith("first at index (150, 450): log(-0.3) is nan")


def test_each_output_is_traced_through_its_own_steps():
    line = ["eval", "a = log(3 - x); b = asin(x)", "x=arange(5)", "-o", "a=a.npy", "-o", "b=b.npy"]
    assert warning_of(*line).endswith("asin(2) is nan")
