import json
import os
import pty
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from ndfn_dev import ROOT, command
from support import assert_same_bits, ndfn, npy_bytes, result, run, save_h5


def test_the_main_job():
    rng = np.random.default_rng(1)
    n, x = (a.reshape(300, 500) for a in command.functions()["yn"].sample(rng, 150_000, "float32"))
    valid = rng.random(x.shape) < 0.7
    save_h5("run.h5", n=n, x=x, valid=valid)
    ndfn("yn", "run.h5:/n", "run.h5:/x", "--where", "run.h5:/valid", "-o", "out.h5:/y")
    with h5py.File("out.h5") as file:
        assert file["y"].dtype == np.float32
        expected = np.where(valid, special.yn(n, x.astype(float)), np.nan)
        assert_allclose(file["y"], expected, rtol=2e-7)


def test_the_readme_example():
    example = (ROOT / "README.md").read_text().split("$ scripts/run ")[1].split("```")[0]
    line, printed = example.split("\n", 1)
    assert ndfn(*line.split(), cwd=ROOT).decode() == printed


def disguised(rng, name, values):
    """An operand that selects these values from a larger array in some other layout."""
    steps = rng.choice([1, 1, -1, 2, -3], values.ndim)
    index = tuple(slice(None, None, step) for step in steps)
    larger = np.zeros([2, *(np.array(values.shape, int) * abs(steps))], values.dtype)
    larger[(1, *index)] = values
    larger = larger.astype(larger.dtype.newbyteorder(rng.choice(["<", ">"])))
    text = "[" + ",".join(["1", *(f"::{step}" for step in steps)]) + "]"
    if (form := rng.integers(4)) < 2:
        np.save(f"{name}.npy", np.asarray(larger, order="CF"[form]))
        return f"{name}.npy{text}"
    chunks = tuple(rng.integers(1, np.array(larger.shape) + 1)) if form == 3 else None
    with h5py.File(f"{name}.h5", "w") as file:
        file.create_dataset("a", data=larger, chunks=chunks)
    return f"{name}.h5:/a{text}"


@pytest.mark.parametrize("seed", range(60))
def test_bits_are_the_same_for_any_threads_blocks_and_layout(seed):
    rng = np.random.default_rng(seed)
    rank = rng.integers(1, 5)
    shape = tuple(rng.integers(1, [6000, 120, 25, 11][rank - 1], rank))

    def narrower():
        return tuple(1 if rng.random() < 0.25 else n for n in shape)[rng.choice([0, 0, 0, 1]) :]

    dtype = rng.choice(command.PRECISIONS)
    n = rng.integers(0, 30, narrower(), dtype=np.int32)
    x = rng.uniform(1, 90, shape).astype(dtype)
    mask = (rng.random(narrower()) < np.array(rng.random())).astype(rng.choice(["?", "i2", "f4"]))
    fill = np.asarray(rng.random(narrower())).astype(dtype)
    name = rng.choice(["jn", "yn"])
    flat, _ = command.evaluate(name, [np.broadcast_to(n, shape).ravel(), x.ravel()], dtype)
    expected = flat.reshape(shape)

    line = [name, disguised(rng, "n", np.asarray(n)), disguised(rng, "x", x), "-q"]
    if seed % 3:
        line += ["--where", disguised(rng, "mask", np.asarray(mask))]
        line += ["--fill", disguised(rng, "fill", fill)]
        expected = np.where(mask, expected, fill)
    line += ["--threads", rng.integers(1, 6), "--block", rng.choice([1, 7, 64, 300, 5000])]
    line += ["--memory", rng.choice(["2K", "30K", "64M"]), "--order", rng.choice(["C", "F"])]
    assert_same_bits(result(*line), expected)
    ndfn(*line, "-o", "y.npy")
    assert_same_bits(np.load("y.npy"), expected)


def test_long_strided_reads():
    x = np.random.default_rng(2).uniform(0, 50, (6, 300, 400)).astype(np.float32)
    np.save("x.npy", x)
    whole = result("j0", "x.npy")
    for index in ("[..., ::2]", "[:, ::-7, 3]", "[::2, 5:, :-1]", "[:, 0, None]", "[1][2:2]"):
        assert_same_bits(result("j0", "x.npy" + index), eval("whole" + index, {"whole": whole}))


@pytest.mark.parametrize(
    ("n", "x", "expected"),
    [
        ("i4", "f4", "f4"),
        ("i8", "f2", "f4"),
        ("f8", "f4", "f8"),
        ("u1", "i4", "f8"),
        (None, "f4", "f4"),
    ],
)
def test_result_type(n, x, expected):
    np.save("n.npy", np.ones(2, n))
    np.save("x.npy", np.ones(2, x))
    np.save("wide.npy", np.ones(2))
    y = result("yn", "n.npy" if n else 1, "x.npy", "--where", "wide.npy", "--fill", "wide.npy")
    assert y.dtype == expected


def test_dtype_gives_float64_accuracy_and_rounds_integers():
    np.save("x.npy", np.array([0.25, 0.5, 3], np.float32))
    expected = special.y1([0.25, 0.5, 3])
    assert_allclose(result("y1", "x.npy", "--dtype", "float64"), expected, rtol=1e-14)
    assert_same_bits(result("y1", "x.npy", "--dtype", "int8"), np.rint(expected).astype(np.int8))


def test_default_order():
    np.save("f.npy", np.ones((3, 4), order="F"))
    np.save("c.npy", np.ones((3, 4)))
    assert np.isfortran(result("yn", "c.npy[0]", "f.npy"))
    assert np.isfortran(result("j0", "-[:]", input=Path("f.npy").read_bytes()))
    assert not np.isfortran(result("yn", "c.npy", "f.npy"))


