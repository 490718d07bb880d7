import io
import json
from pathlib import Path

import h5py
import numpy as np
import pytest
from scipy import special

from support import assert_refused, assert_same_bits, folder_content, ndfn, npy_bytes, result, run

R = np.linspace(0.5, 9, 12, dtype=np.float32).reshape(3, 4)


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    np.save("r.npy", R)
    with h5py.File("grid.h5", "w") as file:
        file["r"] = R
        file.attrs.update(k=2.5, title="words")
        file.create_group("g").attrs["n@1"] = np.array([0, 1, 2, 3], ">i2")
        file["r"].attrs["half"] = np.float32(0.5)


def report(*arguments):
    return json.loads(run(*arguments, "--json", "-o", "y.npy", "--overwrite").stdout)


def test_a_function_command_is_shorthand():
    assert_same_bits(result("yn", 3, "r.npy"), result("eval", "yn(n, x)", "n=3", "x=r.npy"))
    kept = result("yn", 3, "r.npy", "--where", "2 < x < 7", "--fill", "x")
    assert_same_bits(kept, np.where((R > 2) & (R < 7), result("yn", 3, "r.npy"), R))


def test_attributes_and_generated_values_never_change_the_type():
    operands = ["n=grid.h5:/g@n\\@1[::-1]", "k=grid.h5:/@k", "r=grid.h5:/r", "w=arange(4)"]
    y = result("eval", "w*yn(n, k*r)", *operands)
    assert y.dtype == np.float32
    expected = np.arange(4) * special.yn([3, 2, 1, 0], 2.5 * R.astype(float))
    np.testing.assert_allclose(y, expected, 1e-7)
    assert result("j0", "grid.h5:/r@half").dtype == np.float64


@pytest.mark.parametrize(
    "text",
    [
        "linspace(0,50,1000)",
        "linspace(-pi, 2*pi)[::-3, None]",
        "linspace(0.1, 0.7, num=70001, endpoint=False)",
        "linspace(0,5e-324,9)",
        "linspace(3,4,1)",
        "linspace(3,4,0)",
        "arange(16)",
        "arange(0.1,9,0.3)[2:]",
        "arange(5, -5, step=-0.7)",
        "arange(3,1)",
    ],
)
def test_generated_values_have_numpy_s_bits(text):
    assert_same_bits(result("eval", "x", f"x={text}"), eval(text, vars(np)).astype(float))


def test_generated_values_take_no_memory():
    assert ndfn("eval", "x", "x=arange(1e15)[-2:]") == b"999999999999998 999999999999999\n"


def test_several_outputs_in_one_pass():
    formula = "t = k*r; a = j0(t); far = t > 9; a + y0(t)"
    outputs = ["-o", "a=o.h5:/g/a", "-o", "far=o.h5:/g/far", "-o", "t=-"]
    done = run(
        "eval", formula, "k=2", "r=-", *outputs, "-o", "sum.npy", "--json", input=npy_bytes(R)
    )
    assert_same_bits(np.load(io.BytesIO(done.stdout)), 2 * R)
    t = 2 * R.astype(float)
    with h5py.File("o.h5") as file:
        assert_same_bits(file["g/a"][:], special.j0(t).astype("f4"))
        assert_same_bits(file["g/far"][:], t > 9)
        assert [file["g/a"].attrs[f"ndfn_{key}"] for key in ("formula", "step")] == [formula, "a"]
    assert_same_bits(np.load("sum.npy"), (special.j0(t) + special.y0(t)).astype("f4"))
    summary = json.loads(done.stderr)
    assert [o["dtype"] for o in summary["outputs"]] == ["float32", "bool", "float32", "float32"]
    assert summary["counts"]["elements"] == 4 * R.size
    ndfn("eval", formula, "k=3", "r=r.npy", *outputs[:4], "--overwrite")


