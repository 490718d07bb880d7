import itertools
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from ndfn_dev import command
from support import assert_refused, assert_same_bits, ndfn, result, run


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-1", "0.5"),
        ("-7 % 3 * 2", "4"),
        ("1 < 2 & 3 > 2 | 0", "1"),
        ("~ 1 > 2", "1"),
        ("3 > 2 > 2", "0"),
        ("not nan", "1"),
        ("where(nan, 1, 2)", "2"),
        ("min(1, nan)", "nan"),
        ("clip(5, 0, 3,)", "3"),
        (".5e1 + 1. + 1E-1", "6.1"),
        ("e", "2.718281828459045"),
        ("e = 2; pi = e*e; pi;", "4"),
        ("y = -inf", "-inf"),
        ("gamma = 3; sin = 0; gamma + sin(sin)", "3"),
    ],
)
def test_meanings(text, printed):
    assert ndfn("eval", text, "-q").decode() == printed + "\n"


def test_an_operand_can_take_a_constant_s_name_and_a_formula_can_begin_with_a_sign():
    assert ndfn("eval", "-e", "e=3") == ndfn("eval", "-floor(v)", "v=3.5", "-q") == b"-3\n"
    assert ndfn("eval", "-h/2", "h=6", "--where", "-h") == b"-3\n"


SPECIAL = [0.0, -0.0, 0.5, -0.5, 1.5, -2.5, 0.1, 3, -3, 2.0**52 + 1, 1e300, 5e-324, -1e-200]
SPECIAL += [np.inf, -np.inf, np.nan]
BASIC = {
    **{
        f"{name}(x)": getattr(np, name)
        for name in ["abs", "sign", "floor", "ceil", "trunc", "rint", "isnan", "isinf", "isfinite"]
    },
    "x % y": np.mod,
    "x // y": np.floor_divide,
    "fmod(x, y)": np.fmod,
    "copysign(x, y)": np.copysign,
    "x / y": np.divide,
    "x != y": np.not_equal,
    "x >= y": np.greater_equal,
    "min(x, y) + 0": lambda x, y: np.minimum(x, y) + 0,
    "max(x, y) + 0": lambda x, y: np.maximum(x, y) + 0,
    "clip(x, y, 2) + 0": lambda x, y: np.clip(x, y, 2) + 0,
}


@pytest.mark.parametrize("text", BASIC)
def test_basic_functions_have_numpy_s_bits(text, monkeypatch):
    rng = np.random.default_rng(1)
    y = rng.normal(size=999)
    near_multiples = np.transpose([y * rng.integers(-(2**50), 2**50, 999), y])
    pairs = np.concatenate([list(itertools.product(SPECIAL, repeat=2)), near_multiples]).T
    np.save("pairs.npy", pairs)
    operands = ["x=pairs.npy[0]", "y=pairs.npy[1]"][: 1 + ("y" in text)]
    with np.errstate(all="ignore"):
        expected = BASIC[text](*pairs[: len(operands)])
    for simd in command.simd_targets():
        monkeypatch.setenv("NDFN_SIMD", simd)
        ours = result("eval", text, *operands, "-q")
        assert (np.isnan(ours) == np.isnan(expected)).all()
        assert_same_bits(ours[~np.isnan(ours)], expected[~np.isnan(ours)])


def test_fma_rounds_once_on_every_target(monkeypatch):
    for simd in command.simd_targets():
        monkeypatch.setenv("NDFN_SIMD", simd)
        assert result("fma", 0.1, 10, -1) == float(Fraction(0.1) * 10 - 1) != 0