def test_zero_and_nan_are_false_and_unused_values_need_not_fit():
    np.save("mask.npy", np.array([0, np.nan, -2, 1e-300]))
    np.save("x.npy", np.array([2**60 + 1, 2**60 + 1, 0, 0]))
    np.save("fill.npy", np.array([5, 6, np.nan, 1e9]))
    y = result("j0", "x.npy", "--where", "mask.npy", "--fill", "fill.npy", "--dtype", "uint8")
    assert y.tolist() == [5, 6, 1, 1]
    y = result("j0", "x.npy", "--where", "mask.npy", "--fill", "-inf")
    assert_array_equal(y, [-np.inf, -np.inf, 1, 1])


def test_new_nan_and_infinity_are_counted():
    x = np.ones((300, 200), np.float32, order="F")
    x[0, 0], x[1, 150], x[2, 0], x[3, 3], x[4, 4] = np.nan, -1, 0, 1e-30, -1
    mask = np.ones(x.shape, bool)
    mask[4, 4] = False
    np.save("mask.npy", mask)
    done = run("yn", 2, "-", "--where", "mask.npy", "-o", "y.npy", "--json", input=npy_bytes(x))
    counts = {"elements": 60_000, "masked": 1, "missing": 0, "new_nan": 1, "new_inf": 2}
    assert json.loads(done.stdout)["counts"] == counts
    assert done.stderr.count(b"\n") == 1 and b"first at index (1, 150)" in done.stderr


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("where", ["1", "x != -1"])
def test_many_new_infinities_over_several_tiles(order, where):
    x = np.random.default_rng(4).choice([1, -1, 0, np.inf, np.nan], (700, 900)).astype(np.float32)
    x[:2], x[2, :850], x[2, 850] = 1, 1, 0
    np.save("x.npy", np.asarray(x, order=order))
    options = ["--where", where, "--memory", "1M", "--threads", 3, "--json"]
    done = run("eval", "log(x)", "x=x.npy", "-o", "y.npy", *options)
    counts = json.loads(done.stdout)["counts"]
    assert counts["new_nan"] == ((x == -1).sum() if where == "1" else 0)
    assert counts["new_inf"] == (x == 0).sum()
    assert b"first at index (2, 850)" in done.stderr


@pytest.mark.parametrize("count", range(1, 6))
def test_only_finite_operands_give_new_infinities(count):
    rng = np.random.default_rng(count)
    names = "abcde"[:count]
    shares = [0.9, 0.04, 0.02, 0.02, 0.02]
    values = rng.choice([1, 0, -1, np.inf, np.nan], (count, 200_000), p=shares)
    values[:, 20_000:150_000] = 1
    for name, row in zip(names, values, strict=True):
        np.save(f"{name}.npy", row.astype(np.float32 if name == "c" else np.float64))
    operands = [f"{name}={name}.npy" for name in names]
    done = run("eval", f"log({'*'.join(names)})", *operands, "-o", "y.npy", "--json")
    counts = json.loads(done.stdout)["counts"]
    products = values[:, np.isfinite(values).all(axis=0)].prod(axis=0)
    assert (counts["new_nan"], counts["new_inf"]) == ((products < 0).sum(), (products == 0).sum())


def test_printing():
    assert float(ndfn("yn", 3, 1.5)) == result("yn", 3, 1.5)
    assert ndfn("j1", "-1e3") == b"-" + ndfn("bessel_j1", "+1000")
    assert ndfn("y0", "-inf") == b"nan\n"
    np.save("x.npy", np.random.default_rng(3).uniform(0, 9, (2, 30, 40)).astype(np.float32))
    for dtype in ("float16", "float32", "float64"):
        rows = [
            line.split(" ") for line in ndfn("j0", "x.npy", "--dtype", dtype).decode().splitlines()
        ]
        expected = result("j0", "x.npy", "--dtype", dtype).reshape(60, 40)
        assert_same_bits(np.array(rows, float).astype(dtype), expected)


def test_json_and_logs_keep_out_of_the_result():
    done = run("j0", 0, "--json")
    assert done.stdout == b"1\n"
    assert json.loads(done.stderr)["outputs"][0]["shape"] == []
    done = run("j0", 0, "-v")
    assert done.stdout == b"1\n" and b"ndfn: info: " in done.stderr


def test_a_terminal_gets_an_abbreviation_and_no_npy():
    np.save("x.npy", np.zeros((50, 50)))
    ours, theirs = pty.openpty()
    line = [command.PROGRAM, "j0", "x.npy"]
    refused = subprocess.run([*line, "-o", "-"], stdout=theirs, stderr=subprocess.PIPE)
    subprocess.run(line, stdout=theirs, check=True)
    assert refused.returncode == 2 and b"terminal" in refused.stderr
    rows = ["1 1 1 ... 1 1 1"] * 3
    with os.fdopen(ours) as terminal:
        assert [terminal.readline().rstrip() for _ in range(7)] == [*rows, "...", *rows]


def test_a_chunk_larger_than_memory_warns():
    with h5py.File("x.h5", "w") as file:
        file.create_dataset("x", data=np.zeros((100, 100)), chunks=(100, 100), compression="gzip")
    done = run("j0", "x.h5", "--memory", "8K", "-o", "y.npy")
    assert done.returncode == 0 and b"one chunk is 80000 bytes" in done.stderr
    assert Path("y.npy").read_bytes()[128:] == np.ones((100, 100)).tobytes()