def test_only_a_step_s_name_is_taken_from_an_output():
    ndfn("eval", "k", "k=2", "-o", "k=2.npy")
    assert np.load("k=2.npy") == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("eval", "needs a formula"),
        ("eval x r.npy", "'r.npy' is not NAME=OPERAND"),
        ("eval x x=1 -z", "unknown option '-z'"),
        ("eval a=x;b=a x=1 -o a=o.npy -o b=./o.npy", "same place"),
        ("eval a=x;b=a x=1 -o a=o.h5:/a -o b=o.h5:/a/b", "same place"),
        ("eval a=x;b=a x=1 -o a=- -o b=-", "same place"),
        ("eval a=x;b=a x=1 -o aa=a.npy", "no step 'aa'|'a'"),
        ("eval a=x;b=a x=1 -o a=a.npy -o b=r.npy", "r.npy|exists"),
        ("eval a=x;b=a*99 x=r.npy --dtype i1 -o a=a.npy -o b=b.npy", "b.npy|does not fit"),
        ("eval x>1 x=r.npy --where x>2", "bool|--fill"),
        ("eval x x=1 w=r.npy --where w>2", "r.npy|shape"),
        ("j0 r.npy --where absent.npy", "--where absent.npy|no such file"),
        ("j0 grid.h5:/@title", "text"),
        ("j0 grid.h5:/@kk", "no such attribute|k, title"),
        ("j0 grid.h5:/nowhere@k", "/nowhere"),
        ("j0 r.npy@k", "HDF5"),
        ("yn grid.h5:/@k 1", "whole|2.5"),
        ("j0 linspace(1)", "linspace(start, stop"),
        ("j0 linspace(0,1,2.5)", "whole"),
        ("j0 linspace(0,1", "not closed"),
        ("j0 arange(0,1,0)", "step"),
        ("j0 arange(inf)", "finite"),
        ("j0 arange(1e18)", "2^53"),
        ("j0 arange(1e15) -o y.npy", "free"),
        ("j0 arange(1e15) -o y.npy --dry-run", "free"),
        ("j0 1 -o y.NC --dtype bool", "netCDF"),
    ],
)
def test_refusals(line, words):
    assert_refused(line.split(), *words.split("|"))


def test_a_condition_can_use_steps_and_its_own_operands_and_changes_no_bits():
    np.save("w.npy", np.array([1.0, 0, np.nan, 2]))
    x = np.random.default_rng(1).uniform(0, 50, (5000, 4)).astype("f4")
    np.save("x.npy", x)
    whole = result("j0", "x.npy")
    part = result("eval", "t = j0(x)", "x=x.npy", "w=w.npy", "--where", "t > 0 and w")
    assert_same_bits(part, np.where((whole > 0) & [True, False, False, True], whole, np.nan))


def test_steps_pass_float64():
    assert_same_bits(result("eval", "(r + 1e8) - 1e8 > 0.4", "r=r.npy"), R > 0)
    assert result("eval", "exp(200*r) / exp(200*r)", "r=r.npy[0]").tolist() == [1] * 4


def test_a_branch_that_is_not_taken_is_harmless():
    assert ndfn("eval", "where(x > 0, log(x), x)", "x=arange(-1,2)", "--strict") == b"-1 0 0\n"
    assert ndfn("eval", "where(n == floor(n), yn(n, 2), 7)", "n=0.5") == b"7\n"


def test_hoisting_saves_work_and_changes_neither_bits_nor_counts():
    a = np.array([[-1.0], [np.nan], [2], [1e200]])
    b = np.linspace(1, 2, 3000)
    np.save("a.npy", a)
    np.save("b.npy", b)
    np.save("full.npy", np.broadcast_to(a, (4, 3000)))
    # The careful path counts the work: it takes each fmod whose quotient is huge.
    line = ["eval", "log(a) * j1(b) + b + fmod(1e300, a)", "b=b.npy"]
    plain = report(*line, "a=full.npy")
    expected = np.load("y.npy")
    hoisted = report(*line, "a=a.npy")
    assert_same_bits(np.load("y.npy"), expected)
    assert hoisted["counts"] == plain["counts"] and plain["counts"]["new_nan"] == 3000
    assert (hoisted["careful"], plain["careful"]) == (3, 9000)