@pytest.mark.parametrize(
    ("text", "marks", "words"),
    [
        ("j0(x +* 2)", "      ^", "a value is expected"),
        ("j0(x) +", "       ^", "ends where"),
        ("2*(j0(x)", "  ^", "not closed"),
        ("j0(x))", "     ^", "closes nothing"),
        ("2 x", "  ^", "operator is missing"),
        ("2x + 1", "^~", "not a number"),
        ("x && 2", "  ^~", "write 'and'"),
        ("np.sin(x)", "^~~", "leave out"),
        ("x if x else 0", "  ^~", "where("),
        ("x + 1 = 2", "      ^", "=="),
        ("x*0,5", "   ^", "decimal"),
        ("x \u2212 1", "  ^", "not ASCII"),
        ("x $ 1", "  ^", "unexpected character"),
        ("x + 9007199254740993", "    ^~~~~~~~~~~~~~~~", "no exact float64"),
        ("x + xx", "    ^~", "unknown name 'xx'; did you mean 'x'?"),
        ("x + j0", "    ^~", "j0(x)"),
        ("1 + lgo(x)", "    ^~~", "unknown function 'lgo'; did you mean 'log'?"),
        ("negate(x)", "^~~~~~", "unknown function"),
        ("1 + yn(x)", "    ^~~~~", "yn(n, x) takes 2 arguments, not 1"),
        ("1 + yn(x/2, 1)", "    ^~~~~~~~~~", "whole number for n, not 1.5"),
        ("t = x; x", "^", "step 't' is not used"),
        ("t = x; t = 2", "       ^", "already"),
        ("x; 2", "^", "only the last step"),
    ],
)
def test_a_mistake_is_shown_with_a_caret(text, marks, words):
    done = run("eval", text, "x=3")
    message, line, caret = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout) == (2, b"")
    assert words in message
    assert (line, caret) == ("    " + text, "    " + marks)


def test_mistakes_in_operands_and_conditions_are_shown_too():
    assert run("eval", "rho", "rho=1", "rh0=2").stderr.decode().splitlines() == [
        "ndfn: error: the operand 'rh0' is not used; did you mean 'rho'?",
        "    rh0=2",
        "    ^~~",
    ]
    assert run("j0", 1, "--where", "y > 0").stderr.decode().splitlines() == [
        "ndfn: error: --where: unknown name 'y'; did you mean 'x'?",
        "    y > 0",
        "    ^",
    ]
    assert b"\x1b" not in run("eval", "x \x1b[2J", "x=1").stderr


NESTINGS = [("(", ")"), ("abs(", ")"), ("-(", ")"), ("+", ""), ("not ", ""), ("x**", "")]


@pytest.mark.parametrize(("opening", "closing"), NESTINGS)
def test_nesting_is_limited_to_200(opening, closing):
    assert ndfn("eval", opening * 200 + "x" + closing * 200, "x=1") == b"1\n"
    for depth in (201, 12_000):
        done = run("eval", opening * depth + "x" + closing * depth, "x=1")
        assert done.returncode == 2 and b"more than 200 deep" in done.stderr
        assert len(done.stderr) < 400


def test_length_is_limited_to_64_kib():
    longest = " x" + "+x" * 32_767
    assert ndfn("eval", longest, "x=arange(3)") == b"0 32768 65536\n"
    assert ndfn("eval", longest, "x=arange(3)", "--deriv", "x") == b"32768 32768 32768\n"
    assert_refused(["eval", longest + " ", "x=1"], "64 KiB")
    assert run("eval", "-f", "/dev/zero").returncode == 2


FILE = """\
# A disk, with r in \u00b5m
t = k*r  # the phase

a = (2*t +
     1)
b = a * \\
\tt
a +
  b
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
def test_a_formula_file(encoding, newline):
    Path("f.txt").write_text(FILE, encoding, newline=newline)
    assert ndfn("eval", "-f", "f.txt", "k=2", "r=3") == b"91\n"
    Path("f.txt").write_text(FILE.replace("2*t", "2*u"), encoding, newline=newline)
    message, *excerpt = run("eval", "-f", "f.txt", "k=2", "r=3").stderr.decode().splitlines()
    assert message.startswith("ndfn: error: f.txt: line 4: unknown name 'u'")
    assert excerpt == ["    a = (2*u +", "           ^"]


def test_a_formula_file_that_cannot_be_read():
    Path("f.txt").write_text(FILE, "utf-16")
    assert_refused(["eval", "-f", "f.txt"], "f.txt", "UTF-16")
    assert_refused(["eval", "-f", "absent.txt"], "absent.txt")