def test_hoisting_does_not_fail_on_a_masked_element():
    np.save("big.npy", [2**60 + 1, 1, 4, 9])
    line = ["eval", "sqrt(b) + r", "b=big.npy", "r=r.npy"]
    assert result(*line, "--where", "arange(4)")[0, 3] == np.float32(3) + R[0, 3]
    assert_refused(line, "big.npy", "no exact float64")


def test_a_last_step_that_is_not_written_is_unused():
    assert b"step 'b' is not used" in run("eval", "a = x; b = a", "x=1", "-o", "a=a.npy").stderr


def test_each_output_counts_against_its_own_operands():
    outputs = ["-o", "a=a.npy", "-o", "b=b.npy", "--json"]
    done = run("eval", "a = 1/x; b = a + y", "x=arange(2)", "y=nan", *outputs)
    counts = json.loads(done.stdout)["counts"]
    assert (counts["new_inf"], counts["new_nan"]) == (1, 0)


@pytest.mark.parametrize(
    ("operands", "words"),
    [
        (["a=arange(3)", "b=r.npy[:,:3]"], "axis 1 of (3, 3)|axis 0|[:,None]|[None,:]"),
        (["a=arange(3)", "b=r.npy[:,:1]"], "[:,None]"),
        (["a=r.npy", "b=cube.npy"], "axes (1, 2)|axes (0, 2)|[:,None,:]"),
        (["a=1", "b=r.npy[:,:3]", "--where", "arange(3)"], "--where"),
        (["a=arange(4)", "b=r.npy"], ""),
        (["a=arange(3)[None,:]", "b=r.npy[:,:3]"], ""),
        (["a=arange(3)", "b=arange(3)[:,None]"], ""),
    ],
)
def test_an_ambiguous_broadcast(operands, words):
    np.save("cube.npy", np.ones((3, 3, 4)))
    done = run("eval", "a*b", *operands)
    assert done.returncode == 0 and done.stderr.count(b"warning") == bool(words)
    assert all(word in done.stderr.decode() for word in words.split("|"))
    assert run("eval", "a*b", *operands, "--strict", "-o", "y.npy").returncode == bool(words)
    assert Path("y.npy").exists() != bool(words)


def test_orders_against_a_cube_take_numpy_s_axis():
    np.save("cube.npy", x := np.linspace(1, 9, 125).reshape(5, 5, 5))
    done = run("yn", "arange(5)", "cube.npy", "-o", "y.npy")
    assert b"axis 2" in done.stderr and b"[:,None,None]" in done.stderr
    np.testing.assert_allclose(np.load("y.npy"), special.yn(np.arange(5), x), atol=1e-13)


def test_strict_publishes_no_file():
    before = folder_content()
    outputs = ["-o", "a=r.npy", "-o", "b=b.h5", "--overwrite", "--json", "-q"]
    done = run("eval", "a = x; b = exp(20*x)", "x=r.npy", "--strict", *outputs)
    assert done.returncode == 1 and b"6 infinite results, first at index (1, 2)" in done.stderr
    assert json.loads(done.stdout)["outputs"] == []
    assert folder_content() == before


def test_a_dry_run_gives_the_plan_and_writes_nothing():
    before = folder_content()
    line = ["eval", "k*r", "k=2", "r=r.npy", "--dry-run", "-o"]
    assert b"o.h5:/y: float32 (3, 4) in C order, 48 bytes" in ndfn(*line, "o.h5:/y")
    assert json.loads(ndfn(*line, "-", "--json"))["outputs"][0]["shape"] == [3, 4]
    assert_refused([*line, "r.npy"], "exists")
    assert folder_content() == before
